//! The shortest tours, exactly.
//!
//! This is the dynamic programme over sets of devices, run from the top down as a question: can the rest
//! be done within this budget? Local search gives a first budget. Each state keeps the best lower bound
//! known for it, which begins as its 1-tree's, so of the ten million states of 20 devices few are ever met.

use rustc_hash::FxHashMap;

use super::relaxation::Relaxation;
use super::search::Found;
use super::table::{START, Table};
use crate::plane::ones;

/// Follows a shortest tour stop by stop, and knows every way in which it can go on.
#[derive(Debug)]
pub struct Exact<'t> {
    table: &'t Table,
    relaxation: Relaxation,
    /// What is known of the rest of the way, by the set of devices that are left and the stop.
    known: FxHashMap<(u32, u8), Rest>,
    here: usize,
    left: u32,
    /// The length of the shortest way on from here.
    budget: u64,
}

/// The shortest way on from a state lies in this range, ends included.
#[derive(Clone, Copy, Debug)]
struct Rest {
    at_least: u64,
    at_most: u64,
}

impl<'t> Exact<'t> {
    /// Stands at the start of the shortest tours of fewer than 32 devices, however good `found` is.
    pub fn new(table: &'t Table, found: Found) -> Self {
        let Found { order, lower_bound, relaxation } = found;
        let (left, budget) = (table.devices().map(|device| 1 << device).sum(), table.length(&order));
        let mut exact = Self { table, relaxation, known: FxHashMap::default(), here: START, left, budget };
        while exact.budget > lower_bound
            && let Some(shorter) = exact.finish(START, left, table.next_below(exact.budget))
        {
            exact.budget = shorter;
        }
        exact
    }

    /// Each device with which a shortest tour goes on.
    pub fn next_stops(&mut self) -> Vec<usize> {
        let (here, left, budget) = (self.here, self.left, self.budget);
        ones(left.into()).filter(|&next| self.finish_by(here, next, left, budget).is_some()).collect()
    }

    /// Goes to one of [`Exact::next_stops`].
    pub fn advance(&mut self, next: usize) {
        self.budget -= self.table.get(self.here, next);
        (self.here, self.left) = (next, self.left & !(1 << next));
    }

    /// The length of some way from `here` through `left` to the end, if one is within `budget`.
    fn finish(&mut self, here: usize, left: u32, budget: u64) -> Option<u64> {
        if left == 0 {
            return Some(self.table.get(here, self.table.end())).filter(|&length| length <= budget);
        }
        let mut rest = *self.known.entry((left, here as u8)).or_insert_with(|| {
            let bound =
                self.relaxation.bound(here, self.table.devices().filter(|device| left >> device & 1 == 1));
            Rest { at_least: self.relaxation.unscale(bound), at_most: u64::MAX }
        });
        if (rest.at_least..rest.at_most).contains(&budget) {
            let mut nearest_first: Vec<_> = ones(left.into()).collect();
            nearest_first.sort_by_key(|&next| self.relaxation.cost(here, next));
            match nearest_first.into_iter().find_map(|next| self.finish_by(here, next, left, budget)) {
                Some(length) => rest.at_most = length,
                None => rest.at_least = budget + 1,
            }
            self.known.insert((left, here as u8), rest);
        }
        Some(rest.at_most).filter(|&length| length <= budget)
    }

    /// As [`Exact::finish`], for the ways that go to `next` first.
    fn finish_by(&mut self, here: usize, next: usize, left: u32, budget: u64) -> Option<u64> {
        let leg = self.table.get(here, next);
        Some(leg + self.finish(next, left & !(1 << next), budget.checked_sub(leg)?)?)
    }
}
