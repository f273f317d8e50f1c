//! Flood fill over tiles: what can be reached at all, at whatever cost.
//!
//! With no costs to keep in order, a tile is filled to its edges in one visit. That is several times
//! cheaper than a search, so it decides `-1`, and finds how doors divide the maze.

use super::front::{Front, Patches, across, beside};
use super::lanes::{Lanes, ONE_LANE};
use super::tiles::Tiles;
use crate::grid::{Direction, Pos};

/// Fills the next few tiles, and leans the way `next`. It stops at the cells in `marked`, which stay free.
///
/// Gives the cells that it filled, and the marked cells that it came up to.
#[inline(always)]
pub fn step<L: Lanes>(
    lanes: L,
    tiles: &Tiles,
    front: &mut Front,
    marked: &[u64],
    next: Direction,
) -> [Patches; 2] {
    let due = front.take::<L>();
    let (places, entered) = (lanes.load(&due.tiles), lanes.load(&due.cells));
    let marks = due.read(lanes, marked);
    let floor = due.read(lanes, &front.free) & !marks;
    let mut cells = entered & floor;
    loop {
        let grown = cells | beside(cells) & floor;
        cells = grown | beside(grown) & floor;
        if (cells ^ grown).in_use() == 0 {
            break;
        }
    }
    let filled = due.with(places, cells);
    front.claim(&filled);
    let onward = across(tiles.stride, places, cells);
    for turn in [2, 1, 3, 0] {
        let (places, cells) = onward[(next as usize + turn) % 4];
        if cells.in_use() != 0 {
            front.arrive(&due.with(places, cells));
        }
    }
    [filled, due.with(places, (entered | beside(cells)) & marks)]
}

/// Whether a way joins `start` to any of `exits`, of which there is at least one.
///
/// Both sides fill in turn, each heading for the other, so a walled-in end is found out in time
/// proportional to the smaller side.
#[inline(always)]
pub fn joined(lanes: impl Lanes, tiles: &Tiles, fronts: [&mut Front; 2], start: Pos, exits: &[Pos]) -> bool {
    let ([one, other], start) = (fronts, [start]);
    let (mut side, mut opposite) = ((one, &start[..], start[0]), (other, exits, exits[0]));
    for (front, origins, _) in [&mut side, &mut opposite] {
        front.reset(tiles, std::iter::empty());
        origins.iter().rev().for_each(|&pos| front.arrive(&Patches::one(tiles.place(pos))));
    }
    while !side.0.is_empty() {
        let ((front, _, here), goal) = (&mut side, opposite.1[0]);
        let next = match here.row.abs_diff(goal.row) > here.col.abs_diff(goal.col) {
            true if here.row > goal.row => Direction::Up,
            true => Direction::Down,
            false if here.col > goal.col => Direction::Left,
            false => Direction::Right,
        };
        let [filled, _] = match front.is_thin() {
            true => step(ONE_LANE, tiles, front, &[], next),
            false => step(lanes, tiles, front, &[], next),
        };
        if (!filled.read(lanes, &opposite.0.free) & lanes.load(&filled.cells)).in_use() != 0 {
            return true;
        }
        *here = tiles.pos(filled.tiles[filled.len - 1] as usize, 0);
        std::mem::swap(&mut side, &mut opposite);
    }
    // A side that ran dry has filled all that it can, which may be where the other has yet to begin.
    opposite.1.iter().map(|&pos| tiles.place(pos)).any(|(tile, bit)| side.0.free[tile] & bit == 0)
}
