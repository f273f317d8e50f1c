//! Dead-end filling, a few hundred cells to an instruction.
//!
//! A cell with one open neighbour lies on no cheapest route unless the route stops there. Each pass
//! takes the tip off every dead end at once. Passes go on while they remove enough to pay for themselves:
//! the long dead ends that remain are cheaper to drop later, as whole corridors.
//!
//! Where all floor costs the same, a room's corner cell is as needless, since a way through it can take
//! the cell diagonally opposite. Cutting corners pass by pass wears rooms down to corridors.

use crate::grid::Pos;
use crate::maze::Maze;

/// A plane of open cells with an empty row and word above and below, addressed by bit.
#[derive(Debug)]
pub struct Passages {
    pub stride: usize,
    pub words: Vec<u64>,
}

/// Some words of open cells, with the words before and after each.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub words: &'a [u64],
    before: &'a [u64],
    after: &'a [u64],
}

impl Line<'_> {
    /// The cells of a word whose left, and whose right, neighbour is open.
    #[inline(always)]
    pub fn sides(&self, word: usize) -> (u64, u64) {
        (self.words[word] << 1 | self.before[word] >> 63, self.words[word] >> 1 | self.after[word] << 63)
    }
}

/// A line, and the lines one row above and below it.
pub struct Around<'a> {
    pub here: Line<'a>,
    pub up: Line<'a>,
    pub down: Line<'a>,
}

/// One pass over `here`. It cuts the corners that have wall on the side of `back`.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "one index into all the slices vectorises")]
fn prune<const CUT_CORNERS: bool>(here: Line<'_>, back: Line<'_>, front: Line<'_>, written: &mut [u64]) {
    for word in 0..written.len() {
        let ((left, right), behind, ahead) = (here.sides(word), back.words[word], front.words[word]);
        let mut needed = left & right | behind & ahead | (left | right) & (behind | ahead);
        if CUT_CORNERS {
            let (ahead_left, ahead_right) = front.sides(word);
            needed &= behind | left & right | !(left & ahead_left | right & ahead_right);
        }
        written[word] = here.words[word] & needed;
    }
}

const PASSES_A_ROUND: usize = 4;

impl Passages {
    /// The maze's open cells.
    pub fn new(maze: &Maze) -> Self {
        let open = &maze.planes().open;
        let margin = vec![0; open.stride() + 1];
        Self { stride: open.stride(), words: [&margin, open.words(), &margin].concat() }
    }

    /// The number of words that are not margin.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len() - 2 * (self.stride + 1)
    }

    /// These cells, less many that no cheapest way needs. The cells in `kept` stay.
    ///
    /// Cutting corners keeps a cheapest way but not all. Any cell diagonal to a door must then be kept.
    #[inline(always)]
    pub fn pruned(self, kept: &[Pos], cut_corners: bool) -> Self {
        let (stride, len) = (self.stride, self.len());
        let (mut next, mut now) = (Self { stride, words: vec![0; self.words.len()] }, self);
        let mut left = now.count();
        loop {
            for pass in 0..PASSES_A_ROUND {
                let (around, written) = (now.around(0, len), &mut next.words[stride + 1..][..len]);
                match cut_corners {
                    // Top and bottom corners take turns, or each could be cut in trust of the other.
                    true if pass % 2 == 0 => prune::<true>(around.here, around.up, around.down, written),
                    true => prune::<true>(around.here, around.down, around.up, written),
                    false => prune::<false>(around.here, around.up, around.down, written),
                }
                for bit in kept.iter().map(|&pos| now.bit(pos)) {
                    next.words[bit / 64] |= now.words[bit / 64] & 1 << (bit % 64);
                }
                std::mem::swap(&mut now, &mut next);
            }
            let removed = left - now.count();
            left -= removed;
            // A pass over eight words costs about what one cell costs the sweep that follows.
            if removed * 8 <= PASSES_A_ROUND * len {
                return now;
            }
        }
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The `len` words from the start of `row`.
    #[inline(always)]
    pub fn around(&self, row: usize, len: usize) -> Around<'_> {
        let from = |word: usize| &self.words[word..][..len];
        let line = |row: usize| {
            let first = row * self.stride + 1;
            Line { words: from(first), before: from(first - 1), after: from(first + 1) }
        };
        Around { up: line(row), here: line(row + 1), down: line(row + 2) }
    }

    #[inline(always)]
    pub fn bit(&self, pos: Pos) -> usize {
        ((pos.row as usize + 1) * self.stride + 1) * 64 + pos.col as usize
    }

    #[inline(always)]
    pub fn is_open(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }
}
