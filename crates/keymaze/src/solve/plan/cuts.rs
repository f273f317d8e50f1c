//! A lower bound for mazes: how often a route must still cross each corridor.
//!
//! The stops are hung on a tree whose distances never exceed the true ones, and equal them in a maze
//! without loops (Gromov's tree approximation). Each edge of the tree cuts the stops in two. A route
//! must go back and forth across it until both sides are collected, and doors add trips, where a key on
//! one side waits for a key on the other. The bound is the sum of those crossings, for the best last stop.

use std::ops::Range;

use super::Outlook;
use super::legs::{Legs, Stop};
use crate::plane::ones;
use crate::solve::task::Kinds;

#[derive(Clone, Debug, Default)]
struct Cut {
    /// Twice the edge's span.
    weight: u64,
    /// The kinds to be had on the start's side, and on the far side.
    kinds: [Kinds; 2],
    /// The far side's stops, by their rank.
    far: Range<usize>,
    parent: usize,
}

#[derive(Debug)]
pub struct Cuts {
    /// The edge above each stop, in their order, and then the inner edges, children first. 0 is the root.
    cuts: Vec<Cut>,
    /// By stop: its place in a walk round the tree, and the wanted kinds that it gives.
    stops: Vec<(usize, Kinds)>,
    /// For each byte of a set of keys, the kinds that wait for any of them.
    waiting: Box<[[Kinds; 256]; 4]>,
    required: Kinds,
    round_trip: bool,
    /// By cut: what ending beyond it adds.
    extra: Vec<i64>,
}

impl Cuts {
    pub fn new(outlook: &Outlook<'_>, legs: &Legs) -> Self {
        let count = legs.sites.len();
        let mut cuts = vec![Cut::default(); count];
        let mut heights: Vec<u64> = (0..count).map(|stop| 2 * legs.floor(0, stop)).collect();
        let mut members: Vec<Vec<Stop>> = (0..count).map(|stop| vec![stop]).collect();
        let mut top: Vec<usize> = (0..count).collect();
        for (height, one, other) in forks(legs) {
            let (sides, fork) = ([top[one], top[other]], cuts.len());
            let both: Vec<Stop> = sides.iter().flat_map(|&side| members[side].clone()).collect();
            sides.into_iter().for_each(|side| cuts[side].parent = fork);
            both.iter().for_each(|&stop| top[stop] = fork);
            cuts.push(Cut::default());
            heights.push(height);
            members.push(both);
        }

        let mut stops: Vec<_> = legs.sites.iter().map(|&site| (usize::MAX, outlook.gives(site))).collect();
        let all = if count > 1 { &members[members.len() - 1][..] } else { &[] };
        all.iter().enumerate().for_each(|(rank, &stop)| stops[stop].0 = rank);
        for (number, cut) in cuts.iter_mut().enumerate().skip(1) {
            let first = stops[members[number][0]].0;
            cut.far = first..first + members[number].len();
            cut.weight = heights[number] - heights[cut.parent];
            stops.iter().for_each(|&(rank, gives)| cut.kinds[usize::from(cut.far.contains(&rank))] |= gives);
        }
        stops.iter_mut().for_each(|(_, gives)| *gives &= outlook.task.wanted);

        let mut waiting = Box::new([[0; 256]; 4]);
        for (byte, table) in waiting.iter_mut().enumerate() {
            for bit in 0..8 {
                let waits = |&kind: &usize| outlook.before[kind] >> (8 * byte + bit) & 1 == 1;
                let kinds: Kinds = ones(outlook.required).filter(waits).map(|kind| 1 << kind).sum();
                (0..1 << bit).for_each(|lower| table[1 << bit | lower] = table[lower] | kinds);
            }
        }
        let (required, round_trip) = (outlook.required, outlook.task.round_trip);
        Self { extra: vec![0; cuts.len()], cuts, stops, waiting, required, round_trip }
    }

    /// The kinds that cannot be had before some of `keys`.
    #[inline]
    fn waiting_for(&self, keys: Kinds) -> Kinds {
        self.waiting.iter().zip(keys.to_le_bytes()).fold(0, |all, (table, byte)| all | table[byte as usize])
    }

    /// A span that no way to finish from `stop`, holding `held`, can beat.
    pub fn bound(&mut self, stop: Stop, held: Kinds) -> u64 {
        let (missing, rank) = (self.required & !held, self.stops[stop].0);
        // The sum if the route ended at the root. Ending beyond a cut changes its parity.
        let mut sum = 0;
        for number in (1..self.cuts.len()).rev() {
            let cut = &self.cuts[number];
            let (mut side, mut crossings) = (usize::from(cut.far.contains(&rank)), 0);
            let mut left = if cut.weight == 0 { 0 } else { missing };
            while left & !cut.kinds[side] != 0 {
                let elsewhere = left & !cut.kinds[side];
                left = elsewhere | left & self.waiting_for(elsewhere);
                (side, crossings) = (side ^ 1, crossings + 1);
            }
            sum += cut.weight * (crossings + side as u64);
            self.extra[number] = self.extra[cut.parent] + cut.weight as i64 * (1 - 2 * side as i64);
        }
        let last_kinds =
            |gives: Kinds| gives & missing != 0 && self.waiting_for(gives & missing) & missing & !gives == 0;
        let ends = self.stops.iter().zip(&self.extra).filter(|((_, gives), _)| last_kinds(*gives));
        match (self.round_trip, ends.map(|(_, &extra)| extra).min()) {
            (true, _) => sum / 2,
            (false, Some(extra)) => sum.wrapping_add_signed(extra) / 2,
            (false, None) => 0,
        }
    }
}

/// Where the ways from the start to the other stops part: twice the span to there, and a stop on each
/// branch. They form a maximum spanning tree, and come farthest first.
fn forks(legs: &Legs) -> Vec<(u64, Stop, Stop)> {
    let shared = |one, other| legs.floor(0, one) + legs.floor(0, other) - legs.floor(one, other);
    let mut outside: Vec<_> = (2..legs.sites.len()).map(|stop| (shared(stop, 1), stop, 1)).collect();
    let mut forks = Vec::new();
    while let Some(farthest) = (0..outside.len()).max_by_key(|&at| outside[at]) {
        let fork = outside.swap_remove(farthest);
        outside
            .iter_mut()
            .for_each(|other| *other = (*other).max((shared(other.1, fork.1), other.1, fork.1)));
        forks.push(fork);
    }
    forks.sort_unstable_by(|one, other| other.cmp(one));
    forks
}
