//! The maze cut into tiles.

use fearless_simd::{Level, dispatch, prelude::*, u16x8, u64x2};

use super::tile::{Cells, SIDE, Tile};
use crate::grid::{Pos, Size};
use crate::maze::Maze;
use crate::plane::Plane;

/// The tiles are numbered down each column, and a ring of empty ones lies round the maze.
#[derive(Debug)]
pub struct Tiles {
    /// The tiles in a column. The first is empty, and also closes the column before.
    pub stride: usize,
    pub open: Vec<Tile>,
    /// For each binary digit that some toll has, its number and its cells. A toll is a cost less one.
    pub tolls: Vec<(usize, Vec<Tile>)>,
    /// A cost that no cell passes.
    pub dearest: u64,
}

/// Where one cell lies in a plane of tiles.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Its tile's row, counted through all tiles.
    line: usize,
    bit: u16,
}

impl Place {
    #[inline(always)]
    pub fn tile(self) -> usize {
        self.line / SIDE
    }

    /// A tile with this cell alone.
    #[inline(always)]
    pub fn alone(self) -> Tile {
        Tile(std::array::from_fn(|row| if row == self.line % SIDE { self.bit } else { 0 }))
    }

    #[inline(always)]
    pub fn is_in(self, plane: &[Tile]) -> bool {
        plane[self.tile()].0[self.line % SIDE] & self.bit != 0
    }

    #[inline(always)]
    pub fn put(self, plane: &mut [Tile], value: bool) {
        let row = &mut plane[self.tile()].0[self.line % SIDE];
        *row = if value { *row | self.bit } else { *row & !self.bit };
    }
}

impl Tiles {
    /// The stride and the columns for a maze of `size`.
    fn extent(size: Size) -> (usize, usize) {
        // A round stride would put a row of tiles into few sets of the cache.
        let stride = (size.rows as usize).div_ceil(SIDE) + 1;
        (stride + usize::from(stride.is_multiple_of(8)), (size.cols as usize).div_ceil(SIDE))
    }

    /// How many there are in each plane of a maze of `size`.
    pub fn count(size: Size) -> u64 {
        let (stride, columns) = Self::extent(size);
        (stride * (columns + 2)) as u64
    }

    pub fn new(maze: &Maze, open: &Plane, level: Level) -> Self {
        let ((stride, columns), planes) = (Self::extent(maze.size()), maze.planes());
        let tiled = |plane: &Plane| dispatch!(level, simd => tiled(simd, plane, stride, columns));
        let tolls =
            planes.toll_digits().map(|(value, plane)| (value.ilog2() as usize, tiled(plane))).collect();
        Self { stride, open: tiled(open), tolls, dearest: planes.dearest() }
    }

    /// A plane with no cells.
    pub fn blank(&self) -> Vec<Tile> {
        vec![Tile::default(); self.open.len()]
    }

    /// The place of a cell of the maze, or of one just outside it, where -1 has wrapped round.
    #[inline(always)]
    pub fn place(&self, pos: Pos) -> Place {
        let [row, col] = [pos.row, pos.col].map(|index| index.wrapping_add(SIDE as u32) as usize);
        Place { line: col / SIDE * SIDE * self.stride + row, bit: 1 << (col % SIDE) }
    }

    /// The position of a cell of `tile`.
    #[inline(always)]
    pub fn pos(&self, tile: usize, (row, col): (usize, usize)) -> Pos {
        let (down, along) = (tile as u32 % self.stride as u32 - 1, tile as u32 / self.stride as u32 - 1);
        Pos::new(down * SIDE as u32 + row as u32, along * SIDE as u32 + col as u32)
    }

    /// The neighbours of `tile`, in the order `DRUL`.
    #[inline(always)]
    pub fn neighbours(&self, tile: usize) -> [usize; 4] {
        [tile + 1, tile + self.stride, tile - 1, tile - self.stride]
    }

    /// What `plane` holds for those neighbours.
    #[inline(always)]
    pub fn around<S: Simd>(&self, simd: S, plane: &[Tile], tile: usize) -> [Cells<S>; 4] {
        let [down, right, up, left] = self.neighbours(tile);
        [plane[down].get(simd), plane[right].get(simd), plane[up].get(simd), plane[left].get(simd)]
    }

    /// What entering an open cell costs.
    #[inline(always)]
    pub fn cost(&self, place: Place) -> u64 {
        1 + self.tolls.iter().map(|(digit, cells)| u64::from(place.is_in(cells)) << digit).sum::<u64>()
    }
}

#[inline(always)]
fn tiled<S: Simd>(simd: S, plane: &Plane, stride: usize, columns: usize) -> Vec<Tile> {
    const HALF: usize = SIDE / 2;
    let (mut tiles, words) = (vec![Tile::default(); (columns + 2) * stride], plane.words());
    for (half, first) in (0..words.len()).step_by(HALF * plane.stride()).enumerate() {
        for column in (0..columns).step_by(HALF) {
            // Eight rows of eight tiles, to transpose. What lies past a row's end goes to no tile.
            let mut rows = [u16x8::splat(simd, 0); HALF];
            for (row, cells) in rows.iter_mut().enumerate() {
                let pair = match words.get(first + row * plane.stride() + column / 4..) {
                    Some(&[one, other, ..]) => [one, other],
                    Some(&[last]) => [last, 0],
                    _ => [0, 0],
                };
                *cells = u64x2::from_slice(simd, &pair).bitcast();
            }
            for _ in 0..HALF.ilog2() {
                let before = rows;
                for pair in 0..HALF / 2 {
                    (rows[2 * pair], rows[2 * pair + 1]) = before[pair].interleave(before[pair + HALF / 2]);
                }
            }
            for (column, cells) in (column..columns).zip(rows) {
                cells.store_slice(
                    &mut tiles[(column + 1) * stride + half / 2 + 1].0[half % 2 * HALF..][..HALF],
                );
            }
        }
    }
    tiles
}
