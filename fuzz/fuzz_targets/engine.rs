//! The fast engine against the textbook search, on a maze of one byte a cell.
#![no_main]

use std::num::NonZeroU8;

use keymaze::{Cell, Goal, Key, Maze, Query, Size, Solver, search};

fn cell(byte: u8) -> Cell {
    let key = Key::new(usize::from(byte % 4)).unwrap();
    match byte {
        ..96 => Cell::FLOOR,
        96..176 => Cell::Wall,
        176..208 => Cell::MUD,
        208..224 => Cell::Ground(NonZeroU8::new([2, 5, 9, 255][usize::from(byte % 4)]).unwrap()),
        224..236 => Cell::Key(key),
        236..252 => Cell::Door(key),
        252.. => Cell::Exit,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [width, flags, from, to, cells @ ..] = bytes else { return };
    let cols = usize::from(width % 80) + 1;
    let size = Size::new((cells.len().min(600) / cols) as u32, cols as u32);
    let Ok(maze) = Maze::from_fn(size, |pos| cell(cells[size.index(pos)])) else { return };
    let place = |byte: &u8| size.pos(usize::from(*byte) * size.cells() as usize / 256);
    let goal = [Goal::Exit, Goal::Exit, Goal::AllExits, Goal::AllKeys][usize::from(flags % 4)];
    if goal == Goal::AllExits && maze.exits().count() > 4 {
        return;
    }
    // The second query runs on the buffers that the first has left.
    let mut solver = Solver::new(&maze);
    for (from, to) in [(from, to), (to, from)] {
        let (from, to) = (Some(place(from)), (flags & 4 != 0).then_some(place(to)));
        let query = Query { from, to, goal, round_trip: flags & 8 != 0, ..Query::default() };
        let expected = search::textbook(&maze, &query).map(|route| route.map(|route| route.cost));
        assert_eq!(solver.cost(&query), expected, "{query:?}\n{maze}");
        if let Ok(cost) = expected {
            let replayed = solver.route(&query).unwrap().map(|route| route.replay(&maze, &query).unwrap());
            assert_eq!(replayed, cost, "{query:?}\n{maze}");
            assert_eq!(solver.reason(&query).unwrap().is_some(), cost.is_none(), "{query:?}\n{maze}");
        }
    }
});
