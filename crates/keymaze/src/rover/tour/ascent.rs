//! The search for good penalties.
//!
//! A device with more than two edges in the least 1-tree should cost more, and a leaf less. On a grid,
//! many trees tie and that advice flips from one step to the next, so each step leaves the best penalties
//! so far along a running average of the advice (the volume algorithm of Barahona and Anbil). The step
//! is a share, the pace, of the one that would close the gap to a known tour if the bound rose evenly.

use super::clusters::Clusters;
use super::relaxation::{LARGEST, Relaxation};
use super::table::{START, Table};

/// The fixed-point 1 of the average and of the pace.
const ONE: i64 = 1 << 16;
/// The most 1-trees that are tried.
const STEPS: usize = 1000;
/// The number of steps over which advice is averaged.
const MEMORY: i64 = 32;
/// The pace falls after this many steps in a row without a better bound.
const PATIENCE: u32 = 8;
/// At this pace the bound has all but stopped rising.
const SLOWEST: i64 = ONE >> 12;

/// Raises the penalties from zero to the best that it finds, and gives their bound. It stops on reaching
/// `known`, the length of some tour.
pub fn ascend(relaxation: &mut Relaxation, table: &Table, known: u64) -> u64 {
    let mut best = relaxation.bound(START, table.devices());
    let mut best_penalties = relaxation.penalties.clone();
    let clusters = Clusters::new(relaxation);
    let mut average = advice(relaxation);
    let (mut pace, mut failures) = (ONE / 8, 0);
    let proven = |relaxation: &Relaxation, bound| table.round_up(relaxation.unscale(bound));
    for _ in 0..STEPS {
        let direction = clusters.pool(&average);
        let slope = dot(&average, &direction);
        if proven(relaxation, best) >= known || slope == 0 || pace < SLOWEST {
            break;
        }
        let stride = (i128::from((relaxation.scale(known) - best) * pace) << 48) / slope;
        for device in table.devices() {
            let moved = i128::from(best_penalties[device]) + ((stride * i128::from(direction[device])) >> 48);
            relaxation.penalties[device] = moved.clamp((-LARGEST).into(), LARGEST.into()) as i32;
        }
        let bound = relaxation.bound(START, table.devices());
        let latest = advice(relaxation);
        average
            .iter_mut()
            .zip(&latest)
            .for_each(|(average, latest)| *average += (latest - *average) / MEMORY);
        if bound > best {
            (best, failures) = (bound, 0);
            best_penalties.clone_from(&relaxation.penalties);
            if dot(&latest, &direction) >= 0 {
                pace = (pace * 4 / 3).min(2 * ONE);
            }
        } else {
            failures += 1;
            if failures % PATIENCE == 0 {
                pace = pace * 2 / 3;
            }
        }
    }
    relaxation.penalties = best_penalties;
    proven(relaxation, best)
}

/// How many more edges than in a tour each stop has in the last 1-tree, in fixed point.
fn advice(relaxation: &Relaxation) -> Vec<i64> {
    let mut surplus = vec![-2 * ONE; relaxation.stops];
    (surplus[START], surplus[relaxation.end()]) = (-ONE, -ONE);
    for &(a, b) in &relaxation.tree {
        surplus[a] += ONE;
        surplus[b] += ONE;
    }
    surplus
}

fn dot(a: &[i64], b: &[i64]) -> i128 {
    a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum()
}
