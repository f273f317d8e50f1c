//! The engine against its twin and `pathfinding`, with each of its own choices forced in turn.

mod dice;
mod oracle;

use std::num::NonZeroU8;

use fearless_simd::Level;

use self::dice::seeds;
use self::oracle::{costs_from_start, oracle};
use super::plan::Method;
use super::space::Keep;
use super::task::{Kinds, Task};
use super::{Choices, Solver, enclosure};
use crate::plane::Plane;
use crate::query::Errand;
use crate::search::{self, Search};
use crate::{Cell, Direction, Goal, Grid, Key, KeySet, Maze, Obstacle, Place, Pos, Query, Size};

fn choices(methods: &[Option<Method>]) -> Vec<Choices> {
    let levels = crate::simd_levels();
    let forced = methods.iter().flat_map(|&method| [true, false].map(|corridors| (Some(corridors), method)));
    let at_every_level = |(corridors, method)| {
        levels.iter().map(move |&level| Choices {
            level,
            looks_first: false,
            corridors,
            method,
            effort: None,
        })
    };
    forced
        .flat_map(at_every_level)
        .chain([None, Some(40), Some(1200), Some(2500), Some(1 << 20)].map(|effort| Choices {
            level: Level::new(),
            looks_first: effort.is_none(),
            corridors: None,
            method: None,
            effort,
        }))
        .collect()
}

#[test]
fn without_doors_the_route_is_the_first_cheapest_in_dictionary_order() {
    for (seed, mut dice) in seeds(500) {
        let maze = dice.maze(false);
        let mut order = Direction::ALL;
        (1..4).for_each(|last| order.swap(last, dice.below(last as u32 + 1) as usize));
        let query = Query { order: Some(order), ..Query::default() };
        let twin = search::textbook(&maze, &query).unwrap();
        let cost = twin.as_ref().map(|route| route.cost);
        assert_eq!(cost, oracle(&maze), "seed {seed}");
        // Only among equal costs does the twin's queue keep dictionary order.
        let level = maze.to_grid().values().iter().all(|cell| cell.cost().is_none_or(|cost| cost == 1));
        let expected = if level { twin } else { Solver::new(&maze).route(&query).unwrap() };
        assert_eq!(expected.as_ref().map(|route| route.replay(&maze, &query).unwrap()), cost, "seed {seed}");
        for choices in choices(&[None]) {
            let mut solver = Solver::with(&maze, choices);
            assert_eq!(solver.cost(&query), Ok(cost), "seed {seed}, {choices:?}\n{maze}");
            assert_eq!(solver.route(&query).unwrap(), expected, "seed {seed}, {choices:?}\n{maze}");
            let any = solver.route(&Query::default()).unwrap().map(|route| route.replay(&maze, &query));
            assert_eq!(any, cost.map(Ok), "seed {seed}, {choices:?}\n{maze}");
        }
    }
}

#[test]
fn with_keys_every_method_agrees_with_the_twin_on_every_goal() {
    let all_choices = choices(&[Some(Method::LazyOrder), Some(Method::BoundedOrder), Some(Method::Layers)]);
    for (seed, mut dice) in seeds(500) {
        let maze = dice.maze(true);
        let query = dice.query(&maze);
        let cost = search::textbook(&maze, &query).unwrap().map(|route| route.cost);
        if query == Query::default() {
            assert_eq!(cost, oracle(&maze), "seed {seed}");
        }
        let by_a_star = Search::new(&maze, &query, search::Method::AStar).unwrap().finish().unwrap();
        assert_eq!(by_a_star.map(|route| route.replay(&maze, &query).unwrap()), cost, "seed {seed}");
        for &choices in &all_choices {
            assert_eq!(
                Solver::with(&maze, choices).cost(&query),
                Ok(cost),
                "seed {seed}, {choices:?}\n{maze}"
            );
            let route = Solver::with(&maze, choices).route(&query).unwrap();
            let costs = route.map(|route| (route.cost, route.replay(&maze, &query)));
            assert_eq!(
                costs,
                cost.map(|cost| (cost, Ok(cost))),
                "seed {seed}, {choices:?}, {query:?}\n{maze}"
            );
        }
    }
}

#[test]
fn a_fill_finds_the_start_shut_in_just_when_the_twin_finds_no_route() {
    for (seed, mut dice) in seeds(500) {
        let maze = dice.maze(true);
        let query = dice.query(&maze);
        let (errand, twin) = (Errand::new(&maze, &query).unwrap(), search::textbook(&maze, &query).unwrap());
        let is_shut_in = |open: &Plane, locks| enclosure::is_shut_in(&maze, open, locks, &errand, u64::MAX);
        let is_on_door = query.to.is_some_and(|to| matches!(maze.cell(to), Cell::Door(_)));
        if query.goal == Goal::Exit && !is_on_door {
            assert_eq!(
                is_shut_in(&maze.planes().open, Kinds::MAX),
                twin.is_none(),
                "seed {seed}, {query:?}\n{maze}"
            );
        }
        let mut solver = Solver::with(&maze, choices(&[None])[0]);
        for ignored in [0, dice.below(128).into()] {
            let task = Task::ignoring(&maze, &errand, ignored);
            let cells = solver.draft(&task, &query, Keep::Costs, false).unwrap().cells();
            assert!(twin.is_none() || !is_shut_in(&cells, task.locks), "seed {seed}, {query:?}\n{maze}");
        }
    }
}

#[test]
fn a_tree_with_rooms_costs_what_the_twin_says() {
    for (seed, mut dice) in seeds(40) {
        let size = Size::new(70 + dice.below(60), 70 + dice.below(60));
        let mut cells = dice.ground(size);
        let (corner, ground) = (dice.pos(size), dice.pick(&[[Cell::FLOOR; 2], [Cell::FLOOR, Cell::MUD]]));
        for pos in
            size.positions().filter(|pos| pos.row.abs_diff(corner.row).max(pos.col.abs_diff(corner.col)) < 18)
        {
            cells[pos] = dice.pick(&ground);
        }
        for key in Key::all().take(dice.below(3) as usize) {
            (0..40).for_each(|number| {
                cells[dice.pos(size)] = if number < 4 { Cell::Key(key) } else { Cell::Door(key) }
            });
        }
        cells[corner] = Cell::Start;
        let maze = Maze::from_grid(&cells).unwrap();
        let query = Query::between(dice.cell(&maze), dice.cell(&maze));
        let query = Query { order: (seed % 4 == 0).then_some(Direction::ALL), ..query };
        let cost = search::textbook(&maze, &query).unwrap().map(|route| route.cost);
        for choices in choices(&[]) {
            let route = Solver::with(&maze, choices).route(&query).unwrap();
            assert_eq!(
                route.map(|route| route.replay(&maze, &query)),
                cost.map(Ok),
                "seed {seed}, {choices:?}"
            );
            assert_eq!(Solver::with(&maze, choices).cost(&query), Ok(cost), "seed {seed}, {choices:?}");
        }
    }
}

#[test]
fn a_reused_solver_answers_as_a_fresh_one() {
    for (seed, mut dice) in seeds(150) {
        let maze = dice.maze(seed % 3 == 0);
        let mut solver = Solver::new(&maze);
        for _ in 0..20 {
            let query = if dice.below(4) == 0 {
                dice.query(&maze)
            } else {
                Query::between(dice.cell(&maze), dice.cell(&maze))
            };
            let fresh = Solver::new(&maze).route(&query).unwrap();
            assert_eq!(
                solver.cost(&query),
                Ok(fresh.as_ref().map(|route| route.cost)),
                "seed {seed}, {query:?}"
            );
            assert_eq!(solver.route(&query).unwrap(), fresh, "seed {seed}, {query:?}");
        }
    }
}

#[test]
fn a_near_exit_in_a_large_maze_costs_what_the_twin_says() {
    for (seed, mut dice) in seeds(3) {
        let size = Size::new(200 + dice.below(200), 380 + dice.below(10));
        let mut cells = dice.ground(size);
        for key in Key::all().take(2 * (seed as usize % 2)) {
            (0..2000).for_each(|number| {
                cells[dice.pos(size)] = if number < 100 { Cell::Key(key) } else { Cell::Door(key) }
            });
        }
        cells[Pos::default()] = Cell::Start;
        let maze = Maze::from_grid(&cells).unwrap();
        for _ in 0..12 {
            let from = dice.cell(&maze);
            let to = Pos::new((from.row + dice.below(20)) % size.rows, from.col.abs_diff(dice.below(20)));
            let query = Query { round_trip: dice.below(4) == 0, ..Query::between(from, to) };
            let twin = search::textbook(&maze, &query).map(|route| route.map(|route| route.cost));
            assert_eq!(
                Solver::new(&maze).route(&query).map(|route| route.map(|route| route.cost)),
                twin,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn with_wide_fronts_a_scouts_bound_loses_no_way() {
    for (seed, mut dice) in seeds(24) {
        let size = Size::new(130 + dice.below(90), 130 + dice.below(90));
        let (walls, slow, dear) =
            (dice.pick(&[0, 5, 20, 32]), dice.pick(&[0, 3, 25]), dice.pick(&[2, 3, 3, 9, 40]));
        let mut cells = Grid::from_fn(size, |_| match dice.below(100) {
            roll if roll < walls => Cell::Wall,
            roll if roll < walls + slow => Cell::Ground(NonZeroU8::new(dear).unwrap()),
            _ => Cell::FLOOR,
        });
        // Long walls lead a scout astray, and their doors make for legs.
        for key in Key::all().take(dice.below(4) as usize) {
            let (mut pos, along) = (dice.pos(size), dice.pick(&Direction::ALL));
            for _ in 0..120 {
                cells[pos] = if dice.below(30) == 0 && seed % 2 == 0 { Cell::Door(key) } else { Cell::Wall };
                pos = size.step(pos, along).unwrap_or(pos);
            }
            (0..dice.pick(&[1, 1, 12])).for_each(|_| cells[dice.pos(size)] = Cell::Key(key));
        }
        (0..dice.pick(&[1, 1, 2])).for_each(|_| cells[dice.pos(size)] = Cell::Exit);
        let start = std::iter::repeat_with(|| dice.pos(size)).find(|&pos| cells[pos] != Cell::Exit).unwrap();
        cells[start] = Cell::Start;
        let maze = Maze::from_grid(&cells).unwrap();
        let query = Query { order: (seed % 4 == 1).then_some(Direction::ALL), ..Query::default() };
        let cost = search::textbook(&maze, &query).unwrap().map(|route| route.cost);
        let routes: Vec<_> = (choices(&[None]).into_iter().filter(|choices| choices.corridors.is_some()))
            .map(|choices| Solver::with(&maze, choices).route(&query).unwrap())
            .collect();
        for route in &routes {
            assert_eq!(route.as_ref().map(|route| route.replay(&maze, &query)), cost.map(Ok), "seed {seed}");
            assert!(query.order.is_none() || *route == routes[0], "seed {seed}");
        }
        assert_eq!(Solver::new(&maze).cost(&query), Ok(cost), "seed {seed}");
    }
}

#[test]
fn with_many_copies_the_narrowed_search_agrees_with_the_twin() {
    for (seed, mut dice) in seeds(150) {
        let size = Size::new(20 + dice.below(30), 20 + dice.below(50));
        let mut cells = dice.ground(size);
        let (copies, doors) = (dice.pick(&[14, 25, 120]), dice.pick(&[3, 30, 150]));
        for key in Key::all().take(3) {
            (0..doors).for_each(|_| cells[dice.pos(size)] = Cell::Door(key));
            (0..copies).for_each(|_| cells[dice.pos(size)] = Cell::Key(key));
        }
        (0..dice.pick(&[1, 1, 3])).for_each(|_| cells[dice.pos(size)] = Cell::Exit);
        let start = size.positions().find(|&pos| cells[pos].cost().is_some() && cells[pos] != Cell::Exit);
        cells[start.unwrap()] = Cell::Start;
        let (maze, query) = (Maze::from_grid(&cells).unwrap(), Query::default());
        let cost = search::textbook(&maze, &query).unwrap().map(|route| route.cost);
        for choices in choices(&[None]) {
            let route = Solver::with(&maze, choices).route(&query).unwrap();
            let costs = route.map(|route| (route.cost, route.replay(&maze, &query)));
            assert_eq!(costs, cost.map(|cost| (cost, Ok(cost))), "seed {seed}, {choices:?}\n{maze}");
        }
    }
}

#[test]
fn costs_to_all_cells_agree_with_the_oracle() {
    for (seed, mut dice) in seeds(200) {
        let maze = dice.maze(seed % 2 == 0);
        let (start, expected) = (maze.start().unwrap(), costs_from_start(&maze));
        let targets: Vec<_> = (0..dice.below(6)).map(|_| dice.pos(maze.size())).collect();
        for choices in choices(&[None]) {
            let mut solver = Solver::with(&maze, choices);
            assert_eq!(solver.costs_from(start).unwrap(), expected, "seed {seed}\n{maze}");
            let some: Vec<_> = targets.iter().map(|&target| expected[target]).collect();
            assert_eq!(solver.costs_to(start, &targets).unwrap(), some, "seed {seed}\n{maze}");
        }
    }
}

#[test]
fn a_network_gives_the_routes_of_single_queries() {
    for (seed, mut dice) in seeds(150) {
        let (maze, mut order) = (dice.maze(false), Direction::ALL);
        order.rotate_left(dice.below(4) as usize);
        let places: Vec<_> = (0..4).map(|_| dice.cell(&maze)).collect();
        let pairs = || places.iter().flat_map(|&from| places.iter().map(move |&to| (from, to)));
        let alone =
            |(from, to)| Solver::new(&maze).route(&Query { order: Some(order), ..Query::between(from, to) });
        let expected: Result<Vec<_>, _> = pairs().map(alone).collect();
        for choices in choices(&[None]) {
            let routes =
                Solver::with(&maze, choices).among(places[0], places.clone(), true, |mut network| {
                    pairs().map(|(from, to)| network.route(from, to, order)).collect()
                });
            assert_eq!(routes, expected, "seed {seed}, {choices:?}\n{maze}");
        }
    }
}

#[test]
fn removing_the_named_cause_lets_the_search_get_further() {
    let changed = |maze: &Maze, change: &dyn Fn(Pos, Cell) -> Cell| {
        costs_from_start(&Maze::from_fn(maze.size(), |pos| change(pos, maze.cell(pos))).unwrap())
    };
    let mut links = [0; 3];
    for (seed, mut dice) in seeds(600) {
        let maze = dice.maze(true);
        let query = Query { goal: dice.query(&maze).goal, ..Query::default() };
        let reason = Solver::new(&maze).reason(&query).unwrap();
        assert_eq!(reason.is_none(), search::textbook(&maze, &query).unwrap().is_some(), "seed {seed}");
        let Some(reason) = reason else { continue };
        let reached = costs_from_start(&maze);
        let lost_keys: Vec<_> = maze.keys().filter(|&(pos, _)| reached[pos].is_none()).collect();
        assert_eq!(reason.keys_out_of_reach, lost_keys, "seed {seed}");
        let unlocked =
            changed(&maze, &|_, cell| if matches!(cell, Cell::Door(_)) { Cell::FLOOR } else { cell });
        for obstacle in reason.obstacles {
            match obstacle {
                Obstacle::WalledOff(Place::Exit(pos) | Place::Key(pos, _)) => {
                    links[0] += 1;
                    let without_walls =
                        changed(&maze, &|_, cell| cell.enter(KeySet::EMPTY).map_or(Cell::FLOOR, |_| cell));
                    assert!(unlocked[pos].is_none() && without_walls[pos].is_some(), "seed {seed}");
                }
                Obstacle::Behind(Place::Exit(pos) | Place::Key(pos, _), door, key) => {
                    links[1] += 1;
                    let opened = changed(&maze, &|at, cell| if at == door { Cell::FLOOR } else { cell });
                    assert_eq!(maze.cell(door), Cell::Door(key), "seed {seed}");
                    assert!(reached[pos].is_none() && unlocked[pos].is_some(), "seed {seed}");
                    assert!(reached[door].is_none() && opened[door].is_some(), "seed {seed}");
                }
                Obstacle::NoKey(door, key) => {
                    links[2] += 1;
                    assert!(
                        maze.cell(door) == Cell::Door(key) && !maze.key_kinds().contains(key),
                        "seed {seed}"
                    );
                }
            }
        }
    }
    assert!(links.iter().all(|&count| count > 0), "a kind of cause never came up: {links:?}");
}
