//! A maze in the making. Its outer wall lets every stage step by index, with no test for the edge.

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
        self.cells.iter().enumerate().filter(|&(_, &cell)| cell == Cell::FLOOR).map(|(at, _)| at)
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
        Steps::new(self.cols(), self.cells.iter().map(|cell| !matches!(cell, Cell::Wall)), &[from])
    }

    pub fn to_maze(&self) -> Maze {
        Maze::from_fn(self.size, |pos| self.cells[self.size.index(pos)])
            .expect("a draft has a checked size and one start")
    }
}

/// The four neighbours of `at` in rows of `cols` cells, in the order of `Direction::ALL`.
#[inline]
pub(super) fn around(at: usize, cols: usize) -> [usize; 4] {
    [at + cols, at + 1, at - cols, at - 1]
}

/// The fewest steps to each cell from the nearest of some sources.
#[derive(Clone, Debug)]
pub(super) struct Steps(Vec<u32>);

impl Steps {
    const UNSEEN: u32 = u32::MAX - 1;
    const BARRED: u32 = u32::MAX;

    /// Searches breadth first through the cells that are `open`. A source need not be open itself.
    pub fn new(cols: usize, open: impl Iterator<Item = bool>, sources: &[usize]) -> Self {
        let mut steps: Vec<u32> = open.map(|open| if open { Self::UNSEEN } else { Self::BARRED }).collect();
        let mut queue = vec![0u32; steps.len()];
        for (&source, slot) in sources.iter().zip(&mut queue) {
            (steps[source], *slot) = (0, source as u32);
        }
        let (mut head, mut tail) = (0, sources.len());
        while head < tail {
            let at = queue[head] as usize;
            let further = steps[at] + 1;
            // Which way a corridor turns cannot be predicted, so each neighbour is queued with no branch.
            for next in around(at, cols) {
                let fresh = steps[next] == Self::UNSEEN;
                steps[next] = std::hint::select_unpredictable(fresh, further, steps[next]);
                queue[tail] = next as u32;
                tail += usize::from(fresh);
            }
            head += 1;
        }
        Self(steps)
    }

    /// Each cell that was reached, with its steps, in order of place.
    pub fn reached(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        self.0.iter().copied().enumerate().filter(|&(_, steps)| steps < Self::UNSEEN)
    }
}

/// A cell that was not reached has more steps than any that was.
impl std::ops::Index<usize> for Steps {
    type Output = u32;

    #[inline]
    fn index(&self, at: usize) -> &u32 {
        &self.0[at]
    }
}
