//! The flags that say how to read a maze and what to ask of it.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::Context;
use keymaze::format::{self, Legend, Picture, PictureOptions, ReadError, Sheet};
use keymaze::{Goal, Maze, Pos, Query, SolveError};
#[cfg(unix)]
use rustix::process::{Resource, getrlimit};

use crate::{input, options, report};

// How to read a map, be it text, a picture or a Moving AI file: `--legend` and `--scale`.
#[derive(Debug, Default, clap::Args)]
pub struct MapArgs {
    /// Give a role other symbols, as in wall=X or exit=1-9; repeatable
    ///
    /// The roles are wall, floor, start, exit, mud, keys and the costs 1 to 255. The rover's are wall,
    /// floor, start, input and output. The role gets these symbols instead of its own, and takes them from
    /// any other role.
    #[arg(long, value_name = "ROLE=SYMBOLS")]
    pub legend: Vec<String>,
    /// The side of a picture's blocks in pixels [default: inferred]
    #[arg(long, value_name = "N")]
    pub scale: Option<std::num::NonZeroU32>,
}

impl MapArgs {
    /// `base`, as changed by `--legend`.
    pub fn legend(&self, mut base: Legend) -> anyhow::Result<Legend> {
        for assignment in &self.legend {
            base.assign(assignment).with_context(|| format!("--legend {assignment:?}"))?;
        }
        Ok(base)
    }

    /// Reads a map in `base`'s symbols, as changed by the flags.
    pub fn read(&self, path: Option<&Path>, base: Legend) -> anyhow::Result<Maze> {
        Ok(self.load(path, base, &Query::default(), false)?.maze)
    }

    /// As [`MapArgs::read`], keeping the symbols for `--put`.
    pub fn read_sheet(&self, path: Option<&Path>, base: Legend) -> anyhow::Result<Sheet> {
        self.load(path, base, &Query::default(), true)
    }

    fn load(&self, path: Option<&Path>, base: Legend, query: &Query, symbols: bool) -> anyhow::Result<Sheet> {
        let is_moving_ai = input::has_extension(path, "map");
        let mut legend = self.legend(if is_moving_ai { base.for_moving_ai() } else { base })?;
        if query.goal == Goal::AllKeys {
            legend = legend.for_collecting_keys();
        }
        let sheet = match input::file(path) {
            Some(file) if input::has_extension(path, "png") => self.picture(file, &legend, query),
            _ if is_moving_ai => format::read_moving_ai(input::open(path)?, &legend),
            _ if symbols => format::read_sheet(input::open(path)?, &legend),
            _ => format::read(input::open(path)?, &legend).map(|maze| Sheet::new(maze, &legend)),
        };
        sheet.with_context(|| input::name(path))
    }

    // Inlined, its decoder would make every start clear pages of stack.
    #[inline(never)]
    fn picture(&self, path: &Path, legend: &Legend, query: &Query) -> Result<Sheet, ReadError> {
        let ends_at_gaps = query.from.is_none() && query.to.is_none() && !legend.is_rover();
        let options = PictureOptions { scale: self.scale, ends_at_gaps };
        let Picture { sheet, scale } =
            format::read_picture(BufReader::new(File::open(path)?), legend, options)?;
        if self.scale.is_none() {
            let size = sheet.maze.size();
            let finer = if scale > 1 { "; --scale sets a smaller block" } else { "" };
            report::note(format_args!(
                "{}: blocks of {scale}x{scale} pixels make {size} cells{finer}",
                path.display()
            ));
        }
        Ok(sheet)
    }
}

/// `error` under the input's name. A file that has no `S` or `E` to mark gets its own advice.
pub fn refusal(path: Option<&Path>, error: SolveError) -> anyhow::Error {
    let unmarked = |fix| anyhow::Error::from(ReadError::new(error).fix(fix));
    match error {
        SolveError::NoStart | SolveError::NoExit if input::has_extension(path, "map") => {
            unmarked("a Moving AI map marks no ends: pass --from ROW,COL and --to ROW,COL")
        }
        SolveError::NoStart if input::has_extension(path, "png") => {
            unmarked("paint it green, or pass --from ROW,COL")
        }
        SolveError::NoExit if input::has_extension(path, "png") => {
            unmarked("paint it red, or pass --to ROW,COL")
        }
        _ => error.into(),
    }
    .context(input::name(path))
}

/// The value of `--goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GoalName {
    /// Reach any exit
    Exit,
    /// Visit every exit, in any order
    All,
    /// Collect every kind of key on the map
    Keys,
}

// A maze and what is asked of it: `MapArgs`, `--from`, `--to`, `--goal`, `--return`, `--memory-limit`.
#[derive(Debug, Default, clap::Args)]
pub struct MazeArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// Start here, instead of at the map's start
    #[arg(long, value_name = "ROW,COL")]
    pub from: Option<Pos>,
    /// End here, instead of at the map's exits
    #[arg(long, value_name = "ROW,COL")]
    pub to: Option<Pos>,
    /// What the route must achieve [default: exit]
    #[arg(long, value_enum)]
    pub goal: Option<GoalName>,
    /// End back at the start
    #[arg(long = "return")]
    pub round_trip: bool,
    /// Refuse a search that needs more memory than this [default: 4096]
    #[arg(long, value_name = "MIB", value_parser = options::at_least_one)]
    pub memory_limit: Option<u64>,
}

impl MazeArgs {
    /// The query that the flags make.
    pub fn query(&self) -> Query {
        let default = Query::default();
        let goal = match self.goal {
            None | Some(GoalName::Exit) => Goal::Exit,
            Some(GoalName::All) => Goal::AllExits,
            Some(GoalName::Keys) => Goal::AllKeys,
        };
        let memory_limit = self.memory_limit.map_or(default.memory_limit, |mib| mib.saturating_mul(1 << 20));
        // Past `ulimit -v` an allocation aborts the process, so the refusal must come well before.
        #[cfg(unix)]
        let memory_limit =
            getrlimit(Resource::As).current.map_or(memory_limit, |cap| memory_limit.min(cap / 2));
        Query { from: self.from, to: self.to, goal, round_trip: self.round_trip, memory_limit, ..default }
    }

    /// Reads a maze, with the query that the flags make for it.
    pub fn read(&self, path: Option<&Path>) -> anyhow::Result<(Maze, Query)> {
        let query = self.query();
        Ok((self.map.load(path, Legend::maze(), &query, false)?.maze, query))
    }

    /// As [`MazeArgs::read`], keeping the symbols for `--put`.
    pub fn read_sheet(&self, path: Option<&Path>) -> anyhow::Result<(Sheet, Query)> {
        let query = self.query();
        Ok((self.map.load(path, Legend::maze(), &query, true)?, query))
    }

    /// Reads a map whose ends will come from a scenario. On standard input it is a Moving AI map.
    pub fn read_for_scenario(&self, path: Option<&Path>) -> anyhow::Result<Maze> {
        if input::file(path).is_none() {
            let legend = self.map.legend(Legend::maze().for_moving_ai())?;
            return Ok(format::read_moving_ai(input::open(path)?, &legend)
                .with_context(|| input::name(path))?
                .maze);
        }
        let ends_given = Query::between(Pos::default(), Pos::default());
        Ok(self.map.load(path, Legend::maze(), &ends_given, false)?.maze)
    }
}
