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
