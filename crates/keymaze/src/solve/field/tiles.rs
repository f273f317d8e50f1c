//! The maze as 8 × 8 tiles of one word each, so that a few shifts move a whole piece of a front.

use crate::grid::Pos;
use crate::maze::Maze;
use crate::plane::Plane;

pub const FIRST_COL: u64 = 0x0101_0101_0101_0101;
pub const LAST_COL: u64 = FIRST_COL << 7;
pub const FIRST_ROW: u64 = 0xff;
pub const LAST_ROW: u64 = FIRST_ROW << 56;

/// A tile's cell at row `r` and column `c` is bit `8r + c`. A ring of empty tiles lies round the maze.
#[derive(Debug)]
pub struct Tiles {
    /// The tiles in a row. The first is empty, and also closes the row above.
    pub stride: usize,
    pub open: Vec<u64>,
    /// For each binary digit that some toll has, its value and its cells. A toll is a cost less one.
    pub tolls: Vec<(usize, Vec<u64>)>,
}

impl Tiles {
    pub fn new(maze: &Maze) -> Self {
        let (size, planes) = (maze.size(), maze.planes());
        let stride = size.cols.div_ceil(8) as usize + 1;
        let len = (size.rows.div_ceil(8) as usize + 2) * stride;
        let digits = planes.toll_digits().map(|(value, plane)| (value, tiled(plane, stride, len)));
        Self { stride, open: tiled(&planes.open, stride, len), tolls: digits.collect() }
    }

    /// The tile of `pos`, and its bit there.
    #[inline(always)]
    pub fn place(&self, pos: Pos) -> (usize, u64) {
        let (row, col) = (pos.row as usize, pos.col as usize);
        ((row / 8 + 1) * self.stride + col / 8 + 1, 1 << (row % 8 * 8 + col % 8))
    }

    /// The position of the cell at `bit`, from 0 to 63, of `tile`.
    #[inline(always)]
    pub fn pos(&self, tile: usize, bit: usize) -> Pos {
        let (row, col) = (tile as u32 / self.stride as u32, tile as u32 % self.stride as u32);
        Pos::new((row - 1) * 8 + bit as u32 / 8, (col - 1) * 8 + bit as u32 % 8)
    }

    /// The toll of the one cell in `bit`.
    #[inline(always)]
    pub fn toll(&self, tile: usize, bit: u64) -> usize {
        self.tolls.iter().map(|(value, cells)| value * usize::from(cells[tile] & bit != 0)).sum()
    }

    /// A toll that no cell passes.
    pub fn highest_toll(&self) -> usize {
        self.tolls.iter().map(|(value, _)| value).sum()
    }

    /// The cells of the four tiles round `tile` that border on `cells`, in the order `DRUL`.
    #[inline(always)]
    pub fn across(&self, tile: usize, cells: u64) -> [(usize, u64); 4] {
        [
            (tile + self.stride, cells >> 56),
            (tile + 1, cells >> 7 & FIRST_COL),
            (tile - self.stride, cells << 56),
            (tile - 1, cells << 7 & LAST_COL),
        ]
    }
}

/// The cells of the same tile that border on `cells`.
#[inline(always)]
pub fn beside(cells: u64) -> u64 {
    cells << 1 & !FIRST_COL | cells >> 1 & !LAST_COL | cells << 8 | cells >> 8
}

fn tiled(plane: &Plane, stride: usize, len: usize) -> Vec<u64> {
    let mut tiles = vec![0; len];
    let bands = plane.words().chunks(8 * plane.stride());
    for (band, row) in bands.zip(tiles[stride..].chunks_exact_mut(stride)) {
        for (word, eight) in row[1..].chunks_mut(8).enumerate() {
            let rows = std::array::from_fn(|row| band.get(row * plane.stride() + word).copied().unwrap_or(0));
            eight.iter_mut().zip(transposed(rows)).for_each(|(tile, cells)| *tile = cells);
        }
    }
    tiles
}

/// Byte `j` of word `i` becomes byte `i` of word `j`.
#[inline(always)]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (gap, low) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for pair in 0..4 {
            let first = pair / gap * 2 * gap + pair % gap;
            let swapped = (words[first] >> (8 * gap) ^ words[first + gap]) & low;
            words[first] ^= swapped << (8 * gap);
            words[first + gap] ^= swapped;
        }
    }
    words
}
