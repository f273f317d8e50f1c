//! A square of 16 × 16 cells in one vector, so that a few shifts move a whole piece of a front.

use fearless_simd::{prelude::*, u16x16};

use crate::plane::ones;

pub const SIDE: usize = 16;

/// A word for each row, with a bit for each column.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Tile(pub [u16; SIDE]);

/// Some cells of a tile, in a register.
pub type Cells<S> = u16x16<S>;

impl Tile {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Cells<S> {
        Cells::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, cells: Cells<S>) {
        cells.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub fn flip<S: Simd>(&mut self, cells: Cells<S>) {
        self.set(self.get(cells.simd) ^ cells);
    }
}

#[inline(always)]
pub fn any<S: Simd>(cells: Cells<S>) -> bool {
    cells.simd_eq(0).any_false()
}

/// The row and the column of each of `cells`.
#[inline(always)]
pub fn each<S: Simd>(cells: Cells<S>) -> impl Iterator<Item = (usize, usize)> {
    let (used, rows): (u64, [u16; SIDE]) = (!cells.simd_eq(0).to_bitmask() & 0xffff, cells.into());
    ones(used).flat_map(move |row| ones(rows[row].into()).map(move |col| (row, col)))
}

/// For each side, in the order `DRUL`, the cells of a tile whose neighbour there is in a plane.
///
/// The plane holds `own` for the tile, and the others for the tiles on those sides.
#[inline(always)]
pub fn neighbours_in<S: Simd>(own: Cells<S>, [down, right, up, left]: [Cells<S>; 4]) -> [Cells<S>; 4] {
    [own.slide::<1>(down), own >> 1 | right << 15, up.slide::<15>(own), own << 1 | left >> 15]
}

/// The cells of a tile that have any neighbour in that plane.
#[inline(always)]
pub fn beside<S: Simd>(own: Cells<S>, around: [Cells<S>; 4]) -> Cells<S> {
    let [down, right, up, left] = neighbours_in(own, around);
    (left | right) | (up | down)
}

/// The cells of a tile's neighbours, in the order `DRUL`, that border on its `own`.
#[inline(always)]
pub fn across<S: Simd>(own: Cells<S>) -> [Cells<S>; 4] {
    let none = Cells::splat(own.simd, 0);
    [own.slide::<15>(none), own >> 15, none.slide::<1>(own), own << 15]
}

/// Takes one off the numbers that `digits` hold for `cells`, and gives the cells whose number was 0.
#[inline(always)]
pub fn count_down<S: Simd>(digits: &mut [Tile], mut cells: Cells<S>) -> Cells<S> {
    for digit in digits {
        let before = digit.get(cells.simd);
        digit.set(before ^ cells);
        cells &= !before;
    }
    cells
}
