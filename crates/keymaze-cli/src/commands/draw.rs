//! `keymaze draw`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;

use super::subject::{Subject, SubjectArgs};
use crate::render::picture::{self, Style};
use crate::render::scene::Scene;
use crate::{heap, input, output};

const EXAMPLES: &str = "\
Examples:
  keymaze draw maze.in -o maze.png
  keymaze draw maze.in -o worksheet.svg --no-route
  keymaze draw --problem rover warehouse.txt --all --return -o tour.png";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The picture to write: FILE.png or FILE.svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave the answer out
    #[arg(long)]
    no_route: bool,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_for(args.subject.file.as_deref());
    let (path, answered) = (args.subject.file.as_deref(), !args.no_route);
    let write = match input::extension(&args.output).as_str() {
        "png" => picture::png,
        "svg" => picture::svg,
        _ => bail!(
            "{}: draw writes FILE.png or FILE.svg, and watch writes pages and GIFs",
            args.output.display()
        ),
    };
    output::keep_input(&args.output, path)?;
    let subject = args.subject.read()?;
    let draw = || {
        let scene = match &subject {
            Subject::Maze(maze, query) => Scene::maze(maze, query, answered),
            Subject::Rover(map, request) => Scene::warehouse(map, answered.then_some(request)),
            Subject::Tiles(board) => Scene::products(board, answered),
        };
        write(&scene?, None, &args.style)
    };
    output::write_file(&args.output, draw().map_err(|error| args.subject.refusal(error))?)?;
    Ok(ExitCode::SUCCESS)
}
