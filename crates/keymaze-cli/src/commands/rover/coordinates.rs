//! A warehouse that flags describe, in place of a map.

use std::path::{Path, PathBuf};

use keymaze::format::{Legend, ReadError};
use keymaze::rover::{self, RoverError};
use keymaze::{Cell, Maze, Pos, Size};

use crate::maze_args::MapArgs;
use crate::{input, report};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Coordinates, instead of a map")]
pub struct Coordinates {
    /// The size of an empty floor
    #[arg(long, value_name = "ROWSxCOLS", group = "ground", requires_all = ["start", "input"])]
    size: Option<Size>,
    /// Instead of --size, a plan of the shelves: text, a PNG picture or a Moving AI .map file
    ///
    /// Devices on the plan stay, beside those that are given. So does its rover, unless --start moves it.
    #[arg(long, value_name = "FILE", group = "ground")]
    floor: Option<PathBuf>,
    /// Where the rover stands
    #[arg(long, value_name = "ROW,COL")]
    start: Option<Pos>,
    /// Input devices. For a file with one ROW,COL a line, write $(cat FILE)
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = position)]
    input: Vec<Pos>,
    /// Output devices, which the rover never enters
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = position)]
    output: Vec<Pos>,
    /// Shelves
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = position)]
    shelf: Vec<Pos>,
}

fn position(text: &str) -> Result<Pos, String> {
    text.parse().map_err(|error| match Path::new(text).is_file() {
        true => {
            format!("this is a file: give the positions in it as $(cat {text}), or a plan as --floor {text}")
        }
        false => format!("{error}"),
    })
}

impl Coordinates {
    /// The warehouse that the flags describe, if there are any. They may not stand beside a `file`.
    pub fn warehouse(&self, map: &MapArgs, file: Option<&Path>) -> anyhow::Result<Option<Maze>> {
        let lists = [
            (self.start.as_slice(), Cell::Start),
            (&self.input, Cell::Exit),
            (&self.output, Cell::Hazard),
            (&self.shelf, Cell::Wall),
        ];
        let floor = match (file, self.size, self.floor.as_deref()) {
            (_, None, None) if lists.iter().all(|(places, _)| places.is_empty()) => return Ok(None),
            (Some(file), ..) => {
                let fix = format!("to put them on this map, give it as --floor {}", file.display());
                anyhow::bail!(ReadError::new("a map cannot be used with coordinates").fix(fix));
            }
            (None, None, None) => {
                let fix = "give its size as --size ROWSxCOLS, or its plan as --floor FILE";
                anyhow::bail!(ReadError::new("the coordinates have no floor to stand on").fix(fix));
            }
            (None, Some(size), _) => rover::bare_floor(size)?,
            (None, None, plan) => map.read(plan, Legend::rover())?,
        };
        let things = lists.into_iter().flat_map(|(places, cell)| places.iter().map(move |&pos| (pos, cell)));
        let warehouse = rover::furnish(&floor, things).map_err(|error| self.refusal(None, error))?;
        if let Some(first) = floor.exits().next().filter(|_| !self.input.is_empty()) {
            report::note(format_args!("the plan's own input devices count too, such as the one at {first}"));
        }
        Ok(Some(warehouse))
    }

    /// `error` under the name of the map or the plan, with the advice that suits its form.
    pub fn refusal(&self, file: Option<&Path>, error: RoverError) -> anyhow::Error {
        let plan = self.floor.as_deref();
        let advised = |cause: &str, fix| anyhow::Error::from(ReadError::new(cause).fix(fix));
        let advised = match error {
            RoverError::NoRover if plan.is_some() => advised("the plan has no rover", "pass --start ROW,COL"),
            RoverError::NoInput if plan.is_some() => {
                advised("the plan has no input device", "pass --input ROW,COL")
            }
            RoverError::NoRover | RoverError::NoInput if input::has_extension(file, "map") => advised(
                "a Moving AI map marks no rover and no input device",
                "give it as --floor FILE, with --start ROW,COL and --input ROW,COL",
            ),
            RoverError::OffMap(..) if input::has_extension(plan, "png") => advised(
                &error.to_string(),
                "if the picture has more cells, give their side in pixels as --scale N",
            ),
            _ => error.into(),
        };
        advised.context(if self.size.is_some() {
            "the coordinates".into()
        } else {
            input::name(plan.or(file))
        })
    }
}
