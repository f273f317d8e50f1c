//! `keymaze judge`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;

use crate::judge::suite::{self, Files};
use crate::judge::table::Table;
use crate::judge::{Judgement, Limits, Task, hand_ins};
use crate::options::ProblemName;
use crate::report;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  keymaze judge tests -- ./solution
  keymaze judge tests --stage 2 --time-limit 5 -- python3 solution.py
  keymaze judge boards --problem tiles --outputs handed-in")]
pub struct Args {
    /// The tests: each X.in with its X.out or X.ans, or each game.NN with its answer.NN
    dir: PathBuf,
    #[command(flatten)]
    task: Task,
    #[command(flatten)]
    limits: Limits,
    /// For tiles: judge the handed-in P#####_4.NN files in FOLDER instead of a program
    #[arg(long, value_name = "FOLDER", conflicts_with = "program")]
    outputs: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required_unless_present = "outputs")]
    program: Vec<OsString>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let task = args.task;
    task.problem()?;
    if args.outputs.is_some() && task.problem != ProblemName::Tiles {
        bail!("only the tiles problem has handed-in files: add --problem tiles");
    }
    let mut files = suite::find(&args.dir)?;
    let hidden: Vec<PathBuf> = files.iter().flat_map(Files::paths).collect();
    if let Some(numbers) = task.stage.map(|stage| stage.tests()) {
        files.retain(|test| test.number.is_some_and(|number| numbers.contains(&number)));
        if files.is_empty() {
            bail!(
                "{}: no test is numbered 01 to {:02}: leave out --stage",
                args.dir.display(),
                numbers.end()
            );
        }
    }
    if let Some(folder) = &args.outputs {
        return hand_ins::judge(folder, &suite::load(files, task)?, args.json);
    }
    let mut runner = task.runner(&args.program, args.limits, &hidden)?;
    let tests = suite::load(files, task)?;
    let mut table = Table::new(&tests, args.json);
    let printed = tests.iter().try_for_each(|test| {
        table.add(test, Judgement::new(runner.run(&test.input)?, args.limits, &*test.case)?)
    });
    report::conclude(printed.and_then(|()| table.finish(task)), table.status())
}
