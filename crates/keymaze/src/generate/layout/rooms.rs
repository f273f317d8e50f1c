//! Rooms and corridors: a room in each plot, a maze between them, and the maze's dead ends filled in.

use super::lattice::Lattice;
use super::trees::{Area, kruskal};
use crate::generate::Random;

pub(super) fn rooms(lattice: &mut Lattice, random: &mut Random) {
    // A plot's side runs from this many nodes to just under twice as many. A small map gets small plots.
    let least = ((lattice.rows * lattice.cols).isqrt() / 4).clamp(2, 5);
    let mut in_room = vec![false; lattice.bound()];
    let mut plots = vec![Area::whole(lattice)];
    while let Some(plot) = plots.pop() {
        if plot.rows.max(plot.cols) >= 2 * least {
            plots.extend(plot.split(least, random));
            continue;
        }
        let (top, rows) = shrink(plot.top, plot.rows, lattice.rows, random);
        let (left, cols) = shrink(plot.left, plot.cols, lattice.cols, random);
        let room = Area { top, left, rows, cols };
        room.clear(lattice);
        room.places().for_each(|(row, col)| in_room[lattice.node(row, col)] = true);
    }
    kruskal(lattice, random);
    lattice.fill_dead_ends(usize::MAX, random, |node| in_room[node]);
}

/// The first node and the length of a room's side, within a plot's side. A plot at the edge of the map,
/// which is `whole` nodes long, keeps its room at that edge, so that no dead rock lines the outer wall.
fn shrink(first: usize, len: usize, whole: usize, random: &mut Random) -> (usize, usize) {
    let slack = if len <= 2 || len == whole { 0 } else { 1 + random.below((len - 1) / 2) };
    let offset = random.below(slack + 1);
    let offset = if first == 0 {
        0
    } else if first + len == whole {
        slack
    } else {
        offset
    };
    (first + offset, len - slack)
}
