//! A probe as one run of the wave or, toward a single target, as a scout's run and a bounded one.

use super::aim::Aim;
use super::sites::Sites;
use super::tile::Tile;
use super::tiles::Tiles;
use super::wave::{Search, Watcher};
use super::{Field, Ground};
use crate::grid::{Grid, Pos, Size};
use crate::solve::space::{Effort, Keep, LONGEST_DETOUR, NEVER, Probe};
use crate::solve::stroll::forced_detour;
use crate::solve::task::{EXIT, Kinds, Site, Task};

/// So few tiles are flooded as quickly as they are scouted.
const FEW_TILES: usize = 100;
/// A longer detour is seldom forced by the ends alone.
const SMALL_DETOUR: u64 = 24;

impl Field<'_> {
    /// Sets the costs of the targets of `probe`.
    pub(super) fn reach_targets(&mut self, probe: Probe<'_>) {
        let task = self.task;
        let seeds = probe.seeds.iter().map(|&(site, cost)| (cost + task.cost(site), task.marks[site].pos));
        let mut seeds: Vec<_> = seeds.collect();
        seeds.sort_unstable_by_key(|&(cost, _)| cost);
        let may_scout = self.survey.is_none() && probe.effort.is_none();
        if let (&[target], true) = (probe.targets, may_scout && self.ground.tiles.open.len() > FEW_TILES) {
            return self.head_for(target, probe, &seeds);
        }
        let mut aim = probe.end.map(|end| Aim::within(task.marks[end].pos, probe.limit));
        self.flood(probe, &seeds, aim.as_mut());
    }

    /// Runs the wave once, from `seeds` in order of cost.
    fn flood(&mut self, probe: Probe<'_>, seeds: &[(u64, Pos)], aim: Option<&mut Aim>) {
        let (Ground { tiles, wave, targets, level, .. }, task) = (&mut *self.ground, self.task);
        let pos = |site: Site| task.marks[site].pos;
        wave.reset(tiles, task.doors(probe.shut).map(pos), probe.keep != Keep::Costs);
        targets.resize(tiles.open.len(), Tile::default());
        for &site in probe.targets {
            tiles.place(pos(site)).put(targets, true);
            self.costs[site] = NEVER;
        }
        let watched = if self.survey.is_some() { &tiles.open } else { &*targets };
        let is_single = probe.targets.len() == 1 && self.survey.is_none();
        let sites = (!is_single).then(|| self.sites.get_or_init(|| Sites::new(tiles, task)));
        let watcher = &mut Record {
            task,
            tiles,
            sites,
            halt: probe.halt,
            end: probe.end,
            costs: &mut self.costs,
            waiting: probe.targets,
            overrun: overrun(probe.keep),
            last_layer: if probe.targets.is_empty() && self.survey.is_none() { 0 } else { probe.limit },
            survey: self.survey.as_mut(),
            effort: probe.effort,
        };
        self.horizon = Search { wave, tiles, seeds, watched, watcher, aim }.run(*level);
        probe.targets.iter().for_each(|&site| tiles.place(pos(site)).put(targets, false));
    }

    /// Searches for the one target of `probe`, within the bound that a scout finds.
    fn head_for(&mut self, target: Site, probe: Probe<'_>, seeds: &[(u64, Pos)]) {
        let end = self.task.marks[target].pos;
        let straight = |&(cost, pos): &(u64, Pos)| (cost + u64::from(pos.manhattan(end)), pos.manhattan(end));
        let (least, moves) = seeds.iter().map(straight).min().unwrap_or_default();
        let mut scout = Aim::within(end, probe.limit).scouting(least + scouts_slack(self.maze.size(), moves));
        self.flood(probe, seeds, Some(&mut scout));
        let found = self.costs[target];
        // A seed on the target has paid for it already. No other way can then come under `least`.
        let detour = found.saturating_sub(least + self.task.cost(target) - 1);
        let is_best = || match seeds {
            _ if !matches!(probe.keep, Keep::Costs | Keep::SomeTrail) => false,
            &[(_, seed)] if (1..=SMALL_DETOUR).contains(&detour) => {
                detour <= forced_detour(self.maze, seed, end)
            }
            _ => detour == 0,
        };
        if scout.has_narrowed && !is_best() {
            let bound = probe.limit.min(found.saturating_add(overrun(probe.keep)));
            self.flood(probe, seeds, Some(&mut Aim::within(end, bound)));
        }
    }
}

/// How much dearer than so many `moves` a scout's way may be, for its bound to spare enough of the maze.
fn scouts_slack(size: Size, moves: u32) -> u64 {
    // Ways between far corners cover it anyway, unless they are nearly straight.
    let (moves, widest) = (u64::from(moves), u64::from(size.rows + size.cols));
    96 + 2 * moves * widest.saturating_sub(moves + moves / 2) / widest
}

fn overrun(keep: Keep) -> u64 {
    if keep == Keep::Detours { LONGEST_DETOUR } else { 0 }
}

/// Keeps the cost of each target of a search.
struct Record<'a> {
    task: &'a Task,
    tiles: &'a Tiles,
    /// `None` if only the one target is watched.
    sites: Option<&'a Sites<'a>>,
    halt: Kinds,
    end: Option<Site>,
    costs: &'a mut [u64],
    /// The targets from the first that has not been reached.
    waiting: &'a [Site],
    /// The layers to finish after the last of them.
    overrun: u64,
    last_layer: u64,
    survey: Option<&'a mut Grid<Option<u64>>>,
    effort: Option<Effort>,
}

impl Watcher for Record<'_> {
    fn reached(&mut self, pos: Pos, cost: u64) -> bool {
        if let Some(survey) = &mut self.survey {
            let cost = cost - self.task.cost(self.task.start);
            survey[pos] = Some(survey[pos].map_or(cost, |least| least.min(cost)));
        }
        let site = self.sites.map_or(self.waiting.first().copied(), |sites| sites.get(self.tiles, pos));
        let Some(site) = site else { return true };
        self.costs[site] = self.costs[site].min(cost);
        self.effort = self.effort.map(|effort| Effort { most: effort.after_a_find, ..effort });
        let found = self.waiting.iter().take_while(|&&site| self.costs[site] != NEVER).count();
        self.waiting = &self.waiting[found..];
        let halted = self.task.marks[site].gives & self.halt;
        let is_end = self.end == Some(site) || halted & EXIT != 0 && self.task.ends_at_exit();
        if (self.waiting.is_empty() || is_end) && self.survey.is_none() {
            self.last_layer = self.last_layer.min(cost + self.overrun);
        }
        halted == 0
    }

    fn last_layer(&self) -> u64 {
        self.last_layer
    }

    fn has_had_enough(&self, work: u64) -> bool {
        self.effort.is_some_and(|effort| work >= effort.most)
    }
}
