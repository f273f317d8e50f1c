//! `keymaze draw`, and the options that it shares with `watch`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use keymaze::format::{Legend, ReadError};
use keymaze::rover::{self, Job, Request};
use keymaze::{Direction, Maze, Query, tiles};

use crate::input::{self, MazeArgs};
use crate::options::ProblemName;
use crate::output;
use crate::render::picture::{self, Style};
use crate::render::scene::Scene;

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
    let (path, answered) = (args.subject.file.as_deref(), !args.no_route);
    let write = match extension(&args.output).as_str() {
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

/// The ending of a file's name, in small letters.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

// What is to be shown.
#[derive(Debug, clap::Args)]
pub struct SubjectArgs {
    /// The maze, warehouse or board [default: standard input]
    pub file: Option<PathBuf>,
    /// The problem that FILE belongs to
    #[arg(long, value_enum, default_value_t)]
    pub problem: ProblemName,
    #[command(flatten)]
    maze: MazeArgs,
    /// Visit every input device, not just the nearest
    #[arg(long, help_heading = "Rover")]
    all: bool,
    /// Of equally short routes, take the first in dictionary order under these four letters [default: DRUL]
    #[arg(long, value_name = "LETTERS", value_parser = rover::parse_order, help_heading = "Rover")]
    order: Option<[Direction; 4]>,
    /// Of equally short routes, first keep those with the fewest changes of direction
    #[arg(long, help_heading = "Rover")]
    fewest_turns: bool,
}

#[derive(Debug)]
pub enum Subject {
    Maze(Maze, Query),
    Rover(Maze, Request),
    Tiles(tiles::Board),
}

impl SubjectArgs {
    /// Reads the input. A small file that belongs to another problem is refused as that.
    pub fn read(&self) -> anyhow::Result<Subject> {
        self.read_as_told().map_err(|error| {
            let is_small =
                |file: &&Path| file.metadata().is_ok_and(|about| about.is_file() && about.len() < 1 << 22);
            let file = input::file(self.file.as_deref()).filter(is_small).filter(|_| error.is::<ReadError>());
            let mistake = file.and_then(|file| self.problem.mistaken_for(&std::fs::read(file).ok()?));
            mistake.map_or(error, |mistake| self.refusal(mistake.into()))
        })
    }

    /// An error in showing the input, under the input's name.
    pub fn refusal(&self, error: anyhow::Error) -> anyhow::Error {
        let path = self.file.as_deref();
        error
            .downcast()
            .map_or_else(|other| other.context(input::name(path)), |query| input::refusal(path, query))
    }

    fn read_as_told(&self) -> anyhow::Result<Subject> {
        let (path, MazeArgs { map, from, to, goal, round_trip, .. }) = (self.file.as_deref(), &self.maze);
        let for_rover = self.all || self.order.is_some() || self.fewest_turns;
        ensure!(
            !for_rover || self.problem == ProblemName::Rover,
            "--all, --order and --fewest-turns need --problem rover"
        );
        let for_maze = from.or(*to).is_some() || goal.is_some();
        ensure!(
            !for_maze || self.problem == ProblemName::Maze,
            "--from, --to and --goal are for mazes alone"
        );
        Ok(match self.problem {
            ProblemName::Maze => self.maze.read(path).map(|(maze, query)| Subject::Maze(maze, query))?,
            ProblemName::Rover => {
                let job = match (self.all, round_trip) {
                    (false, false) => Job::Nearest,
                    (false, true) => bail!("the rover's --return needs --all"),
                    (true, false) => Job::All,
                    (true, true) => Job::RoundTrip,
                };
                let request = Request {
                    job,
                    order: self.order.unwrap_or(Direction::ALL),
                    fewest_turns: self.fewest_turns,
                };
                Subject::Rover(map.read(path, Legend::rover())?, request)
            }
            ProblemName::Tiles => {
                ensure!(!round_trip && map.legend.is_empty(), "--return and --legend mean nothing for tiles");
                Subject::Tiles(tiles::Board::read(input::open(path)?).with_context(|| input::name(path))?)
            }
        })
    }
}
