//! Rows of pixels into rows of cells, on the bet that blocks have a certain side.

use fearless_simd::{Level, dispatch};

use super::colour;
use super::pixels::{Painter, STRANGE};
use super::shades::Clash;
use crate::format::packing::Packer;
use crate::format::{Legend, ReadError};
use crate::maze::Planes;
use crate::{Cell, Pos, Size};

const REDRAW: &str =
    "a photograph, a scan or a smoothed picture must be redrawn in flat blocks, with no grid lines";

/// Why a row of pixels was not taken.
pub(super) enum Stop {
    /// The colour changes inside a block: at this pixel, which is this far from the picture's edge.
    Uneven {
        pixel: Pos,
        offset: u32,
    },
    Refused(ReadError),
}

impl From<ReadError> for Stop {
    fn from(error: ReadError) -> Self {
        Self::Refused(error)
    }
}

pub(super) struct Blocks<'p, 'l> {
    painter: &'p mut Painter<'l>,
    rover: bool,
    scale: usize,
    width: usize,
    y: u32,
    packer: Packer,
    start: Option<Pos>,
    /// The last raw row, and the symbols of it and of the one before.
    raw: Vec<u8>,
    symbols: Vec<u8>,
    above: Vec<u8>,
    cells: Vec<u8>,
}

impl<'p, 'l> Blocks<'p, 'l> {
    pub fn new(painter: &'p mut Painter<'l>, legend: &Legend, size: Size, scale: u32) -> Self {
        let mut packer = Packer::new(legend);
        packer.begin(size.rows, size.cols);
        let (scale, width) = (scale as usize, (size.cols * scale) as usize);
        let [symbols, above, cells] = [width, width, size.cols as usize].map(|len| vec![0; len + 64]);
        let (rover, raw) = (legend.is_rover(), Vec::new());
        Self { painter, rover, scale, width, y: 0, packer, start: None, raw, symbols, above, cells }
    }

    /// Takes the next raw row.
    pub fn push(&mut self, raw: &[u8]) -> Result<(), Stop> {
        let (y, width) = (self.y, self.width);
        self.y += 1;
        let top_of_block = (y as usize).is_multiple_of(self.scale);
        if !top_of_block && raw == self.raw {
            return Ok(());
        }
        std::mem::swap(&mut self.symbols, &mut self.above);
        self.painter.paint(raw, &mut self.symbols);
        let symbols = &self.symbols[..width];
        if let Some(x) = memchr::memchr(STRANGE, symbols) {
            let (code, pixel) = (colour::code(self.painter.rgb(raw, x)), Pos::new(y, x as u32));
            let cause = format!("pixel {pixel} has the colour {code}, which stands for no cell");
            return Err(ReadError::new(cause)
                .fix(format!("paint {}", colour::names(self.rover)))
                .fix(REDRAW)
                .into());
        }
        if let Some(Clash { cell, shades, x }) = self.painter.shades.clash {
            let ([first, second], pixel) = (shades.map(colour::code), Pos::new(y, x as u32));
            let name = colour::name(cell, self.rover);
            let cause =
                format!("pixel {pixel} is {second} and others are {first}, but both would count as {name}");
            return Err(ReadError::new(cause)
                .fix(format!("paint {}, each in one shade", colour::names(self.rover)))
                .fix(REDRAW)
                .into());
        }
        if self.scale > 1 {
            raw.clone_into(&mut self.raw);
            let first_difference = |one: &[u8], other: &[u8]| one.iter().zip(other).position(|(a, b)| a != b);
            if !top_of_block {
                let difference = first_difference(symbols, &self.above);
                return difference
                    .map_or(Ok(()), |x| Err(Stop::Uneven { pixel: Pos::new(y, x as u32), offset: y }));
            }
            for (col, block) in symbols.chunks_exact(self.scale).enumerate() {
                if let Some(x) = first_difference(block, &block[1..]) {
                    let x = (col * self.scale + x + 1) as u32;
                    return Err(Stop::Uneven { pixel: Pos::new(y, x), offset: x });
                }
                self.cells[col] = block[0];
            }
        }
        self.pack(y / self.scale as u32)
    }

    fn pack(&mut self, row: u32) -> Result<(), Stop> {
        let (cols, marks) = (self.width / self.scale, self.packer.planes.marks.len());
        let cells = if self.scale > 1 { &self.cells } else { &self.symbols };
        let packed = dispatch!(Level::new(), simd => self.packer.row(simd, row, cells, cols));
        debug_assert!(packed, "every colour had a symbol");
        for &(pos, _) in self.packer.planes.marks[marks..].iter().filter(|(_, cell)| *cell == Cell::Start) {
            if let Some(first) = self.start.replace(pos) {
                return Err(self.second_start(first, pos).into());
            }
        }
        Ok(())
    }

    fn second_start(&self, first: Pos, second: Pos) -> ReadError {
        let (scale, fix) = (self.scale as u32, "paint exactly one block green");
        let blocks = format!("blocks of {scale}x{scale} pixels");
        if first.manhattan(second) > 1 {
            return ReadError::new(format!("there are two starts, at {first} and {second}, in {blocks}"))
                .fix(fix);
        }
        let pixel = Pos::new(first.row * scale, first.col * scale);
        ReadError::new(format!("the patch of green at pixel {pixel} spans several {blocks}"))
            .fix("put all blocks on one grid: remove grid lines and margins, and resize only by a whole factor")
            .fix(fix)
    }

    pub fn finish(self) -> Planes {
        self.packer.planes
    }
}
