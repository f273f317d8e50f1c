//! The problem's input: N, then N rows of N products, with any white space between them.

use std::io::Read;
use std::str::FromStr;

use super::SIDES;
use super::board::Board;
use super::fault::Fault;
use super::numbers::{Numbers, Run};
use super::placements::{Counts, Placements, total};
use super::sweep::Sweep;
use crate::grid::{Grid, Size};

/// Why a text is no board, or no tiles explain it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// Reads a board and finds its tiles, in one pass. It keeps four bytes a cell, and never the board.
pub fn solve(input: impl Read) -> Result<Placements, ReadError> {
    sweep(input, |kinds| kinds).map(Placements)
}

/// As [`solve`], without the kinds, at one byte a cell.
pub fn count(input: impl Read) -> Result<Counts, ReadError> {
    sweep(input, total).map(Counts)
}

impl Board {
    /// Reads a board, whether or not tiles explain it, in time linear in the text.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let keep = |_, products: &[u64], cells: &mut Vec<u64>| {
            cells.extend_from_slice(products);
            Ok(())
        };
        read(input, keep).map(Self)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

fn sweep<T>(input: impl Read, keep: impl Fn([u8; 4]) -> T) -> Result<Grid<T>, ReadError> {
    let mut sweep = None;
    read(input, |side, products, cells| {
        let sweep = sweep.get_or_insert_with(|| Sweep::new(side));
        sweep.feed(products, |row| cells.extend(row.iter().map(|&kinds| keep(kinds))))
    })
}

/// Gives `take` N and the products as they come, from which it makes one value for each cell.
fn read<T>(
    input: impl Read,
    mut take: impl FnMut(usize, &[u64], &mut Vec<T>) -> Result<(), Fault>,
) -> Result<Grid<T>, ReadError> {
    let mut numbers = Numbers::new(input);
    let (mut tally, mut cells, mut fault) = (None, Vec::new(), None);
    while let Some(run) = numbers.next_run().map_err(|e| ReadError(e.to_string()))? {
        let header = usize::from(tally.is_none());
        if let (None, Some(&side)) = (&tally, run.numbers.first()) {
            let side = check_side(side).map_err(|cause| at(&run, 0, cause))?;
            cells.reserve_exact(side * side);
            tally = Some(Tally::new(side, run.line));
        }
        if run.spoiled {
            return Err(at(
                &run,
                run.numbers.len(),
                no_number(&run.word(run.numbers.len()).1, tally.is_some()),
            ));
        }
        let Some(tally) = &mut tally else { continue };
        let (products, before) = (&run.numbers[header..], tally.numbers);
        let wanted = &products[..products.len().min(tally.cells().saturating_sub(before))];
        // A fault waits for the end: if a number is missing or surplus, that is the cause to name.
        if fault.is_none()
            && let Err(found) = take(tally.side, wanted, &mut cells)
        {
            let index = found.cell.row as usize * tally.side + found.cell.col as usize;
            fault = Some(at(&run, header + index - before, found.to_string()));
        }
        tally.add(run.line, products.len());
        if tally.numbers > 2 * tally.cells() {
            break;
        }
    }
    let tally = tally.ok_or_else(|| ReadError(format!("the input is empty: {FORM}")))?;
    let size = tally.finish()?;
    fault.map_or_else(|| Ok(Grid::from_vec(size, cells).expect("one value for each product")), Err)
}

const FORM: &str = "a board is N, then N rows of N products";

fn at(run: &Run, word: usize, cause: String) -> ReadError {
    ReadError(format!("{}:{}: {cause}", run.line, run.word(word).0))
}

fn on(line: u64, cause: String) -> ReadError {
    ReadError(format!("{line}: {cause}"))
}

fn check_side(side: u64) -> Result<usize, String> {
    match u32::try_from(side) {
        Ok(side) if SIDES.contains(&side) => Ok(side as usize),
        _ => Err(format!("N is {side}, but must be from {} to {}: {FORM}", SIDES.start(), SIDES.end())),
    }
}

fn no_number(word: &str, is_product: bool) -> String {
    let shown: String = word.chars().take(24).flat_map(char::escape_debug).collect();
    let shown = if word.chars().count() > 24 { shown + "..." } else { shown };
    if !is_product {
        format!("`{shown}` stands where N should: {FORM}")
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{shown} is past the largest product, 2^64 - 1")
    } else {
        format!("`{shown}` is no product: write whole numbers from 1 up, in digits, with white space between")
    }
}

/// Counts the products on each line, so that a wrong total can be laid to a row.
#[derive(Debug)]
struct Tally {
    side: usize,
    numbers: usize,
    header_line: u64,
    /// The last line that had a product, and how many it has had so far.
    line: u64,
    on_line: usize,
    /// The lines before it that had products.
    lines: usize,
    /// The first of them that had more or fewer than N: its line, its row and its count.
    uneven: Option<(u64, usize, usize)>,
    /// The line of the first product past the board.
    surplus: Option<u64>,
}

impl Tally {
    fn new(side: usize, line: u64) -> Self {
        Self { side, numbers: 0, header_line: line, line, on_line: 0, lines: 0, uneven: None, surplus: None }
    }

    fn cells(&self) -> usize {
        self.side * self.side
    }

    fn add(&mut self, line: u64, products: usize) {
        if products > 0 && line != self.line {
            self.end_line();
            self.line = line;
        }
        self.on_line += products;
        self.numbers += products;
        if self.numbers > self.cells() {
            self.surplus.get_or_insert(line);
        }
    }

    fn end_line(&mut self) {
        let count = std::mem::take(&mut self.on_line);
        self.lines += usize::from(count > 0);
        if count > 0 && count != self.side && self.lines <= self.side {
            self.uneven.get_or_insert((self.line, self.lines, count));
        }
    }

    fn finish(mut self) -> Result<Size, ReadError> {
        self.end_line();
        let (side, row, count) = (self.side, self.numbers / self.side + 1, self.numbers % self.side);
        let numbers = |count: usize| format!("{count} number{}", if count == 1 { "" } else { "s" });
        let a_line_a_row = (side / 2 + 1..2 * side).contains(&self.lines);
        Err(match (self.uneven.filter(|_| a_line_a_row), self.surplus) {
            _ if self.numbers == self.cells() => return Ok(Size::new(side as u32, side as u32)),
            (Some((line, _, count)), _) if line == self.header_line => {
                on(line, format!("row 1 has {} after N, which is {side}: {FORM}", numbers(count)))
            }
            (Some((line, row, count)), _) => {
                on(line, format!("row {row} has {}, but N is {side}", numbers(count)))
            }
            (None, Some(line)) => on(line, format!("the numbers go on past row {side}, the last: {FORM}")),
            (None, None) if count == 0 => on(self.line, format!("the input ends before row {row} of {side}")),
            (None, None) => {
                on(self.line, format!("the input ends in row {row}, after {} of its {side}", numbers(count)))
            }
        })
    }
}
