//! The inputs of each problem's contest pack, in the order of the tests.
//!
//! Random inputs let classic mistakes pass, so each test is built round a trap. A trap holds for every
//! seed: it is there by construction, or candidates are drawn until the solver confirms it.

mod boards;
mod mazes;
mod traps;
mod warehouses;

pub use boards::boards;
pub use mazes::mazes;
pub use warehouses::warehouses;

use super::Random;

/// The first candidate that `make` accepts. Each gets a seed of its own, and most tests need only a few.
fn first<T>(random: &mut Random, mut make: impl FnMut(u64) -> Option<T>) -> T {
    let mut seeds = Random::new(random.seed());
    loop {
        if let Some(input) = make(seeds.seed()) {
            return input;
        }
    }
}
