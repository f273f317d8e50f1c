//! Packing a row of symbols into bit planes, 64 at a time.
//!
//! One table lookup turns 64 symbols into 64 codes, whatever the legend. Each bit of a code belongs to one
//! plane, so a plane's word is one test of the codes. Planes that no symbol has needed yet are skipped: a
//! maze of walls and floor costs one test for its plane, and one that finds nothing else to do. Starts,
//! exits, keys and doors are few, and are taken one by one.

use fearless_simd::{prelude::*, u8x64};

use super::legend::Legend;
use super::lookup;
use crate::maze::Planes;
use crate::plane::ones;
use crate::{Cell, Pos};

/// The binary digits of the cost less one.
const TOLL: u8 = 0x1F;
/// The planes alone would spell this symbol's cell with another symbol.
const ALIAS: u8 = 0x20;
const OPEN: u8 = 0x40;
/// To be taken one by one. Unknown symbols are among these.
const RARE: u8 = 0x80;

pub(super) struct Packer {
    pub planes: Planes,
    cells: [Option<Cell>; 256],
    codes: [u8; 256],
    /// Whether bytes past 127 can be symbols.
    wide: bool,
    /// The bits that have turned up in a code, but for `RARE`.
    seen: u8,
    /// The rows to make room for in a plane when it is first needed.
    expected_rows: u32,
}

impl Packer {
    pub fn new(legend: &Legend) -> Self {
        let (mut cells, mut codes) = ([None; 256], [RARE; 256]);
        for byte in legend.bytes().chain(b'A'..=b'Z') {
            let Some(cell) = legend.cell_of(byte) else { continue };
            let code = match cell {
                Cell::Wall => 0,
                Cell::Ground(cost) if cost.get() - 1 <= TOLL => OPEN | (cost.get() - 1),
                _ => RARE,
            };
            let may_become_floor = legend.is_collecting() && byte == b'E';
            let alias = may_become_floor || legend.byte_for(cell) != Some(byte);
            cells[usize::from(byte)] = Some(cell);
            codes[usize::from(byte)] = code | if alias { ALIAS } else { 0 };
        }
        let wide = !legend.wide().is_empty();
        Self { planes: Planes::new(0), cells, codes, wide, seen: OPEN, expected_rows: 0 }
    }

    /// Starts afresh with rows of `cols` cells. `rows` is a claim, and gets at most 256 KiB a plane.
    pub fn begin(&mut self, rows: u32, cols: u32) {
        (self.planes, self.seen) = (Planes::new(cols), OPEN);
        self.expected_rows = rows.min((32 << 10) / self.planes.open.stride() as u32);
        self.planes.open.grow(self.expected_rows);
    }

    /// Whether some cell so far has a symbol that the planes do not tell.
    pub fn has_aliases(&self) -> bool {
        self.seen & ALIAS != 0
    }

    /// Packs the first `cols` of `symbols`, which has 63 more bytes to load. If one of them is unknown it
    /// gives `false`, and the row may be packed again.
    #[inline(always)]
    pub fn row<S: Simd>(&mut self, simd: S, row: u32, symbols: &[u8], cols: usize) -> bool {
        let marks = self.planes.marks.len();
        for (word, block) in symbols[..cols.next_multiple_of(64)].chunks_exact(64).enumerate() {
            let inside = lookup::first(cols - 64 * word);
            let bytes = u8x64::from_slice(simd, block);
            let codes = match self.wide {
                true => lookup::full(simd, &self.codes, bytes),
                false => lookup::low(simd, &self.codes, bytes) | (bytes & RARE),
            };
            self.planes.open.row_mut(row)[word] = lookup::having(codes, OPEN) & inside;
            for digit in ones(u64::from(self.seen & TOLL)) {
                self.planes.toll[digit].row_mut(row)[word] = lookup::having(codes, 1 << digit) & inside;
            }
            let news = lookup::having(codes, !self.seen) & inside;
            if news != 0 && !self.one_by_one(Pos::new(row, 64 * word as u32), block, news) {
                self.planes.marks.truncate(marks);
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn one_by_one(&mut self, first: Pos, block: &[u8], lanes: u64) -> bool {
        for lane in ones(lanes) {
            let byte = usize::from(block[lane]);
            let Some(cell) = self.cells[byte] else { return false };
            for digit in ones(u64::from(self.codes[byte] & TOLL & !self.seen)) {
                self.planes.toll[digit].grow(self.expected_rows);
            }
            self.seen |= self.codes[byte] & !RARE;
            self.planes.put(Pos::new(first.row, first.col + lane as u32), cell);
        }
        true
    }
}
