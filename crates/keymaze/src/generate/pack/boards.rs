//! The seven tests of the tile puzzle.

use super::first;
use crate::generate::Random;
use crate::generate::board::scatter;
use crate::tiles::{Board, CONTEST_MAX_PRODUCT, KINDS};

/// The seven boards, with N = 4, 5, 10, 25, 50, 98 and 99.
///
/// Whatever the seed, each has all four kinds of tile, and each but the first has tiles stacked on one
/// centre. The last three have a product within 1% of the contest's limit, which a `float` cannot hold.
pub fn boards(seed: u64) -> Vec<Board> {
    let random = &mut Random::new(seed);
    let tests = [(4, 4), (5, 7), (10, 30), (25, 300), (50, 4000), (98, 7000), (99, 60_000)];
    let board = |(side, tiles)| {
        first(random, |seed| {
            let mut board = Board::ones(side).expect("a contest's side");
            scatter(&mut board, tiles, &mut Random::new(seed));
            let placements = board.solve().expect("tiles made the board");
            let centres = || placements.centres().map(|(_, kinds)| kinds);
            let all_kinds = (0..KINDS.len()).all(|kind| centres().any(|kinds| kinds[kind] > 0));
            let stacked = centres().any(|kinds| kinds.iter().sum::<u8>() > 1);
            let full =
                board.products().values().iter().any(|&product| product >= CONTEST_MAX_PRODUCT / 100 * 99);
            (all_kinds && (stacked || side == 4) && (full || side < 50)).then_some(board)
        })
    };
    tests.map(board).into()
}
