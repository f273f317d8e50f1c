//! Rows that begin with a label, which must count up.

use super::Rows;
use crate::format::error::ReadError;
use crate::format::label::{LABEL_BYTES, label};
use crate::format::window::{first_char, is_blank};

impl Rows<'_> {
    /// Moves past the row's label, if the rows have them. Gives `false` after a blank instead.
    #[inline(never)]
    pub(super) fn skip_label(&mut self) -> Result<bool, ReadError> {
        let text = self.window.ahead(LABEL_BYTES)?;
        let Some((number, len)) = label(text) else {
            return match first_char(text) {
                // This tab may end an empty cell.
                Some(('\t', _)) if self.legend.has_space() && !self.layout.labelled => Ok(true),
                Some((blank, len))
                    if is_blank(blank) && (self.layout.labelled || self.legend.cell(blank).is_none()) =>
                {
                    self.window.advance(len);
                    Ok(false)
                }
                _ if !self.layout.labelled => Ok(true),
                _ => Err(ReadError::new("this row has no label, though the rows above it do")
                    .at(self.window.locate(0..1))
                    .fix(format!("begin it with `Row {}:`", self.first_label + u64::from(self.size.rows)))),
            };
        };
        if self.size.rows == 0 {
            (self.layout.labelled, self.first_label) = (true, number.min(1));
        }
        let expected = self.first_label + u64::from(self.size.rows);
        if number != expected {
            return Err(ReadError::new(format!("row {number} stands where row {expected} belongs"))
                .at(self.window.locate(0..len))
                .fix("give every row once, in order"));
        }
        let blanks = self.blanks_at(len)?;
        self.window.advance(len + if self.legend.has_space() { blanks.min(1) } else { blanks });
        Ok(true)
    }
}
