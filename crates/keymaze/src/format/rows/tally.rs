//! Keeping count of starts and letters while the text of their row is still there to be shown.

use crate::format::error::{Location, ReadError};
use crate::format::legend::Legend;
use crate::format::window::{Window, first_char};
use crate::{Cell, KeySet, Pos};

#[derive(Default)]
pub(super) struct Tally {
    start: Option<Pos>,
    pub keys: KeySet,
    doors: KeySet,
    /// The first place of each letter that needs a partner.
    letters: Vec<(Cell, Location)>,
}

impl Tally {
    /// Counts the `marks` of the row at the cursor.
    #[inline(never)]
    pub fn count(
        &mut self,
        marks: &[(Pos, Cell)],
        window: &Window,
        legend: &Legend,
    ) -> Result<(), ReadError> {
        for &(pos, cell) in marks {
            let (key, kinds) = match cell {
                Cell::Key(key) => (key, &mut self.keys),
                Cell::Door(key) => (key, &mut self.doors),
                Cell::Start => {
                    let Some(first) = self.start.replace(pos) else { continue };
                    let error = ReadError::new(format!("there are two starts, at {first} and {pos}"));
                    return Err(error.at(locate(pos.col, window, legend)).fix("keep one"));
                }
                _ => continue,
            };
            if !kinds.contains(key) && legend.needs_partner(key) {
                self.letters.push((cell, locate(pos.col, window, legend)));
            }
            *kinds = kinds.with(key);
        }
        Ok(())
    }

    /// The first letter that needs a partner and has none.
    pub fn lone_letter(&self) -> Option<&(Cell, Location)> {
        let paired = |key| self.keys.contains(key) && self.doors.contains(key);
        self.letters
            .iter()
            .find(|(cell, _)| matches!(*cell, Cell::Key(key) | Cell::Door(key) if !paired(key)))
    }
}

/// The place of a cell of the row at the cursor.
#[cold]
fn locate(col: u32, window: &Window, legend: &Legend) -> Location {
    let (text, mut offset) = (window.loaded(), 0);
    let characters = std::iter::from_fn(|| {
        let (symbol, len) = first_char(&text[offset..])?;
        offset += len;
        Some((symbol, offset - len..offset))
    });
    let mut cells = characters.filter(|(symbol, _)| legend.cell(*symbol).is_some());
    window.locate(cells.nth(col as usize).map_or(0..0, |(_, span)| span))
}
