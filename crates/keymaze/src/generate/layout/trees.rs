//! Five ways to join every node by exactly one way. None recurses.

use super::lattice::Lattice;
use crate::Direction::{Down, Right, Up};
use crate::generate::Random;

/// Walks on at random until it is stuck, then backs up to the last node with a solid neighbour.
pub(super) fn backtracker(lattice: &mut Lattice, random: &mut Random) {
    let first = lattice.any(random);
    lattice.open(first);
    let mut trail = vec![first as u32];
    while let Some(&node) = trail.last() {
        match lattice.any_side(node as usize, random, |next| lattice.is_solid(next)) {
            Some(side) => trail.push(lattice.link(node as usize, side) as u32),
            None => drop(trail.pop()),
        }
    }
}

/// Opens the walls in random order, each unless its two sides are joined already. Keeps earlier links.
pub(super) fn kruskal(lattice: &mut Lattice, random: &mut Random) {
    let mut parts = Parts((0..lattice.bound() as u32).collect());
    for node in lattice.all() {
        lattice.open(node);
        for side in [Down as usize, Right as usize].into_iter().filter(|&side| lattice.is_linked(node, side))
        {
            parts.join(node, lattice.next(node, side));
        }
    }
    let mut walls = lattice.walls(|node| lattice.is_inside(node));
    random.shuffle(&mut walls);
    for (node, side) in walls.into_iter().map(|(node, side)| (node as usize, usize::from(side))) {
        if parts.join(node, lattice.next(node, side)) {
            lattice.link(node, side);
        }
    }
}

/// Disjoint sets of nodes: each node names another of its set, and the least names itself.
struct Parts(Vec<u32>);

impl Parts {
    fn root(&mut self, mut node: usize) -> usize {
        while self.0[node] as usize != node {
            self.0[node] = self.0[self.0[node] as usize];
            node = self.0[node] as usize;
        }
        node
    }

    /// Says whether the two were apart.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other) as u32;
        one != other
    }
}

/// From each solid node, walks at random until it meets the maze, and carves that walk less its loops.
pub(super) fn wilson(lattice: &mut Lattice, random: &mut Random) {
    if lattice.rows.max(lattice.cols) > 16 * lattice.rows.min(lattice.cols) {
        spine(lattice, random);
    } else {
        lattice.open(lattice.node(lattice.rows / 2, lattice.cols / 2));
    }
    // Only the last way out of each node is kept, which erases the loops.
    let mut left_by = vec![0u8; lattice.bound()];
    for first in lattice.all() {
        let mut node = first;
        while lattice.is_solid(node) {
            let side = random.below(4);
            left_by[node] = side as u8;
            node = Some(lattice.next(node, side)).filter(|&next| lattice.is_inside(next)).unwrap_or(node);
        }
        let met = std::mem::replace(&mut node, first);
        while node != met {
            node = lattice.link(node, left_by[node].into());
        }
    }
}

/// A path from end to end of a narrow strip, along which a random walk would take quadratic time.
fn spine(lattice: &mut Lattice, random: &mut Random) {
    let (onward, aside) = if lattice.rows > lattice.cols { (Down, Right) } else { (Right, Up) };
    let mut node = lattice.node(0, 0);
    while lattice.is_inside(lattice.next(node, onward as usize)) {
        node = lattice.link(node, onward as usize);
        let side = random.pick(&[aside, aside.opposite()]) as usize;
        while random.one_in(2) && lattice.is_solid(lattice.next(node, side)) {
            node = lattice.link(node, side);
        }
    }
}

/// Grows from one node, each time into a random node on its rim.
pub(super) fn prim(lattice: &mut Lattice, random: &mut Random) {
    lattice.open(lattice.any(random));
    grow(lattice, random);
}

/// Joins every solid node to the open ones, as [`prim`] does.
pub(super) fn grow(lattice: &mut Lattice, random: &mut Random) {
    let (mut rim, mut listed) = (Vec::new(), vec![false; lattice.bound()]);
    let mut list_neighbours = |lattice: &Lattice, node: usize, rim: &mut Vec<u32>| {
        for next in (0..4).map(|side| lattice.next(node, side)) {
            if lattice.is_solid(next) && !std::mem::replace(&mut listed[next], true) {
                rim.push(next as u32);
            }
        }
    };
    lattice
        .all()
        .filter(|&node| lattice.is_open(node))
        .for_each(|node| list_neighbours(lattice, node, &mut rim));
    while let Some(node) = random.take(&mut rim).map(|node| node as usize) {
        let side = lattice.any_side(node, random, |next| lattice.is_open(next));
        lattice.link(node, side.expect("the rim touches the maze"));
        list_neighbours(lattice, node, &mut rim);
    }
}

/// Splits the area by a wall with one gap, and then each half, until only corridors are left.
pub(super) fn division(lattice: &mut Lattice, random: &mut Random) {
    let mut areas = vec![Area::whole(lattice)];
    while let Some(area) = areas.pop() {
        if area.rows == 1 || area.cols == 1 {
            area.clear(lattice);
            continue;
        }
        let halves @ [first, _] = area.split(1, random);
        if first.rows < area.rows {
            lattice.link(
                lattice.node(area.top + first.rows - 1, area.left + random.below(area.cols)),
                Down as usize,
            );
        } else {
            lattice.link(
                lattice.node(area.top + random.below(area.rows), area.left + first.cols - 1),
                Right as usize,
            );
        }
        areas.extend(halves);
    }
}

/// A rectangle of nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Area {
    pub fn whole(lattice: &Lattice) -> Self {
        Self { top: 0, left: 0, rows: lattice.rows, cols: lattice.cols }
    }

    /// Cuts across the longer side, which must be at least twice `least`, leaving `least` to each part.
    pub fn split(self, least: usize, random: &mut Random) -> [Self; 2] {
        let tall = self.rows > self.cols || self.rows == self.cols && random.one_in(2);
        let cut = least + random.below(self.rows.max(self.cols) - 2 * least + 1);
        if tall {
            [Self { rows: cut, ..self }, Self { top: self.top + cut, rows: self.rows - cut, ..self }]
        } else {
            [Self { cols: cut, ..self }, Self { left: self.left + cut, cols: self.cols - cut, ..self }]
        }
    }

    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (self.top..self.top + self.rows)
            .flat_map(move |row| (self.left..self.left + self.cols).map(move |col| (row, col)))
    }

    /// Makes it all floor.
    pub fn clear(self, lattice: &mut Lattice) {
        for (row, col) in self.places() {
            let node = lattice.node(row, col);
            let (down, right) = (row + 1 < self.top + self.rows, col + 1 < self.left + self.cols);
            lattice.open(node);
            if down {
                lattice.link(node, Down as usize);
            }
            if right {
                lattice.link(node, Right as usize);
            }
            if down && right {
                lattice.clear_pillar(node);
            }
        }
    }
}
