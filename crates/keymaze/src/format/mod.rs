//! Reading and writing mazes: the only place that knows a symbol.
//!
//! ```
//! use keymaze::format::{self, Legend};
//!
//! let mut legend = Legend::maze();
//! legend.assign("wall=█")?;
//! legend.assign("start=@")?;
//! let sheet = format::read_sheet("@█E\n...\n".as_bytes(), &legend)?;
//! let route = keymaze::solve(&sheet.maze)?.expect("there is a way round");
//! assert_eq!(sheet.draw(&route), "@█E\n***\n".as_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod header;
mod label;
mod legend;
mod moving_ai;
mod packing;
mod picture;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;
mod window;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use fearless_simd::Level;

pub use error::{Location, ReadError};
pub(crate) use legend::STAR;
pub use legend::{Legend, LegendError};
pub use moving_ai::{read_moving_ai, read_scenario};
pub use picture::{Picture, PictureOptions, read_picture};
pub use sheet::{Sheet, TextLayout};
pub use window::decode;

use crate::Maze;

/// Reads a maze from text, in UTF-8 or in UTF-16 with its mark.
///
/// The text streams through a buffer of 64 KiB, or of one row if that is longer, so `input` needs no
/// buffer of its own. The maze need not have a start or an exit, since a [`Query`](crate::Query) can
/// give them.
pub fn read(input: impl Read, legend: &Legend) -> Result<Maze, ReadError> {
    Ok(read_text(&mut decode(input), legend, false, Level::new())?.maze)
}

/// As [`read`], and keeps the symbols. They take a byte a cell if the text has two ways to write one
/// kind of cell, such as `~` and `3`, and otherwise no memory.
pub fn read_sheet(input: impl Read, legend: &Legend) -> Result<Sheet, ReadError> {
    read_text(&mut decode(input), legend, true, Level::new())
}

fn read_text(text: &mut dyn Read, legend: &Legend, keep: bool, level: Level) -> Result<Sheet, ReadError> {
    let mut window = window::Window::new(text);
    let (header, layout) = header::read(&mut window, legend)?;
    rows::Rows::new(window, legend, header, layout, keep).read(level)
}

/// The maze as `R C` and its rows, in time linear in the cells. A cell that `legend` has no symbol for
/// is `?`.
pub fn write(maze: &Maze, legend: &Legend) -> String {
    let size = maze.size();
    let mut text = format!("{} {}\n", size.rows, size.cols).into_bytes();
    packing::Speller::new(legend).rows(maze.planes(), size.cols, 0..size.rows, &mut text);
    String::from_utf8(legend.widen(text)).expect("every symbol is a character")
}

/// Reads text in [`Legend::maze`].
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text.as_bytes(), &Legend::maze())
    }
}

/// Writes `R C` and the rows in [`Legend::maze`].
///
/// A hazard, a cost past 9, and the keys and doors of `e` and `s` have no symbol there and come out as `?`. To
/// keep those, [`write()`] with a legend that has them.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self, &Legend::maze()))
    }
}
