//! One bit for each cell of a grid, row by row.

use crate::grid::{Direction, Pos};

/// A bit for each cell. Column `c` is bit `c % 64` of its row's word `c / 64`.
///
/// Each row ends in at least one spare zero bit, so a shift along the whole plane never carries a cell
/// into the next row. Rows past the stored ones read as zero: a plane that nothing was written to takes
/// no memory, and a reader can grow one as rows arrive.
#[derive(Clone, Debug)]
pub(crate) struct Plane {
    stride: usize,
    words: Vec<u64>,
}

impl Plane {
    pub fn new(cols: u32) -> Self {
        Self { stride: cols as usize / 64 + 1, words: Vec::new() }
    }

    /// The plane whose rows are `stride` of `words` each.
    pub fn from_words(stride: usize, words: Vec<u64>) -> Self {
        Self { stride, words }
    }

    /// The number of words in a row.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The stored rows, which may be fewer than the grid has.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Stores at least `rows` rows.
    pub fn grow(&mut self, rows: u32) {
        let len = rows as usize * self.stride;
        if self.words.len() < len {
            self.words.resize(len, 0);
        }
    }

    /// Stores at most `rows` rows.
    pub fn truncate(&mut self, rows: u32) {
        self.words.truncate(rows as usize * self.stride);
    }

    /// The words of `row`, which is stored from now on.
    #[inline]
    pub fn row_mut(&mut self, row: u32) -> &mut [u64] {
        self.grow(row + 1);
        &mut self.words[row as usize * self.stride..][..self.stride]
    }

    /// The number of a cell's bit. One of the [`steps`] leads to a neighbour's, or to one that is never set.
    #[inline]
    pub fn number(&self, pos: Pos) -> usize {
        pos.row as usize * self.stride * 64 + pos.col as usize
    }

    #[inline]
    pub fn has(&self, number: usize) -> bool {
        self.words.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// The 64 bits from the one numbered `first`, which may lie outside the plane.
    #[inline]
    pub fn word_from(&self, first: isize) -> u64 {
        let word = |index: isize| u128::from(self.words.get(index as usize).copied().unwrap_or(0));
        ((word((first >> 6) + 1) << 64 | word(first >> 6)) >> (first & 63)) as u64
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> bool {
        self.has(self.number(pos))
    }

    /// How many cells are set.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The cells that are set, in order of position.
    #[inline]
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        self.words.chunks_exact(self.stride).zip(0..).flat_map(|(words, row)| {
            let words = words.iter().zip((0..).step_by(64));
            words.flat_map(move |(&word, first)| ones(word).map(move |bit| Pos::new(row, first + bit as u32)))
        })
    }

    #[inline]
    pub fn set(&mut self, pos: Pos) {
        self.row_mut(pos.row)[pos.col as usize / 64] |= 1 << (pos.col % 64);
    }
}

/// What a move adds to the number of a cell's bit, by [`Direction`], where a row is `stride` words.
#[inline(always)]
pub(crate) fn steps(stride: usize) -> [isize; 4] {
    Direction::ALL
        .map(Direction::delta)
        .map(|(down, right)| down as isize * 64 * stride as isize + right as isize)
}

/// The places of the set bits of `word`, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = word.lowest_one().map(|bit| bit as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The open ones of `cells`, with all to their right in a word's run of `open` cells. A carry runs along it.
#[inline(always)]
pub(crate) fn spread_right(cells: u64, open: u64) -> u64 {
    (open.wrapping_add(cells & open) ^ open | cells) & open
}

/// The same to their left.
#[inline(always)]
pub(crate) fn spread_left(mut cells: u64, mut open: u64) -> u64 {
    cells &= open;
    for by in [1, 2, 4, 8, 16, 32] {
        cells |= open & cells >> by;
        open &= open >> by;
    }
    cells
}
