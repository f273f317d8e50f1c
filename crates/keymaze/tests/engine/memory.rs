//! What a memory limit may refuse, and what must fit within one.

use keymaze::generate::{Layout, Recipe};
use keymaze::{Cell, Goal, Grid, Key, Maze, Pos, Query, Size, SolveError, Solver};

use crate::{MILLION, goal, hall, replayed_cost};

#[test]
fn too_many_orders_are_refused_but_no_route_is_never() {
    let keys = || Key::all().take(24);
    let mut cells = hall(41, keys().flat_map(|key| [Cell::Key(key); 3]));
    let query = Query { memory_limit: 2 << 20, ..goal(Goal::AllKeys) };
    assert_eq!(
        Solver::new(&Maze::from_grid(&cells).unwrap()).cost(&query),
        Err(SolveError::MemoryLimit(2 << 20))
    );

    keys().for_each(|key| cells[Pos::new(0, 2 + key.index() as u32)] = Cell::Door(key));
    cells[Pos::new(0, 0)] = Cell::Exit;
    [Pos::new(0, 1), Pos::new(1, 0)].into_iter().for_each(|pos| cells[pos] = Cell::Wall);
    let query = Query { memory_limit: 1, ..Query::default() };
    assert_eq!(Solver::new(&Maze::from_grid(&cells).unwrap()).cost(&query), Ok(None));
}

#[test]
fn only_key_sets_that_a_walk_can_hold_are_searched() {
    let row = std::iter::once(Cell::Start).chain(Key::all().map(Cell::Key).cycle().take(26 * 40));
    let cells = Grid::from_vec(Size::new(1, 1 + 26 * 40), row.collect()).unwrap();
    let query = Query { memory_limit: 1 << 20, ..goal(Goal::AllKeys) };
    assert_eq!(replayed_cost(&Maze::from_grid(&cells).unwrap(), &query), 26);
}

#[test]
fn a_memory_limit_may_refuse_a_route_but_never_changes_it() {
    let mut refusals = 0;
    for (layout, keys) in [(Layout::Rooms, 0), (Layout::Kruskal, 0), (Layout::Rooms, 3), (Layout::Caves, 2)] {
        let maze =
            Recipe { size: Size::new(201, 201), layout, loops: 0.1, keys, ..Recipe::default() }.maze(1);
        let (maze, limited) =
            (maze.unwrap(), |shift| Query { memory_limit: 1u64 << shift, ..Query::default() });
        let usual = keymaze::solve(&maze);
        for route in (14..22).map(|shift: u32| Solver::new(&maze).route(&limited(shift))) {
            refusals += u32::from(route.is_err());
            assert!(route == usual || matches!(route, Err(SolveError::MemoryLimit(_))), "{layout}");
        }
    }
    assert!((1..24).contains(&refusals));
}

#[test]
fn among_many_keys_a_memory_limit_changes_no_route() {
    // A tree of rooms, whose graph needs less memory than its tiles.
    let recipe =
        Recipe { size: Size::new(401, 401), layout: Layout::Rooms, optional_keys: 1, ..Recipe::default() };
    let (plain, query) = (recipe.maze(1).unwrap(), Query::default());
    let (route, key) = (keymaze::solve(&plain).unwrap().unwrap(), Key::new(0).unwrap());
    for copies in [45, 410] {
        let mut cells = plain.to_grid();
        route.positions().skip(1).take(copies).for_each(|pos| cells[pos] = Cell::Key(key));
        let maze = Maze::from_grid(&cells).unwrap();
        let (usual, mut refusals) = (Solver::new(&maze).route(&query), 0);
        for memory_limit in (1..12).map(|step| step << 15) {
            let route = Solver::new(&maze).route(&Query { memory_limit, ..query });
            refusals += u32::from(route.is_err());
            assert!(route == usual || route == Err(SolveError::MemoryLimit(memory_limit)), "{memory_limit}");
        }
        assert!((1..11).contains(&refusals), "{copies}: {refusals}");
    }
}

#[test]
fn a_cost_that_fits_a_limit_still_does_after_other_queries() {
    let (maze, corner) = (Maze::from_fn(MILLION, |_| Cell::FLOOR).unwrap(), Pos::new(0, 0));
    let near = Query { memory_limit: 1 << 16, ..Query::between(corner, Pos::new(300, 300)) };
    let mut solver = Solver::new(&maze);
    assert_eq!(solver.cost(&near), Ok(Some(600)));
    assert_eq!(solver.cost(&Query::between(corner, Pos::new(1000, 1000))), Ok(Some(2000)));
    assert_eq!(solver.cost(&near), Ok(Some(600)));
}

#[test]
fn bounds_keep_26_keys_in_a_hall_to_few_states() {
    let maze = Maze::from_grid(&hall(41, Key::all().map(Cell::Key))).unwrap();
    replayed_cost(&maze, &Query { memory_limit: 8 << 20, ..goal(Goal::AllKeys) });
}
