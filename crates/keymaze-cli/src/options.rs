//! Options that several commands share.

use anyhow::Context;

use crate::report;

/// The value of `--problem`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ProblemName {
    /// The cheapest way through a maze
    #[default]
    Maze,
    /// A warehouse rover's commands
    Rover,
    /// The Programmistika tile puzzle
    Tiles,
}

/// The seed that was given, or a fresh one, which is shown so that the run can be repeated.
pub fn seed_or_fresh(seed: Option<u64>) -> anyhow::Result<u64> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    let seed = getrandom::u32().ok().context("the system gives no random seed: pass --seed N")?;
    report::note(format_args!("seed: {seed}"));
    Ok(seed.into())
}
