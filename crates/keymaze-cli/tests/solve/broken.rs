//! Inputs that are refused, each with its place, its cause and its fix.

use keymaze::Maze;

use crate::common::keymaze;
use crate::{assert_says, solve};

#[test]
fn each_broken_file_is_refused_with_its_cause() {
    let cases: [(&[u8], &[&str]); 28] = [
        (b"", &["<stdin>", "empty"]),
        (b" \r\n\n", &["empty"]),
        (b"\x7FELF\x02\x01\0\0", &["binary"]),
        (b"S\0.\0E\0", &["UTF-16", "as UTF-8\n"]),
        (b"S.\xDBE", &[":1:3", "not UTF-8"]),
        (b"\x89PNG\r\n\x1A\n\0\0", &["PNG", ".png"]),
        (b"type octile\nheight 1\nwidth 1\nmap\n.", &["Moving AI", ".map"]),
        (b"S..\n..\n..E", &[":2:3", "row 2 has 2 cells", "first row has 3"]),
        (b"2 3\r\nS..\r\n\r\n  ...E", &[":4:6", "row 2 has 4 cells", "3 columns"]),
        (b"3 2\nS..\n..E", &["swapped", "`2 3`"]),
        (b"3 3\nS..\n..E", &[":1:1", "3 rows", "ends after 2"]),
        (b"1 3\nS.E\n...", &[":3:1", "more follow"]),
        (b"20000 20000\nS.E", &["3 cells", "20000 columns"]),
        (b"1000000 1000000\nS.E", &["limit"]),
        (b"99999999999999999999 1\nS", &["limit"]),
        (b"0 3\nS.E", &["at least one row"]),
        (b"S.E\n.S.", &[":2:2", "two starts", "1,1", "2,2"]),
        ("S.\u{430}AE".as_bytes(), &[":1:3", "U+0430", "Cyrillic", "`a`"]),
        (b"#####\n#S E#", &[":2:3", "--legend 'floor= '"]),
        (b"S . .\n..E", &["--legend 'floor= '"]),
        (b"3x3\nS..\n...\n..E", &[":1:1", "write `3 3`"]),
        (b"2x5\nS....\n....E", &[":1:1", "write `2 5`"]),
        (b"1 12 3\n4 15 6", &["taken for `R C`", "a cell is one symbol"]),
        (b"S 12 3\n4 15 E", &["a cell is one symbol"]),
        (b"2;4;;\nS;.;.;E\n.;.;.;.", &["semicolons separate"]),
        (b"..E", &["no start", "--from"]),
        (b"S..", &["no exit", "--to"]),
        (b"S.e.E", &[":1:3", "unknown symbol `e`", "no key while `E`"]),
    ];
    for (input, parts) in cases {
        assert_says(&solve(&["--put"], input).refusal(), parts);
    }
}

#[test]
fn sizes_past_the_limit_need_no_header_to_be_refused() {
    assert_says(&solve(&[], ".".repeat(1_000_001)).refusal(), &[":1:1000001", "limit"]);
    assert_says(&solve(&[], ".\n".repeat(1_000_001)).refusal(), &[":1000001:1", "limit"]);
}

#[test]
fn the_proposed_legend_reads_the_map() {
    let maps = [
        ("XXXX\nSX.E\n...X", "5"),
        ("#X##\nSX.E\n...#", "5"),
        ("@#$\n...", "4"),
        ("S1E\n000", "4"),
        ("S#E\n___", "4"),
        ("s#e\n...", "4"),
        ("+-+\nS|E\n...", "4"),
        ("███\nS█E\n░░░", "4"),
        ("S'E\n.'.\n...", "6"),
    ];
    for (map, cost) in maps {
        let error = solve(&[], map).refusal();
        let (_, flags) = error.lines().find_map(|line| line.split_once("as in ")).expect(&error);
        let flags = shlex::split(flags).unwrap();
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        assert_eq!(solve(&flags, map).answer().trim(), cost, "{error}");
    }
}

#[test]
fn no_legend_is_proposed_for_what_is_no_map() {
    let cases: [(&[u8], &str); 8] = [
        (b"\xFF\xD8\xFF\xE0\0\x10JFIF\0", "save a picture as PNG"),
        (b"BMf%\0\0\0\0\0\x006\0", "save a picture as PNG"),
        (b"row,col\n1,4\n4,1\n", "not look like a map"),
        (b"1,4\n4,1\n", "not look like a map"),
        (b"version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t4\n", "not look like a map"),
        (b"S,.,.,E\n#,,#,#\n", r"tr ',' '\t'"),
        (b"\"S\"\t\"E\"", "in quotes"),
        (b"S;.;E", "semicolons separate the cells"),
    ];
    for (input, part) in cases {
        for command in ["solve", "rover"] {
            let error = keymaze(&[command], input).refusal();
            assert!(
                error.contains(part) && !error.contains("--legend") && !error.contains("UTF-16"),
                "{error}"
            );
        }
    }
}

#[test]
fn blank_floor_is_refused_until_the_legend_names_it() {
    let maps = [
        ("S   E\n#   #\n", "4"),
        ("S  ~  E", "8"),
        ("S\t\t\tE\n\t#\t\t#\n", "3"),
        ("S\t.\t\tE\n", "3"),
        ("S\t#\t\n\t~\tE\n", "5"),
        ("S\t#\tE\r\n\t\t\r\n", "4"),
        ("\t\tS\nE\t#\t#\n", "3"),
        ("S\t\t\n\t\tE\n", "3"),
        ("2 3\nS\t\t\n#\t#\tE\n", "3"),
    ];
    for (map, cost) in maps {
        assert_says(&solve(&[], map).refusal(), &["--legend 'floor= '"]);
        assert_eq!(solve(&["--legend", "floor=. "], map).answer().trim(), cost, "{map:?}");
    }
    assert_says(&solve(&["--legend", "floor= "], "S. E").refusal(), &["--legend floor=."]);
    let error = solve(&["--legend", "floor= "], "S \tE").refusal();
    assert!(error.contains("no plain space") && !error.contains("--legend"), "{error}");
}

#[test]
fn a_long_row_is_trimmed_around_the_fault() {
    let rows = vec![".".repeat(1000); 200].join(" ");
    let error = format!("200 1000 {}?{}", &rows[..150_000], &rows[150_001..]).parse::<Maze>().unwrap_err();
    let location = error.location().unwrap();
    assert_eq!((location.line, location.column), (1, 150_010));
    assert_eq!(location.excerpt, format!("…{0}?{0}…", ".".repeat(30)));
    assert_eq!(&location.excerpt[location.span.clone()], "?");
}

#[test]
fn an_error_passes_no_escape_code_to_the_terminal() {
    let error = "S\x1B[2J\u{202E}E".parse::<Maze>().unwrap_err();
    assert_eq!(error.location().unwrap().excerpt, "S\u{FFFD}[2J\u{FFFD}E");
    assert!(error.to_string().starts_with("line 1, column 2: unknown symbol U+001B"));
}

#[test]
fn bad_flags_are_refused() {
    let cases: [(&[&str], &str); 10] = [
        (&["--legend", "wall"], "ROLE=SYMBOLS"),
        (&["--legend", "lava=x"], "wall, floor, start"),
        (&["--legend", "256=x"], "1 to 255"),
        (&["--legend", "wall=z-a"], "backwards"),
        (&["--legend", "keys=$"], "a-z"),
        (&["--from", "1,2"], "wall"),
        (&["--to", "3,1"], "off the map"),
        (&["--to", "0,0"], "from 1"),
        (&["--to", "1,1", "--goal", "keys"], "no exit"),
        (&["--put", "--json"], "cannot be used with"),
    ];
    for (flags, part) in cases {
        assert_says(&solve(flags, "S#E\n...").refusal(), &[part]);
    }
}
