//! The best order of stops: A* over (stop, kinds held), where a move is a whole leg.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::cuts::Cuts;
use super::legs::{Known, Legs, Stop};
use super::spanning::Spanning;
use super::{Outlook, Walk};
use crate::query::SolveError;
use crate::solve::space::{NEVER, Space};
use crate::solve::task::Kinds;

/// A leg of a plan: from, to, and the doors that are shut on it.
type Leg = (Stop, Stop, Kinds);

/// Plans with what is known, measures a leg that the best plan only has a bound for, and plans again.
pub fn lazily(outlook: &Outlook<'_>, space: &mut dyn Space, legs: &mut Legs) -> Result<Walk, SolveError> {
    legs.extend(outlook);
    let end = outlook.task.sole_end().and_then(|end| legs.sites.iter().position(|&site| site == end));
    loop {
        if let Some(walk) = end.and_then(|end| direct_walk(outlook, legs, end)) {
            return Ok(walk);
        }
        let rest: Vec<u64> =
            (0..legs.sites.len()).map(|stop| end.map_or(0, |end| legs.floor(stop, end))).collect();
        let plan = best_plan(outlook, legs, None, |stop, _| rest[stop])?;
        match walk(outlook, legs, &plan) {
            Ok(walk) => return Ok(walk),
            Err((from, to, shut)) => legs.refine(outlook, space, from, to, shut),
        }
    }
}

/// The way to `end` with all doors open, if it is known and picks its keys up in passing. Nothing beats it.
fn direct_walk(outlook: &Outlook<'_>, legs: &Legs, end: Stop) -> Option<Walk> {
    let walk = walk(outlook, legs, &[(0, end, !outlook.obtainable)]).ok()?;
    (walk.forced_doors(outlook.task) == 0).then_some(walk)
}

/// Measures all legs with open doors, and then plans once, guided by the bounds that those give.
pub fn with_bounds(
    outlook: &Outlook<'_>,
    space: &mut dyn Space,
    legs: &mut Legs,
) -> Result<Walk, SolveError> {
    legs.extend(outlook);
    for stop in (0..legs.sites.len()).rev() {
        legs.survey(outlook, space, stop);
        outlook.afford(legs.bytes)?;
    }
    let (mut cuts, mut spanning) = (Cuts::new(outlook, legs), Spanning::new(outlook, legs));
    // Cuts are strong in mazes and spanning trees in halls. One that starts far behind is not worth its time.
    let held = outlook.gives(outlook.task.start);
    let (by_cuts, by_spanning) = (cuts.bound(0, held), spanning.bound(0, held));
    let (use_cuts, use_spanning) = (5 * by_cuts >= 4 * by_spanning, 5 * by_spanning >= 4 * by_cuts);
    let bound = |stop, held| {
        let by_cuts = if use_cuts { cuts.bound(stop, held) } else { 0 };
        by_cuts.max(if use_spanning { spanning.bound(stop, held) } else { 0 })
    };
    let plan = best_plan(outlook, legs, Some(space), bound)?;
    Ok(walk(outlook, legs, &plan).expect("every leg was measured on the way"))
}

/// The walk that `plan` makes, or its first leg that is not known exactly.
fn walk(outlook: &Outlook<'_>, legs: &Legs, plan: &[Leg]) -> Result<Walk, Leg> {
    let mut walk = Walk::default();
    for &(from, to, shut) in plan {
        let Known::Exactly(fact) = legs.known(from, to, shut) else { return Err((from, to, shut)) };
        legs.take(outlook, &mut walk, from, to, fact);
    }
    Ok(walk)
}

#[derive(Clone, Copy)]
struct State {
    held: Kinds,
    span: u64,
    stop: u32,
    parent: u32,
}

/// A state's share of the list, the heap, the map at the moment that it doubles, and a bound's memo.
const BYTES_A_STATE: usize = 160;

/// The cheapest plan. With a `space` each leg is measured when it is met; without, a bound stands for it.
fn best_plan(
    outlook: &Outlook<'_>,
    legs: &mut Legs,
    mut space: Option<&mut dyn Space>,
    mut bound: impl FnMut(Stop, Kinds) -> u64,
) -> Result<Vec<Leg>, SolveError> {
    let first = State { held: outlook.gives(outlook.task.start), span: 0, stop: 0, parent: 0 };
    let mut states = vec![first];
    let mut least: FxHashMap<(Kinds, u32), u64> = FxHashMap::from_iter([((first.held, 0), 0)]);
    // Of equal promises the latest goes first, which dives to a whole plan.
    let mut queue = BinaryHeap::from([(Reverse(0), 0u32)]);

    let mut last = loop {
        let (_, number) = queue.pop().expect("the zones showed a route");
        let State { held, span, stop, .. } = states[number as usize];
        let (from, shut) = (stop as Stop, outlook.shut(held));
        if least[&(held, stop)] < span {
            continue;
        }
        if outlook.is_end(held, legs.sites[from]) {
            break number as usize;
        }
        for to in 0..legs.sites.len() {
            if !outlook.is_next(held, legs.sites[to]) {
                continue;
            }
            let leg = loop {
                match (legs.known(from, to, shut), space.as_deref_mut()) {
                    // It is no dearer to stop first at the new thing that lies on the way.
                    (Known::Exactly(fact), _) if fact.passes & outlook.tracked & !held != 0 => break NEVER,
                    (Known::Exactly(fact), _) => break fact.span,
                    (Known::AtLeast(span), None) => break span,
                    (Known::AtLeast(_), Some(space)) => legs.refine(outlook, space, from, to, shut),
                }
            };
            if leg == NEVER {
                continue;
            }
            let held = held | outlook.gives(legs.sites[to]);
            let state = State { held, span: span + leg, stop: to as u32, parent: number };
            let best = least.entry((held, state.stop)).or_insert(NEVER);
            if state.span < *best {
                *best = state.span;
                queue.push((Reverse(state.span + bound(to, held)), states.len() as u32));
                states.push(state);
            }
        }
        let numbered = states.len() + legs.sites.len() < u32::MAX as usize;
        outlook.afford(if numbered { legs.bytes + states.len() * BYTES_A_STATE } else { usize::MAX })?;
    };

    let mut plan = Vec::new();
    while last != 0 {
        let (state, parent) = (states[last], states[states[last].parent as usize]);
        plan.push((parent.stop as Stop, state.stop as Stop, outlook.shut(parent.held)));
        last = state.parent as usize;
    }
    plan.reverse();
    Ok(plan)
}
