//! Bounds on the engine's work, which guard its speed.

use std::num::NonZeroU8;

use keymaze::generate::{Layout, Recipe};
use keymaze::search::{Method, Search, Visit, textbook};
use keymaze::{Cell, Grid, Key, Maze, Pos, Query, Size, Solver};

use crate::{MILLION, hall, replayed_cost};

/// The work of one search that covers an open hall.
fn flood(size: Size) -> u64 {
    size.cells() / 6
}

fn work(maze: &Maze, query: &Query) -> u64 {
    let mut solver = Solver::new(maze);
    solver.cost(query).unwrap();
    solver.work()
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
fn a_second_exit_far_off_does_not_prolong_the_search() {
    let (maze, start, visits) = loopy();
    let (mut cells, near) = (maze.to_grid(), visits[visits.len() - 1].state.pos);
    cells[near] = Cell::Exit;
    let (both, query) = (Maze::from_grid(&cells).unwrap(), Query { from: Some(start), ..Query::default() });
    assert_eq!(both.exits().count(), 2);
    assert!(work(&both, &query) < flood(maze.size()) / 7, "{}", work(&both, &query));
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
    // Even ground would be worn down to a graph.
    cells
        .values_mut()
        .iter_mut()
        .step_by(7)
        .filter(|cell| **cell == Cell::MUD)
        .for_each(|cell| *cell = Cell::FLOOR);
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
fn a_near_exit_needs_no_preparation_even_by_a_long_detour() {
    for depth in [0, 1, 29, 30, 128, 300] {
        let maze = Maze::from_fn(Size::new(700, 700), |pos| match (pos.row, pos.col) {
            (row, 300 | 364) if (300..=300 + depth).contains(&row) => Cell::FLOOR,
            (row, 300..=364) if row == 300 + depth => Cell::FLOOR,
            _ => Cell::Wall,
        });
        let (maze, query) = (maze.unwrap(), Query::between(Pos::new(300, 300), Pos::new(300, 364)));
        assert_eq!(replayed_cost(&maze, &query), 64 + 2 * u64::from(depth));
        assert_eq!(work(&maze, &query), 0, "{depth}");
    }
}

#[test]
fn a_near_exit_behind_a_door_needs_no_preparation() {
    let (key, mut cells) = (Key::new(0).unwrap(), snake(400, 1, Cell::FLOOR));
    (cells[Pos::new(0, 0)], cells[Pos::new(0, 210)]) = (Cell::Key(key), Cell::Door(key));
    let (maze, query) =
        (Maze::from_grid(&cells).unwrap(), Query::between(Pos::new(0, 200), Pos::new(0, 220)));
    assert_eq!((replayed_cost(&maze, &query), work(&maze, &query)), (420, 0));
}

#[test]
fn an_end_in_a_small_pocket_needs_no_preparation() {
    let (inside, outside) = (Pos::new(0, 0), Pos::new(198, 199));
    for length in [1, 16] {
        let mut cells = snake(200, 1, Cell::MUD);
        cells[Pos::new(0, length)] = Cell::Wall;
        let maze = Maze::from_grid(&cells).unwrap();
        for query in [Query::between(inside, outside), Query::between(outside, inside)] {
            assert_eq!((Solver::new(&maze).cost(&query), work(&maze, &query)), (Ok(None), 0), "{length}");
        }
    }
}

#[test]
fn a_start_that_is_shut_in_with_a_few_thousand_cells_needs_no_search() {
    let maze = Recipe { size: MILLION, ..Recipe::default() }.maze(1).unwrap();
    let (query, key) = (Query::between(Pos::new(1, 1), Pos::new(999, 999)), Key::new(0).unwrap());
    let visits: Vec<_> = Search::new(&maze, &query, Method::Dijkstra).unwrap().take(6000).collect();
    for (inside, barrier) in
        [(500, Cell::Wall), (500, Cell::Door(key)), (5000, Cell::Wall), (5000, Cell::Door(key))]
    {
        let mut cells = maze.to_grid();
        visits[inside..].iter().for_each(|visit| cells[visit.state.pos] = barrier);
        cells[Pos::new(999, 1)] = Cell::Key(key);
        let maze = Maze::from_grid(&cells).unwrap();
        assert_eq!((Solver::new(&maze).cost(&query), work(&maze, &query)), (Ok(None), 0), "{inside}");
    }
}

#[test]
fn corridors_round_a_muddy_hall_are_searched_without_their_dead_ends() {
    let recipe = Recipe { size: Size::new(401, 401), layout: Layout::Kruskal, mud: 0.2, ..Recipe::default() };
    let mut cells = recipe.maze(1).unwrap().to_grid();
    for (pos, number) in Size::new(100, 100).positions().zip(0..) {
        cells[Pos::new(150 + pos.row, 150 + pos.col)] = if number % 7 == 0 { Cell::MUD } else { Cell::FLOOR };
    }
    let (maze, query) = (Maze::from_grid(&cells).unwrap(), Query::default());
    assert_eq!(replayed_cost(&maze, &query), textbook(&maze, &query).unwrap().unwrap().cost);
    assert!(work(&maze, &query) < flood(maze.size()), "{}", work(&maze, &query));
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
