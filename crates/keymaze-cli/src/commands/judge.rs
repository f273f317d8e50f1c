//! `keymaze judge`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use keymaze::contest::Problem;

use crate::judge::suite::{self, Files, Test};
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
    let (task, problem) = (args.task, args.task.problem()?);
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
    let passed = if let Some(folder) = &args.outputs {
        hand_ins::judge(folder, &load(files, &*problem)?, args.json)?
    } else {
        let mut runner = task.runner(&args.program, args.limits, &hidden)?;
        let tests = load(files, &*problem)?;
        let mut table = Table::new(&tests, args.json);
        for test in &tests {
            table.add(test, Judgement::new(runner.run(&test.input)?, args.limits, &*test.case)?)?;
        }
        table.finish(task)?
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::from(report::AGAINST) })
}

/// All tests are read before any is run: a bad one is refused first, and no run can change a later one.
fn load(files: Vec<Files>, problem: &dyn Problem) -> anyhow::Result<Vec<Test>> {
    files.into_iter().map(|files| files.load(problem)).collect()
}
