//! Recognising an input that is no map, for which any legend would be bad advice.

use crate::format::error::ReadError;
use crate::format::window::is_blank;
use crate::{Pos, Size};

/// The error for a `text` in another format. `not_utf8` says that its unknown symbol is no character.
pub(super) fn other_format(text: &[u8], not_utf8: bool) -> Option<ReadError> {
    let is_zero_from = |first: usize| text.iter().skip(first).step_by(2).take(8).all(|&byte| byte == 0);
    Some(if text.starts_with(b"\x89PNG") {
        ReadError::new("this is a PNG picture, not text")
            .fix_by_command("give it as a file whose name ends in .png")
    } else if text.starts_with(b"type octile") {
        ReadError::new("this is a Moving AI map").fix_by_command("give it as a file whose name ends in .map")
    } else if text.len() > 1 && is_zero_from(0) != is_zero_from(1) {
        ReadError::new("this looks like UTF-16 text").fix("save the file as UTF-8")
    } else if text.contains(&0) {
        ReadError::new("this is binary data, not text").fix_by_command(
            "give a map as UTF-8 text, or save a picture as PNG, in a file whose name ends in .png",
        )
    } else if not_utf8 {
        ReadError::new("this is not UTF-8 text").fix("save the file as UTF-8")
    } else {
        return None;
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

/// The error for a `text` that is a table of cells, with `symbol` between or around them.
pub(super) fn separated_cells(text: &str, symbol: char) -> Option<ReadError> {
    if symbol == '"' && ["\"\t\"", "\",\"", "\";\""].iter().any(|between| text.contains(between)) {
        return Some(
            ReadError::new("the cells are in quotes").fix("save the table with tabs, and without quotes"),
        );
    }
    let (_, name) = [(',', "commas"), (';', "semicolons")].into_iter().find(|&(own, _)| own == symbol)?;
    let is_cell = |field: &str| field.trim().chars().nth(1).is_none();
    let is_row =
        |line: &str| line.contains(symbol) && line.split(symbol).all(is_cell) && line.parse::<Pos>().is_err();
    // The first line may be a size or a title, unless it is all there is.
    let skipped = usize::from(lines(text).nth(1).is_some());
    lines(text).skip(skipped).take(16).all(is_row).then(|| {
        ReadError::new(format!("{name} separate the cells, but only spaces or tabs may"))
            .fix(format!(r"save the table with tabs, or pipe it through tr '{symbol}' '\t'"))
    })
}

/// Whether the first line of `ahead` is a row of a map: no position, and as long as most lines around it.
pub(super) fn begins_with_a_row(behind: &str, ahead: &str) -> bool {
    let Some(row) = lines(ahead).next() else { return false };
    let width = row.chars().count();
    let (equal, other): (Vec<_>, Vec<_>) =
        lines(behind).chain(lines(ahead)).take(64).partition(|line| line.chars().count() == width);
    equal.len() > other.len() && row.parse::<Pos>().is_err()
}

/// Whether a first line is more like a title, or a size in another notation, than like a row.
pub(super) fn reads_like_a_heading(line: &[u8]) -> bool {
    let is_word = |four: &[u8]| four.iter().all(u8::is_ascii_alphabetic) && four[0] != four[1];
    let is_size = line.len() < 16 && line.first().is_some_and(u8::is_ascii_digit);
    is_size || line.len() < 200 && !line.contains(&0) && line.windows(4).any(is_word)
}

/// The error for a first `line` such as `3x3`.
pub(super) fn miswritten_size(line: &[u8]) -> Option<ReadError> {
    let size: Size = std::str::from_utf8(Some(line).filter(|line| line.len() < 16)?).ok()?.parse().ok()?;
    let error = ReadError::new("a size is written `R C`, with a space");
    Some(error.fix(format!("write `{} {}`, or leave the line out", size.rows, size.cols)))
}
