//! What fills tell: whether two places are joined at all, and how doors divide the maze.

use fearless_simd::{Level, dispatch, prelude::*};

use super::fill::{Fill, Visit};
use super::sites::Sites;
use super::tile::{Cells, SIDE, any, each};
use super::tiles::Tiles;
use crate::grid::{Direction, Pos};
use crate::solve::task::{Kinds, Task};
use crate::solve::zones::Zones;

/// Filling a whole region costs about as much as this many answers.
const ANSWERS_BEFORE_MAINLAND: u32 = 8;

/// Tells whether places are joined, with every door open.
#[derive(Debug, Default)]
pub struct Joins {
    answers: u32,
    /// All that is joined to one query's start.
    mainland: Option<Fill>,
}

impl Joins {
    /// Whether a way joins `start` to any of `exits`, of which there is at least one.
    pub fn any(&mut self, level: Level, tiles: &Tiles, start: Pos, exits: &[Pos], work: &mut u64) -> bool {
        self.answers = self.answers.saturating_add(1);
        if self.answers == ANSWERS_BEFORE_MAINLAND {
            let fill = self.mainland.insert(Fill::new(tiles));
            fill.begin_at(tiles.place(start));
            dispatch!(level, simd => while !fill.is_done() {
                fill.step(simd, tiles, &[], Direction::Right);
            });
            *work += fill.work;
        }
        match &self.mainland {
            Some(fill) if fill.has(tiles, start) => exits.iter().any(|&exit| fill.has(tiles, exit)),
            _ => dispatch!(level, simd => meet(simd, tiles, start, exits, work)),
        }
    }
}

/// Both sides fill in turn, each heading for the other, so a walled-in end is found out in time
/// proportional to the smaller side.
#[inline(always)]
fn meet<S: Simd>(simd: S, tiles: &Tiles, start: Pos, exits: &[Pos], work: &mut u64) -> bool {
    let start = [start];
    let mut sides = [&start, exits].map(|origins| {
        let mut fill = Fill::new(tiles);
        origins.iter().rev().for_each(|&pos| fill.begin_at(tiles.place(pos)));
        (fill, origins)
    });
    let [mut side, mut opposite] = sides.each_mut();
    let (mut here, mut there) = (start[0], exits[0]);
    let is_joined = loop {
        let goal = opposite.1[0];
        let next = match here.row.abs_diff(goal.row) > here.col.abs_diff(goal.col) {
            true if here.row > goal.row => Direction::Up,
            true => Direction::Down,
            false if here.col > goal.col => Direction::Left,
            false => Direction::Right,
        };
        if side.0.is_done() {
            // A side that ran dry has filled all that it can, which may be where the other has yet to begin.
            break opposite.1.iter().any(|&pos| side.0.has(tiles, pos));
        }
        let (visits, mut shared) = (side.0.step(simd, tiles, &[], next), Cells::splat(simd, 0));
        for visit in &visits {
            shared |= visit.filled & !opposite.0.free[visit.tile].get(simd);
        }
        if any(shared) {
            break true;
        }
        if any(visits[0].filled) {
            here = tiles.pos(visits[0].tile, (SIDE / 2, SIDE / 2));
        }
        (here, there, side, opposite) = (there, here, opposite, side);
    };
    *work += side.0.work + opposite.0.work;
    is_joined
}

pub fn zones(level: Level, tiles: &Tiles, task: &Task, sites: &Sites, held: Kinds, work: &mut u64) -> Zones {
    let mut fill = Fill::new(tiles);
    let zones = Zones::explore(task, held, |site, found| {
        for pos in Direction::ALL.map(|side| task.marks[site].pos.moved(side)) {
            let place = tiles.place(pos);
            if let Some(other) = sites.get(tiles, pos) {
                found.neighbour(other);
            } else if place.is_in(&fill.free) {
                found.new_region();
                fill.begin_at(place);
                dispatch!(level, simd => while !fill.is_done() {
                    for Visit { tile, touched, .. } in fill.step(simd, tiles, &sites.marked, Direction::Right) {
                        if any(touched) {
                            each(touched).for_each(|cell| found.in_region(sites.at(tiles.pos(tile, cell))));
                        }
                    }
                });
            }
        }
    });
    *work += fill.work;
    zones
}
