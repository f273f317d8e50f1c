//! Running the built binary as a user would.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const KEYMAZE: &str = env!("CARGO_BIN_EXE_keymaze");

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    /// The standard error of a run that must have been refused, with nothing on standard output.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{self:?}");
        self.stderr
    }
}

pub fn keymaze(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    keymaze_in(Path::new("."), args, stdin)
}

pub fn keymaze_in(folder: &Path, args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(KEYMAZE);
    command
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = std::thread::scope(|scope| {
        // A refusal may come before all of the input is read.
        scope.spawn(move || pipe.write_all(bytes).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let status = output.status.code().expect("keymaze was ended by a signal");
    Ran { status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
