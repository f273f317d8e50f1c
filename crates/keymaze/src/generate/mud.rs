//! The last stage: mud, which lies in the hollows of a smooth random landscape.

use super::Random;
use super::draft::Draft;
use super::random::share_of;
use crate::Cell;

/// The cells from one random height to the next, and so about the width of a patch.
const PATCH: usize = 5;

/// Turns exactly `share` of the plain floor to mud, to the nearest cell.
pub(super) fn spread(draft: &mut Draft, share: f64, random: &mut Random) {
    if share == 0.0 {
        return;
    }
    let heights = landscape(draft, random);
    let mut floor_at = [0; 256];
    draft.floor().for_each(|at| floor_at[usize::from(heights[at])] += 1);
    // All floor below the shore is mud. Of the floor at that very height, the rest is drawn by lot.
    let (mut wanted, mut shore) = (share_of(floor_at.iter().sum(), share), 0);
    while wanted > floor_at[shore] {
        wanted -= floor_at[shore];
        shore += 1;
    }
    let mut lots = floor_at[shore];
    for (cell, height) in draft.cells.iter_mut().zip(heights.into_iter().map(usize::from)) {
        let mut muddy = height < shore;
        if height == shore && *cell == Cell::FLOOR {
            muddy = random.below(lots) < wanted;
            (lots, wanted) = (lots - 1, wanted - usize::from(muddy));
        }
        *cell = std::hint::select_unpredictable(muddy & (*cell == Cell::FLOOR), Cell::MUD, *cell);
    }
}

/// A height for each cell: random at every [`PATCH`]th row and column, and blended in between.
fn landscape(draft: &Draft, random: &mut Random) -> Vec<u8> {
    let cols = draft.cols();
    let blend = |from: usize, to: usize, part: usize| (from * (PATCH - part) + to * part) / PATCH;
    let mut ridge = || {
        let posts: Vec<usize> = (0..cols / PATCH + 2).map(|_| random.below(256)).collect();
        (0..cols)
            .map(|col| blend(posts[col / PATCH], posts[col / PATCH + 1], col % PATCH))
            .collect::<Vec<_>>()
    };
    let (mut heights, mut above) = (Vec::with_capacity(draft.cells.len() + PATCH * cols), ridge());
    while heights.len() < draft.cells.len() {
        let below = ridge();
        for part in 0..PATCH {
            heights.extend(above.iter().zip(&below).map(|(&from, &to)| blend(from, to, part) as u8));
        }
        above = below;
    }
    heights
}
