//! A maze whose one route covers most of the floor, for the pack's speed test.
//!
//! No random spanning tree has so long a route. The outline of a tree has: draw a tree at half the scale,
//! and the corridor that runs round it passes four nodes for each of the tree's, in one closed ring. The
//! tree is pruned first, and branches grow from the ring into the gaps that this leaves.

use super::lattice::Lattice;
use super::trees::{Area, grow, kruskal};
use crate::generate::Random;
use crate::generate::draft::Draft;
use crate::{Cell, Size};

/// A maze of `side` × `side` cells, one more than a multiple of 4, with its start and exit. The ring takes
/// three quarters of the floor, and the route at least 65% of the floor.
pub(in crate::generate) fn winding(side: u32, random: &mut Random) -> Draft {
    let size = Size::new(side, side);
    let mut tree = Lattice::within(Size::new(side.div_ceil(2), side.div_ceil(2)));
    kruskal(&mut tree, random);
    let corner = tree.node(0, 0);
    tree.fill_dead_ends(tree.rows * tree.cols / 4, random, |node| node == corner);

    let mut lattice = Lattice::within(size);
    // For each of `Direction::ALL`: the two of a block's four nodes that lie on that side, and the way
    // from the first to the second.
    let sides = [((1, 0), (1, 1), 1), ((0, 1), (1, 1), 0), ((0, 0), (0, 1), 1), ((0, 0), (1, 0), 0)];
    for (row, col) in Area::whole(&tree).places() {
        let block = tree.node(row, col);
        for (side, (first, second, along)) in sides.into_iter().enumerate().filter(|_| tree.is_open(block)) {
            let [first, second] =
                [first, second].map(|(down, right)| lattice.node(2 * row + down, 2 * col + right));
            if tree.is_linked(block, side) {
                lattice.link(first, side);
                lattice.link(second, side);
            } else {
                lattice.link(first, along);
            }
        }
    }
    lattice.unlink(lattice.node(0, 0), 0);
    grow(&mut lattice, random);

    let mut draft = lattice.draft(size, false, random);
    let start = draft.cols() + 1;
    let long_enough = draft.floor().count() as u32 / 100 * 65;
    let steps = draft.steps_from(start);
    let far = steps.reached().filter(|&(_, steps)| steps >= long_enough);
    let (exit, _) = far
        .max_by_key(|&(at, _)| size.pos(at).manhattan(size.pos(start)))
        .expect("the ring is longer than the route must be");
    (draft.cells[start], draft.cells[exit]) = (Cell::Start, Cell::Exit);
    draft
}
