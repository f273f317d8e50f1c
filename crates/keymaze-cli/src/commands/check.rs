//! `keymaze check`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use keymaze::contest::{Stage, Verdict};

use crate::judge::{Task, suite};
use crate::options::ProblemName;
use crate::{heap, input, output, report};

/// The status of a fault in the check itself: its arguments, the input or the jury's answer.
pub const FAULT: u8 = 3;
/// The most that is read of any file. The largest maze, or its drawing, takes 400 MB.
const MAX_BYTES: u64 = 512 << 20;

#[derive(Debug, clap::Args)]
#[command(
    override_usage = "keymaze check [OPTIONS] INPUT OUTPUT [ANSWER]
       keymaze check [OPTIONS] --style kattis INPUT ANSWER FEEDBACK_DIR [IGNORED...] < OUTPUT
       keymaze check [OPTIONS] --style cms INPUT ANSWER OUTPUT",
    after_help = "Examples:
  keymaze check 01.in mine.txt 01.out
  ./solution --put < 01.in | keymaze check --put 01.in -

A fault of the arguments, the input or the jury's answer is status 3 in every style."
)]
pub struct Args {
    /// The files, in the style's order. One of them may be - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The output must also draw a cheapest route
    #[arg(long)]
    put: bool,
    /// The contest system's convention
    #[arg(long, value_enum, default_value_t)]
    style: Style,
    /// Which problem
    #[arg(long, value_enum, default_value_t)]
    problem: ProblemName,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Status 0 right, 1 wrong, 2 malformed; the reason on standard error
    #[default]
    Testlib,
    /// Status 42 right, 43 wrong; the reason in judgemessage.txt
    Kattis,
    /// 1.0 or 0.0 on standard output; the reason on standard error
    Cms,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_for(args.files.first().map(PathBuf::as_path));
    let status = verdict(&args).and_then(|verdict| announce(&args, &verdict));
    Ok(ExitCode::from(status.inspect_err(report::show).unwrap_or(FAULT)))
}

fn verdict(args: &Args) -> anyhow::Result<Verdict> {
    let (input, output, answer) = match (args.style, &args.files[..]) {
        (Style::Testlib, [input, output]) => (input, output.as_path(), None),
        (Style::Testlib, [input, output, answer]) | (Style::Cms, [input, answer, output]) => {
            (input, output.as_path(), Some(answer))
        }
        // Kattis appends a problem's validator flags, such as `case_sensitive`.
        (Style::Kattis, [input, answer, _, ..]) => (input, Path::new("-"), Some(answer)),
        (Style::Testlib, _) => bail!("the testlib style takes INPUT OUTPUT [ANSWER]"),
        (Style::Kattis, _) => bail!("the kattis style takes INPUT ANSWER FEEDBACK_DIR, and OUTPUT piped in"),
        (Style::Cms, _) => bail!("the cms style takes INPUT ANSWER OUTPUT"),
    };
    let paths = [Some(input.as_path()), Some(output), answer.map(PathBuf::as_path)];
    if paths.into_iter().flatten().filter(|&path| input::file(Some(path)).is_none()).count() > 1 {
        bail!("only one of the files can be standard input");
    }
    if args.put && args.problem != ProblemName::Maze {
        bail!("only the maze problem has drawings: leave out --put");
    }
    let task = Task { problem: args.problem, stage: args.put.then_some(Stage::Drawing) };
    let case = task.solve(&read(input)?).with_context(|| input::name(Some(input)))?;
    if let Some(path) = answer {
        let answer = read(path)?;
        // Kattis always passes an answer file, and lets it be empty.
        if args.style != Style::Kattis || !answer.is_empty() {
            suite::confirm(&*case, &answer).with_context(|| input::name(Some(path)))?;
        }
    }
    let is_missing = |error: &anyhow::Error| {
        error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::NotFound)
    };
    match input::read_at_most(output, MAX_BYTES) {
        Ok(Some(output)) => Ok(case.check(&output)?),
        Ok(None) => Ok(Verdict::Malformed(format!("more than {} MiB of output", MAX_BYTES >> 20))),
        // In testlib's systems it is the contestant's program that creates this file.
        Err(error) if args.style == Style::Testlib && is_missing(&error) => {
            Ok(Verdict::Malformed(format!("there is no output file {}", output.display())))
        }
        Err(error) => Err(error),
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let too_long = || format!("{}: past the limit of {} MiB", input::name(Some(path)), MAX_BYTES >> 20);
    input::read_at_most(path, MAX_BYTES)?.with_context(too_long)
}

/// Gives the verdict as the style wants it, and the status to end with.
fn announce(args: &Args, verdict: &Verdict) -> anyhow::Result<u8> {
    let (status, message) = match verdict {
        Verdict::Right => (0, "ok".into()),
        Verdict::Wrong(reason) => (1, format!("wrong answer: {reason}")),
        Verdict::Malformed(reason) => (2, format!("wrong output format: {reason}")),
    };
    if args.style == Style::Kattis {
        output::write_file(&args.files[2].join("judgemessage.txt"), message + "\n")?;
        return Ok(if status == 0 { 42 } else { 43 });
    }
    report::note(message);
    if args.style == Style::Cms {
        output::print(if status == 0 { "1.0\n" } else { "0.0\n" })?;
        return Ok(0);
    }
    Ok(status)
}
