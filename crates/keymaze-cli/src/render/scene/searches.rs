//! From a recording to a panel: its layers' names and colours, and its marks.

use std::collections::{HashMap, HashSet};
use std::panic::resume_unwind;

use anyhow::anyhow;
use keymaze::search::Method;
use keymaze::trace::{self, RecordError, Recording};
use keymaze::{Maze, Query, Size};

use super::board::{Board, Shape, Token};
use super::walk::MAX_DOOR_MARKS;
use super::{Label, Layer, Mark, Panel, words};
use crate::render::theme::Hue;

/// The most cells of a maze whose search is shown, and the most on a side: a browser's canvas holds no more.
const MAX_CELLS: u64 = 1 << 22;
const MAX_SIDE: u32 = 1 << 14;
pub(super) const WAY_OUT: &str = "watch a smaller one, or see the route alone with `keymaze draw`";

pub(super) fn check_size(size: Size) -> anyhow::Result<()> {
    anyhow::ensure!(
        size.cells() <= MAX_CELLS && size.rows.max(size.cols) <= MAX_SIDE,
        "a map of {size} is past a recording's limit of {} cells and {} a side: {WAY_OUT}",
        words::number(MAX_CELLS),
        words::number(MAX_SIDE.into()),
    );
    Ok(())
}

pub(super) fn explain(error: RecordError) -> anyhow::Error {
    match error {
        RecordError::Query(error) => error.into(),
        limit => anyhow!("{limit}: {WAY_OUT}"),
    }
}

pub(super) fn name(method: Method) -> &'static str {
    match method {
        Method::BreadthFirst => "Breadth-first search",
        Method::Dijkstra => "Dijkstra’s search",
        Method::AStar => "A* search",
    }
}

/// The first mark of a search, which says what orders it.
pub(super) fn setting_out(board: &Board, cell: u32, tick: u64, method: Method) -> Mark {
    let order = match method {
        Method::BreadthFirst => "fewest steps first",
        Method::Dijkstra => "lowest cost first",
        Method::AStar => "lowest cost plus distance left first",
    };
    Mark::at(board, cell, tick, format!("Spreads from {}, {order}", board.pos(cell)))
}

impl Layer {
    /// A wave that deepens with each thing that it carries.
    pub(super) fn wave(name: String, letters: String, hue: Hue, carried: usize) -> Self {
        let rest = 30 + 4 * carried.min(4) as u8;
        Self { name, letters, hue, tints: [11, rest, rest + 12, rest + 26, 86] }
    }
}

/// The layers of all of a scene's panels.
#[derive(Debug, Default)]
pub(super) struct Layers {
    pub list: Vec<Layer>,
    places: HashMap<trace::Layer, u16>,
}

impl Layers {
    /// The place of `held`, which was reached from `before`. It takes the hue of what was gained.
    fn place(&mut self, held: trace::Layer, before: Option<trace::Layer>) -> u16 {
        *self.places.entry(held).or_insert_with(|| {
            let visits = held.visits.count_ones() as usize;
            let gained = held.keys.iter().find(|&key| !before.is_some_and(|old| old.keys.contains(key)));
            let keys = held.keys.iter().map(|key| key.to_string()).collect::<Vec<_>>().join("+");
            let exits =
                (0..64).filter(|exit| held.visits >> exit & 1 == 1).map(|exit| format!(" {}", exit + 1));
            let name = match (held.keys.len(), visits) {
                (0, 0) => "no keys".into(),
                (_, 0) => keys,
                (0, _) => format!("exit{}", exits.collect::<String>()),
                _ => format!("{keys}, exit{}", exits.collect::<String>()),
            };
            let hue = gained.map_or(Hue::nth(visits), Hue::of);
            self.list.push(Layer::wave(name, held.keys.to_string(), hue, held.keys.len() + visits));
            self.list.len() as u16 - 1
        })
    }

    /// The panel of a recording, without its walk.
    pub fn panel(&mut self, recording: Recording, method: Method, board: &Board, by_state: bool) -> Panel {
        let Recording { mut events, waves, layers, .. } = recording;
        let (mut places, mut doors, mut moments) = (Vec::new(), HashSet::new(), Vec::new());
        for (number, event) in events.iter().enumerate() {
            let token = board.kind(event.cell as usize).token.as_ref();
            let place = || words::place(board, event.cell);
            if usize::from(event.layer) == places.len() {
                let before = (number > 0).then(|| layers[usize::from(events[event.parent as usize].layer)]);
                places.push(self.place(layers[places.len()], before));
                if let Some(token) = token.filter(|_| number > 0) {
                    let name = &self.list[usize::from(places[places.len() - 1])].name;
                    moments.push((
                        number,
                        token,
                        format!("Reaches {}: a new wave sets out with {name}", place()),
                    ));
                }
            } else if let Some(door @ Token { shape: Shape::Block, .. }) = token
                && doors.len() < MAX_DOOR_MARKS
                && doors.insert(event.cell)
            {
                moments.push((number, door, format!("Opens {}", place())));
            }
        }
        events.iter_mut().for_each(|event| event.layer = places[usize::from(event.layer)]);
        let label = if method == Method::BreadthFirst { Label::Steps } else { Label::Cost };
        let mut panel = Panel { title: name(method).into(), label, events, waves, ..Panel::default() };
        panel.marks.push(setting_out(board, panel.events[0].cell, 0, method));
        for (number, token, text) in moments {
            let (tick, cell) = (panel.tick_of(number, by_state), panel.events[number].cell);
            panel.marks.push(Mark { tick, cell, token: token.clone(), text, pinned: false });
        }
        panel
    }
}

/// Records each method's search, on a thread of its own.
pub(super) fn record(maze: &Maze, query: &Query, methods: &[Method]) -> anyhow::Result<Vec<Recording>> {
    check_size(maze.size())?;
    std::thread::scope(|scope| {
        let start = |&method| scope.spawn(move || Recording::of(maze, query, method));
        let running: Vec<_> = methods.iter().map(start).collect();
        running
            .into_iter()
            .map(|one| one.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(explain))
            .collect()
    })
}
