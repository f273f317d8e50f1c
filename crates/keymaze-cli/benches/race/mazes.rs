//! The mazes that are raced on: each layout, with each of these contents.

use keymaze::generate::{Layout, Recipe};
use keymaze::{Cell, Grid, Key, Maze, Pos, Size, Solver};

use crate::site::Site;

/// Changes a generated maze's cells.
type Edit = fn(&mut Site);

pub struct Content {
    pub name: &'static str,
    loops: f64,
    mud: f64,
    keys: usize,
    unsolvable: bool,
    edit: Edit,
}

const PLAIN: Content =
    Content { name: "walls", loops: 0.0, mud: 0.0, keys: 0, unsolvable: false, edit: |_| {} };

pub const CONTENTS: [Content; 10] = [
    PLAIN,
    Content { name: "sealed", unsolvable: true, ..PLAIN },
    Content { name: "mud", mud: 0.3, ..PLAIN },
    Content { name: "loops", loops: 0.2, mud: 0.15, ..PLAIN },
    Content { name: "near", edit: |site| site.move_ends(Some(40)), ..PLAIN },
    Content { name: "anywhere", loops: 0.03, mud: 0.1, edit: |site| site.move_ends(None), ..PLAIN },
    Content { name: "locks", keys: 4, ..PLAIN },
    Content { name: "everything", keys: 4, loops: 0.1, mud: 0.2, ..PLAIN },
    Content {
        name: "copies",
        keys: 4,
        loops: 0.1,
        mud: 0.2,
        edit: |site| site.scatter(Cell::FLOOR, Cell::Key, 40),
        ..PLAIN
    },
    Content { name: "shortcuts", mud: 0.2, edit: Site::add_shortcuts, ..PLAIN },
];

impl Content {
    pub fn maze(&self, layout: Layout, size: Size, seed: u64) -> anyhow::Result<Maze> {
        let Self { loops, mud, keys, unsolvable, .. } = *self;
        let maze = Recipe { size, layout, loops, mud, keys, unsolvable, ..Recipe::default() }.maze(seed)?;
        let mut site = Site::new(maze.to_grid(), seed);
        (self.edit)(&mut site);
        site.maze()
    }

    /// The like of [`Self::maze`] among walls that the generator did not make.
    pub fn among(&self, walls: Grid<Cell>, seed: u64) -> anyhow::Result<Maze> {
        let mut site = Site::new(walls, seed);
        // A few tries keep the start out of a pocket.
        let tries: Vec<_> = (0..5).map(|_| site.start_anywhere()).collect::<Result<_, _>>()?;
        let mainland = tries.iter().max_by_key(|order| order.len()).expect("a try");
        for _ in 0..(self.loops * mainland.len() as f64 / 4.0) as usize {
            let place = site.any(Cell::Wall);
            site.cells[place] = Cell::FLOOR;
        }
        let order = site.start_at(mainland[mainland.len() - 1].1)?;
        let zone = order.len() / (self.keys + 1);
        anyhow::ensure!(zone > 8, "too few cells");
        for (earlier, key) in Key::all().take(self.keys).enumerate() {
            site.ring(&order, (earlier + 1) * zone, Cell::Door(key));
            let rank = earlier * zone + site.dice.usize(zone / 4..3 * zone / 4);
            site.cells[order[rank].1] = Cell::Key(key);
        }
        if self.unsolvable {
            site.ring(&order, 3 * zone / 4, Cell::Wall);
        }
        site.cells[order[order.len() - 1].1] = Cell::Exit;
        site.add_mud(self.mud);
        (self.edit)(&mut site);
        site.maze()
    }
}

/// 26 keys and their doors in a maze without loops, every key within reach.
pub fn vault(size: Size, seed: u64) -> anyhow::Result<Maze> {
    let maze = Recipe { size, ..Recipe::default() }.maze(seed)?;
    let mut site = Site::new(maze.to_grid(), seed);
    let middle = Pos::new((size.rows / 2) | 1, (size.cols / 2) | 1);
    site.clear_ends();
    size.positions().filter(|pos| pos.manhattan(middle) <= 2).for_each(|pos| site.cells[pos] = Cell::FLOOR);
    site.cells[middle] = Cell::Start;
    for key in Key::all() {
        let place = site.any(Cell::FLOOR);
        site.cells[place] = Cell::Key(key);
    }
    let query = keymaze::Query { goal: keymaze::Goal::AllKeys, ..Default::default() };
    for key in Key::all() {
        loop {
            let place = site.any(Cell::FLOOR);
            site.cells[place] = Cell::Door(key);
            if Solver::new(&site.maze()?).reason(&query)?.is_none() {
                break;
            }
            site.cells[place] = Cell::FLOOR;
        }
    }
    site.maze()
}
