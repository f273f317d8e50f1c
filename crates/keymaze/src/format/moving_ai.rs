//! The maps and query files of the Moving AI Lab's pathfinding benchmarks.

use std::io::Read;

use fearless_simd::Level;

use super::header::Header;
use super::rows::Rows;
use super::window::{Window, decode};
use super::{Legend, ReadError, Sheet, TextLayout};
use crate::{Maze, Pos, Size};

/// No line of a map's header, or of a scenario, is longer.
const MAX_LINE: usize = 4096;

/// Reads a `.map` file: lines for `type`, `height` and `width`, the line `map`, and then the rows.
///
/// `legend` is usually `Legend::maze().for_moving_ai()`. The cost is that of [`read_sheet`](super::read_sheet).
pub fn read_moving_ai(input: impl Read, legend: &Legend) -> Result<Sheet, ReadError> {
    let mut text = decode(input);
    let mut window = Window::new(&mut text);
    let refusal = |cause: &str| {
        ReadError::new(cause)
            .fix("a Moving AI map begins with the lines `type octile`, `height R`, `width C` and `map`")
            .fix_by_command("give a maze in any other text form a name that does not end in .map")
    };
    let (mut height, mut width) = (None, None);
    let header = loop {
        if !window.skip_lines(true)? {
            return Err(refusal("the input ends before the line `map`"));
        }
        let len = window.line_len(MAX_LINE)?;
        let (line, location) =
            (String::from_utf8_lossy(&window.loaded()[..len]).to_lowercase(), window.locate(0..len));
        window.advance(len);
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["type", _] => {}
            ["height", rows] if is_number(rows) => height = Some((rows.to_owned(), location)),
            ["width", cols] if is_number(cols) => width = Some(cols.to_owned()),
            ["map"] => match height.zip(width) {
                Some(((rows, location), cols)) => break Header::new(&rows, &cols, location)?,
                None => {
                    return Err(refusal("the map begins before its height and width are given").at(location));
                }
            },
            _ => return Err(refusal("this is no line of a Moving AI header").at(location)),
        }
    };
    Rows::new(window, legend, Some(header), TextLayout::default(), true).read(Level::new())
}

/// Reads a `.scen` file of queries about `maze`: the start and the goal of each, in the file's order.
///
/// Every query must be for a map of this size, and have both ends on open cells. The file's own lengths
/// allow diagonal moves, and are left out. Takes 16 bytes a query.
pub fn read_scenario(input: impl Read, maze: &Maze) -> Result<Vec<(Pos, Pos)>, ReadError> {
    let mut text = decode(input);
    let mut window = Window::new(&mut text);
    let (mut queries, mut blank) = (Vec::new(), true);
    while window.skip_lines(true)? {
        let len = window.line_len(MAX_LINE)?;
        let line = &window.loaded()[..len];
        if !(blank && line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case(b"version"))) {
            queries.push(query(line, maze).map_err(|error| error.at(window.locate(0..len)))?);
        }
        blank = false;
        window.advance(len);
    }
    if blank {
        return Err(
            ReadError::new("the scenario is empty").fix("it begins with `version 1`, and has a query a line")
        );
    }
    Ok(queries)
}

fn query(line: &[u8], maze: &Maze) -> Result<(Pos, Pos), ReadError> {
    let Some([width, height, start_x, start_y, goal_x, goal_y]) = numbers(line) else {
        return Err(ReadError::new("this is no query of a scenario")
            .fix("a query has nine fields: bucket, map, width, height, start x, start y, goal x, goal y and length"));
    };
    let size = Size::new(height, width);
    if size != maze.size() {
        let cause = format!("this query is for a map of {size}, but the map is {}", maze.size());
        return Err(ReadError::new(cause).fix("give the map that the scenario names"));
    }
    let ends = (Pos::new(start_y, start_x), Pos::new(goal_y, goal_x));
    for (name, end) in [("start", ends.0), ("goal", ends.1)] {
        if !size.contains(end) || !maze.planes().open.get(end) {
            let fault = if size.contains(end) { "a wall" } else { "off the map" };
            let cause = format!("the {name} at x {}, y {} is {fault}", end.col, end.row);
            return Err(ReadError::new(cause).fix("x is the column and y the row, both from 0"));
        }
    }
    Ok(ends)
}

/// The six whole numbers of a query. They are taken from the end, since a map's name may have spaces.
fn numbers(line: &[u8]) -> Option<[u32; 6]> {
    let mut fields = line.rsplit(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).skip(1);
    let mut numbers = [0; 6];
    for number in numbers.iter_mut().rev() {
        *number = std::str::from_utf8(fields.next()?).ok()?.parse().ok()?;
    }
    fields.nth(1).filter(|_| line.len() < MAX_LINE).map(|_| numbers)
}
