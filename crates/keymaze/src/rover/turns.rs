//! The fewest turns among the shortest routes.
//!
//! The moves that lie on shortest routes form a graph without cycles. Working back from the goal, each
//! cell learns the fewest turns from there on, and which first moves achieve that. This stands for all
//! four headings at once: arriving with one of those headings costs nothing more, and any other costs one
//! turn. A walk forward then takes the first move, in the given order, that keeps to the fewest.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::route::Route;

/// The way on from one cell. A set of moves has the bit `1 << direction` for each.
#[derive(Clone, Copy)]
struct Onward {
    /// The fewest turns, the first move being none.
    turns: u32,
    /// The first moves that achieve them.
    best: u8,
    /// All moves that stay on a shortest route.
    moves: u8,
}

impl Onward {
    const ARRIVED: Self = Self { turns: 0, best: 0b1111, moves: 0 };
    const UNKNOWN: Self = Self { turns: u32::MAX, best: 0, moves: 0 };

    /// The fewest turns for a rover that arrives with `heading`.
    fn turns_after(self, heading: Direction) -> u32 {
        self.turns + u32::from(self.best >> heading as u8 & 1 == 0)
    }

    fn offer(&mut self, direction: Direction, turns: u32) {
        let bit = 1 << direction as u8;
        self.moves |= bit;
        if turns < self.turns {
            (self.turns, self.best) = (turns, 0);
        }
        if turns == self.turns {
            self.best |= bit;
        }
    }
}

/// The straightest of the routes from `start` to `goals`, which all cost `cost`. `cost_to` gives a cell's
/// least cost from `start`.
pub fn straightest(
    maze: &Maze,
    start: Pos,
    goals: impl Iterator<Item = Pos>,
    cost: u64,
    order: [Direction; 4],
    cost_to: impl Fn(Pos) -> Option<u64>,
) -> Route {
    let mut onward: FxHashMap<_, _> = goals.map(|goal| (goal, Onward::ARRIVED)).collect();
    let mut layers = BTreeMap::from([(cost, onward.keys().copied().collect::<Vec<_>>())]);
    while let Some((so_far @ 1.., cells)) = layers.pop_last() {
        for pos in cells {
            let (before, here) = (so_far - maze.terrain(pos).cost().map_or(0, u64::from), onward[&pos]);
            for direction in Direction::ALL {
                let behind = maze.size().step(pos, direction.opposite());
                let Some(behind) = behind.filter(|&behind| cost_to(behind) == Some(before)) else { continue };
                let there = onward.entry(behind).or_insert_with(|| {
                    layers.entry(before).or_default().push(behind);
                    Onward::UNKNOWN
                });
                there.offer(direction, here.turns_after(direction));
            }
        }
    }
    let (mut pos, mut moves) = (start, Vec::new());
    loop {
        let (here, heading) = (onward[&pos], moves.last().copied());
        let options = order.into_iter().filter(|&direction| here.moves >> direction as u8 & 1 == 1);
        let steps = options.filter_map(|direction| Some((direction, maze.size().step(pos, direction)?)));
        let turns = |&(direction, next): &(Direction, Pos)| {
            onward[&next].turns_after(direction) + u32::from(heading != Some(direction))
        };
        let Some((direction, next)) = steps.min_by_key(turns) else { return Route { start, moves, cost } };
        moves.push(direction);
        pos = next;
    }
}
