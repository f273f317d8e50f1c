//! Options that several commands share.

use anyhow::{Context, bail};
use clap::ValueEnum;
use keymaze::Direction;
use keymaze::format::{self, Legend, ReadError};
use keymaze::rover::{self, Job, Request};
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

// Where the rover must go, and how ties are settled. `--return` is each command's own, as mazes have it too.
#[derive(Debug, clap::Args)]
pub struct RoverArgs {
    /// Visit every input device (up to 1,000), not just the nearest
    #[arg(long, help_heading = "Rover")]
    all: bool,
    /// Of equally short routes, take the first in dictionary order under these four letters [default: DRUL]
    #[arg(long, value_name = "LETTERS", value_parser = rover::parse_order, help_heading = "Rover")]
    order: Option<[Direction; 4]>,
    /// Of equally short routes, first keep those with the fewest changes of direction
    #[arg(long, help_heading = "Rover")]
    fewest_turns: bool,
}

impl RoverArgs {
    pub fn is_given(&self) -> bool {
        self.all || self.order.is_some() || self.fewest_turns
    }

    pub fn request(&self, round_trip: bool) -> anyhow::Result<Request> {
        let job = match (self.all, round_trip) {
            (false, false) => Job::Nearest,
            (false, true) => bail!("the rover's --return needs --all"),
            (true, false) => Job::All,
            (true, true) => Job::RoundTrip,
        };
        Ok(Request { job, order: self.order.unwrap_or(Direction::ALL), fewest_turns: self.fewest_turns })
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
