//! The command line: one thin file a command.

mod check;
mod draw;
mod edit;
mod generate;
mod hunt;
mod judge;
mod manual;
mod pack;
mod rover;
mod solve;
mod subject;
mod tiles;
mod usage;
mod validate;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  keymaze < 01.in                              the cheapest cost, as a contest solution prints it
  keymaze generate --keys 2 | keymaze --put    make a maze, and draw its route
  keymaze help judge                           all about one command";

/// Solve, generate, judge and watch grid mazes with keys, doors and terrain
#[derive(Debug, Parser)]
#[command(name = "keymaze", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    bare: solve::Bare,
}

// Only the chosen command's flags are built, which keeps start-up short. A doc comment on a struct of flags
// would replace the command's summary, so those have plain comments.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the cheapest way through a maze
    Solve(solve::Args),
    /// Plan a warehouse rover's commands
    Rover(rover::Args),
    /// Solve the Programmistika tile puzzle
    Tiles(tiles::Args),
    /// Make a maze, a warehouse or a board
    Generate(generate::Args),
    /// Write a contest's tests with their answers
    Pack(pack::Args),
    /// Say whether files are contest inputs
    Validate(validate::Args),
    /// Check one answer, as a contest's checker
    Check(check::Args),
    /// Run a program on a folder of tests
    Judge(judge::Args),
    /// Find a small input on which a program is wrong
    Hunt(hunt::Args),
    /// Draw a maze and its route as a picture
    Draw(draw::Args),
    /// Show the search in motion
    Watch(watch::Args),
    /// Edit a maze in the browser
    Edit(edit::Args),
    /// Print a shell's completion script
    Completions(manual::CompletionsArgs),
    /// Print or install the man pages
    Manual(manual::ManualArgs),
}

/// Runs the command that the process was given.
pub fn run() -> anyhow::Result<ExitCode> {
    match plain_solve() {
        Some(Plain::Bare) => solve::run_bare(solve::Bare::default(), Cli::command),
        Some(Plain::Solve(files)) => solve::run(solve::Args { files, ..solve::Args::default() }),
        None => parse_and_run(),
    }
}

// Every command is inlined here, which would scatter a plain start over pages of code and stack.
#[inline(never)]
fn parse_and_run() -> anyhow::Result<ExitCode> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return usage::show(error),
    };
    match cli.command {
        None => solve::run_bare(cli.bare, Cli::command),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Rover(args)) => rover::run(args),
        Some(Command::Tiles(args)) => tiles::run(args),
        Some(Command::Generate(args)) => generate::run(args),
        Some(Command::Pack(args)) => pack::run(args),
        Some(Command::Validate(args)) => validate::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Judge(args)) => judge::run(args),
        Some(Command::Hunt(args)) => hunt::run(args),
        Some(Command::Draw(args)) => draw::run(args),
        Some(Command::Watch(args)) => watch::run(args),
        Some(Command::Edit(args)) => edit::run(args),
        Some(Command::Completions(args)) => manual::completions(args, Cli::command()),
        Some(Command::Manual(args)) => manual::manual(args, Cli::command()),
    }
}

/// `keymaze` and `keymaze solve FILE...` without flags. Building the parser takes longer than a small maze.
enum Plain {
    Bare,
    Solve(Vec<PathBuf>),
}

fn plain_solve() -> Option<Plain> {
    let mut words = std::env::args_os().skip(1);
    let Some(first) = words.next() else { return Some(Plain::Bare) };
    let is_name = |word: &OsString| word.as_encoded_bytes().first().is_some_and(|&byte| byte != b'-');
    let files = words.map(|word| is_name(&word).then(|| word.into())).collect::<Option<_>>()?;
    (first == "solve").then_some(Plain::Solve(files))
}
