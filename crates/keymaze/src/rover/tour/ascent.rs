//! The search for good penalties.
//!
//! A device with more than two edges in the least 1-tree should cost more, and a leaf less. On a grid,
//! many trees tie and that advice flips from one step to the next, so each step leaves the best penalties
//! so far along a running average of the advice (the volume algorithm of Barahona and Anbil).

use super::relaxation::{LARGEST, Relaxation};
use super::table::{START, Table};

/// The fixed-point 1 of the direction and the pace.
const ONE: i64 = 1 << 16;

/// Leaves the best penalties that it finds in `relaxation`, and gives their bound. A tour of `known` exists.
pub fn ascend(relaxation: &mut Relaxation, table: &Table, known: u64) -> u64 {
    let (steps, memory, patience, grow, shrink) = (1000, 16, 20, 8, 3);
    let mut best = (relaxation.bound(START, table.devices()), relaxation.penalties.clone());
    let mut direction: Vec<_> = surplus_edges(relaxation).iter().map(|surplus| surplus * ONE).collect();
    let (mut pace, mut failures) = (ONE / 8, 0);
    let proven = |relaxation: &Relaxation, bound| table.round_up(relaxation.unscale(bound));
    for _ in 0..steps {
        let norm = direction.iter().map(|part| part * part).sum::<i64>();
        if proven(relaxation, best.0) >= known || norm == 0 || pace < 16 {
            break;
        }
        let stride = i128::from(relaxation.scale(known) - best.0) * i128::from(pace) * i128::from(ONE)
            / i128::from(norm);
        let stride = stride.min(1 << 36) as i64;
        for device in table.devices() {
            let moved = i64::from(best.1[device]) + stride * direction[device] / ONE;
            relaxation.penalties[device] = moved.clamp(-i64::from(LARGEST), i64::from(LARGEST)) as i32;
        }
        let bound = relaxation.bound(START, table.devices());
        let surplus = surplus_edges(relaxation);
        let agrees = direction.iter().zip(&surplus).map(|(part, surplus)| part * surplus).sum::<i64>() >= 0;
        direction
            .iter_mut()
            .zip(&surplus)
            .for_each(|(part, surplus)| *part += (surplus * ONE - *part) / memory);
        if bound > best.0 {
            best = (bound, relaxation.penalties.clone());
            failures = 0;
            if agrees {
                pace = (pace + pace / grow).min(2 * ONE);
            }
        } else {
            failures += 1;
            if failures % patience == 0 {
                pace -= pace / shrink;
            }
        }
    }
    relaxation.penalties = best.1;
    proven(relaxation, best.0)
}

/// How many more edges than a tour's each stop has in the last 1-tree.
fn surplus_edges(relaxation: &Relaxation) -> Vec<i64> {
    let mut surplus = vec![-2; relaxation.stops];
    (surplus[START], surplus[relaxation.end()]) = (-1, -1);
    relaxation.tree.iter().flat_map(|&(a, b)| [a, b]).for_each(|stop| surplus[stop] += 1);
    surplus
}
