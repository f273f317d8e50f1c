use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use keymaze::format::{self, Legend};
use keymaze::rover::{self, Job, Plan, Request, RoverError};
use keymaze::{Cell, Direction, Grid, Maze, Pos, Size};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;

fn read(text: &str) -> Maze {
    format::read(text.as_bytes(), &Legend::rover()).unwrap()
}

/// Warehouses with one cell in `sparseness` a shelf, as many output devices, and sometimes mud.
fn warehouses(
    sides: std::ops::Range<u32>,
    devices: std::ops::Range<usize>,
    sparseness: u8,
) -> impl Strategy<Value = Grid<Cell>> {
    let shape = (sides.clone(), sides, devices, prop::bool::weighted(0.2));
    shape.prop_flat_map(move |(rows, cols, devices, muddy)| {
        let (size, cells) = (Size::new(rows, cols), (rows * cols) as usize);
        let places = Just((0..cells).collect::<Vec<_>>()).prop_shuffle();
        (prop::collection::vec(0..sparseness, cells), places).prop_map(move |(dice, places)| {
            let kinds = [Cell::Wall, Cell::Hazard, if muddy { Cell::MUD } else { Cell::FLOOR }];
            let mut cells: Vec<_> =
                dice.iter().map(|&die| *kinds.get(usize::from(die)).unwrap_or(&Cell::FLOOR)).collect();
            places.iter().skip(1).take(devices).for_each(|&place| cells[place] = Cell::Exit);
            cells[places[0]] = Cell::Start;
            Grid::from_vec(size, cells).unwrap()
        })
    })
}

fn orders() -> impl Strategy<Value = [Direction; 4]> {
    Just(Direction::ALL).prop_shuffle()
}

fn tours() -> impl Strategy<Value = Job> {
    prop::sample::select(vec![Job::All, Job::RoundTrip])
}

/// The least walk by cost, then turns if they count, then dictionary order, over states of a cell, a
/// heading and the set of `devices` seen.
fn brute_force(cells: &Grid<Cell>, start: Pos, devices: &[Pos], request: &Request) -> Option<Vec<Direction>> {
    let mut queue = BinaryHeap::from([Reverse((0, 0, Vec::<usize>::new(), start, 0u32))]);
    let mut settled = HashSet::new();
    while let Some(Reverse((cost, turns, word, pos, seen))) = queue.pop() {
        let heading = word.last().copied().filter(|_| request.fewest_turns);
        if !settled.insert((pos, heading, seen)) {
            continue;
        }
        let wanted = if request.job == Job::Nearest { 1 } else { devices.len() as u32 };
        if seen.count_ones() == wanted && (request.job != Job::RoundTrip || pos == start) {
            return Some(word.into_iter().map(|rank| request.order[rank]).collect());
        }
        for (rank, direction) in request.order.into_iter().enumerate() {
            let Some(next) = cells.size().step(pos, direction) else { continue };
            let Some(toll) = cells[next].cost() else { continue };
            let turns = turns + u32::from(heading.is_some_and(|heading| heading != rank));
            let seen = seen | devices.iter().position(|&device| device == next).map_or(0, |at| 1 << at);
            queue.push(Reverse((cost + u32::from(toll), turns, [&word[..], &[rank]].concat(), next, seen)));
        }
    }
    None
}

fn reach(cells: &Grid<Cell>, from: Pos) -> std::collections::HashMap<Pos, (Pos, u64)> {
    let step = |pos: Pos| Some((pos, u64::from(cells[pos].cost()?)));
    dijkstra_all(&from, |&pos| cells.size().neighbours(pos).filter_map(step))
}

/// The shortest tour by the plain dynamic programme over every set of devices.
fn shortest_tour(maze: &Maze, job: Job) -> Option<u64> {
    let (cells, stops): (_, Vec<_>) = (maze.to_grid(), maze.exits().chain(maze.start()).collect());
    let row = |&from: &Pos| {
        let reach = reach(&cells, from);
        stops.iter().map(|to| if *to == from { Some(0) } else { Some(reach.get(to)?.1) }).collect()
    };
    let (table, count): (Vec<Vec<u64>>, _) = (stops.iter().map(row).collect::<Option<_>>()?, stops.len() - 1);
    let mut rest =
        vec![table[count].iter().map(|&home| home * u64::from(job == Job::RoundTrip)).collect::<Vec<_>>()];
    for left in 1..1usize << count {
        let mut best = vec![u64::MAX; count + 1];
        for next in (0..count).filter(|next| left >> next & 1 == 1) {
            let onward = rest[left ^ 1 << next][next];
            best.iter_mut().zip(&table[next]).for_each(|(best, leg)| *best = (leg + onward).min(*best));
        }
        rest.push(best);
    }
    Some(rest.last()?[count])
}

/// Checks that the plan is legal, does its job and says truly where it goes.
fn check(maze: &Maze, job: Job, plan: &Plan) {
    let steps: Vec<_> = plan.route.steps(maze).map(Result::unwrap).collect();
    let mut seen = HashSet::new();
    let visits = steps.iter().filter(|step| step.cell == Cell::Exit && seen.insert(step.pos));
    assert_eq!(visits.map(|step| step.pos).collect::<Vec<_>>(), plan.visits);
    assert_eq!(plan.visits.len(), if job == Job::Nearest { 1 } else { maze.exits().count() });
    let end = if job == Job::RoundTrip { maze.start() } else { plan.visits.last().copied() };
    assert_eq!(steps.last().map(|step| (step.pos, step.cost)), end.map(|end| (end, plan.route.cost)));
    assert!(plan.lower_bound <= plan.route.cost && Some(plan.route.start) == maze.start());
}

fn checked_plan(maze: &Maze, request: &Request) -> Option<Plan> {
    rover::plan(maze, request).unwrap().inspect(|plan| check(maze, request.job, plan))
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn the_nearest_route_is_the_first(cells in warehouses(2..13, 1..4, 10), order in orders(), fewest_turns: bool) {
        let (maze, request) = (Maze::from_grid(&cells)?, Request { job: Job::Nearest, order, fewest_turns });
        let expected = brute_force(&cells, maze.start().unwrap(), &maze.exits().collect::<Vec<_>>(), &request);
        prop_assert_eq!(checked_plan(&maze, &request).map(|plan| plan.route.moves), expected);
    }

    #[test]
    fn a_small_tour_is_the_first_of_the_shortest(cells in warehouses(2..7, 1..6, 12), order in orders(), job in tours()) {
        let (maze, request) = (Maze::from_grid(&cells)?, Request { job, order, fewest_turns: false });
        let expected = brute_force(&cells, maze.start().unwrap(), &maze.exits().collect::<Vec<_>>(), &request);
        let plan = checked_plan(&maze, &request);
        prop_assert!(plan.iter().all(Plan::is_optimal));
        prop_assert_eq!(plan.map(|plan| plan.route.moves), expected);
    }

    #[test]
    fn the_fence_stops_the_rover_and_has_nothing_spare(cells in warehouses(2..9, 1..4, 4)) {
        let maze = Maze::from_grid(&cells)?;
        let cut_off = |cells: &Grid<Cell>| {
            let reach = reach(cells, maze.start().unwrap());
            maze.exits().filter(|device| !reach.contains_key(device)).collect::<Vec<_>>()
        };
        let Some(blockade) = rover::blockade(&maze)? else {
            prop_assert_eq!(cut_off(&cells), []);
            return Ok(());
        };
        prop_assert_eq!(&blockade.cut_off, &cut_off(&cells));
        prop_assert!(blockade.outputs.iter().all(|&pos| cells[pos] == Cell::Hazard));
        prop_assert!(blockade.shelves.iter().all(|&pos| cells[pos] == Cell::Wall));
        let fence = [blockade.outputs, blockade.shelves].concat();
        let fenced = |gap| {
            Grid::from_fn(cells.size(), |pos| if fence.contains(&pos) && Some(pos) != gap { Cell::Wall } else { Cell::FLOOR })
        };
        prop_assert_eq!(&cut_off(&fenced(None)), &blockade.cut_off);
        prop_assert!(fence.iter().all(|&gap| cut_off(&fenced(Some(gap))) != blockade.cut_off));
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_tour_is_as_short_as_the_full_programme_finds(cells in warehouses(6..20, 7..14, 14), job in tours()) {
        let maze = Maze::from_grid(&cells)?;
        let plan = checked_plan(&maze, &Request { job, ..Request::default() });
        prop_assert_eq!(plan.map(|plan| plan.route.cost), shortest_tour(&maze, job));
    }

    #[test]
    fn each_leg_takes_its_fewest_turns(cells in warehouses(6..12, 2..30, 16), order in orders(), job in tours()) {
        let (maze, request) = (Maze::from_grid(&cells)?, Request { job, order, fewest_turns: true });
        let plan = checked_plan(&maze, &request);
        prop_assert_eq!(plan.is_some(), rover::blockade(&maze)?.is_none());
        if let Some(Plan { route, visits, .. }) = plan {
            let home = (job == Job::RoundTrip).then_some(route.start);
            let stops: Vec<_> = [route.start].into_iter().chain(visits).chain(home).collect();
            let leg = |&[from, to]: &[Pos; 2]| brute_force(&cells, from, &[to], &Request { job: Job::Nearest, ..request });
            prop_assert_eq!(route.moves, stops.array_windows().filter_map(leg).flatten().collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_full_floor_is_toured_without_a_wasted_move() {
    for (rows, cols) in [(3, 7), (6, 6), (5, 9), (1, 40)] {
        let cell = |pos| if pos == Pos::default() { Cell::Start } else { Cell::Exit };
        let (maze, cells) = (Maze::from_fn(Size::new(rows, cols), cell).unwrap(), u64::from(rows * cols));
        let round = if rows == 1 { 2 * (cells - 1) } else { cells.next_multiple_of(2) };
        for (job, length) in [(Job::All, cells - 1), (Job::RoundTrip, round)] {
            let plan = checked_plan(&maze, &Request { job, ..Request::default() }).unwrap();
            assert_eq!((plan.route.cost, plan.lower_bound), (length, length), "{rows}x{cols}, {job:?}");
        }
    }
}

#[test]
fn a_long_tour_is_close_to_its_bound() {
    let (size, mut state) = (Size::new(61, 150), 1u64);
    let mut one_in = |odds: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33).is_multiple_of(odds)
    };
    let mut floor = |is_shelf: fn(Pos) -> bool, odds: fn(Pos) -> u64| {
        let cell = |pos| match pos {
            Pos { row: 0, col: 0 } => Cell::Start,
            _ if is_shelf(pos) => Cell::Wall,
            _ if one_in(odds(pos)) => Cell::Exit,
            _ => Cell::FLOOR,
        };
        Maze::from_fn(size, cell).unwrap()
    };
    let racks = floor(|pos| pos.row % 3 != 0 && pos.col % 11 != 0, |_| 30);
    let dead_ends = floor(|pos| pos.row != 0 && pos.col % 2 == 1, |_| 40);
    let clusters = floor(|_| false, |pos| if pos.row % 50 < 8 && pos.col % 60 < 8 { 3 } else { u64::MAX });
    for (maze, job) in
        [racks, dead_ends, clusters].iter().flat_map(|maze| [(maze, Job::All), (maze, Job::RoundTrip)])
    {
        let Plan { route, visits, lower_bound } =
            checked_plan(maze, &Request { job, ..Request::default() }).unwrap();
        assert!(
            visits.len() > 100 && route.cost * 100 <= lower_bound * 102,
            "{} for {lower_bound}",
            route.cost
        );
    }
}

#[test]
fn what_is_no_warehouse_is_refused() {
    let all = Request { job: Job::All, ..Request::default() };
    assert_eq!(rover::plan(&read("..I"), &all), Err(RoverError::NoRover));
    assert_eq!(rover::plan(&read("S.O"), &all), Err(RoverError::NoInput));
    assert_eq!(rover::plan(&"SaAE".parse().unwrap(), &all), Err(RoverError::Door(Pos::new(0, 2))));
    let crowded = read(&format!("S{}", "I".repeat(1001)));
    assert_eq!(rover::plan(&crowded, &all), Err(RoverError::TooManyDevices(1001)));
    assert_eq!(checked_plan(&crowded, &Request::default()).unwrap().route.cost, 1);
}

#[test]
fn coordinates_make_the_same_warehouse_as_a_map() {
    for cols in [3, 63, 64, 65, 128] {
        let floor = rover::bare_floor(Size::new(2, cols)).unwrap();
        let things = [
            ((1, 2), Cell::Exit),
            ((0, 0), Cell::Start),
            ((1, 0), Cell::Hazard),
            ((0, cols - 1), Cell::Wall),
        ];
        let made = rover::furnish(&floor, things.map(|((row, col), cell)| (Pos::new(row, col), cell)));
        let rest = ".".repeat(cols as usize - 3);
        assert_eq!(made, Ok(read(&format!("S.{rest}#\nO.I{rest}"))));
    }
}

#[test]
fn commands_are_read_as_they_are_written() {
    let moves = rover::parse_commands("D, D,R U\r\n").unwrap();
    assert_eq!((rover::write_commands(&moves).as_str(), rover::count_turns(&moves)), ("D, D, R, U", 2));
    assert_eq!(rover::parse_commands("D, X"), Err(rover::CommandError::Unknown(2, 'X')));
    assert_eq!(rover::parse_order("drul"), Ok(Direction::ALL));
    assert!(["", "DRU", "DRUU", "DRULD", "DRUX"].iter().all(|order| rover::parse_order(order).is_err()));
}
