//! Squeezing a row's text to one byte a cell, 64 bytes at a time.
//!
//! Both steps only check the form that they expect, and give up on any other. Their text must have
//! [`SLACK`] bytes to load past the part that counts, and they leave as many after what they write.

use fearless_simd::{prelude::*, u8x64};

use crate::format::packing::lanes;
use crate::format::window::SLACK;
use crate::plane::ones;

/// Drops the separators from `cols` cells with one space or one tab between each two.
#[inline(always)]
pub(super) fn spaced<S: Simd>(simd: S, text: &[u8], cols: usize, cells: &mut Vec<u8>) -> bool {
    let separator = text[1];
    cells.resize(cols + SLACK, 0);
    let mut regular = separator == b' ' || separator == b'\t';
    for at in (0..cols).step_by(64) {
        let (front, back) = text[2 * at..][..128].split_at(64);
        let (symbols, gaps) = u8x64::from_slice(simd, front).deinterleave(u8x64::from_slice(simd, back));
        symbols.store_slice(&mut cells[at..at + 64]);
        regular &= gaps.simd_ne(separator).to_bitmask() & lanes::first(cols - 1 - at) == 0;
    }
    regular
}

/// Turns the first `count` characters into their bytes in a legend that has these `wide` symbols. Gives
/// the length of their text, of which there are `available` bytes.
#[inline(always)]
pub(super) fn wide<S: Simd>(
    simd: S,
    wide: &[char],
    (text, available): (&[u8], usize),
    count: usize,
    narrow: &mut Vec<u8>,
) -> Option<usize> {
    narrow.resize(count + SLACK, 0);
    let (mut done, mut carried) = (0, 0u128);
    for at in (0..=available).step_by(64) {
        let mut bytes = u8x64::from_slice(simd, &text[at..at + 64]);
        let (mut strange, mut tails) = (lanes::having(bytes, 0x80), carried);
        for (&symbol, code) in wide.iter().zip(128..=u8::MAX) {
            let mut utf8 = [0; 4];
            let utf8 = symbol.encode_utf8(&mut utf8).as_bytes();
            let mut found = u8x64::from_slice(simd, &text[at..at + 64]).simd_eq(utf8[0]);
            for (shift, &byte) in utf8.iter().enumerate().skip(1) {
                found &= u8x64::from_slice(simd, &text[at + shift..][..64]).simd_eq(byte);
            }
            bytes = found.select(u8x64::splat(simd, code), bytes);
            let heads = found.to_bitmask();
            strange &= !heads;
            // Symbols do not overlap, so this product is each head's run of following bytes.
            tails |= u128::from(heads) * ((1 << utf8.len()) - 2);
        }
        let heads = !(tails as u64);
        // The head after the last character is where its text ends.
        let end =
            if done + heads.count_ones() as usize > count { ones(heads).nth(count - done) } else { None };
        if strange & heads & lanes::first(end.unwrap_or(64)) != 0 {
            return None;
        }
        let mask = fearless_simd::mask8x64::from_bitmask(simd, heads);
        bytes.compress(mask).store_slice(&mut narrow[done..done + 64]);
        if let Some(end) = end {
            return Some(at + end).filter(|&len| len <= available);
        }
        (done, carried) = (done + heads.count_ones() as usize, tails >> 64);
    }
    None
}
