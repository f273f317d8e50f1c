//! The lettering of pictures, which is built in so that every machine draws the same bytes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};

use super::shapes::Face;

/// What an SVG asks for. Verdana has nearly the same widths.
pub const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";
/// Bold is the one built-in face struck again this many ems to the right, and half as far up.
const EMBOLDEN: f32 = 0.07;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is well formed")
});

/// A pixel's place, and how much of it is covered.
pub type Speck = (i32, i32, f32);

impl Face {
    fn font(self) -> PxScaleFont<&'static FontRef<'static>> {
        // A scale is the height of a line, not of the em.
        FONT.as_scaled(self.size * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(2048.0))
    }

    fn spread(self) -> f32 {
        if self.bold { self.size * EMBOLDEN } else { 0.0 }
    }

    pub fn advance(self, letter: char) -> f32 {
        self.font().h_advance(FONT.glyph_id(letter)) + self.spread()
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// This face, made smaller if `text` would be wider than `room`.
    pub fn fitted(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// The pixels of a letter that begins at `left` on the baseline.
    pub fn specks(self, letter: char, left: f32) -> Vec<Speck> {
        let strikes = [[0.0, 0.0], [0.5, 0.0], [1.0, 0.0], [0.0, -0.5], [0.5, -0.5], [1.0, -0.5]];
        let mut covers = BTreeMap::<_, f32>::new();
        for [right, down] in strikes.into_iter().take(if self.bold { strikes.len() } else { 1 }) {
            let mut glyph = self.font().scaled_glyph(letter);
            glyph.position = ab_glyph::point(left + right * self.spread(), down * self.spread());
            let Some(outline) = FONT.outline_glyph(glyph) else { break };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let most =
                    covers.entry((corner.y as i32 + y as i32, corner.x as i32 + x as i32)).or_default();
                *most = most.max(cover);
            });
        }
        covers.into_iter().filter(|&(_, cover)| cover > 0.04).map(|((y, x), cover)| (x, y, cover)).collect()
    }
}
