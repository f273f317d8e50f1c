//! A lower bound for halls: a route through the missing kinds is a spanning tree of them.
//!
//! A plain minimum tree is too short where it branches, since a route cannot. So each kind is given a
//! price that is added to its edges and refunded for the two that a route uses. That changes no route's
//! cost, but prices tuned at the start (Held and Karp's ascent) push the tree toward a path.

use rustc_hash::FxHashMap;

use super::Outlook;
use super::legs::{Legs, Stop};
use crate::plane::ones;
use crate::solve::task::Kinds;

const KINDS: usize = Kinds::BITS as usize;
/// Spans are multiplied by this, so that prices can be finer than a step.
const SCALE: i64 = 32;
const ASCENT_ROUNDS: usize = 100;

type ByKind = [i64; KINDS];

#[derive(Debug)]
pub struct Spanning {
    /// By stop, and by kind: the least span to a copy of each kind.
    from_stop: Vec<ByKind>,
    from_kind: Vec<ByKind>,
    /// What it costs to finish after each kind.
    home: ByKind,
    prices: ByKind,
    required: Kinds,
    /// The part of the bound that does not depend on the stop, by the missing kinds.
    memo: FxHashMap<Kinds, i64>,
}

impl Spanning {
    pub fn new(outlook: &Outlook<'_>, legs: &Legs) -> Self {
        let far = [i64::MAX / 4; KINDS];
        let (mut from_stop, mut from_kind) = (vec![far; legs.sites.len()], vec![far; KINDS]);
        for (stop, nearest) in from_stop.iter_mut().enumerate() {
            for (other, &site) in legs.sites.iter().enumerate() {
                let span = legs.floor(stop, other) as i64 * SCALE;
                ones(outlook.gives(site)).for_each(|kind| nearest[kind] = span.min(nearest[kind]));
            }
            for kind in ones(outlook.gives(legs.sites[stop])) {
                from_kind[kind] = std::array::from_fn(|other| nearest[other].min(from_kind[kind][other]));
            }
        }
        let home = if outlook.task.round_trip { from_stop[0] } else { [0; KINDS] };
        let (required, memo) = (outlook.required, FxHashMap::default());
        let mut spanning = Self { from_stop, from_kind, home, prices: [0; KINDS], required, memo };
        spanning.tune(required & !outlook.gives(outlook.task.start));
        spanning
    }

    fn tune(&mut self, missing: Kinds) {
        let (mut best, mut step) = ((i64::MIN, self.prices), None);
        for _ in 0..if missing == 0 { 0 } else { ASCENT_ROUNDS } {
            let mut excess = [-2; KINDS];
            let (first, kind) = self.cheapest(&self.from_stop[0], missing);
            excess[kind] += 1;
            let bound = first + self.rest(missing, |kind| excess[kind] += 1);
            best = best.max((bound, self.prices));
            let step = step.get_or_insert(bound / i64::from(4 * missing.count_ones()));
            ones(missing).for_each(|kind| self.prices[kind] += *step * excess[kind]);
            *step = *step * 15 / 16;
            if *step == 0 || ones(missing).all(|kind| excess[kind] == 0) {
                break;
            }
        }
        self.prices = best.1;
    }

    /// The least of `spans` with its kind's price, among `kinds`, of which there is at least one.
    fn cheapest(&self, spans: &ByKind, kinds: Kinds) -> (i64, usize) {
        ones(kinds).map(|kind| (spans[kind] + self.prices[kind], kind)).min().unwrap_or_default()
    }

    /// The tree over `missing` and the edge that ends the route, less the refunds. `touch` gets each edge's ends.
    fn rest(&self, missing: Kinds, mut touch: impl FnMut(usize)) -> i64 {
        let (mut sum, mut newest) = self.cheapest(&self.home, missing);
        touch(newest);
        let (mut outside, mut edges) = (missing, [(i64::MAX, 0); KINDS]);
        loop {
            sum -= 2 * self.prices[newest];
            outside &= !(1 << newest);
            let mut best = (i64::MAX, 0);
            for kind in ones(outside) {
                let edge = self.from_kind[newest][kind] + self.prices[newest] + self.prices[kind];
                edges[kind] = if edge < edges[kind].0 { (edge, newest) } else { edges[kind] };
                best = if edges[kind].0 < best.0 { (edges[kind].0, kind) } else { best };
            }
            if outside == 0 {
                return sum;
            }
            (sum, newest) = (sum + best.0, best.1);
            [newest, edges[newest].1].into_iter().for_each(&mut touch);
        }
    }

    /// A span that no way to finish from `stop`, holding `held`, can beat.
    pub fn bound(&mut self, stop: Stop, held: Kinds) -> u64 {
        let missing = self.required & !held;
        if missing == 0 {
            return 0;
        }
        let rest = self.memo.get(&missing).copied().unwrap_or_else(|| {
            let rest = self.rest(missing, drop);
            self.memo.insert(missing, rest);
            rest
        });
        ((rest + self.cheapest(&self.from_stop[stop], missing).0).max(0) as u64).div_ceil(SCALE as u64)
    }
}
