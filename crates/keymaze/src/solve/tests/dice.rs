//! Seeded random mazes and queries.
//!
//! `KEYMAZE_MAZES` sets how many mazes each test tries, and `KEYMAZE_SEED` the first seed.

use std::num::NonZeroU8;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{Cell, Direction, Goal, Grid, Key, KeySet, Maze, Pos, Query, Size};

pub struct Dice(Pcg32);

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    pub fn pos(&mut self, size: Size) -> Pos {
        Pos::new(self.below(size.rows), self.below(size.cols))
    }

    /// Mostly small, and often on either side of a tile's or a word's edge.
    fn size(&mut self) -> Size {
        let edge = self.pick(&[1, 2, 7, 8, 9, 16, 17, 63, 64, 65, 127, 128, 129]);
        let (small, other) = (1 + self.below(12), 2 + self.below(12));
        let (rows, cols) = match self.below(64) {
            0 => (edge, self.pick(&[63, 64, 65, 127, 128, 129])),
            1..12 => (edge, small),
            12..24 => (small, edge),
            24..30 => (small + 10, other + 10),
            _ => (small, other),
        };
        Size::new(rows, if rows == 1 { cols.max(2) } else { cols })
    }

    /// Rubble or a tree of corridors, with some walls opened and some terrain, and at times enlarged.
    pub fn ground(&mut self, size: Size) -> Grid<Cell> {
        let mut cells = Grid::filled(size, Cell::Wall);
        let mut stack = if self.below(2) == 0 { vec![self.pos(size)] } else { vec![] };
        let opened = if stack.is_empty() { self.pick(&[62, 70, 85, 100]) } else { self.pick(&[0, 0, 3, 15]) };
        while let Some(pos) = stack.pop() {
            if size.neighbours(pos).filter(|&next| cells[next] != Cell::Wall).count() <= 1
                && cells[pos] == Cell::Wall
            {
                cells[pos] = Cell::FLOOR;
                let first = self.below(4) as usize;
                stack.extend((first..first + 4).filter_map(|side| size.step(pos, Direction::ALL[side % 4])));
            }
        }
        let costs = self.pick(&[
            &[1][..],
            &[1],
            &[1, 1, 1, 3],
            &[3],
            &[1, 2],
            &[1, 2, 3, 4, 5, 6, 7, 8, 9],
            &[1, 1, 6, 255],
        ]);
        for cell in cells.values_mut() {
            if *cell != Cell::Wall || self.below(100) < opened {
                *cell = Cell::Ground(NonZeroU8::new(self.pick(costs)).unwrap());
            }
        }
        let width = self.pick(&[1, 1, 1, 1, 2, 3]);
        Grid::from_fn(size, |pos| cells[Pos::new(pos.row / width, pos.col / width)])
    }

    pub fn maze(&mut self, with_doors: bool) -> Maze {
        let size = self.size();
        let mut cells = self.ground(size);
        let kinds = if !with_doors { 0 } else { 1 + self.below(if size.cells() < 200 { 7 } else { 3 }) };
        let mut marks = Vec::new();
        for key in Key::all().take(kinds as usize) {
            marks.extend(vec![Cell::Door(key); self.pick(&[0, 1, 1, 1, 2, 3, 9])]);
            marks.extend(vec![Cell::Key(key); self.pick(&[0, 1, 1, 1, 1, 1, 1, 2, 3, 6])]);
        }
        marks.extend(vec![Cell::Exit; self.pick(&[1, 1, 1, 2, 3])]);
        let mut last = Pos::default();
        for mark in marks {
            last = (0..8).map(|_| self.pos(size)).find(|&pos| cells[pos] != Cell::Wall).unwrap_or(last);
            cells[last] = mark;
        }
        let others = || size.positions().filter(|&pos| pos != last);
        let open: Vec<_> = others().filter(|&pos| cells[pos] != Cell::Wall).collect();
        cells[if open.is_empty() { others().next().unwrap() } else { self.pick(&open) }] = Cell::Start;
        Maze::from_grid(&cells).unwrap()
    }

    pub fn cell(&mut self, maze: &Maze) -> Pos {
        let is_free = |pos: &Pos| maze.cell(*pos).enter(KeySet::EMPTY).is_some();
        (0..20).map(|_| self.pos(maze.size())).find(is_free).unwrap_or(maze.start().unwrap())
    }

    pub fn query(&mut self, maze: &Maze) -> Query {
        let goal = self.pick(&[Goal::Exit, Goal::Exit, Goal::AllExits, Goal::AllKeys]);
        let from = (self.below(4) == 0).then(|| self.cell(maze));
        let to = Some(self.pos(maze.size())).filter(|&pos| maze.cell(pos).cost().is_some());
        let to = to.filter(|_| goal != Goal::AllKeys && self.below(4) == 0);
        Query { from, to, goal, round_trip: self.below(4) == 0, ..Query::default() }
    }
}

pub fn seeds(usual: u64) -> impl Iterator<Item = (u64, Dice)> {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let seeds =
        (setting("KEYMAZE_SEED").unwrap_or(0)..).take(setting("KEYMAZE_MAZES").unwrap_or(usual) as usize);
    seeds.map(|seed| (seed, Dice(Pcg32::seed_from_u64(seed))))
}
