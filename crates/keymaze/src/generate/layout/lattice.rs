//! The nodes and links of a maze of corridors, and how they become cells.
//!
//! A node takes the cell at an odd row and column, and a link the cell between two nodes, so a lattice
//! fills an odd size exactly. An even side has one line to spare. It goes to a seam, one line of walls
//! that is drawn twice: links across the seam grow by a cell, and walls along it zigzag between its two
//! lines. So no loop appears, and the outer wall stays one cell thick.

use crate::generate::Random;
use crate::generate::draft::Draft;
use crate::generate::flood::around;
use crate::generate::random::share_of;
use crate::{Cell, Direction, Pos, Size};

/// A node's low four bits are its links, one for each of `Direction::ALL`.
const LINKS: u8 = 0b1111;
const DOWN: usize = Direction::Down as usize;
const RIGHT: usize = Direction::Right as usize;
const OPEN: u8 = 1 << 4;
/// The cell diagonally below and right of the node is floor, as within a room.
const NO_PILLAR: u8 = 1 << 5;
/// The ring of nodes around the lattice, which spares every walk a test for the edge.
const OUTSIDE: u8 = 1 << 6;

#[derive(Debug)]
pub(super) struct Lattice {
    pub rows: usize,
    pub cols: usize,
    nodes: Vec<u8>,
}

impl Lattice {
    /// The largest lattice that `size` holds, with every node still solid.
    pub fn within(size: Size) -> Self {
        let (rows, cols) = ((size.rows as usize - 1) / 2, (size.cols as usize - 1) / 2);
        let mut lattice = Self { rows, cols, nodes: vec![OUTSIDE; (rows + 2) * (cols + 2)] };
        lattice.all().for_each(|node| lattice.nodes[node] = 0);
        lattice
    }

    /// More than the number of any node.
    pub fn bound(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, row: usize, col: usize) -> usize {
        (row + 1) * (self.cols + 2) + col + 1
    }

    pub fn all(&self) -> impl Iterator<Item = usize> + use<> {
        let cols = self.cols;
        (1..=self.rows).flat_map(move |row| row * (cols + 2) + 1..row * (cols + 2) + 1 + cols)
    }

    pub fn any(&self, random: &mut Random) -> usize {
        self.node(random.below(self.rows), random.below(self.cols))
    }

    #[inline]
    pub fn next(&self, node: usize, side: usize) -> usize {
        around(node, self.cols + 2)[side]
    }

    #[inline]
    pub fn is_inside(&self, node: usize) -> bool {
        self.nodes[node] & OUTSIDE == 0
    }

    #[inline]
    pub fn is_solid(&self, node: usize) -> bool {
        self.nodes[node] == 0
    }

    #[inline]
    pub fn is_open(&self, node: usize) -> bool {
        self.nodes[node] & OPEN != 0
    }

    #[inline]
    pub fn is_linked(&self, node: usize, side: usize) -> bool {
        self.nodes[node] >> side & 1 == 1
    }

    #[inline]
    pub fn open(&mut self, node: usize) {
        self.nodes[node] |= OPEN;
    }

    pub fn clear_pillar(&mut self, node: usize) {
        self.nodes[node] |= NO_PILLAR;
    }

    /// Opens `node`, its neighbour on `side` and the way between them. Gives the neighbour.
    #[inline]
    pub fn link(&mut self, node: usize, side: usize) -> usize {
        let next = self.next(node, side);
        self.nodes[node] |= OPEN | 1 << side;
        self.nodes[next] |= OPEN | 1 << (side ^ 2);
        next
    }

    /// Puts a wall between `node` and its neighbour on `side`. Gives the neighbour.
    pub fn unlink(&mut self, node: usize, side: usize) -> usize {
        let next = self.next(node, side);
        self.nodes[node] &= !(1 << side);
        self.nodes[next] &= !(1 << (side ^ 2));
        next
    }

    /// One of the sides of `node` whose neighbour is `wanted`, if any is.
    #[inline]
    pub fn any_side(
        &self,
        node: usize,
        random: &mut Random,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (mut sides, mut count) = ([0; 4], 0);
        for side in 0..4 {
            sides[count] = side;
            count += usize::from(wanted(self.next(node, side)));
        }
        (count > 0).then(|| random.pick(&sides[..count]))
    }

    /// Each wall between two nodes that are `wanted`, as the upper or left node and its side.
    pub fn walls(&self, wanted: impl Fn(usize) -> bool) -> Vec<(u32, u8)> {
        let mut walls = Vec::new();
        for node in self.all().filter(|&node| wanted(node)) {
            for side in [DOWN, RIGHT] {
                if !self.is_linked(node, side) && wanted(self.next(node, side)) {
                    walls.push((node as u32, side as u8));
                }
            }
        }
        walls
    }

    /// Fills up to `most` dead ends, those that filling makes among them, but none that is `kept`.
    pub fn fill_dead_ends(&mut self, most: usize, random: &mut Random, kept: impl Fn(usize) -> bool) {
        let dead_end = |nodes: &[u8], node: usize| (nodes[node] & LINKS).is_power_of_two() && !kept(node);
        let mut ends: Vec<usize> = self.all().filter(|&node| dead_end(&self.nodes, node)).collect();
        for _ in 0..most {
            let Some(node) = random.take(&mut ends).filter(|&node| dead_end(&self.nodes, node)) else {
                return;
            };
            let next = self.unlink(node, self.nodes[node].trailing_zeros() as usize);
            self.nodes[node] = 0;
            ends.extend(dead_end(&self.nodes, next).then_some(next));
        }
    }

    /// Opens a share of the walls that stand between two open nodes.
    pub fn add_loops(&mut self, share: f64, random: &mut Random) {
        let mut spare = if share > 0.0 { self.walls(|node| self.is_open(node)) } else { Vec::new() };
        for _ in 0..share_of(spare.len(), share) {
            let (node, side) = random.take(&mut spare).expect("a share is at most the whole");
            self.link(node as usize, side.into());
        }
    }

    /// The cells, at the size that the lattice was made for. Without `zigzag`, a seam's walls stay thick.
    pub fn draft(&self, size: Size, zigzag: bool, random: &mut Random) -> Draft {
        let (down, across) = (Axis::new(size.rows, random), Axis::new(size.cols, random));
        let mut draft = Draft::solid(size);
        for (row, cells) in draft.cells.chunks_exact_mut(size.cols as usize).enumerate() {
            let line = down.line(row as u32);
            let nodes = &self.nodes[line.div_ceil(2) * (self.cols + 2)..];
            let masks = if line % 2 == 1 { [1 << RIGHT, OPEN] } else { [NO_PILLAR, 1 << DOWN] };
            for (col, cell) in cells.iter_mut().enumerate() {
                let line = across.line(col as u32);
                *cell =
                    [Cell::Wall, Cell::FLOOR][usize::from(nodes[line.div_ceil(2)] & masks[line % 2] != 0)];
            }
        }
        if zigzag {
            down.notch(&across, &mut draft, random, Pos::new);
            across.notch(&down, &mut draft, random, |col, row| Pos::new(row, col));
        }
        draft
    }
}

/// How the rows, or the columns, of the cells stand to the lines of the lattice.
#[derive(Debug)]
struct Axis {
    len: u32,
    /// The line of walls that is drawn twice, if the length is even.
    seam: Option<u32>,
}

impl Axis {
    fn new(len: u32, random: &mut Random) -> Self {
        // A length of 4 has no inner wall, so its seam is the last line.
        let seam = len.is_multiple_of(2).then(|| 2 * random.between(1..=(len / 2 - 2).max(1)));
        Self { len, seam }
    }

    #[inline]
    fn line(&self, at: u32) -> usize {
        (at - u32::from(self.seam.is_some_and(|seam| at > seam))) as usize
    }

    /// Thins each double wall of the seam by a notch from one of the two nodes that it parts.
    fn notch(&self, other: &Self, draft: &mut Draft, random: &mut Random, pos: impl Fn(u32, u32) -> Pos) {
        let Some(seam) = self.seam else { return };
        for along in (0..other.len).filter(|&along| other.line(along) % 2 == 1) {
            let far_side = seam + 2 < self.len && random.one_in(2);
            draft.cells[draft.size.index(pos(seam + u32::from(far_side), along))] = Cell::FLOOR;
        }
    }
}
