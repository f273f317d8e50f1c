//! What the checkers share: a contestant's output as lines and numbers, and quoting from it.

use std::io::Read;

use super::Verdict;
use crate::format;

/// The lines of an output that are not blank, without the white space at their ends.
pub struct Lines<'a> {
    lines: std::str::Split<'a, char>,
    /// The number, from 1, of the line that was given last.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let end = if text.contains('\n') { '\n' } else { '\r' };
        Self { lines: text.split(end), number: 0 }
    }

    /// The first line, which every answer has.
    pub fn first(&mut self) -> Result<&'a str, Verdict> {
        self.next().ok_or_else(|| Verdict::Malformed("the output is empty".into()))
    }

    /// Refuses any further line.
    pub fn end(mut self) -> Result<(), Verdict> {
        self.next().map_or(Ok(()), |line| Err(surplus(self.number, line)))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.lines.by_ref().inspect(|_| self.number += 1).map(str::trim_ascii).find(|line| !line.is_empty())
    }
}

pub fn surplus(line: usize, text: &str) -> Verdict {
    Verdict::Malformed(format!("line {line}: surplus output {} after the answer", quote(text)))
}

/// A whole number as programs print one: no plus sign, and no zeros in front.
pub fn integer(word: &str, line: usize) -> Result<i64, Verdict> {
    let plain = word == "0" || word.trim_start_matches('-').starts_with(|first| matches!(first, '1'..='9'));
    let malformed = || Verdict::Malformed(format!("line {line}: {} is not a whole number", quote(word)));
    word.parse().ok().filter(|_| plain).ok_or_else(malformed)
}

/// The beginning of `text` in quotes, with control characters escaped.
pub fn quote(text: &str) -> String {
    let end = text.char_indices().nth(30).map_or(text.len(), |(at, _)| at);
    format!("{:?}{}", &text[..end], if end < text.len() { "..." } else { "" })
}

/// The text of an output.
pub fn text(bytes: &[u8]) -> String {
    let mut text = Vec::with_capacity(bytes.len());
    format::decode(bytes).read_to_end(&mut text).expect("memory can always be read");
    String::from_utf8_lossy_owned(text)
}
