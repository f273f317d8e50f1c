//! The three problems of a contest behind one interface: validate, pack, check, sample and shrink.
//!
//! ```
//! use keymaze::contest::{Mazes, Problem, Verdict};
//!
//! let case = Mazes::default().solve(b"3 5\n#####\n#S~E#\n#####\n")?;
//! assert_eq!(case.check(b"4\r\n")?, Verdict::Right);
//! assert_eq!(case.check(b"2\n")?, Verdict::Wrong("2 is given, but the least cost is 4".into()));
//! # Ok::<(), keymaze::contest::ContestError>(())
//! ```

mod map;
mod maze;
mod output;
mod rover;
mod sample;
mod shrink;
mod stage;
mod tiles;

use std::fmt;

pub use self::maze::Mazes;
pub use self::rover::Warehouses;
pub use self::shrink::shrink;
pub use self::stage::Stage;
pub use self::tiles::Boards;
use crate::format::ReadError;

/// One of the three problems. Inputs and outputs are the bytes of their files.
pub trait Problem {
    /// What keeps `input` from being a contest input: nothing if it is one. Takes time linear in it.
    fn validate(&self, input: &[u8]) -> Vec<ContestError>;

    /// The contest's tests for `seed`. Each answer is confirmed by a second, plain method.
    fn pack(&self, seed: u64) -> Result<Vec<Test>, ContestError>;

    /// The names of a test's input and answer files. Tests are numbered from 1.
    fn file_names(&self, test: usize) -> [String; 2] {
        [format!("{test:02}.in"), format!("{test:02}.out")]
    }

    /// Solves `input`, so that outputs can be checked. It takes all that the problem's solver takes.
    fn solve(&self, input: &[u8]) -> Result<Box<dyn Case>, ContestError>;

    /// One of an endless series of small contest inputs, counted from 0. The first ones are the tiniest.
    ///
    /// The same seed and number give the same input. It takes about a millisecond.
    fn sample(&self, seed: u64, number: u64) -> String;

    /// Contest inputs that are one cut simpler than `input`, deep cuts first. See [`shrink`].
    ///
    /// Every chain of cuts ends. Meant for small inputs: the list can hold three for each cell.
    fn simpler(&self, input: &str) -> Vec<String>;
}

/// An input that has been solved.
pub trait Case {
    /// One right output.
    fn answer(&self) -> String;

    /// The right route, drawn on the map, where the answer does not show it.
    fn picture(&self) -> Option<String> {
        None
    }

    /// Whether the input holds what `stage` is about: a route to draw, a door with its key, or mud.
    fn exercises(&self, _stage: Stage) -> bool {
        false
    }

    /// Judges an output. Any right one is accepted, whatever its line ends and trailing spaces.
    ///
    /// Takes time linear in the output, times the key sets in the case of a drawing with keys.
    fn check(&self, output: &[u8]) -> Result<Verdict, ContestError>;

    /// Judges a jury's answer, which may leave a drawing out.
    fn check_answer(&self, answer: &[u8]) -> Result<Verdict, ContestError> {
        self.check(answer)
    }
}

/// An input with its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// The input file's text.
    pub input: String,
    /// The answer file's text.
    pub answer: String,
}

/// What a check says of an output. A reason is one line, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is a right answer.
    Right,
    /// It has the form of an answer, but is wrong for this reason.
    Wrong(String),
    /// It does not have the form of an answer, for this reason.
    Malformed(String),
}

impl Verdict {
    /// Why the output is refused, or `None` if it is right.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Right => None,
            Self::Wrong(reason) | Self::Malformed(reason) => Some(reason),
        }
    }

    fn of(outcome: Result<(), Self>) -> Self {
        outcome.err().unwrap_or(Self::Right)
    }
}

/// A fault of the input or of the check itself, and never of the contestant.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContestError {
    /// The input is no map, or no board that tiles explain.
    #[error(transparent)]
    Read(ReadError),
    /// The map cannot be solved.
    #[error(transparent)]
    Solve(#[from] crate::SolveError),
    /// Any other fault, in words.
    #[error("{0}")]
    Other(String),
}

/// A contest's input is text in fixed symbols, so no flag and no other kind of file can mend it.
impl From<ReadError> for ContestError {
    fn from(error: ReadError) -> Self {
        Self::Read(error.without_commands())
    }
}

impl ContestError {
    fn other(cause: impl fmt::Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// Passes an answer only if the plain method gave the same.
    fn confirm<T: PartialEq>(answer: T, twin: T) -> Result<(), Self> {
        let differ = || Self::other("two methods gave different answers, which is a bug in keymaze");
        if answer == twin { Ok(()) } else { Err(differ()) }
    }
}
