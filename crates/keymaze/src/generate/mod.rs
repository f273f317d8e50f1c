//! Making inputs whose promises are proven: mazes, warehouses, tile boards and the contest [`pack`]s.
//!
//! A [`Recipe`] runs in stages: layout, loops, ends, locks, mud. The solver then confirms each promise,
//! and a maze that breaks one is never returned. A seed gives the same input on every machine.
//!
//! ```
//! use keymaze::generate::{Layout, Recipe};
//!
//! let recipe = Recipe { layout: Layout::Caves, keys: 2, mud: 0.2, ..Recipe::default() };
//! let maze = recipe.maze(7)?;
//! assert_eq!(maze.key_kinds().to_string(), "ab");
//! assert!(keymaze::solve(&maze)?.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cost;
mod draft;
mod ends;
mod error;
mod flood;
mod layout;
mod locks;
mod mud;
mod optional;
pub mod pack;
mod proof;
mod random;
mod recipe;
mod warehouse;
mod zones;

pub use board::board;
pub use error::GenerateError;
pub use layout::{Layout, ParseLayoutError};
pub(crate) use random::Random;
pub use recipe::Recipe;
pub use warehouse::warehouse;

use crate::{Key, Maze, Size};

/// The most cells that a generated map may have, which is enough for 10001 × 10001.
pub const MAX_CELLS: u64 = 101_000_000;
/// The most kinds of key in a [`Recipe`], needed and optional together: every letter but `e` and `s`.
pub const MAX_KEYS: usize = Key::KINDS - 2;

fn check_size(size: Size) -> Result<(), GenerateError> {
    let within = size.cells() <= MAX_CELLS && size.rows.max(size.cols) <= Maze::MAX_SIDE;
    within.ok_or(GenerateError::TooLarge(size))
}
