//! Packing a row of symbols into bit planes, 64 at a time.
//!
//! Each bit of a symbol's code belongs to one plane, so a plane's word is one test of 64 codes. The pass that
//! fills the open plane also gathers which bits the row has at all. Only planes that some row has needed get
//! a pass of their own, so a maze of walls and floor gets no other. Starts, exits, keys and doors are few,
//! and are taken one by one.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::codes::{ALIAS, Codes, HAZARD, Loaded, OPEN, RARE, TOLL};
use super::lanes;
use crate::format::legend::Legend;
use crate::maze::Planes;
use crate::plane::{Plane, ones};
use crate::{Cell, Pos};

/// How far a plane may be stored ahead of its rows, whatever a header says: 128 KiB.
const WORDS_AHEAD: usize = 16 << 10;

pub struct Packer {
    pub planes: Planes,
    pub cells: [Option<Cell>; 256],
    /// [`ALIAS`] for each symbol that is one.
    aliases: [u8; 256],
    codes: Codes,
    /// Every bit but [`RARE`] that has turned up in a code.
    seen: u8,
    claimed_rows: u32,
}

impl Packer {
    pub fn new(legend: &Legend) -> Self {
        let (mut cells, mut aliases) = ([None; 256], [0; 256]);
        for byte in legend.bytes().chain(b'A'..=b'Z') {
            let Some(cell) = legend.cell_of(byte) else { continue };
            let may_become_floor = legend.is_collecting() && byte == b'E';
            let alias = may_become_floor || legend.byte_for(cell) != Some(byte);
            (cells[usize::from(byte)], aliases[usize::from(byte)]) =
                (Some(cell), if alias { ALIAS } else { 0 });
        }
        Self {
            planes: Planes::new(0),
            cells,
            aliases,
            codes: Codes::new(legend),
            seen: OPEN,
            claimed_rows: 0,
        }
    }

    /// Starts afresh with rows of `cols` cells. There are said to be `rows` of them, or 0 if nobody knows.
    pub fn begin(&mut self, rows: u32, cols: u32) {
        (self.planes, self.seen, self.claimed_rows) = (Planes::new(cols), OPEN, rows);
    }

    /// Whether some cell so far has a symbol that the planes do not tell.
    pub fn has_aliases(&self) -> bool {
        self.seen & ALIAS != 0
    }

    /// Packs the first `cols` of `symbols`, which has 64 more bytes to load. If one of them is unknown it
    /// gives `false`, and the row may be packed again.
    #[inline(always)]
    pub fn row<S: Simd>(&mut self, simd: S, row: u32, symbols: &[u8], cols: usize) -> bool {
        let (blocks, last) = symbols.split_at(cols / 64 * 64);
        let (blocks, last) = (blocks.as_chunks().0, &last.as_chunks().0[0]);
        let codes = self.codes.load(simd);
        let inside = mask8x64::from_bitmask(simd, lanes::first(cols % 64));
        let tail = inside.select(codes.of(last), u8x64::splat(simd, 0));

        let union = fill(codes, blocks, tail, OPEN, stored(&mut self.planes.open, row, self.claimed_rows));
        let mut news = 0;
        if lanes::having(union, !self.seen) != 0 {
            news = union.as_slice().iter().fold(0, |bits, code| bits | code);
            self.seen |= news & !RARE;
        }
        for bit in ones(u64::from(self.seen & (TOLL | HAZARD))) {
            let plane = if 1 << bit == HAZARD { &mut self.planes.hazard } else { &mut self.planes.toll[bit] };
            fill(codes, blocks, tail, 1 << bit, stored(plane, row, self.claimed_rows));
        }
        if news & RARE != 0 {
            for (col, block) in (0..cols).step_by(64).zip(symbols.as_chunks().0) {
                let rare = lanes::having(codes.of(block), RARE) & lanes::first(cols - col);
                if rare != 0 && !self.one_by_one(Pos::new(row, col as u32), block, rare) {
                    self.planes.forget_row(row);
                    return false;
                }
            }
        }
        true
    }

    #[inline(never)]
    fn one_by_one(&mut self, first: Pos, block: &[u8; 64], lanes: u64) -> bool {
        for lane in ones(lanes) {
            let byte = usize::from(block[lane]);
            let Some(cell) = self.cells[byte] else { return false };
            self.seen |= self.aliases[byte];
            self.planes.put(Pos::new(first.row, first.col + lane as u32), cell);
        }
        true
    }
}

/// Writes a row's `words` from the codes that have `bit`, and gives the union of the codes, lane by lane.
#[inline(always)]
fn fill<S: Simd>(
    codes: Loaded<S>,
    blocks: &[[u8; 64]],
    tail: u8x64<S>,
    bit: u8,
    words: &mut [u64],
) -> u8x64<S> {
    let mut union = tail;
    for (word, block) in words.iter_mut().zip(blocks) {
        let codes = codes.of(block);
        *word = lanes::having(codes, bit);
        union |= codes;
    }
    words[blocks.len()] = lanes::having(tail, bit);
    union
}

/// The words of `row`. Planes grow in large steps, so that a contest's are allocated once and never moved.
#[inline(always)]
fn stored(plane: &mut Plane, row: u32, claimed_rows: u32) -> &mut [u64] {
    if plane.words().len() <= row as usize * plane.stride() {
        let expected = if claimed_rows > 0 { claimed_rows } else { 8 * (row + 2) };
        plane.grow(expected.min(row + (WORDS_AHEAD / plane.stride()) as u32));
    }
    plane.row_mut(row)
}
