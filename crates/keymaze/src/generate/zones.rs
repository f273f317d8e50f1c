//! Cutting the floor into zones, each shut off from the start by one row of doors.
//!
//! The cells that lie exactly `n` steps from a target part it from all that lie farther, whatever loops
//! the maze has. Only those that the start's side touches are needed: one in a maze without loops, a few
//! at the neck of a cave. One sweep from the start, falling a step at a time, meets these cuts for every
//! `n`, and learns how much floor each shuts off. The best is the one with the most floor for its doors.

use super::draft::{Draft, Steps, around};
use super::ends::Ends;
use crate::Cell;

/// The zone of the start, which shrinks with each cut.
pub(super) const HOME: u8 = 0;
/// The zone of walls, doors and whatever else is to stay as it is.
pub(super) const NOWHERE: u8 = u8::MAX;
/// A cut of more cells than this is taken only if there is no narrower one.
const WIDE: usize = 6;

#[derive(Debug)]
pub(super) struct Zones {
    /// Each cell's zone.
    pub of: Vec<u8>,
    pub ends: Ends,
    /// To each cell, before there were locks.
    pub from_start: Steps,
    /// Floor that lies more steps than this from the start is out of play.
    reach: u32,
}

impl Zones {
    pub fn new(draft: &Draft, ends: Ends, reach: Option<u32>) -> Self {
        let of = draft.cells.iter().map(|&cell| if cell == Cell::Wall { NOWHERE } else { HOME }).collect();
        Self { of, from_start: draft.steps_from(ends.start), ends, reach: reach.unwrap_or(u32::MAX) }
    }

    pub fn in_play(&self, at: usize) -> bool {
        self.from_start[at] <= self.reach
    }

    /// The steps that a visit to an open cell adds to the shortest walk, were there no locks.
    pub fn detour(&self, at: usize) -> u32 {
        self.from_start[at] + self.ends.to_exit[at] - self.ends.to_exit[self.ends.start]
    }

    /// The plain floor of `zone`.
    pub fn floor(&self, draft: &Draft, zone: u8) -> impl Iterator<Item = usize> {
        draft.floor().filter(move |&at| self.of[at] == zone)
    }

    /// The steps from `targets` to each cell of the home zone.
    pub fn steps_home(&self, draft: &Draft, targets: &[usize]) -> Steps {
        Steps::new(draft.cols(), self.of.iter().map(|&zone| zone == HOME), targets)
    }

    /// Plain floor cells that part the start from the targets of `to_target`. What they shut off becomes
    /// `zone`, and is at most one in `parts` of the home zone if any cut allows that.
    pub fn cut(&mut self, draft: &Draft, to_target: &Steps, zone: u8, parts: usize) -> Option<Vec<usize>> {
        let start = self.ends.start;
        let mut waiting: Vec<bool> = self.of.iter().map(|&zone| zone == HOME).collect();
        let mut beyond = (0..waiting.len()).filter(|&at| waiting[at] & self.in_play(at)).count();
        let fair_share = beyond / parts;
        // The cells in the order of the sweep, so each cut is a run of them, after all that it leaves home.
        let (mut swept, mut lower, mut done) = (vec![start as u32], Vec::new(), 0);
        waiting[start] = false;
        let mut best = None;
        for level in (1..=to_target[start]).rev() {
            let (run, width) = (done..swept.len(), swept.len() - done);
            let merit = match (beyond <= fair_share, width <= WIDE) {
                (true, true) => (2, (64 * beyond as u64) / (width * width) as u64),
                (true, false) => (1, !(width as u64)),
                (false, _) => (0, !(beyond as u64)),
            };
            if best.as_ref().is_none_or(|(best, _)| merit > *best)
                && swept[done..].iter().all(|&at| draft.cells[at as usize] == Cell::FLOOR)
            {
                best = Some((merit, run));
            }
            while let Some(at) = swept.get(done).map(|&at| at as usize) {
                done += 1;
                beyond -= usize::from(self.in_play(at));
                for next in around(at, draft.cols()) {
                    if std::mem::take(&mut waiting[next]) {
                        if to_target[next] < level { &mut lower } else { &mut swept }.push(next as u32);
                    }
                }
            }
            swept.append(&mut lower);
        }
        let (_, run) = best?;
        self.of.iter_mut().for_each(|of| *of = if *of == HOME { zone } else { *of });
        swept[..run.start].iter().for_each(|&at| self.of[at as usize] = HOME);
        let cut: Vec<usize> = swept[run].iter().map(|&at| at as usize).collect();
        cut.iter().for_each(|&at| self.of[at] = NOWHERE);
        Some(cut)
    }
}
