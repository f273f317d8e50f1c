//! Spelling bit planes out as symbols, 64 at a time: the inverse of packing.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::legend::Legend;
use super::lookup;
use crate::Cell;
use crate::maze::Planes;
use crate::plane::{Plane, ones};

/// Stands for a cell that the legend has no symbol for.
const NO_SYMBOL: u8 = b'?';

pub(super) struct Speller<'l> {
    legend: &'l Legend,
    /// The symbol of open ground, by its cost less one.
    ground: [u8; 256],
    wall: u8,
    hazard: u8,
}

impl<'l> Speller<'l> {
    pub fn new(legend: &'l Legend) -> Self {
        let mut ground = [NO_SYMBOL; 256];
        for byte in legend.bytes().rev() {
            if let Some(Cell::Ground(cost)) = legend.cell_of(byte) {
                ground[usize::from(cost.get() - 1)] = byte;
            }
        }
        let [wall, hazard] =
            [Cell::Wall, Cell::Hazard].map(|cell| legend.byte_for(cell).unwrap_or(NO_SYMBOL));
        Self { legend, ground, wall, hazard }
    }

    /// Appends `rows`, each with its newline, in the legend's bytes.
    pub fn rows(&self, planes: &Planes, cols: u32, rows: Range<u32>, text: &mut Vec<u8>) {
        let (start, pitch) = (text.len(), cols as usize + 1);
        let end = start + rows.len() * pitch;
        text.resize(end + 64, 0);
        dispatch!(Level::new(), simd => self.terrain(simd, planes, pitch, rows.clone(), &mut text[start..]));
        text.truncate(end);
        let first = planes.marks.partition_point(|(pos, _)| pos.row < rows.start);
        for &(pos, cell) in planes.marks[first..].iter().take_while(|(pos, _)| pos.row < rows.end) {
            let at = start + (pos.row - rows.start) as usize * pitch + pos.col as usize;
            text[at] = self.legend.byte_for(cell).unwrap_or(NO_SYMBOL);
        }
    }

    /// Each row's last vector runs over into the next row, which is written after it.
    #[inline(always)]
    fn terrain<S: Simd>(&self, simd: S, planes: &Planes, pitch: usize, rows: Range<u32>, text: &mut [u8]) {
        let stored = |plane: &Plane| !plane.words().is_empty();
        let digits = planes.toll.iter().rev().fold(0, |digits, plane| digits << 1 | u64::from(stored(plane)));
        let stride = planes.open.stride();
        for (line, row) in rows.enumerate() {
            for word in 0..stride {
                let at = row as usize * stride + word;
                let mut ground = u8x64::splat(simd, self.ground[0]);
                if digits != 0 {
                    let mut toll = u8x64::splat(simd, 0);
                    for digit in ones(digits) {
                        toll = lanes(simd, &planes.toll[digit], at).select(toll | 1 << digit, toll);
                    }
                    ground = lookup::full(simd, &self.ground, toll);
                }
                let (hazard, wall) = (u8x64::splat(simd, self.hazard), u8x64::splat(simd, self.wall));
                let barred = lanes(simd, &planes.hazard, at).select(hazard, wall);
                let symbols = lanes(simd, &planes.open, at).select(ground, barred);
                symbols.store_slice(&mut text[line * pitch + 64 * word..][..64]);
            }
            text[(line + 1) * pitch - 1] = b'\n';
        }
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, plane: &Plane, word: usize) -> mask8x64<S> {
    mask8x64::from_bitmask(simd, plane.words().get(word).copied().unwrap_or(0))
}

/// Puts `*` on each cell of `text` whose bit is set. Its rows are `pitch` bytes and `stride` words long.
pub(super) fn star(text: &mut Vec<u8>, pitch: usize, stars: &[u64], stride: usize) {
    #[inline(always)]
    fn blend<S: Simd>(simd: S, text: &mut [u8], pitch: usize, stars: &[u64], stride: usize) {
        for (line, words) in stars.chunks_exact(stride).enumerate() {
            for (word, &bits) in words.iter().enumerate() {
                let block = &mut text[line * pitch + 64 * word..][..64];
                let starred = mask8x64::from_bitmask(simd, bits);
                starred.select(u8x64::splat(simd, b'*'), u8x64::from_slice(simd, block)).store_slice(block);
            }
            text[(line + 1) * pitch - 1] = b'\n';
        }
    }
    let end = text.len();
    text.resize(end + 64, 0);
    dispatch!(Level::new(), simd => blend(simd, text, pitch, stars, stride));
    text.truncate(end);
}
