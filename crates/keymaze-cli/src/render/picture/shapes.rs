//! What a picture is made of. Lengths are in pixels, from the top left.

use crate::render::theme::Rgb;

pub type Point = [f32; 2];

/// Shapes on paper, the later over the earlier.
#[derive(Debug)]
pub struct Figure {
    pub width: u32,
    pub height: u32,
    pub paper: Rgb,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    Cells(Cells),
    /// A square with round corners: a disc if `radius` is half of `side`.
    Square {
        centre: Point,
        side: f32,
        radius: f32,
        colour: Rgb,
    },
    /// With round ends and joints.
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Rgb,
    },
    Text(Text),
}

/// A grid of flat squares, on whole pixels.
#[derive(Debug)]
pub struct Cells {
    pub origin: [u32; 2],
    pub side: u32,
    pub cols: usize,
    pub fills: Vec<Rgb>,
    /// Laid on each cell's last row and column of pixels, by [`Cells::RULE_PERCENT`].
    pub rule: Option<Rgb>,
}

impl Cells {
    pub const RULE_PERCENT: u8 = 12;
}

#[derive(Debug)]
pub struct Text {
    /// The left end of the baseline, or its middle if `centred`.
    pub at: Point,
    pub centred: bool,
    pub face: Face,
    pub colour: Rgb,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// The em.
    pub size: f32,
    pub bold: bool,
}
