//! Costs and routes, at the extremes of size and cost.

use std::num::NonZeroU8;

use keymaze::generate::Recipe;
use keymaze::{Cell, Direction, Goal, Grid, Key, Maze, Pos, Query, RouteError, Size, SolveError, Solver};

use crate::{MILLION, goal, replayed_cost};

#[test]
fn a_corridor_of_mud_that_winds_through_a_million_cells() {
    let maze = Maze::from_fn(MILLION, |pos| match (pos.row, pos.col) {
        (1, 1) => Cell::Start,
        (999, 1) => Cell::Exit,
        _ if MILLION.on_border(pos) => Cell::Wall,
        (row, col) if row % 2 == 1 || col == if row % 4 == 2 { 999 } else { 1 } => Cell::MUD,
        _ => Cell::Wall,
    });
    let moves = 500 * 998 + 499 * 2;
    assert_eq!(replayed_cost(&maze.unwrap(), &Query::default()), 3 * moves - 2);
}

#[test]
fn a_door_whose_many_keys_lie_beyond_it_is_walked_round() {
    // A corridor two cells wide winds down to a narrow one that is paved with keys.
    let (size, key, narrows) = (Size::new(150, 151), Key::new(0).unwrap(), 140);
    let plain = Grid::from_fn(size, |Pos { row, col }| {
        let (walls_above, width) = if row < narrows { (row / 3, 2) } else { (row / 2, 1) };
        let is_wall_row = if row < narrows { row % 3 == 2 } else { row % 2 == 0 };
        let is_gap = if walls_above % 2 == 0 { col + width >= size.cols } else { col < width };
        match (is_wall_row && !is_gap, row > narrows) {
            (true, _) => Cell::Wall,
            (false, true) => Cell::Key(key),
            (false, false) => Cell::FLOOR,
        }
    });
    let query = Query::between(Pos::new(0, 0), Pos::new(149, 0));
    for door in Size::new(2, 2).positions().map(|pos| Pos::new(pos.row, 149 + pos.col)) {
        let mut cells = plain.clone();
        cells[door] = Cell::Door(key);
        let maze = Maze::from_grid(&cells).unwrap();
        let twin = keymaze::search::textbook(&maze, &query).unwrap().unwrap();
        assert_eq!(replayed_cost(&maze, &query), twin.cost, "{door}");
    }
}

#[test]
fn one_row_and_one_column_of_a_million_cells() {
    for size in [Size::new(1, 1_000_000), Size::new(1_000_000, 1)] {
        let cell = |pos| match size.index(pos) {
            0 => Cell::Exit,
            999_999 => Cell::Start,
            _ => Cell::FLOOR,
        };
        assert_eq!(replayed_cost(&Maze::from_fn(size, cell).unwrap(), &Query::default()), 999_999);
    }
}

#[test]
fn a_cost_past_32_bits() {
    // Each key lies at the other end of the row, behind the door of the one before.
    let size = Size::new(1, 1_000_000);
    let mut cells = Grid::filled(size, Cell::Ground(NonZeroU8::MAX));
    let depth = |key: Key| 30 - key.index() as u32 / 2 * 2;
    let col =
        |key: Key, depth: u32| if key.index().is_multiple_of(2) { depth } else { size.cols - 1 - depth };
    let keys: Vec<Key> = Key::all().collect();
    keys.iter().for_each(|&key| cells[Pos::new(0, col(key, depth(key)))] = Cell::Key(key));
    keys.windows(2)
        .for_each(|pair| cells[Pos::new(0, col(pair[1], depth(pair[1]) + 1))] = Cell::Door(pair[0]));
    cells[Pos::new(0, 32)] = Cell::Start;

    let stops: Vec<u32> = [32].into_iter().chain(keys.iter().map(|&key| col(key, depth(key)))).collect();
    let entered = |leg: &[u32]| if leg[0] < leg[1] { leg[0] + 1..leg[1] + 1 } else { leg[1]..leg[0] };
    let paid = |col: u32| u64::from(cells[Pos::new(0, col)].cost().unwrap());
    let expected: u64 = stops.windows(2).flat_map(entered).map(paid).sum();
    assert!(expected > u64::from(u32::MAX));
    assert_eq!(Solver::new(&Maze::from_grid(&cells).unwrap()).cost(&goal(Goal::AllKeys)), Ok(Some(expected)));
}

#[test]
fn exits_to_visit_have_a_limit_unless_one_is_cut_off() {
    let row = |exits: usize, tail: &str| format!("S{}{tail}", "E".repeat(exits)).parse::<Maze>().unwrap();
    let (most, query) = (Query::MAX_EXITS, goal(Goal::AllExits));
    assert_eq!(replayed_cost(&row(most, ""), &query), most as u64);
    assert_eq!(Solver::new(&row(most + 1, "")).cost(&query), Err(SolveError::TooManyExits(most + 1)));
    assert_eq!(Solver::new(&row(100, "#E")).cost(&query), Ok(None));
}

#[test]
fn replay_names_what_is_wrong_with_a_route() {
    let maze: Maze = "aS.AE".parse().unwrap();
    let replay = |start: u32, letters: &str| {
        let moves = letters.chars().filter_map(Direction::from_letter).collect();
        keymaze::Route { start: Pos::new(0, start), moves, cost: 0 }.replay(&maze, &Query::default())
    };
    assert_eq!(replay(1, "LRRRR"), Ok(5));
    assert_eq!(replay(0, "RRRR"), Err(RouteError::WrongStart(Pos::new(0, 0))));
    assert_eq!(replay(1, "RRR"), Err(RouteError::Barred(2, Pos::new(0, 3), maze.cell(Pos::new(0, 3)))));
    assert_eq!(replay(1, "LU"), Err(RouteError::OffMap(2, Pos::new(0, 0))));
    assert_eq!(replay(1, "LRRRRL"), Err(RouteError::Unfinished(Pos::new(0, 3))));
}

#[test]
fn from_any_step_of_a_cheapest_route_the_unlocked_maze_costs_what_remains() {
    for (seed, goal) in (0..6).zip([Goal::Exit, Goal::AllKeys].into_iter().cycle()) {
        let recipe = Recipe { keys: 2, optional_keys: 1, loops: 0.1, mud: 0.2, ..Recipe::default() };
        let (maze, query) = (recipe.maze(seed).unwrap(), Query { goal, ..Query::default() });
        let route = Solver::new(&maze).route(&query).unwrap().unwrap();
        for step in route.steps(&maze).map(Result::unwrap) {
            let rest = Solver::new(&maze.unlocked(step.keys)).cost(&Query { from: Some(step.pos), ..query });
            assert_eq!(rest, Ok(Some(route.cost - step.cost)), "seed {seed}, {step:?}");
        }
    }
}
