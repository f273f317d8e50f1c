//! The contest interface: checkers, validators, samples and shrinking.

mod checkers;
mod drawings;
mod validators;

use keymaze::contest::{Problem, Verdict};

/// The text of rows that are given with `/` between them, under their size.
fn map(rows: &str) -> String {
    let (height, width) = (rows.split('/').count(), rows.find('/').unwrap_or(rows.len()));
    format!("{height} {width}\n{}\n", rows.replace('/', "\n"))
}

/// The verdict as one line.
fn said(problem: &dyn Problem, input: &str, output: impl AsRef<[u8]>) -> String {
    match problem.solve(input.as_bytes()).unwrap().check(output.as_ref()).unwrap() {
        Verdict::Right => "right".into(),
        Verdict::Wrong(reason) => format!("wrong: {reason}"),
        Verdict::Malformed(reason) => format!("malformed: {reason}"),
    }
}
