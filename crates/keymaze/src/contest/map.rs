//! What the maze and the rover share: both inputs are maps, in different symbols.

use super::output::quote;
use super::{ContestError, shrink};
use crate::format::{self, Legend, Sheet};
use crate::{Cell, Grid, Maze, Pos, Route};

/// The most rows, and the most columns, of a contest input.
const MAX_SIDE: u32 = 1001;

/// The rows of `sheet`, with `route` starred if there is one.
pub fn rows(sheet: &Sheet, route: Option<&Route>) -> String {
    String::from_utf8(route.map_or_else(|| sheet.rows(), |route| sheet.draw(route))).expect("a sheet is text")
}

/// The text of a small map with one start.
pub fn write(cells: &Grid<Cell>, legend: &Legend) -> String {
    format::write(&Maze::from_grid(cells).expect("a small map with one start is a maze"), legend)
}

pub fn simpler(input: &str, legend: &Legend, frame: u32) -> Vec<String> {
    let Ok(maze) = format::read(input.as_bytes(), legend) else { return Vec::new() };
    shrink::simpler_maps(&maze.to_grid(), frame).iter().map(|cells| write(cells, legend)).collect()
}

/// The flaws that any map can have, and those that `more` finds. `allowed` are the contest's cells.
pub fn validate(
    input: &[u8],
    legend: &Legend,
    allowed: &[Cell],
    more: impl FnOnce(&Maze) -> Vec<String>,
) -> Vec<ContestError> {
    let sheet = match format::read_sheet(input, legend) {
        Ok(sheet) => sheet,
        Err(error) => return vec![error.into()],
    };
    let (maze, size) = (&sheet.maze, sheet.maze.size());
    if size.rows.max(size.cols) > MAX_SIDE {
        return vec![ContestError::other(format!("the size is {size}, past {MAX_SIDE}x{MAX_SIDE}"))];
    }
    let rows = rows(&sheet, None);
    let symbols: String = allowed.iter().filter_map(|&cell| legend.symbol(cell)).collect();
    let flaws = [
        encoding_flaw(input).or_else(|| layout_flaw(input, &format!("{} {}", size.rows, size.cols), &rows)),
        symbol_flaw(&rows, &symbols),
        maze.start().is_none().then(|| "there is no start".into()),
    ];
    flaws.into_iter().flatten().chain(more(maze)).map(ContestError::Other).collect()
}

pub fn encoding_flaw(input: &[u8]) -> Option<String> {
    let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    let flaw = "line 1: a byte-order mark, which programs do not expect: save the file as plain ASCII";
    marks.iter().any(|mark| input.starts_with(mark)).then(|| flaw.into())
}

/// Keymaze reads many layouts, but a contestant's program is written for one.
fn layout_flaw(input: &[u8], header: &str, rows: &str) -> Option<String> {
    let mut lines = input.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    for (wanted, number) in std::iter::once(header).chain(rows.lines()).zip(1..) {
        let line = lines.next().unwrap_or_default();
        if line != wanted.as_bytes() {
            let (line, wanted) = (quote(&String::from_utf8_lossy(line)), quote(wanted));
            let what = if number == 1 { "the size".into() } else { format!("row {}", number - 1) };
            return Some(format!("line {number} is {line}, but should be {what} alone: {wanted}"));
        }
    }
    lines.any(|line| !line.is_empty()).then(|| "there is more after the last row".into())
}

fn symbol_flaw(rows: &str, symbols: &str) -> Option<String> {
    let mut known = [false; 256];
    symbols.bytes().for_each(|symbol| known[usize::from(symbol)] = true);
    rows.lines().zip(0..).find_map(|(line, row)| {
        let col = line.bytes().position(|symbol| !known[usize::from(symbol)])?;
        let (symbol, pos) = (line[col..].chars().next()?, Pos::new(row, col as u32));
        Some(format!("{symbol:?} at {pos} is not one of the contest's symbols, {symbols}"))
    })
}
