//! Maze text, in the maze problem's legend and in the rover's.
#![no_main]

use keymaze::format::{self, Legend};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for legend in [Legend::maze(), Legend::maze().for_collecting_keys(), Legend::rover()] {
        keymaze_fuzz::check_reading(format::read_sheet(text, &legend), &legend);
    }
});
