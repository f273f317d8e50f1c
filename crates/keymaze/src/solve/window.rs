//! The part of a maze round its start and its near exits, so that they do not pay for the whole.
//!
//! A route that leaves the window pays for the margin twice, on top of the moves to the nearest exit. So if the
//! window's own answer costs no more than that, it is the maze's answer too, whatever lies outside.

use crate::grid::{Pos, Size};
use crate::maze::{Maze, Planes};
use crate::plane::Plane;
use crate::query::{Errand, Goal, Query};

pub struct Window {
    pub maze: Maze,
    pub query: Query,
    /// No route that leaves it costs as little as this.
    pub proven: u64,
}

/// Windows of growing size, for as long as one is a small share of the maze. No route costs under `least`.
pub fn windows<'a>(maze: &'a Maze, errand: &'a Errand, least: u64) -> impl Iterator<Item = Window> + 'a {
    let exits = if errand.query.goal == Goal::Exit { &errand.exits[..] } else { &[] };
    let nearest = exits.iter().map(|exit| exit.manhattan(errand.start)).min();
    let first = nearest.map(|moves| (moves, (moves / 2).max(16)));
    std::iter::successors(first, |&(moves, margin)| Some((moves, margin.checked_mul(3)?)))
        .filter(move |&(moves, margin)| u64::from(moves) + 2 * u64::from(margin) >= least)
        .map_while(|(moves, margin)| window(maze, errand, margin, moves + 2 * margin))
}

fn window(maze: &Maze, errand: &Errand, margin: u32, proven: u32) -> Option<Window> {
    let (whole, start) = (maze.size(), errand.start);
    let near = errand.exits.iter().filter(|exit| exit.manhattan(start) <= proven);
    let (low, high) = near.fold((start, start), |(low, high), exit| {
        (
            Pos::new(low.row.min(exit.row), low.col.min(exit.col)),
            Pos::new(high.row.max(exit.row), high.col.max(exit.col)),
        )
    });
    // It begins on a word, so that rows are copied without shifting.
    let corner = Pos::new(low.row.saturating_sub(margin), low.col.saturating_sub(margin) / 64 * 64);
    let rows = (high.row + margin + 1).min(whole.rows) - corner.row;
    let size = Size::new(rows, (high.col + margin + 1).next_multiple_of(64).min(whole.cols) - corner.col);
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
    Some(Window { maze: Maze::from_planes(size, planes).ok()?, query, proven: proven.into() })
}
