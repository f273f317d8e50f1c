//! `keymaze solve` and the readers, through the binary and through the library.

mod broken;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod forms;
mod goals;
mod moving_ai;
mod pictures;

use common::{Ran, keymaze};

/// Runs `keymaze solve` with `flags` on `input`.
fn solve(flags: &[&str], input: impl AsRef<[u8]>) -> Ran {
    keymaze(&[&["solve"], flags].concat(), input)
}

/// Runs `keymaze solve` with `args` in a folder that holds `files`.
fn solve_files(files: &[(&str, &[u8])], args: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    common::keymaze_in(folder.path(), &[&["solve"], args].concat(), "")
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
