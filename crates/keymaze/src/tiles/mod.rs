//! The Programmistika tile puzzle: from a board of products, find the tiles that made it.
//!
//! A board starts as all ones. Each tile, one of the four [`KINDS`], multiplies the eight cells around
//! its centre. A board has at most one explanation, and one sweep finds it.
//!
//! ```
//! use keymaze::Pos;
//! use keymaze::tiles::{self, Board};
//!
//! let mut board = Board::ones(3)?;
//! assert!(board.place(Pos::new(1, 1), 0, u64::MAX));
//! assert_eq!(board.to_string(), "3\n1 2 3\n8 1 4\n7 6 5\n");
//!
//! let counts = tiles::count(board.to_string().as_bytes())?;
//! assert_eq!(counts.to_string(), "0 0 0\n0 1 0\n0 0 0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod fault;
mod hand_in;
mod numbers;
mod placements;
mod powers;
mod read;
mod shape;
mod sweep;
mod tally;

use std::ops::RangeInclusive;

pub use board::Board;
pub use fault::{Cause, Fault};
pub use hand_in::{HandIn, Participant, ParticipantError, test_number};
pub use placements::{Counts, Placements};
pub use read::{count, solve};
pub use shape::BoardError;

/// The four kinds of tile, row by row: the rotations of one ring. The hole in the middle multiplies by 1.
pub const KINDS: [[[u8; 3]; 3]; 4] = [
    [[1, 2, 3], [8, 1, 4], [7, 6, 5]],
    [[3, 4, 5], [2, 1, 6], [1, 8, 7]],
    [[5, 6, 7], [4, 1, 8], [3, 2, 1]],
    [[7, 8, 1], [6, 1, 2], [5, 4, 3]],
];

/// The values that N, a board's side, may take.
pub const SIDES: RangeInclusive<u32> = 3..=5000;
/// The values of N in a contest input.
pub const CONTEST_SIDES: RangeInclusive<u32> = 4..=99;
/// The largest product in a contest input.
pub const CONTEST_MAX_PRODUCT: u64 = 2_000_000_000;
