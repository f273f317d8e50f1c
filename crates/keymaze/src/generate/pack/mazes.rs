//! The ten tests of the maze problem.

use super::first;
use super::traps::Candidate;
use crate::generate::layout::winding;
use crate::generate::{Layout, Random, Recipe};
use crate::{Cell, Key, Maze, Pos, Size};

/// The ten mazes, up to 1001 × 1001. Each mistake gives a wrong answer on the tests
/// beside it, whatever the seed:
///
/// | Tests | Mistakes |
/// |---|---|
/// | 1 | depth-first search, in any fixed order of moves |
/// | 2, 3 | rows and columns swapped, or taken as equal |
/// | 4 | no `-1` |
/// | 5 | recursion; a 16-bit cost |
/// | 6–8, 10 | a visited mark without the keys; doors as walls or floor; any key opens any door |
/// | 6, 7 | only the last key kept; a door uses its key up |
/// | 8 | fetching every key; fetching only those that are needed |
/// | 9, 10 | mud as floor or wall |
/// | 9 | mud priced, but searched in order of steps |
pub fn mazes(seed: u64) -> Vec<Maze> {
    let random = &mut Random::new(seed);
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| Key::new(index).expect("there are four kinds"));
    let plain = |rows, cols, layout, loops| Recipe {
        size: Size::new(rows, cols),
        layout,
        loops,
        ..Recipe::default()
    };
    let locked = |test: &Candidate| test.hides(a) && test.needs_its_locks();
    vec![
        hall(random),
        drawn(plain(101, 55, Layout::Kruskal, 0.1), random, |test| test.is_oblong().then_some(test)),
        drawn(plain(60, 100, Layout::Caves, 0.3), random, |test| test.is_oblong().then_some(test)),
        drawn(Recipe { unsolvable: true, ..plain(101, 101, Layout::Wilson, 0.02) }, random, Some),
        winding(1001, random).to_maze(),
        drawn(Recipe { keys: 2, ..plain(21, 35, Layout::Backtracker, 0.0) }, random, |test| {
            test.with_gate(&[b, b, a]).filter(locked)
        }),
        drawn(Recipe { keys: 4, ..plain(201, 150, Layout::Division, 0.03) }, random, |test| {
            test.with_gate(&[a, d, d]).filter(locked)
        }),
        drawn(Recipe { keys: 2, optional_keys: 2, ..plain(301, 301, Layout::Wilson, 0.0) }, random, |test| {
            let shortcut_and_decoy =
                |(shortcut, decoy)| test.is_decoy(decoy) && test.tells(Cell::Key(shortcut), Cell::FLOOR);
            ([(c, d), (d, c)].into_iter().any(shortcut_and_decoy) && locked(&test)).then_some(test)
        }),
        drawn(Recipe { mud: 0.3, ..plain(201, 201, Layout::Kruskal, 0.4) }, random, |test| {
            (test.needs_its_mud() && test.rewards_a_longer_way()).then_some(test)
        }),
        drawn(Recipe { keys: 4, mud: 0.25, ..plain(401, 401, Layout::Kruskal, 0.15) }, random, |test| {
            (locked(&test) && test.needs_its_mud()).then_some(test)
        }),
    ]
}

/// The first maze of `recipe` that `accept` makes a test of.
fn drawn(recipe: Recipe, random: &mut Random, accept: impl Fn(Candidate) -> Option<Candidate>) -> Maze {
    first(random, |seed| accept(Candidate::new(recipe.maze(seed).ok()?))).maze
}

/// A hall with pillars, small enough to work out by hand, in which every depth-first search goes wrong.
///
/// The start's row and column are clear, and so are the exit's column and an aisle along the walls.
/// Whichever move a search prefers, it repeats that move up to the wall, and so leaves every shortest route.
/// From there the aisle leads to the exit, so the search never takes those moves back.
fn hall(random: &mut Random) -> Maze {
    let size = Size::new(random.between(11..=13), random.between(19..=25));
    let mut lines = |len: u32| {
        let mut lines = [random.between(2..=3), len - 1 - random.between(2..=3)];
        random.shuffle(&mut lines);
        lines
    };
    let (rows, cols) = (lines(size.rows), lines(size.cols));
    let (start, exit) = (Pos::new(rows[0], cols[0]), Pos::new(rows[1], cols[1]));
    let cell = |pos: Pos| match pos {
        _ if pos == start => Cell::Start,
        _ if pos == exit => Cell::Exit,
        _ if size.on_border(pos) => Cell::Wall,
        Pos { row, .. } if [1, start.row, size.rows - 2].contains(&row) => Cell::FLOOR,
        Pos { col, .. } if [1, start.col, exit.col, size.cols - 2].contains(&col) => Cell::FLOOR,
        _ => random.pick(&[Cell::Wall, Cell::FLOOR]),
    };
    Maze::from_fn(size, cell).expect("the hall has one start")
}
