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
        let (input, answer) = if number == 9 { ("SE", "1") } else { (MAZE, "4") };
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
        ("bad -- true", "02.out: the jury's answer is wrong: the cost is 4, not 5"),
        ("named --stage 1 -- true", "leave out --stage"),
        ("tests -- ./absent", "cannot start ./absent"),
        ("tests -- program", "write ./program"),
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

00007, test 02: cell 1,1 is the centre of 0 tiles, not 1
";
    assert_eq!((ran.status, &*ran.stdout), (1, table));
    assert!(ran.stderr.contains("P7_4.01 is not judged"));
    assert_eq!(
        verdicts(&desk.judge("boards --problem tiles --outputs notes")["participants"][0]),
        "missing WA"
    );
    assert!(desk.write("notes/P21111_4.02", &zeros).run(line).refusal().contains("remove one"));
}
