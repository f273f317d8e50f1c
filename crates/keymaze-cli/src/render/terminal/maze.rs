//! One panel's maze in characters: several for a cell where there is room, or one for many cells.

use std::collections::{HashMap, HashSet};

use keymaze::{Pos, Size};

use super::screen::{Glyph, Screen};
use crate::render::playhead::Playhead;
use crate::render::scene::{Scene, Shape, Token};
use crate::render::theme::{Hue, Rgb, Theme, lettering, mix};

/// How cells map to characters, which are twice as high as wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scale {
    /// A cell takes this many rows, and this many columns.
    Large(u32, u32),
    /// Half a character stands for a square of this many cells a side.
    Small(u32),
}

impl Scale {
    /// `zoom` steps up from the largest scale at which the board fits in `room`.
    fn new(scene: &Scene, room: [u32; 2], zoom: usize) -> Self {
        let size = scene.board.size;
        // A board of tiles is all numbers, so its cells widen to hold them with a gap.
        let digits = scene.panels[0].products.iter().max().map(|product| product.ilog10() + 1);
        let (largest, wanted) = digits.map_or((3, 0), |digits| (5, digits + 1));
        let large = |rows: u32, width: u32| Self::Large(rows, width.max(2 * rows));
        let fitting = match (room[0] / size.rows).min(room[1] / (2 * size.cols)) {
            0 => Self::Small(size.rows.div_ceil(2 * room[0]).max(size.cols.div_ceil(room[1]))),
            rows => large(rows.min(largest), wanted.min(room[1] / size.cols)),
        };
        (0..zoom).fold(fitting, |scale, _| match scale {
            Self::Small(1) => large(1, wanted),
            Self::Small(side) => Self::Small(side / 2),
            Self::Large(rows, _) => large(rows + 1, wanted),
        })
    }

    /// For rows and for columns: so many cells take so many characters.
    fn ratios(self) -> [(u32, u32); 2] {
        match self {
            Self::Large(rows, width) => [(1, rows), (1, width)],
            Self::Small(side) => [(2 * side, 1), (side, 1)],
        }
    }
}

/// What half a character holds, for a terminal without colour.
#[derive(Clone, Copy, Debug)]
enum Dot {
    /// `walls` is a percentage of its cells.
    Ground {
        walls: u32,
        reached: bool,
    },
    Front,
    Route,
}

impl Dot {
    /// The character for this half above `lower`.
    fn letter(self, lower: Self) -> char {
        match (self, lower) {
            (Self::Route, _) | (_, Self::Route) => '*',
            (Self::Front, _) | (_, Self::Front) => '•',
            (Self::Ground { walls, reached }, Self::Ground { walls: below, reached: reached_below }) => {
                match (walls, below) {
                    (0, 0) if reached || reached_below => '·',
                    (0, 0) => ' ',
                    (100, 0) => '▀',
                    (0, 100) => '▄',
                    _ => ['░', '░', '▒', '▓', '█'][(walls + below + 10) as usize / 50],
                }
            }
        }
    }
}

/// The part of the maze that is shown, and where. Pairs are a row and a column.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    size: Size,
    scale: Scale,
    /// The first cell, and the number of cells.
    first: [u32; 2],
    span: [u32; 2],
    /// The first character, and the number of characters.
    pub corner: [usize; 2],
    pub extent: [usize; 2],
}

impl Window {
    /// Shows the cells round `centre` in at most `room` characters.
    pub fn new(scene: &Scene, room: [usize; 2], centre: [u32; 2], zoom: usize) -> Self {
        let room = room.map(|length| length.max(1) as u32);
        let (size, scale) = (scene.board.size, Scale::new(scene, room, zoom));
        let (whole, ratios) = ([size.rows, size.cols], scale.ratios());
        let span = [0, 1].map(|axis| (room[axis] * ratios[axis].0 / ratios[axis].1).clamp(1, whole[axis]));
        let first =
            [0, 1].map(|axis| centre[axis].saturating_sub(span[axis] / 2).min(whole[axis] - span[axis]));
        let extent = [0, 1].map(|axis| (span[axis] * ratios[axis].1).div_ceil(ratios[axis].0) as usize);
        Self { size, scale, first, span, corner: [0, 0], extent }
    }

    pub fn can_zoom_in(&self) -> bool {
        !matches!(self.scale, Scale::Large(11.., _))
    }

    /// How many cells a side are merged into one dot, if several are.
    pub fn reduction(&self) -> Option<u32> {
        if let Scale::Small(side @ 2..) = self.scale { Some(side) } else { None }
    }

    /// `centre`, moved by so many characters and kept where the window is full.
    pub fn panned(&self, centre: [u32; 2], by: [i64; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            let ((cells, characters), half) = (self.scale.ratios()[axis], self.span[axis] / 2);
            let last = [self.size.rows, self.size.cols][axis] - self.span[axis] + half;
            let moved = i64::from(centre[axis].clamp(half, last))
                + by[axis] * i64::from(cells) / i64::from(characters);
            moved.clamp(half.into(), last.into()) as u32
        })
    }

    pub fn cell_at(&self, col: usize, row: usize) -> Option<usize> {
        let [row, col] = [(0, row), (1, col)].map(|(axis, at): (usize, usize)| {
            let within = at.checked_sub(self.corner[axis]).filter(|&within| within < self.extent[axis])?;
            let (cells, characters) = self.scale.ratios()[axis];
            Some(self.first[axis] + within as u32 * cells / characters)
        });
        Some(self.size.index(Pos::new(row?, col?)))
    }

    /// The column and row of the first character of the cell at `pos`, if it is shown.
    fn place(&self, pos: Pos) -> Option<(usize, usize)> {
        let [row, col] = [(0, pos.row), (1, pos.col)].map(|(axis, at): (usize, u32)| {
            let within = at.checked_sub(self.first[axis]).filter(|&within| within < self.span[axis])?;
            let (cells, characters) = self.scale.ratios()[axis];
            Some(self.corner[axis] + (within * characters / cells) as usize)
        });
        col.zip(row)
    }

    pub fn draw(&self, screen: &mut Screen, playhead: &Playhead, theme: &Theme) {
        match self.scale {
            Scale::Large(rows, width) => {
                self.draw_large(screen, playhead, theme, rows as usize, width as usize)
            }
            Scale::Small(side) => self.draw_small(screen, playhead, theme, side),
        }
    }

    fn draw_large(&self, screen: &mut Screen, playhead: &Playhead, theme: &Theme, rows: usize, width: usize) {
        let (board, plain) = (&playhead.scene.board, !screen.has_colour());
        let mut route = HashMap::<usize, (Rgb, String)>::new();
        for (leg, stops) in playhead.walked().into_iter().flat_map(|(walk, steps)| walk.legs_until(steps)) {
            for pair in stops.windows(2) {
                let (from, to) = (board.pos(pair[0].cell), board.pos(pair[1].cell));
                let arrow = if from.row == to.row { ['←', '→'] } else { ['↑', '↓'] }[usize::from(to > from)];
                let (colour, arrows) = route.entry(pair[1].cell as usize).or_default();
                *colour = mix(theme.floor, theme.hue(leg.hue), 55);
                arrows.push(arrow);
            }
        }
        for within in Size::new(self.span[0], self.span[1]).positions() {
            let pos = Pos::new(self.first[0] + within.row, self.first[1] + within.col);
            let (cell, Some((col, row))) = (self.size.index(pos), self.place(pos)) else { continue };
            let (kind, fill) = (board.kind(cell), playhead.fills()(cell));
            let number = playhead.label(cell).map(|(value, letters)| (value.to_string(), letters));
            let (ground, bold, lines) = match (&kind.token, route.remove(&cell), number) {
                (Some(token), ..) => (theme.hue(token.hue), true, [dress(token, rows), String::new()]),
                (_, Some((colour, arrows)), _) => (colour, true, [arrows, kind.texture.clone()]),
                (.., Some((value, letters))) if width > 2 => {
                    let value = if value.len() < width { value } else { "…".into() };
                    (fill, false, [value, format!("{letters}{}", kind.texture)])
                }
                (.., Some((_, letters))) if playhead.is_front(cell) || plain => {
                    let newest = &letters[letters.len().saturating_sub(width)..];
                    let dot = if playhead.is_front(cell) { "•" } else { "·" };
                    let sign = if newest.is_empty() && plain {
                        format!("{dot}{}", kind.texture)
                    } else {
                        newest.into()
                    };
                    (fill, false, [sign, String::new()])
                }
                _ => (fill, false, [kind.texture.repeat(2), String::new()]),
            };
            let pen = Glyph { letter: ' ', ink: lettering(ground), ground, bold };
            let blank = if plain && kind.roughness.is_none() { "█" } else { " " }.repeat(width);
            for line in 0..rows {
                screen.write(col, row + line, &blank, pen);
                let text = line.checked_sub((rows - 1) / 2).and_then(|line| lines.get(line));
                let text: String = text.into_iter().flat_map(|text| text.chars()).take(width).collect();
                screen.write(col + (width - text.chars().count()) / 2, row + line, &text, pen);
            }
        }
        for pin in playhead.marks().iter().filter(|mark| mark.pinned && rows > 1) {
            if let Some((col, row)) = self.place(board.pos(pin.cell)) {
                let left = col + width.saturating_sub(pin.token.letter.len());
                screen.write(left, row + rows - 1, &pin.token.letter, hue_pen(pin.token.hue, theme));
            }
        }
    }

    /// A dot shows the route if it holds any of it, else the front, else the mean of its cells.
    fn draw_small(&self, screen: &mut Screen, playhead: &Playhead, theme: &Theme, side: u32) {
        let board = &playhead.scene.board;
        let dots_size = Size::new(2 * self.extent[0] as u32, self.extent[1] as u32);
        let mut dots = keymaze::Grid::from_fn(dots_size, |dot| {
            let cells = |axis: usize, at: u32| {
                self.first[axis] + at * side..self.first[axis] + self.span[axis].min((at + 1) * side)
            };
            let (mut sum, mut count, mut walls, mut reached) = ([0; 3], 0, 0, false);
            for row in cells(0, dot.row) {
                for cell in cells(1, dot.col).map(|col| self.size.index(Pos::new(row, col))) {
                    let fill = playhead.fills()(cell);
                    if playhead.is_front(cell) {
                        return (fill, Dot::Front);
                    }
                    sum = [0, 1, 2].map(|at| sum[at] + u32::from(fill[at]));
                    count += 1;
                    walls += u32::from(board.kind(cell).roughness.is_none());
                    reached |= playhead.event(cell).is_some();
                }
            }
            let mean = || sum.map(|level| (level / count) as u8);
            match count {
                0 => (theme.paper, Dot::Ground { walls: 0, reached }),
                _ => (mean(), Dot::Ground { walls: 100 * walls / count, reached }),
            }
        });
        for (leg, stops) in playhead.walked().into_iter().flat_map(|(walk, steps)| walk.legs_until(steps)) {
            for pos in stops.iter().map(|stop| board.pos(stop.cell)).filter(|&pos| self.place(pos).is_some())
            {
                let dot = Pos::new((pos.row - self.first[0]) / side, (pos.col - self.first[1]) / side);
                dots[dot] = (theme.hue(leg.hue), Dot::Route);
            }
        }
        for (dot, &(upper, sign)) in dots.iter().filter(|(dot, _)| dot.row % 2 == 0) {
            let (lower, lower_sign) = dots[Pos::new(dot.row + 1, dot.col)];
            let letter = if screen.has_colour() { '▀' } else { sign.letter(lower_sign) };
            let glyph = Glyph { letter, ink: upper, ground: lower, bold: false };
            screen.put(self.corner[1] + dot.col as usize, self.corner[0] + dot.row as usize / 2, glyph);
        }
        self.draw_letters(screen, playhead, theme, side);
    }

    /// The tokens and the waves' tags, over a maze of dots.
    fn draw_letters(&self, screen: &mut Screen, playhead: &Playhead, theme: &Theme, side: u32) {
        let (board, most) = (&playhead.scene.board, playhead.scene.most_letters());
        let mut taken = HashSet::new();
        for (cell, _, token) in board.tokens().into_iter().filter(|(_, kind, _)| kind.rare || side == 1) {
            if let Some((col, row)) = self.place(board.pos(cell as u32)) {
                screen.write(col, row, &token.letter, hue_pen(token.hue, theme));
                taken.insert((col, row));
            }
        }
        // A tag keeps off the tokens, whose letters would read as its own.
        let tag_place = |pos| {
            let (col, row) = self.place(pos)?;
            let left = col.min((self.corner[1] + self.extent[1]).saturating_sub(most));
            (left.saturating_sub(1)..=left + most)
                .all(|col| !taken.contains(&(col, row)))
                .then_some((left, row))
        };
        let room = [2, most + 1].map(|dots| dots as f32 * side as f32);
        for (pos, layer) in playhead.tags(room, |pos| tag_place(pos).is_some()) {
            if let Some((col, row)) = tag_place(pos) {
                screen.write(col, row, &layer.letters, hue_pen(layer.hue, theme));
            }
        }
    }
}

pub fn hue_pen(hue: Hue, theme: &Theme) -> Glyph {
    let ground = theme.hue(hue);
    Glyph { letter: ' ', ink: lettering(ground), ground, bold: true }
}

/// A token's letter, with a hint of its shape where there is room.
fn dress(token: &Token, rows: usize) -> String {
    match token.shape {
        Shape::Disc if rows > 1 => format!("({})", token.letter),
        Shape::Block if rows > 1 => format!("[{}]", token.letter),
        _ => token.letter.clone(),
    }
}
