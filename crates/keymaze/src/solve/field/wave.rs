//! Dijkstra's search and A*, on whole tiles of cells at a time.
//!
//! A cell's cost is paid on entry, whichever side it is entered from, so the first arrival at a cell is
//! final. One bit a cell therefore replaces the distances, and a ring of lists the heap. The search runs
//! in layers of equal cost. When it is aimed at a target, a layer is equal cost *plus* moves left on an
//! empty grid (Hadlock's ordering): a move toward the target stays in its layer, so it is flooded at once
//! within the word, and a move away waits two layers. Terrain holds a cell back by its toll. To trace a
//! route, each cell keeps only the last few bits of its layer, which tell its neighbours apart.

use std::ops::Range;

use super::tiles::{FIRST_COL, FIRST_ROW, LAST_COL, LAST_ROW, Tiles, beside};
use crate::grid::Pos;
use crate::solve::pile::Pile;

/// The point that a search leans toward. It is a corner of a tile, so each tile has one way there.
#[derive(Clone, Copy, Debug)]
pub struct Aim(Pos);

impl Aim {
    /// The corner of `target`'s tile that lies beyond it, as seen from `source`.
    pub fn new(source: Pos, target: Pos) -> Self {
        let beyond = |from: u32, to: u32| to / 8 * 8 + if from <= to { 8 } else { 0 };
        Self(Pos::new(beyond(source.row, target.row), beyond(source.col, target.col)))
    }
}

/// What a search adds to the cost of arriving at `pos` to get its layer.
#[inline(always)]
pub fn lean(aim: Option<Aim>, pos: Pos) -> u64 {
    aim.map_or(0, |Aim(corner)| pos.manhattan(corner).into())
}

/// What a search reports to, and is stopped by.
pub trait Watcher {
    /// The search has arrived at `cells` of `tile`. True stops it at once.
    fn arrived(&mut self, tile: usize, cells: u64, layer: u64) -> bool;
    /// Whether to stop rather than begin `layer`.
    fn has_enough(&self, layer: u64) -> bool;
}

type Patch = (u32, u64);

/// The buffers of a search, which the next search reuses.
#[derive(Debug)]
pub struct Wave {
    /// The open cells that the search has not arrived at.
    free: Vec<u64>,
    /// The tiles in which `free` may differ from the maze.
    dirty: Range<usize>,
    /// What each queued tile must do in this layer: arrive at its free cells, and go on from the others.
    due: Vec<u64>,
    queue: Vec<u32>,
    /// By layer: cells whose every neighbour is arrived at then.
    spreading: [Pile<Patch>; 4],
    /// By layer: cells whose toll is paid by then.
    paying: Vec<Pile<Patch>>,
    /// For each tile, `stamp_bits` words with the low bits of each cell's layer.
    stamps: Vec<u64>,
    stamp_bits: usize,
    pub work: u64,
}

/// The tiles that have something due in this layer, each once.
struct Agenda<'a> {
    due: &'a mut [u64],
    ring: &'a mut [u32],
    head: usize,
    tail: usize,
}

impl Agenda<'_> {
    #[inline(always)]
    fn add(&mut self, tile: usize, cells: u64) {
        let before = self.due[tile];
        self.due[tile] = before | cells;
        self.ring[self.tail & (self.ring.len() - 1)] = tile as u32;
        self.tail += usize::from((before == 0) & (cells != 0));
    }

    #[inline(always)]
    fn take(&mut self) -> Option<(usize, u64)> {
        (self.head != self.tail).then(|| {
            let tile = self.ring[self.head & (self.ring.len() - 1)] as usize;
            self.head += 1;
            (tile, std::mem::take(&mut self.due[tile]))
        })
    }
}

impl Wave {
    pub fn new(tiles: &Tiles) -> Self {
        let (len, toll) = (tiles.open.len(), tiles.highest_toll());
        Self {
            free: tiles.open.clone(),
            dirty: 0..0,
            due: vec![0; len],
            queue: vec![0; (len + 1).next_power_of_two()],
            spreading: Default::default(),
            paying: vec![Pile::default(); (toll + 1).next_power_of_two()],
            stamps: Vec::new(),
            // Two neighbours' costs differ by no more than both of them cost to enter.
            stamp_bits: (2 * (toll + 1)).ilog2() as usize + 1,
            work: 0,
        }
    }

    /// Forgets the last search, and makes walls of `shut`.
    pub fn reset(&mut self, tiles: &Tiles, shut: impl Iterator<Item = Pos>) {
        let dirty = std::mem::replace(&mut self.dirty, 0..0);
        self.free[dirty.clone()].copy_from_slice(&tiles.open[dirty]);
        for (tile, bit) in shut.map(|pos| tiles.place(pos)) {
            self.free[tile] &= !bit;
            self.soil(tile..tile + 1);
        }
    }

    fn soil(&mut self, tiles: Range<usize>) {
        self.dirty = match (self.dirty.is_empty(), tiles.is_empty()) {
            (_, true) => return,
            (true, _) => tiles,
            _ => self.dirty.start.min(tiles.start)..self.dirty.end.max(tiles.end),
        };
    }

    /// Whether the last search, which must have stamped, arrived at the open cell `bit` in `layer`.
    ///
    /// The answer is only meaningful for a layer that a neighbour's cheapest way could have come from.
    #[inline(always)]
    pub fn arrived_in(&self, tile: usize, bit: u64, layer: u64) -> bool {
        let stamps = &self.stamps[tile * self.stamp_bits..][..self.stamp_bits];
        let differs = |(digit, stamp): (usize, &u64)| stamp ^ (layer >> digit & 1).wrapping_neg();
        stamps.iter().enumerate().map(differs).fold(self.free[tile], |all, cells| all | cells) & bit == 0
    }

    /// Searches from `seeds`, each a position with the cost of arriving there, until `watcher` stops it.
    #[inline(always)]
    pub fn run<const AIMED: bool>(
        &mut self,
        tiles: &Tiles,
        seeds: impl Iterator<Item = (Pos, u64)>,
        aim: Option<Aim>,
        stamp: bool,
        watcher: &mut impl Watcher,
    ) {
        let mut seeds: Vec<(u64, Pos)> = seeds.map(|(pos, cost)| (cost + lean(aim, pos), pos)).collect();
        seeds.sort_unstable_by_key(|&(layer, _)| std::cmp::Reverse(layer));
        let stamp_bits = if stamp { self.stamp_bits } else { 0 };
        if self.stamps.len() < stamp_bits * self.free.len() {
            self.stamps = vec![0; stamp_bits * self.free.len()];
        }
        let compass = Compass::new(tiles, aim);
        let free = &mut self.free[..];
        let mut agenda = Agenda { due: &mut self.due[..free.len()], ring: &mut self.queue, head: 0, tail: 0 };
        let (delay, paying_mask) = (if AIMED { 2 } else { 1 }, self.paying.len() - 1);
        let patience = paying_mask.max(delay) as u64;
        let (mut lowest, mut highest) = (usize::MAX, 0);
        let mut layer = seeds.last().map_or(0, |&(layer, _)| layer);
        let mut last_busy = layer;

        'search: while !watcher.has_enough(layer) {
            while let Some((_, pos)) = seeds.pop_if(|&mut (due, _)| due == layer) {
                let (tile, bit) = tiles.place(pos);
                agenda.add(tile, bit & free[tile]);
            }
            for &(tile, cells) in self.paying[layer as usize & paying_mask].drain() {
                agenda.add(tile as usize, cells);
            }
            for &(tile, cells) in self.spreading[layer as usize % 4].drain() {
                agenda.add(tile as usize, beside(cells) & free[tile as usize]);
                for (next, cells) in tiles.across(tile as usize, cells) {
                    agenda.add(next, cells & free[next]);
                }
            }
            let spreading = &mut self.spreading[(layer as usize + delay) % 4];
            while let Some((tile, due)) = agenda.take() {
                let was_free = free[tile];
                let slow = tiles.tolls.iter().fold(0, |slow, (_, cells)| slow | cells[tile]);
                let mut going = due & !(was_free & slow);
                let mut arrived = due & was_free;
                if AIMED {
                    let (sideways, upright) = compass.ways(tile);
                    let floor = was_free & !slow;
                    let (floor_sideways, floor_upright) = (floor & sideways.inside, floor & upright.inside);
                    loop {
                        let before = going;
                        going |= going.rotate_left(sideways.turn) & floor_sideways;
                        going |= going.rotate_left(upright.turn) & floor_upright;
                        if going == before {
                            break;
                        }
                    }
                    for way in [sideways, upright] {
                        arrived |= going.rotate_left(way.turn) & way.inside & was_free;
                        let next = tile.wrapping_add_signed(way.next);
                        agenda.add(next, going.rotate_left(way.turn_across) & way.entry & free[next]);
                    }
                }
                free[tile] = was_free & !arrived;
                (lowest, highest) = (lowest.min(tile), highest.max(tile));
                spreading.push_if(going != 0, (tile as u32, going));
                let mut charge = |toll: usize, cells: u64| {
                    self.paying[(layer as usize + toll) & paying_mask]
                        .push_if(cells != 0, (tile as u32, cells));
                };
                match tiles.tolls[..] {
                    [] => {}
                    [(toll, _)] => charge(toll, arrived & slow),
                    _ => by_toll(tiles, tile, arrived & slow, charge),
                }
                for (digit, stamp) in self.stamps[tile * stamp_bits..][..stamp_bits].iter_mut().enumerate() {
                    *stamp ^= (*stamp ^ (layer >> digit & 1).wrapping_neg()) & arrived;
                }
                if watcher.arrived(tile, arrived, layer) {
                    break 'search;
                }
            }
            if agenda.tail != 0 {
                self.work += agenda.tail as u64;
                (agenda.head, agenda.tail, last_busy) = (0, 0, layer);
            }
            layer += 1;
            if layer > last_busy + patience {
                let Some(&(next_seed, _)) = seeds.last() else { break };
                (layer, last_busy) = (next_seed, next_seed);
            }
        }

        self.work += agenda.head as u64;
        while agenda.take().is_some() {}
        self.spreading.iter_mut().chain(&mut self.paying).for_each(|pile| _ = pile.drain());
        self.soil(lowest..highest + 1);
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

/// A move toward the aim, along one axis.
#[derive(Clone, Copy)]
struct Way {
    /// The rotation that makes the move inside a tile, and the cells that it can land on.
    turn: u32,
    inside: u64,
    /// The tile that it leaves for, the rotation that takes it there, and the cells that it can land on.
    next: isize,
    turn_across: u32,
    entry: u64,
}

/// Which ways lead toward the aim from each tile.
struct Compass {
    stride: u32,
    /// The tile whose top left cell is the aim, as a row's first tile and a column.
    row_start: u32,
    col: u32,
    /// Before the aim, level with it, and beyond it. From the aim's own line, no move out is toward it.
    sideways: [Way; 3],
    upright: [Way; 3],
}

impl Compass {
    fn new(tiles: &Tiles, aim: Option<Aim>) -> Self {
        let (corner, stride) = (aim.map_or(Pos::default(), |Aim(corner)| corner), tiles.stride as u32);
        let way =
            |turn, turn_across, next, entry: u64| Way { turn, inside: !entry, next, turn_across, entry };
        let three = |forth: Way, back: Way| [forth, Way { entry: 0, ..back }, back];
        Self {
            stride,
            row_start: (corner.row / 8 + 1) * stride,
            col: corner.col / 8 + 1,
            sideways: three(way(1, 57, 1, FIRST_COL), way(63, 7, -1, LAST_COL)),
            upright: three(way(8, 8, stride as isize, FIRST_ROW), way(56, 56, -(stride as isize), LAST_ROW)),
        }
    }

    #[inline(always)]
    fn ways(&self, tile: usize) -> (&Way, &Way) {
        let (tile, col) = (tile as u32, tile as u32 % self.stride);
        let sideways = usize::from(col >= self.col) + usize::from(col > self.col);
        let upright = usize::from(tile >= self.row_start) + usize::from(tile >= self.row_start + self.stride);
        (&self.sideways[sideways], &self.upright[upright])
    }
}
