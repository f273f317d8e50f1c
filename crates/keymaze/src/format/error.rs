//! What is wrong with an input, where, and how to mend it.

use std::fmt;
use std::ops::Range;

use crate::MazeError;

/// Why an input was refused: the cause and, where they are known, the place and the fix.
///
/// A fix is worded for the command line. Its `--legend ROLE=SYMBOLS` is [`Legend::assign`](super::Legend::assign).
///
/// ```
/// let error = "S.E\n.?.".parse::<keymaze::Maze>().unwrap_err();
/// assert_eq!(error.cause(), "unknown symbol `?`");
/// assert_eq!(error.location().map(|place| (place.line, place.column)), Some((2, 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    cause: String,
    location: Option<Location>,
    fixes: Vec<String>,
    /// The places of the fixes that change the command and not the text.
    commands: Vec<usize>,
}

impl ReadError {
    /// An error with no place and no fix yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Parts {
            cause: cause.to_string(),
            location: None,
            fixes: Vec::new(),
            commands: Vec::new(),
        }))
    }

    /// This error, with its place.
    #[must_use]
    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// This error, with one more way to mend the input.
    #[must_use]
    pub fn fix(mut self, fix: impl fmt::Display) -> Self {
        self.0.fixes.push(fix.to_string());
        self
    }

    /// This error, with a fix that needs a flag or another kind of file.
    #[must_use]
    pub(crate) fn fix_by_command(mut self, fix: impl fmt::Display) -> Self {
        self.0.commands.push(self.0.fixes.len());
        self.fix(fix)
    }

    /// This error, with only the fixes that change the text.
    #[must_use]
    pub(crate) fn without_commands(mut self) -> Self {
        for place in std::mem::take(&mut self.0.commands).into_iter().rev() {
            self.0.fixes.remove(place);
        }
        self
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Where it is wrong.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The ways to mend it, the likeliest first.
    pub fn fixes(&self) -> &[String] {
        &self.0.fixes
    }
}

/// One line: the place, the cause and the fixes.
impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column, .. }) = self.location() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.cause())?;
        self.fixes().iter().try_for_each(|fix| write!(f, "; {fix}"))
    }
}

impl std::error::Error for ReadError {}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

impl From<MazeError> for ReadError {
    fn from(error: MazeError) -> Self {
        Self::new(error)
    }
}

/// A place in a text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: u64,
    /// The line around the place, trimmed to fit a terminal and with no control characters.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault. It is empty where something is missing.
    pub span: Range<usize>,
}

/// The characters shown before the fault, of it, and after it.
const CONTEXT: usize = 30;

impl Location {
    /// The place of the bytes `span` in `text`, which begins where line number `line` does.
    pub(crate) fn in_line(line: u64, text: &[u8], span: Range<usize>) -> Self {
        Self::in_tail(line, 0, text, span)
    }

    /// As [`Location::in_line`], for a text that lacks its line's first `skipped` characters.
    pub(super) fn in_tail(line: u64, skipped: u64, text: &[u8], span: Range<usize>) -> Self {
        let (before, rest) = text.split_at(span.start.min(text.len()));
        let rest = &rest[..rest.len().min(8 * CONTEXT + 4)];
        let rest = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        let (fault, after) = rest.split_at(span.len().min(rest.len()));
        let column = skipped + characters(before) + 1;

        let before = printable(&before[before.len().saturating_sub(4 * CONTEXT)..]);
        let before = &before[before.len().saturating_sub(CONTEXT)..];
        let mut excerpt = String::from(if column > before.len() as u64 + 1 { "…" } else { "" });
        excerpt.extend(before);
        let (fault, after, start) = (printable(fault), printable(after), excerpt.len());
        excerpt.extend(fault.iter().take(CONTEXT));
        let span = start..excerpt.len();
        if fault.len() <= CONTEXT {
            excerpt.extend(after.iter().take(CONTEXT));
        }
        if fault.len().max(after.len()) > CONTEXT {
            excerpt.push('…');
        }
        Self { line, column, excerpt, span }
    }
}

/// The number of characters in UTF-8 text.
pub(super) fn characters(text: &[u8]) -> u64 {
    // Sums that fit in a byte let the compiler use whole vectors.
    let heads = |part: &[u8]| part.iter().map(|&byte| u8::from(byte & 0xC0 != 0x80)).sum::<u8>();
    text.chunks(192).map(|part| u64::from(heads(part))).sum()
}

fn printable(text: &[u8]) -> Vec<char> {
    let shown = |symbol: char| match symbol {
        '\t' => ' ',
        _ if is_invisible(symbol) => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    String::from_utf8_lossy(text).chars().map(shown).collect()
}

/// Whether `symbol` steers a terminal or the direction of text, instead of showing.
pub(super) fn is_invisible(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
        || matches!(symbol, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}
