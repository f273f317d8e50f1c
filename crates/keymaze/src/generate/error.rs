//! Why a request is refused.

use super::{MAX_CELLS, MAX_KEYS};
use crate::tiles::BoardError;
use crate::{Size, SolveError};

/// Why no input was made. A request that cannot be met is refused, never bent.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size passes [`MAX_CELLS`] or [`Maze::MAX_SIDE`](crate::Maze::MAX_SIDE).
    #[error(
        "a size of {0} is past the generator's limit of {millions} million cells and 1 million a side",
        millions = MAX_CELLS / 1_000_000
    )]
    TooLarge(Size),
    /// What was asked for takes more cells than there are.
    #[error("a size of {size} is too small: it has room for {room} of the {needed} cells that {things} take")]
    TooSmall {
        /// The size.
        size: Size,
        /// The cells that it has, less any outer wall.
        room: u64,
        /// The cells that are needed.
        needed: u64,
        /// What needs them, in words.
        things: &'static str,
    },
    /// The share of this name is not from 0 to 1.
    #[error("{0} is a share from 0 to 1, such as 0.2, and not {1}")]
    Share(&'static str, f64),
    /// More kinds of key were asked for than [`MAX_KEYS`].
    #[error("{0} kinds of key are too many: there are {MAX_KEYS} letters besides S and E")]
    TooManyKeys(usize),
    /// No layout had a place for everything, in this many tries.
    #[error(
        "no layout of {0} had room for all that was asked, in {1} tries: use a larger size or fewer keys"
    )]
    Crowded(Size, u64),
    /// A maze without a route has no cost.
    #[error("an unsolvable maze has no cost: ask for one or the other")]
    CostOfUnsolvable,
    /// The range of costs, from the first to the second, is empty.
    #[error("no cost lies in {0}..{1}: put the smaller number first")]
    EmptyRange(u64, u64),
    /// The range of costs lies outside what any such maze can cost, which is from the first to the second.
    #[error("that cost is out of reach: with this size, keys and mud no route costs under {0} or over {1}")]
    CostOutOfReach(u64, u64),
    /// The bounded search for a cost in the range did not find one.
    #[error(
        "no maze had a cost in the range, in {tries} tries: the nearest was {nearest}. Widen the range, or \
         change the size, layout, loops, keys or mud"
    )]
    CostNotReached {
        /// The cost that came nearest to the range.
        nearest: u64,
        /// The number of mazes that were tried.
        tries: u64,
    },
    /// A warehouse without an input device gives the rover nowhere to go.
    #[error("a warehouse needs at least one input device")]
    NoInputs,
    /// There is no board of that side.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The solver could not confirm a promise.
    #[error("the maze could not be proven: {0}")]
    Unproven(SolveError),
}
