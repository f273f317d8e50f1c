//! Which tiles a search that has an end may give up.
//!
//! A tile is useless once the cost so far, plus the moves left on an empty grid, is past a bound. That
//! spares what A* spares, but needs the bound in advance. A scout finds one: a search that keeps only the
//! few tiles nearest to the end. Its way is real, and in open ground nearly the best.

use super::tile::SIDE;
use super::tiles::Tiles;
use crate::grid::Pos;

/// The tiles that a scout keeps.
const SCOUTS: usize = 5;

#[derive(Debug)]
pub struct Aim {
    end: Pos,
    bound: u64,
    /// A scout gives up once its nearest tile is past this bound, since a higher one would spare too little.
    scouts_up_to: Option<u64>,
    /// Whether the scout has left a tile behind, so that its way need not be the best.
    pub has_narrowed: bool,
    distances: Vec<u64>,
}

impl Aim {
    pub fn new(end: Pos, bound: u64, scouts_up_to: Option<u64>) -> Self {
        Self { end, bound, scouts_up_to, has_narrowed: false, distances: Vec::new() }
    }

    /// Says which tiles are worth keeping in `layer`, when these are `awake`.
    pub fn review(&mut self, tiles: &Tiles, awake: &[u32], layer: u64) -> impl Fn(usize) -> bool {
        let end = self.end;
        let gaps = move |tile: usize| {
            let corner = tiles.pos(tile, (0, 0));
            let gap =
                |first: u32, end: u32| u64::from(end.abs_diff(end.clamp(first, first + SIDE as u32 - 1)));
            (gap(corner.row, end.row), gap(corner.col, end.col))
        };
        // As the crow flies, so that a scout keeps both directions in hand for as long as it can.
        let squared = |(rows, cols): (u64, u64)| rows * rows + cols * cols;
        let (mut bound, mut radius) = (self.bound, u64::MAX);
        if let Some(limit) = self.scouts_up_to.filter(|_| awake.len() > SCOUTS || self.has_narrowed) {
            let all = || awake.iter().map(|&tile| gaps(tile as usize));
            if all().all(|(rows, cols)| layer + rows + cols > limit) {
                (self.scouts_up_to, bound) = (None, if self.has_narrowed { 0 } else { bound });
                self.bound = bound;
            } else if awake.len() > SCOUTS {
                self.distances.clear();
                self.distances.extend(all().map(squared));
                (radius, self.has_narrowed) = (*self.distances.select_nth_unstable(SCOUTS - 1).1, true);
            }
        }
        move |tile| {
            let (rows, cols) = gaps(tile);
            (layer + rows + cols <= bound) & (squared((rows, cols)) <= radius)
        }
    }
}
