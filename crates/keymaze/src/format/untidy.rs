//! Reading one row character by character: to tidy it, or to say what is wrong with it.

use super::advice;
use super::error::{ReadError, counted};
use super::label::{LABEL_BYTES, label};
use super::rows::Rows;
use super::window::is_blank;
use crate::Maze;

/// The most text that one row may take: 16 bytes for each cell of the widest maze.
const MAX_ROW_BYTES: usize = 16 * Maze::MAX_SIDE as usize;

const SPACE_AS_FLOOR: &str = "if spaces are floor, pass --legend 'floor= '";

/// What a row's text is like. The numbers are offsets in it.
#[derive(Default)]
struct Form {
    len: usize,
    /// The first blank between two cells.
    gap: Option<usize>,
    /// The first cell that touches the one before it.
    touch: Option<usize>,
    /// The first cell past the known width, and the end of the last cell.
    surplus: Option<usize>,
    end: usize,
}

impl Rows<'_> {
    /// Puts the symbols of the row at the cursor into `cells`, and gives the length of its text. A blank
    /// line leaves `cells` empty.
    #[inline(never)]
    pub fn tidy_row(&mut self) -> Result<usize, ReadError> {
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
            }
            form.len += len;
            if self.cells.len() > Maze::MAX_SIDE as usize || form.len > MAX_ROW_BYTES {
                let cause = "this row is past the limit of 1 million cells a side";
                return Err(ReadError::new(cause).at(self.window.locate(at..form.len)));
            }
        }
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
            (Some(gap), Some(_), _) | (Some(gap), None, false) => {
                let spaces = "spaces may separate cells only where they separate all of them";
                return Err(here("there is a space inside this row", gap..gap + 1)
                    .fix(SPACE_AS_FLOOR)
                    .fix(spaces));
            }
            (None, Some(touch), true) => {
                let cause = "spaces separate the cells of the first row, but not of this one";
                return Err(here(cause, touch..touch + 1).fix(SPACE_AS_FLOOR));
            }
            _ => {}
        }
        let (found, cols) = (self.cells.len() as u32, self.size.cols);
        if cols == 0 || found == cols {
            return Ok(());
        }
        let wanted = match self.header {
            Some(_) => format!("the header says {}", counted(cols, "column")),
            None => format!("the first row has {cols}"),
        };
        let cause = format!("row {} has {}, but {wanted}", self.size.rows + 1, counted(found, "cell"));
        let error = here(&cause, form.surplus.unwrap_or(form.end)..form.end);
        let error = match &self.header {
            Some(header) if self.size.rows == 0 && header.size.rows == found => {
                error.fix(format!("the header looks swapped: rows come first, as in `{cols} {found}`"))
            }
            Some(_) if self.size.rows == 0 => {
                error.fix("correct the row or the header: a first line of two numbers is always `R C`")
            }
            _ => error.fix("give every row the same number of cells"),
        };
        Err(match (self.legend.has_space(), form.gap) {
            (true, _) => error.fix("the space is a symbol here, so it counts at the ends of a row too"),
            (false, Some(_)) => error.fix(SPACE_AS_FLOOR),
            (false, None) => error,
        })
    }

    fn unknown_symbol(&mut self, symbol: char, at: usize, len: usize) -> Result<ReadError, ReadError> {
        // What the symbol may stand for is guessed from the rest of the map, as far as it is cheap to read.
        self.window.ahead(2 << 20)?;
        let text = self.window.loaded();
        let error = advice::other_format(text, symbol, len)
            .unwrap_or_else(|| advice::unknown_symbol(symbol, &self.census()));
        Ok(error.at(self.window.locate(at..at + len)))
    }
}
