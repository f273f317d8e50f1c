//! The checks of a cost, of a rover's commands and of tile counts.

use keymaze::contest::{Boards, Mazes, Problem, Stage, Verdict, Warehouses};
use proptest::prelude::*;

use crate::{map, said};

const BOARD: &str = "4\n1 2 3 1\n8 1 4 1\n7 6 5 1\n1 1 1 1\n";

#[test]
fn a_cost_is_one_plain_number() {
    for (maze, output, verdict) in [
        ("S~E", "4", "right"),
        ("S~E", "\n 4 \t\r\n\r\n", "right"),
        ("S~E", "\u{feff}4\r", "right"),
        ("S~E", "-1", "wrong: -1 is given, but the least cost is 4"),
        ("S#E", "0", "wrong: 0 is given, but there is no route, so the answer is -1"),
        ("S~E", " \n", "malformed: the output is empty"),
        ("S~E", "4 4", "malformed: line 1: surplus output \"4\" after the answer"),
        ("S~E", "4\n\ndone", "malformed: line 3: surplus output \"done\" after the answer"),
        ("S~E", "4.0", "malformed: line 1: \"4.0\" is not a whole number"),
        ("S~E", "04", "malformed: line 1: \"04\" is not a whole number"),
        ("S~E", "\x1b[2J", "malformed: line 1: \"\\u{1b}[2J\" is not a whole number"),
    ] {
        assert_eq!(said(&Mazes::default(), &map(maze), output), verdict);
    }
}

#[test]
fn an_output_may_be_saved_as_utf16() {
    let output: Vec<u8> = "\u{feff}4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(said(&Mazes::default(), "S~E", output), "right");
}

#[test]
fn the_rover_may_take_any_shortest_route_to_any_nearest_device() {
    for (output, verdict) in [
        ("D, D, D", "right"),
        ("R, R, R\r\n", "right"),
        ("R, D, D", "wrong: move 3 enters the output device at 3,2"),
        ("R, R, D", "wrong: move 3 enters the shelf at 2,3"),
        ("U", "wrong: move 1 leaves the map from 1,1"),
        ("R, R", "wrong: the route ends at 1,3, on no input device"),
        ("R, D, L, D, D", "wrong: 5 moves, but the nearest input device takes 3"),
        ("-1", "wrong: there is a route of 3 moves, so not -1"),
        ("3", "malformed: line 1: \"3\" is neither -1 nor commands such as D, D, R"),
        ("D, D, D\nD", "malformed: line 2: surplus output \"D\" after the answer"),
    ] {
        assert_eq!(said(&Warehouses, &map("S..I/..#./.O../I..."), output), verdict);
    }
    assert_eq!(said(&Warehouses, "SOI", "-1"), "right");
    assert_eq!(said(&Warehouses, "SOI", "R, R"), "wrong: there is no route, so the answer is -1");
}

#[test]
fn tile_counts_are_compared_cell_by_cell() {
    for (output, verdict) in [
        ("0 0 0 0\r\n0 1\t0 0 \r\n0 0 0 0\r\n0 0 0 0", "right"),
        (
            "0 0 0 0\n0 0 1 0\n0 0 0 0\n0 0 0 0",
            "wrong: 0 is given for cell 2,2, but it is the centre of 1 tile",
        ),
        ("0 0 0 0\n0 1 0 0\n0 0 0 0", "malformed: 12 numbers, but a board of 4x4 has 16"),
        ("0 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 0 0", "malformed: line 4: surplus output \"0\" after the answer"),
    ] {
        assert_eq!(said(&Boards, BOARD, output), verdict);
    }
}

#[test]
fn a_pack_has_contest_inputs_with_right_answers() {
    for (problem, count) in [(&Mazes::default() as &dyn Problem, 10), (&Warehouses, 10), (&Boards, 7)] {
        let tests = problem.pack(5).unwrap();
        assert_eq!(tests.len(), count);
        for test in tests {
            assert!(problem.validate(test.input.as_bytes()).is_empty());
            assert_eq!(said(problem, &test.input, test.answer), "right");
        }
    }
}

proptest! {
    #[test]
    fn a_reason_is_one_harmless_line(output in "(2\n|3\n)?[-0-9SEa*#.DR, \n\r\t\\x00\\x1b\u{9b}é]{0,20}") {
        let drawn = Mazes { stage: Stage::Drawing };
        for (problem, input) in [(&drawn as &dyn Problem, "S.E"), (&drawn, "SaAE"), (&Warehouses, "S.I"), (&Boards, BOARD)] {
            let verdict: Verdict = problem.solve(input.as_bytes()).unwrap().check(output.as_bytes()).unwrap();
            prop_assert!(!verdict.reason().unwrap_or_default().contains(char::is_control));
        }
    }
}
