//! The third stage: a start and an exit that lie far apart, both on foot and to the eye.

use std::rc::Rc;

use super::Random;
use super::draft::Draft;
use super::flood::Steps;
use crate::{Cell, Pos};

#[derive(Debug)]
pub(super) struct Ends {
    pub start: usize,
    pub exit: usize,
    /// From each cell, before there were locks.
    pub to_exit: Rc<Steps>,
}

/// What bears on where the ends go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spacing {
    /// The most steps between the ends, when a cost is aimed at. Then only steps count, not the eye.
    pub reach: Option<u32>,
    /// Whether to leave floor behind the start, so that even open ground has a place off the way for a key.
    pub backyard: bool,
}

/// Puts the exit as far as can be from one corner, and the start as far as can be from the exit.
pub(super) fn place(draft: &mut Draft, spacing: Spacing, random: &mut Random) -> Option<Ends> {
    let size = draft.size;
    let corner = Pos::new(random.pick(&[0, size.rows - 1]), random.pick(&[0, size.cols - 1]));
    let first = draft.floor().min_by_key(|&at| size.pos(at).manhattan(corner))?;
    // Half of the way from one inner corner to the opposite one.
    let span = if spacing.reach.is_some() { 0 } else { (size.rows + size.cols - 6).div_ceil(2) };
    let farthest = |from: usize, steps: &Steps, limit: u32| {
        let (from, mut best) = (size.pos(from), None);
        let mut least = 1;
        steps.reached().for_each(|(at, steps)| {
            if (least..=limit).contains(&steps) && size.pos(at).manhattan(from) >= span {
                // Of equals, the innermost has floor behind it on two sides.
                let Pos { row, col } = size.pos(at);
                let depth = row.min(col).min(size.rows - 1 - row).min(size.cols - 1 - col);
                (least, best) = (steps, best.max(Some((steps, depth, at))));
            }
        });
        best.map(|(_, _, at)| at)
    };
    let exit = farthest(first, &draft.steps_from(first), u32::MAX)?;
    let to_exit = Rc::new(draft.steps_from(exit));
    let mut limit = to_exit[farthest(exit, &to_exit, u32::MAX)?];
    if spacing.backyard {
        limit = limit.saturating_sub((limit / 8).max(2));
    }
    let start = farthest(exit, &to_exit, limit.min(spacing.reach.unwrap_or(u32::MAX)))?;
    (draft.cells[start], draft.cells[exit]) = (Cell::Start, Cell::Exit);
    Some(Ends { start, exit, to_exit })
}
