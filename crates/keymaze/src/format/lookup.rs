//! A table of bytes, looked up 64 at a time.

use fearless_simd::{prelude::*, u8x64};

/// Gives `table[byte]` in each lane, if the byte is below 128. Other lanes get anything.
#[inline(always)]
pub(super) fn low<S: Simd>(simd: S, table: &[u8], bytes: u8x64<S>) -> u8x64<S> {
    u8x64::from_slice(simd, &table[..64]).concat_swizzle_dyn(u8x64::from_slice(simd, &table[64..128]), bytes)
}

/// Gives `table[byte]` in each lane.
#[inline(always)]
pub(super) fn full<S: Simd>(simd: S, table: &[u8; 256], bytes: u8x64<S>) -> u8x64<S> {
    let seven_bits = bytes & 0x7F;
    bytes.simd_lt(0x80).select(low(simd, table, seven_bits), low(simd, &table[128..], seven_bits))
}

/// The lanes that share a bit with `bits`.
#[inline(always)]
pub(super) fn having<S: Simd>(bytes: u8x64<S>, bits: u8) -> u64 {
    (bytes & bits).simd_ne(0).to_bitmask()
}

/// A mask of the first `count` lanes, or of all.
#[inline(always)]
pub(super) fn first(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
