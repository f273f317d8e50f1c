//! Which tiles a search that has an end may give up.
//!
//! A tile is useless once the cost so far, plus the moves left on an empty grid, is past a bound. That
//! spares what A* spares, but needs the bound in advance. A scout finds one: a search that keeps only the
//! few tiles nearest to the end. Its way is real, and in open ground nearly the best.

use super::tile::SIDE;
use super::tiles::Tiles;
use crate::grid::Pos;
use crate::solve::pile::Pile;

/// The tiles that a scout keeps, ties aside.
const SCOUTS: usize = 5;

#[derive(Debug)]
pub struct Aim {
    end: Pos,
    bound: u64,
    /// A scout stops narrowing once no tile is within this bound, since a higher one would spare too little.
    scouts_up_to: Option<u64>,
    /// Whether the scout has left a tile behind, so that its way need not be the best.
    pub has_narrowed: bool,
    /// For each tile under review, its moves from the end and the square of its distance as the crow flies.
    distances: Vec<(u64, u64)>,
}

impl Aim {
    /// For a search that finds the best way to `end`, if that costs no more than `bound`.
    pub fn within(end: Pos, bound: u64) -> Self {
        Self { end, bound, scouts_up_to: None, has_narrowed: false, distances: Vec::new() }
    }

    /// The same, narrowed to a scout for as long as its way may cost no more than `hope`.
    pub fn scouting(self, hope: u64) -> Self {
        Self { scouts_up_to: Some(hope), ..self }
    }

    /// Puts on `useless` the places in `awake` of the tiles to give up in `layer`, in rising order.
    pub fn review(&mut self, tiles: &Tiles, awake: &[u32], layer: u64, useless: &mut Pile<u32>) {
        let hope = self.scouts_up_to.filter(|_| awake.len() > SCOUTS || self.has_narrowed);
        if hope.is_none() && self.bound == u64::MAX {
            return;
        }
        let gap = |first: u32, end: u32| u64::from(end.abs_diff(end.clamp(first, first + SIDE as u32 - 1)));
        self.distances.clear();
        self.distances.extend(awake.iter().map(|&tile| {
            let corner = tiles.pos(tile as usize, (0, 0));
            let (rows, cols) = (gap(corner.row, self.end.row), gap(corner.col, self.end.col));
            (rows + cols, rows * rows + cols * cols)
        }));
        let mut radius = u64::MAX;
        if hope.is_some_and(|hope| self.distances.iter().all(|(moves, _)| layer + moves > hope)) {
            // A scout that has left nothing behind goes on as the search proper. Any other is given up.
            (self.scouts_up_to, self.bound) = (None, if self.has_narrowed { 0 } else { self.bound });
        } else if hope.is_some() && awake.len() > SCOUTS {
            // As the crow flies, so that a scout keeps both directions in hand for as long as it can.
            let mut nearest = [u64::MAX; SCOUTS];
            for &(_, mut squared) in &self.distances {
                nearest
                    .iter_mut()
                    .for_each(|kept| (*kept, squared) = (squared.min(*kept), squared.max(*kept)));
            }
            (radius, self.has_narrowed) = (nearest[SCOUTS - 1], true);
        }
        for (&(moves, squared), number) in self.distances.iter().zip(0..) {
            useless.push_if((layer + moves > self.bound) | (squared > radius), number);
        }
    }
}
