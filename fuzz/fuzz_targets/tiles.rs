//! Boards of the tile puzzle.
#![no_main]

use keymaze::tiles::{self, Board};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let streamed = tiles::solve(text).inspect_err(keymaze_fuzz::check_refusal).ok();
    assert_eq!(tiles::count(text).is_ok(), streamed.is_some());
    let board = Board::read(text).inspect_err(keymaze_fuzz::check_refusal).ok();
    assert_eq!(board.as_ref().is_some_and(|board| board.solve().is_ok()), streamed.is_some());
    if let Some(placements) = streamed {
        assert_eq!(Board::from_placements(&placements).ok(), board);
    }
});
