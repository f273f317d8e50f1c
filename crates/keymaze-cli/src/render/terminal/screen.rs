//! A screenful of characters, and the escapes that show it.

use std::fmt::Write;

use crate::render::theme::{Rgb, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub letter: char,
    pub ink: Rgb,
    pub ground: Rgb,
    pub bold: bool,
}

/// The colours that the terminal takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    None,
    Indexed,
    True,
}

#[derive(Debug)]
pub struct Screen {
    pub cols: usize,
    pub rows: usize,
    depth: Depth,
    glyphs: Vec<Glyph>,
}

impl Screen {
    pub fn new((cols, rows): (u16, u16), theme: &Theme) -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let depth = match (variable("NO_COLOR").is_empty(), variable("COLORTERM").as_str()) {
            (false, _) => Depth::None,
            (true, "truecolor" | "24bit") => Depth::True,
            (true, _) => Depth::Indexed,
        };
        // A pseudo-terminal may have been given no size.
        let (cols, rows) = if cols.min(rows) == 0 { (80, 24) } else { (cols.into(), rows.into()) };
        let blank = Glyph { letter: ' ', ink: theme.text, ground: theme.paper, bold: false };
        Self { cols, rows, depth, glyphs: vec![blank; cols * rows] }
    }

    pub fn has_colour(&self) -> bool {
        self.depth != Depth::None
    }

    /// What falls off the screen is dropped.
    pub fn put(&mut self, col: usize, row: usize, glyph: Glyph) {
        if col < self.cols && row < self.rows {
            self.glyphs[row * self.cols + col] = glyph;
        }
    }

    /// Writes `text` in the manner of `pen`, and gives the column after it.
    pub fn write(&mut self, mut col: usize, row: usize, text: &str, pen: Glyph) -> usize {
        for letter in text.chars() {
            // A file's name must not reach the terminal as a command.
            self.put(col, row, Glyph { letter: if letter.is_control() { '?' } else { letter }, ..pen });
            col += 1;
        }
        col
    }

    /// The escapes that redraw each row that differs from `old`.
    pub fn changes_from(&self, old: Option<&Self>) -> String {
        let old = old.filter(|old| (old.cols, old.rows) == (self.cols, self.rows));
        let mut escapes = String::new();
        for (row, glyphs) in self.glyphs.chunks_exact(self.cols).enumerate() {
            if old.is_some_and(|old| old.glyphs[row * self.cols..][..self.cols] == *glyphs) {
                continue;
            }
            let _ = write!(escapes, "\x1b[{};1H", row + 1);
            for run in glyphs.chunk_by(|one, next| Glyph { letter: next.letter, ..*one } == *next) {
                let style = self.style(run[0]);
                let _ = write!(escapes, "{style}");
                escapes.extend(run.iter().map(|glyph| glyph.letter));
                let _ = write!(escapes, "{style:#}");
            }
        }
        escapes
    }

    fn style(&self, glyph: Glyph) -> anstyle::Style {
        let colour = |rgb @ [red, green, blue]: Rgb| match self.depth {
            Depth::None => None,
            Depth::Indexed => Some(anstyle::Ansi256Color(indexed(rgb)).into()),
            Depth::True => Some(anstyle::RgbColor(red, green, blue).into()),
        };
        let style = anstyle::Style::new().fg_color(colour(glyph.ink)).bg_color(colour(glyph.ground));
        if glyph.bold { style.bold() } else { style }
    }
}

/// A near colour of xterm's 256. A tint is kept a colour even where a grey is nearer, or the waves would vanish.
fn indexed(rgb: Rgb) -> u8 {
    let [least, most] = [rgb.iter().min(), rgb.iter().max()].map(|level| level.copied().unwrap_or(0));
    // Mud under the first wave mixes to a middle grey, which would pass for the dark theme's floor.
    if most - least <= 36 && !(96..128).contains(&most) {
        let grey = ((u16::from(least) + u16::from(most)) / 2).saturating_sub(3) / 10;
        return if grey > 23 { 231 } else { 232 + grey as u8 };
    }
    let step = |level: u8| if level < 75 { 0 } else { (level.max(75) - 35) / 40 };
    let mut steps = rgb.map(step);
    if steps == [steps[0]; 3] {
        steps =
            rgb.map(|level| if level == least { step(level).saturating_sub(1) } else { step(level).max(1) });
    }
    16 + 36 * steps[0] + 6 * steps[1] + steps[2]
}

#[cfg(test)]
mod tests {
    use keymaze::Cell;

    use super::*;
    use crate::render::scene::Kind;
    use crate::render::theme::{DARK, Hue, mix};

    #[test]
    fn in_256_colours_mud_under_the_first_wave_is_no_grey() {
        let [floor, mud] = [Cell::FLOOR, Cell::MUD].map(|cell| DARK.ground(Kind::of(cell).roughness));
        let covered = |ground| indexed(mix(ground, DARK.hue(Hue::PLAIN), 30));
        assert!(indexed(floor) >= 232 && covered(mud) < 231);
        assert!(covered(mud) != covered(floor) && covered(mud) != indexed(mud));
    }
}
