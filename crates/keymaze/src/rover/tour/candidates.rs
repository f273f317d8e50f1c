//! The edges that are worth trying in a tour.
//!
//! An edge is ranked by how much longer the least 1-tree gets if it must have that edge (Helsgaun's
//! α-nearness). Unlike each stop's nearest stops, the best by this measure include the edges between clusters.

use super::relaxation::Relaxation;
use super::table::START;

/// For each stop, up to `count` others with the cost of the edge there, the cheapest first.
pub fn candidates(relaxation: &mut Relaxation, count: usize) -> Vec<Vec<(usize, i64)>> {
    let end = relaxation.end();
    relaxation.bound(START, START + 1..end);
    let edges: Vec<_> = relaxation.tree.iter().map(|&(a, b)| (a, b, relaxation.cost(a, b))).collect();
    let (mut pushed_out, mut ranked) = (vec![0; relaxation.stops], Vec::new());
    let best_of = |stop: usize| {
        find_pushed_out(&edges, stop, &mut pushed_out);
        ranked.clear();
        // The start and the end are joined already.
        for other in (0..=end).filter(|&other| other != stop && other.abs_diff(stop) != end) {
            let cost = relaxation.cost(stop, other);
            ranked.push((cost - pushed_out[other], cost, other));
        }
        if ranked.len() > count {
            ranked.select_nth_unstable(count);
            ranked.truncate(count);
        }
        ranked.sort_unstable_by_key(|&(_, cost, other)| (cost, other));
        ranked.iter().map(|&(_, cost, other)| (other, cost.into())).collect()
    };
    (0..=end).map(best_of).collect()
}

/// For each other stop, the cost of the edge that one from `stop` would push out of the 1-tree of `edges`.
fn find_pushed_out(edges: &[(usize, usize, i32)], stop: usize, costs: &mut [i32]) {
    const UNSET: i32 = i32::MAX;
    let (inner, outer) = edges.split_at(edges.len() - 2);
    if let Some(&(.., cost)) = outer.iter().find(|&&(_, leaf, _)| leaf == stop) {
        return costs.fill(cost);
    }
    costs.fill(UNSET);
    costs[stop] = i32::MIN;
    // The dearest edge on the way: up the tree to its root, and then down every other branch.
    let upward = inner.iter().rev().map(|&(parent, child, cost)| (child, parent, cost));
    upward.chain(inner.iter().copied()).for_each(|(near, far, cost)| {
        if costs[near] != UNSET && costs[far] == UNSET {
            costs[far] = costs[near].max(cost);
        }
    });
    outer.iter().for_each(|&(_, leaf, cost)| costs[leaf] = cost);
}
