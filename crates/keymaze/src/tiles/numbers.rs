//! Whole numbers between white space, a line at a time through one buffer.
//!
//! Vector compares turn 64 bytes into a mask of the places where numbers end. Each number is then read
//! backwards from its end, eight digits to a word, with no branch on its length up to 16 digits. A line
//! with anything else in it goes through the standard library's parser, which says what is wrong.

use std::io::{self, Read};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::format::Location;
use crate::plane::ones;

/// Holds the longest row of the largest board.
const CAPACITY: usize = 1 << 17;
/// Room on either side of the text, for words and vectors that reach past a line.
const MARGIN: usize = 64;

/// A line, or as much of one as the buffer holds.
#[derive(Debug)]
pub struct Run<'a> {
    /// The line's number, from 1.
    pub line: u64,
    /// The characters of the line that came in earlier runs.
    skipped: u64,
    text: &'a [u8],
    /// Whether the text is known to be ASCII.
    ascii: bool,
    /// The numbers before the first word that is none.
    pub numbers: &'a [u64],
    /// Whether there is such a word.
    pub spoiled: bool,
}

impl Run<'_> {
    /// Keeps the end of the run in `tail`, cheaply, in case a number turns out to be missing there.
    pub fn keep_tail(&self, tail: &mut Tail) {
        let text = self.text.trim_ascii_end();
        let (dropped, kept) = text.split_at(text.len().saturating_sub(32));
        (tail.line, tail.skipped) = (self.line, self.skipped + self.characters(dropped));
        kept.clone_into(&mut tail.text);
    }

    fn characters(&self, part: &[u8]) -> u64 {
        (if self.ascii { part.len() } else { String::from_utf8_lossy(part).chars().count() }) as u64
    }

    /// The place of the run's word at `index`.
    pub fn locate(&self, index: usize) -> Location {
        let text = String::from_utf8_lossy(self.text);
        let word = words(&text).nth(index).unwrap_or(&text[text.len()..]);
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        locate(self.line, self.skipped, text.as_bytes(), start..start + word.len())
    }
}

/// The last bytes of a line.
#[derive(Debug, Default)]
pub struct Tail {
    pub line: u64,
    skipped: u64,
    text: Vec<u8>,
}

impl Tail {
    /// The place just past the line's last word.
    pub fn locate(&self) -> Location {
        locate(self.line, self.skipped, &self.text, self.text.len()..self.text.len())
    }
}

fn locate(line: u64, skipped: u64, text: &[u8], span: std::ops::Range<usize>) -> Location {
    let mut place = Location::in_line(line, text, span);
    place.column += skipped;
    place
}

/// DOS programs end a text file with Ctrl-Z, which counts as white space here.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| symbol.is_whitespace() || symbol == '\x1a').filter(|word| !word.is_empty())
}

#[derive(Debug)]
pub struct Numbers<R> {
    input: R,
    ended: bool,
    buffer: Vec<u8>,
    /// The part of the buffer that is still to be given out.
    start: usize,
    end: usize,
    line: u64,
    skipped: u64,
    numbers: Vec<u64>,
    level: Level,
}

impl<R: Read> Numbers<R> {
    pub fn new(input: R) -> Self {
        let (buffer, numbers, level) = (vec![0; CAPACITY + 2 * MARGIN], Vec::new(), Level::new());
        Self { input, ended: false, buffer, start: MARGIN, end: MARGIN, line: 1, skipped: 0, numbers, level }
    }

    pub fn next_run(&mut self) -> io::Result<Option<Run<'_>>> {
        let length = self.fill()?;
        let (span, line, skipped) = (self.start..self.start + length, self.line, self.skipped);
        let (buffer, numbers) = (&self.buffer[..], &mut self.numbers);
        let text = &buffer[span.clone()];
        let Some(&last) = text.last() else { return Ok(None) };
        let ascii = dispatch!(self.level, simd => parse_plain(simd, buffer, span.start, span.end, numbers));
        let spoiled = !ascii && !parse_any(text, numbers);
        let run = Run { line, skipped, text, ascii, numbers, spoiled };
        (self.line, self.skipped) =
            if last == b'\n' { (line + 1, 0) } else { (line, skipped + run.characters(text)) };
        self.start = span.end;
        Ok(Some(run))
    }

    /// Reads until the buffer holds a run, and gives its length.
    fn fill(&mut self) -> io::Result<usize> {
        let mut searched = 0;
        loop {
            let text = &self.buffer[self.start..self.end];
            if let Some(newline) = memchr::memchr(b'\n', &text[searched..]) {
                return Ok(searched + newline + 1);
            }
            searched = text.len();
            if self.ended {
                return Ok(searched);
            }
            if searched == CAPACITY {
                return Ok(text
                    .iter()
                    .rposition(u8::is_ascii_whitespace)
                    .map_or(CAPACITY, |space| space + 1));
            }
            self.buffer.copy_within(self.start..self.end, MARGIN);
            (self.start, self.end) = (MARGIN, MARGIN + searched);
            match self.input.read(&mut self.buffer[self.end..MARGIN + CAPACITY]) {
                Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// Parses words up to the first that is no number, and says whether all were.
#[cold]
fn parse_any(text: &[u8], numbers: &mut Vec<u64>) -> bool {
    numbers.clear();
    // No real word is longer, and one that fills the buffer must not be taken for two.
    let parse = |word: &str| word.parse().ok().filter(|_| word.len() < CAPACITY / 2);
    words(&String::from_utf8_lossy(text)).all(|word| parse(word).map(|number| numbers.push(number)).is_some())
}

/// Parses `buffer[start..end]` if it is nothing but ASCII white space and numbers of 64 bits.
#[inline(always)]
fn parse_plain<S: Simd>(simd: S, buffer: &[u8], start: usize, end: usize, numbers: &mut Vec<u64>) -> bool {
    numbers.clear();
    let mut carry = 0;
    for block in (start..=end).step_by(64) {
        let bytes = u8x64::from_slice(simd, &buffer[block..block + 64]);
        let inside = !u64::MAX.unbounded_shl((end - block).min(64) as u32);
        let digits = (bytes - b'0').simd_le(9).to_bitmask() & inside;
        let spaces = (bytes.simd_eq(b' ') | (bytes - b'\t').simd_le(b'\r' - b'\t')).to_bitmask();
        if !(digits | spaces) & inside != 0 {
            return false;
        }
        let window: &[u8; 24 + 64] = buffer[block - 24..].first_chunk().expect("the buffer has margins");
        for past in ones(!digits & (digits << 1 | carry)) {
            let word =
                |back: usize| u64::from_le_bytes(*window[past % 64 + 24 - back..].first_chunk().unwrap());
            let Some(number) = number_before(word) else { return false };
            numbers.push(number);
        }
        carry = digits >> 63;
    }
    true
}

/// The number whose last eight bytes are `word(8)`, the eight before them `word(16)`, and so on.
#[inline(always)]
fn number_before(word: impl Fn(usize) -> u64) -> Option<u64> {
    let (low, low_is_full) = last_digits(word(8));
    let (middle, middle_is_full) = last_digits(std::hint::select_unpredictable(low_is_full, word(16), 0));
    let number = middle * 100_000_000 + low;
    if !middle_is_full {
        return Some(number);
    }
    let (high, false) = last_digits(word(24)) else { return None };
    high.checked_mul(10u64.pow(16))?.checked_add(number)
}

/// The value of the digits that end `word`, and whether they fill it.
#[inline(always)]
fn last_digits(word: u64) -> (u64, bool) {
    // Digits have bit 4 set, and white space does not.
    let gaps = !word & 0x1010_1010_1010_1010;
    let digits = word & !((u64::MAX >> 1) >> (gaps | 1).leading_zeros()) & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, gaps == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_reads_every_length_across_every_boundary() {
        let expected: Vec<u64> = (0..20).map(|cut| u64::MAX / 10u64.pow(cut)).collect();
        let line = expected.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        for (level, indent) in
            crate::simd_levels().into_iter().flat_map(|level| (0..64).map(move |n| (level, n)))
        {
            let text = format!("{}{line}", "\t".repeat(indent));
            let mut numbers = Numbers { level, ..Numbers::new(text.as_bytes()) };
            let run = numbers.next_run().unwrap().unwrap();
            assert_eq!((run.numbers, run.ascii), (&expected[..], true));
        }
    }
}
