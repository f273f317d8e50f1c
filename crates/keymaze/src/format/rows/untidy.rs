//! Reading one row character by character: to tidy it, or to say what is wrong with it.

use super::Rows;
use super::blanks::SPACE_AS_FLOOR;
use super::form::{Form, Tab};
use super::{advice, foreign};
use crate::Maze;
use crate::format::error::ReadError;
use crate::format::label::{LABEL_BYTES, label};
use crate::format::window::is_blank;
use crate::words::counted;

/// The most text that one row may take: 16 bytes for each cell of the widest maze.
const MAX_ROW_BYTES: usize = 16 * Maze::MAX_SIDE as usize;

const ONE_SYMBOL: &str = "a cell is one symbol: write a cost past 9 as `^`, say, and pass --legend 12=^";

impl Rows<'_> {
    /// Puts the symbols of the row at the cursor into `cells`, and gives the length of its text. A blank
    /// line leaves `cells` empty.
    #[inline(never)]
    pub(super) fn tidy_row(&mut self) -> Result<usize, ReadError> {
        let sets_width = self.size.rows == 0 && self.header.is_none();
        if sets_width {
            self.size.cols = 0;
        }
        let tidied = self.gather().and_then(|form| self.check(&form).map(|()| form.len));
        if sets_width && tidied.is_ok() {
            self.set_width(self.cells.len() as u32);
        }
        tidied.map_err(|error| match self.odd_first_line && self.size.rows <= 1 {
            true => error.fix("a size is written `R C`, and a title needs that line below it"),
            false => error,
        })
    }

    fn gather(&mut self) -> Result<Form, ReadError> {
        let (mut form, cols) = (Form::default(), self.size.cols as usize);
        let mut blanks = 0;
        self.cells.clear();
        while let Some((symbol, len)) = self.window.char_at(form.len)? {
            let at = form.len;
            if self.layout.labelled && label(&self.window.ahead(at + LABEL_BYTES)?[at..]).is_some() {
                break;
            }
            if let Some(byte) =
                self.legend.byte(symbol).filter(|&byte| self.packer.cells[usize::from(byte)].is_some())
            {
                match self.cells.len() {
                    0 => {}
                    _ if form.end < at => form.gap = form.gap.or(Some(form.end)),
                    _ => form.touch = form.touch.or(Some(at)),
                }
                if std::mem::take(&mut blanks) > 1 && !self.cells.is_empty() {
                    form.wide_gap.get_or_insert(form.end..at);
                }
                if self.cells.len() == cols {
                    form.surplus = Some(at);
                }
                self.cells.push(byte);
                form.end = at + len;
            } else if !is_blank(symbol) {
                return Err(self.unknown_symbol(symbol, at, len)?);
            } else if self.layout.one_line && !self.layout.labelled && !self.cells.is_empty() {
                let compact = form.touch.is_some() || self.size.rows > 0 && !self.layout.spaced;
                if compact || self.cells.len() >= cols {
                    break;
                }
            } else {
                blanks += 1;
                form.tabs.extend((symbol == '\t').then_some(Tab { at, cells: self.cells.len() }));
            }
            form.len += len;
            if self.cells.len() > Maze::MAX_SIDE as usize || form.len > MAX_ROW_BYTES {
                let cause = "this row is past the limit of 1 million cells a side";
                return Err(ReadError::new(cause).at(self.window.locate(at..form.len)));
            }
        }
        self.fill_empty_cells(&mut form);
        // Where the space is a symbol, spaces past the width still trail, and too few make a blank line.
        let filled = self.cells.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
        if cols > 0 && filled <= cols {
            self.cells.truncate(if filled == 0 && self.cells.len() < cols { 0 } else { cols });
        }
        Ok(form)
    }

    fn check(&mut self, form: &Form) -> Result<(), ReadError> {
        let here = |cause: &str, span| ReadError::new(cause).at(self.window.locate(span));
        if self.cells.is_empty() {
            return if self.layout.labelled {
                Err(here("this label has no row after it", 0..0))
            } else {
                Ok(())
            };
        }
        if self.size.rows == 0 {
            self.layout.spaced = form.gap.is_some() && form.touch.is_none() && !self.legend.has_space();
        }
        match (form.gap, form.touch, self.layout.spaced) {
            (Some(gap), ..) if self.legend.has_space() => {
                let cause = "there is a blank inside this row that is no plain space";
                return Err(
                    here(cause, gap..gap + 1).fix("replace it with spaces, or put a tab between all cells")
                );
            }
            (Some(gap), Some(_), _) | (Some(gap), None, false) => {
                let spaces = "spaces may separate cells only where they separate all of them";
                let error = here("there is a space inside this row", gap..gap + 1);
                let is_number = |at: usize| self.window.loaded()[at - 1..=at].iter().all(u8::is_ascii_digit);
                let error =
                    if form.touch.is_some_and(is_number) { error.fix_by_command(ONE_SYMBOL) } else { error };
                return Err(error.fix_by_command(SPACE_AS_FLOOR).fix(spaces));
            }
            (None, Some(touch), true) => {
                let cause = "spaces separate the cells of the first row, but not of this one";
                return Err(here(cause, touch..touch + 1).fix_by_command(SPACE_AS_FLOOR));
            }
            _ => {}
        }
        self.note_padding(form)?;
        let (found, cols) = (self.cells.len() as u32, self.size.cols);
        if cols == 0 || found == cols {
            return Ok(());
        }
        let wanted = match self.header {
            Some(_) => format!("the header says {}", counted(cols, "column")),
            None => format!("the first row has {cols}"),
        };
        let cause = format!("row {} has {}, but {wanted}", self.size.rows + 1, counted(found, "cell"));
        let error = ReadError::new(cause).at(self.window.locate(form.surplus.unwrap_or(form.end)..form.end));
        let is_number = found == 1 || self.cells.iter().all(u8::is_ascii_digit);
        let error = match &self.header {
            Some(_) if self.layout.one_line && self.size.rows == 0 && is_number => error
                .fix("the first two numbers of this line were taken for `R C`")
                .fix_by_command(ONE_SYMBOL),
            Some(header) if self.size.rows == 0 && header.size.rows == found => {
                error.fix(format!("the header looks swapped: rows come first, as in `{cols} {found}`"))
            }
            Some(_) if self.size.rows == 0 => {
                error.fix("correct the row or the header: a first line of two numbers is always `R C`")
            }
            _ => error.fix("give every row the same number of cells"),
        };
        let has_blanks = form.gap.is_some() || form.touch.is_none() && !form.tabs.is_empty();
        Err(match (self.legend.has_space(), has_blanks) {
            (true, _) => error.fix("the space is a symbol here, so it counts at the ends of a row too"),
            (false, true) => error.fix_by_command(SPACE_AS_FLOOR),
            (false, false) => error,
        })
    }

    fn unknown_symbol(&mut self, symbol: char, at: usize, len: usize) -> Result<ReadError, ReadError> {
        // What the symbol may stand for is guessed from the rest of the map, as far as it is cheap to read.
        self.window.ahead(2 << 20)?;
        let text = self.window.loaded();
        let [behind, ahead] = [self.window.behind(), text].map(String::from_utf8_lossy);
        let in_map =
            self.header.is_some() || self.layout.labelled || foreign::begins_with_a_row(&behind, &ahead);
        let error = foreign::other_format(text, symbol == char::REPLACEMENT_CHARACTER && len == 1)
            .or_else(|| foreign::separated_cells(&ahead, symbol).filter(|_| self.size.rows == 0))
            .unwrap_or_else(|| advice::unknown_symbol(symbol, &self.census(), in_map));
        Ok(error.at(self.window.locate(at..at + len)))
    }
}
