//! One search for each set of keys: the way to plan when there are few kinds in many copies.
//!
//! Sets only grow, so they can be searched one after another, smallest number first, in the same few
//! planes of bits. What passes from a set to a larger one is just the keys that it reached, and when.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Outlook, Piece, Walk};
use crate::grid::Direction;
use crate::query::SolveError;
use crate::solve::space::{Effort, Keep, NEVER, Probe, Space, route_cost};
use crate::solve::task::{Kinds, Site, Task};

/// Getting a search ready takes about as long as this many of its steps.
const WORK_A_SET: u64 = 1000;
/// The effort is shared among the sets on the way to all kinds, or so many of them.
const MOST_SHARES: u32 = 5;

/// Stepping onto a site.
#[derive(Clone, Copy, Debug)]
struct Entry {
    site: Site,
    /// The cost up to the step, counting the start's own cell.
    cost: u64,
    /// What was held before it. `None` at the start.
    held: Option<Kinds>,
}

impl Entry {
    /// The cost with the step.
    fn total(self, task: &Task) -> u64 {
        self.cost + task.cost(self.site)
    }
}

#[derive(Debug)]
pub struct Layers {
    /// For each set, the steps that first complete it.
    entries: BTreeMap<Kinds, Vec<Entry>>,
    end: Option<Entry>,
    last_stop: Option<Site>,
    /// What costs more than this may have been missed.
    horizon: u64,
}

impl Layers {
    /// Searches the sets, for no more than about `effort` steps if that is given.
    pub fn flood(
        outlook: &Outlook<'_>,
        space: &mut dyn Space,
        mut effort: Option<u64>,
    ) -> Result<Self, SolveError> {
        let (task, mut bytes) = (outlook.task, 0);
        let mut layers =
            Self { entries: BTreeMap::new(), end: None, last_stop: task.sole_end(), horizon: NEVER };
        layers.enter(outlook, Entry { site: task.start, cost: 0, held: None });
        let mut lowest = 0;
        while let Some(held) = layers.next_set(task, lowest) {
            if effort == Some(0) {
                layers.horizon = 0;
                break;
            }
            let targets: Vec<Site> =
                outlook.stops.iter().copied().filter(|&site| outlook.is_next(held, site)).collect();
            // All sets must get as far. But the first, and those that a route bounds, are likely to be the last.
            let most_shares = if lowest == 0 || layers.end.is_some() { 2 } else { MOST_SHARES };
            let shares = u64::from((outlook.tracked & !held).count_ones().clamp(1, most_shares));
            let (before, share) =
                (space.work(), effort.map(|most| Effort { most, after_a_find: most / shares }));
            let costs = layers.search(outlook, space, held, &targets, Keep::Costs, share);
            let spent = space.work() - before + WORK_A_SET + task.marks.len() as u64;
            (effort, lowest) = (effort.map(|effort| effort.saturating_sub(spent)), held + 1);
            layers.horizon = layers.horizon.min(space.horizon());
            for (site, cost) in targets.into_iter().zip(costs).filter(|&(_, cost)| cost != NEVER) {
                bytes +=
                    layers.enter(outlook, Entry { site, cost: cost - task.cost(site), held: Some(held) });
            }
            outlook.afford(bytes)?;
        }
        Ok(layers)
    }

    /// The cost, with both ends paid for, past which no route is of interest.
    fn limit(&self, task: &Task) -> u64 {
        self.end.map_or(NEVER, |end| end.total(task)).min(self.horizon)
    }

    /// The first set from `first` on through which a route could come within the limit.
    fn next_set(&self, task: &Task, first: Kinds) -> Option<Kinds> {
        let (pos, limit) = (|site: Site| task.marks[site].pos, self.limit(task));
        let rest = |site: Site| self.last_stop.map_or(0, |end| u64::from(pos(site).manhattan(pos(end))));
        let is_promising = |entry: &Entry| entry.cost + rest(entry.site) < limit;
        self.entries
            .range(first..)
            .find(|(_, entries)| entries.iter().any(is_promising))
            .map(|(&held, _)| held)
    }

    /// The least cost or that there is no route, unless the effort was too little to tell.
    pub fn cost(&self, task: &Task) -> Option<Option<u64>> {
        let found = self.end.map_or(NEVER, |end| end.total(task));
        (found <= self.horizon).then(|| route_cost(task, task.start, found))
    }

    /// Keeps `entry` unless the best route so far beats it, and gives about the bytes that that took.
    fn enter(&mut self, outlook: &Outlook<'_>, entry: Entry) -> usize {
        let held = entry.held.unwrap_or(0) | outlook.gives(entry.site);
        if self.end.is_some_and(|end| end.cost <= entry.cost) {
            return 0;
        }
        if outlook.is_end(held, entry.site) {
            self.end = Some(entry);
            return 0;
        }
        let entries = self.entries.entry(held).or_default();
        entries.push(entry);
        size_of::<Entry>() * if entries.len() == 1 { 7 } else { 2 }
    }

    fn search(
        &self,
        outlook: &Outlook<'_>,
        space: &mut dyn Space,
        held: Kinds,
        targets: &[Site],
        keep: Keep,
        effort: Option<Effort>,
    ) -> Vec<u64> {
        let seeds: Vec<_> = self.entries[&held].iter().map(|entry| (entry.site, entry.cost)).collect();
        // What lies beyond a new key is for the larger set, so sets that no walk can hold never come up.
        let halt = if keep == Keep::Costs { outlook.tracked & !held } else { 0 };
        space.search(Probe {
            seeds: &seeds,
            shut: outlook.shut(held),
            halt,
            targets,
            limit: self.limit(outlook.task),
            effort,
            end: self.last_stop,
            keep,
        })
    }

    /// The best route, found by searching again in just the sets that it goes through.
    pub fn walk(&self, outlook: &Outlook<'_>, space: &mut dyn Space) -> Walk {
        let task = outlook.task;
        let mut entry = self.end.expect("the zones showed a route");
        let mut walk = Walk { cost: entry.total(task) - task.cost(task.start), pieces: Vec::new() };
        while let Some(held) = entry.held {
            // This search goes on past new keys, but finds no cheaper way: one would make a cheaper route.
            self.search(outlook, space, held, &[entry.site], Keep::SomeTrail, None);
            let trail = space.trace(entry.site, Direction::ALL, &|_| false);
            let seed = if task.is_plain() { task.start } else { *trail.sites.last().unwrap_or(&entry.site) };
            walk.pieces.push(Piece { target: entry.site, trail: Rc::new(trail), reversed: true });
            let there = self.entries[&held].iter().filter(|entry| entry.site == seed);
            entry = *there.min_by_key(|entry| entry.cost).expect("a trail ends on a seed");
        }
        walk.pieces.reverse();
        walk
    }
}
