//! Dead-end filling, a few hundred cells to an instruction.
//!
//! A cell with one open neighbour lies on no cheapest route unless the route stops there. Each pass
//! takes the tip off every dead end at once. Passes go on while they remove enough to pay for themselves:
//! the long dead ends that remain are cheaper to drop later, as whole corridors.

use crate::grid::{Direction, Pos};
use crate::maze::Maze;

/// A plane of open cells with an empty row above and below, addressed by bit.
#[derive(Debug)]
pub struct Passages {
    pub stride: usize,
    words: Vec<u64>,
}

/// For each cell of some words: whether it is open, and whether its neighbour on each side is.
pub struct Around<'a> {
    pub here: &'a [u64],
    pub up: &'a [u64],
    pub down: &'a [u64],
    before: &'a [u64],
    after: &'a [u64],
}

impl Around<'_> {
    #[inline(always)]
    pub fn left(&self, word: usize) -> u64 {
        self.here[word] << 1 | self.before[word] >> 63
    }

    #[inline(always)]
    pub fn right(&self, word: usize) -> u64 {
        self.here[word] >> 1 | self.after[word] << 63
    }
}

const PASSES_A_ROUND: usize = 4;

impl Passages {
    /// The maze's open cells, less many of the dead ends that hold none of `stops`.
    #[inline(always)]
    pub fn pruned(maze: &Maze, stops: &[Pos]) -> Self {
        let open = &maze.planes().open;
        let (stride, len) = (open.stride(), open.words().len());
        let blank = || Self { stride, words: vec![0; len + 2 * stride] };
        let (mut now, mut next) = (blank(), blank());
        now.words[stride..][..len].copy_from_slice(open.words());
        let mut left = now.count();
        loop {
            for _ in 0..PASSES_A_ROUND {
                let around = now.around(0, len);
                let kept = &mut next.words[stride..][..len];
                #[expect(clippy::needless_range_loop, reason = "one index into six slices vectorises")]
                for word in 0..len {
                    let (left, right) = (around.left(word), around.right(word));
                    let (up, down) = (around.up[word], around.down[word]);
                    kept[word] =
                        around.here[word] & (left & right | up & down | (left | right) & (up | down));
                }
                for bit in stops.iter().map(|&pos| now.bit(pos)) {
                    next.words[bit / 64] |= 1 << (bit % 64);
                }
                std::mem::swap(&mut now, &mut next);
            }
            let removed = left - now.count();
            left -= removed;
            // A pass over five words costs about what one cell costs the sweep that follows.
            if removed * 5 <= PASSES_A_ROUND * len {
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
        let first = (row + 1) * self.stride;
        let from = |word: usize| &self.words[word..][..len];
        let (up, down) = (from(first - self.stride), from(first + self.stride));
        Around { here: from(first), up, down, before: from(first - 1), after: from(first + 1) }
    }

    #[inline(always)]
    pub fn bit(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.stride * 64 + pos.col as usize
    }

    #[inline(always)]
    pub fn is_open(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// What a move adds to a cell's bit, by [`Direction`].
    #[inline(always)]
    pub fn steps(&self) -> [isize; 4] {
        Direction::ALL
            .map(Direction::delta)
            .map(|(down, right)| down as isize * 64 * self.stride as isize + right as isize)
    }
}
