//! `keymaze validate`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::judge::Task;
use crate::options::ProblemName;
use crate::{heap, input, output, report};

/// Far more than any contest input: 1001 × 1001 cells take 1 MiB.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  keymaze validate tests/*.in
  keymaze validate --problem tiles boards/game.*")]
pub struct Args {
    /// The inputs. With none, or with -, standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Which problem
    #[arg(long, value_enum, default_value_t)]
    problem: ProblemName,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_for(args.files.first().map(PathBuf::as_path));
    let (problem, mut status) = (Task::from(args.problem).problem()?, 0);
    for (path, examined) in args.files.iter().zip(1..) {
        let flaws = match input::read_at_most(path, MAX_BYTES) {
            Ok(Some(bytes)) => {
                let flaws: Vec<_> = problem.validate(&bytes).iter().map(ToString::to_string).collect();
                let mistaken = flaws.first().and_then(|_| args.problem.mistaken_for(&bytes));
                mistaken.map_or(flaws, |error| vec![error.to_string()])
            }
            Ok(None) => vec![format!("more than {} MiB, which no contest input is", MAX_BYTES >> 20)],
            Err(error) => {
                report::show(&error);
                status = report::REFUSED;
                continue;
            }
        };
        status = status.max(if flaws.is_empty() { 0 } else { report::AGAINST });
        let (name, lines) =
            (input::name(Some(path)), if flaws.is_empty() { vec!["ok".into()] } else { flaws });
        let text: String = lines.iter().map(|line| format!("{name}: {line}\n")).collect();
        if let cut_short @ Err(_) = output::print(text) {
            let undecided = status == 0 && examined < args.files.len();
            return report::conclude(cut_short, if undecided { report::REFUSED } else { status });
        }
    }
    Ok(ExitCode::from(status))
}
