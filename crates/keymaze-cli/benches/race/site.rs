//! A maze's cells while things are put on them.

use keymaze::{Cell, Grid, Key, Maze, Pos, Solver};

pub struct Site {
    pub cells: Grid<Cell>,
    pub dice: fastrand::Rng,
}

/// The cells that can be reached, each after its cost, the nearest first.
pub type Order = Vec<(u64, Pos)>;

impl Site {
    pub fn new(cells: Grid<Cell>, seed: u64) -> Self {
        Self { cells, dice: fastrand::Rng::with_seed(seed) }
    }

    pub fn maze(&self) -> anyhow::Result<Maze> {
        Ok(Maze::from_grid(&self.cells)?)
    }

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

    /// Makes `start` the only end.
    pub fn start_at(&mut self, start: Pos) -> anyhow::Result<Order> {
        self.clear_ends();
        self.cells[start] = Cell::Start;
        let costs = Solver::new(&self.maze()?).costs_from(start)?;
        let mut order: Order = costs.iter().filter_map(|(pos, &cost)| Some((cost?, pos))).collect();
        order.sort_unstable();
        Ok(order)
    }

    pub fn start_anywhere(&mut self) -> anyhow::Result<Order> {
        self.clear_ends();
        let start = self.any(Cell::FLOOR);
        self.start_at(start)
    }

    pub fn clear_ends(&mut self) {
        let ends = self.cells.values_mut().iter_mut().filter(|cell| matches!(cell, Cell::Start | Cell::Exit));
        ends.for_each(|cell| *cell = Cell::FLOOR);
    }

    /// Puts `cell` on all that are as far as the one of this rank. On even ground that cuts off the rest.
    pub fn ring(&mut self, order: &Order, rank: usize, cell: Cell) {
        let on_it = order.iter().filter(|&&(cost, _)| cost == order[rank].0.max(2));
        on_it.for_each(|&(_, pos)| self.cells[pos] = cell);
    }

    pub fn add_mud(&mut self, share: f64) {
        let floor = self.cells.values_mut().iter_mut().filter(|cell| **cell == Cell::FLOOR);
        floor.filter(|_| self.dice.f64() < share).for_each(|cell| *cell = Cell::MUD);
    }

    /// Puts `copies` of each of the four keys, or of their doors, on cells that hold `on`.
    pub fn scatter(&mut self, on: Cell, what: fn(Key) -> Cell, copies: u64) {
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

    /// Puts the start anywhere, and the exit anywhere or at about `cost` from it.
    pub fn move_ends(&mut self, cost: Option<u64>) {
        let near = cost.zip(self.start_anywhere().ok()).and_then(|(wanted, order)| {
            order[1..].iter().min_by_key(|&&(cost, _)| cost.abs_diff(wanted)).map(|&(_, pos)| pos)
        });
        let exit = near.unwrap_or_else(|| self.any(Cell::FLOOR));
        self.cells[exit] = Cell::Exit;
    }
}
