//! The textbook searches, as one plain loop that anyone can read.
//!
//! This is the fast engine's twin: the tests compare the two, and the viewer records this one. A state
//! is a cell with the keys held there. The loop takes the best waiting state, settles it, and offers its
//! four neighbours. The three [`Method`]s differ only in what "best" means.

use std::collections::VecDeque;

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
/// It ends after the state that achieves the goal, or when no state is left. It takes five bytes for
/// each state, and a maze has up to cells × 2^keys of them: use [`Solver`](crate::Solver) for answers alone.
#[derive(Debug)]
pub struct Search {
    cells: Grid<Cell>,
    errand: Errand,
    method: Method,
    /// The ways that wait, by their rank above `rank`. Equal ranks leave in order of arrival.
    waiting: VecDeque<VecDeque<Visit>>,
    rank: u64,
    /// The states to which the best way is known.
    closed: StateSet,
    /// For each visit but the first, the move that led to it and the visit that that left.
    came: (Vec<Direction>, Vec<u32>),
    goal: Option<Visit>,
}

/// A square of 32 cells a side, with the keys and visits of the states on them.
type Block = (u32, u32, KeySet, u64);

/// A bit for each state, in blocks that exist only once they are used.
#[derive(Debug, Default)]
struct StateSet {
    /// A word for each row of each block.
    words: Vec<[u32; 32]>,
    places: FxHashMap<Block, usize>,
    /// The block last asked for, with its place in `words`. Neighbours mostly share one, which spares a hash.
    last: Option<(Block, usize)>,
}

impl StateSet {
    /// The word that holds `state`, and its bit there.
    #[inline(always)]
    fn find(&mut self, State { pos, keys, visits }: State) -> (&mut u32, u32) {
        let block = (pos.row / 32, pos.col / 32, keys, visits);
        let place = match self.last {
            Some((last, place)) if last == block => place,
            _ => self.places.get(&block).copied().unwrap_or_else(|| self.add(block)),
        };
        self.last = Some((block, place));
        (&mut self.words[place][pos.row as usize % 32], 1 << (pos.col % 32))
    }

    #[cold]
    fn add(&mut self, block: Block) -> usize {
        self.places.insert(block, self.words.len());
        self.words.push([0; 32]);
        self.words.len() - 1
    }

    #[inline(always)]
    fn contains(&mut self, state: State) -> bool {
        let (word, bit) = self.find(state);
        *word & bit != 0
    }

    /// Whether `state` is new.
    #[inline(always)]
    fn insert(&mut self, state: State) -> bool {
        let (word, bit) = self.find(state);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// A state's share of the trail, and of the set and the queue where they are at their sparsest.
const BYTES_PER_STATE: u64 = 32;

impl Search {
    /// A search that has settled nothing yet.
    pub fn new(maze: &Maze, query: &Query, method: Method) -> Result<Self, SolveError> {
        let errand = Errand::new(maze, query)?;
        errand.check_exit_count()?;
        let Step { pos, keys, .. } = Step::first(maze, errand.start);
        let state = State { pos, keys, visits: errand.visit(pos) };
        let (cells, waiting, closed, came) =
            (maze.to_grid(), VecDeque::new(), StateSet::default(), Default::default());
        let mut search = Self { cells, errand, method, waiting, rank: 0, closed, came, goal: None };
        search.rank = search.rank_of(pos, 0, 0);
        search.offer(state, 0, 0, None);
        Ok(search)
    }

    /// The route with its true cost, once the search has achieved its goal.
    ///
    /// No state stores a path: each remembers one move, and the moves are followed back to the start.
    pub fn route(&self) -> Option<Route> {
        let (goal, (moves, parents)) = (self.goal?, &self.came);
        let earlier = |&(_, visit): &(Direction, u32)| {
            (visit as usize).checked_sub(1).map(|place| (moves[place], parents[place]))
        };
        let mut moves: Vec<_> = std::iter::successors(goal.came, earlier).map(|(step, _)| step).collect();
        moves.reverse();
        Some(Route { start: self.errand.start, moves, cost: goal.cost })
    }

    /// Runs the search to its end: the route, or `None` if there is none.
    ///
    /// Unlike iterating, this keeps to [`Query::memory_limit`].
    pub fn finish(mut self) -> Result<Option<Route>, SolveError> {
        let limit = self.errand.query.memory_limit;
        let most_states = (limit / BYTES_PER_STATE).min(u32::MAX.into());
        self.nth(most_states as usize)
            .map_or_else(|| Ok(self.route()), |_| Err(SolveError::MemoryLimit(limit)))
    }

    fn rank_of(&self, pos: Pos, cost: u64, steps: u64) -> u64 {
        match self.method {
            Method::BreadthFirst => steps,
            Method::Dijkstra => cost,
            Method::AStar => cost + self.moves_left(pos),
        }
    }

    /// A cell costs the same from every side, so the first way offered to it is the best, unless ranks
    /// also count what lies ahead.
    fn first_way_is_best(&self) -> bool {
        self.method != Method::AStar
    }

    /// Queues a way to `state`, if it may be the best.
    ///
    /// One move raises a rank by little, so a short row of queues does for a heap.
    #[inline(always)]
    fn offer(&mut self, state: State, cost: u64, steps: u64, came: Option<(Direction, u32)>) {
        let is_open =
            if self.first_way_is_best() { self.closed.insert(state) } else { !self.closed.contains(state) };
        if !is_open {
            return;
        }
        let rank = self.rank_of(state.pos, cost, steps);
        let wait = (rank - self.rank) as usize;
        if self.waiting.len() <= wait {
            self.waiting.resize_with(wait + 1, VecDeque::new);
        }
        self.waiting[wait].push_back(Visit { state, cost, steps, rank, came });
    }

    /// The waiting way of the lowest rank.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Visit> {
        if self.waiting[0].is_empty() {
            let wait = self.waiting.iter().position(|queue| !queue.is_empty())?;
            self.waiting.rotate_left(wait);
            self.rank += wait as u64;
        }
        self.waiting[0].pop_front()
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

    #[inline]
    fn next(&mut self) -> Option<Visit> {
        while self.goal.is_none() {
            let visit = self.take_best()?;
            if !self.first_way_is_best() && !self.closed.insert(visit.state) {
                continue;
            }
            self.came.extend(visit.came);
            let (State { pos, keys, visits }, number) = (visit.state, self.came.0.len() as u32);
            self.goal = self.errand.is_done(pos, keys, visits).then_some(visit);
            for direction in self.errand.query.moves() {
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
///
/// It takes time and memory linear in the states of a [`Search`], up to [`Query::memory_limit`].
pub fn textbook(maze: &Maze, query: &Query) -> Result<Option<Route>, SolveError> {
    Search::new(maze, query, Method::Dijkstra)?.finish()
}
