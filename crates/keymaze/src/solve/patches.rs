//! Small pieces of a maze, copied out as a stroll comes to them, so that it takes no time for the rest.

use crate::grid::Pos;
use crate::plane::Plane;
use crate::rules::{Cell, KeySet};

const ROWS: u32 = 30;
/// With a cell of margin on each side, a row is one word.
const COLS: u32 = 62;
/// Marks are skipped so many at a time, where a row is full of them.
const CHUNK: usize = 64;

/// Some cells with a margin round them, as one who holds `keys` knows them.
pub struct Patch {
    corner: Pos,
    pub keys: KeySet,
    /// The open cells that have not been settled. Those of the margin never are.
    pub free: [u64; ROWS as usize + 2],
    /// The cells that have a mark.
    marked: [u64; ROWS as usize + 2],
}

impl Patch {
    /// The row and the bit of `pos`, unless that lies outside or in the margin.
    #[inline(always)]
    fn place(&self, pos: Pos) -> Option<(usize, u32)> {
        let (row, col) = (pos.row.wrapping_sub(self.corner.row), pos.col.wrapping_sub(self.corner.col));
        (row < ROWS && col < COLS).then(|| (row as usize + 1, col + 1))
    }

    /// Copies out the patch that has `pos`.
    fn new(open: &Plane, marks: &[(Pos, Cell)], pos: Pos, keys: KeySet) -> Self {
        let corner = Pos::new(pos.row / ROWS * ROWS, pos.col / COLS * COLS);
        let row_length = 64 * open.stride() as isize;
        let first = open.number(corner) as isize - row_length - 1;
        let free = std::array::from_fn(|row| open.word_from(first + row as isize * row_length));
        let mut patch = Self { corner, keys, free, marked: [0; _] };

        let [top, end] = [0, ROWS].map(|rows| marks.partition_point(|(pos, _)| pos.row < corner.row + rows));
        for marks in marks[top..end].chunks(CHUNK) {
            let (first, last) = (marks[0].0, marks[marks.len() - 1].0);
            if first.row < last.row || first.col < corner.col + COLS && last.col >= corner.col {
                for &(pos, _) in marks {
                    if let Some((row, bit)) = patch.place(pos) {
                        patch.marked[row] |= 1 << bit;
                    }
                }
            }
        }
        patch
    }
}

pub struct Patches<'a> {
    open: &'a Plane,
    marks: &'a [(Pos, Cell)],
    pub all: Vec<Patch>,
}

impl<'a> Patches<'a> {
    /// The patches of the cells `open` with `marks` on them. The first has `start`, and no keys.
    pub fn new(open: &'a Plane, marks: &'a [(Pos, Cell)], start: Pos) -> Self {
        Self { open, marks, all: vec![Patch::new(open, marks, start, KeySet::EMPTY)] }
    }

    /// The patch, the row and the bit that a move from the patch `from` onto `pos` comes to, unless a door bars it.
    #[inline(always)]
    pub fn enter(&mut self, from: u16, pos: Pos) -> Option<(u16, usize, u32)> {
        let patch = &self.all[usize::from(from)];
        match patch.place(pos) {
            Some((row, bit)) if patch.marked[row] >> bit & 1 == 0 => Some((from, row, bit)),
            _ => self.change(patch.keys, pos),
        }
    }

    /// The same for a cell that lies in another patch, or has a mark.
    #[inline(never)]
    fn change(&mut self, keys: KeySet, pos: Pos) -> Option<(u16, usize, u32)> {
        let mark = self.marks.binary_search_by_key(&pos, |&(pos, _)| pos);
        let (_, keys) = mark.map_or(Cell::FLOOR, |mark| self.marks[mark].1).enter(keys)?;
        let known = self.all.iter().rposition(|patch| patch.keys == keys && patch.place(pos).is_some());
        let number = known.unwrap_or_else(|| {
            self.all.push(Patch::new(self.open, self.marks, pos, keys));
            self.all.len() - 1
        });
        self.all[number].place(pos).map(|(row, bit)| (number as u16, row, bit))
    }
}
