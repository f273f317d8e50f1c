//! Positions, sizes, directions and a plain two-dimensional array.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// A cell's place, counted from 0 at the top left.
///
/// As text it is `ROW,COL` counted from 1, the way people read a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, from 0.
    pub row: u32,
    /// The column, from 0.
    pub col: u32,
}

impl Pos {
    /// The position one move away, which wraps round past the edge of the numbers.
    #[inline]
    pub(crate) const fn moved(self, direction: Direction) -> Self {
        let (down, right) = direction.delta();
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The position at `row` and `col`, both counted from 0.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The number of moves to `other` on an empty grid.
    pub const fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }
}

/// The height and width of a grid. As text it is `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub cols: u32,
}

impl Size {
    /// A size of `rows` by `cols`.
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols }
    }

    /// The number of cells.
    pub const fn cells(self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    /// Whether `pos` lies on the grid.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Whether `pos` lies in the first or last row or column.
    pub const fn on_border(self, pos: Pos) -> bool {
        self.contains(pos)
            && (pos.row == 0 || pos.col == 0 || pos.row == self.rows - 1 || pos.col == self.cols - 1)
    }

    /// The cell one move from `pos`, if it lies on the grid.
    #[inline]
    pub fn step(self, pos: Pos, direction: Direction) -> Option<Pos> {
        let next = pos.moved(direction);
        self.contains(next).then_some(next)
    }

    /// The cells one move from `pos`, in the order of [`Direction::ALL`].
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(pos, direction))
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// The positions on the border, row by row, without a pass over those inside it.
    pub(crate) fn border(self) -> impl Iterator<Item = Pos> {
        let Self { rows, cols } = self;
        (0..rows).flat_map(move |row| {
            let step = if row == 0 || row == rows - 1 { 1 } else { (cols - 1).max(1) };
            (0..cols).step_by(step as usize).map(move |col| Pos::new(row, col))
        })
    }

    /// The place of `pos` in [`Size::positions`]. It is not checked to lie on the grid.
    #[inline]
    pub const fn index(self, pos: Pos) -> usize {
        pos.row as usize * self.cols as usize + pos.col as usize
    }

    /// The inverse of [`Size::index`]. Panics if there is no column.
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new((index / self.cols as usize) as u32, (index % self.cols as usize) as u32)
    }
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the next row.
    Down,
    /// To the next column.
    Right,
    /// To the previous row.
    Up,
    /// To the previous column.
    Left,
}

impl Direction {
    /// The four moves, in the order `DRUL`. `direction as usize` is a place in this array.
    pub const ALL: [Self; 4] = [Self::Down, Self::Right, Self::Up, Self::Left];

    /// The move that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The change of row and of column.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(1, 0), (0, 1), (-1, 0), (0, -1)][self as usize]
    }

    /// `D`, `R`, `U` or `L`.
    #[inline]
    pub const fn letter(self) -> char {
        b"DRUL"[self as usize] as char
    }

    /// The inverse of [`Direction::letter`].
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }
}

/// One value for each cell of a rectangle, indexed by [`Pos`]. Indexing panics off the grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.cells() as usize] }
    }

    /// A grid with `value(pos)` in each cell, asked for row by row.
    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Self {
        let mut values = Vec::with_capacity(size.cells() as usize);
        size.positions().map(value).for_each(|value| values.push(value));
        Self { size, values }
    }

    /// A grid of `values`, given row by row, or `None` if there is not exactly one for each cell.
    pub fn from_vec(size: Size, values: Vec<T>) -> Option<Self> {
        (values.len() as u64 == size.cells()).then_some(Self { size, values })
    }

    /// The height and width.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `pos`, or `None` off the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// All values, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, to change.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks_exact(self.size.cols.max(1) as usize)
    }

    /// Each position with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.positions().zip(&self.values)
    }
}

/// Panics off the grid.
impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        assert!(pos.col < self.size.cols, "a position off the grid");
        &self.values[self.size.index(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        assert!(pos.col < self.size.cols, "a position off the grid");
        &mut self.values[self.size.index(pos)]
    }
}

/// Text that is no position or no size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseGridError {
    /// It is not `ROW,COL`.
    #[error("a position is ROW,COL, counted from 1 at the top left, as in 2,5")]
    Pos,
    /// It is not `ROWSxCOLS`.
    #[error("a size is ROWSxCOLS, both at least 1, as in 21x41")]
    Size,
}

fn positive_pair(text: &str, separators: &[char]) -> Option<(u32, u32)> {
    let positive = |part: &str| part.trim().parse().ok().filter(|&number| number > 0);
    let (first, second) = text.split_once(separators)?;
    Some((positive(first)?, positive(second)?))
}

impl FromStr for Pos {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
        let (row, col) = positive_pair(bare, &[',']).ok_or(ParseGridError::Pos)?;
        Ok(Self::new(row - 1, col - 1))
    }
}

impl FromStr for Size {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, cols) = positive_pair(text, &['x', 'X', '×']).ok_or(ParseGridError::Size)?;
        Ok(Self::new(rows, cols))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", u64::from(self.row) + 1, u64::from(self.col) + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
