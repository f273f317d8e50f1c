//! What keeps a file from being a contest input.

use keymaze::contest::{Boards, Mazes, Problem, Warehouses};

use crate::map;

fn flaws(problem: &dyn Problem, input: &str) -> String {
    problem.validate(input.as_bytes()).iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_maze_has_one_exit_plain_symbols_and_a_border() {
    for (rows, expected) in [
        ("#######/#Sd~DE#/#######", ""),
        ("####/#S.E/####", ""),
        ("####/S.E#/####", "the border is open at 2,1: it must be wall"),
        (
            "#####/#ESE#/##.##",
            "there is an exit at 2,2 and another at 2,4: keep one; the border is open at 3,3: it must be wall",
        ),
        ("####/#SE./####", "the border is open at 2,4: it must be wall"),
        ("#/S/E", "the border is open at 2,1: it must be wall"),
        ("####/#..#/####", "there is no start; there is no exit"),
        ("#####/#S3E#/#####", "'3' at 2,3 is not one of the contest's symbols, #.SE~abcdABCD"),
        ("######/#SfFE#/######", "'f' at 2,3 is not one of the contest's symbols, #.SE~abcdABCD"),
    ] {
        assert_eq!(flaws(&Mazes::default(), &map(rows)), expected);
    }
    let wide = |cols: usize| map(&format!("{0}/#SE{1}/{0}", "#".repeat(cols), "#".repeat(cols - 3)));
    assert_eq!(flaws(&Mazes::default(), &wide(1001)), "");
    assert_eq!(flaws(&Mazes::default(), &wide(1002)), "the size is 3x1002, past 1001x1001");
}

#[test]
fn a_map_is_laid_out_as_programs_expect() {
    for (input, expected) in [
        ("1 3 \r\nS.I  \r\n\r\n", ""),
        ("1 3\nS.I", ""),
        ("S.I\n", "line 1 is \"S.I\", but should be the size alone: \"1 3\""),
        ("1 3 S.I", "line 1 is \"1 3 S.I\", but should be the size alone: \"1 3\""),
        ("1 3\nS . I\n", "line 2 is \"S . I\", but should be row 1 alone: \"S.I\""),
        (
            "\u{feff}1 3\nS.I\n",
            "line 1: a byte-order mark, which programs do not expect: save the file as plain ASCII",
        ),
        ("1 3\nS.O\n", "there is no input device"),
    ] {
        assert_eq!(flaws(&Warehouses, input), expected);
    }
}

#[test]
fn a_board_is_of_contest_size_and_has_an_explanation() {
    let board = |first: &str| format!("4\n{first}{}", " 1".repeat(15));
    assert_eq!(flaws(&Boards, &board("1")), "");
    assert!(flaws(&Boards, &board("11")).starts_with("no tiles explain the 11 in cell 1,1"));
    assert!(flaws(&Boards, &board("2000000001")).starts_with("2000000001 in cell 1,1 is past 2000000000"));
    assert_eq!(flaws(&Boards, "3\n1 1 1\n1 1 1\n1 1 1\n"), "N is 3, not from 4 to 99");
}

#[test]
fn no_flag_or_other_format_is_proposed() {
    for input in ["1 3\nS?E", "1 3\nSXE", "2 4\nS .E\n....", "type octile\nheight 1\nwidth 1\nmap\n."] {
        let refusal = Mazes::default().solve(input.as_bytes()).err().unwrap().to_string();
        let said = flaws(&Mazes::default(), input) + &refusal;
        assert!(!said.contains("--") && !said.contains(".map"), "{said}");
    }
    assert!(flaws(&Mazes::default(), "1 3\nS.\u{415}").contains("Latin"));
}
