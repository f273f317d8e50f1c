//! The engine at its extremes, and bounds on its work that guard its speed.

use std::num::NonZeroU8;

use keymaze::generate::{Layout, Recipe};
use keymaze::search::{Method, Search, Visit, textbook};
use keymaze::{Cell, Direction, Goal, Grid, Key, Maze, Pos, Query, RouteError, Size, SolveError, Solver};

const MILLION: Size = Size::new(1001, 1001);

/// The work of one search that covers an open hall.
fn flood(size: Size) -> u64 {
    size.cells() / 6
}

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

fn work(maze: &Maze, query: &Query) -> u64 {
    let mut solver = Solver::new(maze);
    solver.cost(query).unwrap();
    solver.work()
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
fn a_maze_without_loops_shrinks_to_few_nodes_whatever_its_keys() {
    for (layout, mud) in [(Layout::Backtracker, 0.2), (Layout::Kruskal, 0.2), (Layout::Rooms, 0.0)] {
        let recipe = Recipe { size: Size::new(401, 401), layout, keys: 4, mud, ..Recipe::default() };
        let work = work(&recipe.maze(1).unwrap(), &Query::default());
        assert!(work < recipe.size.cells() / 25, "{layout}: {work}");
    }
}

#[test]
fn a_wide_corridor_that_winds_shrinks_to_few_nodes() {
    for (ground, cost) in [(Cell::FLOOR, 1), (Cell::MUD, 3)] {
        let maze = Maze::from_grid(&snake(400, 3, ground)).unwrap();
        let (far, nearer) = (Pos::new(398, 399), Pos::new(398, 0));
        let [far, nearer] = [far, nearer].map(|exit| Query::between(Pos::new(0, 0), exit));
        assert_eq!(replayed_cost(&maze, &nearer), cost * (398 + 2 * 397 + 98 * 395));
        assert!(work(&maze, &far) < 1000);
        // A nearer exit is first sought round the start, in vain.
        assert!(work(&maze, &nearer) < flood(maze.size()) / 5);
    }
}

#[test]
fn doors_between_the_bends_of_a_wide_corridor_leave_it_few_nodes() {
    let mut cells = snake(400, 2, Cell::FLOOR);
    for (key, number) in Key::all().take(2).cycle().zip(1..130) {
        cells[Pos::new(3 * number + 2, 50 + number * 97 % 300)] = Cell::Door(key);
    }
    for (key, row) in Key::all().zip([60, 240]) {
        cells[Pos::new(row, 200)] = Cell::Key(key);
    }
    let (maze, query) =
        (Maze::from_grid(&cells).unwrap(), Query::between(Pos::new(0, 0), Pos::new(399, 399)));
    assert_eq!(replayed_cost(&maze, &query), textbook(&maze, &query).unwrap().unwrap().cost);
    assert!(work(&maze, &query) < flood(maze.size()) / 2);
}

/// A maze with loops and shortcuts, and the visits of the textbook search from its middle.
fn loopy() -> (Maze, Pos, Vec<Visit>) {
    let recipe = Recipe { size: MILLION, loops: 0.05, mud: 0.2, optional_keys: 2, ..Recipe::default() };
    let (maze, start) = (recipe.maze(1).unwrap(), Pos::new(501, 501));
    let search = Search::new(&maze, &Query::between(start, Pos::new(1, 1)), Method::Dijkstra).unwrap();
    (maze, start, search.take(10_000).collect())
}

#[test]
fn an_exit_that_is_soon_found_costs_no_graph_of_the_whole() {
    let (maze, start, visits) = loopy();
    let Visit { state, cost, .. } = visits[visits.len() - 1];
    let query = Query::between(start, state.pos);
    assert_eq!(replayed_cost(&maze, &query), cost);
    assert!(work(&maze, &query) < flood(maze.size()) / 7);
}

#[test]
fn a_walled_in_start_costs_no_graph_of_the_whole() {
    let (maze, start, visits) = loopy();
    let mut cells = maze.to_grid();
    visits[5000..].iter().for_each(|visit| cells[visit.state.pos] = Cell::Wall);
    let (maze, query) = (Maze::from_grid(&cells).unwrap(), Query::between(start, Pos::new(999, 999)));
    assert_eq!(Solver::new(&maze).cost(&query), Ok(None));
    assert!(work(&maze, &query) < flood(maze.size()) / 20);
}

#[test]
fn open_ground_is_crossed_without_flooding_it() {
    let maze = Maze::from_grid(&hall(1001, [])).unwrap();
    assert!(work(&maze, &Query::between(Pos::new(0, 0), Pos::new(1000, 1000))) < flood(MILLION) / 3);
    assert!(work(&maze, &Query::between(Pos::new(500, 500), Pos::new(490, 520))) < flood(MILLION) / 500);
}

#[test]
fn detours_round_the_ends_alone_need_no_second_search() {
    let mut cells = hall(1001, []);
    [(0, 1), (1, 0), (999, 1000), (1000, 999)]
        .into_iter()
        .for_each(|(row, col)| cells[Pos::new(row, col)] = Cell::MUD);
    let (maze, query) =
        (Maze::from_grid(&cells).unwrap(), Query::between(Pos::new(0, 0), Pos::new(1000, 1000)));
    assert_eq!(replayed_cost(&maze, &query), 2004);
    assert!(work(&maze, &query) < flood(MILLION) / 3);
}

/// A corridor `width` wide that winds down a square, with `ground` for floor.
fn snake(side: u32, width: u32, ground: Cell) -> Grid<Cell> {
    Grid::from_fn(Size::new(side, side), |pos| {
        let gap = if (pos.row / (width + 1)).is_multiple_of(2) { side - 1 - pos.col } else { pos.col };
        if pos.row % (width + 1) == width && gap >= width { Cell::Wall } else { ground }
    })
}

#[test]
fn keys_along_a_winding_corridor_cost_about_one_search() {
    let (mut cells, query) = (snake(300, 2, Cell::MUD), Query::between(Pos::new(0, 0), Pos::new(298, 0)));
    let alone = work(&Maze::from_grid(&cells).unwrap(), &query);
    for (key, row) in Key::all().zip([30, 90, 150, 210]) {
        for row in [row, row + 1] {
            (cells[Pos::new(row, 100)], cells[Pos::new(row + 30, 100)]) = (Cell::Key(key), Cell::Door(key));
        }
    }
    let maze = Maze::from_grid(&cells).unwrap();
    assert_eq!(replayed_cost(&maze, &query), textbook(&maze, &query).unwrap().unwrap().cost);
    assert!(work(&maze, &query) < alone * 3 / 2, "{} against {alone}", work(&maze, &query));
}

#[test]
fn very_dear_ground_costs_no_step_for_each_unit() {
    let query = Query::between(Pos::new(0, 0), Pos::new(98, 0));
    let [muddy, dearest] = [Cell::MUD, Cell::Ground(NonZeroU8::MAX)]
        .map(|ground| Maze::from_grid(&snake(100, 3, ground)).unwrap());
    assert_eq!(replayed_cost(&dearest, &query), 85 * replayed_cost(&muddy, &query));
    assert!(work(&dearest, &query) < 8 * work(&muddy, &query));
}

#[test]
fn common_keys_are_picked_up_in_passing_on_the_way_to_a_rare_one() {
    let common: Vec<Key> = Key::all().take(3).collect();
    let mut cells =
        Grid::from_fn(Size::new(400, 400), |pos| Cell::Key(common[(pos.row * 7 + pos.col) as usize % 3]));
    for (key, col) in Key::all().zip(395..399) {
        (cells[Pos::new(398, col + 1)], cells[Pos::new(399, col)]) = (Cell::Wall, Cell::Door(key));
    }
    (cells[Pos::new(398, 395)], cells[Pos::new(0, 399)]) = (Cell::Wall, Cell::Key(Key::new(3).unwrap()));
    let (maze, query) =
        (Maze::from_grid(&cells).unwrap(), Query::between(Pos::new(0, 0), Pos::new(399, 399)));
    assert_eq!(replayed_cost(&maze, &query), 399 + 399 + 2 * 5);
    assert!(work(&maze, &query) < 3 * flood(maze.size()));
}

#[test]
fn a_near_exit_needs_no_preparation_at_any_detour_that_it_reaches() {
    for depth in [0, 1, 60, 126, 127, 128, 300] {
        let maze = Maze::from_fn(Size::new(700, 700), |pos| match (pos.row, pos.col) {
            (row, 300 | 364) if (300..=300 + depth).contains(&row) => Cell::FLOOR,
            (row, 300..=364) if row == 300 + depth => Cell::FLOOR,
            _ => Cell::Wall,
        });
        let (maze, query) = (maze.unwrap(), Query::between(Pos::new(300, 300), Pos::new(300, 364)));
        assert_eq!(replayed_cost(&maze, &query), 64 + 2 * u64::from(depth));
        assert_eq!(work(&maze, &query) == 0, depth < 127, "{depth}");
    }
}

#[test]
fn an_end_in_a_small_pocket_needs_no_preparation() {
    let (inside, outside) = (Pos::new(0, 0), Pos::new(198, 199));
    for (length, is_small) in [(1, true), (16, true), (17, false)] {
        let mut cells = snake(200, 1, Cell::MUD);
        cells[Pos::new(0, length)] = Cell::Wall;
        let maze = Maze::from_grid(&cells).unwrap();
        for query in [Query::between(inside, outside), Query::between(outside, inside)] {
            assert_eq!(Solver::new(&maze).cost(&query), Ok(None));
            assert_eq!(work(&maze, &query) == 0, is_small, "{length}");
        }
    }
}

#[test]
fn a_walled_in_end_costs_only_its_own_side() {
    let mut cells = hall(1001, []);
    (0..=40).for_each(|row| cells[Pos::new(row, 40 - row)] = Cell::Wall);
    let (maze, inside, outside) = (Maze::from_grid(&cells).unwrap(), Pos::new(0, 0), Pos::new(900, 900));
    for query in [Query::between(inside, outside), Query::between(outside, inside)] {
        assert!(work(&maze, &query) < flood(MILLION) / 100);
    }
}

#[test]
fn a_locked_in_start_costs_only_its_own_side() {
    let key = Key::new(0).unwrap();
    let mut cells = hall(1001, [Cell::Key(key)]);
    (0..=40).for_each(|row| cells[Pos::new(row, 40 - row)] = Cell::Door(key));
    let (maze, query) =
        (Maze::from_grid(&cells).unwrap(), Query::between(Pos::new(0, 0), Pos::new(900, 900)));
    assert_eq!(Solver::new(&maze).cost(&query), Ok(None));
    assert!(work(&maze, &query) < flood(MILLION) / 100);
}

#[test]
fn doors_that_are_not_in_the_way_cost_no_key_sets() {
    let marks = Key::all().flat_map(|key| [Cell::Key(key), Cell::Key(key), Cell::Door(key)]);
    let maze = Maze::from_grid(&hall(401, marks)).unwrap();
    let query = Query { memory_limit: 1 << 20, ..Query::between(Pos::new(0, 0), Pos::new(400, 400)) };
    assert_eq!(replayed_cost(&maze, &query), 800);
    assert!(work(&maze, &query) < 2 * flood(maze.size()));
}

#[test]
fn many_copies_in_open_ground_cost_no_flood_for_each_set() {
    for copies in [50, 5000] {
        let keys = Key::all().take(4).flat_map(|key| vec![Cell::Key(key); copies]);
        let mut cells = hall(401, keys.chain(vec![Cell::MUD; 50_000]));
        for (key, col) in Key::all().zip(396..400) {
            (cells[Pos::new(399, col + 1)], cells[Pos::new(400, col)]) = (Cell::Wall, Cell::Door(key));
        }
        cells[Pos::new(399, 396)] = Cell::Wall;
        let maze = Maze::from_grid(&cells).unwrap();
        let query = Query::between(Pos::new(0, 0), Pos::new(400, 400));
        let twin = textbook(&maze, &query).unwrap().unwrap();
        assert_eq!(replayed_cost(&maze, &query), twin.cost);
        assert!(work(&maze, &query) < 12 * flood(maze.size()), "{copies}: {}", work(&maze, &query));
    }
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
fn one_common_kind_does_not_send_many_others_past_the_band() {
    let mut cells = Grid::filled(Size::new(201, 201), Cell::FLOOR);
    for (key, number) in Key::all().zip(0..13) {
        (0..201).for_each(|row| cells[Pos::new(row, 180 + number)] = Cell::Door(key));
        (0..5).for_each(|copy| cells[Pos::new(20 + 40 * copy, 10 + 10 * number + copy)] = Cell::Key(key));
    }
    for pos in (0..170).flat_map(|col| [Pos::new(0, col), Pos::new(200, col)]) {
        cells[pos] = Cell::Key(Key::new(0).unwrap());
    }
    let (maze, query) =
        (Maze::from_grid(&cells).unwrap(), Query::between(Pos::new(100, 0), Pos::new(100, 200)));
    assert_eq!(replayed_cost(&maze, &query), 200);
    assert!(work(&maze, &query) < 20 * flood(maze.size()), "{}", work(&maze, &query));
}

#[test]
fn a_window_that_is_harder_than_the_whole_is_given_up() {
    // Twenty doors part the ends. The way round them leaves the first window, and the keys do not.
    let mut cells = Grid::filled(Size::new(160, 160), Cell::Wall);
    (0..=40).for_each(|row| (cells[Pos::new(row, 0)], cells[Pos::new(row, 21)]) = (Cell::FLOOR, Cell::FLOOR));
    (0..=21).for_each(|col| cells[Pos::new(40, col)] = Cell::FLOOR);
    Key::all().zip(1..=20).for_each(|(key, col)| cells[Pos::new(0, col)] = Cell::Door(key));
    for (pos, number) in Size::new(27, 17).positions().zip(0..) {
        let key = Key::new(number % 20).filter(|_| number % 7 == 0);
        cells[Pos::new(pos.row + 2, pos.col + 2)] = key.map_or(Cell::FLOOR, Cell::Key);
    }
    cells[Pos::new(28, 1)] = Cell::FLOOR;
    let maze = Maze::from_grid(&cells).unwrap();
    let query = Query::between(Pos::new(0, 0), Pos::new(0, 21));
    assert_eq!(replayed_cost(&maze, &query), 101);
    assert!(work(&maze, &query) < 1_000_000, "{}", work(&maze, &query));
}

#[test]
fn bounds_keep_26_keys_in_a_hall_to_few_states() {
    let maze = Maze::from_grid(&hall(41, Key::all().map(Cell::Key))).unwrap();
    replayed_cost(&maze, &Query { memory_limit: 8 << 20, ..goal(Goal::AllKeys) });
}

#[test]
fn many_queries_on_a_tree_stop_searching() {
    let maze = Recipe { size: Size::new(101, 101), ..Recipe::default() }.maze(1).unwrap();
    let query = |number: u32| Query::between(Pos::new(1, 1 + 2 * number), Pos::new(99 - 2 * number, 51));
    let mut solver = Solver::new(&maze);
    (0..10).for_each(|number| _ = solver.cost(&query(number)));
    let before = solver.work();
    (10..50)
        .for_each(|number| assert_eq!(solver.cost(&query(number)), Solver::new(&maze).cost(&query(number))));
    assert_eq!(solver.work(), before);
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
