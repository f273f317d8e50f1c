//! `keymaze hunt`.

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use keymaze::contest::{self, Problem};

use crate::judge::{Judgement, Limits, Runner, Task, excerpt};
use crate::{options, output, report};

/// How long an input is shrunk. Only time-outs, or a failure that needs a large input, take so long.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// Enough to show the whole drawing of any sample.
const LINES: usize = 50;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  keymaze hunt -- ./solution > small.in
  keymaze hunt --stage 3 --seed 1 -- python3 solution.py")]
pub struct Args {
    #[command(flatten)]
    task: Task,
    /// Chooses the inputs. Without it, one is drawn and shown
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = options::at_least_one)]
    tries: u64,
    #[command(flatten)]
    limits: Limits,
    /// The program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

struct Hunt<'a> {
    problem: &'a dyn Problem,
    runner: Runner,
    limits: Limits,
    progress: ProgressBar,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let problem = args.task.problem()?;
    let runner = args.task.runner(&args.program, args.limits, &[])?;
    let seed = options::seed_or_fresh(args.seed)?;
    let progress = ProgressBar::new(args.tries).with_finish(ProgressFinish::AndClear);
    let mut hunt = Hunt { problem: &*problem, runner, limits: args.limits, progress };
    for number in 0..args.tries {
        let input = problem.sample(seed, number);
        if let Some(failure) = hunt.failure(&input)? {
            let (input, failure) = hunt.shrink(input, failure)?;
            if let cut_short @ Err(_) = output::print(&input) {
                return report::conclude(cut_short, report::AGAINST);
            }
            let case = problem.solve(input.as_bytes())?;
            let mut text = format!("{}: {}\n", failure.verdict.code(), failure.reason);
            text += &failure.details(&case.answer(), LINES);
            text.extend(
                case.picture().map(|map| excerpt::labelled("route", &excerpt::head(map.as_bytes(), LINES))),
            );
            report::note(text.trim_end());
            return Ok(ExitCode::from(report::AGAINST));
        }
    }
    hunt.progress.finish_and_clear();
    report::note(format_args!(
        "No failure in {} small inputs. `keymaze judge` tries large ones.",
        args.tries
    ));
    Ok(ExitCode::SUCCESS)
}

impl Hunt<'_> {
    fn failure(&mut self, input: &str) -> anyhow::Result<Option<Judgement>> {
        let case = self.problem.solve(input.as_bytes())?;
        let judged = Judgement::new(self.runner.run(input.as_bytes())?, self.limits, &*case)?;
        self.progress.inc(1);
        Ok((!judged.passed()).then_some(judged))
    }

    fn shrink(&mut self, input: String, mut failure: Judgement) -> anyhow::Result<(String, Judgement)> {
        self.progress
            .set_style(ProgressStyle::with_template("{spinner} shrinking a failure, after {pos} runs")?);
        let (began, mut late) = (Instant::now(), false);
        let input = contest::shrink(self.problem, input, |simpler| {
            late = began.elapsed() > SHRINKING_TIME;
            let found = if late { None } else { self.failure(simpler)? };
            anyhow::Ok(found.map(|found| failure = found).is_some())
        })?;
        self.progress.finish_and_clear();
        if late {
            report::note(format_args!(
                "Shrinking stopped after {SHRINKING_TIME:?}: a smaller input may fail too."
            ));
        }
        Ok((input, failure))
    }
}
