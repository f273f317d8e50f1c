//! What may stand before the rows: a title, and `R C`. A title needs `R C` or a labelled row below it.

use super::error::{Location, ReadError};
use super::label::label;
use super::legend::Legend;
use super::sheet::TextLayout;
use super::window::{Window, is_blank};
use crate::words::SIZE_LIMIT;
use crate::{Maze, Size};

/// A title has fewer lines than this, and ends within these bytes.
const TITLE_LINES: usize = 12;
const TITLE_BYTES: usize = 2048;

/// The size that a text says it has.
pub(super) struct Header {
    pub size: Size,
    pub location: Location,
}

impl Header {
    /// Checks the size, which is written as two runs of digits.
    pub fn new(rows: &str, cols: &str, location: Location) -> Result<Self, ReadError> {
        let (Ok(rows), Ok(cols)) = (rows.parse(), cols.parse()) else {
            let cause = format!("this size is past {SIZE_LIMIT}");
            return Err(ReadError::new(cause).at(location));
        };
        let size = Size::new(rows, cols);
        match Maze::check_size(size) {
            Ok(()) => Ok(Self { size, location }),
            Err(error) => Err(ReadError::new(error).at(location)),
        }
    }
}

/// Moves `window` past the title and `R C`, if the text has them.
pub(super) fn read(window: &mut Window, legend: &Legend) -> Result<(Option<Header>, TextLayout), ReadError> {
    window.skip_lines(!legend.has_space())?;
    let head = window.ahead(TITLE_BYTES + 1)?;
    let whole = head.len() <= TITLE_BYTES;
    // Offsets must hold in the window, so each byte that is no UTF-8 becomes one byte that is no symbol.
    let mut text = String::new();
    for chunk in head[..head.len().min(TITLE_BYTES)].utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '\0'));
    }
    let mut lines: Vec<&str> = text.split(['\n', '\r']).collect();
    // The last line may be cut short. It can still begin a whole maze, but is never `R C` alone.
    let cut = lines.last().filter(|_| !whole).map(|line| line.as_ptr());
    lines.retain(|line| !line.chars().all(is_blank));

    let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
    let Some((number, line)) = find(&lines, cut, legend) else {
        let Some(row) = labelled_row_below_title(&lines, legend) else {
            return Ok((None, TextLayout::default()));
        };
        pass_lines(window, &text[..offset(row)])?;
        return Ok((None, TextLayout { title: true, ..TextLayout::default() }));
    };
    let start = offset(line.rows);
    let at = pass_lines(window, &text[..start])?;
    let end = offset(line.cols) + line.cols.len();
    let header = Header::new(line.rows, line.cols, window.locate(start - at..end - at))?;
    window.advance(end - at + if line.is_alone() { line.rest.len() } else { 0 });
    let layout =
        TextLayout { header: true, title: number > 0, one_line: !line.is_alone(), ..TextLayout::default() };
    Ok((Some(header), layout))
}

/// Moves `window` past the whole lines of `text`, which is at its cursor. Gives their length.
fn pass_lines(window: &mut Window, text: &str) -> Result<usize, ReadError> {
    let mut rest = text;
    while let Some(len) = rest.find(['\n', '\r']) {
        window.advance(len);
        window.skip_lines(false)?;
        rest = rest[len..].trim_start_matches(['\n', '\r']);
    }
    Ok(text.len() - rest.len())
}

/// The line that begins with the first row's label, if the lines above it do not begin with a row.
fn labelled_row_below_title<'t>(lines: &[&'t str], legend: &Legend) -> Option<&'t str> {
    let label_of = |line: &str| label(line.trim_start().as_bytes()).map(|(number, _)| number);
    let place = lines.iter().take(TITLE_LINES).position(|line| label_of(line).is_some())?;
    let is_title = lines[0].chars().any(|symbol| !is_blank(symbol) && legend.cell(symbol).is_none());
    (legend.is_rover() && place > 0 && is_title && label_of(lines[place])? <= 1).then_some(lines[place])
}

/// The line that begins with `R C`, and its place among `lines`.
fn find<'t>(lines: &[&'t str], cut: Option<*const u8>, legend: &Legend) -> Option<(usize, Numbers<'t>)> {
    let first_width = width(lines.first()?, legend);
    let mut with_rows = None;
    for (number, &line) in lines.iter().enumerate().take(TITLE_LINES) {
        let is_cut = cut == Some(line.as_ptr());
        if number == 1 && first_width.is_some() && width(line, legend) == first_width {
            break;
        }
        let Some(numbers) = Numbers::new(line) else { continue };
        if numbers.is_alone() && !is_cut {
            return Some((number, numbers));
        }
        // `1 3 S . E` is a whole maze if it stands alone, and otherwise a row of spaced cells.
        let may_be_row = if number == 0 {
            (lines.len() > 1 || is_cut) && first_width.is_some()
        } else {
            first_width.is_some_and(|(_, spaced)| spaced)
        };
        if !may_be_row && !legend.has_space() && !numbers.is_alone() {
            with_rows = with_rows.or(Some((number, numbers)));
        }
    }
    with_rows
}

/// The number of cells and whether they are spaced, if `line` could be a row.
fn width(line: &str, legend: &Legend) -> Option<(usize, bool)> {
    let words =
        || line.split(|symbol| is_blank(symbol) && legend.cell(symbol).is_none()).filter(|w| !w.is_empty());
    let spaced = words().nth(1).is_some();
    let cells = words().flat_map(str::chars).try_fold(0, |cells, symbol| {
        // A spaced row with a stray symbol is still a row, and is reported as one.
        (spaced || legend.cell(symbol).is_some()).then_some(cells + 1)
    })?;
    (!spaced || words().count() == cells).then_some((cells, spaced))
}

/// A line that begins with two numbers.
struct Numbers<'t> {
    rows: &'t str,
    cols: &'t str,
    rest: &'t str,
}

impl<'t> Numbers<'t> {
    fn new(line: &'t str) -> Option<Self> {
        let number = |text: &'t str| {
            let text = text.trim_start_matches(is_blank);
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            (!digits.is_empty() && rest.chars().next().is_none_or(is_blank)).then_some((digits, rest))
        };
        let (rows, rest) = number(line)?;
        let (cols, rest) = number(rest)?;
        Some(Self { rows, cols, rest })
    }

    fn is_alone(&self) -> bool {
        self.rest.chars().all(is_blank)
    }
}
