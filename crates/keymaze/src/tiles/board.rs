//! A board of products, and the forward direction: placing tiles on it.

use core::fmt::NumBuffer;
use std::fmt;

use super::KINDS;
use super::fault::Fault;
use super::placements::Placements;
use super::shape::{BoardError, check_size, fits};
use super::sweep::Sweep;
use crate::grid::{Grid, Pos, Size};

/// An N × N board of products, at eight bytes a cell. As text it is N and then the rows.
///
/// To solve a board that is text, [`solve`](super::solve) and [`count`](super::count) need less memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub(super) Grid<u64>);

impl Board {
    /// The board before any tile is placed.
    pub fn ones(side: u32) -> Result<Self, BoardError> {
        Ok(Self(Grid::filled(check_size(Size::new(side, side))?, 1)))
    }

    /// The board of these products, whether or not tiles explain them.
    pub fn from_grid(products: Grid<u64>) -> Result<Self, BoardError> {
        check_size(products.size()).map(|_| Self(products))
    }

    /// The board that `placements` make, in time linear in the cells and the tiles.
    pub fn from_placements(placements: &Placements) -> Result<Self, BoardError> {
        let mut board = Self::ones(placements.kinds().size().rows)?;
        for (centre, kinds) in placements.centres() {
            let placed = |kind: usize| (0..kinds[kind]).all(|_| board.place(centre, kind, u64::MAX));
            (0..KINDS.len()).all(placed).ok_or(BoardError::Overflow(centre))?;
        }
        Ok(board)
    }

    /// N.
    pub fn side(&self) -> u32 {
        self.0.size().rows
    }

    /// The product in each cell.
    pub fn products(&self) -> &Grid<u64> {
        &self.0
    }

    /// Places a tile of `kind`, an index into [`KINDS`], unless it would hang over the edge or take a
    /// product past `limit`. Says whether it did.
    #[must_use]
    pub fn place(&mut self, centre: Pos, kind: usize, limit: u64) -> bool {
        self.change(centre, kind, |product, by| product.checked_mul(by).filter(|&product| product <= limit))
    }

    /// Undoes [`Board::place`], unless one of the divisions does not come out. Says whether it did.
    #[must_use]
    pub fn remove(&mut self, centre: Pos, kind: usize) -> bool {
        self.change(centre, kind, |product, by| product.is_multiple_of(by).then(|| product / by))
    }

    /// Changes every cell under a tile, or none.
    fn change(&mut self, centre: Pos, kind: usize, apply: impl Fn(u64, u64) -> Option<u64>) -> bool {
        let Some(tile) = KINDS.get(kind).filter(|_| fits(self.0.size(), centre)) else { return false };
        let cell = |at: usize| Pos::new(centre.row - 1 + at as u32 / 3, centre.col - 1 + at as u32 % 3);
        let mut changed = [0; 9];
        for (at, &number) in tile.as_flattened().iter().enumerate() {
            let Some(product) = apply(self.0[cell(at)], number.into()) else { return false };
            changed[at] = product;
        }
        changed.into_iter().enumerate().for_each(|(at, product)| self.0[cell(at)] = product);
        true
    }

    /// The only placements that make this board, in time linear in the cells.
    pub fn solve(&self) -> Result<Placements, Fault> {
        let mut kinds = Vec::with_capacity(self.0.values().len());
        Sweep::new(self.side() as usize).feed(self.0.values(), |row| kinds.extend_from_slice(row))?;
        Ok(Placements(Grid::from_vec(self.0.size(), kinds).expect("the sweep settles every row")))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.side())?;
        let (mut line, mut digits) = (String::new(), NumBuffer::new());
        self.0.rows().try_for_each(|row| {
            line.clear();
            for &product in row {
                line.push_str(product.format_into(&mut digits));
                line.push(' ');
            }
            line.pop();
            line.push('\n');
            f.write_str(&line)
        })
    }
}
