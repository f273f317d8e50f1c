//! Dijkstra's search, on 256 cells at a time.
//!
//! The search runs in layers of equal cost. A cell costs the same from every side, so it is reached a fixed
//! number of layers after its first neighbour. One bit a cell therefore replaces the distances: in each
//! layer, every free cell beside a reached one counts its toll down, in binary digits that are planes of
//! bits, and the borrow out of the last digit is the cells that are reached now. A tile reads its four
//! neighbours and writes only itself, so a step is some twenty instructions, with no queue and no branch.
//!
//! Only the tiles on the front are awake. Each has an alarm on the cells that border on a sleeping tile, and
//! on those that the caller watches. After every round of layers, the tiles that are done go to sleep.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Search, Watcher, Wave};
use crate::grid::Pos;
use crate::plane::ones;
use crate::solve::field::aim::Aim;
use crate::solve::field::tile::{Cells, Tile, across, any, beside, count_down, each};
use crate::solve::field::tiles::Tiles;

/// The layers in a round.
const ROUND: u64 = 16;

/// What a tile needs while it is awake.
#[derive(Clone, Copy)]
struct Slot<const DIGITS: usize> {
    passable: Tile,
    alarm: Tile,
    /// The binary digits of the toll that each cell has yet to pay.
    tolls: [Tile; DIGITS],
}

impl Search<'_> {
    /// Gives the last layer that it finished if it gave up, and otherwise `u64::MAX`.
    pub fn run(self, level: Level) -> u64 {
        match self.tiles.dearest {
            1 => self.run_with::<0>(level),
            2..=4 => self.run_with::<2>(level),
            5..=16 => self.run_with::<4>(level),
            _ => self.run_with::<8>(level),
        }
    }

    fn run_with<const DIGITS: usize>(self, level: Level) -> u64 {
        let Self { wave, tiles, seeds, watched, watcher, aim } = self;
        let slots = Vec::<Slot<DIGITS>>::with_capacity(32);
        dispatch!(level, simd => Run { simd, wave, tiles, watched, watcher, aim, slots }.search(seeds))
    }
}

/// A search that is under way.
struct Run<'a, S, const DIGITS: usize> {
    simd: S,
    wave: &'a mut Wave,
    tiles: &'a Tiles,
    watched: &'a [Tile],
    watcher: &'a mut dyn Watcher,
    aim: Option<&'a mut Aim>,
    /// One for each tile that is awake.
    slots: Vec<Slot<DIGITS>>,
}

impl<S: Simd, const DIGITS: usize> Run<'_, S, DIGITS> {
    #[inline(always)]
    fn search(mut self, mut seeds: &[(u64, Pos)]) -> u64 {
        let work_before = self.wave.work;
        let (mut last_layer, mut round_end) = (self.watcher.last_layer(), 0);
        let next_seed = |seeds: &[(u64, Pos)]| seeds.first().map_or(u64::MAX, |&(cost, _)| cost);
        let horizon = loop {
            if self.wave.awake.is_empty() {
                self.wave.layer = next_seed(seeds);
            }
            while let Some(&(_, pos)) = seeds.first().filter(|&&(cost, _)| cost == self.wave.layer) {
                self.plant(pos);
                seeds = &seeds[1..];
            }
            while let Some(&number) = self.wave.alarmed.pop(1).first() {
                if self.report(number as usize) {
                    last_layer = self.watcher.last_layer();
                }
                self.answer_alarm(number as usize);
            }
            if self.wave.layer >= last_layer {
                break u64::MAX;
            } else if self.wave.layer >= round_end {
                if self.watcher.has_had_enough(self.wave.work - work_before) {
                    break self.wave.layer;
                }
                self.end_round();
                if DIGITS == 8 {
                    self.skip_idle_layers(next_seed(seeds) - 1);
                }
                round_end = self.wave.layer + ROUND;
            }
            self.advance(round_end.min(next_seed(seeds)));
        };
        for number in (0..self.wave.awake.len()).rev() {
            self.retire(number);
        }
        horizon
    }

    /// Goes on to the layer `until`, or to the first in which an alarm goes off.
    #[inline(always)]
    fn advance(&mut self, until: u64) {
        let (simd, stride, wave) = (self.simd, self.tiles.stride, &mut *self.wave);
        let (slots, awake, inner) = (&mut self.slots[..], &wave.awake[..], wave.free.len() - 2 * stride);
        let [mut now, mut next] = wave.reached.each_mut().map(|plane| &mut plane[..inner + 2 * stride]);
        let (mut alarmed, mut layer) = (wave.alarmed.room(awake.len()), wave.layer);
        while layer < until && alarmed.is_empty() {
            layer += 1;
            // Slices of one length share one check of the bounds.
            let from = |first: usize| &now[first..][..inner];
            let [own, down, right, up, left] =
                [from(stride), from(stride + 1), from(2 * stride), from(stride - 1), from(0)];
            let written = &mut next[stride..][..inner];
            let mut stamps = wave.stamps.changing(layer).map(|plane| &mut plane[stride..][..inner]);
            for ((slot, &tile), number) in slots.iter_mut().zip(awake).zip(0..) {
                let at = (tile as usize).wrapping_sub(stride);
                let around = [down[at].get(simd), right[at].get(simd), up[at].get(simd), left[at].get(simd)];
                let own = own[at].get(simd);
                // Reached cells count down too, which is harmless, as no alarm is set on them.
                let paying = beside(own, around) & slot.passable.get(simd);
                let new = count_down(&mut slot.tolls, paying);
                written[at].set(own | new);
                if let Some(stamps) = &mut stamps {
                    stamps[at].flip(own);
                }
                if any(new & slot.alarm.get(simd)) {
                    std::hint::cold_path();
                    alarmed.push_if(true, number);
                }
            }
            (now, next) = (next, now);
        }
        let layers = layer - wave.layer;
        (wave.layer, wave.work) = (layer, wave.work + layers * awake.len() as u64);
        if layers % 2 == 1 {
            wave.reached.swap(0, 1);
        }
    }

    /// Reaches a seed, unless a way has come there first.
    #[inline(always)]
    fn plant(&mut self, pos: Pos) {
        let place = self.tiles.place(pos);
        let tile = place.tile();
        if place.is_in(&self.wave.free) {
            self.wake(tile);
        }
        let wave = &mut *self.wave;
        let number = wave.numbers[tile] as usize;
        if wave.awake.get(number) == Some(&(tile as u32))
            && any(self.slots[number].passable.get(self.simd) & place.alone().get(self.simd))
        {
            place.put(&mut wave.reached[0], true);
            wave.alarmed.push_if(true, number as u32);
        }
    }

    /// Tells the watcher of the watched cells that a tile has newly reached, and says whether there were any.
    #[inline(always)]
    fn report(&mut self, number: usize) -> bool {
        let (simd, wave) = (self.simd, &mut *self.wave);
        let (tile, slot) = (wave.awake[number] as usize, &mut self.slots[number]);
        let reached = &mut wave.reached[0][tile];
        let news = reached.get(simd) & slot.alarm.get(simd) & self.watched[tile].get(simd);
        if !any(news) {
            return false;
        }
        let corner = self.tiles.pos(tile, (0, 0));
        for (row, col) in each(news) {
            if !self.watcher.reached(Pos::new(corner.row + row as u32, corner.col + col as u32), wave.layer) {
                reached.0[row] ^= 1 << col;
                slot.passable.0[row] ^= 1 << col;
            }
        }
        true
    }

    /// Wakes the neighbours that a tile's reached cells border on, and sets its alarm anew.
    #[inline(always)]
    fn answer_alarm(&mut self, number: usize) {
        let tile = self.wave.awake[number] as usize;
        let onward = across(self.wave.reached[0][tile].get(self.simd));
        let (free, mut sides) = (self.tiles.around(self.simd, &self.wave.free, tile), 0);
        for side in 0..4 {
            sides |= u64::from(any(onward[side] & free[side])) << side;
        }
        for side in ones(sides) {
            self.wake(self.tiles.neighbours(tile)[side % 4]);
        }
        self.set_alarm(number);
    }

    #[inline(always)]
    fn set_alarm(&mut self, number: usize) {
        let (simd, wave) = (self.simd, &mut *self.wave);
        let tile = wave.awake[number] as usize;
        let edges = beside(Cells::splat(simd, 0), self.tiles.around(simd, &wave.free, tile));
        let alarm = (edges | self.watched[tile].get(simd)) & !wave.reached[0][tile].get(simd);
        self.slots[number].alarm.set(alarm);
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize) {
        let (number, wave) = (self.wave.awake.len(), &mut *self.wave);
        wave.soil(tile);
        wave.awake.push(tile as u32);
        wave.numbers[tile] = number as u32;
        let (passable, mut tolls) = (std::mem::take(&mut wave.free[tile]), [Tile::default(); DIGITS]);
        self.tiles.tolls.iter().for_each(|(digit, cells)| tolls[*digit] = cells[tile]);
        self.slots.push(Slot { passable, alarm: Tile::default(), tolls });
        wave.stamps.flip(tile, wave.reached[0][tile].get(self.simd), wave.stamps.code(wave.layer));
        self.set_alarm(number);
    }

    /// The cells of an awake tile that are paying their toll.
    #[inline(always)]
    fn paying(&self, number: usize) -> Cells<S> {
        let (simd, wave) = (self.simd, &*self.wave);
        let tile = wave.awake[number] as usize;
        let own = wave.reached[0][tile].get(simd);
        let free = self.slots[number].passable.get(simd) & !own;
        beside(own, self.tiles.around(simd, &wave.reached[0], tile)) & free
    }

    /// Puts the tiles that have nothing to do to sleep, and gives up those that the aim has no use for.
    #[inline(always)]
    fn end_round(&mut self) {
        let (simd, mut leaving) = (self.simd, std::mem::take(&mut self.wave.alarmed));
        for number in 0..self.wave.awake.len() {
            leaving.push_if(!any(self.paying(number)), number as u32);
        }
        // The last goes first, so that the others keep their numbers.
        for number in leaving.drain().iter().rev().map(|&number| number as usize) {
            let (tile, wave) = (self.wave.awake[number] as usize, &mut *self.wave);
            wave.free[tile].set(self.slots[number].passable.get(simd) & !wave.reached[0][tile].get(simd));
            self.retire(number);
        }
        if let Some(aim) = &mut self.aim {
            aim.review(self.tiles, &self.wave.awake, self.wave.layer, &mut leaving);
            for &number in leaving.drain().iter().rev() {
                self.retire(number as usize);
            }
        }
        self.wave.alarmed = leaving;
        for number in 0..self.wave.awake.len() {
            self.set_alarm(number);
        }
    }

    /// Takes a tile off the list of those that are awake. The last takes its place.
    #[inline(always)]
    fn retire(&mut self, number: usize) {
        let wave = &mut *self.wave;
        let last = wave.awake.len() - 1;
        wave.numbers[wave.awake[last] as usize] = number as u32;
        let tile = wave.awake.swap_remove(number) as usize;
        self.slots.swap_remove(number);
        let reached = wave.reached[0][tile].get(self.simd);
        wave.reached[1][tile].set(reached);
        wave.stamps.flip(tile, reached, wave.stamps.code(wave.layer));
    }

    /// On very dear terrain, leaps over the layers in which no toll would be paid off, as far as `until`.
    #[inline(always)]
    fn skip_idle_layers(&mut self, until: u64) {
        let (simd, mut layers) = (self.simd, until - self.wave.layer);
        for number in 0..self.wave.awake.len() {
            let (mut soonest, mut toll) = (self.paying(number), 0);
            for digit in self.slots[number].tolls.iter().rev() {
                let lower = soonest & !digit.get(simd);
                (soonest, toll) = if any(lower) { (lower, 2 * toll) } else { (soonest, 2 * toll + 1) };
            }
            layers = layers.min(toll);
            if layers < ROUND / 4 {
                return;
            }
        }
        let before = self.wave.layer;
        for number in 0..self.wave.awake.len() {
            let (paying, wave) = (self.paying(number), &mut *self.wave);
            for digit in ones(layers) {
                count_down(&mut self.slots[number].tolls[digit..], paying);
            }
            let (tile, code) =
                (wave.awake[number] as usize, wave.stamps.code(before) ^ wave.stamps.code(before + layers));
            wave.stamps.flip(tile, wave.reached[0][tile].get(simd), code);
            wave.layer = before + layers;
        }
    }
}
