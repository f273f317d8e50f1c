//! Routes with keys: decide which keys to fetch and in what order, rather than flood the maze for each set.
//!
//! At first only the keys that no route can do without are tracked, and all other doors count as open.
//! That can only make the answer too low, so if the best route for it is legal, it is the best of all.
//! Otherwise the doors that it cheated on are tracked too, and the planning is done again.

mod cuts;
mod layers;
mod legs;
mod order;
mod spanning;

use std::rc::Rc;

use self::layers::Layers;
use self::legs::Legs;
use super::space::{Space, Trail};
use super::task::{Kinds, Site, Task};
use crate::grid::Direction;
use crate::plane::ones;
use crate::query::SolveError;

/// The two exact ways to plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Search over the orders of the stops, and measure only the legs that the best order uses.
    LazyOrder,
    /// Measure every leg first, so that good bounds can guide a search among very many orders.
    BoundedOrder,
    /// One search for each set of keys, from all copies at once.
    Layers,
}

impl Method {
    /// `extent` is about the steps that it takes to cover the maze once.
    fn choose(stops: usize, kinds: u32, extent: u64) -> Self {
        let sets = 1usize << kinds.min(24);
        if sets <= 64 && extent / 2 < (stops as u64).saturating_pow(3) {
            // So small a maze is searched for every set in less time than its stops are put in order.
            Self::Layers
        } else if stops * stops <= 40_000 / sets && stops <= 8 + 2 * sets {
            Self::LazyOrder
        } else if 4 * stops <= sets && stops <= 300 {
            Self::BoundedOrder
        } else {
            Self::Layers
        }
    }
}

/// What the doors allow, before any cost is known.
#[derive(Debug)]
pub struct Outlook<'a> {
    task: &'a Task,
    /// The start, and then every other stop that can be reached.
    stops: Vec<Site>,
    /// By site: the kinds of door that every way there goes through.
    needs: Vec<Kinds>,
    obtainable: Kinds,
    /// By kind: all that must be collected before it can be.
    before: [Kinds; Kinds::BITS as usize],
    /// The kinds that every route collects.
    required: Kinds,
    /// The kinds whose doors the planning heeds, and which it fetches.
    tracked: Kinds,
    memory_limit: u64,
}

impl<'a> Outlook<'a> {
    /// The outlook of one who has not looked: any stop may be reached, and every door is heeded.
    pub fn blind(task: &'a Task, memory_limit: u64) -> Self {
        let others = task.giving(Kinds::MAX).filter(|&site| site != task.start);
        Self {
            task,
            stops: std::iter::once(task.start).chain(others).collect(),
            needs: vec![0; task.marks.len()],
            obtainable: Kinds::MAX,
            before: [0; Kinds::BITS as usize],
            required: task.wanted,
            tracked: task.wanted | task.locks,
            memory_limit,
        }
    }

    pub fn new(task: &'a Task, space: &mut dyn Space, memory_limit: u64) -> Self {
        let (zones, mut outlook) = (space.zones(0), Self::blind(task, memory_limit));
        let reach = zones.reach(task);
        let needs = zones.needs(task, &reach);
        outlook.stops.retain(|&site| reach.reached[site]);

        let mut before =
            std::array::from_fn(|kind| if reach.kinds >> kind & 1 == 1 { Kinds::MAX } else { 0 });
        for &site in &outlook.stops {
            ones(task.marks[site].gives).for_each(|kind| before[kind] &= needs[site]);
        }
        for through in ones(reach.kinds) {
            let earlier = before[through];
            before.iter_mut().filter(|kinds| **kinds >> through & 1 == 1).for_each(|kinds| *kinds |= earlier);
        }
        outlook = Self { needs, obtainable: reach.kinds, before, tracked: 0, ..outlook };
        outlook.track(task.wanted);
        outlook.required = outlook.tracked;
        outlook
    }

    pub fn has_route(&self) -> bool {
        self.task.wanted & !self.obtainable == 0
    }

    fn track(&mut self, kinds: Kinds) {
        self.tracked |= ones(kinds).fold(kinds, |all, kind| all | self.before[kind]);
    }

    /// The tracked kinds that `site` gives.
    fn gives(&self, site: Site) -> Kinds {
        self.task.marks[site].gives & self.tracked
    }

    /// The start, and the stops that give a tracked kind.
    fn tracked_stops(&self) -> impl Iterator<Item = Site> + '_ {
        self.stops.iter().copied().filter(|&site| site == self.task.start || self.gives(site) != 0)
    }

    /// The doors that are shut to someone who holds `held`.
    fn shut(&self, held: Kinds) -> Kinds {
        self.task.locks & !held & (self.tracked | !self.obtainable)
    }

    /// Whether, holding `held`, it makes sense to head for `site` next.
    #[inline]
    fn is_next(&self, held: Kinds, site: Site) -> bool {
        let home = site == self.task.start && self.task.round_trip && self.task.wanted & !held == 0;
        home || self.gives(site) & !held != 0 && self.needs[site] & self.shut(held) == 0
    }

    /// Whether a route may end on `site` with `held`.
    fn is_end(&self, held: Kinds, site: Site) -> bool {
        self.task.wanted & !held == 0 && (!self.task.round_trip || site == self.task.start)
    }

    fn afford(&self, bytes: usize) -> Result<(), SolveError> {
        if bytes as u64 > self.memory_limit {
            Err(SolveError::MemoryLimit(self.memory_limit))
        } else {
            Ok(())
        }
    }

    /// The cheapest walk, of which there must be one. `method` overrides the choice of method.
    pub fn best_walk(mut self, space: &mut dyn Space, method: Option<Method>) -> Result<Walk, SolveError> {
        let (mut legs, extent) = (Legs::default(), space.work());
        loop {
            let stops = self.tracked_stops().count();
            let walk =
                match method.unwrap_or_else(|| Method::choose(stops, self.tracked.count_ones(), extent)) {
                    Method::LazyOrder => order::lazily(&self, space, &mut legs)?,
                    Method::BoundedOrder => order::with_bounds(&self, space, &mut legs)?,
                    Method::Layers => Layers::flood(&self, space, None)?.walk(&self, space),
                };
            match walk.forced_doors(self.task) {
                0 => return Ok(walk),
                doors => self.track(doors),
            }
        }
    }

    /// The cheapest walk or that there is none, unless `effort` is too little to tell. It has pieces only if `traced`.
    pub fn best_walk_within(&self, space: &mut dyn Space, effort: u64, traced: bool) -> Option<Option<Walk>> {
        let layers = Layers::flood(self, space, Some(effort)).ok()?;
        let walk = |cost| if traced { layers.walk(self, space) } else { Walk { cost, pieces: Vec::new() } };
        Some(layers.cost(self.task)?.map(walk))
    }

    /// Searches `space` once for each set of keys that can be held.
    pub fn flood_every_set(mut self, space: &mut dyn Space) -> Result<(), SolveError> {
        self.track(self.task.locks & self.obtainable);
        Layers::flood(&self, space, None).map(drop)
    }
}

/// A route, in the pieces that a space traced.
#[derive(Debug, Default)]
pub struct Walk {
    pub cost: u64,
    pub pieces: Vec<Piece>,
}

#[derive(Debug)]
pub struct Piece {
    /// The site that the trail was traced from.
    pub target: Site,
    pub trail: Rc<Trail>,
    /// Whether the route takes it toward that site.
    pub reversed: bool,
}

impl Walk {
    /// The kinds of door that it enters without their key.
    fn forced_doors(&self, task: &Task) -> Kinds {
        let (mut held, mut forced) = (task.marks[task.start].gives, 0);
        for piece in &self.pieces {
            let sites = std::iter::once(&piece.target).chain(&piece.trail.sites);
            let enter = |&site: &Site| {
                forced |= task.marks[site].door & !held;
                held |= task.marks[site].gives;
            };
            if piece.reversed { sites.rev().for_each(enter) } else { sites.for_each(enter) }
        }
        forced
    }

    pub fn moves(&self, space: &dyn Space) -> Vec<Direction> {
        let mut moves = Vec::new();
        for piece in &self.pieces {
            let traced = space.moves(&piece.trail).into_iter();
            if piece.reversed {
                moves.extend(traced.rev().map(Direction::opposite))
            } else {
                moves.extend(traced)
            }
        }
        moves
    }
}
