//! A recording is the search's own tree, and agrees with the fast engine.

use std::collections::HashSet;

use keymaze::search::Method;
use keymaze::trace::{RecordError, Recording};
use keymaze::{Cell, Goal, Key, Maze, Query, Size, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn mazes() -> impl Strategy<Value = Maze> {
    let key = (0..3usize).prop_map(|index| Key::new(index).unwrap());
    let cell = prop_oneof![
        8 => Just(Cell::FLOOR),
        3 => Just(Cell::Wall),
        3 => Just(Cell::MUD),
        1 => key.clone().prop_map(Cell::Key),
        1 => key.prop_map(Cell::Door),
    ];
    (1..7u32, 2..7u32, prop::collection::vec(cell, 36)).prop_map(|(rows, cols, mut cells)| {
        let size = Size::new(rows, cols);
        (cells[0], cells[size.cells() as usize - 1]) = (Cell::Start, Cell::Exit);
        Maze::from_fn(size, |pos| cells[size.index(pos)]).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_event_is_one_legal_move_from_an_earlier_one(
        maze in mazes(),
        method in prop::sample::select(&[Method::BreadthFirst, Method::Dijkstra, Method::AStar]),
        round_trip: bool,
    ) {
        let query = Query { round_trip, ..Query::default() };
        let Recording { events, waves, layers, route } = Recording::of(&maze, &query, method).unwrap();
        let pos = |cell| maze.size().pos(cell as usize);
        for (number, event) in events.iter().enumerate().skip(1) {
            prop_assert!((event.parent as usize) < number);
            let parent = events[event.parent as usize];
            prop_assert_eq!(pos(parent.cell).manhattan(pos(event.cell)), 1);
            let (toll, keys) = maze.cell(pos(event.cell)).enter(layers[usize::from(parent.layer)].keys).unwrap();
            prop_assert_eq!((event.cost, layers[usize::from(event.layer)].keys), (parent.cost + u32::from(toll), keys));
        }
        let states: HashSet<_> = events.iter().map(|event| (event.cell, event.layer)).collect();
        prop_assert_eq!(states.len(), events.len());
        prop_assert!(waves.is_sorted_by(|one, next| one.rank < next.rank && one.end < next.end));
        prop_assert_eq!(waves.last().unwrap().end as usize, events.len());

        let (least, cost) = (Solver::new(&maze).cost(&query).unwrap(), route.as_ref().map(|route| route.cost));
        prop_assert_eq!(route.map(|route| route.replay(&maze, &query).unwrap()), cost);
        prop_assert_eq!(cost.is_some(), least.is_some());
        let fits = if method == Method::BreadthFirst { cost >= least } else { cost == least };
        prop_assert!(fits, "{method:?} costs {cost:?}, and the least is {least:?}");
    }
}

#[test]
fn reaching_the_exit_opens_no_layer() {
    let recording = Recording::of(&"S.E".parse().unwrap(), &Query::default(), Method::Dijkstra).unwrap();
    assert_eq!((recording.events.len(), recording.layers.len()), (3, 1));
}

#[test]
fn ten_free_keys_are_recorded_and_eleven_refused() {
    let record = |keys: u32| {
        let cell = |pos: keymaze::Pos| match (pos.row, pos.col) {
            (0, 0) => Cell::Start,
            (1, col) => Cell::Key(Key::new(col as usize).unwrap()),
            _ => Cell::FLOOR,
        };
        // On the way home, every set of keys has had time to turn up.
        let query = Query { goal: Goal::AllKeys, round_trip: true, ..Query::default() };
        Recording::of(&Maze::from_fn(Size::new(2, keys), cell).unwrap(), &query, Method::Dijkstra)
    };
    assert_eq!(record(10).unwrap().layers.len(), Recording::MAX_LAYERS);
    assert_eq!(record(11), Err(RecordError::TooManyLayers));
}
