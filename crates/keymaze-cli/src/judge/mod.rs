//! Judging programs: finding tests, running a program under limits, and giving verdicts.

pub mod excerpt;
pub mod hand_ins;
mod run;
pub mod suite;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
pub mod table;
mod verdict;

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::builder::TypedValueParser;
use keymaze::contest::{Boards, Case, Mazes, Problem, Stage, Warehouses};

pub use self::run::Limits;
pub use self::system::Runner;
pub use self::verdict::{Judgement, Verdict};
use crate::options::ProblemName;

// What a program is asked to solve: `--problem` and `--stage`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Task {
    /// Which problem
    #[arg(long, value_enum, default_value_t)]
    pub problem: ProblemName,
    /// For mazes: 1 walls, 2 the route drawn (PROGRAM gets --put), 3 keys, 4 mud
    #[arg(long, value_name = "1..4")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4).map(|number| Stage::ALL[usize::from(number) - 1]))]
    pub stage: Option<Stage>,
}

impl Task {
    pub fn problem(self) -> anyhow::Result<Box<dyn Problem>> {
        Ok(match (self.problem, self.stage) {
            (ProblemName::Maze, stage) => Box::new(Mazes { stage: stage.unwrap_or_default() }),
            (ProblemName::Rover, None) => Box::new(Warehouses),
            (ProblemName::Tiles, None) => Box::new(Boards),
            _ => bail!("only the maze problem has stages: leave out --stage"),
        })
    }

    /// Solves `input`, or says what is wrong with it or with `--problem`.
    pub fn solve(self, input: &[u8]) -> anyhow::Result<Box<dyn Case>> {
        let solved = self.problem()?.solve(input);
        solved.map_err(|error| self.problem.mistaken_for(input).map_or_else(|| error.into(), Into::into))
    }

    /// See [`Runner::new`].
    pub fn runner(self, program: &[OsString], limits: Limits, hidden: &[PathBuf]) -> anyhow::Result<Runner> {
        let put = (self.stage == Some(Stage::Drawing)).then(|| "--put".into());
        Runner::new(&program.iter().cloned().chain(put).collect::<Vec<_>>(), limits, hidden)
    }
}

impl From<ProblemName> for Task {
    fn from(problem: ProblemName) -> Self {
        Self { problem, stage: None }
    }
}

fn cannot_start(program: &OsStr, error: std::io::Error) -> anyhow::Error {
    let path = Path::new(program);
    let fix = match error.kind() {
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!(": write ./{}", path.display())
        }
        ErrorKind::NotFound if path.is_file() => ": check its #! line, which must not end in CRLF".into(),
        ErrorKind::NotFound if program.as_encoded_bytes().contains(&b' ') => {
            ": if these are a program and its arguments, leave out the quotes".into()
        }
        ErrorKind::PermissionDenied if path.is_file() => {
            ": compile it, name its interpreter before it, or make it executable".into()
        }
        _ => String::new(),
    };
    anyhow!("cannot start {}: {error}{fix}", path.display())
}
