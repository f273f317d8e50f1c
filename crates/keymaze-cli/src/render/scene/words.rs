//! Numbers and places, as captions say them.

use super::Walk;
use super::board::Board;

/// `1234567` as `1,234,567`.
pub fn number(value: u64) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", number(thousands), value % 1000),
    }
}

/// `1 step`, `2 steps`.
pub fn count(value: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// `4 steps costing 10`.
pub(super) fn tally(walk: &Walk) -> String {
    format!("{} costing {}", count(walk.steps(), "step"), number(walk.cost()))
}

/// `key a at 4,4`.
pub(super) fn place(board: &Board, cell: u32) -> String {
    format!("{} at {}", board.kind(cell as usize).name, board.pos(cell))
}

/// Text of one sentence a line, as a paragraph of at most a few.
pub(super) fn paragraph(lines: impl ToString) -> String {
    const MOST: usize = 6;
    let text = lines.to_string();
    let more = (text.lines().count() > MOST).then_some("…");
    text.lines().take(MOST).map(str::trim).chain(more).collect::<Vec<_>>().join(" ")
}
