//! Shapes into pixels. An edge is smoothed by its distance from each pixel's centre.

use rustc_hash::FxHashMap;

use super::font::Speck;
use super::shapes::{Cells, Figure, Item, Point, Text};
use crate::render::theme::{Rgb, mix};

/// Letters are placed to a quarter of a pixel across.
const PHASES: f32 = 4.0;
/// Edges take this many shades, so that a GIF frame seldom needs more colours than it may have.
const SHADES: f32 = 10.0;

#[derive(Debug)]
pub struct Raster {
    width: usize,
    pub pixels: Vec<Rgb>,
    /// The inked pixels of each letter drawn so far, by size, weight and phase.
    letters: FxHashMap<(char, u32, bool, u8), Vec<Speck>>,
}

impl Raster {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width: width as usize,
            pixels: vec![[0; 3]; width as usize * height as usize],
            letters: FxHashMap::default(),
        }
    }

    pub fn paint(&mut self, figure: &Figure) {
        let blank = vec![figure.paper; self.width];
        self.pixels.chunks_exact_mut(self.width).for_each(|row| row.copy_from_slice(&blank));
        for item in &figure.items {
            match *item {
                Item::Cells(ref cells) => self.cells(cells),
                Item::Square { centre: [x, y], side, radius, colour } => {
                    let flat = side / 2.0 - radius;
                    self.around([x - flat, y - flat], [x + flat, y + flat], radius, colour, |[px, py]| {
                        [((px - x).abs() - flat).max(0.0), ((py - y).abs() - flat).max(0.0)]
                    });
                }
                Item::Line { ref points, width, colour } => {
                    points.windows(2).for_each(|pair| self.segment(pair[0], pair[1], width, colour));
                }
                Item::Text(ref text) => self.text(text),
            }
        }
    }

    fn cells(&mut self, cells: &Cells) {
        let (side, [left, top]) = (cells.side as usize, cells.origin.map(|at| at as usize));
        let ruled = |fill| cells.rule.map_or(fill, |rule| mix(fill, rule, Cells::RULE_PERCENT));
        let length = cells.cols * side;
        for (row, fills) in cells.fills.chunks_exact(cells.cols).enumerate() {
            let (width, first) = (self.width, (top + row * side) * self.width + left);
            if side == 1 {
                self.pixels[first..][..length].copy_from_slice(fills);
                continue;
            }
            for (pixels, &fill) in self.pixels[first..][..length].chunks_exact_mut(side).zip(fills) {
                pixels.fill(fill);
                pixels[side - 1] = ruled(fill);
            }
            (1..side).for_each(|line| self.pixels.copy_within(first..first + length, first + line * width));
            if cells.rule.is_some() {
                let last = &mut self.pixels[first + (side - 1) * width..][..length];
                last.chunks_exact_mut(side).zip(fills).for_each(|(pixels, &fill)| pixels.fill(ruled(fill)));
            }
        }
    }

    fn segment(&mut self, [x, y]: Point, [to_x, to_y]: Point, width: f32, colour: Rgb) {
        let (dx, dy) = (to_x - x, to_y - y);
        let squared = (dx * dx + dy * dy).max(f32::MIN_POSITIVE);
        self.around(
            [x.min(to_x), y.min(to_y)],
            [x.max(to_x), y.max(to_y)],
            width / 2.0,
            colour,
            |[px, py]| {
                let along = (((px - x) * dx + (py - y) * dy) / squared).clamp(0.0, 1.0);
                [px - x - along * dx, py - y - along * dy]
            },
        );
    }

    /// Fills all within `radius` of a shape that lies between `low` and `high`. `gap` leads to it from a point.
    fn around(&mut self, low: Point, high: Point, radius: f32, colour: Rgb, gap: impl Fn(Point) -> Point) {
        let span = |axis: usize| (low[axis] - radius - 1.0) as i32..=(high[axis] + radius + 1.0) as i32;
        for y in span(1) {
            for x in span(0) {
                let [dx, dy] = gap([x as f32 + 0.5, y as f32 + 0.5]);
                let cover = radius + 0.5 - (dx * dx + dy * dy).sqrt();
                blend(&mut self.pixels, self.width, (x, y, cover), colour);
            }
        }
    }

    fn text(&mut self, Text { at: [x, y], centred, face, colour, text }: &Text) {
        let mut pen = if *centred { x - face.width(text) / 2.0 } else { *x };
        for letter in text.chars() {
            let phase = ((pen - pen.floor()) * PHASES) as u8;
            let specks = self
                .letters
                .entry((letter, face.size.to_bits(), face.bold, phase))
                .or_insert_with(|| face.specks(letter, f32::from(phase) / PHASES));
            for &(right, down, cover) in &*specks {
                let speck = (pen.floor() as i32 + right, y.round() as i32 + down, cover);
                blend(&mut self.pixels, self.width, speck, *colour);
            }
            pen += face.advance(letter);
        }
    }
}

#[inline]
fn blend(pixels: &mut [Rgb], width: usize, (x, y, cover): Speck, colour: Rgb) {
    if cover > 0.0
        && (0..width as i32).contains(&x)
        && y >= 0
        && let Some(pixel) = pixels.get_mut(y as usize * width + x as usize)
    {
        *pixel = mix(*pixel, colour, (cover.min(1.0) * SHADES + 0.5) as u8 * (100.0 / SHADES) as u8);
    }
}
