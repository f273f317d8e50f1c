//! Checking a drawing with keys, which hides the order of the steps.
//!
//! Only the starred and lettered cells are searched, so the work follows the drawing and not the maze.
//! A forward pass gives each state, a cell with a set of keys, its least cost. A backward pass over the
//! same states then marks those from which an exit is reached with nothing wasted. A cheapest route must
//! exist, and every star must have a marked state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::contest::Verdict;
use crate::{Cell, Direction, KeySet, Maze, Pos, SolveError};

/// Twice what a contest input can need. A state takes up to 9 bytes.
const MAX_STATES: usize = 1 << 25;
const UNSEEN: u32 = u32::MAX;

/// A starred or lettered cell.
struct Place {
    pos: Pos,
    cell: Cell,
    starred: bool,
    /// The neighbouring places, by [`Direction`].
    beside: [Option<u32>; 4],
}

/// State number `layer << shift | place` is that place with the keys `layers[layer]`.
struct States {
    places: Vec<Place>,
    shift: u32,
    layers: Vec<KeySet>,
    layer_of: FxHashMap<KeySet, usize>,
    costs: Vec<u32>,
}

/// Accepts `stars`, which come in order of position, if they lie on routes that cost `least`.
pub fn check(maze: &Maze, stars: impl Iterator<Item = Pos>, least: u64) -> Result<Verdict, SolveError> {
    let mut states = States::new(places(maze, stars));
    let settled = states.search()?;
    let last = *settled.last().ok_or(SolveError::NoStart)? as usize;
    let (end, cost) = (states.place(last), states.costs[last]);
    if end.cell != Cell::Exit {
        return Ok(Verdict::Wrong(format!("the stars lead no further than {}, short of the exit", end.pos)));
    }
    if u64::from(cost) != least {
        return Ok(Verdict::Wrong(format!(
            "the cheapest way over the stars costs {cost}, but the least cost is {least}"
        )));
    }
    let used = states.places_on_cheapest_routes(&settled, cost)?;
    let stray = states.places.iter().zip(used).find(|(place, used)| place.starred && !used);
    Ok(stray.map_or(Verdict::Right, |(place, _)| {
        Verdict::Wrong(format!("the star at {} is on no cheapest route over the stars", place.pos))
    }))
}

fn places(maze: &Maze, stars: impl Iterator<Item = Pos>) -> Vec<Place> {
    let letters = maze.planes().marks.iter().map(|&(pos, _)| (pos, false));
    let mut cells: Vec<_> = stars.map(|pos| (pos, true)).chain(letters).collect();
    cells.sort_by_key(|&(pos, _)| pos);
    cells.dedup_by_key(|&mut (pos, _)| pos);
    let place = |(pos, starred)| Place { pos, cell: maze.cell(pos), starred, beside: [None; 4] };
    let mut places: Vec<_> = cells.into_iter().map(place).collect();
    // In order of position, the neighbours in one direction come in order too: one sweep finds them.
    for direction in [Direction::Down, Direction::Right] {
        let mut other = 0;
        for index in 0..places.len() {
            let Some(next) = maze.size().step(places[index].pos, direction) else { continue };
            other += places[other..].iter().take_while(|place| place.pos < next).count();
            if places.get(other).is_some_and(|place| place.pos == next) {
                places[index].beside[direction as usize] = Some(other as u32);
                places[other].beside[direction.opposite() as usize] = Some(index as u32);
            }
        }
    }
    places
}

impl States {
    fn new(places: Vec<Place>) -> Self {
        let shift = places.len().next_power_of_two().trailing_zeros();
        Self { places, shift, layers: Vec::new(), layer_of: FxHashMap::default(), costs: Vec::new() }
    }

    fn place_of(&self, state: usize) -> usize {
        state & ((1 << self.shift) - 1)
    }

    fn place(&self, state: usize) -> &Place {
        &self.places[self.place_of(state)]
    }

    fn layer(&mut self, keys: KeySet) -> Result<usize, SolveError> {
        let layer = *self.layer_of.entry(keys).or_insert(self.layers.len());
        if layer == self.layers.len() {
            if layer >= MAX_STATES >> self.shift {
                return Err(SolveError::MemoryLimit(9 * MAX_STATES as u64));
            }
            self.layers.push(keys);
            self.costs.resize((layer + 1) << self.shift, UNSEEN);
        }
        Ok(layer)
    }

    /// Calls `reach` with each state that one move from `state` leads to, and the cost on arrival.
    #[inline]
    fn moves(&mut self, state: usize, mut reach: impl FnMut(usize, &mut u32, u32)) -> Result<(), SolveError> {
        let keys = self.layers[state >> self.shift];
        for place in self.place(state).beside.into_iter().flatten().map(|place| place as usize) {
            let Some((toll, held)) = self.places[place].cell.enter(keys) else { continue };
            let layer = if held == keys { state >> self.shift } else { self.layer(held)? };
            let (next, cost) = (layer << self.shift | place, self.costs[state] + u32::from(toll));
            reach(next, &mut self.costs[next], cost);
        }
        Ok(())
    }

    /// The states in order of cost, up to the first on an exit.
    fn search(&mut self) -> Result<Vec<u32>, SolveError> {
        let start =
            self.places.iter().position(|place| place.cell == Cell::Start).ok_or(SolveError::NoStart)?;
        self.layer(KeySet::EMPTY)?;
        self.costs[start] = 0;
        let (mut waiting, mut settled) = (BinaryHeap::from([Reverse(start as u64)]), Vec::new());
        while let Some(Reverse(entry)) = waiting.pop() {
            let state = entry as u32;
            settled.push(state);
            if self.place(state as usize).cell == Cell::Exit {
                break;
            }
            // Cost is paid on entry, so the first way into a state is the cheapest.
            self.moves(state as usize, |next, known, cost| {
                if *known == UNSEEN {
                    *known = cost;
                    waiting.push(Reverse(u64::from(cost) << 32 | next as u64));
                }
            })?;
        }
        Ok(settled)
    }

    fn places_on_cheapest_routes(&mut self, settled: &[u32], least: u32) -> Result<Vec<bool>, SolveError> {
        let is_goal = |state: usize| self.costs[state] == least && self.place(state).cell == Cell::Exit;
        let mut on_route: Vec<bool> = (0..self.costs.len()).map(is_goal).collect();
        let mut used = vec![false; self.places.len()];
        for state in settled.iter().rev().skip(1).map(|&state| state as usize) {
            let mut leads_on = false;
            self.moves(state, |next, known, cost| leads_on |= *known == cost && on_route[next])?;
            on_route[state] = leads_on;
            used[self.place_of(state)] |= leads_on;
        }
        Ok(used)
    }
}
