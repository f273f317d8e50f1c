//! Pictures: as bytes of a file, and as pixels of a valid one, which is how the blocks are reached.
#![no_main]

use std::io::Cursor;
use std::num::NonZeroU32;

use keymaze::format::{self, Legend, PictureOptions};
use png::{BitDepth::*, ColorType::*};

const PALETTE: [[u8; 3]; 6] =
    [[0, 0, 0], [255, 255, 255], [0, 200, 0], [255, 0, 0], [150, 75, 0], [0, 0, 255]];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, line, zoom, flags, samples @ ..] = bytes else { return };
    let legend = if flags & 1 == 0 { Legend::maze() } else { Legend::rover() };
    let options =
        PictureOptions { scale: NonZeroU32::new(u32::from(flags >> 6)), ends_at_gaps: flags & 2 != 0 };
    let read = |file: &[u8], options| {
        let picture = format::read_picture(Cursor::new(file), &legend, options);
        picture.inspect_err(keymaze_fuzz::check_refusal).ok().map(|picture| picture.sheet.maze)
    };
    read(bytes, options);

    let kinds = [
        (Indexed, Eight),
        (Indexed, Two),
        (Grayscale, One),
        (Grayscale, Sixteen),
        (Rgb, Eight),
        (Rgba, Sixteen),
    ];
    let (color, depth) = kinds[usize::from(*kind) % kinds.len()];
    let (bits, width, zoom) =
        (color.samples() * depth as usize, usize::from(line % 70) + 1, usize::from(zoom % 4) + 1);
    let rows: Vec<&[u8]> = samples.chunks_exact((width * bits).div_ceil(8)).collect();
    if rows.is_empty() {
        return;
    }
    let encode = |zoom: usize| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, (width * zoom) as u32, (rows.len() * zoom) as u32);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_palette(PALETTE.concat());
        encoder.set_compression(png::Compression::NoCompression);
        let widen = |row: &&[u8]| {
            row.chunks(bits.div_ceil(8)).flat_map(|pixel| pixel.repeat(zoom)).collect::<Vec<_>>()
        };
        let data: Vec<u8> = rows.iter().flat_map(|row| widen(row).repeat(zoom)).collect();
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        file
    };
    read(&encode(1), options);
    if bits >= 8 {
        let inferred = PictureOptions { scale: None, ..options };
        assert_eq!(read(&encode(zoom), inferred), read(&encode(1), inferred), "zooming changes no maze");
    }
});
