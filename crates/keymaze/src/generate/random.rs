//! The one source of chance. Its stream is a format: a change here changes every seed's input.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// PCG32 with 32-bit range sampling of its own, so that no platform or library version shows in a draw.
#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        // The seed picks the stream too, or neighbouring seeds would begin with related draws.
        Self(Pcg32::new(seed, seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)))
    }

    /// A seed for another source, whose draws then leave this one alone.
    pub fn seed(&mut self) -> u64 {
        u64::from(self.bits()) << 32 | u64::from(self.bits())
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// One of `0..bound`, all equally likely (Lemire's method). `bound` is from 1 to `u32::MAX`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let product = u64::from(self.bits()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    pub fn between(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below((range.end() - range.start()) as usize + 1) as u32
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Removes one of `items`, if there is any.
    #[inline]
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// `share` of `count`, to the nearest whole. One IEEE product rounds the same on every machine.
pub(super) fn share_of(count: usize, share: f64) -> usize {
    (count as f64 * share).round() as usize
}
