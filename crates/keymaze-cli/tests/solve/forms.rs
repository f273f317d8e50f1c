//! One maze as people save and type it.

use keymaze::Maze;
use keymaze::format::{self, Legend};

use crate::solve;

const ROWS: &str = "#aS.AE\n#~#~~#\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

#[test]
fn every_ordinary_form_gives_the_clean_answer() {
    let clean = format!("2 6\n{ROWS}");
    let texts = [
        ROWS.into(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        clean.trim_end().into(),
        format!("    {}", clean.replace('\n', "\n\t")),
        clean.replace('\n', "  \n"),
        format!("\n \n{}\n\n", clean.replace('\n', "\n\n")),
        format!("Maze\n{clean}"),
        format!("1\n{clean}"),
        format!("2026 10 contest\n-----\n\n{clean}"),
        format!("Лабиринт 3\n{}", clean.replace('\n', " ")),
        clean.replace('\n', " "),
        "2 6 #aS.AE\n#~#~~#".into(),
        "2\t6\n# a S . A E\n# ~ # ~ ~ #\n".into(),
        "#\ta\tS\t.\tA\tE\n#\t~\t#\t~\t~\t#\n".into(),
        "#  a  S  .  A  E\n#  ~  #  ~  ~  #\n".into(),
        "\t#\ta\tS\t.\tA\tE\t\n\t\t\n\t#\t~\t#\t~\t~\t#\t\n".into(),
        "2 6 # a S . A E # ~ # ~ ~ #".into(),
        format!("{clean}\u{1A}"),
    ];
    let latin1_title = [b"Niveau \xE9l\xE9mentaire\n", clean.as_bytes()].concat();
    let encoded = [utf16(&clean, u16::to_le_bytes), utf16(&clean, u16::to_be_bytes), latin1_title];
    for input in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let text = String::from_utf8_lossy(&input);
        assert_eq!(solve(&["--put"], &input).answer(), "5\n#*S**E\n#~#~~#\n", "{text:?}");
    }
}

#[test]
fn spaced_digits_are_rows_unless_they_can_only_be_a_header() {
    for (spaced, compact) in
        [("1 2 3\n4 5 6", "123\n456"), ("S 1\n2 3\n4 E", "S1\n23\n4E"), ("2 1\n3\n4", "3\n4")]
    {
        assert_eq!(spaced.parse::<Maze>(), compact.parse());
    }
}

#[test]
fn a_rovers_rows_may_have_labels() {
    let read = |text: &str| format::read(text.as_bytes(), &Legend::rover());
    let clean = read("S..I\n.O..").unwrap();
    for text in [
        "Row 1: S . . I Row 2: . O . .",
        "Row 1: S . . I\r\nRow 2: . O . .\r\n",
        "  row 0:S..I\n  row 1:.O..",
        "Warehouse A\r\n=====\r\n\r\n  Row 1: S..I\r\n  Row 2: .O..",
        "2 4 Row 1: S..I Row 2: .O..",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text:?}");
    }
    let cause = |text| read(text).unwrap_err().cause().to_owned();
    assert_eq!(cause("Row 1: S . Row 3: . I"), "row 3 stands where row 2 belongs");
    assert_eq!(cause("Row 1: S . Row 2: . I ."), "row 2 has 3 cells, but the first row has 2");
    assert_eq!(cause("Row 1: S .\n. I"), "this row has no label, though the rows above it do");
    assert_eq!(cause("S.\nRow 1: .I"), "unknown symbol `R`");
    assert_eq!(cause("Row 1: Row 2: S I"), "this label has no row after it");
}

#[test]
fn a_sheet_tells_its_layout_and_symbols() {
    let sheet = format::read_sheet("Title\n1 3 S 3 ~".as_bytes(), &Legend::maze()).unwrap();
    let layout = sheet.layout;
    assert!(layout.header && layout.title && layout.one_line && layout.spaced && !layout.labelled);
    assert_eq!(sheet.symbols().values(), ['S', '3', '~']);
    assert_eq!(format::Sheet::new(sheet.maze, &Legend::maze()).rows(), b"S~~\n");
}

#[test]
fn a_legend_gives_roles_other_symbols() {
    let cases: [(&[&str], &str, &str); 10] = [
        (&["start=A", "exit=B"], "A#B\n...", "4"),
        (&["wall=1", "floor=0"], "S1E\n000", "4"),
        (&["wall=+-|", "floor= "], "+-+-+\n|S|E|\n|   |\n+-+-+", "4"),
        (&["wall=X", "wall=Y"], "SXE\n.Y.\n...", "6"),
        (&["wall=.", "floor=#"], "S.E\n###", "4"),
        (&["255=^", "mud=w"], "S^w3E", "262"),
        (&["start=@"], "s@SE", "4"),
        (&["exit=>"], "eSE>", "4"),
        (&["keys=a-z"], "SxYE", "-1"),
        (&["wall=🌲", "start=🐭", "exit=🧀"], "🐭🌲🧀\n...", "4"),
    ];
    for (assignments, maze, cost) in cases {
        let flags: Vec<_> = assignments.iter().flat_map(|assignment| ["--legend", assignment]).collect();
        assert_eq!(solve(&flags, maze).answer().trim(), cost, "{assignments:?}");
    }
}

#[test]
fn a_letter_past_d_is_a_key_if_it_has_a_partner() {
    assert_eq!(solve(&[], "zSZE").answer(), "4\n");
    assert_eq!(solve(&[], "SdE").answer(), "2\n");
    assert_eq!(solve(&[], "SDE").answer(), "-1\n");
}

#[test]
fn a_row_that_is_read_twice_keeps_nothing_of_the_first_try() {
    // The short blank lines are first tried as a row, which would put dear ground on the way.
    let maze = "S###\n \n  \n..##\nE###\n";
    assert_eq!(solve(&["--legend", "200= "], maze).answer(), "2\n");
}
