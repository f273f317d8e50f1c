//! A maze in the making. Its outer wall lets every stage step by index, with no test for the edge.

use super::flood::{Flood, Steps, around, places};
use crate::{Cell, Maze, Size};

/// The cells row by row. A cell's place is its index.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub size: Size,
    pub cells: Vec<Cell>,
}

impl Draft {
    pub fn solid(size: Size) -> Self {
        Self { size, cells: vec![Cell::Wall; size.cells() as usize] }
    }

    pub fn cols(&self) -> usize {
        self.size.cols as usize
    }

    /// The places within the outer wall, row by row.
    pub fn inside(&self) -> impl Iterator<Item = usize> + use<> {
        let (rows, cols) = (self.size.rows as usize, self.cols());
        (1..rows - 1).flat_map(move |row| row * cols + 1..(row + 1) * cols - 1)
    }

    /// The places that hold plain floor, the only ones on which a stage may put something.
    pub fn floor(&self) -> impl Iterator<Item = usize> {
        places(&self.cells, |cell| cell == Cell::FLOOR)
    }

    #[inline]
    pub fn is_open(&self, at: usize) -> bool {
        !matches!(self.cells[at], Cell::Wall)
    }

    /// The open neighbours of a place inside the outer wall.
    pub fn ways(&self, at: usize) -> impl Iterator<Item = usize> {
        around(at, self.cols()).into_iter().filter(|&next| self.is_open(next))
    }

    pub fn is_dead_end(&self, at: usize) -> bool {
        self.ways(at).count() == 1
    }

    /// The steps from `from` to each cell, with every door open.
    pub fn steps_from(&self, from: usize) -> Steps {
        Steps::new(Flood::new(
            self.cols(),
            self.cells.iter().map(|cell| !matches!(cell, Cell::Wall)),
            &[from],
        ))
    }

    pub fn to_maze(&self) -> Maze {
        Maze::from_fn(self.size, |pos| self.cells[self.size.index(pos)])
            .expect("a draft has a checked size and one start")
    }
}
