//! Where all floor costs the same, the inside of a hall is needless.
//!
//! A cheapest way can be pulled taut, so that it bends only at the corners that walls push into the floor. It
//! then keeps to the straight lines through those corners and its own ends. Only those lines are kept, and two
//! that run side by side are not joined. A shut door is a wall too, so every cell diagonal to a door must count as
//! a corner.

use super::passages::{Passages, Ways};
use crate::grid::Pos;

/// The lines through the corners of `passages` and through `kept`.
#[inline(always)]
pub fn keep_lines(mut passages: Passages, kept: &[Pos]) -> Ways {
    let (stride, len) = (passages.stride, passages.inner().len());
    let (around, mut across) = (passages.around(0, len), vec![0; passages.words.len()]);
    for (word, pivots) in across[stride + 1..][..len].iter_mut().enumerate() {
        let (left, right) = around.here.sides(word);
        let [above, below] = [around.up, around.down].map(|line| {
            let (far_left, far_right) = line.sides(word);
            line.words[word] & (left & !far_left | right & !far_right)
        });
        *pivots = around.here.words[word] & (above | below);
    }
    for bit in kept.iter().map(|&pos| passages.bit(pos)) {
        across[bit / 64] |= passages.words[bit / 64] & 1 << (bit % 64);
    }

    let (open, mut upright) = (&passages.words, across.clone());
    for word in stride + 1..stride + 1 + len {
        upright[word] |= upright[word - stride] & open[word];
        across[word] = spread_right(across[word] | across[word - 1] >> 63, open[word]);
    }
    for word in (stride + 1..stride + 1 + len).rev() {
        upright[word] |= upright[word + stride] & open[word];
        across[word] = spread_left(across[word] | across[word + 1] << 63, open[word]);
    }
    Ways { across: Passages { stride, words: across }, upright: Some(Passages { stride, words: upright }) }
}

/// The open ones of `cells`, with all to their right in a word's run of `open` cells. A carry runs along it.
#[inline(always)]
fn spread_right(cells: u64, open: u64) -> u64 {
    (open.wrapping_add(cells & open) ^ open | cells) & open
}

/// The same to their left.
#[inline(always)]
fn spread_left(mut cells: u64, mut open: u64) -> u64 {
    cells &= open;
    for by in [1, 2, 4, 8, 16, 32] {
        cells |= open & cells >> by;
        open &= open >> by;
    }
    cells
}
