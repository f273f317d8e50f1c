use serde_json::{Value, json};

use crate::common::{Ran, keymaze, keymaze_in};

const EXAMPLE: &str = "--size 5x5 --start 1,1 --input 1,4 --input 4,1 --output 2,3 --output 3,2";
const DRAWING: &str = "S...I\n..O..\n.O...\nI....\n.....\n";

fn rover(args: &str, map: &str) -> Ran {
    keymaze(&["rover"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>(), map)
}

fn object(args: &str, map: &str) -> Value {
    serde_json::from_str(&rover(&format!("--json {args}"), map).answer()).unwrap()
}

#[test]
fn the_order_settles_the_example() {
    assert_eq!(rover(EXAMPLE, "").answer(), "D, D, D\n");
    assert_eq!(rover(&format!("{EXAMPLE} --order RDUL"), "").answer(), "R, R, R\n");
}

#[test]
fn the_drawing_is_read_in_each_form() {
    let labelled = "Row 1: S . . . I Row 2: . . O . . Row 3: . O . . . Row 4: I . . . . Row 5: . . . . .";
    for map in [DRAWING, labelled, &labelled.replace(" Row", "\r\nRow")] {
        assert!(
            ["", "--order RDUL", "--order LURD"].iter().all(|args| rover(args, map).answer() == "D, D, D\n")
        );
    }
    let renamed = DRAWING.replace('I', "+").replace('O', "x");
    assert_eq!(rover("--legend input=+ --legend output=x", &renamed).answer(), "D, D, D\n");
}

#[test]
fn a_picture_is_a_warehouse() {
    let colour = |symbol| match symbol {
        'S' => [0, 255, 0],
        'I' => [0, 0, 255],
        'O' => [255, 0, 0],
        _ => [255; 3],
    };
    let band =
        |row: &str| row.chars().flat_map(|symbol| colour(symbol).repeat(8)).collect::<Vec<u8>>().repeat(8);
    let folder = tempfile::tempdir().unwrap();
    let mut encoder =
        png::Encoder::new(std::fs::File::create(folder.path().join("map.png")).unwrap(), 40, 40);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&DRAWING.lines().flat_map(band).collect::<Vec<_>>())
        .unwrap();
    let answer = keymaze_in(folder.path(), &["rover", "map.png", "--order", "RDUL", "--put"], "").answer();
    assert_eq!(answer, "D, D, D\nS...I\n*.O..\n*O...\nI....\n.....\n");
    let run = |args: &str| keymaze_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(run("rover --floor map.png --input 1,2").answer(), "R\n");
    for (args, fix) in [
        ("rover map.png --input 5,5", "--floor map.png"),
        ("rover --floor map.png --input 6,6", "as --scale N"),
        ("rover --size 5x5 --start 1,1 --input map.png", "$(cat map.png)"),
    ] {
        assert!(run(args).refusal().contains(fix), "{args}");
    }
}

#[test]
fn coordinates_add_to_what_a_plan_holds() {
    let put = |args: &str| rover(&format!("--floor - --all --put {args}"), "S..I");
    assert_eq!(put("--start 1,1 --input 1,2 1,2 1,4").answer(), "R, R, R\nSI*I\n");
    assert_eq!(put("--start 1,3 --shelf 1,1").answer(), "R\n#.SI\n");
    assert!(put("--input 1,2").stderr.contains("own input devices count too"));
}

#[test]
fn a_spreadsheets_empty_cells_are_floor_once_the_legend_says_so() {
    let sheet = "S\t\t\tI\n\t#\t\t#\n\t#\tO\t\n";
    assert!(rover("", sheet).refusal().contains("--legend 'floor= '"));
    assert_eq!(keymaze(&["rover", "--legend", "floor= "], sheet).answer(), "R, R, R\n");
    assert_eq!(keymaze(&["rover", "--legend", "floor= "], "\tS\nI\t#\n").answer(), "L, D\n");
}

#[test]
fn the_proposed_legend_reads_the_warehouse() {
    for (map, flags) in [
        ("S0I\n...", "--legend output=0"),
        ("S1I\n000", "--legend wall=1 --legend floor=0"),
        ("soi\n...", "--legend start=s --legend input=i --legend output=o"),
    ] {
        let error = rover("", map).refusal();
        assert!(error.contains(&format!("as in {flags}\n")) && !error.contains("key"), "{error}");
        assert_eq!(rover(flags, map).answer(), "D, R, R, U\n");
    }
}

#[test]
fn a_moving_ai_map_is_a_floor_for_coordinates() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 4\nmap\n.T.O\n.S.@\n").unwrap();
    let args: Vec<_> = "rover --floor a.map --start 1,1 --input 1,3 --put".split(' ').collect();
    assert_eq!(keymaze_in(folder.path(), &args, "").answer(), "D, R, R, U\nS#I#\n***#\n");
    assert!(keymaze_in(folder.path(), &["rover", "a.map"], "").refusal().contains("--floor"));
}

#[test]
fn fewest_turns_come_before_the_order() {
    let map = "S..\n...\nO.I\n";
    assert_eq!(rover("", map).answer(), "D, R, D, R\n");
    assert_eq!(rover("--fewest-turns", map).answer(), "R, R, D, D\n");
}

#[test]
fn each_form_shows_the_same_tour() {
    let map = "I.S\nO#.\n.I.\n";
    let commands = "L, L, R, R, D, D, L\n";
    assert_eq!(rover("--all --put", "I.S\nO#.\n.I.\n").answer(), format!("{commands}I*S\nO#*\n.I*\n"));
    let expected = json!({
        "cost": 7, "moves": "LLRRDDL", "turns": 3, "visits": [[1, 1], [3, 2]], "optimal": true, "lower_bound": 7
    });
    assert_eq!(object("--all", map), expected);
    let explained = "R, L\n1. R: from 1,1 to 1,2\nReached the input device at 1,2 (1 of 1).\n\
        2. L: from 1,2 to 1,1\nBack at the start, 1,1.\n2 commands with 1 turn. No tour is shorter.\n";
    assert_eq!(rover("--all --return --explain", "SI").answer(), explained);
    assert_eq!(rover("--size 1x4 --start 1,1 --input 1,3 --shelf 1,4 --put", "").answer(), "R, R\nS*I#\n");
}

#[test]
fn no_route_is_an_answer_with_its_reason() {
    for args in ["", "--put", "--all", "--fewest-turns"] {
        assert_eq!(rover(args, "SOI").answer(), "-1\n");
    }
    let reason = "-1\nThe input device at 1,4 is cut off.\nThe output device at 1,3 closes the way.\n\
        The shelf at 2,4 closes the way.\n";
    assert_eq!(rover("--all --explain", "S.OI\n#I.#\n..##\n").answer(), reason);
    let answer = object("", "SOI");
    assert!(answer["cost"].is_null() && answer["moves"].is_null());
    assert_eq!((&answer["cut_off"], &answer["closed_by"]["outputs"]), (&json!([[1, 3]]), &json!([[1, 2]])));
}

#[test]
fn a_long_tour_comes_with_its_bound() {
    let ran = rover("--all", &format!("S{}", ".I".repeat(30)));
    assert_eq!(ran.stderr, "60 commands with 0 turns. No tour is shorter.\n");
    assert_eq!(ran.answer(), ["R"; 60].join(", ") + "\n");
}

#[test]
fn bad_input_names_its_cause() {
    let crowded = format!("S{}", "I".repeat(1001));
    let cases = [
        ("", "..I", "no rover"),
        ("", "S.SI", "1,3"),
        ("", "S.O", "no input device"),
        ("--all", &crowded, "the limit is 1000"),
        ("--order DRUD", "SI", "D, R, U and L once"),
        ("--return", "SI", "--all"),
        ("map.txt --input 1,1", "", "cannot be used with"),
        ("- --size 2x2 --start 1,1 --input 2,2", "", "cannot be used with"),
        ("--start 1,1", "SI", "--size"),
        ("--size 2x2 --start 1,1", "", "--input"),
        ("--size 2x2 --start 1,1 --start 1,2 --input 2,2", "", "--start"),
        ("--size 2x2 --start 0,1 --input 2,2", "", "counted from 1"),
        ("--size 2x2 --start 1,1 --input 3,1", "", "an input device at 3,1 is off the map"),
        ("--size 2x2 --start 1,1 --input 2,2 --output 2,2", "", "both an input device and an output device"),
        ("--floor - --start 1,1 --input 1,2", ".#", "both a shelf and an input device"),
        ("--floor - --input 1,2", "..", "pass --start"),
        ("--floor -", "S.", "pass --input"),
        ("", "S.0.I", "a mistyped letter `O`"),
        ("--size 90000x90000 --start 1,1 --input 2,2", "", "limit"),
    ];
    for (args, map, cause) in cases {
        let message = rover(args, map).refusal();
        assert!(message.contains(cause), "{args}: {message}");
    }
}
