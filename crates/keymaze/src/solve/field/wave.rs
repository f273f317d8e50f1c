//! Dijkstra's search and A*, on whole tiles of cells at a time.
//!
//! A cell's cost is paid on entry, whichever side it is entered from, so the first arrival at a cell is
//! final. One bit a cell therefore replaces the distances, and a ring of lists the heap. The search runs
//! in layers of equal cost. When it is aimed at a target, a layer is equal cost *plus* moves left on an
//! empty grid (Hadlock's ordering): a move toward the target stays in its layer, so it is flooded at once
//! within the word, and a move away waits two layers. Terrain holds a cell back by its toll. To trace a
//! route, each cell keeps only the last few bits of its layer, which tell its neighbours apart.

use fearless_simd::Simd;

use super::aim::{Aim, Bearing, lean};
use super::front::{Front, Patches, across, beside};
use super::lanes::{LANES, Lanes, ONE_LANE, eight};
use super::tiles::{FIRST_COL, Tiles};
use crate::grid::Pos;
use crate::solve::pile::Pile;

/// What a search reports to, and is stopped by.
pub trait Watcher {
    /// The search has arrived at these cells. True stops it at once.
    fn arrived(&mut self, lanes: impl Lanes, patches: &Patches, layer: u64) -> bool;
    /// By tile: the cells that the search does not go on from. Empty if there are none.
    fn halts(&self) -> &[u64];
    /// Whether to stop rather than begin `layer`.
    fn has_enough(&self, layer: u64) -> bool;
}

/// The buffers of a search, which the next search reuses.
#[derive(Debug)]
pub struct Wave {
    /// Due in it are free cells to arrive at in this layer, and other cells whose toll is paid.
    pub front: Front,
    /// By layer: cells that a move arrives at then.
    arriving: [Vec<Patches>; 4],
    /// By layer: tiles with cells whose toll is paid by then.
    paying: Vec<Pile<(u32, u64)>>,
    /// `stamp_bits` planes of tiles, with the low bits of each cell's layer.
    stamps: Vec<u64>,
    stamp_bits: usize,
}

impl Wave {
    pub fn new(tiles: &Tiles) -> Self {
        let toll = tiles.highest_toll();
        Self {
            front: Front::new(tiles),
            arriving: Default::default(),
            paying: vec![Pile::default(); (toll + 1).next_power_of_two()],
            stamps: Vec::new(),
            // Two neighbours' costs differ by no more than both of them cost to enter.
            stamp_bits: (2 * (toll + 1)).ilog2() as usize + 1,
        }
    }

    /// The last few bits of the layer in which the last search, which must have stamped, came to an open cell.
    #[inline(always)]
    pub fn layer_bits(&self, tile: usize, bit: u64) -> Option<u64> {
        let free = &self.front.free;
        let digit = |digit: usize| u64::from(self.stamps[digit * free.len() + tile] & bit != 0) << digit;
        (free[tile] & bit == 0).then(|| (0..self.stamp_bits).map(digit).sum())
    }

    /// The bits of a layer that are kept. They are enough to tell any two neighbours' costs apart.
    #[inline(always)]
    pub fn layer_mask(&self) -> u64 {
        (1 << self.stamp_bits) - 1
    }

    /// Searches from `seeds`, each a position with the cost of arriving there, until `watcher` stops it.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        tiles: &Tiles,
        seeds: impl Iterator<Item = (Pos, u64)>,
        aim: Option<Aim>,
        stamp: bool,
        watcher: &mut impl Watcher,
    ) {
        let mut seeds: Vec<(u64, Pos)> = seeds.map(|(pos, cost)| (cost + lean(aim, pos), pos)).collect();
        seeds.sort_unstable_by_key(|&(layer, _)| std::cmp::Reverse(layer));
        if stamp && self.stamps.is_empty() {
            self.stamps = vec![0; self.stamp_bits * tiles.open.len()];
        }
        self.arriving.iter_mut().for_each(Vec::clear);
        self.paying.iter_mut().for_each(|pile| _ = pile.drain());
        let (paying_mask, mut layer) = (self.paying.len() - 1, seeds.last().map_or(0, |&(layer, _)| layer));

        while !watcher.has_enough(layer) {
            while let Some((_, pos)) = seeds.pop_if(|&mut (due, _)| due == layer) {
                self.front.arrive(&Patches::one(tiles.place(pos)));
            }
            self.front.resume(self.paying[layer as usize & paying_mask].drain());
            for patches in &self.arriving[layer as usize % 4] {
                self.front.arrive(patches);
            }
            self.arriving[layer as usize % 4].clear();
            while !self.front.is_empty() {
                let is_done = match self.front.is_thin() {
                    true => self.step(ONE_LANE, tiles, aim, stamp, watcher, layer),
                    false => self.step(eight(simd), tiles, aim, stamp, watcher, layer),
                };
                if is_done {
                    return;
                }
            }
            let is_busy = |later: &u64| {
                !self.arriving[*later as usize % 4].is_empty()
                    || !self.paying[*later as usize & paying_mask].is_empty()
            };
            let busy = (layer + 1..layer + 1 + paying_mask.max(2) as u64).find(is_busy);
            let Some(next) = busy.into_iter().chain(seeds.last().map(|&(layer, _)| layer)).min() else {
                return;
            };
            layer = next;
        }
    }

    /// Makes one visit, and says whether `watcher` stops there.
    #[inline(always)]
    fn step(
        &mut self,
        lanes: impl Lanes,
        tiles: &Tiles,
        aim: Option<Aim>,
        stamp: bool,
        watcher: &mut impl Watcher,
        layer: u64,
    ) -> bool {
        let arrived = self.visit(lanes, tiles, aim, watcher.halts(), layer as usize);
        if stamp {
            self.stamp(&arrived, layer);
        }
        watcher.arrived(lanes, &arrived, layer)
    }

    /// Does what is due in a few tiles, files the moves out of them by layer, and gives the new cells.
    #[inline(always)]
    fn visit<L: Lanes>(
        &mut self,
        lanes: L,
        tiles: &Tiles,
        aim: Option<Aim>,
        halts: &[u64],
        layer: usize,
    ) -> Patches {
        let due = self.front.take::<L>();
        let (places, cells) = (lanes.load(&due.tiles), lanes.load(&due.cells));
        let (free, slow) = (due.read(lanes, &self.front.free), due.read(lanes, tiles.slow()));
        let stopping = free & slow | due.read(lanes, halts);
        let (mut arrived, mut going) = (cells & free, cells & !stopping);
        #[expect(clippy::manual_map, reason = "a closure would be compiled without the vector instructions")]
        let bearings = match aim {
            Some(aim) => Some(aim.bearings(places)),
            None => None,
        };
        if let Some(bearings) = bearings {
            let toward;
            (going, toward) = run_ahead(going, free & !stopping, bearings);
            arrived = arrived | toward & free;
        }
        let claimed = due.with(places, arrived);
        self.front.claim(&claimed);

        let later = &mut self.arriving[(layer + if aim.is_some() { 2 } else { 1 }) % 4];
        file(later, &due, places, beside(going) & free & !arrived);
        let [down, right, up, left] = across(tiles.stride, places, going);
        if let Some([upright, sideways]) = bearings {
            for (Bearing { back, level }, forth, backward) in [(upright, down, up), (sideways, right, left)] {
                file(later, &due, back.pick(forth.0, backward.0), back.pick(forth.1, backward.1));
                let (places, mut toward) = (back.pick(backward.0, forth.0), back.pick(backward.1, forth.1));
                if level.in_use() != 0 {
                    file(later, &due, places, toward);
                    toward = toward & !level;
                }
                if toward.in_use() != 0 {
                    self.front.arrive(&due.with(places, toward));
                }
            }
        } else {
            for (places, cells) in [down, right, up, left] {
                file(later, &due, places, cells);
            }
        }
        self.charge(tiles, &due.with(places, arrived & slow), layer);
        claimed
    }

    /// Holds back terrain that was reached until its toll is paid.
    #[inline(always)]
    fn charge(&mut self, tiles: &Tiles, slow: &Patches, layer: usize) {
        let mask = self.paying.len() - 1;
        match tiles.tolls[..] {
            [] => {}
            [(toll, _)] => {
                let mut paying = self.paying[(layer + toll) & mask].room(LANES);
                slow.iter().for_each(|(tile, cells)| paying.push_if(cells != 0, (tile as u32, cells)));
            }
            _ => slow.iter().for_each(|(tile, cells)| {
                by_toll(tiles, tile, cells, |toll, cells| {
                    self.paying[(layer + toll) & mask].push_if(true, (tile as u32, cells));
                });
            }),
        }
    }

    #[inline(always)]
    fn stamp(&mut self, arrived: &Patches, layer: u64) {
        let len = self.front.free.len();
        for digit in 0..self.stamp_bits {
            let (stamps, value) =
                (&mut self.stamps[digit * len..][..len], (layer >> digit & 1).wrapping_neg());
            arrived.iter().for_each(|(tile, cells)| stamps[tile] ^= (stamps[tile] ^ value) & cells);
        }
    }
}

/// Keeps the patches for a later layer, if they have any cells.
#[inline(always)]
fn file<L: Lanes>(later: &mut Vec<Patches>, due: &Patches, tiles: L, cells: L) {
    if cells.in_use() != 0 {
        later.push(due.with(tiles, cells));
    }
}

/// Makes every move toward the aim that stays on its tile's `floor`.
///
/// Gives the cells that the moves cover, and those that one more such move would enter.
#[inline(always)]
fn run_ahead<L: Lanes>(mut going: L, floor: L, [upright, sideways]: [Bearing<L>; 2]) -> (L, L) {
    let (row, col) = (going.all(8), going.all(1));
    let (up, left) = (upright.back & row, sideways.back & col);
    let (down, right) = (up ^ row, left ^ col);
    let inside = !(going.all(FIRST_COL) << (sideways.back & going.all(7)));
    loop {
        let turned = going | (going << right >> left) & (floor & inside);
        let before = std::mem::replace(&mut going, turned | (turned << down >> up) & floor);
        if (going ^ before).in_use() == 0 {
            return (going, (going << right >> left) & inside | going << down >> up);
        }
    }
}

/// Hands `cells` to `charge` in groups of equal toll.
#[inline(always)]
fn by_toll(tiles: &Tiles, tile: usize, mut cells: u64, mut charge: impl FnMut(usize, u64)) {
    while cells != 0 {
        let (first, mut toll, mut alike) = (cells & cells.wrapping_neg(), 0, cells);
        for (value, digit) in &tiles.tolls {
            let has = u64::from(digit[tile] & first != 0).wrapping_neg();
            toll += value & has as usize;
            alike &= !(digit[tile] ^ has);
        }
        charge(toll, alike);
        cells &= !alike;
    }
}
