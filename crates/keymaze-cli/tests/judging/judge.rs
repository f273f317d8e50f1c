//! Stages, the table, and handed-in files.

use crate::{Desk, MAZE, verdicts};

#[test]
fn keymaze_passes_its_own_packs() {
    let desk = Desk::new();
    desk.run("pack mazes --seed 1").answer();
    for (flags, total, stage) in [("", 10, 4), ("--stage 1", 5, 1), ("--stage 2", 5, 2), ("--stage 3", 8, 3)]
    {
        let json = desk.judge(&format!("mazes {flags} --time-limit 20 -- keymaze"));
        assert_eq!([&json["passed"], &json["total"], &json["stage"]], [total, total, stage], "{json}");
    }
    for (problem, total) in [("rover", 10), ("tiles", 7)] {
        desk.run(&format!("pack {problem} --problem {problem} --seed 1")).answer();
        let json = desk.judge(&format!("{problem} --problem {problem} --time-limit 20 -- keymaze {problem}"));
        assert_eq!([&json["passed"], &json["total"]], [total, total], "{json}");
        assert!(json["stage"].is_null());
    }
}

#[test]
fn a_stage_needs_all_its_tests() {
    let desk = Desk::new();
    for number in 1..=10 {
        let (input, answer) = match number {
            6 => ("SaA.E", "4"),
            9 => ("SE", "1"),
            _ => (MAZE, "4"),
        };
        desk.write(&format!("all/{number}.in"), input).write(&format!("all/{number}.ans"), answer);
    }
    assert_eq!(verdicts(&desk.judge("all -- echo 4")), "AC AC AC AC AC AC AC AC WA AC");
    let ending = |line: &str| desk.run(line).stdout.lines().last().unwrap().to_owned();
    assert!(ending("judge all -- echo 4").starts_with("Highest stage passed: 3."));
    assert_eq!(ending("judge all -- echo 1"), "Highest stage passed: none.");
    assert_eq!(ending("judge all --stage 2 -- echo 4"), "Stage 2 is not passed.");
    assert_eq!(ending("judge tests --stage 3 -- echo 4"), "Passed 1 of 1.");
}

#[test]
fn a_stage_is_claimed_only_if_its_tests_hold_what_it_is_about() {
    for (sixth, ninth, stage, warning) in [
        ("S...E", "S~E", 1, "stage 3 is not judged: tests 01 to 08 hold no door with its key"),
        ("Sa..E", "S...E", 1, "stage 3 is not judged"),
        ("SaA.E", "S...E", 3, "stage 4 is not judged: tests 01 to 10 hold no mud"),
    ] {
        let desk = Desk::new();
        for number in 1..=10 {
            desk.write(&format!("all/{number}.in"), "S...E").write(&format!("all/{number}.ans"), "4");
        }
        let json = desk.write("all/6.in", sixth).write("all/9.in", ninth).judge("all -- echo 4");
        assert_eq!([&json["passed"], &json["stage"]], [10, stage]);
        assert!(desk.run("judge all -- echo 4").stderr.contains(warning));
    }
}

#[test]
fn a_program_gets_plain_text_however_a_test_was_saved() {
    let (desk, marked) = (Desk::new(), format!("\u{feff}{}", MAZE.replace('\n', "\r\n")));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    desk.write("notes/plain", MAZE);
    for saved in
        [marked.as_bytes(), &marked.as_bytes()[3..], &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)]
    {
        let ran = desk.write("tests/01.in", saved).run("judge tests -- sh -c 'cmp - notes/plain && echo 4'");
        assert!(ran.status == 0 && !ran.stderr.contains("01.in"), "{ran:?}");
    }
}

#[test]
fn odd_and_unanswered_tests_are_named() {
    let desk = Desk::new();
    desk.write("tests/02.in", "S~E").write("tests/02.out", "4").write("tests/03.in", MAZE);
    desk.write("tests/04.in", &format!("Title\n{MAZE}")).write("tests/04.out", "4");
    let ran = desk.run("judge tests --stage 1 -- echo 4");
    for warning in [
        "warning: 03.in: not judged, for want of an answer file\n",
        "warning: 02.in, 04.in: no contest input, so a right program may fail: `keymaze validate` says why\n",
    ] {
        assert!(ran.stderr.contains(warning), "{ran:?}");
    }
    assert!(ran.answer().ends_with("Passed 3 of 3.\n"));
}

#[test]
fn a_failure_shows_both_outputs_harmlessly() {
    let ran =
        Desk::new().run(r#"judge tests -- sh -c 'printf "\033[2J5\n"; seq 100 >&2; printf "\007" >&2'"#);
    let details = "    expected: 4
    given:    \\u{1b}[2J5
    stderr:   ...
              96
              97
              98
              99
              100
              \\u{7}
Passed 0 of 1.
";
    assert!(ran.stdout.starts_with("Test  Verdict  CPU time     Memory\n01    WA "), "{ran:?}");
    assert!(ran.stdout.ends_with(details) && !ran.stdout.contains('\x1b'), "{ran:?}");
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let desk = Desk::new();
    desk.write("bad/01.in", MAZE).write("bad/01.out", "4").write("bad/02.in", MAZE).write("bad/02.out", "5");
    desk.write("named/big.in", MAZE).write("named/big.out", "4").write("program", "");
    for (arguments, message) in [
        ("notes -- true", "no tests here"),
        ("absent -- true", "absent"),
        ("bad -- true", "02.out: the jury's answer is wrong: 5 is given, but the least cost is 4"),
        ("named --stage 1 -- true", "leave out --stage"),
        ("tests -- ./absent", "cannot start ./absent"),
        ("tests -- program", "write ./program"),
        ("tests -- 'python3 bfs.py'", "leave out the quotes"),
        ("tests -- ./program", "make it executable"),
        ("tests --problem rover --stage 1 -- true", "only the maze problem has stages"),
        ("tests --outputs notes", "--problem tiles"),
        ("tests --time-limit nan -- true", "seconds"),
    ] {
        let refusal = desk.run(&format!("judge {arguments}")).refusal();
        assert!(refusal.contains(message), "{arguments}: {refusal}");
    }
}

#[test]
fn handed_in_files_make_a_table() {
    let (desk, zeros) = (Desk::new(), "0 0 0 0\n".repeat(4));
    for test in ["01", "02"] {
        desk.write(&format!("boards/game.{test}"), &format!("4\n{}", "1 1 1 1\n".repeat(4)));
        desk.write(&format!("boards/answer.{test}"), &zeros);
    }
    let line = "judge boards --problem tiles --outputs notes";
    assert!(desk.run(line).refusal().contains("P21111_4.01"));
    desk.write("notes/P21111_4.01", &zeros).write("notes/\u{420}21111_4.02", &zeros);
    assert_eq!(desk.run(line).status, 0);

    let ran =
        desk.write("notes/P00007_4.02", &zeros.replacen('0', "1", 1)).write("notes/P7_4.01", "").run(line);
    let table = "Participant  01      02      Passed
00007        missing WA      0 of 2
21111        AC      AC      2 of 2

00007, test 02: 1 is given for cell 1,1, but it is the centre of 0 tiles
";
    assert_eq!((ran.status, &*ran.stdout), (1, table));
    assert!(ran.stderr.contains("P7_4.01 is not judged"));
    assert_eq!(
        verdicts(&desk.judge("boards --problem tiles --outputs notes")["participants"][0]),
        "missing WA"
    );

    desk.write("notes/\u{420}21111_4.01", "wrong").write("notes/late/P00007_4.01", &zeros);
    let ran = desk.run(line);
    assert_eq!((ran.status, &*ran.stdout), (1, table));
    for warning in ["\u{420}21111_4.01 is not judged: its first letter is Cyrillic", "late is not judged"] {
        assert!(ran.stderr.contains(warning), "{ran:?}");
    }
}
