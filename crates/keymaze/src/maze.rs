//! A checked maze, stored as bit planes and a short list of marked cells.

use std::num::NonZeroU8;
use std::ops::Range;

use crate::grid::{Grid, Pos, Size};
use crate::plane::Plane;
use crate::rules::{Cell, Key, KeySet};
use crate::words::SIZE_LIMIT;

/// A rectangle of [`Cell`]s with at most one start. Outside it is wall.
///
/// Parse one from text with [`str::parse`], or build one with [`Maze::from_fn`]. It takes a bit a cell,
/// one more with mud, and 12 bytes for each start, exit, key and door. It never changes: to edit one, go
/// through [`Maze::to_grid`].
#[derive(Clone, Debug)]
pub struct Maze {
    size: Size,
    start: Option<Pos>,
    exits: Vec<Pos>,
    planes: Planes,
}

/// A maze's contents, as readers fill them and the engine takes them.
#[derive(Clone, Debug)]
pub(crate) struct Planes {
    /// The cells that can be entered, doors among them. In a [`Maze`], every row is stored.
    pub open: Plane,
    /// The binary digits of each open cell's cost less one. Mud is in `toll[1]` alone.
    pub toll: [Plane; 8],
    /// The hazards, none of which is open.
    pub hazard: Plane,
    /// The start, exits, keys and doors, in order of position.
    pub marks: Vec<(Pos, Cell)>,
}

impl Planes {
    /// Nothing but wall.
    pub fn new(cols: u32) -> Self {
        let blank = || Plane::new(cols);
        Self { open: blank(), toll: std::array::from_fn(|_| blank()), hazard: blank(), marks: Vec::new() }
    }

    /// The digits that some cell's toll has, each with its value.
    pub fn toll_digits(&self) -> impl Iterator<Item = (usize, &Plane)> {
        (0..8).map(|digit| (1 << digit, &self.toll[digit])).filter(|(_, plane)| !plane.words().is_empty())
    }

    /// Whether every open cell costs 1.
    pub fn is_level(&self) -> bool {
        self.toll_digits().next().is_none()
    }

    /// A cost that no cell passes.
    pub fn dearest(&self) -> u64 {
        1 + self.toll_digits().map(|(value, _)| value as u64).sum::<u64>()
    }

    /// Makes wall of `row`, which must be the last that anything was put on.
    #[cold]
    pub fn forget_row(&mut self, row: u32) {
        self.marks.truncate(self.marks.partition_point(|(pos, _)| pos.row < row));
        let all = self.toll.iter_mut().chain([&mut self.open, &mut self.hazard]);
        all.filter(|plane| plane.words().len() > row as usize * plane.stride())
            .for_each(|plane| plane.row_mut(row).fill(0));
    }

    /// Puts `cell(pos)` on the columns of one word of `row`, where there is wall so far.
    #[inline]
    fn put_word(&mut self, row: u32, cols: Range<u32>, mut cell: impl FnMut(Pos) -> Cell) {
        let cells = &mut [Cell::Wall; 64][..cols.len()];
        cells.iter_mut().zip(cols.clone()).for_each(|(slot, col)| *slot = cell(Pos::new(row, col)));
        // Walls, floor and mud come in no order that can be predicted, so they take no branch.
        let holding = |plain| cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == plain));
        let (word, floor, mud) = (cols.start as usize / 64, holding(Cell::FLOOR), holding(Cell::MUD));
        for bit in
            crate::plane::ones(!(holding(Cell::Wall) | floor | mud)).take_while(|&bit| bit < cols.len())
        {
            self.put(Pos::new(row, cols.start + bit as u32), cells[bit]);
        }
        self.open.row_mut(row)[word] |= floor | mud;
        if mud != 0 {
            self.toll[1].row_mut(row)[word] |= mud;
        }
    }

    /// Puts `cell` where there is wall so far. Marked cells must come in order of position.
    #[inline]
    pub fn put(&mut self, pos: Pos, cell: Cell) {
        match cell {
            Cell::Wall => return,
            Cell::Hazard => return self.hazard.set(pos),
            Cell::Ground(cost) => {
                crate::plane::ones(u64::from(cost.get() - 1)).for_each(|digit| self.toll[digit].set(pos));
            }
            Cell::Start | Cell::Exit | Cell::Key(_) | Cell::Door(_) => self.marks.push((pos, cell)),
        }
        self.open.set(pos);
    }
}

/// Why some cells are no maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// There is no row or no column.
    #[error("a maze needs at least one row and one column")]
    Empty,
    /// The size passes [`Maze::MAX_CELLS`] or [`Maze::MAX_SIDE`].
    #[error("a size of {0} is past {SIZE_LIMIT}")]
    TooLarge(Size),
    /// There is a second start.
    #[error("there are two starts, at {0} and {1}: keep one")]
    TwoStarts(Pos, Pos),
}

impl Maze {
    /// The most cells that a maze may have.
    pub const MAX_CELLS: u64 = 400_000_000;
    /// The most rows, and the most columns, that a maze may have.
    pub const MAX_SIDE: u32 = 1_000_000;

    /// Whether a maze may have this size.
    pub fn check_size(size: Size) -> Result<(), MazeError> {
        match size.cells() {
            0 => Err(MazeError::Empty),
            1..=Self::MAX_CELLS if size.rows.max(size.cols) <= Self::MAX_SIDE => Ok(()),
            _ => Err(MazeError::TooLarge(size)),
        }
    }

    /// The maze with `cell(pos)` at each position, in time linear in the cells.
    ///
    /// ```
    /// use keymaze::{Cell, Maze, Size};
    ///
    /// let row = [Cell::Start, Cell::MUD, Cell::Exit];
    /// let maze = Maze::from_fn(Size::new(1, 3), |pos| row[pos.col as usize])?;
    /// assert_eq!(keymaze::solve(&maze)?.map(|route| route.cost), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> Cell) -> Result<Self, MazeError> {
        Self::check_size(size)?;
        let mut planes = Planes::new(size.cols);
        for row in 0..size.rows {
            for first in (0..size.cols).step_by(64) {
                planes.put_word(row, first..size.cols.min(first + 64), &mut cell);
            }
        }
        Self::from_planes(size, planes)
    }

    /// The maze of these cells, in time linear in them.
    pub fn from_grid(cells: &Grid<Cell>) -> Result<Self, MazeError> {
        Self::from_fn(cells.size(), |pos| cells[pos])
    }

    pub(crate) fn from_planes(size: Size, mut planes: Planes) -> Result<Self, MazeError> {
        Self::check_size(size)?;
        planes.open.grow(size.rows);
        let all = planes.toll.iter_mut().chain([&mut planes.open, &mut planes.hazard]);
        for plane in all.filter(|plane| !plane.words().is_empty()) {
            plane.grow(size.rows);
            plane.truncate(size.rows);
        }
        let places =
            |of: Cell| planes.marks.iter().filter(move |&&(_, cell)| cell == of).map(|&(pos, _)| pos);
        let mut starts = places(Cell::Start);
        match (starts.next(), starts.next()) {
            (Some(first), Some(second)) => Err(MazeError::TwoStarts(first, second)),
            (start, _) => Ok(Self { size, start, exits: places(Cell::Exit).collect(), planes }),
        }
    }

    pub(crate) fn planes(&self) -> &Planes {
        &self.planes
    }

    /// The height and width.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `pos`, which is a wall off the grid. Takes time logarithmic in the marked cells.
    pub fn cell(&self, pos: Pos) -> Cell {
        let marks = &self.planes.marks;
        marks.binary_search_by_key(&pos, |&(at, _)| at).map_or_else(|_| self.terrain(pos), |at| marks[at].1)
    }

    /// The cell at `pos`, with marked cells as the floor that they are.
    #[inline]
    pub(crate) fn terrain(&self, pos: Pos) -> Cell {
        let Planes { open, toll, hazard, .. } = &self.planes;
        if !self.size.contains(pos) {
            Cell::Wall
        } else if open.get(pos) {
            let number = open.number(pos);
            let toll = toll.iter().rev().fold(0, |toll, digit| toll << 1 | u8::from(digit.has(number)));
            Cell::Ground(NonZeroU8::MIN.saturating_add(toll))
        } else if hazard.get(pos) {
            Cell::Hazard
        } else {
            Cell::Wall
        }
    }

    /// Every cell, to edit or to read many times. Takes linear time and two bytes a cell.
    ///
    /// ```
    /// use keymaze::{Cell, Maze, Pos};
    ///
    /// let mut cells = "S#E".parse::<Maze>()?.to_grid();
    /// cells[Pos::new(0, 1)] = Cell::MUD;
    /// assert_eq!(Maze::from_grid(&cells)?, "S~E".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_grid(&self) -> Grid<Cell> {
        let Planes { open, hazard, .. } = &self.planes;
        let mut cells = Grid::filled(self.size, Cell::Wall);
        open.positions().for_each(|pos| cells[pos] = Cell::FLOOR);
        for (value, plane) in self.planes.toll_digits() {
            plane.positions().for_each(|pos| {
                if let Cell::Ground(cost) = &mut cells[pos] {
                    *cost = cost.saturating_add(value as u8);
                }
            });
        }
        hazard.positions().for_each(|pos| cells[pos] = Cell::Hazard);
        self.planes.marks.iter().for_each(|&(pos, cell)| cells[pos] = cell);
        cells
    }

    /// The maze as a walker who holds `keys` finds it: the keys and doors of those kinds are floor.
    ///
    /// Every query begins empty-handed, so ask this maze for the rest of a walk that is under way. It is a
    /// copy, and needs a [`Solver`](crate::Solver) of its own: make both anew when a key is picked up.
    ///
    /// ```
    /// use keymaze::{Maze, Pos, Query, Solver};
    ///
    /// let maze: Maze = "aS.A.E".parse()?;
    /// let on_the_door = Query { from: Some(Pos::new(0, 3)), ..Query::default() };
    /// assert_eq!(Solver::new(&maze.unlocked(maze.key_kinds())).cost(&on_the_door)?, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn unlocked(&self, keys: KeySet) -> Self {
        let is_held = |cell| matches!(cell, Cell::Key(key) | Cell::Door(key) if keys.contains(key));
        let mut maze = self.clone();
        maze.planes.marks.retain(|&(_, cell)| !is_held(cell));
        maze
    }

    /// The start marked on the map.
    pub fn start(&self) -> Option<Pos> {
        self.start
    }

    /// The exits marked on the map, in order of position.
    pub fn exits(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        self.exits.iter().copied()
    }

    /// Every key on the map, in order of position.
    pub fn keys(&self) -> impl Iterator<Item = (Pos, Key)> + Clone + '_ {
        self.planes.marks.iter().filter_map(|&(pos, cell)| match cell {
            Cell::Key(key) => Some((pos, key)),
            _ => None,
        })
    }

    /// Every door on the map, in order of position.
    pub fn doors(&self) -> impl Iterator<Item = (Pos, Key)> + Clone + '_ {
        self.planes.marks.iter().filter_map(|&(pos, cell)| match cell {
            Cell::Door(key) => Some((pos, key)),
            _ => None,
        })
    }

    /// The kinds of key that lie on the map. Like the two lists above, it takes a pass over the marked cells.
    pub fn key_kinds(&self) -> KeySet {
        self.keys().map(|(_, key)| key).collect()
    }
}

/// Two mazes are equal if their cells are. Takes time linear in them.
impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && self.planes.marks == other.planes.marks
            && self.size.positions().all(|pos| self.terrain(pos) == other.terrain(pos))
    }
}

impl Eq for Maze {}
