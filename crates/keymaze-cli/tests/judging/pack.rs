//! `pack` and `validate`.

use std::fs;

use crate::{Desk, MAZE};

#[test]
fn a_pack_replaces_nothing_without_force() {
    let desk = Desk::new();
    let count = || fs::read_dir(desk.path("boards")).unwrap().count();
    desk.write("boards/answer.07", "mine");
    assert!(desk.run("pack boards --problem tiles --seed 1").refusal().contains("--force"));
    assert_eq!((count(), &*desk.read("boards/answer.07")), (1, "mine"));

    assert_eq!(desk.run("pack boards --problem tiles --seed 1 --force").answer(), "");
    desk.run("pack again --problem tiles --seed 1").answer();
    assert_eq!((count(), desk.read("boards/answer.07")), (14, desk.read("again/answer.07")));
}

#[test]
fn a_failed_write_leaves_no_file() {
    let desk = Desk::new();
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" pack notes --problem tiles --seed 1";
    let mut shell = std::process::Command::new("sh");
    let ran = shell.args(["-c", script, crate::KEYMAZE]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(ran.status.code(), Some(2), "{ran:?}");
    assert_eq!(fs::read_dir(desk.path("notes")).unwrap().count(), 0);
}

#[test]
fn validate_answers_for_each_file() {
    let desk = Desk::new();
    desk.write("open.in", "1 2\nSE\n").write("ragged.in", "3 4\n####\n#SE\n####\n");
    assert_eq!(desk.pipe("validate", MAZE).answer(), "<stdin>: ok\n");
    let ran = desk.run("validate open.in tests/01.in");
    assert_eq!(
        (ran.status, &*ran.stdout),
        (1, "open.in: the border is open at 1,1: it must be wall\ntests/01.in: ok\n")
    );
    assert_eq!(desk.run("validate ragged.in").status, 1);
    let ran = desk.run("validate absent.in tests/01.in");
    assert_eq!((ran.status, &*ran.stdout), (2, "tests/01.in: ok\n"));
}
