//! The maze as 8 × 8 tiles of one word each, so that a few shifts move a whole piece of a front.

use crate::grid::Pos;
use crate::maze::Maze;
use crate::plane::Plane;

pub const FIRST_COL: u64 = 0x0101_0101_0101_0101;
pub const LAST_COL: u64 = FIRST_COL << 7;

/// A tile's cell at row `r` and column `c` is bit `8r + c`. A ring of empty tiles lies round the maze.
#[derive(Debug)]
pub struct Tiles {
    /// The tiles in a row. The first is empty, and also closes the row above.
    pub stride: usize,
    pub open: Vec<u64>,
    /// How many have an open cell.
    pub in_use: u64,
    /// For each binary digit that some toll has, its value and its cells. A toll is a cost less one.
    pub tolls: Vec<(usize, Vec<u64>)>,
    /// The cells with any toll, if there are several digits.
    any_toll: Vec<u64>,
}

impl Tiles {
    pub fn new(maze: &Maze) -> Self {
        let (size, planes) = (maze.size(), maze.planes());
        let stride = size.cols.div_ceil(8) as usize + 1;
        let len = (size.rows.div_ceil(8) as usize + 2) * stride;
        let digits = planes.toll_digits().map(|(value, plane)| (value, tiled(plane, stride, len)));
        let tolls: Vec<_> = digits.collect();
        let with_toll = |tile: usize| tolls.iter().fold(0, |all, (_, cells)| all | cells[tile]);
        let any_toll = (0..if tolls.len() > 1 { len } else { 0 }).map(with_toll).collect();
        let open = tiled(&planes.open, stride, len);
        Self {
            stride,
            in_use: open.iter().filter(|&&cells| cells != 0).count() as u64,
            open,
            tolls,
            any_toll,
        }
    }

    /// By tile: the cells that have a toll. Empty if none has.
    #[inline(always)]
    pub fn slow(&self) -> &[u64] {
        if let [(_, cells)] = &self.tolls[..] { cells } else { &self.any_toll }
    }

    /// By tile: these cells. Empty if there are none.
    pub fn with_cells(&self, cells: impl Iterator<Item = Pos>) -> Vec<u64> {
        let mut plane = Vec::new();
        for (tile, bit) in cells.map(|pos| self.place(pos)) {
            plane.resize(self.open.len(), 0);
            plane[tile] |= bit;
        }
        plane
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
}

fn tiled(plane: &Plane, stride: usize, len: usize) -> Vec<u64> {
    // A row's last word may spill empty tiles into the next row, which is written afterwards.
    let (mut tiles, blank) = (vec![0; len + 8], vec![0; plane.stride()]);
    for (band, first) in plane.words().chunks(8 * blank.len()).zip((stride + 1..).step_by(stride)) {
        let mut rows = band.chunks_exact(blank.len());
        let rows: [&[u64]; 8] = std::array::from_fn(|_| rows.next().unwrap_or(&blank));
        for (word, eight) in (0..blank.len()).zip(tiles[first..].as_chunks_mut().0) {
            *eight = transposed(std::array::from_fn(|row| rows[row][word]));
        }
    }
    tiles.truncate(len);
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
