//! What is known of the ways between two stops, and how to learn more.
//!
//! One way for each pair is not enough: a short locked way and a long open one both count. So a pair has
//! a list of facts, each the cheapest way with some doors shut. Shutting more doors never helps, so a
//! fact is a lower bound wherever at least its doors are shut, and exact if its own way is still open.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Outlook, Piece, Walk};
use crate::grid::Direction;
use crate::solve::space::{Keep, NEVER, Probe, Space, Trail};
use crate::solve::task::{Kinds, Site};

/// What a short leg may cost beyond four times its straight distance, and still be searched for alone.
const WINDING: u64 = 256;

/// A place in [`Legs::sites`]. The start is 0.
pub type Stop = usize;

#[derive(Debug)]
pub struct Fact {
    shut: Kinds,
    /// Twice the cost between the middles of the two cells, which is the same both ways. May be [`NEVER`].
    pub span: u64,
    /// The doors on the way.
    doors: Kinds,
    /// What lies on the way, between the ends.
    pub passes: Kinds,
    /// The end that the trail begins at.
    target: Site,
    trail: Rc<Trail>,
}

#[derive(Debug, Default)]
struct Pair {
    /// A span that no way beats, whatever is open.
    floor: u64,
    facts: Vec<Fact>,
}

/// What a leg costs with certain doors shut.
pub enum Known<'a> {
    Exactly(&'a Fact),
    AtLeast(u64),
}

/// What confines a search for legs, as in a [`Probe`].
struct Bounds {
    shut: Kinds,
    limit: u64,
    end: Option<Site>,
}

impl Bounds {
    fn shut(shut: Kinds) -> Self {
        Self { shut, limit: NEVER, end: None }
    }
}

#[derive(Debug, Default)]
pub struct Legs {
    pub sites: Vec<Site>,
    pairs: Vec<Pair>,
    /// By stop: the work that single legs from it have taken.
    spent: Vec<u64>,
    has_surveyed: bool,
    /// About the memory that all this takes.
    pub bytes: usize,
}

fn pair(one: Stop, other: Stop) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    high * (high + 1) / 2 + low
}

impl Legs {
    /// Adds the stops that have become tracked. What is known of the others still holds.
    pub fn extend(&mut self, outlook: &Outlook<'_>) {
        let pos = |site: Site| outlook.task.marks[site].pos;
        for site in outlook.tracked_stops() {
            if !self.sites.contains(&site) {
                self.sites.push(site);
                self.spent.push(0);
                let floors = self.sites.iter().map(|&other| 2 * u64::from(pos(site).manhattan(pos(other))));
                self.pairs.extend(floors.map(|floor| Pair { floor, facts: Vec::new() }));
                self.bytes += self.sites.len() * size_of::<Pair>();
            }
        }
    }

    /// A span that no way between the two beats. After [`Legs::survey`] of either, the one with all doors open.
    pub fn floor(&self, one: Stop, other: Stop) -> u64 {
        self.pairs[pair(one, other)].floor
    }

    /// The fact that says most about `pair` while `shut` is shut, an exact one if there is one.
    #[inline]
    fn best_fact(&self, pair: usize, shut: Kinds) -> Option<&Fact> {
        let mut best: Option<&Fact> = None;
        for fact in self.pairs[pair].facts.iter().filter(|fact| fact.shut & !shut == 0) {
            if fact.doors & shut == 0 {
                return Some(fact);
            }
            best = best.filter(|best| best.span > fact.span).or(Some(fact));
        }
        best
    }

    #[inline]
    pub fn known(&self, one: Stop, other: Stop, shut: Kinds) -> Known<'_> {
        match self.best_fact(pair(one, other), shut) {
            Some(fact) if fact.doors & shut == 0 => Known::Exactly(fact),
            Some(fact) => Known::AtLeast(fact.span),
            None => Known::AtLeast(self.floor(one, other)),
        }
    }

    /// Learns one more fact about a leg that is not known exactly.
    pub fn refine(
        &mut self,
        outlook: &Outlook<'_>,
        space: &mut dyn Space,
        from: Stop,
        to: Stop,
        shut: Kinds,
    ) {
        // Where doors are only shortcuts, a way round them soon shows which keys are too far off to matter.
        let has_shortcuts = outlook.required == outlook.task.wanted && shut & outlook.obtainable != 0;
        match self.best_fact(pair(from, to), shut) {
            fact if from == 0 && (fact.is_some() || has_shortcuts && outlook.task.sole_end().is_some()) => {
                self.measure_first_legs(outlook, space, shut)
            }
            // Only the doors that were in the way so far are shut, so that the fact serves many sets of keys.
            Some(fact) => {
                let shut = fact.shut | fact.doors & shut;
                self.measure(outlook, space, to, &[from], Bounds::shut(shut));
            }
            None => self.measure_open(outlook, space, from, to),
        }
    }

    /// The start is left with one set of keys, so all its legs are wanted with just the doors of `shut` shut.
    fn measure_first_legs(&mut self, outlook: &Outlook<'_>, space: &mut dyn Space, shut: Kinds) {
        let others: Vec<Stop> = (1..self.sites.len()).filter(|&to| self.is_unknown(to, shut)).collect();
        let end = outlook.task.sole_end().filter(|&end| others.iter().any(|&to| self.sites[to] == end));
        let limit = self.measure(outlook, space, 0, &others, Bounds { end, ..Bounds::shut(shut) });
        for to in others {
            if self.is_unknown(to, shut) {
                // It costs more than the end. With doors of every kind, the fact is never taken for a way.
                let (task, target, shut) = (outlook.task, self.sites[to], shut & outlook.task.locks);
                let span = (2 * (limit + 1)).saturating_sub(task.cost(task.start) + task.cost(target));
                let fact = Fact { shut, span, doors: Kinds::MAX, passes: 0, target, trail: Rc::default() };
                self.pairs[pair(0, to)].facts.push(fact);
            }
        }
    }

    /// Whether the leg from the start `to` a stop has only a bound while `shut` is shut.
    fn is_unknown(&self, to: Stop, shut: Kinds) -> bool {
        matches!(self.known(0, to, shut), Known::AtLeast(_))
    }

    /// Whether a leg is known with every door open that ever can be.
    fn has_open_fact(&self, outlook: &Outlook<'_>, one: Stop, other: Stop) -> bool {
        self.best_fact(pair(one, other), !outlook.obtainable).is_some()
    }

    /// Learns the first fact about a leg: its way with every door open that ever can be.
    fn measure_open(&mut self, outlook: &Outlook<'_>, space: &mut dyn Space, from: Stop, to: Stop) {
        // Single legs are rented, and a survey is bought once the rent has come to its price.
        let (mut busier, before) = (if self.spent[from] > self.spent[to] { from } else { to }, space.work());
        if self.spent[busier] < space.surcharge_for_all() {
            // Before any survey, a leg that is far from straight may well cost as much as one.
            let limit = if self.has_surveyed || self.sites.len() == 2 {
                NEVER
            } else {
                2 * self.floor(from, to) + WINDING
            };
            self.measure(outlook, space, to, &[from], Bounds { limit, ..Bounds::shut(!outlook.obtainable) });
            [from, to].into_iter().for_each(|stop| self.spent[stop] += space.work() - before);
            if self.has_open_fact(outlook, from, to) {
                return;
            }
            busier = from;
        }
        self.survey(outlook, space, busier);
        self.has_surveyed = true;
        for high in 0..self.sites.len() {
            for low in 0..high {
                let triangle = self.floor(busier, high).abs_diff(self.floor(busier, low));
                self.pairs[pair(low, high)].floor = self.floor(low, high).max(triangle);
            }
        }
    }

    /// Measures the legs from `stop` to all others, with every door open that ever can be.
    pub fn survey(&mut self, outlook: &Outlook<'_>, space: &mut dyn Space, stop: Stop) {
        let is_new = |&other: &Stop| other != stop && !self.has_open_fact(outlook, stop, other);
        let others: Vec<Stop> = (0..self.sites.len()).filter(is_new).collect();
        if !others.is_empty() {
            self.measure(outlook, space, stop, &others, Bounds::shut(!outlook.obtainable));
        }
    }

    /// Learns the legs from `seed` to `others` that are within `bounds`, and gives the most that those may cost.
    fn measure(
        &mut self,
        outlook: &Outlook<'_>,
        space: &mut dyn Space,
        seed: Stop,
        others: &[Stop],
        Bounds { shut, limit, end }: Bounds,
    ) -> u64 {
        let (task, seed_site) = (outlook.task, self.sites[seed]);
        let shut = shut & task.locks;
        let targets: Vec<Site> = others.iter().map(|&stop| self.sites[stop]).collect();
        let seeds = [(seed_site, 0)];
        let costs =
            space.search(Probe { shut, limit, end, ..Probe::open(&seeds, &targets, Keep::SomeTrail) });
        let limit = targets.iter().position(|&site| Some(site) == end).map_or(limit, |end| costs[end]);
        let mut found: Vec<_> = costs.into_iter().zip(others).filter(|&(cost, _)| cost <= limit).collect();
        found.sort_unstable();

        // The trails make a tree, so each is traced only as far as a nearer target.
        let mut traced: FxHashMap<Site, (Stop, u64, Rc<Trail>)> = FxHashMap::default();
        for (cost, &other) in found {
            let target = self.sites[other];
            if cost == NEVER {
                self.learn(outlook, [other, seed], shut, NEVER, Rc::default());
                continue;
            }
            let span = 2 * cost - task.cost(seed_site) - task.cost(target);
            let mut trail = space.trace(target, Direction::ALL, &|site| traced.contains_key(&site));
            if let Some((joint, nearer, rest)) = trail.sites.last().and_then(|site| traced.get(site)) {
                if shut & outlook.obtainable == 0 && !self.has_open_fact(outlook, other, *joint) {
                    self.learn(outlook, [other, *joint], shut, span - nearer, Rc::new(trail.clone()));
                }
                trail.sites.extend(&rest.sites);
                trail.hops.extend(&rest.hops);
            }
            let trail = Rc::new(trail);
            self.learn(outlook, [other, seed], shut, span, Rc::clone(&trail));
            traced.insert(target, (other, span, trail));
        }
        limit
    }

    /// Keeps the fact that `trail` is the cheapest way `from` one stop `to` another while `shut` is shut.
    fn learn(
        &mut self,
        outlook: &Outlook<'_>,
        [from, to]: [Stop; 2],
        shut: Kinds,
        span: u64,
        trail: Rc<Trail>,
    ) {
        let between = trail.sites.iter().rev().skip(1).map(|&site| outlook.task.marks[site]);
        let (doors, passes) =
            between.fold((0, 0), |(doors, gifts), mark| (doors | mark.door, gifts | mark.gives));
        self.bytes += 320 + 8 * trail.hops.len() + 16 * trail.sites.len();
        let pair = &mut self.pairs[pair(from, to)];
        if shut & outlook.obtainable == 0 {
            pair.floor = span;
        }
        pair.facts.push(Fact { shut, span, doors, passes, target: self.sites[from], trail });
    }

    /// Adds to `walk` the leg from `from` that `fact` describes.
    pub fn take(&self, outlook: &Outlook<'_>, walk: &mut Walk, from: Stop, to: Stop, fact: &Fact) {
        let (from, to) = (self.sites[from], self.sites[to]);
        walk.cost += (fact.span + outlook.task.cost(to) - outlook.task.cost(from)) / 2;
        walk.pieces.push(Piece {
            target: fact.target,
            trail: Rc::clone(&fact.trail),
            reversed: fact.target == to,
        });
    }
}
