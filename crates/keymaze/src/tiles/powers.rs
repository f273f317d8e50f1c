//! Products as exponents of 2, 3, 5 and 7, in which dividing is subtracting and nothing overflows.

use std::fmt;

use rustc_hash::FxHashMap;

use super::KINDS;

/// The primes that stand on tiles.
pub const PRIMES: [u64; 4] = [2, 3, 5, 7];

/// An exponent for each of [`PRIMES`].
pub type Powers = [u8; 4];

/// The exponents in `number`, which is not zero, and the factor that is left without them.
pub const fn factor(mut number: u64) -> (Powers, u64) {
    let (mut powers, mut prime) = ([0; 4], 0);
    while prime < PRIMES.len() {
        if number.is_multiple_of(PRIMES[prime]) {
            number /= PRIMES[prime];
            powers[prime] += 1;
        } else {
            prime += 1;
        }
    }
    (powers, number)
}

/// The exponents of [`KINDS`], by row, column and kind.
pub const TILE_POWERS: [[[Powers; 4]; 3]; 3] = {
    let (mut table, mut at) = ([[[[0; 4]; 4]; 3]; 3], 0);
    while at < 36 {
        let (row, col, kind) = (at / 12, at / 4 % 3, at % 4);
        table[row][col][kind] = factor(KINDS[kind][row][col] as u64).0;
        at += 1;
    }
    table
};

/// Factors each odd part once: fewer than 6,000 numbers of 64 bits are made of 3, 5 and 7 alone.
#[derive(Debug, Default)]
pub struct Factorer {
    known: FxHashMap<u64, u32>,
}

impl Factorer {
    /// The exponents in `product`, or `None` if it is zero or has another prime factor.
    #[inline]
    pub fn powers(&mut self, product: u64) -> Option<Powers> {
        let twos = product.trailing_zeros();
        let odd = product.wrapping_shr(twos);
        let others = self.known.get(&odd).copied().or_else(|| self.learn(odd))?;
        Some((others | twos).to_le_bytes())
    }

    #[cold]
    fn learn(&mut self, odd: u64) -> Option<u32> {
        let (powers, 1) = (odd != 0).then(|| factor(odd))? else { return None };
        Some(*self.known.entry(odd).or_insert(u32::from_le_bytes(powers)))
    }
}

/// Writes exponents as `2^3 × 5`, and none as `1`.
pub fn spell(powers: [u16; 4]) -> impl fmt::Display {
    let spelled = |(prime, power)| if power == 1 { format!("{prime}") } else { format!("{prime}^{power}") };
    let factors: Vec<_> =
        PRIMES.into_iter().zip(powers).filter(|&(_, power)| power > 0).map(spelled).collect();
    if factors.is_empty() { "1".to_owned() } else { factors.join(" × ") }
}
