//! The mazes that are raced on: each layout of the generator, with each of these contents.

use keymaze::generate::{Layout, Recipe};
use keymaze::{Cell, Grid, Key, Maze, Pos, Size, Solver};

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
        let mut site = Site { cells: maze.to_grid(), dice: fastrand::Rng::with_seed(seed) };
        (self.edit)(&mut site);
        Ok(Maze::from_grid(&site.cells)?)
    }
}

/// 26 keys and their doors in a maze without loops, every key within reach.
pub fn vault(size: Size, seed: u64) -> anyhow::Result<Maze> {
    let maze = Recipe { size, ..Recipe::default() }.maze(seed)?;
    let mut site = Site { cells: maze.to_grid(), dice: fastrand::Rng::with_seed(seed) };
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
            if Solver::new(&Maze::from_grid(&site.cells)?).reason(&query)?.is_none() {
                break;
            }
            site.cells[place] = Cell::FLOOR;
        }
    }
    Ok(Maze::from_grid(&site.cells)?)
}

pub struct Site {
    pub cells: Grid<Cell>,
    pub dice: fastrand::Rng,
}

impl Site {
    /// Some cell inside the outer wall that holds `cell`, or failing that any such cell but an end.
    pub fn any(&mut self, cell: Cell) -> Pos {
        let size = self.cells.size();
        let inner = std::iter::repeat_with(|| {
            Pos::new(self.dice.u32(1..size.rows - 1), self.dice.u32(1..size.cols - 1))
        });
        let mut free = inner.filter(|&pos| !matches!(self.cells[pos], Cell::Start | Cell::Exit)).enumerate();
        free.find(|&(tries, pos)| self.cells[pos] == cell || tries > 1000)
            .map_or(Pos::default(), |(_, pos)| pos)
    }

    /// Puts `copies` of each of the four keys, or of their doors, on cells that hold `on`.
    fn scatter(&mut self, on: Cell, what: fn(Key) -> Cell, copies: u64) {
        for key in
            Key::all().take(4).cycle().take(4 * copies.min(1 + self.cells.size().cells() / 100) as usize)
        {
            let place = self.any(on);
            self.cells[place] = what(key);
        }
    }

    pub fn add_shortcuts(&mut self) {
        self.scatter(Cell::Wall, Cell::Door, 1 + self.cells.size().cells() / 2000);
        self.scatter(Cell::FLOOR, Cell::Key, 1);
    }

    fn clear_ends(&mut self) {
        let ends = self.cells.values_mut().iter_mut().filter(|cell| matches!(cell, Cell::Start | Cell::Exit));
        ends.for_each(|cell| *cell = Cell::FLOOR);
    }

    /// Puts the start anywhere, and the exit anywhere or at about `cost` from it.
    fn move_ends(&mut self, cost: Option<u64>) {
        self.clear_ends();
        let start = self.any(Cell::FLOOR);
        self.cells[start] = Cell::Start;
        let costs =
            Maze::from_grid(&self.cells).ok().and_then(|maze| Solver::new(&maze).costs_from(start).ok());
        let near = cost.zip(costs).and_then(|(wanted, costs)| {
            let others = costs.iter().filter_map(|(pos, cost)| Some((cost.filter(|&cost| cost > 0)?, pos)));
            others.min_by_key(|&(cost, _)| cost.abs_diff(wanted)).map(|(_, pos)| pos)
        });
        let exit = near.unwrap_or_else(|| self.any(Cell::FLOOR));
        self.cells[exit] = Cell::Exit;
    }
}
