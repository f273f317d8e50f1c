//! Which cell a colour stands for.
//!
//! Paint programs disagree on what "green" or "brown" is by more than any fixed distance would forgive, but
//! they agree on the hue. So a colour is named by its hue, if it is strong enough to have one.

use crate::Cell;

/// The cell that is painted in this colour, for the maze problem or the rover's.
pub(super) fn cell(rgb: [u8; 3], rover: bool) -> Option<Cell> {
    let [red, green, blue] = rgb.map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = most - least;
    if most <= 72 && chroma <= 40 {
        return Some(Cell::Wall);
    }
    if least >= 208 && chroma <= 32 {
        return Some(Cell::FLOOR);
    }
    if most < 80 || 100 * chroma < 35 * most {
        return None;
    }
    let hue = match most {
        _ if most == red => 60 * (green - blue) / chroma,
        _ if most == green => 120 + 60 * (blue - red) / chroma,
        _ => 240 + 60 * (red - green) / chroma,
    };
    let saturation = 100 * chroma / most;
    // The colour that the web calls brown has the hue of red.
    let web_brown = (red - 165).abs().max((green - 42).abs()).max((blue - 42).abs()) <= 10;
    let bright_red = most >= 170 && saturation >= 55 || most >= 120 && saturation >= 85;
    match hue {
        _ if web_brown => (!rover).then_some(Cell::MUD),
        -15..=13 if bright_red => Some(if rover { Cell::Hazard } else { Cell::Exit }),
        14..=45 if most <= 210 && !rover => Some(Cell::MUD),
        85..=165 => Some(Cell::Start),
        190..=255 if rover => Some(Cell::Exit),
        _ => None,
    }
}

/// The colour as it shows on white paper.
pub(super) fn on_white([red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
    [red, green, blue].map(|light| 255 - (u32::from(255 - light) * u32::from(alpha) / 255) as u8)
}

/// The colour as paint programs write it.
pub(super) fn code([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// The name of the colour that stands for `cell`.
pub(super) fn name(cell: Cell, rover: bool) -> &'static str {
    match cell {
        Cell::Wall => "black",
        Cell::FLOOR => "white",
        Cell::Start => "green",
        Cell::Exit if rover => "blue",
        Cell::Exit | Cell::Hazard => "red",
        _ => "brown",
    }
}

/// The colours that have a meaning, for an error.
pub(super) fn names(rover: bool) -> &'static str {
    match rover {
        true => "black shelves, white floor, a green start, blue inputs and red outputs",
        false => "black walls, white floor, a green start, red exits and brown mud",
    }
}
