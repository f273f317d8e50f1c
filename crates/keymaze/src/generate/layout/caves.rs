//! The layouts that follow no lattice: noise, smoothed or not, with tunnels between its parts.

use std::collections::VecDeque;

use crate::generate::Random;
use crate::generate::draft::Draft;
use crate::generate::flood::around;
use crate::generate::random::share_of;
use crate::{Cell, Size};

/// The thickest wall that counts as spare.
const LONGEST_BREACH: usize = 4;

/// Noise in which each cell takes the majority of its 3 × 3 block, a few times over.
pub(super) fn caves(size: Size, random: &mut Random) -> Draft {
    let cols = size.cols as usize;
    let mut rock = noise(size, 51, random);
    let mut smooth = rock.clone();
    // The outer ring keeps its noise. Were it solid, rock would creep in from it and fill a small map.
    for _ in 0..4 {
        let mut columns = vec![0; cols];
        for (three, row) in rock.windows(3 * cols).step_by(cols).zip(smooth[cols..].chunks_exact_mut(cols)) {
            let (above, level, below) = (&three[..cols], &three[cols..2 * cols], &three[2 * cols..]);
            (0..cols).for_each(|col| columns[col] = above[col] + level[col] + below[col]);
            for (cell, block) in row[1..].iter_mut().zip(columns.windows(3)) {
                *cell = u8::from(block[0] + block[1] + block[2] >= 5);
            }
        }
        std::mem::swap(&mut rock, &mut smooth);
    }
    connected(size, &rock)
}

pub(super) fn rubble(size: Size, random: &mut Random) -> Draft {
    connected(size, &noise(size, 28, random))
}

/// 1 for rock, in about `percent` of the cells, and else 0.
fn noise(size: Size, percent: usize, random: &mut Random) -> Vec<u8> {
    (0..size.cells()).map(|_| u8::from(random.below(100) < percent)).collect()
}

/// The floor between `rock`, with each part of it tunnelled to the rest.
///
/// A search from one floor cell crosses floor for free and rock at a price. Whenever it breaks into a
/// new part, the rock that it came through is dug out.
fn connected(size: Size, rock: &[u8]) -> Draft {
    const UNSEEN: u8 = 4;
    const OUTER_WALL: u8 = 5;
    let mut draft = Draft::solid(size);
    let cols = draft.cols();
    let mut way_back = vec![OUTER_WALL; rock.len()];
    for at in draft.inside() {
        (draft.cells[at], way_back[at]) = ([Cell::FLOOR, Cell::Wall][usize::from(rock[at])], UNSEEN);
    }
    let first = draft.floor().next().unwrap_or(cols + 1);
    (draft.cells[first], way_back[first]) = (Cell::FLOOR, 0);
    let mut queue = VecDeque::from([first as u32]);
    while let Some(at) = queue.pop_front().map(|at| at as usize) {
        for (side, next) in around(at, cols).into_iter().enumerate() {
            if way_back[next] != UNSEEN {
                continue;
            }
            way_back[next] = side as u8 ^ 2;
            if !draft.is_open(next) {
                queue.push_back(next as u32);
                continue;
            }
            queue.push_front(next as u32);
            let mut tunnel = at;
            while !draft.is_open(tunnel) {
                draft.cells[tunnel] = Cell::FLOOR;
                tunnel = around(tunnel, cols)[usize::from(way_back[tunnel])];
            }
        }
    }
    draft
}

/// Digs a share of the short, straight tunnels that the rock has room for.
pub(super) fn with_loops(mut draft: Draft, share: f64, random: &mut Random) -> Draft {
    if share == 0.0 {
        return draft;
    }
    let cols = draft.cols();
    let mut mouths: Vec<(usize, usize)> = (draft.inside().flat_map(|at| [(at, 1), (at, cols)]))
        .filter(|&(at, step)| breach(&draft, at, step).is_some())
        .collect();
    random.shuffle(&mut mouths);
    // A tunnel spoils those beside it, so all are dug to learn how many there are, and the rest refilled.
    let mut tunnels = Vec::new();
    for (at, step) in mouths {
        if let Some(tunnel) = breach(&draft, at, step) {
            tunnel.clone().for_each(|at| draft.cells[at] = Cell::FLOOR);
            tunnels.push(tunnel);
        }
    }
    let refilled = tunnels.split_off(share_of(tunnels.len(), share));
    refilled.into_iter().flatten().for_each(|at| draft.cells[at] = Cell::Wall);
    draft
}

/// The cells of a tunnel from `mouth` on, by `step`: floor at both ends, and rock all along both sides.
fn breach(draft: &Draft, mouth: usize, step: usize) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
    let aside = draft.cols() + 1 - step;
    if draft.is_open(mouth) || !draft.is_open(mouth - step) {
        return None;
    }
    for at in (mouth..).step_by(step).take(LONGEST_BREACH) {
        if draft.size.on_border(draft.size.pos(at)) || draft.is_open(at - aside) || draft.is_open(at + aside)
        {
            return None;
        }
        if draft.is_open(at + step) {
            return Some((mouth..at + 1).step_by(step));
        }
    }
    None
}
