//! One search for each set of keys: the way to plan when there are few kinds in many copies.
//!
//! Sets only grow, so they can be searched one after another, smallest number first, in the same few
//! planes of bits. What passes from a set to a larger one is just the keys that it reached, and when.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Outlook, Piece, Walk};
use crate::grid::Direction;
use crate::query::SolveError;
use crate::solve::space::{Keep, NEVER, Probe, Space};
use crate::solve::task::{Kinds, Site};

/// Stepping onto a site.
#[derive(Clone, Copy, Debug)]
struct Entry {
    site: Site,
    /// The cost up to the step, counting the start's own cell.
    cost: u64,
    /// What was held before it. `None` at the start.
    held: Option<Kinds>,
}

#[derive(Debug)]
pub struct Layers {
    /// For each set, the steps that first complete it.
    entries: BTreeMap<Kinds, Vec<Entry>>,
    end: Option<Entry>,
    last_stop: Option<Site>,
}

impl Layers {
    pub fn flood(outlook: &Outlook<'_>, space: &mut dyn Space) -> Result<Self, SolveError> {
        let (task, mut bytes) = (outlook.task, 0);
        let mut layers = Self { entries: BTreeMap::new(), end: None, last_stop: task.sole_end() };
        layers.enter(outlook, Entry { site: task.start, cost: 0, held: None });
        let mut next = layers.entries.keys().next().copied();
        while let Some(held) = next {
            let targets: Vec<Site> =
                outlook.stops.iter().copied().filter(|&site| outlook.is_next(held, site)).collect();
            let costs = layers.search(outlook, space, held, &targets, Keep::Costs);
            for (site, cost) in targets.into_iter().zip(costs).filter(|&(_, cost)| cost != NEVER) {
                bytes +=
                    layers.enter(outlook, Entry { site, cost: cost - task.cost(site), held: Some(held) });
            }
            outlook.afford(bytes)?;
            next = layers.entries.range(held + 1..).next().map(|(&held, _)| held);
        }
        Ok(layers)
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
    ) -> Vec<u64> {
        let seeds: Vec<_> = self.entries[&held].iter().map(|entry| (entry.site, entry.cost)).collect();
        let limit = self.end.map_or(NEVER, |end| end.cost + outlook.task.cost(end.site));
        // What lies beyond a new key is for the larger set, so sets that no walk can hold never come up.
        let halt = if keep == Keep::Costs { outlook.tracked & !held } else { 0 };
        space.search(Probe {
            seeds: &seeds,
            shut: outlook.shut(held),
            halt,
            targets,
            limit,
            end: self.last_stop,
            keep,
        })
    }

    /// The best route, found by searching again in just the sets that it goes through.
    pub fn walk(&self, outlook: &Outlook<'_>, space: &mut dyn Space) -> Walk {
        let task = outlook.task;
        let mut entry = self.end.expect("the zones showed a route");
        let mut walk =
            Walk { cost: entry.cost + task.cost(entry.site) - task.cost(task.start), pieces: Vec::new() };
        while let Some(held) = entry.held {
            // This search goes on past new keys, but finds no cheaper way: one would make a cheaper route.
            self.search(outlook, space, held, &[entry.site], Keep::SomeTrail);
            let trail = space.trace(entry.site, Direction::ALL, &|_| false);
            let seed = trail.sites.last().copied().unwrap_or(entry.site);
            walk.pieces.push(Piece { target: entry.site, trail: Rc::new(trail), reversed: true });
            let there = self.entries[&held].iter().filter(|entry| entry.site == seed);
            entry = *there.min_by_key(|entry| entry.cost).expect("a trail ends on a seed");
        }
        walk.pieces.reverse();
        walk
    }
}
