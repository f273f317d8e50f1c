//! A fast, exact solver for grid mazes with keys, doors and terrain.
//!
//! Parse, then solve:
//!
//! ```
//! let maze: keymaze::Maze = "#aS.AE#".parse()?;
//! let route = keymaze::solve(&maze)?.expect("the key opens the door");
//! assert_eq!(route.cost, 5);
//! assert_eq!(route.letters(), "LRRRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A move goes to one of the four neighbours, and pays for the cell that it enters. In code a [`Pos`] counts
//! from 0, and as text from 1. In a maze's text:
//!
//! | Symbol | [`Cell`] |
//! |---|---|
//! | `#` | wall |
//! | `.`, `~`, `1` to `9` | ground that costs 1, 3 and that digit |
//! | `S`, `E` | the start, an exit |
//! | `a`, `A` and so on | a key, and a door that it opens. Past `d`, both must be on the map |
//!
//! | To | Use |
//! |---|---|
//! | read other symbols, or a picture | [`mod@format`] |
//! | make a level | [`generate::Recipe`], or [`Maze::from_fn`] |
//! | choose the ends and the goal, or ask many times | a [`Query`], given to a [`Solver`] |
//! | move a player | [`Size::step`], then [`Cell::enter`] |
//! | go on from the middle of a walk, with keys in hand | [`Maze::unlocked`] |
//! | change a cell | [`Maze::to_grid`], then [`Maze::from_grid`] |
//! | learn why there is no route | [`Solver::reason`] |
//! | follow or verify a route | [`Route::steps`], [`Route::replay`] |

pub mod contest;
pub mod format;
pub mod generate;
mod grid;
mod maze;
mod plane;
mod query;
mod route;
pub mod rover;
mod rules;
pub mod search;
mod solve;
pub mod tiles;
pub mod trace;
mod words;

pub use grid::{Direction, Grid, ParseGridError, Pos, Size};
pub use maze::{Maze, MazeError};
pub use query::{Goal, Query, SolveError};
pub use route::{Route, RouteError, Step};
pub use rules::{Cell, Key, KeySet};
pub use solve::{Obstacle, Place, Reason, Solver, solve};

/// Every level of vector instructions that this machine can run, for tests of the kernels.
#[cfg(test)]
fn simd_levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}
