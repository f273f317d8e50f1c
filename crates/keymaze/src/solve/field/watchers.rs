//! What a wave is run for: one target, or every site that it comes to.

use super::aim::{Aim, lean};
use super::front::Patches;
use super::lanes::Lanes;
use super::sites::Sites;
use super::tiles::Tiles;
use super::wave::Watcher;
use crate::grid::Grid;
use crate::solve::space::NEVER;
use crate::solve::task::{Site, Task};

pub struct OneTarget {
    pub tile: usize,
    pub bit: u64,
    pub last_layer: u64,
    /// The layers to finish past the target's own. `None` stops at once.
    pub overrun: Option<u64>,
    pub found: Option<u64>,
}

impl Watcher for OneTarget {
    #[inline(always)]
    fn arrived(&mut self, lanes: impl Lanes, patches: &Patches, layer: u64) -> bool {
        let elsewhere = (lanes.load(&patches.tiles) ^ lanes.all(self.tile as u64)).in_use();
        if (lanes.load(&patches.cells) & lanes.all(self.bit)).in_use() & !elsewhere != 0 {
            (self.last_layer, self.found) = (layer + self.overrun.unwrap_or(0), Some(layer));
            return self.overrun.is_none();
        }
        false
    }

    #[inline(always)]
    fn halts(&self) -> &[u64] {
        &[]
    }

    #[inline(always)]
    fn has_enough(&self, layer: u64) -> bool {
        layer > self.last_layer
    }
}

pub struct AllSites<'a> {
    pub tiles: &'a Tiles,
    pub task: &'a Task,
    pub sites: &'a Sites,
    pub halts: &'a [u64],
    pub aim: Option<Aim>,
    pub arrivals: &'a mut [u64],
    /// The targets from the first that has not been reached.
    pub waiting: &'a [Site],
    pub last_layer: u64,
    /// Takes the cost of every cell, in a search that has no aim.
    pub survey: Option<&'a mut Grid<Option<u64>>>,
}

impl Watcher for AllSites<'_> {
    #[inline(always)]
    fn arrived(&mut self, lanes: impl Lanes, patches: &Patches, layer: u64) -> bool {
        let (tiles, task) = (self.tiles, self.task);
        let cells = (patches.read(lanes, &self.sites.marked) & lanes.load(&patches.cells)).words();
        Patches { cells, ..*patches }.each_cell(lanes, |tile, bit| {
            let site = self.sites.at(tile, 1 << bit);
            self.arrivals[site] = layer - lean(self.aim, task.marks[site].pos);
            let reached = self.waiting.iter().take_while(|&&site| self.arrivals[site] != NEVER).count();
            self.waiting = &self.waiting[reached..];
        });
        if let Some(survey) = &mut self.survey {
            patches.each_cell(lanes, |tile, bit| {
                let cost = layer + 1 + tiles.toll(tile, 1 << bit) as u64 - task.cost(task.start);
                let least = &mut survey[tiles.pos(tile, bit)];
                *least = Some(least.map_or(cost, |least| least.min(cost)));
            });
        }
        false
    }

    #[inline(always)]
    fn halts(&self) -> &[u64] {
        self.halts
    }

    #[inline(always)]
    fn has_enough(&self, layer: u64) -> bool {
        self.survey.is_none() && (self.waiting.is_empty() || layer > self.last_layer)
    }
}
