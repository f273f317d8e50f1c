//! Spelling bit planes out as symbols, 64 at a time: the inverse of packing.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x16, u8x64};

use super::lanes;
use crate::Cell;
use crate::format::legend::{Legend, NO_SYMBOL, STAR};
use crate::maze::Planes;
use crate::plane::ones;

pub struct Speller<'l> {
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
        let digits: Vec<_> =
            planes.toll_digits().map(|(value, plane)| (plane.words(), value as u8)).collect();
        let (open, hazards, stride) = (planes.open.words(), planes.hazard.words(), planes.open.stride());
        let (hazard, wall) = (u8x64::splat(simd, self.hazard), u8x64::splat(simd, self.wall));
        let floor = u8x64::splat(simd, self.ground[0]);
        for (line, row) in rows.enumerate() {
            let blocks = text[line * pitch..][..64 * stride].as_chunks_mut::<64>().0;
            for (block, at) in blocks.iter_mut().zip(row as usize * stride..) {
                let ground = match digits[..] {
                    [] => floor,
                    [(words, toll)] => mask(simd, words, at)
                        .select(u8x64::splat(simd, self.ground[usize::from(toll)]), floor),
                    _ => {
                        let mut tolls = u8x64::splat(simd, 0);
                        for &(words, toll) in &digits {
                            tolls = mask(simd, words, at).select(tolls | toll, tolls);
                        }
                        look_up(simd, &self.ground, tolls)
                    }
                };
                let barred = mask(simd, hazards, at).select(hazard, wall);
                mask(simd, open, at).select(ground, barred).store_slice(block);
            }
            text[(line + 1) * pitch - 1] = b'\n';
        }
    }
}

#[inline(always)]
fn mask<S: Simd>(simd: S, words: &[u64], at: usize) -> mask8x64<S> {
    mask8x64::from_bitmask(simd, words.get(at).copied().unwrap_or(0))
}

/// Gives `table[index]` in each lane.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 256], indices: u8x64<S>) -> u8x64<S> {
    if lanes::having(indices, 0xF0) == 0 {
        return u8x64::block_splat(u8x16::from_slice(simd, &table[..16])).swizzle_dyn_within_blocks(indices);
    }
    let indices: [u8; 64] = indices.into();
    u8x64::from_slice(simd, &indices.map(|index| table[usize::from(index)]))
}

/// Puts `*` on each cell of `text` whose bit is set. Its rows are `pitch` bytes and `stride` words long.
pub fn star(text: &mut [u8], pitch: usize, stars: &[u64], stride: usize) {
    dispatch!(Level::new(), simd => star_with(simd, text, pitch, stars, stride));
}

#[inline(always)]
fn star_with<S: Simd>(simd: S, text: &mut [u8], pitch: usize, stars: &[u64], stride: usize) {
    for (line, words) in text.chunks_exact_mut(pitch).zip(stars.chunks_exact(stride)) {
        let (blocks, tail) = line[..pitch - 1].as_chunks_mut::<64>();
        for (block, &bits) in blocks.iter_mut().zip(words) {
            let starred = mask8x64::from_bitmask(simd, bits);
            starred.select(u8x64::splat(simd, STAR), u8x64::from_slice(simd, block)).store_slice(block);
        }
        ones(words[stride - 1] & lanes::first(tail.len())).for_each(|col| tail[col] = STAR);
    }
}
