//! The ten tests of the rover problem.

use super::first;
use super::traps::Candidate;
use crate::generate::{Random, warehouse};
use crate::{Cell, Maze, Pos, Size, Solver};

/// The ten warehouses, from 5 × 5 to 1001 × 1001. Whatever the seed:
///
/// | Tests | Trap |
/// |---|---|
/// | 1, 7 | two input devices are equally near |
/// | 2 | shortest routes begin with `D` and with `R` |
/// | 3 | shortest routes begin with `U` and with `L` |
/// | 4, 9 | output devices force a detour |
/// | 5 | the device that looks nearest is not |
/// | 6 | one row |
/// | 8 | no route: output devices bar the way |
/// | 10 | the speed test: a route of 700 moves or more |
pub fn warehouses(seed: u64) -> Vec<Maze> {
    let random = &mut Random::new(seed);
    let detour = |test: &Candidate| test.tells(Cell::Hazard, Cell::FLOOR);
    vec![
        drawn((5, 5), 2, 2, random, has_tied_devices),
        drawn((8, 12), 1, 6, random, |test| has_tied_moves(test, [(1, 0), (0, 1)])),
        drawn((15, 9), 1, 8, random, |test| has_tied_moves(test, [(-1, 0), (0, -1)])),
        drawn((10, 10), 1, 30, random, detour),
        drawn((20, 30), 4, 70, random, deceives_the_eye),
        drawn((1, 60), 2, 3, random, |test| test.answer > Some(4)),
        drawn((41, 27), 6, 60, random, |test| test.answer > Some(12) && has_tied_devices(test)),
        first(random, barred),
        drawn((100, 150), 2, 3000, random, |test| test.answer > Some(60) && detour(test)),
        drawn((1001, 1001), 1, 50_000, random, |test| test.answer >= Some(700)),
    ]
}

fn drawn(
    (rows, cols): (u32, u32),
    inputs: usize,
    outputs: usize,
    random: &mut Random,
    accept: impl Fn(&Candidate) -> bool,
) -> Maze {
    let make = |seed| warehouse(Size::new(rows, cols), inputs, outputs, seed).ok();
    first(random, |seed| make(seed).map(Candidate::new).filter(&accept)).maze
}

/// A warehouse in which a line of output devices across the aisles parts the rover from every input.
fn barred(seed: u64) -> Option<Maze> {
    let maze = warehouse(Size::new(30, 40), 3, 25, seed).ok()?;
    let cell = |pos: Pos| match maze.cell(pos) {
        Cell::FLOOR if pos.col == 20 => Cell::Hazard,
        cell => cell,
    };
    let test = Candidate::new(Maze::from_fn(maze.size(), cell).ok()?);
    test.answer.is_none().then_some(test.maze)
}

fn start(test: &Candidate) -> Pos {
    test.maze.start().expect("a warehouse has a rover")
}

fn costs(test: &Candidate, from: Pos, targets: &[Pos]) -> Vec<Option<u64>> {
    Solver::new(&test.maze).costs_to(from, targets).expect("the places are on the floor")
}

fn has_tied_devices(test: &Candidate) -> bool {
    let costs = costs(test, start(test), &test.maze.exits().collect::<Vec<_>>());
    test.answer > Some(2) && costs.into_iter().filter(|&cost| cost == test.answer).count() > 1
}

/// Whether each of two first moves, as a change of row and column, begins a shortest route to the one device.
fn has_tied_moves(test: &Candidate, moves: [(i32, i32); 2]) -> bool {
    let Pos { row, col } = start(test);
    let next =
        moves.map(|(down, right)| Pos::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right)));
    let device = test.maze.exits().next().expect("a warehouse has an input device");
    test.answer > Some(5)
        && next.iter().all(|&pos| test.maze.cell(pos) == Cell::FLOOR)
        && costs(test, device, &next).into_iter().all(|cost| cost < test.answer)
}

/// Whether every device that would be nearest on an empty floor is farther than the answer.
fn deceives_the_eye(test: &Candidate) -> bool {
    let apart = |device: &Pos| device.manhattan(start(test));
    let least = test.maze.exits().map(|device| apart(&device)).min();
    let seeming: Vec<Pos> = test.maze.exits().filter(|device| Some(apart(device)) == least).collect();
    costs(test, start(test), &seeming).into_iter().all(|cost| cost > test.answer)
}
