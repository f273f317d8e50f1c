//! What `draw` and `watch` show: a maze, a warehouse or a board, with the flags of each.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use keymaze::format::{Legend, ReadError};
use keymaze::rover::Request;
use keymaze::{Maze, Query, tiles};

use crate::input;
use crate::maze_args::{self, MazeArgs};
use crate::options::{ProblemName, RoverArgs};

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
    #[command(flatten)]
    rover: RoverArgs,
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
            let file =
                input::file(self.file.as_deref()).filter(|file| file.is_file() && error.is::<ReadError>());
            let text = file.and_then(|file| input::read_at_most(file, (1 << 22) - 1).ok()?);
            let mistake = text.and_then(|text| self.problem.mistaken_for(&text));
            mistake.map_or(error, |mistake| self.refusal(mistake.into()))
        })
    }

    /// An error in showing the input, under the input's name.
    pub fn refusal(&self, error: anyhow::Error) -> anyhow::Error {
        let path = self.file.as_deref();
        error
            .downcast()
            .map_or_else(|other| other.context(input::name(path)), |query| maze_args::refusal(path, query))
    }

    fn read_as_told(&self) -> anyhow::Result<Subject> {
        let (path, MazeArgs { map, from, to, goal, round_trip, .. }) = (self.file.as_deref(), &self.maze);
        ensure!(
            !self.rover.is_given() || self.problem == ProblemName::Rover,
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
                let request = self.rover.request(*round_trip)?;
                Subject::Rover(map.read(path, Legend::rover())?, request)
            }
            ProblemName::Tiles => {
                ensure!(!round_trip && map.legend.is_empty(), "--return and --legend mean nothing for tiles");
                Subject::Tiles(tiles::Board::read(input::open(path)?).with_context(|| input::name(path))?)
            }
        })
    }
}
