//! Moving AI maps and scenarios.
#![no_main]

use keymaze::format::{self, Legend};
use keymaze::{Maze, Query, Solver};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let legend = Legend::maze().for_moving_ai();
    for header in ["", "type octile\nheight 2\nwidth 3\nmap\n"] {
        keymaze_fuzz::check_reading(
            format::read_moving_ai(&[header.as_bytes(), text].concat()[..], &legend),
            &legend,
        );
    }
    let maze: Maze = ".#.\n..#".parse().unwrap();
    match format::read_scenario(text, &maze) {
        Ok(queries) => {
            let mut solver = Solver::new(&maze);
            assert!(queries.into_iter().all(|(from, to)| solver.cost(&Query::between(from, to)).is_ok()));
        }
        Err(error) => keymaze_fuzz::check_refusal(&error),
    }
});
