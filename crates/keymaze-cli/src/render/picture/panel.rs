//! One panel's maze, as shapes. `web/scripts/painter.js` is its twin in the page.

use super::shapes::{Cells, Face, Item, Point, Text};
use crate::render::playhead::Playhead;
use crate::render::scene::{Board, Shape, Token, Walk};
use crate::render::theme::{Hue, Rgb, Theme, lettering, mix};

/// The sides of a cell, in pixels, from which it gets a line for the route, small signs, and its number.
const LINES_FROM: u32 = 9;
const SIGNS_FROM: u32 = 11;
const NUMBERS_FROM: u32 = 26;
/// The side of a token that is drawn larger than its cell.
const LEAST_TOKEN: f32 = 15.0;

#[derive(Debug)]
pub struct Pen<'p> {
    pub items: &'p mut Vec<Item>,
    pub theme: &'static Theme,
    pub origin: [u32; 2],
    pub cell: u32,
}

impl Pen<'_> {
    pub fn panel(&mut self, playhead: &Playhead) {
        let (board, theme, side) = (&playhead.scene.board, self.theme, self.cell as f32);
        let mut fills: Vec<_> = (0..board.cells.len()).map(playhead.fills()).collect();
        if let Some((walk, steps)) = playhead.walked().filter(|_| self.cell < LINES_FROM) {
            // A lone line of tiny cells would be lost in the maze, so it takes in their neighbours.
            let widened = self.cell < 3 && walk.stops.len() * 20 < board.cells.len();
            for (leg, stops) in walk.legs_until(steps) {
                for pos in stops.iter().map(|stop| board.pos(stop.cell)) {
                    let wider = board.size.neighbours(pos).filter(|_| widened);
                    wider.chain([pos]).for_each(|pos| fills[board.size.index(pos)] = theme.hue(leg.hue));
                }
            }
        }
        let tokens = board.tokens();
        if self.cell < SIGNS_FROM {
            tokens.iter().for_each(|&(cell, _, token)| fills[cell] = theme.hue(token.hue));
        }
        self.frame(board);
        let rule = (self.cell >= SIGNS_FROM).then_some(theme.wall);
        let cols = board.size.cols as usize;
        self.items.push(Item::Cells(Cells { origin: self.origin, side: self.cell, cols, fills, rule }));
        if self.cell >= SIGNS_FROM {
            (0..board.cells.len()).for_each(|cell| self.signs(playhead, cell));
        }
        if let Some((walk, steps)) = playhead.walked().filter(|_| self.cell >= LINES_FROM) {
            self.route(board, walk, steps);
        }
        // A large picture is first seen scaled down.
        let enlarged = (side * board.size.rows.min(board.size.cols) as f32 / 64.0).clamp(LEAST_TOKEN, 32.0);
        if self.cell < NUMBERS_FROM {
            self.tags(playhead, enlarged);
        }
        for &cell in playhead.blamed() {
            let (centre, across) = (self.centre(board, cell as u32, 0.0), (side * 0.84).max(enlarged));
            self.square(centre, across * 1.7, 0.5, theme.hue(Hue::RED));
            self.square(centre, across * 1.4, 0.5, theme.paper);
        }
        for (cell, kind, token) in tokens {
            if kind.rare || self.cell >= SIGNS_FROM {
                let least = if kind.rare { enlarged } else { 0.0 };
                self.token(token, self.centre(board, cell as u32, 0.0), (side * 0.84).max(least));
            }
        }
        let pins = playhead.marks().iter().filter(|mark| mark.pinned && self.cell >= SIGNS_FROM);
        for pin in pins.collect::<Vec<_>>() {
            let ([x, y], across) = (self.centre(board, pin.cell, 0.0), (side * 0.32).max(LEAST_TOKEN));
            // It stays clear of the cell's number.
            let out = side * 0.2 + across * 0.56;
            self.token(&pin.token, [x + out, y - out], across);
        }
        if let Some((walk, steps)) = playhead.walked().filter(|&(walk, steps)| steps + 1 < walk.stops.len())
            && let Some((leg, _)) = walk.legs_until(steps).last()
        {
            let centre = self.centre(board, walk.stops[steps].cell, leg.lane);
            let side = (side * 0.62).max(11.0);
            self.square(centre, side, 0.5, theme.text);
            self.square(centre, side * 0.6, 0.5, theme.hue(leg.hue));
        }
    }

    /// Sets off a map that has no wall round it.
    fn frame(&mut self, board: &Board) {
        let [left, top] = self.origin.map(|at| at as f32);
        let (right, bottom) =
            (left + (board.size.cols * self.cell) as f32, top + (board.size.rows * self.cell) as f32);
        let points = vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        self.items.push(Item::Line { points, width: 4.0, colour: self.theme.wall });
    }

    fn centre(&self, board: &Board, cell: u32, lane: f32) -> Point {
        let pos = board.pos(cell);
        let along = |origin: u32, place: u32| origin as f32 + (place as f32 + 0.5 + lane) * self.cell as f32;
        [along(self.origin[0], pos.col), along(self.origin[1], pos.row)]
    }

    /// The ground's texture, and the number and keys of the state on it.
    fn signs(&mut self, playhead: &Playhead, cell: usize) {
        let (board, side) = (&playhead.scene.board, self.cell as f32);
        let kind = board.kind(cell);
        if kind.token.is_some() || kind.cost.is_none() {
            return;
        }
        let ([x, y], fill) = (self.centre(board, cell as u32, 0.0), playhead.fills()(cell));
        let (ink, faint) = (lettering(fill), mix(fill, lettering(fill), 45));
        // A number or a route would hide a texture in the middle.
        let corner = [x - side * 0.28, y - side * 0.33];
        match playhead.label(cell) {
            Some((value, letters)) if self.cell >= NUMBERS_FROM => {
                let raised = if letters.is_empty() { 0.0 } else { side * 0.1 };
                self.letters(&value.to_string(), [x, y - raised], side * 0.36, false, ink);
                self.letters(letters, [x, y + side * 0.24], side * 0.26, true, mix(fill, ink, 75));
                self.letters(&kind.texture, corner, side * 0.3, true, faint);
            }
            None if self.cell >= NUMBERS_FROM && playhead.is_walking() => {
                self.letters(&kind.texture, corner, side * 0.36, true, faint);
            }
            _ => self.letters(&kind.texture, [x, y], side * 0.6, true, faint),
        }
    }

    /// The waves' letters, each on a pill of this height above a cell of its front. Its colours are a key's
    /// turned inside out, so that it is not taken for one.
    fn tags(&mut self, playhead: &Playhead, height: f32) {
        let (board, side) = (&playhead.scene.board, self.cell as f32);
        let face = Face { size: height * 0.8, bold: true };
        let widest = height * (1.1 + 0.55 * playhead.scene.most_letters() as f32);
        for (pos, layer) in playhead.tags([height * 1.2 / side, widest / side], |_| true) {
            let [x, y] = self.centre(board, board.size.index(pos) as u32, 0.0);
            let reach = (face.width(&layer.letters) - height * 0.2) / 2.0;
            let (left, right) =
                (self.origin[0] as f32, (self.origin[0] + board.size.cols * self.cell) as f32);
            let x = x.min(right - reach).max(left + reach);
            let (y, hue) =
                ((y - (side + height) / 2.0).max(self.origin[1] as f32), self.theme.hue(layer.hue));
            for (width, colour) in [(height * 1.2, hue), (height * 0.94, self.theme.text)] {
                self.items.push(Item::Line { points: vec![[x - reach, y], [x + reach, y]], width, colour });
            }
            self.text(&layer.letters, [x, y - height * 0.04], face, self.theme.paper);
        }
    }

    fn route(&mut self, board: &Board, walk: &Walk, steps: usize) {
        let width = (walk.width * self.cell as f32).max(1.6);
        for (leg, stops) in walk.legs_until(steps) {
            let colour = self.theme.hue(leg.hue);
            let centres: Vec<_> = stops.iter().map(|stop| self.centre(board, stop.cell, leg.lane)).collect();
            let turns =
                centres.windows(3).filter(|three| three[0][0] != three[2][0] && three[0][1] != three[2][1]);
            let corners = turns.map(|three| three[1]);
            let points = [centres[0]].into_iter().chain(corners).chain(centres.last().copied()).collect();
            self.items.push(Item::Line { points, width, colour });
            if width >= 6.0 {
                centres.windows(2).for_each(|pair| self.chevron(pair[0], pair[1], width, lettering(colour)));
            }
        }
    }

    /// Halfway along a step, a sign of its direction.
    fn chevron(&mut self, [x, y]: Point, [to_x, to_y]: Point, width: f32, colour: Rgb) {
        let scale = width * 0.26 / self.cell as f32;
        let (middle, dx, dy) = ([(x + to_x) / 2.0, (y + to_y) / 2.0], (to_x - x) * scale, (to_y - y) * scale);
        let at = |ahead: f32, aside: f32| {
            [middle[0] + dx * ahead - dy * aside, middle[1] + dy * ahead + dx * aside]
        };
        let points = vec![at(-0.5, -1.0), at(0.5, 0.0), at(-0.5, 1.0)];
        self.items.push(Item::Line { points, width: width * 0.16, colour });
    }

    fn token(&mut self, token: &Token, centre: Point, side: f32) {
        let (hue, floor) = (self.theme.hue(token.hue), self.theme.floor);
        let roundness = if token.shape == Shape::Block { 0.14 } else { 0.5 };
        // A rim parts it from a route or a wave of its own colour.
        self.square(centre, side * 1.13, roundness, self.theme.paper);
        self.square(centre, side, roundness, hue);
        if token.shape == Shape::Ring {
            self.square(centre, side * 0.76, 0.5, floor);
        }
        let (ground, size) = if token.shape == Shape::Ring { (floor, 0.52) } else { (hue, 0.66) };
        let raised = if token.letter.starts_with(char::is_lowercase) { side * 0.04 } else { 0.0 };
        let face = Face { size: side * size, bold: true }.fitted(&token.letter, side * 0.8);
        self.text(&token.letter, [centre[0], centre[1] - raised], face, lettering(ground));
    }

    fn square(&mut self, centre: Point, side: f32, roundness: f32, colour: Rgb) {
        self.items.push(Item::Square { centre, side, radius: side * roundness, colour });
    }

    /// Writes within a cell, unless that would be too small to read.
    fn letters(&mut self, text: &str, centre: Point, size: f32, bold: bool, colour: Rgb) {
        if !text.is_empty() {
            let face = Face { size, bold }.fitted(text, self.cell as f32 * 0.84);
            if face.size >= 6.0 {
                self.text(text, centre, face, colour);
            }
        }
    }

    fn text(&mut self, text: &str, [x, y]: Point, face: Face, colour: Rgb) {
        let at = [x, y + face.size * 0.36];
        self.items.push(Item::Text(Text { at, centred: true, face, colour, text: text.into() }));
    }
}
