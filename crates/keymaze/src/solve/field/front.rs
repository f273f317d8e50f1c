//! The state of a flood: the cells that it has not reached, and the tiles that it has yet to visit.
//!
//! Tiles are visited eight at a time, in vectors. Nothing here branches on a cell: a patch is always
//! written, and the stack grows past its tile only if that was not waiting already.

use super::lanes::{LANES, Lanes};
use super::tiles::{FIRST_COL, LAST_COL, Tiles};
use crate::grid::Pos;
use crate::plane::ones;

/// Up to eight tiles, and some cells of each. The lanes past `len` have no cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patches {
    pub tiles: [u64; LANES],
    pub cells: [u64; LANES],
    pub len: usize,
}

impl Patches {
    pub fn one((tile, cells): (usize, u64)) -> Self {
        let mut patches = Self { len: 1, ..Self::default() };
        (patches.tiles[0], patches.cells[0]) = (tile as u64, cells);
        patches
    }

    /// As many patches as these, of other tiles or cells.
    #[inline(always)]
    pub fn with<L: Lanes>(&self, tiles: L, cells: L) -> Self {
        Self { tiles: tiles.words(), cells: cells.words(), len: self.len }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> {
        (0..self.len.min(LANES)).map(|lane| (self.tiles[lane] as usize, self.cells[lane]))
    }

    /// Visits the tile and the bit's number of each cell, which is quick when there is none.
    #[inline(always)]
    pub fn each_cell(&self, lanes: impl Lanes, mut visit: impl FnMut(usize, usize)) {
        for lane in ones(lanes.load(&self.cells).in_use()) {
            ones(self.cells[lane]).for_each(|bit| visit(self.tiles[lane] as usize, bit));
        }
    }

    /// What `plane` holds for each of the tiles. An empty plane holds nothing.
    #[inline(always)]
    pub fn read<L: Lanes>(&self, lanes: L, plane: &[u64]) -> L {
        let mut words = [0; LANES];
        if !plane.is_empty() {
            words[..L::COUNT]
                .iter_mut()
                .zip(&self.tiles)
                .for_each(|(word, &tile)| *word = plane[tile as usize]);
        }
        lanes.load(&words)
    }
}

/// The cells of the same tile that border on `cells`.
#[inline(always)]
pub fn beside<L: Lanes>(cells: L) -> L {
    cells << 1 & cells.all(!FIRST_COL) | cells >> 1 & cells.all(!LAST_COL) | cells << 8 | cells >> 8
}

/// The tiles next to `tiles`, with their cells that border on `cells`, in the order `DRUL`.
#[inline(always)]
pub fn across<L: Lanes>(stride: usize, tiles: L, cells: L) -> [(L, L); 4] {
    let (row, col) = (tiles.all(stride as u64), tiles.all(1));
    [
        (tiles + row, cells >> 56),
        (tiles + col, cells >> 7 & cells.all(FIRST_COL)),
        (tiles - row, cells << 56),
        (tiles - col, cells << 7 & cells.all(LAST_COL)),
    ]
}

#[derive(Debug)]
pub struct Front {
    /// The open cells that have not been reached.
    pub free: Vec<u64>,
    /// The first and the last tile in which `free` may differ from the maze.
    dirty: (u64, u64),
    /// By tile: the cells to go on from. A tile is on the stack exactly if it has some.
    due: Vec<u64>,
    stack: Vec<u32>,
    waiting: usize,
    /// The tiles visited so far.
    pub work: u64,
}

const CLEAN: (u64, u64) = (u64::MAX, 0);

impl Front {
    pub fn new(tiles: &Tiles) -> Self {
        let (free, len) = (tiles.open.clone(), tiles.open.len());
        Self { free, dirty: CLEAN, due: vec![0; len], stack: vec![0; len + LANES], waiting: 0, work: 0 }
    }

    /// Forgets the last flood, and makes walls of `shut`.
    pub fn reset(&mut self, tiles: &Tiles, shut: impl Iterator<Item = Pos>) {
        self.stack[..std::mem::take(&mut self.waiting)].iter().for_each(|&tile| self.due[tile as usize] = 0);
        let (first, last) = std::mem::replace(&mut self.dirty, CLEAN);
        let dirty = first.min(last) as usize..=last as usize;
        self.free[dirty.clone()].copy_from_slice(&tiles.open[dirty]);
        shut.for_each(|pos| self.claim(&Patches::one(tiles.place(pos))));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    /// Whether so few tiles wait that they are quicker visited one by one.
    #[inline(always)]
    pub fn is_thin(&self) -> bool {
        self.waiting <= 2
    }

    /// Marks cells as reached.
    #[inline(always)]
    pub fn claim(&mut self, patches: &Patches) {
        let (free, (mut first, mut last)) = (&mut self.free[..], self.dirty);
        for (tile, cells) in patches.iter() {
            free[tile] &= !cells;
            (first, last) = (first.min(tile as u64), last.max(tile as u64));
        }
        self.dirty = (first, last);
    }

    /// Makes due those of the cells that are free.
    #[inline(always)]
    pub fn arrive(&mut self, patches: &Patches) {
        let (due, mut added) = (&mut self.due[..], 0);
        let (free, room) = (&self.free[..due.len()], &mut self.stack[self.waiting..][..LANES]);
        for (tile, cells) in patches.iter() {
            room[added % LANES] = tile as u32;
            added += add(&mut due[tile], cells & free[tile]);
        }
        self.waiting += added;
    }

    /// Makes due some cells that were reached earlier.
    #[inline(always)]
    pub fn resume(&mut self, patches: &[(u32, u64)]) {
        let (due, stack, mut waiting) = (&mut self.due[..], &mut self.stack[..], self.waiting);
        for &(tile, cells) in patches {
            stack[waiting] = tile;
            waiting += add(&mut due[tile as usize], cells);
        }
        self.waiting = waiting;
    }

    /// Takes a tile for each lane, or as many as wait, with what was due in them. There must be one.
    ///
    /// They are the latest, which makes a flood run ahead and meet its goal before it has filled all.
    #[inline(always)]
    pub fn take<L: Lanes>(&mut self) -> Patches {
        let (count, due) = (self.waiting.clamp(1, L::COUNT), &mut self.due[..]);
        self.waiting -= count;
        self.work += count as u64;
        let (latest, mut patches) =
            (&self.stack[self.waiting..][..LANES], Patches { len: count, ..Patches::default() });
        for (lane, &tile) in latest[..count].iter().enumerate() {
            (patches.tiles[lane], patches.cells[lane]) =
                (tile.into(), std::mem::take(&mut due[tile as usize]));
        }
        patches
    }
}

/// Adds `cells` to `due`: 1 if they are its first, and else 0.
#[inline(always)]
fn add(due: &mut u64, cells: u64) -> usize {
    let before = std::mem::replace(due, *due | cells);
    usize::from(before == 0) - usize::from(*due == 0)
}
