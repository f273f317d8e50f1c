//! Cutting the floor into zones, each shut off from the start by one row of doors.
//!
//! The cells that lie exactly `n` steps from a target part it from all that lie farther, whatever loops
//! the maze has. Only those that the start's side touches are needed: one in a maze without loops, a few
//! at the neck of a cave. One sweep from the start, falling a step at a time, meets these cuts for every
//! `n`, and learns how much floor each shuts off. The best is the one with the most floor for its doors.

use super::draft::Draft;
use super::ends::Ends;
use super::flood::{Flood, Steps, places};
use crate::Cell;

/// The zone of the start, which shrinks with each cut.
pub(super) const HOME: u8 = 0;
/// The zone of walls, doors and whatever else is to stay as it is.
pub(super) const NOWHERE: u8 = u8::MAX;
/// A cut of more cells than this is taken only if there is no narrower one.
const WIDE: u64 = 6;

#[derive(Debug)]
pub(super) struct Zones {
    /// Each cell's zone.
    pub of: Vec<u8>,
    pub ends: Ends,
    /// To each cell, before there were locks.
    pub from_start: Steps,
    /// Floor that lies more steps than this from the start is out of play.
    reach: Option<u32>,
}

impl Zones {
    pub fn new(draft: &Draft, ends: Ends, reach: Option<u32>) -> Self {
        let of = draft.cells.iter().map(|&cell| if cell == Cell::Wall { NOWHERE } else { HOME }).collect();
        Self { of, from_start: draft.steps_from(ends.start), ends, reach }
    }

    pub fn in_play(&self, at: usize) -> bool {
        self.reach.is_none_or(|reach| self.from_start[at] <= reach)
    }

    /// The steps that a visit to an open cell adds to the shortest walk, were there no locks.
    pub fn detour(&self, at: usize) -> u32 {
        self.from_start[at] + self.ends.to_exit[at] - self.ends.to_exit[self.ends.start]
    }

    /// The plain floor of `zone`.
    pub fn floor(&self, draft: &Draft, zone: u8) -> impl Iterator<Item = usize> {
        places(&self.of, move |of| of == zone).filter(|&at| draft.cells[at] == Cell::FLOOR)
    }

    /// The steps from `targets` to each cell of the home zone.
    pub fn steps_home(&self, draft: &Draft, targets: &[usize]) -> Steps {
        Steps::new(self.flood_home(draft, targets))
    }

    fn flood_home(&self, draft: &Draft, sources: &[usize]) -> Flood {
        Flood::new(draft.cols(), self.of.iter().map(|&zone| zone == HOME), sources)
    }

    /// Plain floor cells that part the start from the targets of `to_target`. What they shut off becomes
    /// `zone`, and is at most one in `parts` of the home zone if any cut allows that.
    pub fn cut(&mut self, draft: &Draft, to_target: &Steps, zone: u8, parts: usize) -> Option<Vec<usize>> {
        let start = self.ends.start;
        let mut beyond = places(&self.of, |zone| zone == HOME).filter(|&at| self.in_play(at)).count() as u64;
        let fair_share = beyond / parts as u64;
        let mut flood = self.flood_home(draft, &[start]);
        let (mut cut, mut best) = (Vec::from_iter(flood.next()), None);
        for level in (1..=to_target[start]).rev() {
            let width = cut.len() as u64;
            let merit = match (beyond <= fair_share, width <= WIDE) {
                (true, true) => (2, 64 * beyond / (width * width)),
                (true, false) => (1, u64::MAX - width),
                (false, _) => (0, u64::MAX - beyond),
            };
            if best.as_ref().is_none_or(|(best, _, _)| merit > *best)
                && cut.iter().all(|&at| draft.cells[at] == Cell::FLOOR)
            {
                best = Some((merit, cut.clone(), flood.met().len()));
            }
            let mut pass = |flood: &mut Flood, at| {
                beyond -= u64::from(self.in_play(at));
                flood.spread(at);
            };
            cut.drain(..).for_each(|at| pass(&mut flood, at));
            while let Some(at) = flood.next() {
                if to_target[at] < level { cut.push(at) } else { pass(&mut flood, at) }
            }
        }
        let (_, cut, met) = best?;
        self.of.iter_mut().for_each(|of| *of = if *of == HOME { zone } else { *of });
        flood.met()[..met].iter().for_each(|&at| self.of[at as usize] = HOME);
        cut.iter().for_each(|&at| self.of[at] = NOWHERE);
        Some(cut)
    }
}
