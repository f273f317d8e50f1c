//! The engine through its public interface.

mod answers;
mod memory;
mod work;

use keymaze::{Cell, Goal, Grid, Maze, Pos, Query, Size, Solver};

const MILLION: Size = Size::new(1001, 1001);

fn goal(goal: Goal) -> Query {
    Query { goal, ..Query::default() }
}

#[track_caller]
fn replayed_cost(maze: &Maze, query: &Query) -> u64 {
    let route = Solver::new(maze).route(query).unwrap().unwrap();
    assert_eq!(route.replay(maze, query), Ok(route.cost));
    assert_eq!(Solver::new(maze).cost(query), Ok(Some(route.cost)));
    route.cost
}

/// An open hall with the start in its middle, and `marks` strewn over it.
fn hall(side: u32, marks: impl IntoIterator<Item = Cell>) -> Grid<Cell> {
    let size = Size::new(side, side);
    let (mut cells, mut place) = (Grid::filled(size, Cell::FLOOR), 1u64);
    cells[Pos::new(side / 2, side / 2)] = Cell::Start;
    for mark in marks {
        let mut places = std::iter::repeat_with(|| {
            place = place * 48_271 % 2_147_483_647;
            size.pos((place % size.cells()) as usize)
        });
        let free = places.find(|&pos| cells[pos] == Cell::FLOOR && !size.on_border(pos)).unwrap();
        cells[free] = mark;
    }
    cells
}
