//! The warehouse rover: a legend and a goal over the maze engine.
//!
//! A warehouse is a [`Maze`](crate::Maze) read with [`Legend::rover`](crate::format::Legend::rover): its
//! input devices are exits, its output devices hazards and its shelves walls.
//!
//! ```
//! use keymaze::format::{self, Legend};
//! use keymaze::rover::{self, Job, Request};
//!
//! let warehouse = format::read("S.I\n.O.\n.I.".as_bytes(), &Legend::rover())?;
//! let nearest = rover::plan(&warehouse, &Request::default())?.expect("a device is in reach");
//! assert_eq!(rover::write_commands(&nearest.route.moves), "R, R");
//!
//! let request = Request { job: Job::All, ..Request::default() };
//! let tour = rover::plan(&warehouse, &request)?.expect("both devices are in reach");
//! assert_eq!((tour.route.cost, tour.is_optimal()), (5, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blockade;
mod commands;
mod floor;
mod legs;
mod plan;
mod request;
mod tour;
mod turns;

pub use blockade::{Blockade, blockade};
pub use commands::{CommandError, count_turns, parse_commands, parse_order, write_commands};
pub use floor::{bare_floor, furnish};
pub use plan::{Plan, plan};
pub use request::{EXACT_DEVICES, Job, MAX_DEVICES, Request, RoverError};
