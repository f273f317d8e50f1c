//! The sizes that a board may have, and where a tile fits on it.

use super::SIDES;
use crate::grid::{Pos, Size};

/// Why there is no such board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// It is not square, or its side is not in [`SIDES`].
    #[error("a board is N x N with N from {min} to {max}, not {0}", min = SIDES.start(), max = SIDES.end())]
    Size(Size),
    /// A tile centred here would not lie wholly on the board.
    #[error("a tile centred on {0} would hang over the board's edge")]
    OverEdge(Pos),
    /// A tile centred here takes a product past 2⁶⁴ − 1.
    #[error("the tiles centred on {0} make a product past 2^64 - 1")]
    Overflow(Pos),
}

pub fn check_size(size: Size) -> Result<Size, BoardError> {
    (size.rows == size.cols && SIDES.contains(&size.rows)).then_some(size).ok_or(BoardError::Size(size))
}

/// Whether a tile centred on `centre` lies wholly on a board of this size.
pub fn fits(size: Size, centre: Pos) -> bool {
    size.contains(centre) && !size.on_border(centre)
}
