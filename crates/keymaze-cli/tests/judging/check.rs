//! The three conventions of `check`.

use crate::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("right", "4 \r\n").write("wrong", "5\n").write("junk", "four\n").write("empty", "");
    desk
}

#[test]
fn testlib() {
    let desk = desk();
    for (files, status, message) in [
        ("right", 0, "ok\n"),
        ("right tests/01.out", 0, "ok\n"),
        ("wrong tests/01.out", 1, "wrong answer: 5 is given, but the least cost is 4\n"),
        ("junk", 2, "wrong output format: line 1: \"four\" is not a whole number\n"),
        ("absent", 2, "wrong output format: there is no output file absent\n"),
    ] {
        let ran = desk.run(&format!("check tests/01.in {files}"));
        assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (status, "", message));
    }
    assert_eq!(desk.pipe("check --put tests/01.in - tests/01.out", "4\n#####\n#S*E#\n#####\n").status, 0);
    assert_eq!(desk.pipe("check --put tests/01.in - tests/01.out", "4\n#####\n#S~E#\n#####\n").status, 1);
}

#[test]
fn kattis() {
    let desk = desk();
    for (answer, output, status, message) in [
        ("right", "4", 42, "ok\n"),
        ("empty", "4", 42, "ok\n"),
        ("right", "5", 43, "wrong answer: 5 is given, but the least cost is 4\n"),
        ("right", "", 43, "wrong output format: the output is empty\n"),
    ] {
        assert_eq!(
            desk.pipe(&format!("check --style kattis tests/01.in {answer} notes/"), output).status,
            status
        );
        assert_eq!(desk.read("notes/judgemessage.txt"), message);
    }
    let line = "check --style kattis tests/01.in right notes/";
    assert_eq!(desk.pipe(&format!("{line} float_tolerance 1e-6"), "4").status, 42);
    assert_eq!(desk.pipe(&format!("{line} case_sensitive --put"), "4").status, 43);
}

#[test]
fn cms() {
    let desk = desk();
    for (output, score, message) in
        [("right", "1.0\n", "ok"), ("wrong", "0.0\n", "5 is given"), ("junk", "0.0\n", "four")]
    {
        let ran = desk.run(&format!("check --style cms tests/01.in tests/01.out {output}"));
        assert!(ran.stderr.contains(message) && ran.stderr.lines().count() == 1, "{ran:?}");
        assert_eq!(ran.answer(), score);
    }
}

#[test]
fn a_fault_of_the_check_is_status_3() {
    let desk = desk();
    for (arguments, message) in [
        ("tests/01.in wrong wrong", "wrong: the jury's answer is wrong: 5 is given, but the least cost is 4"),
        ("tests/01.in right junk", "junk: the jury's answer is wrong"),
        ("--style cms tests/01.in wrong right", "the jury's answer is wrong"),
        ("--style kattis tests/01.in wrong notes", "the jury's answer is wrong"),
        ("--style kattis tests/01.in right absent/", "judgemessage.txt"),
        ("--style cms tests/01.in right", "INPUT ANSWER OUTPUT"),
        ("tests/01.in right absent", "absent"),
        ("absent right", "absent"),
        ("junk right", "junk"),
        ("tests/01.in", "INPUT OUTPUT"),
        ("- -", "only one"),
        ("--problem tiles --put tests/01.in right", "--put"),
        ("--style other tests/01.in right", "other"),
    ] {
        let ran = desk.pipe(&format!("check {arguments}"), "4");
        assert!(
            ran.status == 3 && ran.stdout.is_empty() && ran.stderr.contains(message),
            "{arguments}: {ran:?}"
        );
    }
}
