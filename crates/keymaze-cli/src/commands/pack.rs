//! `keymaze pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::judge::Task;
use crate::options::{self, ProblemName};
use crate::output::Folder;
use crate::report;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  keymaze pack tests --seed 1
  keymaze pack boards --problem tiles")]
pub struct Args {
    /// The folder for the tests, which is created if need be
    dir: PathBuf,
    /// Which problem
    #[arg(long, value_enum, default_value_t)]
    problem: ProblemName,
    /// Chooses the tests. Without it, one is drawn and shown
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace tests that are there
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let problem = Task::from(args.problem).problem()?;
    let tests = problem.pack(options::seed_or_fresh(args.seed)?)?;
    let names: Vec<String> = (1..=tests.len()).flat_map(|test| problem.file_names(test)).collect();
    let mut folder = Folder::new(&args.dir, &names, args.force)?;
    for (name, text) in names.iter().zip(tests.iter().flat_map(|test| [&test.input, &test.answer])) {
        folder.add(name, text)?;
    }
    folder.commit()?;
    report::note(format_args!("wrote {} tests with their answers to {}", tests.len(), args.dir.display()));
    Ok(ExitCode::SUCCESS)
}
