//! The rover and the tile puzzle, each against a naive twin.

mod rover;
mod tiles;

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2002);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
