use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::common::{keymaze, keymaze_in};

const EXAMPLE: &str = "5\n1 2 3 1 1\n8 1 140 48 7\n7 6 120 1 16\n1 1 15 8 3\n1 1 1 1 1\n";
const ANSWER: &str = "0 0 0 0 0\n0 1 0 0 0\n0 0 0 2 0\n0 0 0 0 0\n0 0 0 0 0\n";

#[test]
fn the_example_gives_its_answer() {
    for text in [EXAMPLE.to_owned(), EXAMPLE.replace(' ', "\t").replace('\n', "  \r\n")] {
        assert_eq!(keymaze(&["tiles"], text).answer(), ANSWER);
    }
}

#[test]
fn json_has_the_counts_in_all_and_by_kind() {
    let answer = keymaze(&["tiles", "--json"], "3\n21 32 5\n12 1 12\n5 32 21").answer();
    let grid = |count: u8| json!([[0, 0, 0], [0, count, 0], [0, 0, 0]]);
    let expected =
        json!({"side": 3, "totals": [0, 1, 0, 1], "counts": grid(2), "kinds": ([0, 1, 0, 1].map(grid))});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&answer).unwrap(), expected);
}

#[test]
fn the_explanation_names_each_factor() {
    let answer = keymaze(&["tiles", "--explain"], EXAMPLE).answer();
    let lines: Vec<_> = answer.lines().filter(|line| line.starts_with("Centre")).collect();
    let expected = [
        "Centre 2,2: 1 tile of kind 1, from the factor 2^1 in 1,2.",
        "Centre 3,4: 1 tile of kind 3, from the factor 5^1 in 2,3.",
        "Centre 3,4: 1 tile of kind 4, from the factor 7^1 in 2,3.",
    ];
    assert!(answer.starts_with(ANSWER));
    assert_eq!(lines, expected);
}

#[test]
fn a_fault_names_its_line_column_and_cell() {
    let message = keymaze(&["tiles"], EXAMPLE.replace("120", "121")).refusal();
    assert!(["<stdin>", "4:5", "cell 3,3", "above 7"].iter().all(|part| message.contains(part)), "{message}");
}

fn contents(folder: &Path) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|file| file.path().is_file());
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
        .collect()
}

#[test]
fn seven_games_become_seven_answers_once() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, names) = (folder.path(), [1, 2, 3, 4, 5, 6, 7].map(|test| format!("game.0{test}")));
    let mut expected = BTreeMap::new();
    for (name, tiles) in names.iter().zip(1..) {
        let products = [1u64, 2, 3, 8, 1, 4, 7, 6, 5].map(|number| number.pow(tiles).to_string());
        fs::write(folder.join(name), format!("3 {}", products.join(" "))).unwrap();
        expected.insert(format!("P21111_4.0{tiles}"), format!("0 0 0\n0 {tiles} 0\n0 0 0\n"));
    }
    let mut args = vec!["tiles", "--participant", "21111", "-o", "out"];
    args.extend(names.iter().map(String::as_str));
    assert_eq!(keymaze_in(folder, &args, "").answer(), "");
    assert_eq!(contents(&folder.join("out")), expected);

    fs::write(folder.join("game.01"), EXAMPLE).unwrap();
    assert!(keymaze_in(folder, &args, "").refusal().contains("--force"));
    assert_eq!(contents(&folder.join("out")), expected);

    args.push("--force");
    keymaze_in(folder, &args, "").answer();
    assert_eq!(contents(&folder.join("out"))["P21111_4.01"], ANSWER);
}

#[test]
fn a_refused_hand_in_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.01", "copy.01", "game", "P21111_4.03"] {
        fs::write(folder.path().join(name), EXAMPLE).unwrap();
    }
    fs::write(folder.path().join("game.02"), EXAMPLE.replace("48", "0")).unwrap();
    let before = contents(folder.path());
    let cases = [
        ("game.01 --participant 2111", "five digits"),
        ("game.01 game --participant 21111", "no test number"),
        ("game.01 copy.01 --participant 21111", "both test 01"),
        ("game.01 game.02 --participant 21111", "never zero"),
        ("game.01 game.09 --participant 21111", "game.09"),
        ("P21111_4.03 --participant 21111 --force", "this is the input"),
        ("game.01 game.02", "--participant"),
    ];
    for (args, cause) in cases {
        let args: Vec<_> = ["tiles"].into_iter().chain(args.split(' ')).collect();
        let message = keymaze_in(folder.path(), &args, "").refusal();
        assert!(message.contains(cause), "{message}");
        assert_eq!(contents(folder.path()), before);
    }
}
