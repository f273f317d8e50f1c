//! Contestants' programs in C++, Python and Java, kept and run in the tests' own folder.

use std::process::Command;

use crate::{Desk, verdicts};

/// A pack, with one of the programs in `programs/` beside its tests, built by `build`.
fn class(file: &str, source: &str, build: &str) -> Desk {
    let desk = Desk::new();
    desk.write(file, source).run("pack . --seed 2").answer();
    assert!(Command::new("sh").args(["-c", build]).current_dir(desk.path("")).status().unwrap().success());
    desk
}

fn passes_every_stage(desk: &Desk, program: &str) {
    assert_eq!(verdicts(&desk.judge(&format!(". --time-limit 60 -- {program}"))), ["AC"; 10].join(" "));
    assert_eq!(
        verdicts(&desk.judge(&format!(". --time-limit 60 --stage 2 -- {program}"))),
        ["AC"; 5].join(" ")
    );
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    let desk = class("maze.cpp", include_str!("programs/maze.cpp"), "g++ -O1 maze.cpp");
    passes_every_stage(&desk, "./a.out");
    assert_eq!(desk.run("hunt --seed 1 -- ./a.out").answer(), "");

    let by_steps = desk.judge(". --time-limit 60 -- ./a.out --by-steps");
    assert!(by_steps["stage"] == 3 && by_steps["tests"][8]["verdict"] == "WA", "{by_steps}");

    let recursive = desk.judge(". --stage 1 -- ./a.out --recursive");
    assert_eq!(
        recursive["tests"][4]["reason"],
        "killed by SIGSEGV: likely a stack overflow, from deep recursion"
    );
}

#[test]
#[ignore = "needs Python 3"]
fn python() {
    let desk = class("maze.py", include_str!("programs/maze.py"), "true");
    passes_every_stage(&desk, "python3 maze.py");
    let row = Desk::new().script("--time-limit 20", "python3 -c 'f = lambda: f(); f()'");
    assert_eq!(row["reason"], "exit status 1: likely a stack overflow, from deep recursion");
}

#[test]
#[ignore = "needs a Java compiler"]
fn java() {
    passes_every_stage(
        &class("Maze.java", include_str!("programs/Maze.java"), "javac Maze.java"),
        "java Maze",
    );
}
