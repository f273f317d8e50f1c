//! Which space suits a maze, by counting its loops.
//!
//! A connected graph has one loop for each edge beyond a tree's. Few loops a cell mean corridors, which
//! shrink to a small graph. Many mean open ground, where a graph would have a node for nearly every cell.

use fearless_simd::{Level, dispatch};

use super::corridors::BYTES_A_NODE;
use crate::maze::Maze;

/// One row in so many is counted. It is odd, because mazes repeat every second row.
const SAMPLE: usize = 7;
/// Below one loop in so many open cells, the graph is the faster space.
const CELLS_A_LOOP: u64 = 14;

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    open_cells: u64,
    loops: u64,
    /// Whether the cost of every cell together, doubled, fits in 32 bits.
    pub has_small_costs: bool,
}

impl Shape {
    pub fn new(maze: &Maze, level: Level) -> Self {
        let (planes, stride) = (maze.planes(), maze.planes().open.stride());
        let sample = if maze.size().rows < 256 { 1 } else { SAMPLE };
        let (mut cells, mut edges) = (0, 0);
        dispatch!(level, _ => for rows in planes.open.words().chunks(sample * stride).zip((1..).step_by(sample)) {
            let (row, below) = (&rows.0[..stride], planes.open.words().get(rows.1 * stride..).unwrap_or_default());
            let count = |word: u64| u64::from(word.count_ones());
            cells += row.iter().map(|&word| count(word)).sum::<u64>();
            edges += row.iter().map(|word| count(word & word >> 1)).sum::<u64>();
            edges += row.iter().zip(&row[1..]).map(|(word, next)| word >> 63 & next).sum::<u64>();
            edges += row.iter().zip(below).map(|(word, under)| count(word & under)).sum::<u64>();
        });
        let dearest = 1 + planes.toll_digits().map(|(value, _)| value as u64).sum::<u64>();
        Self {
            open_cells: cells * sample as u64,
            loops: edges.saturating_sub(cells) * sample as u64,
            has_small_costs: 2 * dearest * maze.size().cells() <= u64::from(u32::MAX),
        }
    }

    /// About how many nodes the graph has, given the task's number of marks.
    pub fn nodes(self, marks: usize) -> usize {
        (2 * self.loops + self.open_cells / 16) as usize + marks
    }

    pub fn suits_corridors(self, marks: usize, memory_limit: u64) -> bool {
        let thin = (self.loops + marks as u64) * CELLS_A_LOOP < self.open_cells;
        thin && self.has_small_costs && self.nodes(marks) as u64 * BYTES_A_NODE <= memory_limit / 2
    }
}
