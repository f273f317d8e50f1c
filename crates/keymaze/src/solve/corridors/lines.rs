//! Where all floor costs the same, the inside of a hall is needless.
//!
//! A cheapest way can be pulled taut, so that it bends only at the corners that walls push into the floor. It
//! then keeps to the straight lines through those corners and its own ends. Only those lines are kept, and two
//! that run side by side are not joined. A shut door is a wall too, so every cell diagonal to a door must count as
//! a corner.

use super::passages::{Around, Line, Passages, Ways};
use crate::grid::Pos;
use crate::plane::{spread_left, spread_right};

/// The lines through the corners of `passages` and through `kept`.
#[inline(always)]
pub fn keep_lines(mut passages: Passages, kept: &[Pos]) -> Ways {
    let (stride, len) = (passages.stride, passages.inner().len());
    let (around, mut across) = (passages.around(0, len), vec![0; passages.words.len()]);
    find_corners(&around, &mut across[stride + 1..][..len]);
    for bit in kept.iter().map(|&pos| passages.bit(pos)) {
        across[bit / 64] |= passages.words[bit / 64] & 1 << (bit % 64);
    }

    let (open, mut upright) = (&passages.words, across.clone());
    for word in stride + 1..stride + 1 + len {
        upright[word] |= upright[word - stride] & open[word];
        across[word] = spread_right(across[word] | across[word - 1] >> 63, open[word]);
    }
    // Within each word first, as that waits for no other.
    across.iter_mut().zip(open).for_each(|(cells, &open)| *cells = spread_left(*cells, open));
    for word in (stride + 1..stride + 1 + len).rev() {
        upright[word] |= upright[word + stride] & open[word];
        let last_run = !u64::MAX.unbounded_shr(open[word].leading_ones());
        across[word] |= last_run & (across[word + 1] & 1).wrapping_neg();
    }
    Ways { across: Passages { stride, words: across }, upright: Some(Passages { stride, words: upright }) }
}

/// Sets the open cells that have wall diagonally, between two open sides.
///
/// Forcing it inline would hide that the slices lie apart, and it would not be vectorised.
#[inline]
fn find_corners(around: &Around<'_>, corners: &mut [u64]) {
    for (word, corners) in corners[..around.here.words.len()].iter_mut().enumerate() {
        let (left, right) = around.here.sides(word);
        let toward = |line: Line<'_>| {
            let (far_left, far_right) = line.sides(word);
            line.words[word] & (left & !far_left | right & !far_right)
        };
        *corners = around.here.words[word] & (toward(around.up) | toward(around.down));
    }
}
