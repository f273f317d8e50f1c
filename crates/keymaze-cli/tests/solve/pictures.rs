//! Mazes painted as pictures.

use std::io::Cursor;

use keymaze::format::{self, Legend, Picture, PictureOptions, ReadError};
use png::{BitDepth, ColorType};

use crate::{assert_says, solve_files};

const MAZE: &str = "#######\n#S~~~E#\n#.###.#\n#.....#\n#######\n";
const GAPS: &str = "#.###\n#...#\n###.#\n";

type Colours = [(char, [u8; 3]); 3];
const PAINT: Colours = [('S', [34, 177, 76]), ('E', [237, 28, 36]), ('~', [185, 122, 87])];

/// The width, the height and the symbol of each pixel.
fn pixels(maze: &str, scale: usize) -> (u32, u32, Vec<char>) {
    let widen = |line: &str| line.chars().flat_map(|symbol| vec![symbol; scale]).collect::<Vec<_>>();
    let rows: Vec<_> = maze.lines().flat_map(|line| vec![widen(line); scale]).collect();
    (rows[0].len() as u32, rows.len() as u32, rows.concat())
}

fn colour(symbol: char, colours: &[(char, [u8; 3])]) -> [u8; 3] {
    let paper = if symbol == '#' { [0; 3] } else { [255; 3] };
    colours.iter().find(|(own, _)| *own == symbol).map_or(paper, |&(_, rgb)| rgb)
}

fn encode(info: png::Info, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn info(width: u32, height: u32, color_type: ColorType, bit_depth: BitDepth) -> png::Info<'static> {
    let mut info = png::Info::with_size(width, height);
    (info.color_type, info.bit_depth) = (color_type, bit_depth);
    info
}

fn painted(maze: &str, scale: usize, colours: &[(char, [u8; 3])]) -> Vec<u8> {
    let (width, height, symbols) = pixels(maze, scale);
    let data: Vec<u8> = symbols.into_iter().flat_map(|symbol| colour(symbol, colours)).collect();
    encode(info(width, height, ColorType::Rgb, BitDepth::Eight), &data)
}

/// A file whose header and data are put together by hand, as the encoder would refuse to.
fn forged(info: png::Info, filtered: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &miniz_oxide::deflate::compress_to_vec_zlib(filtered, 1)).unwrap();
    drop(writer);
    file
}

fn read(file: &[u8], legend: &Legend) -> Result<(String, u32), ReadError> {
    let Picture { sheet, scale } =
        format::read_picture(Cursor::new(file), legend, PictureOptions::default())?;
    Ok((String::from_utf8(sheet.rows()).unwrap(), scale))
}

#[test]
fn a_paint_programs_maze_costs_the_same_at_every_scale() {
    for scale in [1, 7, 24] {
        let ran = solve_files(&[("m.png", &painted(MAZE, scale, &PAINT))], &["m.png", "--moves"]);
        assert_says(&ran.stderr, &[&format!("{scale}x{scale} pixels")]);
        assert_eq!(ran.answer(), "8\nDDRRRRUU\n");
    }
}

#[test]
fn each_programs_shades_count() {
    let shades: [Colours; 4] = [
        [('S', [0, 255, 0]), ('E', [255, 0, 0]), ('~', [150, 75, 0])],
        [('S', [0, 128, 0]), ('E', [220, 20, 60]), ('~', [165, 42, 42])],
        [('S', [76, 175, 80]), ('E', [244, 67, 54]), ('~', [121, 85, 72])],
        [('S', [0, 249, 0]), ('E', [136, 0, 21]), ('~', [139, 69, 19])],
    ];
    for colours in shades {
        let colours = [&colours[..], &[('#', [30, 30, 34]), ('.', [250, 246, 240])]].concat();
        assert_eq!(read(&painted(MAZE, 2, &colours), &Legend::maze()), Ok((MAZE.into(), 2)), "{colours:?}");
    }
    for strange in
        [[127, 127, 127], [255, 242, 0], [255, 127, 39], [0, 0, 255], [163, 73, 164], [255, 174, 201]]
    {
        let error = read(&painted(MAZE, 2, &[('~', strange)]), &Legend::maze()).unwrap_err();
        assert_says(error.cause(), &["pixel 3,5", "no cell"]);
    }
}

#[test]
fn two_shades_of_one_colour_are_noise_or_refused() {
    let beside = |shade| read(&painted("#S.xE", 2, &[PAINT[0], PAINT[1], ('x', shade)]), &Legend::maze());
    for (shade, cell) in [([235, 240, 230], '.'), ([30, 30, 34], '#'), ([255, 0, 0], 'E')] {
        assert_eq!(beside(shade), Ok((format!("#S.{cell}E\n"), 2)));
    }
    for (shade, name) in [([211; 3], "white"), ([217; 3], "white"), ([64; 3], "black"), ([136, 0, 21], "red")]
    {
        assert_says(beside(shade).unwrap_err().cause(), &[&format!("both would count as {name}")]);
    }
    let browns = [PAINT[0], PAINT[1], ('x', [185, 122, 87]), ('y', [101, 57, 13])];
    assert_eq!(read(&painted("SxyE", 2, &browns), &Legend::maze()), Ok(("S~~E\n".into(), 2)));
    // Only the shades that a picture uses count, and not those that pad its rows.
    let indexed = |row| {
        let mut info = info(3, 1, ColorType::Indexed, BitDepth::Two);
        info.palette = Some([[211; 3], [255; 3], [0; 3]].concat().into());
        read(&encode(info, &[row]), &Legend::maze())
    };
    assert_eq!(indexed(0b01_10_01_00), Ok((".#.\n".into(), 1)));
    assert_says(indexed(0b01_10_00_00).unwrap_err().cause(), &["pixel 1,3 is #D3D3D3", "#FFFFFF"]);
}

#[test]
fn a_rovers_devices_are_blue_and_red() {
    let colours = [('S', [34, 177, 76]), ('I', [0, 162, 232]), ('O', [237, 28, 36])];
    assert_eq!(read(&painted("S.I\n#O.", 3, &colours), &Legend::rover()), Ok(("S.I\n#O.\n".into(), 3)));
}

#[test]
fn every_colour_type_and_bit_depth_is_read() {
    use {BitDepth::*, ColorType::*};
    let (width, height, symbols) = pixels(GAPS, 3);
    let kinds = [
        (Grayscale, &[One, Two, Four, Eight, Sixteen][..]),
        (Indexed, &[One, Two, Four, Eight]),
        (GrayscaleAlpha, &[Eight, Sixteen]),
        (Rgb, &[Eight, Sixteen]),
        (Rgba, &[Eight, Sixteen]),
    ];
    for (color_type, depth) in
        kinds.into_iter().flat_map(|(kind, depths)| depths.iter().map(move |&depth| (kind, depth)))
    {
        for transparent in [false, true] {
            // Transparent floor is dark in itself, so it is only floor if its transparency counts.
            let (samples, bits) = (color_type.samples(), depth as usize);
            let has_alpha = samples.is_multiple_of(2);
            let value = |symbol, sample| match (symbol, has_alpha && sample == samples - 1) {
                ('#', true) => u16::MAX,
                ('#', false) => 0,
                _ if transparent || color_type == Indexed => u16::from(!has_alpha),
                _ => u16::MAX,
            };
            let row = |row: &[char]| {
                let values =
                    row.iter().flat_map(|&symbol| (0..samples).map(move |sample| value(symbol, sample)));
                let stream: Vec<u8> = values
                    .flat_map(|value| (0..bits).rev().map(move |bit| (value >> bit) as u8 & 1))
                    .collect();
                stream
                    .chunks(8)
                    .map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum())
                    .collect::<Vec<u8>>()
            };
            let mut info = info(width, height, color_type, depth);
            if color_type == Indexed {
                info.palette = Some([[0; 3], [if transparent { 0 } else { 255 }; 3]].concat().into());
            }
            if transparent && !has_alpha {
                info.trns =
                    Some(if color_type == Indexed { vec![255, 0] } else { [0, 1].repeat(samples) }.into());
            }
            let file = encode(info, &symbols.chunks(width as usize).flat_map(row).collect::<Vec<_>>());
            assert_eq!(
                read(&file, &Legend::maze()),
                Ok((GAPS.into(), 3)),
                "{color_type:?} {depth:?} {transparent}"
            );
        }
    }
}

#[test]
fn an_interlaced_picture_is_read() {
    let (width, height, symbols) = pixels(MAZE, 3);
    let mut filtered = Vec::new();
    for (top, left, down, right) in
        [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    {
        for row in symbols.chunks(width as usize).skip(top).step_by(down) {
            filtered.push(0);
            filtered.extend(row.iter().skip(left).step_by(right).flat_map(|&symbol| colour(symbol, &PAINT)));
        }
    }
    let mut info = info(width, height, ColorType::Rgb, BitDepth::Eight);
    info.interlaced = true;
    assert_eq!(read(&forged(info, &filtered), &Legend::maze()), Ok((MAZE.into(), 3)));
}

#[test]
fn the_last_row_can_lower_the_scale() {
    let maze = "##..##\n##..##\n......\n..#...\n";
    assert_eq!(read(&painted(maze, 6, &[]), &Legend::maze()), Ok((maze.into(), 6)));
}

#[test]
fn unmarked_ends_are_the_two_gaps() {
    let solve = |maze, flags: &[&str]| {
        solve_files(&[("m.png", &painted(maze, 4, &[]))], &[&["m.png"], flags].concat())
    };
    assert_eq!(solve(GAPS, &["--put"]).answer(), "4\n#S###\n#***#\n###E#\n");
    assert_eq!(solve("#.###\n....#\n###.#", &["--from", "1,2", "--to", "2,1"]).answer(), "2\n");
    assert_says(&solve("#.###\n....#\n###.#", &[]).refusal(), &["3 open cells", "--from"]);
    assert_says(&solve("#..##\n#...#\n#####", &[]).refusal(), &["two cells wide"]);
    assert_eq!(solve(GAPS, &["--scale", "2", "--from", "1,3", "--to", "6,8"]).answer(), "10\n");
    assert_says(&solve(GAPS, &["--scale", "3"]).refusal(), &["do not fill", "--scale"]);
    assert_says(&solve("#.\n..", &["--scale", "8"]).refusal(), &["pixel 1,5", "--scale"]);
}

#[test]
fn what_is_no_maze_picture_is_refused() {
    let whole = painted(MAZE, 7, &PAINT);
    let shaded: Vec<u8> = (0..=255).collect();
    let huge = |side| forged(info(side, side + 1, ColorType::Grayscale, BitDepth::One), &[0; 9]);
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (whole[..whole.len() - 5].to_vec(), "cut off"),
        (MAZE.into(), "no PNG"),
        (encode(info(16, 16, ColorType::Grayscale, BitDepth::Eight), &shaded), "a photograph"),
        (huge(25_000), "400 million cells"),
        (huge(1_000_000_000), "too large"),
        (painted("S.SE", 2, &PAINT), "two starts"),
        (painted(".....\n.SSEE\n.SSEE", 2, &PAINT), "green at pixel 3,3 spans several blocks of 2x2"),
        (painted("..E", 2, &PAINT), "paint it green"),
    ];
    for (file, part) in cases {
        assert_says(&solve_files(&[("m.png", &file)], &["m.png"]).refusal(), &["m.png", part]);
    }
}
