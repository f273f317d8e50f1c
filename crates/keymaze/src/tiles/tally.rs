//! The products on each line, counted so that a wrong total can be laid to a row.

use super::numbers::{Run, Tail};
use crate::format::{Location, ReadError};
use crate::grid::Size;
use crate::words::counted;

/// The fix for most faults of shape.
pub const FORM: &str = "a board is N, then N rows of N products";

#[derive(Debug)]
pub struct Tally {
    pub side: usize,
    /// The products so far.
    pub numbers: usize,
    header_line: u64,
    /// The end of the last line that had a number, and its products so far.
    tail: Tail,
    on_line: usize,
    /// The lines before it that had products.
    lines: usize,
    /// The first of them that had more or fewer than N: its end, its row and its count.
    uneven: Option<(Location, usize, usize)>,
    /// The first product past the board.
    surplus: Option<Location>,
}

impl Tally {
    /// A tally for N, which begins `run`.
    pub fn new(side: usize, run: &Run) -> Self {
        let (header_line, tail) = (run.line, Tail::default());
        Self { side, numbers: 0, header_line, tail, on_line: 0, lines: 0, uneven: None, surplus: None }
    }

    pub fn cells(&self) -> usize {
        self.side * self.side
    }

    /// Counts the numbers of `run` after the first `header`.
    pub fn add(&mut self, run: &Run, header: usize) {
        if run.numbers.is_empty() {
            return;
        }
        if run.line != self.tail.line {
            self.end_line();
        }
        run.keep_tail(&mut self.tail);
        let (products, room) = (run.numbers.len() - header, self.cells().saturating_sub(self.numbers));
        if products > room {
            self.surplus.get_or_insert_with(|| run.locate(header + room));
        }
        self.on_line += products;
        self.numbers += products;
    }

    fn end_line(&mut self) {
        let count = std::mem::take(&mut self.on_line);
        self.lines += usize::from(count > 0);
        if count > 0 && count != self.side && self.lines <= self.side {
            self.uneven.get_or_insert_with(|| (self.tail.locate(), self.lines, count));
        }
    }

    /// The board's size, if it has one product for each cell.
    pub fn finish(mut self) -> Result<Size, ReadError> {
        if self.numbers == self.cells() {
            return Ok(Size::new(self.side as u32, self.side as u32));
        }
        self.end_line();
        let (side, row, count) = (self.side, self.numbers / self.side + 1, self.numbers % self.side);
        let a_line_a_row = (side / 2 + 1..2 * side).contains(&self.lines);
        let (place, cause) = match (self.uneven.filter(|_| a_line_a_row), self.surplus) {
            (Some((place, _, count)), _) if place.line == self.header_line => {
                (place, format!("row 1 has {} after N, which is {side}", counted(count, "number")))
            }
            (Some((place, row, count)), _) => {
                (place, format!("row {row} has {}, but N is {side}", counted(count, "number")))
            }
            (None, Some(place)) => (place, format!("the numbers go on past row {side}, the last")),
            _ if count == 0 => (self.tail.locate(), format!("the input ends before row {row} of {side}")),
            _ => (
                self.tail.locate(),
                format!("the input ends in row {row}, after {} of its {side}", counted(count, "number")),
            ),
        };
        Err(ReadError::new(cause).at(place).fix(FORM))
    }
}
