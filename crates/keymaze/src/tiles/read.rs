//! The problem's input: N, then N rows of N products, with any white space between them.

use std::io::Read;
use std::str::FromStr;

use super::SIDES;
use super::board::Board;
use super::fault::Fault;
use super::numbers::{Numbers, Run};
use super::placements::{Counts, Placements, total};
use super::sweep::Sweep;
use super::tally::{FORM, Tally};
use crate::format::{self, ReadError};
use crate::grid::Grid;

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
    let mut numbers = Numbers::new(format::decode(input));
    let (mut tally, mut cells, mut fault) = (None, Vec::new(), None);
    while let Some(run) = numbers.next_run()? {
        let header = usize::from(tally.is_none());
        if let (None, Some(&side)) = (&tally, run.numbers.first()) {
            let side = check_side(side).map_err(|error| error.at(run.locate(0)))?;
            cells.reserve_exact(side * side);
            tally = Some(Tally::new(side, &run));
        }
        if run.spoiled {
            return Err(no_number(&run, tally.is_some()));
        }
        let Some(tally) = &mut tally else { continue };
        let (products, before) = (&run.numbers[header..], tally.numbers);
        let wanted = &products[..products.len().min(tally.cells().saturating_sub(before))];
        // A fault waits for the end: if a number is missing or surplus, that is the cause to name.
        if fault.is_none()
            && let Err(found) = take(tally.side, wanted, &mut cells)
        {
            let index = found.cell.row as usize * tally.side + found.cell.col as usize;
            fault = Some(ReadError::new(found).at(run.locate(header + index - before)));
        }
        tally.add(&run, header);
        if tally.numbers > 2 * tally.cells() {
            break;
        }
    }
    let size = tally.ok_or_else(|| ReadError::new("the input is empty").fix(FORM))?.finish()?;
    fault.map_or_else(|| Ok(Grid::from_vec(size, cells).expect("one value for each product")), Err)
}

fn check_side(side: u64) -> Result<usize, ReadError> {
    let (least, most) = SIDES.into_inner();
    let cause = || ReadError::new(format!("N is {side}, but must be from {least} to {most}")).fix(FORM);
    (u64::from(least)..=u64::from(most)).contains(&side).then_some(side as usize).ok_or_else(cause)
}

fn no_number(run: &Run, is_product: bool) -> ReadError {
    let place = run.locate(run.numbers.len());
    let word = &place.excerpt[place.span.clone()];
    let error = if !is_product {
        ReadError::new(format!("`{word}` stands where N should")).fix(FORM)
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        ReadError::new("this number is past the largest product, 2^64 - 1")
    } else {
        ReadError::new(format!("`{word}` is no product"))
            .fix("write whole numbers from 1 up, in digits alone, with white space between them")
    };
    error.at(place)
}
