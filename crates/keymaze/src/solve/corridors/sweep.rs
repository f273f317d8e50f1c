//! From cells to a graph of junctions, in one pass down the rows and without walking any corridor.
//!
//! Walking is slow because each step waits for the one before. The sweep instead keeps, for each column,
//! the corridor that runs down out of the rows above: where its other end is, and how long it is so far.
//! A straight run along a row joins two such ends in constant time, and straight cells cost nothing, since
//! lengths are differences of running totals. Bit tricks find the runs, and selects replace the branches.

use std::hint::select_unpredictable as select;

use fearless_simd::{prelude::*, u32x8};

use super::passages::{Around, Line, Ways};
use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::plane::{Plane, ones};

/// Where a corridor leaves a node: four times the node, plus the [`Direction`].
pub type Port = u32;

/// One end's view of a corridor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// The port at the other end. 0, which is no real node's, if there is no corridor.
    pub to: Port,
    /// Twice the cost from the middle of one end's cell to the middle of the other's: the same both ways.
    pub span: u32,
}

/// Every junction, dead end and mark, with the corridors between them.
#[derive(Debug)]
pub struct Junctions {
    /// By port.
    pub links: Vec<Link>,
    /// Each node's bit in the passages, rising. The first few nodes are not real, and have 0.
    pub bits: Vec<u32>,
}

/// Some cells of one row.
struct Cells {
    words: Vec<u64>,
    columns: Vec<u32>,
}

impl Cells {
    /// Their columns. A word's are written `BATCH` at a time, so that the inner loop nearly always runs once.
    #[inline(always)]
    fn columns<const BATCH: usize>(&mut self) -> &[u32] {
        let mut len = 0;
        for (first, words) in (0..).step_by(64).zip(self.words.chunks(64)) {
            let used = words.iter().zip(0..).fold(0, |used, (&word, bit)| used | u64::from(word != 0) << bit);
            for word in ones(used) {
                let (mut cells, mut written) = (words[word], len);
                len += cells.count_ones() as usize;
                while cells != 0 {
                    for column in &mut self.columns[written..written + BATCH] {
                        *column = 64 * (first + word as u32) + cells.trailing_zeros();
                        cells &= cells.wrapping_sub(1);
                    }
                    written += BATCH;
                }
            }
        }
        &self.columns[..len]
    }
}

/// Twice the tolls from the maze's top edge, and from its left edge, to the middle of each cell of a row.
struct Tolls<'a> {
    digits: Vec<(usize, &'a Plane)>,
    down: Vec<u32>,
    along: Vec<u32>,
}

/// For eight cells' bits: each bit, and each bit plus twice those before it.
static BYTES: [[[u32; 8]; 2]; 256] = {
    let mut table = [[[0; 8]; 2]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][0][bit] = (byte >> bit & 1) as u32;
        table[byte][1][bit] = 2 * (byte % (1 << bit)).count_ones() + table[byte][0][bit];
        index += 1;
    }
    table
};

impl Tolls<'_> {
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, row: usize, has_runs: bool) {
        for (number, &(value, plane)) in self.digits.iter().enumerate() {
            let words = |row: usize| &plane.words()[row * plane.stride()..][..plane.stride()];
            let table = |byte: u8, part: usize| u32x8::from_slice(simd, &BYTES[byte as usize][part]);
            let shift = u32x8::splat(simd, value.ilog2());
            // Only differences count, so the top row may stand in for the one above it.
            let pairs = words(row.saturating_sub(1)).iter().zip(words(row));
            for ((above, here), down) in pairs.zip(self.down.chunks_exact_mut(64)) {
                let bytes = above.to_le_bytes().into_iter().zip(here.to_le_bytes());
                for ((above, here), down) in bytes.zip(down.chunks_exact_mut(8)) {
                    (u32x8::from_slice(simd, down) + ((table(above, 0) + table(here, 0)) << shift))
                        .store_slice(down);
                }
            }
            let (kept, mut before) =
                (u32x8::splat(simd, if number == 0 { 0 } else { u32::MAX }), u32x8::splat(simd, 0));
            for (here, along) in words(row).iter().zip(self.along.chunks_exact_mut(64)).filter(|_| has_runs) {
                for (here, along) in here.to_le_bytes().into_iter().zip(along.chunks_exact_mut(8)) {
                    ((u32x8::from_slice(simd, along) & kept) + ((before + table(here, 1)) << shift))
                        .store_slice(along);
                    before += u32x8::splat(simd, BYTES[here as usize][0][7]) + BYTES[here as usize][1][7];
                }
            }
        }
    }
}

/// The graph of `ways`, with a node on each of `marks` that is open. The marks come in order.
#[inline(always)]
pub fn sweep<S: Simd>(simd: S, maze: &Maze, ways: &Ways, marks: &[Pos], expected_nodes: usize) -> Junctions {
    let (stride, width) = (ways.across.stride, 64 * ways.across.stride);
    let cells = || Cells { words: vec![0; stride], columns: vec![0; width + 8] };
    let (mut nodes, mut lefts, mut rights) = (cells(), cells(), cells());
    let digits = maze.planes().toll_digits().collect();
    let mut tolls = Tolls { digits, down: vec![0; width], along: vec![0; width] };

    // Node 0 takes the writes that a select turns away. Then each column has a port for its open end.
    let open_end = |col: u32| 4 + col;
    let (mut links, mut bits) = (Vec::new(), Vec::new());
    links.reserve(4 + width + 4 * expected_nodes);
    bits.reserve(1 + width / 4 + expected_nodes);
    links.resize(4 + width, Link::default());
    bits.resize(links.len() / 4, 0);
    // For each column with a node in this row, its first port.
    let mut ports: Vec<Port> = vec![0; width];
    let (mut marked, mut marks) = (vec![0u64; stride], marks.iter().peekable());

    for row in 0..maze.size().rows {
        while let Some(pos) = marks.next_if(|pos| pos.row == row) {
            marked[pos.col as usize / 64] |= 1 << (pos.col % 64);
        }
        let across = ways.across.around(row as usize, stride).here;
        let around = ways.upright().around(row as usize, stride);
        find_runs(across, &around, &mut marked, &mut nodes.words, &mut lefts.words, &mut rights.words);
        let (nodes, lefts, rights) = (nodes.columns::<2>(), lefts.columns::<8>(), rights.columns::<8>());
        tolls.advance(simd, row as usize, !lefts.is_empty());
        let (tolls_down, tolls_along) = (&tolls.down[..width], &tolls.along[..width]);
        let has = |side: &[u64], col: u32| side[col as usize / 64] >> (col % 64) & 1 == 1;
        let depth = |col: u32| 2 * row + tolls_down[col as usize];

        let first_node = bits.len() as u32;
        bits.extend(nodes.iter().map(|&col| ways.across.bit(Pos::new(row, col)) as u32));
        links.resize(4 * bits.len(), Link::default());
        let links = &mut links[..];
        for (&col, node) in nodes.iter().zip(first_node..) {
            ports[col as usize] = 4 * node;
            let (above, up) = (links[open_end(col) as usize], has(around.up.words, col));
            let port = select(up, 4 * node + Direction::Up as u32, 0);
            join(links, select(up, above.to, 0), port, above.span.wrapping_add(depth(col)));
            let port = select(has(around.down.words, col), 4 * node + Direction::Down as u32, 0);
            join(links, open_end(col), port, depth(col).wrapping_neg());
        }
        for (&left, &right) in lefts.iter().zip(rights) {
            // Where the corridor that goes on from this end of the run leads, and its span so far.
            let beyond = |col: u32, inward: Direction| {
                let (above, up, node) =
                    (links[open_end(col) as usize], has(around.up.words, col), ports[col as usize]);
                let span = select(up, above.span.wrapping_add(depth(col)), depth(col).wrapping_neg());
                (
                    select(node != 0, node + inward as u32, select(up, above.to, open_end(col))),
                    select(node != 0, 0, span),
                )
            };
            let ((one, one_span), (other, other_span)) =
                (beyond(left, Direction::Right), beyond(right, Direction::Left));
            let run = 2 * (right - left) + tolls_along[right as usize] - tolls_along[left as usize];
            join(links, one, other, run.wrapping_add(one_span).wrapping_add(other_span));
        }
        nodes.iter().for_each(|&col| ports[col as usize] = 0);
    }
    links[..4 + width].fill(Link::default());
    Junctions { links, bits }
}

/// Sets a row's nodes and the two ends of each of its runs, and clears `marked`.
///
/// Forcing it inline would hide that the slices lie apart, and it would not be vectorised.
#[inline]
fn find_runs(
    across: Line<'_>,
    upright: &Around<'_>,
    marked: &mut [u64],
    nodes: &mut [u64],
    lefts: &mut [u64],
    rights: &mut [u64],
) {
    let len = across.words.len();
    let (marked, nodes, lefts, rights) =
        (&mut marked[..len], &mut nodes[..len], &mut lefts[..len], &mut rights[..len]);
    for word in 0..len {
        let (here, (left, right)) = (across.words[word] | upright.here.words[word], across.sides(word));
        let (up, down) = (upright.up.words[word], upright.down.words[word]);
        let two_ways = !(left ^ right ^ up ^ down) & (left | right | up) & !(left & right & up);
        nodes[word] = here & (!two_ways | std::mem::take(&mut marked[word]));
        let run_ends = nodes[word] | here & (left ^ right);
        (lefts[word], rights[word]) = (run_ends & right, run_ends & left);
    }
}

#[inline(always)]
pub fn join(links: &mut [Link], one: Port, other: Port, span: u32) {
    links[one as usize] = Link { to: other, span };
    links[other as usize] = Link { to: one, span };
}
