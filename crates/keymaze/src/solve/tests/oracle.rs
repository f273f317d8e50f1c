//! Costs by `pathfinding`, which shares no search with the engine or its twin.

use crate::{Cell, Grid, Maze, Pos};

/// Where one move leads from a cell and the keys held there, by rules written out a second time.
fn moves(maze: &Maze, (pos, keys): (Pos, u32)) -> Vec<((Pos, u32), u64)> {
    let enter = |next| match maze.cell(next) {
        Cell::Wall | Cell::Hazard => None,
        Cell::Door(key) if keys & 1 << key.index() == 0 => None,
        Cell::Key(key) => Some(((next, keys | 1 << key.index()), 1)),
        Cell::Ground(cost) => Some(((next, keys), u64::from(cost.get()))),
        _ => Some(((next, keys), 1)),
    };
    maze.size().neighbours(pos).filter_map(enter).collect()
}

pub fn oracle(maze: &Maze) -> Option<u64> {
    let is_exit = |&(pos, _): &(Pos, u32)| maze.cell(pos) == Cell::Exit;
    pathfinding::prelude::dijkstra(&(maze.start()?, 0), |&state| moves(maze, state), is_exit)
        .map(|(_, cost)| cost)
}

pub fn costs_from_start(maze: &Maze) -> Grid<Option<u64>> {
    let (mut costs, start) = (Grid::filled(maze.size(), None), maze.start().unwrap());
    for reached in pathfinding::prelude::dijkstra_reach(&(start, 0), |&state| moves(maze, state)) {
        costs[reached.node.0].get_or_insert(reached.total_cost);
    }
    costs
}
