//! The part of a maze round its start, so that a near exit does not pay for the whole.
//!
//! A route that costs no more than the window's radius cannot leave the window. So if the window's own
//! answer is that cheap, it is the maze's answer too, whatever lies outside.

use crate::grid::{Pos, Size};
use crate::maze::{Maze, Planes};
use crate::plane::Plane;
use crate::query::{Errand, Goal, Query};

pub struct Window {
    pub maze: Maze,
    pub query: Query,
    pub radius: u64,
}

/// Windows of growing size, for as long as one is a small share of the maze.
pub fn windows<'a>(maze: &'a Maze, errand: &'a Errand) -> impl Iterator<Item = Window> + 'a {
    let exits = if errand.query.goal == Goal::Exit { &errand.exits[..] } else { &[] };
    let nearest = exits.iter().map(|exit| exit.manhattan(errand.start)).min();
    let first = nearest.map(|moves| (moves + moves / 2).max(32));
    std::iter::successors(first, |radius| radius.checked_mul(3))
        .map_while(|radius| window(maze, errand, radius))
}

fn window(maze: &Maze, errand: &Errand, radius: u32) -> Option<Window> {
    let (whole, start) = (maze.size(), errand.start);
    // It begins on a word, so that rows are copied without shifting.
    let corner = Pos::new(start.row.saturating_sub(radius), start.col.saturating_sub(radius) / 64 * 64);
    let rows = (start.row + radius + 1).min(whole.rows) - corner.row;
    let size = Size::new(rows, (start.col + radius + 1).next_multiple_of(64).min(whole.cols) - corner.col);
    if size.cells() * 8 > whole.cells() {
        return None;
    }
    let inside = |pos: Pos| {
        let moved = Pos::new(pos.row.wrapping_sub(corner.row), pos.col.wrapping_sub(corner.col));
        size.contains(moved).then_some(moved)
    };
    let crop = |plane: &Plane| {
        let (mut cropped, words) = (Plane::new(size.cols), size.cols.div_ceil(64) as usize);
        let rows = plane.words().chunks_exact(plane.stride()).skip(corner.row as usize);
        for (row, source) in (0..size.rows).zip(rows) {
            cropped.row_mut(row)[..words].copy_from_slice(&source[corner.col as usize / 64..][..words]);
        }
        cropped
    };
    let Planes { open, toll, hazard, marks } = maze.planes();
    let marks = marks.iter().filter_map(|&(pos, cell)| Some((inside(pos)?, cell))).collect();
    let planes = Planes { open: crop(open), toll: toll.each_ref().map(crop), hazard: crop(hazard), marks };
    let query = Query { from: inside(start), to: errand.query.to.and_then(inside), ..errand.query };
    Some(Window { maze: Maze::from_planes(size, planes).ok()?, query, radius: radius.into() })
}
