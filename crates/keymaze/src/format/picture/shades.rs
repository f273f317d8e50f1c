//! Noticing two colours that are plainly different and yet stand for one kind of cell.
//!
//! Light grey is near white, and dark red is red. But whoever paints them beside white or bright red means
//! something else by them.

use crate::Cell;

/// Two shades of one kind of cell. The second is at pixel `x` of the last row.
pub(super) struct Clash {
    pub cell: Cell,
    pub shades: [[u8; 3]; 2],
    pub x: usize,
}

#[derive(Default)]
pub(super) struct Shades {
    /// The darkest and the lightest shade of each kind so far.
    extremes: Vec<(Cell, [[u8; 3]; 2])>,
    pub clash: Option<Clash>,
}

impl Shades {
    pub fn note(&mut self, cell: Cell, rgb: [u8; 3], x: usize) {
        let Some((_, extremes)) = self.extremes.iter_mut().find(|(kind, _)| *kind == cell) else {
            return self.extremes.push((cell, [rgb; 2]));
        };
        // The eye tells light greys apart most easily, and strong colours least.
        let noise = match cell {
            Cell::FLOOR => 32,
            Cell::Wall => 48,
            // Nothing else is near brown, so all its shades are mud.
            Cell::MUD => u8::MAX,
            _ => 64,
        };
        let differs =
            |other: &[u8; 3]| rgb.iter().zip(other).any(|(one, other)| one.abs_diff(*other) > noise);
        if let Some(other) = extremes.iter().copied().find(differs) {
            self.clash.get_or_insert(Clash { cell, shades: [other, rgb], x });
        }
        let mut shades = [extremes[0], extremes[1], rgb];
        shades.sort_by_key(|shade| shade.map(u32::from).iter().sum::<u32>());
        *extremes = [shades[0], shades[2]];
    }
}
