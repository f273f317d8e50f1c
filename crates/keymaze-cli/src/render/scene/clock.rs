//! How ticks map to playing time.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Clock {
    /// Whether a tick of the search is one state and not one wave. A* can finish in a single wave.
    pub by_state: bool,
    /// The first tick after the searches.
    pub walk_start: u64,
    /// The last tick.
    pub end: u64,
    /// The ticks that each of the front's three shades lasts.
    pub trail: u64,
    pub search_seconds: f64,
    pub walk_seconds: f64,
}

impl Clock {
    pub(super) fn new(walk_start: u64, walk_ticks: u64, by_state: bool) -> Self {
        // A small maze is slow enough to follow cell by cell, and a large one still ends within a lesson.
        let search_seconds = (1.3 * (walk_start as f64).sqrt()).min(20.0);
        let walk_seconds = (0.8 * (walk_ticks as f64).sqrt()).min(8.0);
        let (end, trail) = (walk_start + walk_ticks, (walk_start / 200).max(1));
        Self { by_state, walk_start, end, trail, search_seconds, walk_seconds }
    }

    /// The playing time at normal speed.
    pub fn seconds(&self) -> f64 {
        self.search_seconds + self.walk_seconds
    }

    /// The tick that is showing after this much playing time.
    pub fn tick_at(&self, seconds: f64) -> u64 {
        if seconds >= self.seconds() {
            self.end
        } else if seconds < self.search_seconds {
            (seconds / self.search_seconds * self.walk_start as f64) as u64
        } else {
            let share = (seconds - self.search_seconds) / self.walk_seconds;
            self.walk_start + (share * (self.end - self.walk_start) as f64) as u64
        }
    }

    /// The playing time at which `tick` begins.
    pub fn seconds_at(&self, tick: u64) -> f64 {
        match tick.checked_sub(self.walk_start) {
            None => self.search_seconds * tick as f64 / self.walk_start as f64,
            Some(0) => self.search_seconds,
            Some(walked) => {
                self.search_seconds + self.walk_seconds * walked as f64 / (self.end - self.walk_start) as f64
            }
        }
    }
}
