//! Flood fill over tiles: what can be reached at all, at whatever cost.
//!
//! With no costs to keep in order, a tile is filled to its edges in one visit. That is several times
//! cheaper than a search, so it decides `-1`, and finds how doors divide the maze.

use super::tiles::{Tiles, beside};
use crate::grid::Pos;
use crate::solve::pile::Pile;

pub struct Fill<'t> {
    tiles: &'t Tiles,
    /// The cells that were filled, and those that were set aside.
    pub taken: Vec<u64>,
    stack: Pile<(u32, u64)>,
    pub work: u64,
}

impl<'t> Fill<'t> {
    /// A fill that never enters the cells in `taken`.
    pub fn new(tiles: &'t Tiles, taken: Vec<u64>) -> Self {
        Self { tiles, taken, stack: Pile::default(), work: 0 }
    }

    /// Pours on `pos`, and says whether there was anything to fill there.
    pub fn pour(&mut self, pos: Pos) -> bool {
        let (tile, bit) = self.tiles.place(pos);
        let fresh = self.free(tile) & bit != 0;
        self.stack.push_if(fresh, (tile as u32, bit));
        fresh
    }

    #[inline(always)]
    fn free(&self, tile: usize) -> u64 {
        self.tiles.open[tile] & !self.taken[tile]
    }

    /// Fills one more tile, and gives it with its new cells. `last` picks the way that is tried next.
    #[inline(always)]
    pub fn step(&mut self, last: impl Fn(usize) -> usize) -> Option<(usize, u64)> {
        let (tile, entered) = self.stack.pop()?;
        let (tile, free) = (tile as usize, self.free(tile as usize));
        let mut cells = entered & free;
        loop {
            let grown = cells | beside(cells) & free;
            cells = grown | beside(grown) & free;
            if cells == grown {
                break;
            }
        }
        self.taken[tile] |= cells;
        let (across, last) = (self.tiles.across(tile, cells), last(tile));
        for turn in [2, 1, 3, 0] {
            let (next, entered) = across[(last + turn) % 4];
            self.stack.push_if(entered & self.free(next) != 0, (next as u32, entered));
        }
        self.work += 1;
        Some((tile, cells))
    }
}

/// Whether a way joins `start` to any of `exits`, of which there is at least one; and the work done.
///
/// Both sides fill in turn, each heading for the other, so a walled-in end is found out in time
/// proportional to the smaller side.
#[inline(always)]
pub fn joined(tiles: &Tiles, start: Pos, exits: &[Pos]) -> (bool, u64) {
    let mut sides = [(); 2].map(|()| Fill::new(tiles, vec![0; tiles.open.len()]));
    sides[0].pour(start);
    exits.iter().rev().for_each(|&exit| _ = sides[1].pour(exit));
    // A side that runs dry has filled everything, so it need only have met the other's origins.
    let met = 'fill: loop {
        for (side, goal) in [(0, exits[0]), (1, start)] {
            let heading = |tile: usize| {
                let here = tiles.pos(tile, 0);
                let vertical = here.row.abs_diff(goal.row / 8 * 8) > here.col.abs_diff(goal.col / 8 * 8);
                if vertical {
                    2 * usize::from(here.row > goal.row)
                } else {
                    1 + 2 * usize::from(here.col > goal.col)
                }
            };
            let Some((tile, cells)) = sides[side].step(heading) else {
                let origins = if side == 0 { exits } else { &[start] };
                let filled = |(tile, bit): (usize, u64)| sides[side].taken[tile] & bit != 0;
                break 'fill origins.iter().map(|&pos| tiles.place(pos)).any(filled);
            };
            if cells & sides[1 - side].taken[tile] != 0 {
                break 'fill true;
            }
        }
    };
    (met, sides[0].work + sides[1].work)
}
