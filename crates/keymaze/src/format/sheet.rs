//! A maze with the symbols that it was written in, and a route drawn on it.

use std::io::{self, Write};
use std::ops::Range;

use super::legend::Legend;
use super::packing::{self, Speller};
use crate::{Cell, Grid, Maze, Pos, Query, Route, plane};

/// How a text was laid out. All is `false` for a maze that came from no text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextLayout {
    /// It gave its size as `R C`.
    pub header: bool,
    /// A title stood above `R C`, or above labelled rows.
    pub title: bool,
    /// The rows began on the line of `R C`.
    pub one_line: bool,
    /// Spaces separated the cells.
    pub spaced: bool,
    /// The rows had labels such as `Row 1:`.
    pub labelled: bool,
}

/// A maze with the symbols that it was written in.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The maze.
    pub maze: Maze,
    /// How its text was laid out.
    pub layout: TextLayout,
    legend: Legend,
    /// The rows with their newlines, in the legend's bytes. `None` if the maze and the legend tell them.
    symbols: Option<Vec<u8>>,
}

impl Sheet {
    /// The maze in the symbols of `legend`. A cell that has none is `?`.
    pub fn new(maze: Maze, legend: &Legend) -> Self {
        Self::from_parts(maze, TextLayout::default(), legend.clone(), None)
    }

    pub(super) fn from_parts(
        maze: Maze,
        layout: TextLayout,
        legend: Legend,
        symbols: Option<Vec<u8>>,
    ) -> Self {
        Self { maze, layout, legend, symbols }
    }

    /// Every symbol, in linear time and at four bytes a cell.
    pub fn symbols(&self) -> Grid<char> {
        let (size, mut bytes) = (self.maze.size(), Vec::new());
        self.append(&Speller::new(&self.legend), 0..size.rows, &mut bytes);
        Grid::from_fn(size, |pos| self.legend.symbol_of(bytes[size.index(pos) + pos.row as usize]))
    }

    /// The rows in UTF-8, each ending in a newline, with no header and nothing between the cells.
    pub fn rows(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.append(&Speller::new(&self.legend), 0..self.maze.size().rows, &mut bytes);
        self.legend.widen(bytes)
    }

    fn append(&self, speller: &Speller, rows: Range<u32>, bytes: &mut Vec<u8>) {
        let cols = self.maze.size().cols;
        let offset = |row: u32| row as usize * (cols as usize + 1);
        match &self.symbols {
            Some(symbols) => bytes.extend_from_slice(&symbols[offset(rows.start)..offset(rows.end)]),
            None => speller.rows(self.maze.planes(), cols, rows, bytes),
        }
    }

    /// [`Sheet::rows`], with every cell of `route` as `*`, but for its start and the map's start and exits.
    pub fn draw(&self, route: &Route) -> Vec<u8> {
        let size = self.maze.size();
        let mut text = Vec::with_capacity(size.cells() as usize + size.rows as usize);
        self.draw_to(route, &Query::default(), &mut text).expect("a vector takes any bytes");
        text
    }

    /// Writes what [`Sheet::draw`] gives, and leaves the query's own exit unstarred too.
    ///
    /// Takes a bit a cell, and writes about 64 KiB at a time, so `output` needs no buffer.
    pub fn draw_to(&self, route: &Route, query: &Query, mut output: impl Write) -> io::Result<()> {
        let (size, stride) = (self.maze.size(), self.maze.planes().open.stride());
        let (stars, speller) = (self.stars(route, query), Speller::new(&self.legend));
        let (pitch, mut text) = (size.cols as usize + 1, Vec::new());
        let batch = (64usize << 10).div_ceil(pitch);
        for (first, stars) in (0..).step_by(batch).zip(stars.chunks(batch * stride)) {
            text.clear();
            self.append(&speller, first..first + (stars.len() / stride) as u32, &mut text);
            packing::star(&mut text, pitch, stars, stride);
            text = self.legend.widen(text);
            output.write_all(&text)?;
        }
        Ok(())
    }

    /// A bit for each cell to star, laid out as a plane.
    fn stars(&self, route: &Route, query: &Query) -> Vec<u64> {
        let planes = self.maze.planes();
        let row_bits = 64 * planes.open.stride() as i64;
        let bit = |pos: Pos| i64::from(pos.row) * row_bits + i64::from(pos.col);
        let steps = plane::steps(planes.open.stride()).map(|step| step as i64);
        let (mut stars, mut at) = (vec![0; planes.open.words().len()], bit(route.start));
        for &direction in &route.moves {
            at += steps[direction as usize];
            if let Some(word) = stars.get_mut((at >> 6) as usize) {
                *word |= 1 << (at & 63);
            }
        }
        let marked = planes.marks.iter().filter(|(_, cell)| matches!(cell, Cell::Start | Cell::Exit));
        for end in marked.map(|&(pos, _)| pos).chain([route.start]).chain(query.to).map(bit) {
            if let Some(word) = stars.get_mut((end >> 6) as usize) {
                *word &= !(1 << (end & 63));
            }
        }
        stars
    }
}
