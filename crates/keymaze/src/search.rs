//! The textbook searches, as one plain loop that anyone can read.
//!
//! This is the fast engine's twin: the tests compare the two, and the viewer records this one. A state
//! is a cell with the keys held there. The loop takes the best waiting state, settles it, and offers its
//! four neighbours. The three [`Method`]s differ only in what "best" means.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::grid::{Direction, Grid, Pos};
use crate::maze::Maze;
use crate::query::{Errand, Goal, Query, SolveError};
use crate::route::{Route, Step};
use crate::rules::{Cell, KeySet};

/// The order in which a search settles states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Fewest steps first. It is blind to the cost of terrain, so in mud its route may not be the cheapest.
    BreadthFirst,
    /// Cheapest first.
    Dijkstra,
    /// Cheapest first, counting also the moves that are still needed on an empty grid.
    AStar,
}

/// All that matters about a walk so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Where it stands.
    pub pos: Pos,
    /// The keys that it holds.
    pub keys: KeySet,
    /// The exits that it has visited, for goals that go on past an exit.
    pub visits: u64,
}

/// A state with the best way to it that the search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The state.
    pub state: State,
    /// The true cost of that way, whatever the method.
    pub cost: u64,
    /// The number of its moves.
    pub steps: u64,
    /// What the method orders by. It never falls from one visit to the next.
    pub rank: u64,
    /// Its last move, and the number of the visit (from 0) that the move leaves. `None` at the start.
    pub came: Option<(Direction, u32)>,
}

/// A search in progress: an iterator over the states in the order in which they are settled.
///
/// It ends after the state that achieves the goal, or when no state is left. It takes about 150 bytes a
/// state, and a maze has up to cells × 2^keys states: use [`Solver`](crate::Solver) for answers alone.
#[derive(Debug)]
pub struct Search {
    cells: Grid<Cell>,
    errand: Errand,
    method: Method,
    /// Every way that was offered. The queue and the maps hold places in this list.
    offers: Vec<Visit>,
    /// Equal ranks leave in order of arrival, as from a plain queue.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    best_offer: FxHashMap<State, u32>,
    settled: Vec<u32>,
    finished: bool,
}

const BYTES_PER_STATE: u64 = 150;

impl Search {
    /// A search that has settled nothing yet.
    pub fn new(maze: &Maze, query: &Query, method: Method) -> Result<Self, SolveError> {
        let errand = Errand::new(maze, query)?;
        errand.check_exit_count()?;
        let Step { pos, keys, .. } = Step::first(maze, errand.start);
        let state = State { pos, keys, visits: errand.visit(pos) };
        let mut search = Self {
            cells: maze.to_grid(),
            errand,
            method,
            offers: Vec::new(),
            queue: BinaryHeap::new(),
            best_offer: FxHashMap::default(),
            settled: Vec::new(),
            finished: false,
        };
        search.offer(state, 0, 0, None);
        Ok(search)
    }

    /// The route with its true cost, once the search has achieved its goal.
    ///
    /// No state stores a path: each remembers one move, and the moves are followed back to the start.
    pub fn route(&self) -> Option<Route> {
        let last = self.offers[*self.settled.last().filter(|_| self.finished)? as usize];
        let earlier =
            |&(_, visit): &(Direction, u32)| self.offers[self.settled[visit as usize] as usize].came;
        let mut moves: Vec<_> = std::iter::successors(last.came, earlier).map(|(step, _)| step).collect();
        moves.reverse();
        Some(Route { start: self.errand.start, moves, cost: last.cost })
    }

    /// Runs the search to its end: the route, or `None` if there is none.
    pub fn finish(mut self) -> Result<Option<Route>, SolveError> {
        let limit = self.errand.query.memory_limit;
        while self.next().is_some() {
            if self.offers.len() as u64 * BYTES_PER_STATE > limit {
                return Err(SolveError::MemoryLimit(limit));
            }
        }
        Ok(self.route())
    }

    /// Queues a way to `state`, unless one as good is known.
    fn offer(&mut self, state: State, cost: u64, steps: u64, came: Option<(Direction, u32)>) {
        let rank = match self.method {
            Method::BreadthFirst => steps,
            Method::Dijkstra => cost,
            Method::AStar => cost + self.moves_left(state.pos),
        };
        let number = self.offers.len() as u32;
        let best = self.best_offer.entry(state).or_insert(number);
        if *best == number || rank < self.offers[*best as usize].rank {
            *best = number;
            self.offers.push(Visit { state, cost, steps, rank, came });
            self.queue.push(Reverse((rank, number)));
        }
    }

    /// A count of moves that no way from `pos` to the goal can beat.
    fn moves_left(&self, pos: Pos) -> u64 {
        let Errand { start, exits, query, .. } = &self.errand;
        u64::from(match query.goal {
            _ if query.round_trip => pos.manhattan(*start),
            Goal::Exit | Goal::AllExits => exits.iter().map(|&exit| pos.manhattan(exit)).min().unwrap_or(0),
            Goal::AllKeys => 0,
        })
    }
}

impl Iterator for Search {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        while !self.finished {
            let Reverse((_, offer)) = self.queue.pop()?;
            let visit = self.offers[offer as usize];
            let State { pos, keys, visits } = visit.state;
            if self.best_offer[&visit.state] != offer {
                continue;
            }
            let number = self.settled.len() as u32;
            self.settled.push(offer);
            self.finished = self.errand.is_done(pos, keys, visits);
            for direction in self.errand.query.order {
                let Some(pos) = self.cells.size().step(pos, direction) else { continue };
                let Some((cost, keys)) = self.cells[pos].enter(keys) else { continue };
                let state = State { pos, keys, visits: visits | self.errand.visit(pos) };
                self.offer(state, visit.cost + u64::from(cost), visit.steps + 1, Some((direction, number)));
            }
            return Some(visit);
        }
        None
    }
}

/// The cheapest route by Dijkstra's search, or `None` if there is none.
pub fn textbook(maze: &Maze, query: &Query) -> Result<Option<Route>, SolveError> {
    Search::new(maze, query, Method::Dijkstra)?.finish()
}

impl Search {
    pub(crate) fn endless(mut self) -> impl Iterator<Item = Visit> {
        std::iter::from_fn(move || {
            self.finished = false;
            self.next()
        })
    }
}
