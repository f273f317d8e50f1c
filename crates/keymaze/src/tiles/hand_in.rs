//! The names of the files that a contestant hands in.

use std::fmt;
use std::str::FromStr;

/// The puzzle's number in its contest.
const PROBLEM: &str = "4";

/// A contestant's number: five digits, leading zeros included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Participant(u32);

/// Text that is no [`Participant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a participant number has exactly five digits, as in 21111")]
pub struct ParticipantError;

/// The name of one participant's answer to one test. As text it is `P21111_4.01`, with a Latin `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandIn {
    /// Whose answer it is.
    pub participant: Participant,
    /// The test's number, below 100.
    pub test: u8,
}

impl HandIn {
    /// Reads a file's name. Its first letter may be a Latin `P` or the Cyrillic `Р` that looks the same,
    /// in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let (participant, rest) = name.strip_prefix(['P', 'p', 'Р', 'р'])?.split_once('_')?;
        let test = digits(rest.strip_prefix(PROBLEM)?.strip_prefix('.')?, 2..=2)?;
        Some(Self { participant: participant.parse().ok()?, test })
    }
}

/// The test number in an input's file name: its only number, such as that of `game.01`, `01.in` or
/// `game.1.txt`, or else a number that is its whole extension, as in `perm2002.01`. It is below 100.
pub fn test_number(name: &str) -> Option<u8> {
    let extension = name.rsplit_once('.').and_then(|(_, extension)| digits(extension, 1..=2));
    extension.or_else(|| digits(name.trim_matches(|symbol: char| !symbol.is_ascii_digit()), 1..=2))
}

fn digits<N: FromStr>(text: &str, lengths: std::ops::RangeInclusive<usize>) -> Option<N> {
    let plain = lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| plain)
}

impl FromStr for Participant {
    type Err = ParticipantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        digits(text, 5..=5).map(Self).ok_or(ParticipantError)
    }
}

impl fmt::Display for Participant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:05}", self.0))
    }
}

impl fmt::Display for HandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "P{}_{PROBLEM}.{:02}", self.participant, self.test)
    }
}
