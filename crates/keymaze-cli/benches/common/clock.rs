//! Timing side by side, so that a ratio comes from one stretch of the machine's mood.

use std::time::{Duration, Instant};

/// Each job's median milliseconds. They run in turn, 3 rounds at least and up to 41 within 0.4 s.
pub fn medians<const JOBS: usize>(mut jobs: [&mut dyn FnMut(); JOBS]) -> [f64; JOBS] {
    let (deadline, mut rounds) = (Instant::now() + Duration::from_millis(400), Vec::new());
    while rounds.len() < 3 || rounds.len() < 41 && Instant::now() < deadline {
        rounds.push(jobs.each_mut().map(|job| {
            let began = Instant::now();
            job();
            began.elapsed().as_secs_f64() * 1e3
        }));
    }
    std::array::from_fn(|job| {
        rounds.sort_by(|one, other| one[job].total_cmp(&other[job]));
        rounds[rounds.len() / 2][job]
    })
}
