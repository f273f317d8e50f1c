//! Slips on the command line, and statuses when nobody reads the output.

use std::process::Command;

use crate::{Desk, KEYMAZE, MAZE};

#[test]
fn an_input_of_another_problem_names_the_flag() {
    let desk = Desk::new();
    desk.write("rover/01.in", "1 4\nS.IO\n").write("rover/01.out", "R, R\n");
    desk.write("tiles/01.in", &format!("4\n{}", "1 1 1 1\n".repeat(4))).write("tiles/01.out", "");
    for (folder, flag, fix) in [
        ("rover", "", "add --problem rover"),
        ("tiles", "", "add --problem tiles"),
        ("rover", "--problem tiles", "use --problem rover"),
        ("tests", "--problem rover", "use --problem maze"),
    ] {
        for (line, status) in [
            (format!("judge {folder} {flag} -- true"), 2),
            (format!("check {folder}/01.in {folder}/01.out {flag}"), 3),
            (format!("validate {folder}/01.in {flag}"), 1),
        ] {
            let ran = desk.run(&line);
            let said = ran.stdout + &ran.stderr;
            assert!(ran.status == status && said.contains(fix) && said.contains("01.in"), "{line}: {said}");
            assert_eq!(said.matches("--").count(), 1, "{line}: {said}");
        }
    }
}

#[test]
fn bad_usage_comes_with_its_fix() {
    let desk = Desk::new();
    desk.write("level", MAZE);
    for (line, fix) in [
        ("judge tests ./solution", "'-- ./solution'"),
        ("hunt --seed 1 python3 bfs.py", "'-- python3'"),
        ("hunt --tries 0 -- true", "1 or more"),
        ("maze.in", "'keymaze solve maze.in'"),
        ("level", "'keymaze solve level'"),
        ("--put maze.in", "'keymaze solve maze.in'"),
        ("jugde", "'judge'"),
        ("hunt --tires 3 -- true", "'--tries'"),
    ] {
        let refusal = desk.run(line).refusal();
        assert!(refusal.contains(fix), "{line}: {refusal}");
    }
}

#[test]
fn a_closed_pipe_is_silent_and_never_turns_into_a_pass() {
    let desk = Desk::new();
    desk.write("tests/02.in", MAZE).write("tests/02.out", "4").write("open.in", "SE");
    desk.write("boards/game.01", &format!("4{}", " 1".repeat(16)));
    desk.write("boards/answer.01", &"0 ".repeat(16)).write("notes/P21111_4.01", "1");
    for (line, status) in [
        ("judge tests -- echo 5", 1),
        ("judge tests -- echo 4", 2),
        ("judge tests --json -- echo 5", 1),
        ("judge tests --json -- echo 4", 0),
        ("judge boards --problem tiles --outputs notes", 1),
        ("hunt --seed 1 -- false", 1),
        ("validate open.in tests/01.in", 1),
        ("validate tests/01.in open.in", 2),
        ("validate tests/01.in", 0),
        ("solve open.in", 0),
        ("--help", 0),
    ] {
        // Unlike a pipe's end, a socket's state is not kept alive by another test's child.
        let (_reader, writer) = std::os::unix::net::UnixStream::pair().unwrap();
        writer.shutdown(std::net::Shutdown::Write).unwrap();
        let mut command = Command::new(KEYMAZE);
        command.args(line.split(' ')).current_dir(desk.path("")).stdout(std::os::fd::OwnedFd::from(writer));
        let ran = command.output().unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        assert_eq!(ran.status.code(), Some(status), "{line}: {said}");
        assert!(said.lines().all(|line| line.contains("Landlock")), "{line}: {said}");
    }
}
