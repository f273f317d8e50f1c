//! Writes that fail or are cut short lose nothing, and leave nothing behind.
#![cfg(unix)]

mod common;

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use common::{KEYMAZE, keymaze_in};
use rustix::process::{Pid, Signal, kill_process};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Runs `script`, in which `$0` is keymaze.
fn shell(folder: &Path, script: &str) -> Output {
    Command::new("sh").args(["-c", script, KEYMAZE]).current_dir(folder).output().unwrap()
}

#[test]
fn a_write_that_does_not_fit_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("01.in"), "old").unwrap();
    for command in ["generate --seed 1 --size 301x301 -o 01.in", "pack . --seed 1 --force"] {
        let ran = shell(folder.path(), &format!("ulimit -f 40; exec \"$0\" {command}"));
        assert_eq!(ran.status.code(), Some(2), "{ran:?}");
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write"), "{ran:?}");
        assert_eq!(names(folder.path()), ["01.in"]);
        assert_eq!(fs::read_to_string(folder.path().join("01.in")).unwrap(), "old");
    }
}

#[test]
fn ctrl_c_while_filling_a_folder_leaves_it_empty() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["generate", "--seed", "1", "--size", "101x101", "--count", "5000", "-o", "."];
    let mut child =
        Command::new(KEYMAZE).args(args).current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
    while names(folder.path()).is_empty() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(names(folder.path()), [""; 0]);
}

#[test]
fn an_output_that_is_the_input_is_refused_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let maze = folder.path().join("maze.svg");
    fs::write(&maze, "S.E\n").unwrap();
    std::os::unix::fs::symlink(&maze, folder.path().join("soft.svg")).unwrap();
    fs::hard_link(&maze, folder.path().join("hard.svg")).unwrap();
    for target in ["./maze.svg", "soft.svg", "hard.svg"] {
        assert!(
            keymaze_in(folder.path(), &["draw", "maze.svg", "-o", target], "")
                .refusal()
                .contains("the input")
        );
    }
    assert_eq!(shell(folder.path(), "\"$0\" draw -o maze.svg < maze.svg").status.code(), Some(2));
    assert_eq!(fs::read_to_string(maze).unwrap(), "S.E\n");
}

#[test]
fn a_closed_pipe_ends_a_run_silently() {
    let folder = tempfile::tempdir().unwrap();
    keymaze_in(folder.path(), &["generate", "--seed", "1", "--size", "601x601", "-o", "big.in"], "").answer();
    for command in ["solve --put big.in", "generate --seed 1 --size 601x601", "manual", "completions zsh"] {
        let ran = shell(folder.path(), &format!("\"$0\" {command} | true"));
        assert_eq!(String::from_utf8_lossy(&ran.stderr), "", "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    for command in [
        "--help",
        "--version",
        "help judge",
        "validate",
        "solve",
        "solve --put",
        "generate --seed 1",
        "rover --size 1x2 --start 1,1 --input 1,2",
    ] {
        let ran = shell(Path::new("."), &format!("echo S.E | \"$0\" {command} > /dev/full"));
        assert_eq!(ran.status.code(), Some(2), "{command}: {ran:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_that_outgrows_the_address_space_is_refused_and_does_not_abort() {
    let folder = tempfile::tempdir().unwrap();
    let mut cells = vec![b'.'; 40 * 40];
    let keys = b"abcdfghijklmnopqrtuvwxyz".iter().cycle().take(72);
    keys.zip(1..).for_each(|(&key, number)| cells[number * number * 7 % 1597] = key);
    cells[0] = b'S';
    fs::write(folder.path().join("hall"), cells.chunks(40).collect::<Vec<_>>().join(&b'\n')).unwrap();
    let ran = shell(folder.path(), "ulimit -v 80000; exec \"$0\" solve hall --goal keys");
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("--memory-limit"));
}
