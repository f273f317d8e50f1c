//! What a search of the tiles is given, and what it leaves behind. `run` has the search itself.

mod run;
mod stamps;

pub use self::stamps::Stamps;
use super::aim::Aim;
use super::tile::Tile;
use super::tiles::{Place, Tiles};
use crate::grid::Pos;
use crate::solve::pile::Pile;

/// What a search reports to, and is stopped by.
pub trait Watcher {
    /// The search has reached a watched cell, at a cost that includes it. False if it must not go on from there.
    fn reached(&mut self, pos: Pos, cost: u64) -> bool;
    /// The last layer that is of interest. The search may finish the round.
    fn last_layer(&self) -> u64;
    /// Whether the search is to give up, now that it has taken `work` steps.
    fn has_had_enough(&self, work: u64) -> bool;
}

/// The state of a search, whose buffers the next one reuses.
#[derive(Debug, Default)]
pub struct Wave {
    /// What a sleeping tile has yet to reach. Nothing, in a tile that is awake or was given up.
    free: Vec<Tile>,
    /// The cells that are reached, and room for those of the next layer.
    reached: [Vec<Tile>; 2],
    pub stamps: Stamps,
    /// The first and the last tile that may differ from a fresh wave's.
    dirty: (usize, usize),
    awake: Vec<u32>,
    /// By tile: its place in `awake`, if it is there.
    numbers: Vec<u32>,
    /// The places in `awake` of the tiles whose alarm has gone off or, at the end of a round, that leave.
    alarmed: Pile<u32>,
    layer: u64,
    /// The steps so far: one for each awake tile in each layer.
    pub work: u64,
}

impl Wave {
    /// Forgets the last search, and makes walls of `shut`. The next can be traced only `with_stamps`.
    pub fn reset(&mut self, tiles: &Tiles, shut: impl Iterator<Item = Pos>, with_stamps: bool) {
        let len = tiles.open.len();
        let (first, last) = std::mem::replace(&mut self.dirty, (len, 0));
        if self.free.is_empty() {
            (self.free, self.reached) = (tiles.open.clone(), [tiles.blank(), tiles.blank()]);
            self.numbers = vec![0; len];
        } else if first <= last {
            self.free[first..=last].copy_from_slice(&tiles.open[first..=last]);
            let planes = self.reached.iter_mut().chain(&mut self.stamps.planes);
            planes.for_each(|plane| plane[first..=last].fill(Tile::default()));
        }
        self.stamps
            .planes
            .resize_with(if with_stamps { Stamps::bits(tiles.dearest) } else { 0 }, || tiles.blank());
        for place in shut.map(|pos| tiles.place(pos)) {
            place.put(&mut self.free, false);
            self.soil(place.tile());
        }
    }

    #[inline(always)]
    fn soil(&mut self, tile: usize) {
        self.dirty = (self.dirty.0.min(tile), self.dirty.1.max(tile));
    }

    /// The cells that the last search went on from.
    #[inline(always)]
    pub fn reached(&self) -> &[Tile] {
        &self.reached[0]
    }

    /// The kept bits of the layer in which the last search came to a cell, if it did.
    #[inline(always)]
    pub fn layer_at(&self, place: Place) -> Option<u64> {
        place.is_in(self.reached()).then(|| self.stamps.layer_at(place))
    }
}

/// One search of a wave that was just reset.
pub struct Search<'a> {
    pub wave: &'a mut Wave,
    pub tiles: &'a Tiles,
    /// Each a cell with the cost of reaching it, the cheapest first.
    pub seeds: &'a [(u64, Pos)],
    pub watched: &'a [Tile],
    pub watcher: &'a mut dyn Watcher,
    pub aim: Option<&'a mut Aim>,
}
