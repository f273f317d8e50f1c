//! What the planners need of a maze, be it held as tiles of bits or as a graph of corridors.

use super::task::{Kinds, Site, Task};
use super::zones::Zones;
use crate::grid::{Direction, Pos};

/// The cost of what cannot be reached.
pub const NEVER: u64 = u64::MAX;

/// The cost of a route that begins on `start`, from what a search found with both ends paid for.
pub fn route_cost(task: &Task, start: Site, found: u64) -> Option<u64> {
    (found != NEVER).then(|| found - task.cost(start))
}

/// One search, with a fixed set of doors shut.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// Where it begins, each with the cost spent before that site is entered.
    pub seeds: &'a [(Site, u64)],
    /// The kinds of door that are walls to it.
    pub shut: Kinds,
    /// It need not go on from the targets that give these kinds. No trail can then be traced.
    ///
    /// If they are exits that end a route, it may give up on targets that cost more than the first.
    pub halt: Kinds,
    /// It may stop once it has reached all of these.
    pub targets: &'a [Site],
    /// It may give up on targets that cost more than this, or find them a way that is not the cheapest.
    pub limit: u64,
    /// If all routes end here, it may give up on targets that cost more, or from which this is past the limit.
    pub end: Option<Site>,
    /// It may give up when this is spent, and then has a [`Space::horizon`].
    pub effort: Option<Effort>,
    pub keep: Keep,
}

impl<'a> Probe<'a> {
    /// A search with no limit, which only walls stop.
    pub fn open(seeds: &'a [(Site, u64)], targets: &'a [Site], keep: Keep) -> Self {
        Self { seeds, shut: 0, halt: 0, targets, limit: NEVER, end: None, effort: None, keep }
    }

    /// The targets that it need not go on from.
    pub fn halts(self, task: &'a Task) -> impl Iterator<Item = Site> + 'a {
        self.targets.iter().copied().filter(move |&site| task.marks[site].gives & self.halt != 0)
    }
}

/// About the steps that a search may take.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub most: u64,
    /// Takes the place of `most` once the search has reached a target, from which other searches will go on.
    pub after_a_find: u64,
}

/// What a search must leave behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Costs,
    /// One cheapest way to each target.
    SomeTrail,
    /// Every cheapest way, so that the order of the moves alone picks among them.
    EveryTrail,
    /// Every way that costs up to [`LONGEST_DETOUR`] more than the cheapest. Only the field can.
    Detours,
}

pub const LONGEST_DETOUR: u64 = 128;

/// A cheapest way from a target back to a seed.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// The sites that it enters, the seed last. Empty if the target is that seed.
    pub sites: Vec<Site>,
    /// Its pieces, which only the space that made it can read.
    pub hops: Vec<u32>,
}

pub trait Space {
    /// For each target, the least cost of a way from a seed, with both of its ends paid for.
    ///
    /// Paying for both ends makes a way cost the same in either direction.
    fn search(&mut self, probe: Probe<'_>) -> Vec<u64>;

    /// The cost past which the last search gave up for lack of effort, or [`NEVER`].
    fn horizon(&self) -> u64;

    /// Follows the last search back from a target that it reached, trying moves in `order`.
    ///
    /// It ends on a seed, or sooner on a site that `is_known`.
    fn trace(&self, target: Site, order: [Direction; 4], is_known: &dyn Fn(Site) -> bool) -> Trail;

    /// The moves of `trail`, from its target to its seed.
    fn moves(&self, trail: &Trail) -> Vec<Direction>;

    /// False only if no way leads from the start to any of `exits`, and that is quicker seen than searched.
    fn may_join(&mut self, exits: &[Pos]) -> bool;

    /// How the sites border on each other, as far as a walk can get that begins with `held`.
    fn zones(&mut self, held: Kinds) -> Zones;

    /// The steps that all searches have taken so far.
    fn work(&self) -> u64;

    /// About how many more steps a search for all sites takes than one for a single site.
    fn surcharge_for_all(&self) -> u64;
}
