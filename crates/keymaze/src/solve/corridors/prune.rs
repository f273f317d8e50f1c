//! Dead-end filling, a few hundred cells to an instruction.
//!
//! A cell with one open neighbour lies on no cheapest route unless the route stops there. A pass sees its own
//! work, so it follows a dead end for as long as that leads its way: from row to row, and along a row as the
//! carry of a sum does. Passes go down and up while they remove enough to pay for themselves. The long dead
//! ends that remain are cheaper to drop later, as whole corridors.
//!
//! A room's corner cell is as needless, if a way through it can take the cell diagonally opposite at no more cost.
//! Cutting it makes a corner of the next cell, so one pass wears a whole room down to corridors.
//!
//! Each word waits for the one before it, so the lanes of a vector are four bands of the maze, far apart.

use std::cell::Cell;

use fearless_simd::{prelude::*, u64x4};

use super::passages::Passages;
use crate::grid::Pos;

const BANDS: usize = 4;
/// Progress is judged by one word in so many.
const SAMPLE: usize = 7;

/// The same word of each band.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Words([u64; BANDS]);

impl Words {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S) -> u64x4<S> {
        u64x4::from_slice(simd, &self.0)
    }
}

struct Bands {
    stride: usize,
    /// The rows of the bands, between copies of the rows above and below them, and a spare word at each end.
    open: Vec<Words>,
    kept: Vec<Words>,
}

/// The open cells of `words`, less many that no cheapest way needs. The cells in `kept` stay.
///
/// Cutting corners keeps a cheapest way but not all. A cell diagonal to a door or a dearer one must then be kept.
#[inline(always)]
pub fn pruned<S: Simd>(simd: S, words: &[u64], stride: usize, kept: &[Pos], cut_corners: bool) -> Passages {
    let band = (words.len() / stride).div_ceil(BANDS) * stride;
    let blank = |len| vec![Words::default(); len];
    let mut bands = Bands { stride, open: blank(band + 2 * (stride + 1)), kept: blank(band) };
    for (lane, words) in words.chunks(band).enumerate() {
        bands.open[stride + 1..].iter_mut().zip(words).for_each(|(open, &word)| open.0[lane] = word);
    }
    for pos in kept {
        let word = pos.row as usize * stride + pos.col as usize / 64;
        bands.kept[word % band].0[word / band] |= 1 << (pos.col % 64);
    }

    let mut left = bands.sample();
    loop {
        // Going down and up a word costs about what one cell costs the sweep that follows.
        let mut price = words.len();
        if cut_corners {
            for _ in 0..2 {
                bands.down_and_up::<S, true>(simd);
                bands.turn();
            }
            price *= 2;
        } else {
            bands.down_and_up::<S, false>(simd);
        }
        let removed = left - bands.sample();
        left -= removed;
        if removed * SAMPLE <= price {
            break;
        }
    }

    let mut passages = Passages::closed(stride, words.len());
    for (lane, words) in passages.inner().chunks_mut(band).enumerate() {
        words.iter_mut().zip(&bands.open[stride + 1..]).for_each(|(word, open)| *word = open.0[lane]);
    }
    passages
}

impl Bands {
    /// The open cells in the sample.
    #[inline(always)]
    fn sample(&self) -> usize {
        let mut cells = 0;
        for Words(words) in self.open[self.stride + 1..][..self.kept.len()].iter().step_by(SAMPLE) {
            cells += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        }
        cells
    }

    /// Turns the maze half round, since a carry runs only to the right.
    #[inline(always)]
    fn turn(&mut self) {
        for plane in [&mut self.open, &mut self.kept] {
            plane.reverse();
            for Words(words) in plane {
                *words = [words[3], words[2], words[1], words[0]].map(u64::reverse_bits);
            }
        }
    }

    #[inline(always)]
    fn down_and_up<S: Simd, const CUT_CORNERS: bool>(&mut self, simd: S) {
        let (stride, band, none) = (self.stride, self.kept.len(), u64x4::splat(simd, 0));
        let (open, rows) = (Cell::from_mut(&mut self.open[..]).as_slice_of_cells(), band / stride);
        for downward in [true, false] {
            for word in 1..=stride {
                let (first, last) =
                    (open[stride + word].get().load(simd), open[band + word].get().load(simd));
                open[word].set(Words(none.slide::<3>(last).into()));
                open[stride + band + word].set(Words(first.slide::<1>(none).into()));
            }
            for row in 0..rows {
                let above = stride * if downward { row } else { rows - 1 - row };
                let (here, below) = (above + stride, above + 2 * stride);
                let (back, front) = if downward { (above, below) } else { (below, above) };
                let kept = &self.kept[above..][..stride];
                wear::<S, CUT_CORNERS>(simd, [&open[back..], &open[here..], &open[front..]], kept);
            }
        }
    }
}

/// Wears `row`, on the way from the row `back` to the row `front`. Each is given from the word before it.
///
/// A corner is cut only in trust of two cells in front, which have it or its neighbour behind them. So they are no
/// corners to this pass, even where they are another band's, and stay.
#[inline(always)]
fn wear<S: Simd, const CUT_CORNERS: bool>(simd: S, [back, row, front]: [&[Cell<Words>]; 3], kept: &[Words]) {
    let (len, load) = (kept.len(), |words: &Cell<Words>| words.get().load(simd));
    let (back, here, next) = (&back[1..][..len], &row[1..][..len], &row[2..][..len]);
    let (front_before, front, front_next) = (&front[..len], &front[1..][..len], &front[2..][..len]);
    let mut from_left = u64x4::splat(simd, 0);
    for word in 0..len {
        let (cells, behind, ahead) = (load(&here[word]), load(&back[word]), load(&front[word]));
        let (kept, from_right) = (kept[word].load(simd), load(&next[word]) << 63);
        let (left, right) = (cells << 1 | from_left, cells >> 1 | from_right);
        // The cells that can go once there is wall on their left, and on their right.
        let [mut rightward, mut leftward] = [cells & !(behind | kept); 2];
        if CUT_CORNERS {
            rightward &= !(ahead & right) | ahead >> 1 | load(&front_next[word]) << 63;
            leftward &= !ahead | ahead << 1 | load(&front_before[word]) >> 63;
        } else {
            (rightward, leftward) = (rightward & !ahead, leftward & !ahead);
        }
        let mut worn = leftward & !right;
        for by in [1, 2] {
            worn |= leftward & worn >> by;
            leftward &= leftward >> by;
        }
        let cells = cells & !(worn | rightward & !(rightward + (rightward & !left)));
        let needed = cells << 1 | cells >> 1 | (from_left | from_right | kept | behind & ahead);
        here[word].set(Words((cells & needed).into()));
        from_left = cells >> 63;
    }
}
