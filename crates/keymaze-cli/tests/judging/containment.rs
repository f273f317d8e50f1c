//! What a judged program cannot reach, and that nothing of it is left.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{KEYMAZE, keymaze_in};
use crate::{Desk, MAZE, any_alive};

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        holds()
    })
}

#[test]
#[ignore = "needs a kernel with Landlock"]
fn the_answer_cannot_be_read_by_any_name() {
    let desk = Desk::new();
    symlink("tests", desk.path("folder-link")).unwrap();
    symlink("01.out", desk.path("tests/soft")).unwrap();
    fs::hard_link(desk.path("tests/01.out"), desk.path("tests/hard")).unwrap();
    for script in [
        "cat tests/01.out",
        "cat folder-link/01.out",
        "cat tests/soft",
        "cat tests/hard",
        "ln tests/01.out notes/copy && cat notes/copy",
        "mv tests notes/moved && cat notes/moved/01.out",
    ] {
        let row = desk.script("", script);
        assert_eq!((row["verdict"].as_str(), row["given"].as_str()), (Some("RE"), Some("")), "{script}");
    }
    desk.write("tests/beside", "4");
    assert_eq!(desk.script("", "cat tests/beside")["verdict"], "AC");
}

#[test]
#[ignore = "needs a kernel with Landlock"]
fn answers_that_are_linked_in_or_belong_to_a_later_stage_are_hidden_too() {
    let desk = Desk::new();
    desk.write("tests/09.in", MAZE).write("vault/answer", "4");
    symlink("../vault/answer", desk.path("tests/09.out")).unwrap();
    assert_eq!(desk.script("--stage 1", "cat vault/answer")["verdict"], "RE");
}

#[test]
#[ignore = "needs a kernel with Landlock"]
fn the_tests_cannot_be_changed() {
    let desk = Desk::new();
    let script = "echo 5 >> tests/01.out; echo 5 > tests/01.in; truncate -s 0 tests/01.out; rm -f tests/01.in
        echo 5 > notes/new; mv notes/new tests/01.out; echo 5 > tests/01.ans; echo 5 >&0; echo 4";
    assert_eq!(desk.script("", script)["verdict"], "AC");
    assert_eq!([desk.read("tests/01.in"), desk.read("tests/01.out")], [MAZE, "4\n"]);
    assert_eq!(fs::read_dir(desk.path("tests")).unwrap().count(), 2);
}

#[test]
fn a_program_in_the_tests_folder_runs_and_has_a_temporary_folder() {
    let desk = Desk::new();
    desk.write(
        "tests/a.out",
        "#!/bin/sh\nf=$(mktemp) && echo $f > ../notes/file && echo 4 > $f && cat $f 2>/dev/null\n",
    );
    fs::set_permissions(desk.path("tests/a.out"), fs::Permissions::from_mode(0o755)).unwrap();
    let table = keymaze_in(&desk.path("tests"), &["judge", ".", "--", "./a.out"], "").answer();
    assert!(table.ends_with("Passed 1 of 1.\n"), "{table}");
    assert!(!fs::exists(desk.read("notes/file").trim_end()).unwrap());
}

#[test]
fn a_program_can_create_files_where_it_runs_and_use_relative_paths() {
    let desk = Desk::new();
    desk.write("class/tests/01.in", MAZE).write("class/tests/01.out", "4").write("notes/four", "4");
    desk.write("class/solution.sh", "set -e; mkdir logs; cat ../notes/four > debug.log; cat debug.log");
    let ran = keymaze_in(&desk.path("class"), &["judge", "tests", "--", "sh", "solution.sh"], "");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_eq!([desk.read("class/tests/01.out"), desk.read("notes/four")], ["4", "4"]);
}

/// Leaves a process in a session of its own, whose parent has gone.
const DAEMON: &str = "(setsid sh -c 'echo $$ > notes/daemon; exec sleep 60' &); until [ -s notes/daemon ]; do sleep 0.01; done";

#[test]
fn a_daemon_does_not_outlive_the_verdict() {
    let desk = Desk::new();
    assert_eq!(desk.script("", &format!("{DAEMON}; echo 4"))["verdict"], "AC");
    assert!(!any_alive(&desk.read("notes/daemon")));
}

#[test]
fn nothing_outlives_the_judge() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let desk = Desk::new();
        let script = format!("trap '' INT TERM; {DAEMON}; echo $$ > notes/first; exec sleep 60");
        let mut judge = Command::new(KEYMAZE);
        judge.args(["judge", "tests", "--time-limit", "20", "--", "sh", "-c", &script]);
        let mut judge = judge.current_dir(desk.path("")).stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| fs::read(desk.path("notes/first")).is_ok_and(|pid| !pid.is_empty())));
        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
        let gone = || !any_alive(&(desk.read("notes/first") + &desk.read("notes/daemon")));
        // A judge that is killed outright cannot wait for the clearing up.
        assert!(if signal == Signal::KILL { eventually(gone) } else { gone() });
    }
}
