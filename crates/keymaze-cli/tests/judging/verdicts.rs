//! Each verdict, and limits that are fair.

use crate::{Desk, any_alive};

/// The verdict and the reason that a script gets. No process that it notes in `notes/pids` may be left.
fn outcome(flags: &str, script: &str) -> String {
    let desk = Desk::new();
    let row = desk.script(flags, &format!("echo $$ > notes/pids; {script}"));
    assert!(!any_alive(&desk.read("notes/pids")), "{script}");
    format!("{} {}", row["verdict"].as_str().unwrap(), row["reason"].as_str().unwrap_or_default())
}

#[test]
fn output_and_status() {
    assert_eq!(outcome("", "echo 4"), "AC ");
    assert_eq!(outcome("", "echo 5"), "WA 5 is given, but the least cost is 4");
    assert_eq!(outcome("", "echo 4; echo 4"), "WA line 2: surplus output \"4\" after the answer");
    assert_eq!(outcome("", "echo 4; exit 3"), "RE exit status 3");
    assert_eq!(outcome("", "echo 4; kill -FPE $$"), "RE killed by SIGFPE: likely a division by zero");
}

#[test]
fn a_busy_loop() {
    assert_eq!(
        outcome("--time-limit 0.05", "echo 4; while :; do :; done"),
        "TLE more than 0.05 s of CPU time"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_busy_child_counts() {
    let script = "while :; do :; done & echo $! >> notes/pids; wait";
    assert_eq!(outcome("--time-limit 0.05", script), "TLE more than 0.05 s of CPU time");
}

#[test]
fn a_sleeper_that_ignores_sigterm_and_has_a_child() {
    let script = "trap '' TERM; sleep 60 & echo $! >> notes/pids; wait";
    assert_eq!(outcome("--time-limit 0.1", script), "TLE still running after 1.2 s by the clock");
}

#[test]
fn a_sleeper_that_has_closed_its_output() {
    assert!(outcome("--time-limit 0.1", "echo 4; exec sleep 60 >&- 2>&-").starts_with("TLE"));
}

#[test]
fn sleep_is_no_cpu_time() {
    assert_eq!(outcome("--time-limit 0.1", "sleep 0.3; echo 4"), "AC ");
}

#[test]
fn a_child_that_holds_the_output_open_is_not_waited_for() {
    assert_eq!(outcome("", "sleep 60 & echo $! >> notes/pids; echo 4"), "AC ");
}

#[test]
fn endless_output() {
    assert_eq!(outcome("--time-limit 10", "exec yes"), "OLE more than 32 MiB of output");
}

#[test]
fn much_on_standard_error_is_no_fault() {
    assert_eq!(outcome("--time-limit 10", "yes | head -c 1000000 >&2; echo 4"), "AC ");
}

#[test]
#[cfg(target_os = "linux")]
fn a_memory_hog() {
    let script = "x=hog; while :; do x=$x$x; done";
    assert_eq!(outcome("--time-limit 10 --memory-limit 32", script), "MLE more than 32 MiB resident");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_summed_over_processes() {
    let script = "for n in 1 2 3 4 5 6 7 8; do dd if=/dev/zero bs=8M count=1 | sleep 60 & done; wait";
    assert_eq!(outcome("--time-limit 10 --memory-limit 32", script), "MLE more than 32 MiB resident");
}

#[test]
fn a_large_input_is_neither_the_programs_memory_nor_its_duty_to_read() {
    let desk = Desk::new();
    desk.write(
        "tests/01.in",
        &format!("S~E{}\n{}", "#".repeat(3997), ("#".repeat(4000) + "\n").repeat(4000)),
    );
    assert_eq!(desk.script("--memory-limit 8", "echo 4")["verdict"], "AC");
}

#[test]
fn each_run_has_its_own_input_and_output() {
    let desk = Desk::new();
    desk.write("tests/02.in", "1 2\nSE\n").write("tests/02.ans", "1");
    let json = desk.judge("tests -- sh -c 'cat /dev/stdin'");
    assert_eq!(json["tests"][0]["given"], crate::MAZE.trim_end());
    assert_eq!(json["tests"][1]["given"], "1 2\nSE");
}
