//! Telling blanks that separate cells from blanks that are cells.
//!
//! Blank floor must never vanish. With `R C` it cannot, since its row would come up short. Without, a blank
//! that no separator needs is taken for padding only if the map writes its floor with a symbol.

use super::Rows;
use super::form::{Form, Tab};
use crate::format::error::{Location, ReadError};
use crate::{Cell, Maze};

pub(super) const SPACE_AS_FLOOR: &str = "if blanks are floor, pass --legend 'floor= '";
const WRITE_FLOOR: &str = "or fill each empty cell, and leave one space or one tab between cells";

/// What the rows so far have shown of blanks that may be cells.
#[derive(Default)]
pub(super) struct Padding {
    /// The first blank that no separator needs.
    first: Option<Location>,
    /// Whether tabs end the cells, so that a tab before or after a row may end an empty one.
    tabbed: bool,
}

impl Rows<'_> {
    /// Where the space is a symbol, puts one in each empty cell of a row that tabs separate.
    pub(super) fn fill_empty_cells(&mut self, form: &mut Form) {
        if !self.legend.has_space() || form.touch.is_some() || form.tabs.is_empty() {
            return;
        }
        let bounds = || form.tabs.iter().map(|tab| tab.cells);
        let fields = [0].into_iter().chain(bounds()).zip(bounds().chain([self.cells.len()]));
        let field = |(start, end)| if start == end { b" " } else { &self.cells[start..end] };
        self.cells = fields.flat_map(field).copied().collect();
        form.gap = None;
    }

    /// Refuses an empty cell between tabs, and notes other blanks for [`Padding::check`].
    pub(super) fn note_padding(&mut self, form: &Form) -> Result<(), ReadError> {
        if self.header.is_some() || self.legend.has_space() || form.touch.is_some() {
            return Ok(());
        }
        let is_inside = |tab: &Tab| (1..self.cells.len()).contains(&tab.cells);
        let mut pairs = form.tabs.iter().zip(form.tabs.iter().skip(1));
        if let Some((_, tab)) = pairs.find(|(one, next)| one.cells == next.cells && is_inside(next)) {
            let error = ReadError::new("there is an empty cell between two tabs");
            return Err(error
                .at(self.window.locate(tab.at..tab.at + 1))
                .fix_by_command(SPACE_AS_FLOOR)
                .fix(WRITE_FLOOR));
        }
        self.padding.tabbed |= !form.tabs.is_empty();
        let trailing = form.tabs.last().filter(|tab| !is_inside(tab) && !self.layout.labelled);
        if self.padding.first.is_none() {
            let spare = form.wide_gap.clone().or(trailing.map(|tab| tab.at..tab.at + 1));
            self.padding.first = spare.map(|span| self.window.locate(span));
        }
        Ok(())
    }
}

impl Padding {
    /// Refuses a padded `maze` that shows no floor. `indent` is the first tab that stood outside a row.
    pub fn check(self, indent: Option<Location>, maze: &Maze) -> Result<(), ReadError> {
        let Some(location) = self.first.or(indent.filter(|_| self.tabbed)) else { return Ok(()) };
        if maze
            .size()
            .positions()
            .any(|pos| matches!(maze.cell(pos), cell @ Cell::Ground(_) if cell != Cell::MUD))
        {
            return Ok(());
        }
        let cause = "this blank may be floor, since the map shows no other";
        Err(ReadError::new(cause).at(location).fix_by_command(SPACE_AS_FLOOR).fix(WRITE_FLOOR))
    }
}
