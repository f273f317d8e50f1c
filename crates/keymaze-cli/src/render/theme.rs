//! Every colour of every form.

use keymaze::Key;
use serde::Serialize;

pub type Rgb = [u8; 3];

/// A place in [`Theme::hues`]. Colour is never the only sign: whatever has a hue also has a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hue(u8);

impl Hue {
    /// The start, and the wave that carries no key.
    pub const PLAIN: Self = Self(0);
    pub const GREEN: Self = Self(1);
    pub const RED: Self = Self(8);

    /// The hue after `count` pick-ups or visits. Red is left to the exit.
    pub fn nth(count: usize) -> Self {
        Self(count.checked_sub(1).map_or(0, |earlier| earlier % 7 + 1) as u8)
    }

    pub fn of(key: Key) -> Self {
        Self::nth(key.index() + 1)
    }
}

/// The value of `--theme`.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum ThemeName {
    #[default]
    Light,
    Dark,
}

impl ThemeName {
    pub fn theme(self) -> &'static Theme {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Theme {
    pub paper: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub wall: Rgb,
    pub floor: Rgb,
    /// The dearest ground. Cheaper ground lies between this and the floor.
    pub rough: Rgb,
    /// Those of the keys are light and dark by turns, so that neighbours differ to every eye.
    pub hues: [Rgb; 9],
}

pub const LIGHT: Theme = Theme {
    paper: hex(0xf7f6f2),
    text: hex(0x1b2030),
    muted: hex(0x5c6478),
    wall: hex(0x30374b),
    floor: hex(0xffffff),
    rough: hex(0x8c4f0c),
    hues: hues([0x1f6fe5, 0x1fc48d, 0xa3125f, 0xf5b000, 0x5a2fd0, 0x3cc6dc, 0x4d7c0f, 0xff9147, 0xd92b2b]),
};

pub const DARK: Theme = Theme {
    paper: hex(0x171b26),
    text: hex(0xeef1f8),
    muted: hex(0x9aa4bb),
    wall: hex(0x090b11),
    floor: hex(0x323b50),
    rough: hex(0xb8702a),
    hues: hues([0x5aa7ff, 0x5cf2c0, 0xe8479c, 0xffd43b, 0x9775fa, 0x7ce8f7, 0x6a9c14, 0xffb27a, 0xff6b6b]),
};

impl Theme {
    pub fn hue(&self, hue: Hue) -> Rgb {
        self.hues[usize::from(hue.0)]
    }

    /// The colour of ground of this [roughness](super::scene::Kind::roughness).
    pub fn ground(&self, roughness: Option<u8>) -> Rgb {
        roughness.map_or(self.wall, |percent| mix(self.floor, self.rough, percent))
    }
}

/// `under` with `percent` of `over` laid on it.
#[inline]
pub fn mix(under: Rgb, over: Rgb, percent: u8) -> Rgb {
    let (kept, added) = (u16::from(100 - percent), u16::from(percent));
    let channel = |at: usize| ((u16::from(under[at]) * kept + u16::from(over[at]) * added) / 100) as u8;
    [channel(0), channel(1), channel(2)]
}

/// Dark or white, whichever is easier to read on `ground`.
pub fn lettering(ground: Rgb) -> Rgb {
    if lightness(ground) > 1350 { LIGHT.text } else { LIGHT.floor }
}

/// From 0 for black to 2550 for white.
fn lightness(colour: Rgb) -> u32 {
    let [red, green, blue] = colour.map(u32::from);
    3 * red + 6 * green + blue
}

const fn hex(colour: u32) -> Rgb {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

const fn hues([a, b, c, d, e, f, g, h, i]: [u32; 9]) -> [Rgb; 9] {
    [hex(a), hex(b), hex(c), hex(d), hex(e), hex(f), hex(g), hex(h), hex(i)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_keys_differ_in_lightness() {
        for theme in [LIGHT, DARK] {
            for count in 0..7 {
                let [one, next] = [count, count + 1].map(|count| lightness(theme.hue(Hue::nth(count))));
                assert!(one.abs_diff(next) >= 350, "{one} and {next} after {count} keys");
            }
        }
    }
}
