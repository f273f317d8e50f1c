//! Options that several commands share.

use anyhow::Context;
use clap::ValueEnum;
use keymaze::format::{self, Legend, ReadError};
use keymaze::tiles::Board;

use crate::report;

/// The value of `--problem`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ProblemName {
    /// The cheapest way through a maze
    #[default]
    Maze,
    /// A warehouse rover's commands
    Rover,
    /// The Programmistika tile puzzle
    Tiles,
}

impl ProblemName {
    /// The error to show instead of a reader's, if the `input` that this problem refused is another's.
    pub fn mistaken_for(self, input: &[u8]) -> Option<ReadError> {
        let other = Self::value_variants().iter().find(|&&other| other != self && other.reads(input))?;
        let (other, verb) = (other.to_possible_value()?, if self == Self::default() { "add" } else { "use" });
        let error = ReadError::new(format!("this is an input of the {} problem", other.get_name()));
        Some(error.fix(format!("{verb} --problem {}", other.get_name())))
    }

    fn reads(self, input: &[u8]) -> bool {
        let legend = match self {
            Self::Maze => Legend::maze(),
            Self::Rover => Legend::rover(),
            Self::Tiles => return Board::read(input).is_ok(),
        };
        format::read(input, &legend).is_ok_and(|map| map.start().and(map.exits().next()).is_some())
    }
}

/// Parses a flag's count, which has no upper limit worth naming.
pub fn at_least_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number, 1 or more")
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
