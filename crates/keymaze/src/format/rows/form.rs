//! What stands between the cells of one row's text.

use std::ops::Range;

/// What a row's text is like. The numbers are offsets in it.
#[derive(Default)]
pub(super) struct Form {
    pub len: usize,
    /// The first blank between two cells.
    pub gap: Option<usize>,
    /// The first run of blanks between two cells.
    pub wide_gap: Option<Range<usize>>,
    pub tabs: Vec<Tab>,
    /// The first cell that touches the one before it.
    pub touch: Option<usize>,
    /// The first cell past the known width, and the end of the last cell.
    pub surplus: Option<usize>,
    pub end: usize,
}

/// A tab in a row's text, and the number of cells before it.
pub(super) struct Tab {
    pub at: usize,
    pub cells: usize,
}
