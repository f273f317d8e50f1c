//! Flood fill over tiles: what can be reached at all, at whatever cost.
//!
//! With no costs to keep in order, a tile is filled to its edges in one visit. That is several times
//! cheaper than a search, so it decides `-1`, and finds how doors divide the maze.

use fearless_simd::prelude::*;

use super::tile::{Cells, SIDE, Tile, across, any, beside};
use super::tiles::{Place, Tiles};
use crate::grid::{Direction, Pos};
use crate::solve::pile::Pile;

/// Filling a tile is a long chain of steps, each waiting for the one before. So several are filled side by side.
const BATCH: usize = 4;
/// A visit takes about as long as this many steps of a wave.
const WORK_A_VISIT: u64 = 16;

#[derive(Debug)]
pub struct Fill {
    /// The open cells that have not been filled.
    pub free: Vec<Tile>,
    /// Tiles to visit, each with the cells that it is entered by. The latest goes first, so a fill runs ahead.
    waiting: Pile<(u32, [u16; SIDE])>,
    pub work: u64,
}

/// What one visit did.
#[derive(Clone, Copy)]
pub struct Visit<S: Simd> {
    pub tile: usize,
    pub filled: Cells<S>,
    /// The marked cells that it came up to.
    pub touched: Cells<S>,
}

impl Fill {
    pub fn new(tiles: &Tiles) -> Self {
        Self { free: tiles.open.clone(), waiting: Pile::default(), work: 0 }
    }

    pub fn begin_at(&mut self, place: Place) {
        self.waiting.push_if(true, (place.tile() as u32, place.alone().0));
    }

    /// Whether it has filled the open cell `pos`.
    pub fn has(&self, tiles: &Tiles, pos: Pos) -> bool {
        !tiles.place(pos).is_in(&self.free)
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Fills a few tiles, whose neighbours on the side `next` come first after them.
    ///
    /// Cells in `marked` stop it, and stay free.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        tiles: &Tiles,
        marked: &[Tile],
        next: Direction,
    ) -> [Visit<S>; BATCH] {
        // Where too few wait, a tile of the empty ring stands in.
        let (none, mut len) = (Cells::splat(simd, 0), 0);
        let mut visits = [Visit { tile: tiles.stride, filled: none, touched: none }; BATCH];
        while len < BATCH
            && let Some(&(tile, entered)) = self.waiting.pop(1).first()
        {
            let filled = Cells::from_slice(simd, &entered) & self.free[tile as usize].get(simd);
            visits[len] = Visit { tile: tile as usize, filled, touched: none };
            len += usize::from(any(filled));
        }
        let (mut floors, mut cells) = ([none; BATCH], [none; BATCH]);
        for (lane, visit) in visits.iter().enumerate() {
            let marks = if marked.is_empty() { none } else { marked[visit.tile].get(simd) };
            floors[lane] = self.free[visit.tile].get(simd) & !marks;
            let (entered, is_hall) = (visit.filled & floors[lane], !any(!floors[lane]));
            cells[lane] = if is_hall { floors[lane] } else { entered };
        }
        loop {
            let mut news = none;
            for (cells, floor) in cells.iter_mut().zip(floors) {
                let before = grow(*cells, floor);
                *cells = grow(before, floor);
                news |= *cells ^ before;
            }
            if !any(news) {
                break;
            }
        }
        for (visit, filled) in visits[..len].iter_mut().zip(cells) {
            let free = self.free[visit.tile].get(simd) & !filled;
            self.free[visit.tile].set(free);
            (visit.touched, visit.filled) = ((visit.filled | beside(filled, [none; 4])) & free, filled);
        }
        let mut waiting = self.waiting.room(4 * BATCH);
        for visit in visits[..len].iter().rev() {
            let (neighbours, onward) = (tiles.neighbours(visit.tile), across(visit.filled));
            for turn in [2, 1, 3, 0] {
                let side = (next as usize + turn) % 4;
                let cells = onward[side] & self.free[neighbours[side]].get(simd);
                waiting.push_if(any(cells), (neighbours[side] as u32, cells.into()));
            }
        }
        self.work += WORK_A_VISIT * len as u64;
        visits
    }
}

/// `cells`, with some more of the `floor` that is joined to them. A carry runs along a whole row at once.
#[inline(always)]
fn grow<S: Simd>(cells: Cells<S>, floor: Cells<S>) -> Cells<S> {
    let none = Cells::splat(cells.simd, 0);
    let along = cells | ((floor + cells) ^ floor | cells >> 1) & floor;
    along | (along >> 1 | none.slide::<15>(along) | along.slide::<1>(none)) & floor
}
