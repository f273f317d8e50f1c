//! Where a picture's panels and words go. It is the same for every tick, so a GIF's frames line up.

use anyhow::ensure;

use super::Style;
use super::panel::Pen;
use super::shapes::{Face, Figure, Item, Point, Text};
use crate::render::playhead::Playhead;
use crate::render::scene::{Label, Scene, number};
use crate::render::theme::{Rgb, Theme, mix};
use crate::render::wrap::wrap;

const MARGIN: u32 = 20;
/// The room of a panel's title and status, and of its caption.
const HEAD: u32 = 52;
const FOOT: u32 = 28;
const LINE: u32 = 22;
const TITLE: Face = Face { size: 17.0, bold: true };
const BODY: Face = Face { size: 14.0, bold: false };
/// A GIF counts pixels in 16 bits, and few viewers open a longer PNG.
const MAX_SIDE: u64 = 65_535;

#[derive(Debug)]
pub struct Layout<'s> {
    scene: &'s Scene,
    pub theme: &'static Theme,
    cell: u32,
    /// How many times the words are enlarged, since a large picture is first seen scaled down.
    zoom: u32,
    /// The top left of each panel.
    corners: Vec<[u32; 2]>,
    column: u32,
    /// The top of the key to the layers, if there is one.
    key_top: Option<u32>,
    verdict: Vec<String>,
    verdict_top: u32,
    pub width: u32,
    pub height: u32,
}

impl<'s> Layout<'s> {
    /// A picture that stops before the end leaves no room for the verdict.
    pub fn new(scene: &'s Scene, style: &Style, last_tick: u64, max_pixels: u64) -> anyhow::Result<Self> {
        let (size, panels) = (scene.board.size, scene.panels.len() as u32);
        let (across, fitting) = arrange(scene, max_pixels);
        let cell = style.cell.unwrap_or(fitting);
        let zoom = (size.rows.min(size.cols) * cell / 1000).clamp(1, 8);
        let (body, line) = (enlarged(BODY, zoom), LINE * zoom);

        let titled = !scene.panels[0].title.is_empty();
        let words = match scene.panels[0].label {
            // The whole key to the products fits in this.
            Label::Product => 416,
            _ if titled => 400,
            _ => (BODY.width(&scene.verdict) as u32 + 1).min(400),
        };
        let column = (size.cols * cell).max(words * zoom);
        let row = size.rows * cell + if titled { (HEAD + FOOT) * zoom } else { 0 };
        let corner =
            |panel| [MARGIN + panel % across * (column + MARGIN), MARGIN + panel / across * (row + 12)];
        let width = across * (column + MARGIN) + MARGIN;
        let bottom = corner(panels - 1)[1] + row;
        let key_top = (scene.layers.len() > 1).then_some(bottom + 8);
        let verdict_top = key_top.map_or(bottom, |top| top + line) + 8;
        let verdict = if last_tick < scene.clock.end { "" } else { &scene.verdict };
        let verdict = wrap(verdict, |words| body.width(words) <= (width - 2 * MARGIN) as f32);
        let height = verdict_top + verdict.len() as u32 * line + MARGIN - 8;
        ensure!(
            u64::from(width) * u64::from(height) <= max_pixels && u64::from(width.max(height)) <= MAX_SIDE,
            "a picture of {width} by {height} pixels is past the limit of {} in all and {} a side: {}",
            number(max_pixels),
            number(MAX_SIDE),
            if cell > 1 { "pass a smaller --cell" } else { "--put draws the route on a map of any size" },
        );
        let (theme, corners) = (style.theme.unwrap_or_default().theme(), (0..panels).map(corner).collect());
        Ok(Self { scene, theme, cell, zoom, corners, column, key_top, verdict, verdict_top, width, height })
    }

    /// Moves the playheads to `tick`, and draws them.
    pub fn figure(&self, playheads: &mut [Playhead], tick: u64) -> Figure {
        let Self { scene, theme, cell, zoom, .. } = *self;
        let mut items = Vec::new();
        for (playhead, &[left, mut top]) in playheads.iter_mut().zip(&self.corners) {
            playhead.seek(tick, None);
            if !playhead.panel.title.is_empty() {
                let mut line = |down: u32, face: Face, colour, words: &str| {
                    let face = enlarged(face, zoom).fitted(words, self.column as f32);
                    items.push(text([left as f32, (top + down) as f32], face, colour, words));
                };
                line(16 * zoom, TITLE, theme.text, &playhead.panel.title);
                line(39 * zoom, BODY, theme.text, &playhead.status());
                line(
                    (HEAD + 21) * zoom + scene.board.size.rows * cell,
                    BODY,
                    theme.muted,
                    playhead.caption(),
                );
                top += HEAD * zoom;
            }
            Pen { items: &mut items, theme, origin: [left, top], cell }.panel(playhead);
        }
        if let Some(top) = self.key_top {
            self.key(&mut items, top as f32);
        }
        // The verdict would spoil a GIF if it came before the end.
        for (line, words) in self.verdict.iter().enumerate().filter(|_| tick >= scene.clock.end) {
            let at = [MARGIN as f32, (self.verdict_top + (line as u32 * LINE + 15) * zoom) as f32];
            items.push(text(at, enlarged(BODY, zoom), theme.text, words));
        }
        Figure { width: self.width, height: self.height, paper: theme.paper, items }
    }

    /// A swatch and a name for as many layers as fit on a line.
    fn key(&self, items: &mut Vec<Item>, top: f32) {
        let (theme, unit, mut left) = (self.theme, self.zoom as f32, MARGIN as f32);
        let face = enlarged(BODY, self.zoom);
        let words = |left, words: &str| text([left, top + 15.0 * unit], face, theme.muted, words);
        if self.scene.panels[0].label == Label::Product {
            items.push(words(left, "Product:"));
            left += face.width("Product:  ").round();
        }
        for layer in &self.scene.layers {
            let right = left + 18.0 * unit + face.width(&layer.name);
            if right > (self.width - MARGIN) as f32 {
                return items.push(words(left - 6.0, "…"));
            }
            let (centre, hue) = ([left + 7.0 * unit, top + 10.0 * unit], theme.hue(layer.hue));
            for (side, radius, colour) in
                [(14.0, 4.0, hue), (10.0, 2.0, mix(theme.floor, hue, layer.tints[1]))]
            {
                items.push(Item::Square { centre, side: side * unit, radius: radius * unit, colour });
            }
            items.push(words(left + 18.0 * unit, &layer.name));
            left = right.round() + 12.0 * unit;
        }
    }
}

fn enlarged(face: Face, zoom: u32) -> Face {
    Face { size: face.size * zoom as f32, ..face }
}

/// How many panels go side by side, and the side of a cell at which they fill a screen.
fn arrange(scene: &Scene, max_pixels: u64) -> (u32, u32) {
    const SCREEN: u32 = 960;
    const LARGEST: u32 = 52;
    let (size, panels) = (scene.board.size, scene.panels.len() as u32);
    let fit = |across: u32| {
        (SCREEN / (size.cols * across)).min(SCREEN / (size.rows * (panels / across))).min(LARGEST)
    };
    // Side by side is easier to compare, so it may cost a fifth of the size.
    let across = if 5 * fit(panels) >= 4 * fit(1) { panels } else { 1 };
    let pixels_a_cell = max_pixels / (size.cells() * u64::from(panels));
    let least = match scene.panels[0].label {
        Label::Product => (pixels_a_cell / 2).isqrt().min(LARGEST.into()) as u32,
        _ if pixels_a_cell >= 32 => 2,
        _ => 1,
    };
    (across, fit(across).max(least))
}

fn text(at: Point, face: Face, colour: Rgb, words: &str) -> Item {
    Item::Text(Text { at, centred: false, face, colour, text: words.into() })
}
