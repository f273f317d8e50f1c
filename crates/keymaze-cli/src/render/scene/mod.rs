//! What is shown, whatever the form: a board, and one or two panels that play a recording on it.
//!
//! Time is counted in ticks. Each tick of the search settles one wave. Then the route is walked, one
//! tick for each unit of cost, so that a walker slows down in mud and the cheaper route arrives first.

mod board;
mod clock;
mod comparison;
mod maze;
mod rover;
mod searches;
mod tiles;
mod walk;
mod words;

use keymaze::trace::{Event, Wave};
use serde::Serialize;

pub use self::board::{Board, Kind, Setting, Shape, Token};
pub use self::clock::Clock;
pub use self::walk::Walk;
pub use self::words::{count, number};
use super::theme::Hue;

/// The number of [`Layer::tints`].
pub const SHADES: usize = 5;

#[derive(Debug)]
pub struct Scene {
    pub board: Board,
    /// Shared by the panels, so that one key set has one colour.
    pub layers: Vec<Layer>,
    pub panels: Vec<Panel>,
    pub clock: Clock,
    /// The outcome, in a sentence or a few.
    pub verdict: String,
    /// The cells that the reason for no route names. They are ringed at the end.
    pub blamed: Vec<usize>,
}

/// One key set, one leg of a tour, or one magnitude of the tiles' products.
#[derive(Debug, Serialize)]
pub struct Layer {
    pub name: String,
    /// Written on its cells.
    pub letters: String,
    pub hue: Hue,
    /// The percentage of the hue on a cell: under a walk, at rest, then nearer and nearer the front.
    pub tints: [u8; SHADES],
}

/// One search, or one sweep.
#[derive(Debug, Default)]
pub struct Panel {
    pub title: String,
    pub label: Label,
    pub events: Vec<Event>,
    pub waves: Vec<Wave>,
    /// With [`Label::Product`], the number that each event leaves on its cell.
    pub products: Vec<u64>,
    /// In order of their ticks.
    pub marks: Vec<Mark>,
    pub walk: Option<Walk>,
}

/// What is written on a settled cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    #[default]
    Cost,
    Steps,
    Product,
}

/// A moment worth a caption and a place on the timeline.
#[derive(Debug, Serialize)]
pub struct Mark {
    pub tick: u64,
    pub cell: u32,
    pub token: Token,
    pub text: String,
    /// Whether the token stays in the cell's corner from then on.
    pub pinned: bool,
}

impl Mark {
    /// A mark with the token that stands on `cell`.
    fn at(board: &Board, cell: u32, tick: u64, text: String) -> Self {
        let token = board.kind(cell as usize).token.clone();
        let token = token.unwrap_or_else(|| Token::new(Shape::Ring, Hue::PLAIN, ""));
        Self { tick, cell, token, text, pinned: false }
    }
}

impl Scene {
    /// The most letters that a layer has.
    pub fn most_letters(&self) -> usize {
        self.layers.iter().map(|layer| layer.letters.len()).max().unwrap_or(0)
    }

    /// Adds the marks of each walk, or of its lack, now that it is known when the walks begin.
    fn new(
        board: Board,
        layers: Vec<Layer>,
        mut panels: Vec<Panel>,
        by_state: bool,
        verdict: String,
    ) -> Self {
        let last_tick = |panel: &Panel| panel.last_tick(by_state);
        let walk_start = panels.iter().map(last_tick).max().unwrap_or(0) + 1;
        let walk_ticks = panels.iter().filter_map(|panel| panel.walk.as_ref()).map(Walk::cost).max();
        for Panel { marks, walk, events, label, .. } in &mut panels {
            if let Some(start) = events.first().filter(|_| walk.is_none() && *label != Label::Product) {
                let (token, text) =
                    (Token::new(Shape::Ring, Hue::RED, "×"), "Runs out of states: there is no route");
                marks.push(Mark {
                    tick: walk_start,
                    cell: start.cell,
                    token,
                    text: text.into(),
                    pinned: false,
                });
            }
            let walked = walk.iter_mut().flat_map(|walk| walk.marks.drain(..));
            marks.extend(walked.map(|mark| Mark { tick: walk_start + mark.tick, ..mark }));
        }
        let clock = Clock::new(walk_start, walk_ticks.unwrap_or(0), by_state);
        Self { board, layers, panels, clock, verdict, blamed: Vec::new() }
    }
}

impl Panel {
    /// The tick of the last event.
    pub fn last_tick(&self, by_state: bool) -> u64 {
        self.tick_of(self.events.len().saturating_sub(1), by_state)
    }

    /// The number of events up to and including `tick`.
    pub fn settled(&self, tick: u64, by_state: bool) -> usize {
        if by_state {
            return self.events.len().min(tick as usize + 1);
        }
        let waves = self.waves.partition_point(|wave| u64::from(wave.rank) <= tick);
        self.waves[..waves].last().map_or(0, |wave| wave.end as usize)
    }

    /// The rank of the wave that holds `event`.
    pub fn rank_of(&self, event: usize) -> u64 {
        let wave = self.waves.partition_point(|wave| wave.end as usize <= event);
        self.waves.get(wave).map_or(0, |wave| wave.rank.into())
    }

    fn tick_of(&self, event: usize, by_state: bool) -> u64 {
        if by_state { event as u64 } else { self.rank_of(event) }
    }
}
