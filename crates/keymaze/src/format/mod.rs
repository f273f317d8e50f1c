//! Reading and writing mazes: the only place that knows a symbol.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use crate::{Cell, Key, Maze, Route, Size};

/// Which symbol stands for which cell.
#[derive(Clone, Debug)]
pub struct Legend {
    rover: bool,
}

impl Legend {
    /// The maze problem's symbols.
    pub fn maze() -> Self {
        Self { rover: false }
    }

    /// The rover problem's symbols: `I` is a [`Cell::Exit`] and `O` a [`Cell::Hazard`].
    pub fn rover() -> Self {
        Self { rover: true }
    }

    /// The cell that `symbol` stands for.
    pub fn cell(&self, symbol: char) -> Option<Cell> {
        Some(match (symbol, self.rover) {
            ('#', _) => Cell::Wall,
            ('.', _) => Cell::FLOOR,
            ('S', _) => Cell::Start,
            ('E', false) | ('I', true) => Cell::Exit,
            ('O', true) => Cell::Hazard,
            ('~', false) => Cell::MUD,
            ('1'..='9', false) => Cell::Ground(NonZeroU8::new(symbol as u8 - b'0')?),
            ('a'..='z', false) => Cell::Key(Key::from_letter(symbol)?),
            ('A'..='Z', false) => Cell::Door(Key::from_letter(symbol)?),
            _ => return None,
        })
    }

    /// The first symbol that stands for `cell`.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        "#.~".chars().chain('!'..='~').find(|&symbol| self.cell(symbol) == Some(cell))
    }
}

/// Why an input is no maze.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// A maze with the symbols that it was written in.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The maze.
    pub maze: Maze,
    rows: Vec<Vec<u8>>,
}

impl Sheet {
    /// The rows, each ending in a newline, with every cell of `route` but the start and exits as `*`.
    pub fn draw(&self, route: &Route) -> Vec<u8> {
        let mut rows = self.rows.clone();
        for pos in route.positions().filter(|&pos| !matches!(self.maze.cell(pos), Cell::Start | Cell::Exit)) {
            rows[pos.row as usize][pos.col as usize] = b'*';
        }
        rows.into_iter().flat_map(|row| row.into_iter().chain([b'\n'])).collect()
    }
}

/// Reads a maze from text.
pub fn read(input: impl std::io::Read, legend: &Legend) -> Result<Maze, ReadError> {
    Ok(read_sheet(input, legend)?.maze)
}

/// Reads a maze from text, and keeps its symbols.
pub fn read_sheet(input: impl std::io::Read, legend: &Legend) -> Result<Sheet, ReadError> {
    let text = std::io::read_to_string(input).map_err(|error| ReadError(error.to_string()))?;
    let header = text.lines().next().is_some_and(|line| line.contains(' '));
    let rows: Vec<Vec<u8>> = text.split_whitespace().skip(2 * usize::from(header)).map(Into::into).collect();
    let size = Size::new(rows.len() as u32, rows.first().map_or(0, Vec::len) as u32);
    let known = |row: &Vec<u8>| row.iter().all(|&symbol| legend.cell(symbol as char).is_some());
    if !rows.iter().all(|row| row.len() == size.cols as usize && known(row)) {
        return Err(ReadError("ragged rows or an unknown symbol".into()));
    }
    let cell = |pos: crate::Pos| legend.cell(rows[pos.row as usize][pos.col as usize] as char).unwrap();
    let maze = Maze::from_fn(size, cell).map_err(|error| ReadError(error.to_string()))?;
    Ok(Sheet { maze, rows })
}

/// The maze as `R C` and its rows. A cell that `legend` has no symbol for is `?`.
pub fn write(maze: &Maze, legend: &Legend) -> String {
    let mut text = format!("{} {}\n", maze.size().rows, maze.size().cols);
    for row in maze.to_grid().rows() {
        text.extend(row.iter().map(|&cell| legend.symbol(cell).unwrap_or('?')).chain(['\n']));
    }
    text
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text.as_bytes(), &Legend::maze())
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self, &Legend::maze()))
    }
}
