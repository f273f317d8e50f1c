//! A route, cut into legs that run side by side where they cross the same ground.

use std::collections::HashSet;

use keymaze::{Cell, Goal, KeySet, Maze, Query, Route};
use serde::Serialize;

use super::board::{Board, Shape, Token};
use super::{Mark, words};
use crate::render::theme::Hue;

/// More lanes would be too thin to see.
const MAX_LANES: u32 = 4;
/// The most doors that get a mark, in a search and in a walk.
pub(super) const MAX_DOOR_MARKS: usize = 100;

#[derive(Debug)]
pub struct Walk {
    /// The start, then each cell entered.
    pub stops: Vec<Stop>,
    /// A new leg begins at each new key and at each exit that is visited on the way.
    pub legs: Vec<Leg>,
    /// The width of the line, in cells.
    pub width: f32,
    /// Timed by their cost, until the scene takes them.
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub cell: u32,
    pub cost: u64,
}

#[derive(Debug, Serialize)]
pub struct Leg {
    /// Its first stop, which is the last of the leg before.
    pub from: usize,
    pub hue: Hue,
    /// The keys held along it.
    pub keys: String,
    /// How far it runs below and to the right of the cells' centres, in cells.
    pub lane: f32,
}

impl Walk {
    pub(super) fn new(maze: &Maze, query: &Query, board: &Board, route: &Route) -> anyhow::Result<Self> {
        let index = |pos| maze.size().index(pos) as u32;
        let goes_on = query.goal == Goal::AllExits || query.round_trip;
        let is_exit = |pos, cell| query.to.map_or(cell == Cell::Exit, |to| to == pos);
        let mut keys = maze.cell(route.start).enter(KeySet::EMPTY).map_or(KeySet::EMPTY, |(_, keys)| keys);
        let leg = |from, hue, keys: KeySet| Leg { from, hue, keys: keys.to_string(), lane: 0.0 };
        let mut stops = vec![Stop { cell: index(route.start), cost: 0 }];
        let mut legs = vec![leg(0, keys.iter().next().map_or(Hue::PLAIN, Hue::of), keys)];
        let (mut marks, mut visited, mut doors) = (Vec::new(), HashSet::new(), 0);
        for step in route.steps(maze) {
            let step = step?;
            let cell = index(step.pos);
            let mut mark = |token, verb: &str, pinned| {
                let text = format!("{verb} {}, {}", words::place(board, cell), board.spent(step.cost));
                marks.push(Mark { tick: step.cost, cell, token, text, pinned });
            };
            match step.cell {
                Cell::Key(key) if step.keys != keys => {
                    keys = step.keys;
                    mark(Token::key(key), "Picks up", false);
                    legs.push(leg(stops.len(), Hue::of(key), keys));
                }
                Cell::Door(key) if doors < MAX_DOOR_MARKS => {
                    doors += 1;
                    mark(Token::door(key), "Passes", false);
                }
                _ if goes_on && is_exit(step.pos, step.cell) && visited.insert(cell) => {
                    let hue = Hue::nth(visited.len());
                    mark(Token::new(Shape::Disc, hue, visited.len()), "Visits", true);
                    legs.push(leg(stops.len(), hue, keys));
                }
                _ => {}
            }
            stops.push(Stop { cell, cost: step.cost });
        }
        let Stop { cell, cost } = stops[stops.len() - 1];
        if marks.last().is_none_or(|last| last.tick < cost) {
            let text = format!("Arrives at {}, {}", board.pos(cell), board.spent(cost));
            marks.push(Mark::at(board, cell, cost, text));
        }
        let mut walk = Self { stops, legs, width: 0.0, marks };
        walk.choose_lanes(board.cells.len());
        Ok(walk)
    }

    pub fn cost(&self) -> u64 {
        self.stops.last().map_or(0, |stop| stop.cost)
    }

    pub fn steps(&self) -> u64 {
        self.stops.len() as u64 - 1
    }

    /// Each leg that has begun after `steps` steps, with its stops so far.
    pub fn legs_until(&self, steps: usize) -> impl Iterator<Item = (&Leg, &[Stop])> {
        let ends = self.legs.iter().skip(1).map(|leg| leg.from).chain([usize::MAX]);
        let begun = self.legs.iter().zip(ends).take_while(move |(leg, _)| leg.from <= steps);
        begun.map(move |(leg, end)| (leg, &self.stops[leg.from..=end.min(steps)]))
    }

    /// Gives each leg the first lane that no earlier leg takes on any of its cells.
    fn choose_lanes(&mut self, cells: usize) {
        let mut taken = vec![0u8; cells];
        let mut lanes = Vec::new();
        for (_, stops) in self.legs_until(self.stops.len() - 1) {
            let busy = stops[1..].iter().fold(0, |busy, stop| busy | taken[stop.cell as usize]);
            let free = busy.trailing_ones();
            let lane = if free < MAX_LANES { free } else { lanes.len() as u32 % MAX_LANES };
            stops.iter().for_each(|stop| taken[stop.cell as usize] |= 1 << lane);
            lanes.push(lane);
        }
        let count = lanes.iter().max().map_or(1, |last| last + 1) as f32;
        let spacing = 0.8 / count;
        self.width = (spacing * 0.68).min(0.3);
        for (leg, lane) in self.legs.iter_mut().zip(lanes) {
            leg.lane = (lane as f32 - (count - 1.0) / 2.0) * spacing;
        }
    }
}
