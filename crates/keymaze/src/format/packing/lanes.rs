//! Masks of a vector's 64 lanes, as bits.

use fearless_simd::{prelude::*, u8x64};

/// The lanes that share a bit with `bits`.
#[inline(always)]
pub fn having<S: Simd>(bytes: u8x64<S>, bits: u8) -> u64 {
    !(bytes & bits).simd_eq(0).to_bitmask()
}

/// The first `count` lanes, or all.
#[inline(always)]
pub fn first(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
