//! From cells to a graph of junctions, in one pass down the rows and without walking any corridor.
//!
//! Walking is slow because each step waits for the one before. The sweep instead keeps, for each column,
//! the corridor that runs down out of the rows above: where its other end is, and how long it is so far.
//! A straight run along a row joins two such ends in constant time, and straight cells cost nothing, since
//! lengths are differences of running totals. Bit tricks find the runs, and selects replace the branches.

use std::hint::select_unpredictable as select;

use fearless_simd::Simd;

use super::passages::{Around, Line, Ways};
use super::tolls::Tolls;
use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::plane::ones;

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

/// The port for the corridor that runs down `col` out of the rows so far.
///
/// The four before these are node 0's, which take the writes that a select turns away.
#[inline(always)]
fn open_end(col: u32) -> Port {
    4 + col
}

/// What a port holds until a corridor comes to it.
#[inline(always)]
fn loose(port: Port) -> Link {
    Link { to: port, span: 0 }
}

/// The graph of `ways`, with a node on each of `marks` that is open. The marks come in order.
#[inline(always)]
pub fn sweep<S: Simd>(simd: S, maze: &Maze, ways: &Ways, marks: &[Pos], expected_nodes: usize) -> Junctions {
    let (stride, width, mut tolls) = (ways.across.stride, 64 * ways.across.stride as u32, Tolls::new(maze));
    let [mut marked, mut nodes, mut lefts, mut rights] = std::array::from_fn(|_| vec![0u64; stride]);
    let (mut columns, mut marks) = (vec![0; width as usize + 1], marks.iter().peekable());
    // By column: the port of a run's left end there, and of its right end. It is a node's, or else the open end.
    let mut ports: Vec<[Port; 2]> = (0..width).map(|col| [open_end(col); 2]).collect();

    let unreal = open_end(width) as usize;
    let mut links = Vec::with_capacity(unreal + 4 * expected_nodes);
    let mut bits = Vec::with_capacity(unreal / 4 + expected_nodes);
    links.extend((0..open_end(width)).map(loose));
    bits.resize(unreal / 4, 0);

    for row in 0..maze.size().rows {
        while let Some(pos) = marks.next_if(|pos| pos.row == row) {
            marked[pos.col as usize / 64] |= 1 << (pos.col % 64);
        }
        let across = ways.across.around(row as usize, stride).here;
        let around = ways.upright().around(row as usize, stride);
        find_runs(across, &around, &mut marked, &mut nodes, &mut lefts, &mut rights);
        let (nodes, has_runs) =
            (list(&nodes, &mut columns), rights.iter().fold(0, |all, word| all | word) != 0);
        tolls.advance(simd, row as usize, has_runs);

        let first_node = bits.len() as u32;
        bits.extend(nodes.iter().map(|&col| ways.across.bit(Pos::new(row, col)) as u32));
        links.resize(4 * bits.len(), Link::default());
        let (links, ports) = (&mut links[..], &mut ports[..]);
        for (&col, node) in nodes.iter().zip(first_node..) {
            let [down, right, up, left] = Direction::ALL.map(|side| 4 * node + side as u32);
            let has = |cells: &[u64]| cells[col as usize / 64] >> (col % 64) & 1 == 1;
            let depth = 2 * row + tolls.by_column()(col)[0];
            ports[col as usize] = [right, left];
            // A run takes a loose port for the top of a corridor, and so takes the depth off again.
            for (port, has_run) in [(right, has(&lefts)), (left, has(&rights))] {
                links[port as usize] = select(has_run, Link { to: port, span: depth }, Link::default());
            }
            let above = std::mem::replace(&mut links[open_end(col) as usize], loose(open_end(col)));
            let has_above = above.to != open_end(col);
            join(
                links,
                select(has_above, above.to, 0),
                select(has_above, up, 0),
                above.span.wrapping_add(depth),
            );
            let has_below = has(around.down.words);
            join(
                links,
                select(has_below, open_end(col), 0),
                select(has_below, down, 0),
                depth.wrapping_neg(),
            );
        }
        if has_runs && tolls.is_level() {
            join_runs(simd, links, ports, [&lefts, &rights], row, |_| [0, 0]);
        } else if has_runs {
            join_runs(simd, links, ports, [&lefts, &rights], row, tolls.by_column());
        }
        nodes.iter().for_each(|&col| ports[col as usize] = [open_end(col); 2]);
    }
    links[..unreal].fill(Link::default());
    Junctions { links, bits }
}

/// The columns of a row's `cells`. They are written in pairs, so that the inner loop nearly always runs once.
#[inline(always)]
fn list<'a>(cells: &[u64], columns: &'a mut [u32]) -> &'a [u32] {
    let mut len = 0;
    for (first, words) in (0..).step_by(64).zip(cells.chunks(64)) {
        let used = words.iter().zip(0..).fold(0, |used, (&word, bit)| used | u64::from(word != 0) << bit);
        for word in ones(used) {
            let (mut cells, mut written) = (words[word], len);
            len += cells.count_ones() as usize;
            while cells != 0 {
                for column in &mut columns[written..written + 2] {
                    *column = 64 * (first + word as u32) + cells.trailing_zeros();
                    cells &= cells.wrapping_sub(1);
                }
                written += 2;
            }
        }
    }
    &columns[..len]
}

/// Joins what lies beyond the two ends of each run of `row`. In a function of its own, the loop keeps to registers.
#[inline(never)]
fn join_runs<S: Simd>(
    simd: S,
    links: &mut [Link],
    ports: &[[Port; 2]],
    [lefts, rights]: [&[u64]; 2],
    row: u32,
    tolls: impl Fn(u32) -> [u32; 2],
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            // The next run's left end, which is the next word's first column if this word has no more.
            let mut left = 0;
            for ((&(mut lefts), &(mut rights)), first) in lefts.iter().zip(rights).zip((0..).step_by(64)) {
                let is_between_runs = left >= first;
                left = select(is_between_runs, first + lefts.trailing_zeros(), left);
                lefts &= lefts.wrapping_sub(u64::from(is_between_runs));
                while rights != 0 {
                    let right = first + rights.trailing_zeros();
                    let mut beyond = |col: u32, end: usize| {
                        let (port, [down, along]) = (ports[col as usize][end], tolls(col));
                        let Link { to, span } = std::mem::replace(&mut links[port as usize], loose(port));
                        let depth = 2 * row + down;
                        (
                            port,
                            Link {
                                to,
                                span: span.wrapping_add(select(to == port, depth.wrapping_neg(), depth)),
                            },
                            along,
                        )
                    };
                    let ((_, one, before), (port, other, after)) = (beyond(left, 0), beyond(right, 1));
                    let run = 2 * (right - left) + after - before;
                    // A ring without a node is left out.
                    if one.to != port {
                        join(links, one.to, other.to, run.wrapping_add(one.span).wrapping_add(other.span));
                    }
                    left = first + lefts.trailing_zeros();
                    (lefts, rights) = (lefts & lefts.wrapping_sub(1), rights & (rights - 1));
                }
            }
        },
    );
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
