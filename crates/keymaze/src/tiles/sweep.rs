//! One pass over the cells in reading order, holding three rows.
//!
//! The four kinds put 1, 3, 5 and 7 on their top-left cell, and the first puts 2 straight above its
//! centre. Divide a cell by all that the tiles found so far put on it. The 3s, 5s and 7s that remain
//! count three kinds on the centre below and to the right, and the 2s count the first kind on the centre
//! straight below. So each cell's four exponents settle exactly four counts, and a cell that cannot be
//! explained shows at once. Exponents and counts are kept four to a word, so one subtraction divides.

use super::fault::{Cause, Fault};
use super::powers::{Factorer, Powers, TILE_POWERS};
use crate::grid::Pos;

/// Four numbers of 16 bits: the exponents of 2, 3, 5 and 7, or the tiles of each kind.
type Lanes = u64;

const FIRST_LANE: Lanes = 0xffff;
/// No sum of exponents reaches these bits, so a lane that goes below zero shows in them.
const SIGNS: Lanes = 0x8000_8000_8000_8000;

#[derive(Debug)]
pub struct Sweep {
    side: usize,
    /// The next cell.
    row: usize,
    col: usize,
    /// What the tiles found so far put on this row, but for those centred on the row below.
    owed: Vec<Lanes>,
    /// What they put on the next row.
    owed_next: Vec<Lanes>,
    /// The tiles centred on the row below, with a spare column on either side.
    below: Vec<Lanes>,
    factorer: Factorer,
    powers: Vec<Powers>,
    kinds: Vec<[u8; 4]>,
}

impl Sweep {
    pub fn new(side: usize) -> Self {
        let (owed, owed_next, below) = (vec![0; side], vec![0; side], vec![0; side + 2]);
        let (factorer, powers, kinds) = (Factorer::default(), vec![[0; 4]; side], vec![[0; 4]; side]);
        Self { side, row: 0, col: 0, owed, owed_next, below, factorer, powers, kinds }
    }

    /// Takes the next `products`, and gives `found` each row of centres, by kind, as it is settled.
    pub fn feed(&mut self, mut products: &[u64], mut found: impl FnMut(&[[u8; 4]])) -> Result<(), Fault> {
        while !products.is_empty() {
            let part;
            (part, products) = products.split_at(products.len().min(self.side - self.col));
            self.divide(part)?;
            if self.col == self.side {
                found(&self.kinds);
                self.next_row();
            }
        }
        Ok(())
    }

    /// Takes products that lie in one row.
    fn divide(&mut self, products: &[u64]) -> Result<(), Fault> {
        let factored = (products.iter().zip(&mut self.powers))
            .map_while(|(&product, powers)| self.factorer.powers(product).map(|found| *powers = found))
            .count();
        // No centre lies on the border.
        let centres = if self.row + 2 < self.side { self.side - 2 } else { 0 };
        let (first, row) = (self.col, self.row);
        let fault = |at: usize, cause| Fault {
            cell: Pos::new(row as u32, (first + at) as u32),
            product: products[at],
            cause,
        };
        let (mut left, mut middle) = (self.below[first], self.below[first + 1]);
        let cells = self.powers[..factored].iter().zip(&self.owed[first..]);
        for (at, ((&powers, &owed), settled)) in cells.zip(&mut self.below[first + 1..]).enumerate() {
            let col = first + at;
            let owed = owed + cover::<0, 2>(left) + cover::<0, 1>(middle);
            let rest = widen(powers).wrapping_sub(owed);
            if rest & SIGNS != 0 {
                return Err(fault(at, Cause::Indivisible(split(owed))));
            }
            if col.wrapping_sub(1) >= centres.saturating_sub(1) {
                let under = if (1..=centres).contains(&col) { FIRST_LANE } else { 0 };
                let beside = if col < centres { !FIRST_LANE } else { 0 };
                if rest & !(under | beside) != 0 {
                    return Err(fault(at, Cause::Leftover(split(rest & !(under | beside)))));
                }
            }
            (left, middle) = (middle | rest & FIRST_LANE, rest & !FIRST_LANE);
            *settled = left;
        }
        self.col += factored;
        self.below[self.col + 1] = middle;
        products.get(factored).map_or(Ok(()), |&product| Err(fault(factored, Cause::foreign(product))))
    }

    fn next_row(&mut self) {
        let rows = self.owed.iter_mut().zip(&mut self.owed_next).zip(&mut self.kinds);
        for (((owed, next), kinds), &[left, middle, right]) in rows.zip(self.below.array_windows()) {
            *owed = *next + cover::<1, 2>(left) + cover::<1, 0>(right);
            *next = cover::<2, 2>(left) + cover::<2, 1>(middle) + cover::<2, 0>(right);
            *kinds = split(middle).map(|count| count as u8);
        }
        self.below[1] = 0;
        (self.row, self.col) = (self.row + 1, 0);
    }
}

/// What the `tiles` on one centre put on the cell at `ROW` and `COL` of their square.
#[inline(always)]
fn cover<const ROW: usize, const COL: usize>(tiles: Lanes) -> Lanes {
    let ([a, b, c, d], powers) = (split(tiles), TILE_POWERS[ROW][COL]);
    let share = |count: u16, powers| u64::from(count) * widen(powers);
    share(a, powers[0]) + share(b, powers[1]) + share(c, powers[2]) + share(d, powers[3])
}

#[inline(always)]
fn widen([a, b, c, d]: Powers) -> Lanes {
    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
}

#[inline(always)]
fn split(lanes: Lanes) -> [u16; 4] {
    [lanes as u16, (lanes >> 16) as u16, (lanes >> 32) as u16, (lanes >> 48) as u16]
}
