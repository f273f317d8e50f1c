//! The reader at every SIMD level, against a twin that splits lines and looks symbols up one by one.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Legend, ReadError, Sheet, read_text};
use crate::{Cell, Maze, Size};

/// Legends, each with symbols to draw from. No draw can make two starts or a letter with no partner.
const ALPHABETS: [(&[&str], &str); 9] = [
    (&[], "#."),
    (&[], "####....~~aAbE"),
    (&[], "123456789#.~"),
    (&["wall=+-|", "200=x", "33=y", "32=z", "255=!"], "+-|.xyz!"),
    (&["wall=█", "mud=🌊", "floor=·.", "exit=é"], "███··.🌊éa"),
    (&["wall=█▓", "floor= "], "█▓  "),
    (&["floor= "], "#  ~"),
    (&["rover"], "##...OOI"),
    (&["wall=A-R", "floor=a-r"], "ACGJMRacgjmr~"),
];

fn legend_of(assignments: &[&str]) -> Legend {
    if assignments == ["rover"] {
        return Legend::rover();
    }
    let mut legend = Legend::maze();
    assignments.iter().for_each(|assignment| legend.assign(assignment).unwrap());
    legend
}

#[derive(Clone, Debug)]
struct Sample {
    alphabet: usize,
    rows: Vec<Vec<char>>,
}

impl Sample {
    fn legend(&self) -> Legend {
        legend_of(ALPHABETS[self.alphabet].0)
    }

    fn lines(&self, between: &str) -> Vec<String> {
        let line = |row: &Vec<char>| row.iter().map(char::to_string).collect::<Vec<_>>().join(between);
        self.rows.iter().map(line).collect()
    }

    fn header(&self) -> String {
        format!("{} {}", self.rows.len(), self.rows[0].len())
    }
}

fn samples() -> impl Strategy<Value = Sample> {
    let widths = prop_oneof![1..10usize, 20..24usize, 30..35usize, 62..67usize, 126..131usize];
    (0..ALPHABETS.len(), 1..6usize, widths).prop_flat_map(|(alphabet, rows, cols)| {
        let row = prop::collection::vec(select(ALPHABETS[alphabet].1.chars().collect::<Vec<_>>()), cols);
        prop::collection::vec(row, rows).prop_map(move |rows| Sample { alphabet, rows })
    })
}

/// Gives its text a few bytes at a time, as a slow pipe does.
struct Drip<'t>(&'t [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// Reads `text` at every level, which must all agree.
fn read_everywhere(text: &str, legend: &Legend, drip: usize) -> Result<(Maze, String), ReadError> {
    let outcome = |sheet: Sheet| (sheet.maze.clone(), String::from_utf8(sheet.rows()).unwrap());
    let read = |level, drip| read_text(&mut Drip(text.as_bytes(), drip), legend, true, level).map(outcome);
    let best = read(fearless_simd::Level::new(), usize::MAX);
    let brief = |read: &Result<_, ReadError>| read.clone().map_err(|error| error.to_string());
    for level in crate::simd_levels() {
        assert_eq!(brief(&read(level, drip)), brief(&best), "{level:?}");
    }
    best
}

fn expected(rows: &[Vec<char>], legend: &Legend) -> Option<(Maze, String)> {
    let size = Size::new(rows.len() as u32, rows.first()?.len() as u32);
    let known =
        |row: &Vec<char>| row.len() == size.cols as usize && row.iter().all(|&s| legend.cell(s).is_some());
    rows.iter().all(known).then_some(())?;
    let maze = Maze::from_fn(size, |pos| legend.cell(rows[pos.row as usize][pos.col as usize]).unwrap());
    Some((maze.ok()?, rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()))
}

fn shows_floor(text: &str, legend: &Legend) -> bool {
    text.chars()
        .any(|symbol| matches!(legend.cell(symbol), Some(cell @ Cell::Ground(_)) if cell != Cell::MUD))
}

/// The twin, for rows on lines of their own in a legend without the space.
fn twin(body: &str, legend: &Legend) -> Option<(Maze, String)> {
    let lines = body.split(['\n', '\r']).map(|line| line.split_whitespace().collect::<Vec<_>>());
    let lines: Vec<_> = lines.filter(|words| !words.is_empty()).collect();
    let compact = lines.iter().all(|words| words.len() == 1);
    let spaced = lines.iter().flatten().all(|word| word.chars().count() == 1);
    let rows: Vec<Vec<char>> = lines.iter().map(|words| words.concat().chars().collect()).collect();
    expected(&rows, legend).filter(|_| compact || spaced)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_form_gives_the_clean_maze(
        sample in samples(),
        between in select(&["", "", " ", "\t", "  "][..]),
        newline in select(&["\n", "\r\n", "\r", " \n", "\n\n", "\t\r\n  ", "\u{A0}\n\u{A0}", " "][..]),
        title in select(&["", "A maze\n", "\n\nLevel 7\n=======\n\n"][..]),
        (header, final_newline, labels) in any::<(bool, bool, bool)>(),
        drip in 1..200usize,
    ) {
        let legend = sample.legend();
        let (between, newline) = if legend.has_space() { ("", if header { " \r\n" } else { "\n" }) } else { (between, newline) };
        let labels = labels && legend.is_rover();
        let mut lines = sample.lines(between);
        if labels {
            lines.iter_mut().zip(1..).for_each(|(line, number)| *line = format!("Row {number}: {line}"));
        }
        // Without a header, rows cannot share a line, digits could be taken for a header, and padding for floor.
        let padded = (between == "  " || between == "\t" || newline.contains('\t')) && !shows_floor(&sample.lines("").concat(), &legend);
        if header || padded || newline == " " && !labels || sample.alphabet == 2 && !between.is_empty() {
            lines.insert(0, format!("{title}{}", sample.header()));
        }
        let text = lines.join(newline) + if final_newline { newline } else { "" };
        prop_assert_eq!(read_everywhere(&text, &legend, drip), Ok(expected(&sample.rows, &legend).unwrap()), "{:?}", text);
    }

    #[test]
    fn damaged_rows_are_read_as_the_twin_reads_them(
        sample in samples().prop_filter("the twin knows no space", |sample| !sample.legend().has_space()),
        between in select(&["", " "][..]),
        edits in prop::collection::vec((any::<Index>(), 0..2usize, select(&["", "#", " ", "\n", "\r", "?", "▒", "\0", "ÿ"][..])), 1..3),
        drip in 1..200usize,
    ) {
        let legend = sample.legend();
        let mut body: Vec<char> = (sample.lines(between).join("\n") + "\n\n").chars().collect();
        for (place, removed, added) in edits {
            let at = place.index(body.len());
            body.splice(at..at + removed, added.chars());
        }
        let body = String::from_iter(body);
        let size = Size::new(sample.rows.len() as u32, sample.rows[0].len() as u32);
        let with_header = read_everywhere(&format!("{}\n{body}", sample.header()), &legend, drip);
        prop_assert_eq!(with_header.ok(), twin(&body, &legend).filter(|(maze, _)| maze.size() == size));
        if sample.alphabet != 2 {
            let padded = body.split(['\n', '\r']).any(|line| line.trim().contains("  ")) && !shows_floor(&body, &legend);
            prop_assert_eq!(read_everywhere(&body, &legend, drip).ok(), twin(&body, &legend).filter(|_| !padded));
        }
    }

    #[test]
    fn what_is_written_reads_back(sample in samples()) {
        let legend = sample.legend();
        let (maze, _) = expected(&sample.rows, &legend).unwrap();
        prop_assert_eq!(super::read(super::write(&maze, &legend).as_bytes(), &legend), Ok(maze));
    }
}

#[test]
fn rows_may_cross_and_outgrow_the_buffer() {
    for (alphabet, rows, cols) in [(1, 90, 1001), (2, 2, 70_001), (4, 2, 30_000), (7, 40_000, 1)] {
        let symbols: Vec<char> = ALPHABETS[alphabet].1.chars().collect();
        let row =
            |row: usize| (0..cols).map(|col: usize| symbols[(row + col * col / 7) % symbols.len()]).collect();
        let sample = Sample { alphabet, rows: (0..rows).map(row).collect() };
        let clean = expected(&sample.rows, &sample.legend());
        for (between, newline) in [("", "\r\n"), (" ", "\n"), ("", " ")] {
            let text = sample.header() + newline + &sample.lines(between).join(newline);
            assert!(
                read_everywhere(&text, &sample.legend(), 50_000).ok() == clean,
                "{rows}x{cols} {between:?} {newline:?}"
            );
        }
    }
}
