//! `pack`, `validate`, `check`, `judge` and `hunt`, on real processes.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod check;
#[cfg(target_os = "linux")]
mod containment;
mod hunt;
mod judge;
mod languages;
mod pack;
mod usage;
mod verdicts;

use std::fs;
use std::path::PathBuf;

use common::{KEYMAZE, Ran, keymaze_in};

/// A maze whose answer is 4.
const MAZE: &str = "3 5\n#####\n#S~E#\n#####\n";

/// A scratch folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    /// A desk with one test in `tests`, and an empty folder `notes`.
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("tests/01.in", MAZE).write("tests/01.out", "4\n");
        fs::create_dir(desk.path("notes")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &(impl AsRef<[u8]> + ?Sized)) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `keymaze` with the words of `line`, in which `keymaze` stands for the binary.
    fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    fn pipe(&self, line: &str, stdin: &str) -> Ran {
        let words = shlex::split(line).unwrap();
        let words: Vec<&str> =
            words.iter().map(|word| if word == "keymaze" { KEYMAZE } else { word }).collect();
        keymaze_in(self.0.path(), &words, stdin)
    }

    /// The JSON of `judge` with these arguments.
    fn judge(&self, line: &str) -> serde_json::Value {
        let ran = self.run(&format!("judge --json {line}"));
        let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(ran.status, i32::from(json["passed"] != json["total"]));
        json
    }

    /// The row that a shell script gets on the one test.
    fn script(&self, flags: &str, script: &str) -> serde_json::Value {
        self.judge(&format!("tests {flags} -- sh -c {}", shlex::try_quote(script).unwrap()))["tests"][0]
            .take()
    }
}

/// The verdicts in the JSON of `judge`, with spaces between them.
fn verdicts(json: &serde_json::Value) -> String {
    json["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["verdict"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether any of the processes whose numbers are in `list` is still there.
fn any_alive(list: &str) -> bool {
    assert!(!list.trim().is_empty());
    let pid = |word: &str| rustix::process::Pid::from_raw(word.parse().unwrap()).unwrap();
    list.split_whitespace().any(|word| rustix::process::test_kill_process(pid(word)).is_ok())
}
