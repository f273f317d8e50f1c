//! The `pathfinding` crate's searches, written as a careful user of it would.

use std::time::Instant;

use keymaze::{Cell, Maze};
use pathfinding::prelude::{astar, bfs, dijkstra};

/// A cell's number times 16, plus the keys held.
type State = u32;

/// The cost, and the milliseconds that the fastest of the searches that suit the maze took.
pub fn best(maze: &Maze) -> (Option<u64>, f64) {
    let (size, cells) = (maze.size(), maze.to_grid());
    let (cells, cols) = (cells.values(), size.cols);
    let number = |pos| size.index(pos) as u32;
    let (start, exit) = (maze.start().map_or(0, number) << 4, maze.exits().next().map_or(0, number));
    let enter = move |cell: u32, keys: u32| match cells[cell as usize] {
        Cell::Door(key) if keys >> key.index() & 1 == 0 => None,
        Cell::Key(key) => Some((cell << 4 | keys | 1 << key.index(), 1)),
        other => Some((cell << 4 | keys, u32::from(other.cost()?))),
    };
    let moves = |&state: &State| {
        let (cell, keys) = (state >> 4, state & 15);
        [cell + 1, cell - 1, cell + cols, cell - cols].into_iter().filter_map(move |next| enter(next, keys))
    };
    let is_exit = |&state: &State| state >> 4 == exit;
    let moves_left = |&state: &State| {
        ((state >> 4) / cols).abs_diff(exit / cols) + ((state >> 4) % cols).abs_diff(exit % cols)
    };

    let breadth_first =
        || bfs(&start, |state| moves(state).map(|(next, _)| next), is_exit).map(|way| way.len() as u32 - 1);
    let cheapest_first = || dijkstra(&start, moves, is_exit).map(|(_, cost)| cost);
    let aimed = || astar(&start, moves, moves_left, is_exit).map(|(_, cost)| cost);
    let blind: &dyn Fn() -> Option<u32> =
        if cells.contains(&Cell::MUD) { &cheapest_first } else { &breadth_first };
    let [one, other] = [blind, &aimed].map(|search| {
        let began = Instant::now();
        let cost = search().map(u64::from);
        let once = began.elapsed().as_secs_f64() * 1e3;
        (cost, if once > 50.0 { once } else { crate::clock::medians([&mut || _ = search()])[0] })
    });
    assert_eq!(one.0, other.0, "pathfinding's searches disagree");
    (one.0, one.1.min(other.1))
}
