//! Times every command, whole process, on a small input, a usual large one and one ten times that.
//!
//! `cargo bench --bench commands -- [WORD]` takes only the lines that contain WORD. Each stands beside
//! `cat` on the same files, which is what starting and reading alone cost.

#[path = "common/clock.rs"]
mod clock;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const KEYMAZE: &str = env!("CARGO_BIN_EXE_keymaze");

/// A maze's side, a board's side, and a rover's devices.
const SIZES: [[u32; 3]; 3] = [[41, 99, 20], [1001, 500, 100], [3163, 1581, 100]];

/// Each file, and the command that prints it.
const INPUTS: [(&str, &str); 7] = [
    ("maze", "generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1"),
    ("walls", "generate --size SIDExSIDE --seed 1"),
    ("drawing", "solve walls --put"),
    ("drawing-with-keys", "solve maze --put"),
    ("warehouse", "generate --problem rover --size SIDExSIDE --inputs DEVICES --seed 1"),
    ("board", "generate --problem tiles --size BOARDxBOARD --seed 1"),
    ("counts", "tiles board"),
];

/// Each command, and for how many of the sizes it is within its limits.
const JOBS: [(&str, usize); 35] = [
    ("solve walls", 3),
    ("solve walls-crlf", 3),
    ("solve walls --put", 3),
    ("solve walls --moves", 3),
    ("rover walls --legend input=E", 3),
    ("solve maze", 3),
    ("solve maze --put", 3),
    ("solve maze --json", 3),
    ("solve maze --explain", 3),
    ("solve walls walls walls walls walls walls walls walls walls walls", 3),
    ("rover warehouse", 3),
    ("rover warehouse --fewest-turns", 3),
    ("rover warehouse --all --return", 3),
    ("tiles board", 3),
    ("tiles board --json", 3),
    ("check --problem tiles board counts", 3),
    ("check --put walls drawing", 3),
    ("check --put maze drawing-with-keys", 3),
    ("validate maze", 2),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout kruskal", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout wilson", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout prim", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout division", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout rooms", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout caves", 3),
    ("generate --size SIDExSIDE --keys 4 --loops 0.1 --mud 0.2 --seed 1 --layout rubble", 3),
    ("draw maze -o out.png", 3),
    ("draw maze -o out.svg", 3),
    ("watch maze -o out.html", 2),
    ("watch maze --compare -o out.html", 2),
    ("watch maze --compare -o out.gif", 2),
    ("pack tests --seed 1 --force", 1),
    ("judge tests -- KEYMAZE", 1),
    ("hunt --seed 1 -- KEYMAZE", 1),
];

fn words(line: &str, [side, board, devices]: [u32; 3]) -> Vec<String> {
    let line = line.replace("SIDE", &side.to_string()).replace("BOARD", &board.to_string());
    let line = line.replace("DEVICES", &devices.to_string());
    line.split(' ').map(|word| if word == "KEYMAZE" { KEYMAZE } else { word }.to_owned()).collect()
}

fn run(program: &str, words: &[String], folder: &Path, stdout: impl Into<Stdio>) {
    let mut command = Command::new(program);
    command.args(words).current_dir(folder).stdin(Stdio::null()).stdout(stdout).stderr(Stdio::null());
    assert!(command.status().is_ok_and(|status| status.success()), "{words:?} failed");
}

fn main() -> anyhow::Result<()> {
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let scratch = tempfile::tempdir()?;
    let folders = SIZES.map(|size| scratch.path().join(size[0].to_string()));
    for (folder, size) in folders.iter().zip(SIZES) {
        fs::create_dir(folder)?;
        for (name, line) in INPUTS {
            run(KEYMAZE, &words(line, size), folder, File::create(folder.join(name))?);
        }
        fs::write(
            folder.join("walls-crlf"),
            fs::read_to_string(folder.join("walls"))?.replace('\n', "\r\n"),
        )?;
    }
    run(KEYMAZE, &words("pack tests --seed 1", SIZES[0]), &folders[0], Stdio::null());

    println!("milliseconds, and those of cat, for [SIDE, BOARD, DEVICES] = {SIZES:?}");
    for (line, sizes) in JOBS.into_iter().filter(|(line, _)| line.contains(&only)) {
        for (folder, size) in folders.iter().zip(SIZES).take(sizes) {
            let words = words(line, size);
            let files: Vec<_> = words.iter().filter(|word| folder.join(word).is_file()).cloned().collect();
            let [ours, floor] =
                clock::medians([&mut || run(KEYMAZE, &words, folder, Stdio::null()), &mut || {
                    run("cat", &files, folder, Stdio::null())
                }]);
            print!("{ours:9.1} ({floor:4.1})");
        }
        println!("{}  {line}", " ".repeat(16 * (SIZES.len() - sizes)));
    }
    Ok(())
}
