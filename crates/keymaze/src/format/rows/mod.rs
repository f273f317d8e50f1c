//! Reading the rows of a text.
//!
//! Once the width is known, the reader bets that the next row is just like the last: so many symbols, then
//! the end of the row. Packing the symbols checks the bet, since a blank or a line end among them is no
//! symbol. Only a row that loses the bet is read character by character, to be tidied or refused, so the
//! clean form pays nothing for the others.

mod advice;
mod blanks;
mod foreign;
mod form;
mod labelled;
mod squeeze;
mod tally;
mod untidy;

use fearless_simd::{Level, Simd, dispatch};

use self::blanks::Padding;
use self::tally::Tally;
use super::error::ReadError;
use super::header::Header;
use super::label::{LABEL_BYTES, label};
use super::legend::Legend;
use super::packing::{Packer, Speller};
use super::sheet::{Sheet, TextLayout};
use super::window::{SLACK, Window, is_blank};
use crate::words::{SIZE_LIMIT, counted};
use crate::{Cell, Key, Maze, Size};

pub(super) struct Rows<'a> {
    window: Window<'a>,
    legend: &'a Legend,
    header: Option<Header>,
    layout: TextLayout,
    packer: Packer,
    /// The rows read so far, and their width, which is 0 until it is known.
    size: Size,
    /// One row's symbols, where they do not stand side by side in the text.
    cells: Vec<u8>,
    /// Whether the first line of a text without `R C` reads like a title or a size.
    odd_first_line: bool,
    /// What to blame for any error, if that line is a size such as `3x3`. It could be a row too.
    miswritten_size: Option<ReadError>,
    padding: Padding,
    narrowed: Vec<u8>,
    max_rows: u32,
    first_label: u64,
    keep_symbols: bool,
    symbols: Option<Vec<u8>>,
    tally: Tally,
}

/// Where the symbols of the current row are.
#[derive(Clone, Copy)]
enum Source {
    Text,
    Narrowed,
    Cells,
}

impl<'a> Rows<'a> {
    pub fn new(
        window: Window<'a>,
        legend: &'a Legend,
        header: Option<Header>,
        layout: TextLayout,
        keep_symbols: bool,
    ) -> Self {
        Self {
            window,
            legend,
            header,
            layout,
            packer: Packer::new(legend),
            size: Size::new(0, 0),
            cells: Vec::new(),
            odd_first_line: false,
            miswritten_size: None,
            padding: Padding::default(),
            narrowed: Vec::new(),
            max_rows: Maze::MAX_SIDE,
            first_label: 1,
            keep_symbols,
            symbols: None,
            tally: Tally::default(),
        }
    }

    pub fn read(mut self, level: Level) -> Result<Sheet, ReadError> {
        if let Some(header) = &self.header {
            self.set_width(header.size.cols);
        }
        self.window.begin_rows();
        let read = dispatch!(level, simd => self.read_rows(simd));
        let miswritten_size = self.miswritten_size.take();
        read.and_then(|()| self.finish()).map_err(|error| miswritten_size.unwrap_or(error))
    }

    fn set_width(&mut self, cols: u32) {
        let claimed = self.header.as_ref().map(|header| header.size.rows);
        let allowed = (Maze::MAX_CELLS / u64::from(cols.max(1))).min(Maze::MAX_SIDE.into()) as u32;
        (self.size.cols, self.max_rows) = (cols, claimed.unwrap_or(allowed));
        self.packer.begin(claimed.unwrap_or(0), cols);
    }

    #[inline(always)]
    fn read_rows<S: Simd>(&mut self, simd: S) -> Result<(), ReadError> {
        let (blanks, rover) = (!self.legend.has_space(), self.legend.is_rover());
        while self.window.skip_lines(blanks)? {
            if self.size.rows == self.max_rows {
                self.skip_blank_line()?;
                continue;
            }
            if rover && (self.size.rows == 0 || self.layout.labelled) && !self.skip_label()? {
                continue;
            }
            if self.size.rows == 0 && self.header.is_none() {
                self.guess_width()?;
            }
            let marks = self.packer.planes.marks.len();
            let mut bet = self.bet(simd)?;
            let (source, len) = loop {
                if let Some((source, len)) = bet {
                    let symbols = pick(source, &self.window, &self.narrowed, &self.cells);
                    if self.packer.row(simd, self.size.rows, symbols, self.size.cols as usize) {
                        break (Some(source), len);
                    }
                }
                let len = self.tidy_row()?;
                if self.cells.is_empty() {
                    break (None, len);
                }
                self.cells.resize(self.cells.len() + SLACK, 0);
                bet = Some((Source::Cells, len));
            };
            if let Some(source) = source {
                self.accept(source, marks)?;
            }
            self.window.advance(len);
            if matches!(source, Some(Source::Text)) && !self.layout.labelled {
                self.clean_rows(simd)?;
            }
        }
        Ok(())
    }

    /// The same bet in a tight loop, for rows that are loaded and stand between bare newlines.
    #[inline(always)]
    fn clean_rows<S: Simd>(&mut self, simd: S) -> Result<(), ReadError> {
        let cols = self.size.cols as usize;
        while let Some([b'\n', .., b'\n']) = self.window.loaded().get(..cols + 2)
            && self.size.rows < self.max_rows
        {
            self.window.pass_line_end(1);
            let marks = self.packer.planes.marks.len();
            if !self.packer.row(simd, self.size.rows, self.window.padded(), cols) {
                break;
            }
            self.accept(Source::Text, marks)?;
            self.window.advance(cols);
        }
        Ok(())
    }

    /// Counts the row that was just packed, before which there were `marks` marks.
    #[inline(always)]
    fn accept(&mut self, source: Source, marks: usize) -> Result<(), ReadError> {
        if self.packer.planes.marks.len() > marks {
            self.tally.count(&self.packer.planes.marks[marks..], &self.window, self.legend)?;
        }
        if self.keep_symbols && self.packer.has_aliases() {
            self.keep_row(source);
        }
        self.size.rows += 1;
        Ok(())
    }

    /// Where the row's symbols are and the length of its text, if it ends where the last row's form says.
    #[inline(always)]
    fn bet<S: Simd>(&mut self, simd: S) -> Result<Option<(Source, usize)>, ReadError> {
        let (cols, wide) = (self.size.cols as usize, self.legend.wide());
        if cols == 0 {
            return Ok(None);
        }
        let count = if self.layout.spaced { 2 * cols - 1 } else { cols };
        let (mut source, mut len) = (Source::Text, count);
        if !wide.is_empty() {
            let available = self.window.ahead(4 * count)?.len();
            let text = (self.window.padded(), available);
            let Some(end) = squeeze::wide(simd, wide, text, count, &mut self.narrowed) else {
                return Ok(None);
            };
            (source, len) = (Source::Narrowed, end);
        }
        match self.window.ahead(len + 1)?.get(len..) {
            Some([] | [b'\n' | b'\r', ..]) => {}
            Some([b' ' | b'\t', ..]) => {
                if !self.layout.one_line && !self.ends_after_blanks(len)? {
                    return Ok(None);
                }
            }
            _ => return Ok(None),
        }
        // Where the space is a symbol, what follows the row must not be taken for the next.
        let trailing = if self.legend.has_space() { self.blanks_at(len)? } else { 0 };
        if self.layout.spaced {
            let text = pick(source, &self.window, &self.narrowed, &[]);
            return Ok(squeeze::spaced(simd, text, cols, &mut self.cells).then_some((Source::Cells, len)));
        }
        Ok(Some((source, len + trailing)))
    }

    /// The number of spaces and tabs at `offset`, up to a bound.
    fn blanks_at(&mut self, offset: usize) -> Result<usize, ReadError> {
        let text = &self.window.ahead(offset + 256)?[offset..];
        Ok(text.iter().take(256).take_while(|byte| matches!(byte, b' ' | b'\t')).count())
    }

    fn ends_after_blanks(&mut self, offset: usize) -> Result<bool, ReadError> {
        let offset = offset + self.blanks_at(offset)?;
        let rest = &self.window.ahead(offset + LABEL_BYTES)?[offset..];
        Ok(matches!(rest, [] | [b'\n' | b'\r', ..]) || self.layout.labelled && label(rest).is_some())
    }

    /// Bets that a first row is as wide as its line is long.
    #[cold]
    fn guess_width(&mut self) -> Result<(), ReadError> {
        let len = self.window.line_len(Maze::MAX_SIDE as usize)?;
        let line = &self.window.loaded()[..len];
        self.odd_first_line = foreign::reads_like_a_heading(line);
        self.miswritten_size =
            foreign::miswritten_size(line).map(|error| error.at(self.window.locate(0..len)));
        let plain = !self.layout.labelled && self.legend.wide().is_empty();
        self.set_width(if plain { len as u32 } else { 0 });
        Ok(())
    }

    /// After the last row, only blanks may follow.
    #[cold]
    fn skip_blank_line(&mut self) -> Result<(), ReadError> {
        while let Some((_, len)) = self.window.char_at(0)?.filter(|&(symbol, _)| is_blank(symbol)) {
            self.window.advance(len);
        }
        let len = self.window.line_len(256)?;
        if len == 0 {
            return Ok(());
        }
        let error = match &self.header {
            Some(header) => ReadError::new(format!(
                "the header says {}, but more follow",
                counted(header.size.rows, "row")
            ))
            .fix("correct the header, or remove what follows the last row"),
            None => ReadError::new(format!("this row is past {SIZE_LIMIT}")),
        };
        Err(error.at(self.window.locate(0..len)))
    }

    #[inline(never)]
    fn keep_row(&mut self, source: Source) {
        let Size { rows, cols } = self.size;
        let symbols = self.symbols.get_or_insert_with(|| {
            let claimed = self.header.as_ref().map_or(0, |header| header.size.rows);
            let mut symbols =
                Vec::with_capacity((u64::from(claimed) * u64::from(cols + 1)).min(4 << 20) as usize);
            Speller::new(self.legend).rows(&self.packer.planes, cols, 0..rows, &mut symbols);
            symbols
        });
        symbols.extend_from_slice(&pick(source, &self.window, &self.narrowed, &self.cells)[..cols as usize]);
        symbols.push(b'\n');
    }

    fn finish(mut self) -> Result<Sheet, ReadError> {
        if let Some(header) = self.header.take().filter(|header| header.size != self.size) {
            let (claimed, found) = (counted(header.size.rows, "row"), self.size.rows);
            let cause = format!("the header says {claimed}, but the input ends after {found}");
            let fix = "add the missing rows, or correct the header: a first line of two numbers is `R C`";
            return Err(ReadError::new(cause).at(header.location).fix(fix));
        }
        if self.size.rows == 0 {
            return Err(ReadError::new("the input is empty").fix("give the rows of a map, such as `S..E`"));
        }
        if let Some((cell, location)) = self.tally.lone_letter() {
            return Err(advice::lone_letter(*cell, &self.census()).at(location.clone()));
        }
        let mut planes = self.packer.planes;
        let unopened = |key: Key| key.letter() == 'e' && !self.tally.keys.contains(key);
        if self.legend.is_collecting() {
            planes.marks.retain(|&(_, cell)| !matches!(cell, Cell::Door(key) if unopened(key)));
        }
        let maze = Maze::from_planes(self.size, planes)?;
        self.padding.check(self.window.skipped_tab, &maze)?;
        Ok(Sheet::from_parts(maze, self.layout, self.legend.clone(), self.symbols))
    }

    fn census(&self) -> advice::Census<'a> {
        advice::Census::new(
            self.legend,
            &self.packer.planes.marks,
            self.window.behind(),
            self.window.loaded(),
        )
    }
}

#[inline(always)]
fn pick<'s>(source: Source, window: &'s Window, narrowed: &'s [u8], cells: &'s [u8]) -> &'s [u8] {
    match source {
        Source::Text => window.padded(),
        Source::Narrowed => narrowed,
        Source::Cells => cells,
    }
}
