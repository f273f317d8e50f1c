//! Mazes on which a textbook search ends early, so that preparing the whole maze is time lost.

use keymaze::generate::{Layout, Recipe};
use keymaze::{Cell, Grid, Key, Maze, Pos, Size};

use crate::site::Site;

/// The search ends after a share of the cells between these two, evenly on a scale of logarithms.
const SHARES: [f64; 2] = [0.0005, 0.5];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Bare,
    Loops,
    Rooms,
    Hall,
    Wide,
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    Exit,
    Shortcuts,
    /// The exit, behind a ring of doors whose key lies inside.
    Lock,
    /// A ring of wall round the start.
    Wall,
    /// A ring of doors whose key lies outside.
    Cage,
}

/// What one such maze is drawn from.
pub struct Early {
    layout: Layout,
    ground: Ground,
    is_muddy: bool,
    ending: Ending,
    share: f64,
    seed: u64,
}

impl Early {
    pub fn draw(dice: &mut fastrand::Rng) -> Self {
        let grounds = [Ground::Bare, Ground::Loops, Ground::Rooms, Ground::Hall, Ground::Wide];
        let endings = [Ending::Exit, Ending::Shortcuts, Ending::Lock, Ending::Wall, Ending::Cage];
        Self {
            layout: Layout::ALL[dice.usize(..Layout::ALL.len())],
            ground: grounds[dice.usize(..grounds.len())],
            is_muddy: dice.u8(..3) == 0,
            ending: endings[dice.usize(..endings.len())],
            share: SHARES[0] * (SHARES[1] / SHARES[0]).powf(dice.f64()),
            seed: dice.u64(..),
        }
    }

    pub fn name(&self) -> String {
        let Self { layout, ground, ending, .. } = self;
        let (mud, percent) = (if self.is_muddy { "-mud" } else { "" }, 100.0 * self.share);
        format!("{layout}-{ground:?}{mud}-{ending:?}-{percent:.2}").to_lowercase()
    }

    pub fn maze(&self, size: Size) -> anyhow::Result<Maze> {
        let mut site = self.site(size)?;
        let order = site.start_anywhere()?;
        anyhow::ensure!(order.len() > 8, "{}: too few cells", self.name());

        let rank = ((order.len() as f64 * self.share) as usize).max(4);
        let (key, last) = (Key::all().next().expect("a key"), order.len() - 1);
        let (exit, key_rank) = match self.ending {
            Ending::Exit | Ending::Shortcuts => (rank, None),
            Ending::Lock => (rank, Some(1 + rank / 4)),
            Ending::Wall => (last, None),
            Ending::Cage => (last, Some(last - 1)),
        };
        match self.ending {
            Ending::Lock => site.ring(&order, rank / 2, Cell::Door(key)),
            Ending::Wall => site.ring(&order, rank, Cell::Wall),
            Ending::Cage => site.ring(&order, rank, Cell::Door(key)),
            Ending::Shortcuts => site.add_shortcuts(),
            Ending::Exit => {}
        }
        key_rank.into_iter().for_each(|rank| site.cells[order[rank].1] = Cell::Key(key));
        site.cells[order[exit].1] = Cell::Exit;
        site.add_mud(if self.is_muddy { 0.25 } else { 0.0 });
        site.maze()
    }

    /// Its walls and floor.
    fn site(&self, size: Size) -> anyhow::Result<Site> {
        let width = if self.ground == Ground::Wide { 2 } else { 1 };
        let loops = if self.ground == Ground::Loops { 0.03 } else { 0.0 };
        let small = Size::new(size.rows / width, size.cols / width);
        let walls = Recipe { size: small, layout: self.layout, loops, ..Recipe::default() }
            .maze(self.seed)?
            .to_grid();
        let cell = |pos: Pos| match walls.get(Pos::new(pos.row / width, pos.col / width)) {
            None | Some(Cell::Wall) => Cell::Wall,
            Some(_) => Cell::FLOOR,
        };
        let mut site = Site::new(Grid::from_fn(size, cell), self.seed);
        let (rooms, largest) = match self.ground {
            Ground::Rooms => (1 + size.cells() / 3000, Size::new(30, 30)),
            Ground::Hall => (1, Size::new(size.rows / 2, size.cols / 2)),
            _ => (0, size),
        };
        for _ in 0..rooms {
            let corner = site.any(Cell::FLOOR);
            let mut side = |most: u32, left: u32| site.dice.u32(most / 4..=most).min(left - 1);
            let room = Size::new(
                side(largest.rows, size.rows - corner.row),
                side(largest.cols, size.cols - corner.col),
            );
            room.positions().for_each(|pos| {
                site.cells[Pos::new(corner.row + pos.row, corner.col + pos.col)] = Cell::FLOOR
            });
        }
        Ok(site)
    }
}
