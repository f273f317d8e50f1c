//! A [`Search`], written down so that it can be played back.
//!
//! ```
//! use keymaze::search::Method;
//! use keymaze::trace::Recording;
//!
//! let maze: keymaze::Maze = "#aS.AE#".parse()?;
//! let recording = Recording::of(&maze, &keymaze::Query::default(), Method::Dijkstra)?;
//! // The start is settled twice: with no keys, and again on the way back with `a`.
//! assert_eq!(recording.events.iter().filter(|event| event.cell == 2).count(), 2);
//! assert_eq!(recording.layers[1].keys.to_string(), "a");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use rustc_hash::FxHashMap;

use crate::maze::Maze;
use crate::query::{Query, SolveError};
use crate::route::Route;
use crate::rules::KeySet;
use crate::search::{Method, Search};

/// Every state that one search settled, in order. It takes 16 bytes a state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// The settled states. The first is the start.
    pub events: Vec<Event>,
    /// The events, grouped by what the method orders them by.
    pub waves: Vec<Wave>,
    /// What the states hold, in order of first appearance.
    pub layers: Vec<Layer>,
    /// The route that the search found, with its true cost.
    pub route: Option<Route>,
}

/// One settled state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Its cell, as [`Size::index`](crate::Size::index) numbers them.
    pub cell: u32,
    /// The place in [`Recording::events`] of the state that it was entered from. A start names itself.
    pub parent: u32,
    /// The true cost of the way to it.
    pub cost: u32,
    /// Its place in [`Recording::layers`].
    pub layer: u16,
}

/// The events of one rank: as many steps for breadth-first search, as much cost for Dijkstra's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wave {
    /// The rank, which rises from wave to wave.
    pub rank: u32,
    /// The number of events in this wave and the earlier ones.
    pub end: u32,
}

/// A state without its cell: one copy of the maze, as the search sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    /// The keys held.
    pub keys: KeySet,
    /// The exits visited, a bit each, if the goal goes on past an exit. Otherwise 0.
    pub visits: u64,
}

/// Why a search was not recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The query does not fit the maze.
    #[error(transparent)]
    Query(#[from] SolveError),
    /// The search settles more than so many states: see [`Recording::MAX_STATES`].
    #[error("the search explores more than {0} states, the most that a recording of it holds")]
    TooManyStates(usize),
    /// The search meets more than [`Recording::MAX_LAYERS`].
    #[error("the search meets more than {} key sets, the most that a recording holds", Recording::MAX_LAYERS)]
    TooManyLayers,
}

impl Recording {
    /// The most events. It covers 1001 × 1001 cells with four kinds of key, and keeps costs in 32 bits.
    ///
    /// A* may have half as many, since its queue takes as much memory again.
    pub const MAX_STATES: usize = 1 << 24;
    /// The most layers: every set of ten kinds of key.
    pub const MAX_LAYERS: usize = 1 << 10;

    /// Runs a search to its end, or to one of the two limits, in the time that [`Search`] takes.
    pub fn of(maze: &Maze, query: &Query, method: Method) -> Result<Self, RecordError> {
        let mut search = Search::new(maze, query, method)?;
        let mut recording = Self::default();
        let ends_at_exit = query.ends_at_exit();
        let (mut places, most) =
            (FxHashMap::default(), Self::MAX_STATES >> u8::from(method == Method::AStar));
        for (visit, number) in search.by_ref().zip(0..) {
            let Self { events, waves, layers, .. } = &mut recording;
            if events.len() == most {
                return Err(RecordError::TooManyStates(most));
            }
            let visits = if ends_at_exit { 0 } else { visit.state.visits };
            let held = Layer { keys: visit.state.keys, visits };
            // Most states hold what the one before held.
            let same = events.last().map(|last| last.layer).filter(|&last| layers[usize::from(last)] == held);
            let layer = same.unwrap_or_else(|| {
                *places.entry(held).or_insert_with(|| {
                    layers.push(held);
                    layers.len() as u16 - 1
                })
            });
            if layers.len() > Self::MAX_LAYERS {
                return Err(RecordError::TooManyLayers);
            }
            let (cell, rank) = (maze.size().index(visit.state.pos) as u32, visit.rank as u32);
            let parent = visit.came.map_or(number, |(_, parent)| parent);
            events.push(Event { cell, parent, cost: visit.cost as u32, layer });
            match waves.last_mut() {
                Some(wave) if wave.rank == rank => wave.end += 1,
                _ => waves.push(Wave { rank, end: number + 1 }),
            }
        }
        recording.route = search.route();
        Ok(recording)
    }
}
