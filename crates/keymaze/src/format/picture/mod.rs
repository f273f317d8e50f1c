//! Mazes painted as flat square blocks in a PNG picture.
//!
//! The side of a block divides the picture's sides, and every offset at which the colour changes. The reader
//! bets on the largest side that is still possible, and streams rows of pixels into bit planes. A change of
//! colour inside a block lowers the side to a divisor, and the reading starts again. In a maze that happens
//! within the first few rows, so a picture is decoded about once and never held.

mod blocks;
mod colour;
mod pixels;
mod shades;

use std::io::{self, BufRead, Seek, SeekFrom};
use std::num::NonZeroU32;

use png::{Decoder, DecodingError};

use self::blocks::{Blocks, Stop};
use self::pixels::Painter;
use super::{Legend, ReadError, Sheet};
use crate::maze::Planes;
use crate::words::counted;
use crate::{Cell, Maze, Size};

const MAX_PIXELS: u64 = 1 << 30;
const MAX_SIDE: u32 = 4_000_000;
/// An interlaced picture gives no whole row until it is all decoded, so it has to be held.
const MAX_INTERLACED_BYTES: usize = 256 << 20;

/// How to read a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureOptions {
    /// The side of a block in pixels. By default it is the largest that fits the picture.
    pub scale: Option<NonZeroU32>,
    /// Whether a picture with neither a start nor an exit must have exactly two gaps in its border, each one
    /// cell wide. The first of them becomes the start, and the other the exit.
    pub ends_at_gaps: bool,
}

/// A maze that was read from a picture.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The maze, in the symbols of [`Legend::maze`] or [`Legend::rover`].
    pub sheet: Sheet,
    /// The side of a block in pixels.
    pub scale: u32,
}

/// Reads a PNG of any colour type and bit depth: black is wall, white or transparent is floor, green is the
/// start, red an exit and brown mud. If `legend` is a rover's, blue is an input device and red an output
/// device; nothing else of it counts. Two plainly different shades of one of these are refused.
///
/// Takes time linear in the pixels, of which there may be 2³⁰, and memory for the maze and a few rows. An
/// interlaced picture is held whole, and may take 256 MiB.
pub fn read_picture(
    mut input: impl BufRead + Seek,
    legend: &Legend,
    options: PictureOptions,
) -> Result<Picture, ReadError> {
    let legend = if legend.is_rover() { Legend::rover() } else { Legend::maze() };
    let beginning = input.stream_position()?;
    let (width, height) = Decoder::new(&mut input).read_header_info().map_err(damaged)?.size();
    let pixels = Size::new(height, width);
    if pixels.cells() > MAX_PIXELS || width.max(height) > MAX_SIDE {
        let limits = "the limits are 400 million cells, a billion pixels and 4 million pixels a side";
        return Err(ReadError::new(format!("a picture of {pixels} pixels is too large: {limits}")));
    }
    let mut scale = options.scale.map_or(gcd(width, height), NonZeroU32::get);
    let misfit = |cause| {
        ReadError::new(cause).fix_by_command("leave out --scale to have the size of a block inferred")
    };
    if !gcd(width, height).is_multiple_of(scale) {
        return Err(misfit(format!("blocks of {scale}x{scale} pixels do not fill a picture of {pixels}")));
    }
    loop {
        let size = Size::new(height / scale, width / scale);
        Maze::check_size(size)?;
        input.seek(SeekFrom::Start(beginning))?;
        match read_blocks(&mut input, &legend, size, scale) {
            Ok(mut planes) => {
                if options.ends_at_gaps && planes.marks.is_empty() {
                    mark_gaps(&mut planes, size, scale)?;
                }
                return Ok(Picture { sheet: Sheet::new(Maze::from_planes(size, planes)?, &legend), scale });
            }
            Err(Stop::Uneven { offset, .. }) if options.scale.is_none() => scale = gcd(scale, offset),
            Err(Stop::Uneven { pixel, .. }) => {
                return Err(misfit(format!(
                    "the colour changes at pixel {pixel}, inside a block of {scale}x{scale}"
                )));
            }
            Err(Stop::Refused(error)) => return Err(error),
        }
    }
}

fn read_blocks(input: impl BufRead + Seek, legend: &Legend, size: Size, scale: u32) -> Result<Planes, Stop> {
    let mut decoder = Decoder::new(input);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().frame_control.is_some_and(|frame| (frame.width, frame.height) != reader.info().size()) {
        return Err(ReadError::new("this PNG is damaged: its first frame does not fill it").into());
    }
    let mut painter = Painter::new(reader.info(), legend);
    let mut blocks = Blocks::new(&mut painter, legend, size, scale);
    if reader.info().interlaced {
        let len =
            reader.output_buffer_size().filter(|&len| len <= MAX_INTERLACED_BYTES).ok_or_else(|| {
                ReadError::new("this interlaced picture is past the limit of 256 MiB of pixels")
                    .fix("save it without interlacing")
            })?;
        let mut image = vec![0; len];
        let frame = reader.next_frame(&mut image).map_err(damaged)?;
        image.chunks_exact(frame.line_size).try_for_each(|raw| blocks.push(raw))?;
    } else {
        while let Some(raw) = reader.next_row().map_err(damaged)? {
            blocks.push(raw.data())?;
        }
    }
    reader.finish().map_err(damaged)?;
    Ok(blocks.finish())
}

fn damaged(error: DecodingError) -> ReadError {
    match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            ReadError::new("this PNG is cut off before its end").fix("copy or save the picture again")
        }
        DecodingError::IoError(error) => error.into(),
        error => ReadError::new(format!("this is no PNG picture, or a damaged one: {error}"))
            .fix("save the picture as PNG"),
    }
}

/// Makes the two gaps in the border the start and the exit.
fn mark_gaps(planes: &mut Planes, size: Size, scale: u32) -> Result<(), ReadError> {
    let gaps: Vec<_> = size.border().filter(|&pos| planes.open.get(pos)).collect();
    let fault = match gaps[..] {
        [start, exit] if start.manhattan(exit) == 1 => "one gap, two cells wide".into(),
        [_, _] if gaps.iter().any(|&gap| planes.toll.iter().any(|digit| digit.get(gap))) => {
            "mud in a gap".into()
        }
        [start, exit] => {
            planes.marks = vec![(start, Cell::Start), (exit, Cell::Exit)];
            return Ok(());
        }
        _ => counted(gaps.len() as u64, "open cell"),
    };
    let cause =
        format!("no start or exit is marked, and in blocks of {scale}x{scale} pixels the border has {fault}");
    Err(ReadError::new(cause)
        .fix("leave exactly two gaps in the border, each one cell wide")
        .fix_by_command("or paint the start green and the exit red, or pass --from and --to"))
}

fn gcd(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { gcd(other, one % other) }
}
