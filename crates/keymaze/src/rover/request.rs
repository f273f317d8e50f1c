//! What is asked of the rover, and why it may be refused.

use crate::grid::{Direction, Pos, Size};
use crate::maze::{Maze, MazeError};
use crate::query::SolveError;
use crate::rules::Cell;

/// The most input devices for which a tour is always the shortest.
pub const EXACT_DEVICES: usize = 20;
/// The most input devices on a tour. [`Job::Nearest`] has no limit.
pub const MAX_DEVICES: usize = 1000;

/// Where the rover must go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Job {
    /// To the nearest input device.
    #[default]
    Nearest,
    /// To every input device, in any order.
    All,
    /// To every input device, and back to where it began.
    RoundTrip,
}

/// A job, with the rules that choose among equally short routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// Where the rover must go.
    pub job: Job,
    /// Of equally short routes, the first in dictionary order under this order of the four moves is
    /// taken. Past [`EXACT_DEVICES`], that holds for each leg. The default is `DRUL`.
    pub order: [Direction; 4],
    /// Whether each leg first keeps its routes with the fewest changes of direction.
    pub fewest_turns: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self { job: Job::Nearest, order: Direction::ALL, fewest_turns: false }
    }
}

/// Why a warehouse or a request is refused. That there is no route is an answer, and no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoverError {
    /// The map has no start.
    #[error("the map has no rover: mark it with S, or in green in a picture")]
    NoRover,
    /// The map has no exit.
    #[error("the map has no input device: mark one with I, or in blue in a picture")]
    NoInput,
    /// A tour of this many devices passes [`MAX_DEVICES`].
    #[error("{0} input devices are too many for a tour: the limit is {MAX_DEVICES}")]
    TooManyDevices(usize),
    /// A door stands here. With doors, a leg would depend on the legs before it.
    #[error("there is a door at {0}, but a warehouse has no doors or keys")]
    Door(Pos),
    /// Something was to be put here, outside a floor of this size.
    #[error("{thing} at {0} is off the map, which is {2}", thing = describe(*.1))]
    OffMap(Pos, Cell, Size),
    /// Two different things were to share this cell.
    #[error("{0} holds both {first} and {second}: keep one", first = describe(*.1), second = describe(*.2))]
    Clash(Pos, Cell, Cell),
    /// The floor's size is refused, or it has two rovers.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// The engine refused a search.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

fn describe(cell: Cell) -> &'static str {
    match cell {
        Cell::Start => "the rover",
        Cell::Exit => "an input device",
        Cell::Hazard => "an output device",
        Cell::Wall => "a shelf",
        Cell::Ground(_) => "terrain",
        Cell::Key(_) => "a key",
        Cell::Door(_) => "a door",
    }
}

/// Where the rover stands, if `maze` is a warehouse.
pub(super) fn check_warehouse(maze: &Maze) -> Result<Pos, RoverError> {
    let start = maze.start().ok_or(RoverError::NoRover)?;
    maze.exits().next().ok_or(RoverError::NoInput)?;
    maze.doors().next().map_or(Ok(start), |(door, _)| Err(RoverError::Door(door)))
}
