//! `keymaze generate`, as a user runs it. The library's tests check what the inputs promise.

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use common::{Ran, keymaze, keymaze_in};

fn generate_in(folder: &Path, flags: &str) -> Ran {
    keymaze_in(folder, &["generate"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), "")
}

fn generate(flags: &str) -> Ran {
    generate_in(Path::new("."), flags)
}

/// The name and text of each file in `folder`, hidden ones included, in order of name.
fn contents(folder: &Path) -> Vec<(String, String)> {
    let files = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    let named =
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()));
    named.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_maze() {
    let drawn = generate("");
    assert!(drawn.stdout.starts_with("21 41\n"));
    let again = generate(&format!("--seed {}", drawn.stderr.strip_prefix("seed: ").unwrap()));
    assert_eq!((again.stdout, again.stderr), (drawn.stdout, String::new()));
}

#[test]
fn every_form_of_a_cost_is_met() {
    for (cost, range) in
        [("200..220", 200..=220), ("77", 77..=77), ("..9", 1..=9), ("400..", 400..=1521), ("5..=6", 5..=6)]
    {
        let maze = generate(&format!("--size 41x41 --seed 1 --cost {cost}")).answer();
        assert!(range.contains(&keymaze(&["solve"], maze).answer().trim().parse().unwrap()), "{cost}");
    }
}

#[test]
fn what_is_made_can_be_solved() {
    for (flags, command) in [
        ("--layout Caves --keys 20 --optional-keys 4 --size 60x60 --mud 0.2 --loops 0.5", "solve"),
        ("--problem rover --size 5x5 --inputs 2 --outputs 2", "rover"),
        ("--problem rover", "rover"),
        ("--problem tiles --size 12x12", "tiles"),
    ] {
        assert_ne!(keymaze(&[command], generate(&format!("--seed 1 {flags}")).answer()).answer(), "-1\n");
    }
    assert_eq!(keymaze(&["solve"], generate("--seed 1 --unsolvable --keys 2").answer()).answer(), "-1\n");
}

#[test]
fn a_refusal_gives_its_reason() {
    for (flags, reason) in [
        ("--size 9x9 --cost 5000..6000", "over 48"),
        ("--size 9x9 --cost 40..45", "the nearest was 30"),
        ("--size 3x4 --keys 4", "room for 2 of the 10 cells"),
        ("--size 50000x50000", "limit of 101 million cells"),
        ("--size 21", "ROWSxCOLS"),
        ("--cost 220..200", "smaller number first"),
        ("--cost 200-220", "MIN..MAX"),
        ("--mud 20", "mud is a share from 0 to 1"),
        ("--mud 20%", "0.2 for 20%"),
        ("--loops -0.1", "loops is a share from 0 to 1"),
        ("--keys 25", "24 letters"),
        ("--layout spiral", "backtracker, kruskal"),
        ("--unsolvable --cost 5..9", "one or the other"),
        ("--count 3", "--output"),
        ("--inputs 3", "--problem rover"),
        ("--problem rover --keys 1", "for mazes alone"),
        ("--problem rover --size 2x2 --inputs 2 --outputs 2", "room for 4 of the 5 cells"),
        ("--problem tiles --size 5x7", "square"),
        ("--problem tiles --size 2x2", "5000"),
    ] {
        let message = generate(&format!("--seed 1 {flags}")).refusal();
        assert!(message.contains(reason), "{flags}: {message}");
    }
}

#[test]
fn a_file_is_replaced_only_by_a_whole_maze() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("level.in"), "mine").unwrap();
    generate_in(scratch.path(), "--size 3x3 -o level.in").refusal();
    assert_eq!(contents(scratch.path()), [("level.in".into(), "mine".into())]);
    assert_eq!(generate_in(scratch.path(), "--seed 5 -o level.in").answer(), "");
    assert_eq!(contents(scratch.path()), [("level.in".into(), generate("--seed 5").answer())]);
}

#[test]
fn a_count_fills_a_folder_with_different_inputs_and_replaces_none_unless_forced() {
    let scratch = tempfile::tempdir().unwrap();
    let (run, folder) = (|flags| generate_in(scratch.path(), flags), scratch.path().join("set"));
    assert_eq!(
        run("--size 5x7 --seed 1 --count 12 -o set"),
        Ran { status: 0, stdout: "".into(), stderr: "".into() }
    );
    let first = contents(&folder);
    assert_eq!((&*first[0].0, &*first[11].0), ("01.in", "12.in"));
    assert_eq!(first.iter().map(|(_, text)| text).collect::<BTreeSet<_>>().len(), 12);

    assert!(run("--seed 2 --count 12 -o set").refusal().contains("--force"));
    assert!(run("--size 3x4 --seed 2 --count 12 -o set --force").refusal().contains("only 2 different"));
    assert_eq!(contents(&folder), first);
    run("--seed 2 --count 12 -o set --force").answer();
    assert_eq!(contents(&folder)[2].1, generate("--seed 4").answer());
}
