//! Wording that the messages share.

use std::fmt::Display;

/// [`Maze::MAX_CELLS`](crate::Maze::MAX_CELLS) and [`Maze::MAX_SIDE`](crate::Maze::MAX_SIDE).
pub(crate) const SIZE_LIMIT: &str = "the limit of 400 million cells and 1 million a side";

/// A count with its noun: `1 row`, `2 rows`.
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
