//! A moving view of a stream of text, which knows its line and column.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Location, characters};

/// Turns bytes into UTF-8 text: a byte-order mark is dropped, and UTF-16 that has one is converted.
/// Anything else passes through unchecked, at no cost.
pub fn decode(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Small enough to stay in cache and to cost few page faults, large enough for few system calls.
const CAPACITY: usize = 64 << 10;
/// A small maze is solved in less time than it takes to clear the whole capacity.
const FIRST_CAPACITY: usize = 2 << 10;

/// The bytes past the text that a vector may load. What they hold means nothing.
pub(super) const SLACK: usize = 192;

/// Offsets count bytes from the cursor.
pub(super) struct Window<'r> {
    input: &'r mut dyn Read,
    buffer: Vec<u8>,
    cursor: usize,
    end: usize,
    exhausted: bool,
    line: u64,
    /// Where the cursor's line begins in the buffer, after `skipped` characters that have left it.
    line_start: usize,
    skipped: u64,
    /// Where the rows begin in the buffer, or 0 once their beginning has left it.
    rows_start: usize,
    /// The first tab that [`Window::skip_lines`] passed.
    pub skipped_tab: Option<Location>,
}

impl<'r> Window<'r> {
    pub fn new(input: &'r mut dyn Read) -> Self {
        let buffer = vec![0; FIRST_CAPACITY + SLACK];
        let (cursor, end, line_start, rows_start) = (0, 0, 0, 0);
        Self {
            input,
            buffer,
            cursor,
            end,
            exhausted: false,
            line: 1,
            line_start,
            skipped: 0,
            rows_start,
            skipped_tab: None,
        }
    }

    /// The text at the cursor: at least `len` bytes of it, unless it ends sooner.
    #[inline(always)]
    pub fn ahead(&mut self, len: usize) -> io::Result<&[u8]> {
        if self.end - self.cursor < len {
            self.refill(len)?;
        }
        Ok(self.loaded())
    }

    /// The text at the cursor, as far as it has been read.
    #[inline(always)]
    pub fn loaded(&self) -> &[u8] {
        &self.buffer[self.cursor..self.end]
    }

    /// [`Window::loaded`], and at least [`SLACK`] bytes more.
    #[inline(always)]
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.cursor..]
    }

    /// Notes that the header ends at the cursor.
    pub fn begin_rows(&mut self) {
        self.rows_start = self.cursor;
    }

    /// The text of the rows before the cursor, as far as it is still held.
    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.rows_start..self.cursor]
    }

    #[cold]
    fn refill(&mut self, len: usize) -> io::Result<()> {
        while self.end - self.cursor < len && !self.exhausted {
            if self.end + SLACK == self.buffer.len() {
                self.make_room();
            }
            let limit = self.buffer.len() - SLACK;
            match self.input.read(&mut self.buffer[self.end..limit]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Grows to the full capacity. Then it drops the text behind the cursor, and grows if that frees too little.
    fn make_room(&mut self) {
        if self.end < CAPACITY {
            return self.buffer.resize(CAPACITY.min(6 * self.end) + SLACK, 0);
        }
        self.skipped += characters(&self.buffer[self.line_start..self.cursor]);
        self.buffer.copy_within(self.cursor..self.end, 0);
        (self.end, self.cursor, self.line_start, self.rows_start) = (self.end - self.cursor, 0, 0, 0);
        if self.buffer.len() - SLACK - self.end < CAPACITY / 4 {
            self.buffer.resize(self.end + (self.end / 4).max(CAPACITY) + SLACK, 0);
        }
    }

    /// Moves the cursor along its line.
    #[inline(always)]
    pub fn advance(&mut self, len: usize) {
        self.cursor += len;
    }

    /// Moves past line ends and, if `blanks`, past spaces and tabs. Says whether any text is left.
    #[inline(always)]
    pub fn skip_lines(&mut self, blanks: bool) -> io::Result<bool> {
        loop {
            match *self.ahead(2)? {
                [] => return Ok(false),
                [b'\r', b'\n', ..] => self.pass_line_end(2),
                [b'\n' | b'\r', ..] => self.pass_line_end(1),
                [b'\t', ..] if blanks => self.pass_tab(),
                [b' ', ..] if blanks => self.cursor += 1,
                _ => return Ok(true),
            }
        }
    }

    #[inline(never)]
    fn pass_tab(&mut self) {
        if self.skipped_tab.is_none() {
            self.skipped_tab = Some(self.locate(0..1));
        }
        self.cursor += 1;
    }

    /// Moves past the line end of `len` bytes at the cursor.
    #[inline(always)]
    pub fn pass_line_end(&mut self, len: usize) {
        self.cursor += len;
        (self.line, self.line_start, self.skipped) = (self.line + 1, self.cursor, 0);
    }

    /// The bytes up to the end of the line, or `limit` if there are more.
    pub fn line_len(&mut self, limit: usize) -> io::Result<usize> {
        let mut searched = 0;
        while searched < limit {
            let text = self.ahead(searched + 1)?;
            match memchr::memchr2(b'\n', b'\r', &text[searched..]) {
                Some(end) => return Ok(limit.min(searched + end)),
                None if text.len() == searched => break,
                None => searched = text.len(),
            }
        }
        Ok(limit.min(searched))
    }

    /// The character at `offset` with its length, or `None` at the end of the line.
    #[inline(always)]
    pub fn char_at(&mut self, offset: usize) -> io::Result<Option<(char, usize)>> {
        Ok(first_char(&self.ahead(offset + 4)?[offset..])
            .filter(|(symbol, _)| !matches!(symbol, '\n' | '\r')))
    }

    /// The place of some bytes on the cursor's line.
    pub fn locate(&self, span: Range<usize>) -> Location {
        let behind = self.cursor - self.line_start;
        let text = &self.buffer[self.line_start..self.end];
        Location::in_tail(self.line, self.skipped, text, behind + span.start..behind + span.end)
    }
}

/// The first character with its length. A byte that is no UTF-8 is U+FFFD, of length 1.
#[inline(always)]
pub(super) fn first_char(text: &[u8]) -> Option<(char, usize)> {
    let first = *text.first()?;
    if first.is_ascii() {
        return Some((char::from(first), 1));
    }
    let valid = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(valid.map_or((char::REPLACEMENT_CHARACTER, 1), |symbol| (symbol, symbol.len_utf8())))
}

/// Whether `symbol` is space of some kind. Web pages and DOS editors leave the rarer ones.
pub(super) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}
