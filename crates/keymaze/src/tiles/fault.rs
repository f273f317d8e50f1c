//! Why no placement of tiles explains a board.

use std::fmt;

use super::powers::{factor, spell};
use crate::grid::Pos;

/// The first cell, in reading order, that no placement of tiles explains together with those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// The cell.
    pub cell: Pos,
    /// What it holds.
    pub product: u64,
    /// What is wrong with that.
    pub cause: Cause,
}

/// What is wrong with a cell. An array holds the exponents of 2, 3, 5 and 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is zero.
    Zero,
    /// It has this factor, all of whose primes are above 7.
    LargePrime(u64),
    /// The tiles that earlier cells demand put this much on it, which does not divide it.
    Indivisible([u16; 4]),
    /// This much is left of it, which only a tile that hangs over the board's edge could explain.
    Leftover([u16; 4]),
}

impl Cause {
    /// Why `product` is no product of the numbers on tiles.
    pub(super) fn foreign(product: u64) -> Self {
        if product == 0 { Self::Zero } else { Self::LargePrime(factor(product).1) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no tiles explain the {} in cell {}: ", self.product, self.cell)?;
        match self.cause {
            Cause::Zero => write!(f, "a product of tiles is never zero, and a bare cell holds 1"),
            Cause::LargePrime(factor) => {
                write!(f, "it has a prime factor above 7 (it divides by {factor}), which is on no tile")
            }
            Cause::Indivisible(powers) => write!(
                f,
                "the tiles that earlier cells demand multiply it by {}, and that division does not come out",
                spell(powers)
            ),
            Cause::Leftover(powers) => {
                write!(f, "{} is left over once every tile that can cover it is divided out", spell(powers))
            }
        }
    }
}
