//! Turning a PNG's raw rows into one symbol a pixel.
//!
//! Naming a colour is slow, so it is done once for each colour. A pixel of a byte or less is looked up in a
//! table of all 256 bytes, which gives up to eight pixels at once. Wider ones go through a small cache.

use png::{ColorType, Info};

use super::colour;
use super::shades::Shades;
use crate::format::Legend;

/// The symbol of a colour that stands for no cell.
pub(super) const STRANGE: u8 = b'?';

pub(super) struct Painter<'l> {
    legend: &'l Legend,
    color_type: ColorType,
    depth: usize,
    palette: Vec<u8>,
    /// The alpha of each palette entry, or the one raw pixel that is transparent.
    transparency: Vec<u8>,
    by_byte: [[u8; 8]; 256],
    /// The bytes whose colours `shades` has seen. A palette may hold many that the picture does not use.
    noted: [bool; 256],
    cache: [(u64, u8); 256],
    width: usize,
    pub shades: Shades,
}

impl<'l> Painter<'l> {
    pub fn new(info: &Info, legend: &'l Legend) -> Self {
        let mut painter = Self {
            legend,
            color_type: info.color_type,
            depth: info.bit_depth as usize,
            palette: info.palette.as_deref().unwrap_or_default().into(),
            transparency: info.trns.as_deref().unwrap_or_default().into(),
            by_byte: [[STRANGE; 8]; 256],
            noted: [false; 256],
            cache: [(0, STRANGE); 256],
            width: info.width as usize,
            shades: Shades::default(),
        };
        let bits = painter.bits();
        // Each slot begins with a key that belongs in another, so that every colour misses once.
        painter.cache[0].0 = 1;
        if bits <= 8 {
            let by_value: Vec<_> =
                (0..1u16 << bits).map(|value| painter.symbol(&[(value << (8 - bits)) as u8], 0)).collect();
            for (byte, symbols) in (0..=u8::MAX).zip(&mut painter.by_byte) {
                (0..8 / bits).for_each(|x| symbols[x] = by_value[usize::from(sample(&[byte], x, bits))]);
            }
        }
        painter
    }

    fn bits(&self) -> usize {
        self.depth * self.color_type.samples()
    }

    /// Fills `symbols`, which has room for seven more than the row's pixels.
    pub fn paint(&mut self, raw: &[u8], symbols: &mut [u8]) {
        match self.bits() {
            1 => self.packed::<8>(raw, symbols),
            2 => self.packed::<4>(raw, symbols),
            4 => self.packed::<2>(raw, symbols),
            8 => self.packed::<1>(raw, symbols),
            16 => self.cached::<2>(raw, symbols),
            24 => self.cached::<3>(raw, symbols),
            32 => self.cached::<4>(raw, symbols),
            48 => self.cached::<6>(raw, symbols),
            _ => self.cached::<8>(raw, symbols),
        }
    }

    fn packed<const PIXELS: usize>(&mut self, raw: &[u8], symbols: &mut [u8]) {
        for (at, (&byte, symbols)) in raw.iter().zip(symbols.as_chunks_mut::<PIXELS>().0).enumerate() {
            if !self.noted[usize::from(byte)] {
                let end = (at + 1) * PIXELS;
                (at * PIXELS..end.min(self.width)).for_each(|x| self.note(raw, x));
                self.noted[usize::from(byte)] = end <= self.width;
            }
            symbols.copy_from_slice(&self.by_byte[usize::from(byte)][..PIXELS]);
        }
    }

    fn cached<const BYTES: usize>(&mut self, raw: &[u8], symbols: &mut [u8]) {
        for (x, (pixel, symbol)) in raw.as_chunks::<BYTES>().0.iter().zip(symbols).enumerate() {
            let mut bytes = [0; 8];
            bytes[..BYTES].copy_from_slice(pixel);
            let key = u64::from_le_bytes(bytes);
            let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize;
            if self.cache[slot].0 != key {
                self.cache[slot] = (key, self.symbol(pixel, 0));
                self.note(raw, x);
            }
            *symbol = self.cache[slot].1;
        }
    }

    #[cold]
    fn note(&mut self, raw: &[u8], x: usize) {
        let rgb = self.rgb(raw, x);
        if let Some(cell) = colour::cell(rgb, self.legend.is_rover()) {
            self.shades.note(cell, rgb, x);
        }
    }

    #[cold]
    fn symbol(&self, raw: &[u8], x: usize) -> u8 {
        let cell = colour::cell(self.rgb(raw, x), self.legend.is_rover());
        cell.and_then(|cell| self.legend.byte_for(cell)).unwrap_or(STRANGE)
    }

    /// The colour of pixel `x` of a raw row.
    pub fn rgb(&self, raw: &[u8], x: usize) -> [u8; 3] {
        let (depth, samples) = (self.depth, self.color_type.samples());
        let value = |channel| sample(raw, x * samples + channel, depth);
        let light = |channel| value(channel) * (255 / ((1u16 << depth.min(8)) - 1) as u8);
        let keyed_out = match depth {
            ..8 => self.transparency == [value(0)],
            _ => self.transparency == raw[x * self.bits() / 8..][..self.bits() / 8],
        };
        let alpha = if keyed_out { 0 } else { 255 };
        colour::on_white(match self.color_type {
            ColorType::Grayscale => [light(0), light(0), light(0), alpha],
            ColorType::GrayscaleAlpha => [light(0), light(0), light(0), light(1)],
            ColorType::Rgb => [light(0), light(1), light(2), alpha],
            ColorType::Rgba => [light(0), light(1), light(2), light(3)],
            ColorType::Indexed => {
                let index = usize::from(value(0));
                // Viewers show an index past the palette as black.
                let [red, green, blue] = self.palette.as_chunks().0.get(index).copied().unwrap_or([0; 3]);
                [red, green, blue, self.transparency.get(index).copied().unwrap_or(255)]
            }
        })
    }
}

/// Sample number `index` of a raw row, or its high byte.
fn sample(raw: &[u8], index: usize, depth: usize) -> u8 {
    let bit = index * depth;
    raw[bit / 8] << (bit % 8) >> 8usize.saturating_sub(depth)
}
