//! A word for each of eight tiles, or for one, so that a visit is written once for both.
//!
//! Eight lanes pay where a front is wide. Where it is a tile or two, each visit waits for the one before,
//! and plain words get there a third sooner.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::{prelude::*, u64x8};

pub const LANES: usize = 8;

/// The functions that make a value take `self` only as proof of the vector instructions.
pub trait Lanes:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;
    fn all(self, word: u64) -> Self;
    fn load(self, words: &[u64; LANES]) -> Self;
    fn words(self) -> [u64; LANES];
    /// A bit for each lane that is not zero.
    fn in_use(self) -> u64;
    /// All ones in each lane that is at least `bound`.
    fn reaches(self, bound: u64) -> Self;
    /// The low 64 bits of each product.
    fn times(self, factor: u64) -> Self;

    /// The bits of `set` where `self` has a one, and else those of `clear`.
    #[inline(always)]
    fn pick(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn all(self, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        [self, 0, 0, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn in_use(self) -> u64 {
        u64::from(self != 0)
    }

    #[inline(always)]
    fn reaches(self, bound: u64) -> Self {
        u64::from(self >= bound).wrapping_neg()
    }

    #[inline(always)]
    fn times(self, factor: u64) -> Self {
        self.wrapping_mul(factor)
    }
}

impl<S: Simd> Lanes for u64x8<S> {
    const COUNT: usize = LANES;

    #[inline(always)]
    fn all(self, word: u64) -> Self {
        Self::splat(self.simd, word)
    }

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Self {
        Self::from_slice(self.simd, words)
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        self.into()
    }

    #[inline(always)]
    fn in_use(self) -> u64 {
        !self.simd_eq(0).to_bitmask() & 0xff
    }

    #[inline(always)]
    fn reaches(self, bound: u64) -> Self {
        self.simd_ge(bound).select(self.all(u64::MAX), self.all(0))
    }

    #[inline(always)]
    fn times(self, factor: u64) -> Self {
        self * factor
    }
}

/// One lane of zero.
pub const ONE_LANE: u64 = 0;

/// Eight lanes of zero.
#[inline(always)]
pub fn eight<S: Simd>(simd: S) -> u64x8<S> {
    u64x8::splat(simd, 0)
}
