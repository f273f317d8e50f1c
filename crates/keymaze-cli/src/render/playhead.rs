//! One panel of a scene at one tick. `web/scripts/playhead.js` is its twin in the page.

use keymaze::Pos;

use super::scene::{Label, Layer, Mark, Panel, SHADES, Scene, Setting, Walk, count, number};
use super::theme::{Rgb, Theme, mix};

#[derive(Debug)]
pub struct Playhead<'s> {
    pub scene: &'s Scene,
    pub panel: &'s Panel,
    tick: u64,
    /// The one layer that is shown, or `None` for all.
    only: Option<u16>,
    /// For each cell, one more than the last event shown on it.
    top: Vec<u32>,
    /// For each cell, one more than that event's layer, kept here so that painting reads memory in order.
    top_layer: Vec<u16>,
    /// The colour of each layer (after one for none), shade and kind.
    palette: Vec<Rgb>,
    settled: usize,
    /// The first event in each of the front's shades, from the faintest.
    front: [usize; 3],
}

impl<'s> Playhead<'s> {
    /// One for each panel, each with nothing settled.
    pub fn all(scene: &'s Scene, theme: &Theme) -> Vec<Self> {
        let layers = scene.layers.iter().map(|layer| (theme.hue(layer.hue), layer.tints));
        let mut palette = Vec::new();
        for (hue, tints) in [(theme.paper, [0; SHADES])].into_iter().chain(layers) {
            for tint in tints {
                palette.extend(
                    scene.board.kinds.iter().map(|kind| mix(theme.ground(kind.roughness), hue, tint)),
                );
            }
        }
        let cells = scene.board.cells.len();
        let new = |panel| {
            let (top, top_layer, palette) = (vec![0; cells], vec![0; cells], palette.clone());
            Self { scene, panel, tick: 0, only: None, top, top_layer, palette, settled: 0, front: [0; 3] }
        };
        scene.panels.iter().map(new).collect()
    }

    /// Going back replays from the start, so the look depends on the tick alone.
    pub fn seek(&mut self, tick: u64, only: Option<u16>) {
        let clock = &self.scene.clock;
        let settled = |tick| self.panel.settled(tick, clock.by_state);
        let target = settled(tick);
        if target < self.settled || only != self.only {
            self.top.fill(0);
            self.top_layer.fill(0);
            self.settled = 0;
        }
        for (event, number) in self.panel.events[self.settled..target].iter().zip(self.settled as u32 + 1..) {
            if only.is_none_or(|layer| layer == event.layer) {
                self.top[event.cell as usize] = number;
                self.top_layer[event.cell as usize] = event.layer + 1;
            }
        }
        let searching = tick <= self.panel.last_tick(clock.by_state);
        let first =
            |trails| if searching { settled(tick.saturating_sub(trails * clock.trail)) } else { target };
        (self.front, self.settled, self.tick, self.only) = ([3, 2, 1].map(first), target, tick, only);
    }

    /// The last event shown on `cell`.
    #[inline]
    pub fn event(&self, cell: usize) -> Option<usize> {
        (self.top[cell] as usize).checked_sub(1)
    }

    /// The colour of each cell, under any token or route. What all cells share is worked out once.
    #[inline]
    pub fn fills(&self) -> impl Fn(usize) -> Rgb {
        let Self { scene: Scene { board, .. }, top, top_layer, palette, .. } = self;
        let (top, top_layer, palette, kinds) = (&top[..], &top_layer[..], &palette[..], &board.cells[..]);
        let (front, kind_count, is_walking) = (self.front, board.kinds.len(), self.is_walking());
        move |cell| {
            let nearness: usize = front.iter().map(|&first| usize::from(top[cell] as usize > first)).sum();
            let shade = if is_walking { 0 } else { 1 + nearness };
            palette[(usize::from(top_layer[cell]) * SHADES + shade) * kind_count + usize::from(kinds[cell])]
        }
    }

    /// The number that is written on `cell`, and the letters of its keys.
    pub fn label(&self, cell: usize) -> Option<(u64, &'s str)> {
        let event = self.event(cell).filter(|_| !self.is_walking())?;
        let value = match self.panel.label {
            Label::Cost => self.panel.events[event].cost.into(),
            Label::Steps => self.panel.rank_of(event),
            Label::Product => self.panel.products[event],
        };
        Some((value, &self.scene.layers[usize::from(self.panel.events[event].layer)].letters))
    }

    pub fn is_front(&self, cell: usize) -> bool {
        self.event(cell).is_some_and(|event| event >= self.front[2])
    }

    /// A few cells on the front of each wave that has keys, to be tagged with its letters.
    ///
    /// A tag needs `room` rows and columns to itself, and goes only where `is_shown` allows.
    pub fn tags(&self, room: [f32; 2], is_shown: impl Fn(Pos) -> bool) -> Vec<(Pos, &'s Layer)> {
        // Every wave gets one tag before any gets a second, which keeps well away from its first.
        const MOST_BY_ROUND: [usize; 3] = [24, 8, 8];
        const OWN_ROOMS: f32 = 4.0;
        const SAMPLES: usize = 4096;
        let (front, layers) = (self.front[0]..self.settled, &self.scene.layers);
        let mut tags: Vec<(Pos, usize)> = Vec::new();
        for (round, most) in MOST_BY_ROUND.into_iter().enumerate() {
            for number in front.clone().rev().step_by(front.len() / SAMPLES + 1) {
                let event = self.panel.events[number];
                let (pos, layer) = (self.scene.board.pos(event.cell), usize::from(event.layer));
                let crowds = |&(other, owner): &(Pos, usize)| {
                    is_within(
                        pos,
                        other,
                        room.map(|cells| cells * if owner == layer { OWN_ROOMS } else { 1.0 }),
                    )
                };
                if tags.len() < most
                    && self.event(event.cell as usize) == Some(number)
                    && !layers[layer].letters.is_empty()
                    && tags.iter().filter(|&&(_, owner)| owner == layer).count() <= round
                    && !tags.iter().any(crowds)
                    && is_shown(pos)
                {
                    tags.push((pos, layer));
                }
            }
        }
        tags.into_iter().map(|(pos, layer)| (pos, &layers[layer])).collect()
    }

    /// The cells to ring.
    pub fn blamed(&self) -> &'s [usize] {
        if self.tick >= self.scene.clock.end { &self.scene.blamed } else { &[] }
    }

    pub fn is_walking(&self) -> bool {
        self.panel.walk.is_some() && self.tick >= self.scene.clock.walk_start
    }

    /// The walk and the steps taken on it, once it has begun.
    pub fn walked(&self) -> Option<(&'s Walk, usize)> {
        let (walk, spent) = (self.panel.walk.as_ref()?, self.tick.checked_sub(self.scene.clock.walk_start)?);
        Some((walk, walk.stops.partition_point(|stop| stop.cost <= spent) - 1))
    }

    /// The marks that have come to pass.
    pub fn marks(&self) -> &'s [Mark] {
        &self.panel.marks[..self.panel.marks.partition_point(|mark| mark.tick <= self.tick)]
    }

    /// What last happened in the search, or in the walk once that has begun.
    pub fn caption(&self) -> &'s str {
        let since = if self.is_walking() { self.scene.clock.walk_start } else { 0 };
        self.marks().last().filter(|mark| mark.tick >= since).map_or("", |mark| &mark.text)
    }

    /// The counts so far, such as `12 states explored · 4 steps · cost 10 · keys a`.
    pub fn status(&self) -> String {
        if self.panel.label == Label::Product {
            return format!("{} peeled", count(self.marks().len() as u64, "centre"));
        }
        let mut parts = vec![format!("{} explored", count(self.settled as u64, "state"))];
        if let Some((walk, steps)) = self.walked() {
            let board = &self.scene.board;
            parts.extend((board.setting == Setting::Maze).then(|| count(steps as u64, "step")));
            parts.push(board.spent(walk.stops[steps].cost));
            let keys = walk.legs_until(steps).last().map(|(leg, _)| &leg.keys);
            parts.extend(keys.filter(|keys| !keys.is_empty()).map(|keys| format!("keys {keys}")));
        } else if self.tick >= self.scene.clock.walk_start {
            parts.push("no route".into());
        }
        parts.join(" · ")
    }

    /// What `cell` is, and each state that has been settled on it so far.
    pub fn describe(&self, cell: usize) -> String {
        let board = &self.scene.board;
        let place = format!("{} {}", board.pos(cell as u32), board.kind(cell).name);
        if let (Label::Product, Some((product, _))) = (self.panel.label, self.label(cell)) {
            return format!("{place} · {product}");
        }
        let here = self.panel.events[..self.settled].iter().filter(|event| event.cell as usize == cell);
        let states = here.map(|event| {
            format!(
                " · cost {} ({})",
                number(event.cost.into()),
                self.scene.layers[usize::from(event.layer)].name
            )
        });
        std::iter::once(place).chain(states).collect()
    }
}

fn is_within(one: Pos, other: Pos, [rows, cols]: [f32; 2]) -> bool {
    (one.row.abs_diff(other.row) as f32) < rows && (one.col.abs_diff(other.col) as f32) < cols
}
