//! Held and Karp's lower bound.
//!
//! A path from one stop through some devices to the end is a spanning tree of those devices with two
//! more edges, so it is no shorter than the least tree with the least two such edges: a 1-tree. Charging
//! a penalty for each edge at a device adds the same to every path, which has two there, but changes the
//! least 1-tree. Any penalties thus give a true bound, and good ones a close one. Distances are scaled to
//! 27 bits and rounded down, so Prim's algorithm runs over whole rows in vectors of 32-bit lanes.

use fearless_simd::{Level, dispatch};

use super::table::Table;

/// No scaled distance or penalty is larger.
pub const LARGEST: i32 = 1 << 27;
/// As a penalty, this keeps a stop from ever being the nearest.
const BARRED: i32 = 1 << 30;
/// The most binary places that a scaled distance has.
const PLACES: u32 = 16;
/// Rows are padded to whole vectors.
const LANES: usize = 16;

#[derive(Debug)]
pub struct Relaxation {
    pub stops: usize,
    /// For each stop. Those of the start and the end stay zero.
    pub penalties: Vec<i32>,
    /// The last 1-tree, as edges from a stop already in it to a new one. The two outer edges come last.
    pub tree: Vec<(usize, usize)>,
    /// Distances times 2^(PLACES - shift), in rows of `penalties.len()`.
    weights: Vec<i32>,
    shift: u32,
    /// Prim's state for each stop: its penalty until it joins the tree, and its cheapest edge to the tree.
    waiting: Vec<i32>,
    cheapest: Vec<i32>,
    parents: Vec<u32>,
    level: Level,
}

impl Relaxation {
    pub fn new(table: &Table) -> Self {
        let (stops, width) = (table.end() + 1, (table.end() + 1).next_multiple_of(LANES));
        let shift = (table.longest() << PLACES).max(1).bit_width().saturating_sub(LARGEST.ilog2());
        let mut weights = vec![0; stops * width];
        for (a, row) in weights.chunks_exact_mut(width).enumerate() {
            (0..stops).for_each(|b| row[b] = (table.get(a, b) << PLACES >> shift) as i32);
        }
        let (penalties, waiting, cheapest) = (vec![0; width], vec![0; width], vec![0; width]);
        let (tree, parents, level) = (Vec::new(), vec![0; width], Level::new());
        Self { stops, penalties, tree, weights, shift, waiting, cheapest, parents, level }
    }

    pub fn end(&self) -> usize {
        self.stops - 1
    }

    /// A length in the scale of the weights, rounded down.
    pub fn scale(&self, length: u64) -> i64 {
        (length << PLACES >> self.shift) as i64
    }

    /// A scaled bound as a length, rounded up since lengths are whole.
    pub fn unscale(&self, bound: i64) -> u64 {
        ((bound.max(0) as u64) << self.shift).div_ceil(1 << PLACES)
    }

    /// The scaled distance with the penalties of both ends.
    #[inline]
    pub fn cost(&self, a: usize, b: usize) -> i32 {
        self.weights[a * self.penalties.len() + b] + self.penalties[a] + self.penalties[b]
    }

    /// A scaled bound on the paths from `from` through `devices`, at least one, to the end.
    pub fn bound(&mut self, from: usize, devices: impl Iterator<Item = usize> + Clone) -> i64 {
        self.waiting.fill(BARRED);
        devices.clone().for_each(|device| self.waiting[device] = self.penalties[device]);
        let root = devices.clone().next().expect("there is a device to visit");
        let count = devices.clone().count();
        dispatch!(self.level, _ => self.grow_tree(root, count));
        for outer in [from, self.end()] {
            let nearest = devices.clone().min_by_key(|&device| self.cost(outer, device)).unwrap_or(root);
            self.tree.push((nearest, outer));
        }
        let charged: i64 = self.tree.iter().map(|&(a, b)| i64::from(self.cost(a, b))).sum();
        let penalties: i64 = devices.map(|device| i64::from(self.penalties[device])).sum();
        charged - 2 * penalties - i64::from(self.penalties[from])
    }

    /// Prim's algorithm over the `count` stops that wait.
    #[inline(always)]
    fn grow_tree(&mut self, root: usize, count: usize) {
        let width = self.penalties.len();
        self.tree.clear();
        self.cheapest.fill(i32::MAX);
        let mut newest = root;
        for _ in 1..count {
            (self.waiting[newest], self.cheapest[newest]) = (BARRED, i32::MAX);
            let row = &self.weights[newest * width..][..width];
            let least = relax(
                row,
                &self.waiting,
                &mut self.cheapest,
                &mut self.parents,
                self.penalties[newest],
                newest as u32,
            );
            let has_least =
                |lanes: &[i32; LANES]| lanes.iter().fold(false, |found, &cost| found | (cost == least));
            let first = LANES * self.cheapest.as_chunks().0.iter().position(has_least).unwrap_or(0);
            newest = first + self.cheapest[first..].iter().position(|&cost| cost == least).unwrap_or(0);
            self.tree.push((self.parents[newest] as usize, newest));
        }
    }
}

/// Offers every stop an edge from `newest`, and gives the least cost at which one can join the tree.
#[inline(always)]
fn relax(
    row: &[i32],
    waiting: &[i32],
    cheapest: &mut [i32],
    parents: &mut [u32],
    penalty: i32,
    newest: u32,
) -> i32 {
    let mut least = i32::MAX;
    for (((weight, waiting), cheapest), parent) in row.iter().zip(waiting).zip(cheapest).zip(parents) {
        let cost = weight + waiting + penalty;
        // A mask, since a conditional store would be a slow masked one.
        let better = 0u32.wrapping_sub(u32::from(cost < *cheapest));
        *parent ^= (*parent ^ newest) & better;
        *cheapest = cost.min(*cheapest);
        least = least.min(*cheapest);
    }
    least
}
