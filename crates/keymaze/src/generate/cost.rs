//! Bringing a maze's cost into a range.
//!
//! Two controls do it. The coarse one is the reach: how far the exit and the keys may lie from the start,
//! which is scaled from one try to the next. The fine one slides the start towards or away from the first
//! thing that it must fetch, and so changes the cost by a known amount. Both steer for a cost that the seed
//! draws from the range, or every maze would land on one of its ends.

use std::ops::RangeInclusive;

use super::draft::Draft;
use super::zones::{HOME, Zones};
use super::{GenerateError, Random, proof};
use crate::{Cell, Maze, Solver};

/// A slide is exact unless the order of the keys changes with it, so a few are enough.
const SLIDES: usize = 3;

/// The search for a cost, across tries.
#[derive(Debug)]
pub(super) struct Aim {
    range: RangeInclusive<u64>,
    /// The cost to steer for. Any other in the range will do too.
    target: u64,
    /// The most steps from the start to the exit or a key, in the next try.
    pub reach: u32,
    /// The best cost so far.
    pub nearest: Option<u64>,
}

impl Aim {
    /// `range` is not empty, and holds only costs that the size allows.
    pub fn new(range: RangeInclusive<u64>, keys: usize, random: &mut Random) -> Self {
        let target = range.start() + random.seed() % (range.end() - range.start() + 1);
        // Each key adds about one and a half times the reach to the route.
        let reach = (2 * target / (3 * keys as u64 + 2)).max(2 * keys as u64 + 1);
        Self { range, target, reach: saturate(reach), nearest: None }
    }

    /// Widens the reach after a try that had no room for its locks.
    pub fn loosen(&mut self) {
        self.reach = self.reach.saturating_add(self.reach / 4 + 1);
    }

    /// Whether the best cost so far is so far below the range that luck will not close the gap.
    pub fn is_hopeless(&self) -> bool {
        self.nearest.is_some_and(|nearest| nearest < self.range.start() / 2)
    }

    fn miss(&self, cost: u64) -> u64 {
        cost.abs_diff(cost.clamp(*self.range.start(), *self.range.end()))
    }

    /// The maze, if moving its start within the home zone brings its cost into the range. Every route
    /// begins by going to `first_stop`, unless keys can be fetched in either order.
    pub fn settle(
        &mut self,
        mut draft: Draft,
        zones: &Zones,
        first_stop: usize,
        random: &mut Random,
    ) -> Result<Option<Maze>, GenerateError> {
        let mut start = zones.ends.start;
        for slide in 0..=SLIDES {
            let maze = draft.to_maze();
            let Some(cost) = proof::cost(&maze)? else { break };
            self.nearest = self.nearest.into_iter().chain([cost]).min_by_key(|&cost| self.miss(cost));
            if self.miss(cost) == 0 {
                return Ok(Some(maze));
            }
            if slide == 0 {
                self.rescale(zones.ends.to_exit[start], cost);
            }
            // With no key on the map the doors stay shut, so this is one search of the home zone.
            let legs = Solver::new(&proof::without_keys(&maze, |_| true))
                .costs_from(draft.size.pos(first_stop))
                .map_err(GenerateError::Unproven)?;
            let Some(rest) = legs.values()[start].and_then(|leg| cost.checked_sub(leg)) else { break };
            let places =
                draft.cells.iter().zip(legs.values()).enumerate().filter_map(|(at, (&cell, &leg))| {
                    let Cell::Ground(entry) = cell else { return None };
                    let cost = rest + leg.filter(|_| zones.of[at] == HOME)? + 1 - u64::from(entry.get());
                    Some((self.miss(cost), cost.abs_diff(self.target), random.bits(), at))
                });
            match places.min() {
                Some((miss, .., at)) if miss < self.miss(cost) => {
                    draft.cells.swap(start, at);
                    start = at;
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// Sets the next reach, given that ends this many steps `apart` made this cost.
    fn rescale(&mut self, apart: u32, cost: u64) {
        // A slide can add more than it can take away, so a cost that was too high is aimed a little low.
        let wanted = if cost > self.target { self.target - self.target / 8 } else { self.target };
        self.reach = saturate(u64::from(apart).saturating_mul(wanted).div_ceil(cost));
    }
}

fn saturate(steps: u64) -> u32 {
    u32::try_from(steps).unwrap_or(u32::MAX)
}
