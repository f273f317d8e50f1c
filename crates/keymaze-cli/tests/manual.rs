//! The manual is true: its commands print what it shows, its links lead somewhere, and every command has help.
#![cfg(unix)]

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use common::{KEYMAZE, keymaze};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    paths.chain([root().join("README.md")]).map(read).collect()
}

/// Each command of the page's `console` blocks, with the output that stands under it.
fn transcripts(page: &str) -> Vec<(&str, String)> {
    let mut commands: Vec<(&str, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => commands.push((command, String::new())),
                None => commands.last_mut().unwrap().1.extend([line, "\n"]),
            }
        }
    }
    commands
}

#[test]
fn every_command_in_the_docs_prints_what_they_show() {
    let binaries = Path::new(KEYMAZE).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let mut count = 0;
    for (name, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("mazes"), folder.path().join("mazes")).unwrap();
        for (command, shown) in transcripts(&page) {
            let mut shell = Command::new("sh");
            shell.args(["-c", command]).env("PATH", &path).current_dir(&folder).stdin(Stdio::null());
            let ran = shell.output().unwrap();
            assert!(ran.status.success(), "{name:?}: {command}\n{}", String::from_utf8_lossy(&ran.stderr));
            assert_eq!(String::from_utf8(ran.stdout).unwrap(), shown, "{name:?}: {command}");
            count += 1;
        }
    }
    assert!(count > 50, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        kept.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for (name, page) in pages() {
        for link in page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { name.clone() } else { name.with_file_name(file) };
            assert!(link.starts_with("https://") || target.exists(), "{name:?}: {link}");
            if !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor(line) == heading), "{name:?}: {link}");
            }
        }
    }
}

#[test]
fn every_command_has_its_summary_an_example_a_completion_and_a_man_page() {
    let overview = keymaze(&["--help"], "").answer();
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> =
        listed.map_while(|line| line.trim().split_once(' ')).filter(|&(name, _)| name != "help").collect();
    assert_eq!(commands.len(), 14);

    let (completions, folder) =
        (keymaze(&["completions", "fish"], "").answer(), tempfile::tempdir().unwrap());
    keymaze(&["manual", "-o", folder.path().to_str().unwrap()], "").answer();
    let reference = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for (name, summary) in commands {
        let help = keymaze(&[name, "--help"], "").answer();
        assert_eq!(help.lines().next(), Some(summary.trim()));
        let (_, examples) = help.split_once("\nExample").unwrap();
        assert!(examples.contains(&format!("keymaze {name}")), "{name}");
        assert!(completions.contains(&format!("using_subcommand {name}")), "{name}");
        assert!(folder.path().join(format!("keymaze-{name}.1")).exists(), "{name}");
        assert!(reference.contains(&format!("`{name}`")), "{name}");
    }
}
