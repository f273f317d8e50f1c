//! Boards for the tile puzzle, made by placing tiles, so that each has its explanation.

use super::{GenerateError, Random};
use crate::Pos;
use crate::tiles::{Board, CONTEST_MAX_PRODUCT, KINDS};

/// A board of `side` × `side` cells, from 3 to 5000, with about one tile for every two centres.
///
/// It has at least one tile, and no product passes [`CONTEST_MAX_PRODUCT`]. Takes linear time and eight
/// bytes a cell.
pub fn board(side: u32, seed: u64) -> Result<Board, GenerateError> {
    let (mut board, random) = (Board::ones(side)?, &mut Random::new(seed));
    let tiles = (side as usize - 2).pow(2) / 2 + 1;
    scatter(&mut board, tiles + random.below(4), random);
    Ok(board)
}

/// Tries `tiles` random tiles, and keeps those that leave every product within the contest's limit.
pub(super) fn scatter(board: &mut Board, tiles: usize, random: &mut Random) {
    let inner = board.side() - 2;
    for tile in 0..tiles as u64 {
        // Working down the rows keeps a large board in the cache.
        let row = (tile * u64::from(inner) + random.below(inner as usize) as u64) / tiles as u64;
        let centre = Pos::new(1 + row as u32, random.between(1..=inner));
        let _fitted = board.place(centre, random.below(KINDS.len()), CONTEST_MAX_PRODUCT);
    }
}
