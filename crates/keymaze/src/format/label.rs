//! The labels that a rover's rows may have.

use super::error::ReadError;
use super::rows::Rows;
use super::window::{first_char, is_blank};

/// The number and the length of a label such as `Row 12:` at the start of `text`.
pub(super) fn label(text: &[u8]) -> Option<(u64, usize)> {
    let text = &text[..text.len().min(LABEL_BYTES)];
    text.get(..3).filter(|word| word.eq_ignore_ascii_case(b"row"))?;
    let colon = text.iter().position(|&byte| matches!(byte, b':' | b'\n' | b'\r'))?;
    let number = std::str::from_utf8(&text[3..colon]).ok()?.trim().parse().ok()?;
    (text[colon] == b':').then_some((number, colon + 1))
}

/// No label is longer.
pub(super) const LABEL_BYTES: usize = 24;

impl Rows<'_> {
    /// Moves past the row's label, if the rows have them. Gives `false` after a blank instead.
    #[inline(never)]
    pub fn skip_label(&mut self) -> Result<bool, ReadError> {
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
