//! The answer: how many tiles lie on each centre, by kind or in all.

use std::{fmt, io};

use super::shape::{BoardError, check_size, fits};
use crate::grid::{Grid, Pos};

/// How many tiles of each of the four [`KINDS`](super::KINDS) are centred on each cell. Four bytes a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placements(pub(super) Grid<[u8; 4]>);

/// How many tiles are centred on each cell, at one byte a cell. As text it is the problem's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts(pub(super) Grid<u8>);

/// Each tile puts an even number above its centre, so 64 of them would pass 2⁶⁴ − 1.
const MOST_ON_A_CENTRE: u32 = 63;

/// The tiles on one centre, of all kinds.
#[inline]
pub(super) fn total(kinds: [u8; 4]) -> u8 {
    (u32::from_le_bytes(kinds).wrapping_mul(0x0101_0101) >> 24) as u8
}

impl Placements {
    /// The placements with these counts by kind. The border must be bare, and no centre has 64 tiles.
    pub fn from_grid(kinds: Grid<[u8; 4]>) -> Result<Self, BoardError> {
        let size = check_size(kinds.size())?;
        let placements = Self(kinds);
        for (centre, kinds) in placements.centres() {
            if !fits(size, centre) {
                return Err(BoardError::OverEdge(centre));
            }
            if kinds.into_iter().map(u32::from).sum::<u32>() > MOST_ON_A_CENTRE {
                return Err(BoardError::Overflow(centre));
            }
        }
        Ok(placements)
    }

    /// The tiles of each kind on each cell.
    pub fn kinds(&self) -> &Grid<[u8; 4]> {
        &self.0
    }

    /// Each centre that has a tile, with its tiles of each kind, in the sweep's order: row by row.
    pub fn centres(&self) -> impl Iterator<Item = (Pos, [u8; 4])> + '_ {
        self.0.iter().map(|(centre, &kinds)| (centre, kinds)).filter(|&(_, kinds)| kinds != [0; 4])
    }

    /// The tiles of each kind on the whole board.
    pub fn totals(&self) -> [u64; 4] {
        let add =
            |sums: [u64; 4], kinds: &[u8; 4]| std::array::from_fn(|kind| sums[kind] + u64::from(kinds[kind]));
        self.0.values().iter().fold([0; 4], add)
    }

    /// The tiles on each cell, whatever their kinds.
    pub fn counts(&self) -> Counts {
        self.counts_by(total)
    }

    /// The tiles of one `kind` on each cell. Panics unless it is an index into [`KINDS`](super::KINDS).
    pub fn counts_of(&self, kind: usize) -> Counts {
        assert!(kind < 4, "there are four kinds of tile");
        self.counts_by(|kinds| (u32::from_le_bytes(kinds) >> (8 * kind)) as u8)
    }

    fn counts_by(&self, count: impl Fn([u8; 4]) -> u8) -> Counts {
        let counts = self.0.values().iter().copied().map(count).collect();
        Counts(Grid::from_vec(self.0.size(), counts).expect("one count for each cell"))
    }
}

impl Counts {
    /// The number on each cell, which is below 64.
    pub fn grid(&self) -> &Grid<u8> {
        &self.0
    }

    /// Writes the problem's output in pieces of about 64 KiB, so `output` needs no buffer.
    pub fn write_to(&self, output: impl io::Write) -> io::Result<()> {
        write_rows(self.0.rows(), b' ', "\n", ["", "\n"], output)
    }

    /// As [`Counts::write_to`], in the form `[[0,0,0],[0,1,0],[0,0,0]]`.
    pub fn write_json_to(&self, output: impl io::Write) -> io::Result<()> {
        write_rows(self.0.rows(), b',', "],[", ["[[", "]]"], output)
    }
}

/// Writes rows of numbers below 100.
fn write_rows<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    separator: u8,
    between_rows: &str,
    [opening, ending]: [&str; 2],
    mut output: impl io::Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for (number, row) in rows.enumerate() {
        text.extend_from_slice(if number == 0 { opening } else { between_rows }.as_bytes());
        let mut end = text.len();
        text.resize(end + 3 * row.len(), 0);
        if row.iter().fold(0, |most, &count| most.max(count)) < 10 {
            let pairs = text[end..].as_chunks_mut().0.iter_mut();
            pairs.zip(row).for_each(|(pair, count)| *pair = [b'0' + count, separator]);
            end += 2 * row.len();
        } else {
            for &count in row {
                let wide = usize::from(count >= 10);
                let digits = u32::from_le_bytes([b'0' + count / 10, b'0' + count % 10, separator, 0]);
                text[end..end + 3].copy_from_slice(&(digits >> (8 - 8 * wide)).to_le_bytes()[..3]);
                end += 2 + wide;
            }
        }
        text.truncate(end - 1);
        if text.len() >= 1 << 16 {
            output.write_all(&text)?;
            text.clear();
        }
    }
    text.extend_from_slice(ending.as_bytes());
    output.write_all(&text)
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}
