//! The open cells that a graph is made of.

use crate::grid::Pos;
use crate::plane::Plane;

/// A plane of open cells with an empty row and word above and below, addressed by bit.
#[derive(Debug)]
pub struct Passages {
    pub stride: usize,
    pub words: Vec<u64>,
}

/// The passages that may be walked along a row, and along a column. Each holds a run of open cells whole, or not at all.
#[derive(Debug)]
pub struct Ways {
    pub across: Passages,
    /// `None` where they are the same.
    pub upright: Option<Passages>,
}

impl Ways {
    #[inline(always)]
    pub fn upright(&self) -> &Passages {
        self.upright.as_ref().unwrap_or(&self.across)
    }

    /// The cells that may be walked either way.
    pub fn cells(&self) -> Plane {
        let Passages { stride, words } = &self.across;
        let inner = stride + 1..words.len() - stride - 1;
        let pairs = words[inner.clone()].iter().zip(&self.upright().words[inner]);
        Plane::from_words(*stride, pairs.map(|(across, upright)| across | upright).collect())
    }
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

impl Passages {
    /// Nothing but wall, in so many words.
    pub fn closed(stride: usize, len: usize) -> Self {
        Self { stride, words: vec![0; len + 2 * (stride + 1)] }
    }

    /// The words that are not margin.
    #[inline(always)]
    pub fn inner(&mut self) -> &mut [u64] {
        let end = self.words.len() - self.stride - 1;
        &mut self.words[self.stride + 1..end]
    }

    /// The `len` words from the start of `row`.
    #[inline(always)]
    pub fn around(&self, row: usize, len: usize) -> Around<'_> {
        let (above, words) = (row * self.stride, &self.words[..]);
        let [up, here, down] = [above, above + self.stride, above + 2 * self.stride];
        Around {
            up: line(&words[up..], len),
            here: line(&words[here..], len),
            down: line(&words[down..], len),
        }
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

#[inline(always)]
fn line(words: &[u64], len: usize) -> Line<'_> {
    Line { before: &words[..len], words: &words[1..][..len], after: &words[2..][..len] }
}
