//! One small wrong solver for each classic mistake.

use crate::plain::{Map, bit, right};

/// A mistake, the tests that must each catch it, and a solver that makes it.
pub type Mistake = (&'static str, &'static [usize], fn(&Map) -> Option<u64>);

pub const MISTAKES: [Mistake; 16] = [
    ("rows and columns swapped", &[2, 3], |map| {
        Map { rows: map.cols, cols: map.rows, ..map.clone() }.answer()
    }),
    ("rows and columns taken as equal", &[2, 3], |map| {
        let side = map.rows.min(map.cols);
        let cells = map.cells.chunks(map.cols).take(side).flat_map(|row| &row[..side]).copied().collect();
        Map { rows: side, cols: side, cells }.answer()
    }),
    ("no -1", &[4], |map| map.answer().or(Some(0))),
    ("a 16-bit cost", &[5], |map| map.answer().map(|cost| (cost as u16).into())),
    ("a visited mark for the cell alone", &[6, 7, 8, 10], |map| map.search(&right, 0, 0)),
    ("doors as walls", &[6, 7, 8, 10], |map| map.with(b"ABCD", b'#').answer()),
    ("doors as floor", &[6, 7, 8, 10], |map| map.with(b"ABCD", b'.').answer()),
    ("any key opens any door", &[6, 7, 8, 10], |map| map.with(b"abcd", b'a').with(b"ABCD", b'A').answer()),
    ("only the last key kept", &[6, 7], |map| {
        map.search(&|symbol, keys| right(symbol, if symbol.is_ascii_lowercase() { 0 } else { keys }), !0, 0)
    }),
    ("a door uses its key up", &[6, 7], |map| {
        let spent = |symbol| if b"ABCD".contains(&symbol) { bit(symbol) } else { 0 };
        map.search(
            &|symbol, keys| right(symbol, keys).map(|(cost, keys)| (cost, keys & !spent(symbol))),
            !0,
            0,
        )
    }),
    ("fetching every key", &[8], |map| map.search(&right, !0, 0b1111)),
    ("fetching only the keys that are needed", &[8], |map| map.with(b"cd", b'.').answer()),
    ("mud as floor", &[9, 10], |map| map.with(b"~", b'.').answer()),
    ("mud as wall", &[9, 10], |map| map.with(b"~", b'#').answer()),
    ("mud priced, but searched in order of steps", &[9], |map| {
        map.flood(map.places(b'S')[0])[map.places(b'E')[0]]
    }),
    ("the cheapest of the routes with fewest steps", &[9], |map| {
        const STEP: u64 = 1 << 32;
        map.search(&|symbol, keys| right(symbol, keys).map(|(cost, keys)| (STEP + cost, keys)), !0, 0)
            .map(|cost| cost % STEP)
    }),
];
