//! `keymaze solve`, and `keymaze` with no command.

mod answer;
mod explain;
mod scenario;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use self::answer::Form;
use crate::maze_args::MazeArgs;
use crate::{heap, report};

const EXAMPLES: &str = "\
Examples:
  keymaze solve maze.in --put
  keymaze solve vault.txt --legend start=@ --goal keys
  keymaze solve heights.txt --from 1,1 --to 100,100 --moves
  keymaze solve arena.map --scenario arena.map.scen";

#[derive(Debug, Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Mazes as text, as .png pictures or as Moving AI .map files [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Also print the maze, with the route as stars
    #[arg(long, group = "form")]
    pub put: bool,
    /// Also print the route's moves, such as DDRRLLUU
    #[arg(long, group = "form")]
    pub moves: bool,
    /// Print one JSON object, with the cost and the moves
    #[arg(long, group = "form")]
    pub json: bool,
    /// Also tell the route in words, or why there is none
    #[arg(long, group = "form")]
    pub explain: bool,
    /// Answer each query of a Moving AI scenario file, one cost a line
    #[arg(long, value_name = "FILE.scen", group = "form", conflicts_with_all = ["from", "to", "goal"])]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub maze: MazeArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_for(args.files.first().map(PathBuf::as_path));
    if let Some(scenario) = &args.scenario {
        anyhow::ensure!(
            args.files.len() < 2,
            "a scenario is about one map, but {} were given",
            args.files.len()
        );
        scenario::run(&args.maze, args.files.first().map(PathBuf::as_path), scenario)?;
        return Ok(ExitCode::SUCCESS);
    }
    let chosen = [
        (args.put, Form::Put),
        (args.moves, Form::Moves),
        (args.json, Form::Json),
        (args.explain, Form::Explain),
    ];
    let form = chosen.into_iter().find_map(|(given, form)| given.then_some(form)).unwrap_or(Form::Cost);
    if args.files.len() < 2 {
        answer::find(&args.maze, args.files.first().map(PathBuf::as_path), form)?.print(None)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut status = ExitCode::SUCCESS;
    for path in &args.files {
        match answer::find(&args.maze, Some(path), form) {
            Ok(answer) => answer.print(Some(path))?,
            Err(error) => {
                report::show(&error);
                status = ExitCode::from(report::REFUSED);
            }
        }
    }
    Ok(status)
}

#[derive(Debug, Default, clap::Args)]
pub struct Bare {
    /// With no command and a maze on standard input: also print it, with the route as stars
    #[arg(long)]
    pub put: bool,
}

/// Answers piped input as a contest solution does. Someone at a terminal wants the help instead.
pub fn run_bare(bare: Bare, definition: fn() -> clap::Command) -> anyhow::Result<ExitCode> {
    if std::io::stdin().is_terminal() {
        report::note(definition().render_help());
        return Ok(ExitCode::from(report::REFUSED));
    }
    run(Args { put: bare.put, ..Args::default() })
}
