//! The cells, and how each kind of cell looks.

use std::collections::HashMap;

use keymaze::format::Legend;
use keymaze::{Cell, Goal, Key, Maze, Pos, Query, Size};
use serde::Serialize;

use crate::render::theme::Hue;

#[derive(Debug)]
pub struct Board {
    pub size: Size,
    pub setting: Setting,
    pub kinds: Vec<Kind>,
    /// Each cell's place in `kinds`, row by row.
    pub cells: Vec<u16>,
}

#[derive(Debug, Serialize)]
pub struct Kind {
    pub name: String,
    /// What a step into it costs. `None` if it is never entered.
    pub cost: Option<u8>,
    /// The percentage of the theme's rough colour in it. `None` for a wall.
    pub roughness: Option<u8>,
    /// Written on rough ground.
    pub texture: String,
    pub token: Option<Token>,
    /// Whether there are so few that the token may be drawn larger than a tiny cell.
    pub rare: bool,
}

/// A letter on a shape.
#[derive(Clone, Debug, Serialize)]
pub struct Token {
    pub shape: Shape,
    pub hue: Hue,
    pub letter: String,
}

/// Where tokens overlap, the later shape lies on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Something in the way.
    Block,
    /// Something to pick up.
    Disc,
    /// An end of the route.
    Ring,
}

/// The problem whose words and letters a board takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Maze,
    Warehouse,
}

/// Refuses a map that no picture could hold, before anything is made of it.
pub(super) fn check_size(size: Size) -> anyhow::Result<()> {
    const MAX_CELLS: u64 = 36_000_000;
    anyhow::ensure!(
        size.cells() <= MAX_CELLS,
        "a map of {size} is past a picture's limit of {} cells: --put draws the route on a map of any size",
        super::number(MAX_CELLS)
    );
    Ok(())
}

impl Token {
    pub(super) fn new(shape: Shape, hue: Hue, letter: impl ToString) -> Self {
        Self { shape, hue, letter: letter.to_string() }
    }

    pub(super) fn key(key: Key) -> Self {
        Self::new(Shape::Disc, Hue::of(key), key)
    }

    pub(super) fn door(key: Key) -> Self {
        Self::new(Shape::Block, Hue::of(key), key.door_letter())
    }
}

impl Kind {
    /// The look of a maze's cell.
    pub fn of(cell: Cell) -> Self {
        Self::new(cell, cell.cost(), Setting::Maze)
    }

    /// `cost` is given apart, since `--from` and `--to` may put an end on any ground.
    fn new(cell: Cell, cost: Option<u8>, setting: Setting) -> Self {
        let warehouse = setting == Setting::Warehouse;
        let legend = if warehouse { Legend::rover() } else { Legend::maze() };
        let symbol = legend.symbol(cell).map(String::from);
        let token = |shape, hue| Some(Token::new(shape, hue, symbol.as_deref().unwrap_or("")));
        let (name, token) = match cell {
            Cell::Wall => (if warehouse { "shelf" } else { "wall" }.into(), None),
            Cell::FLOOR => ("floor".into(), None),
            Cell::MUD => ("mud".into(), None),
            Cell::Ground(cost) => (format!("terrain {cost}"), None),
            Cell::Hazard => ("output device".into(), token(Shape::Block, Hue::RED)),
            Cell::Start => (if warehouse { "rover" } else { "start" }.into(), token(Shape::Ring, Hue::PLAIN)),
            Cell::Exit if warehouse => ("input device".into(), token(Shape::Ring, Hue::GREEN)),
            Cell::Exit => ("exit".into(), token(Shape::Ring, Hue::RED)),
            Cell::Key(key) => (format!("key {key}"), Some(Token::key(key))),
            Cell::Door(key) => (format!("door {}", key.door_letter()), Some(Token::door(key))),
        };
        let toll = cost.map_or(0, |cost| u32::from(cost) - 1);
        let roughness = (cell != Cell::Wall).then_some((100 * toll / (toll + 2)) as u8);
        let rough = toll > 0 && token.is_none();
        let texture = if rough { symbol.unwrap_or_else(|| (toll + 1).to_string()) } else { String::new() };
        Self { name, cost, roughness, texture, token, rare: true }
    }
}

impl Board {
    /// The maze with its ends where `query` puts them.
    pub(super) fn new(maze: &Maze, query: &Query, setting: Setting) -> Self {
        const FEW: usize = 12;
        let mut grid = maze.to_grid();
        let moved_start = query.from.and(maze.start());
        let needless_exits = maze.exits().filter(|_| query.to.is_some() || query.goal == Goal::AllKeys);
        moved_start.into_iter().chain(needless_exits).for_each(|pos| grid[pos] = Cell::FLOOR);

        let (mut kinds, mut places) = (Vec::new(), HashMap::new());
        let mut place = |cell: Cell, cost: Option<u8>| {
            *places.entry((cell, cost)).or_insert_with(|| {
                kinds.push(Kind::new(cell, cost, setting));
                kinds.len() as u16 - 1
            })
        };
        // Walls and ground are nearly all of a maze, and are found by their cost without hashing.
        let mut terrain = [None; 256];
        let kind = |&cell: &Cell| match cell {
            Cell::Wall | Cell::Ground(_) => *terrain[usize::from(cell.cost().unwrap_or(0))]
                .get_or_insert_with(|| place(cell, cell.cost())),
            _ => place(cell, cell.cost()),
        };
        let mut cells: Vec<u16> = grid.values().iter().map(kind).collect();
        for (pos, end) in [(query.to, Cell::Exit), (query.from, Cell::Start)] {
            if let Some(pos) = pos {
                cells[maze.size().index(pos)] = place(end, grid[pos].cost());
            }
        }
        let mut counts = vec![0; kinds.len()];
        cells.iter().for_each(|&kind| counts[usize::from(kind)] += 1);
        kinds.iter_mut().zip(counts).for_each(|(kind, count)| kind.rare = count <= FEW);
        Self { size: maze.size(), setting, kinds, cells }
    }

    pub fn kind(&self, cell: usize) -> &Kind {
        &self.kinds[usize::from(self.cells[cell])]
    }

    pub fn pos(&self, cell: u32) -> Pos {
        self.size.pos(cell as usize)
    }

    /// Each cell that has a token, with its kind, in the order of drawing.
    pub fn tokens(&self) -> Vec<(usize, &Kind, &Token)> {
        let kinds = (0..self.cells.len()).map(|cell| (cell, self.kind(cell)));
        let mut tokens: Vec<_> =
            kinds.filter_map(|(cell, kind)| Some((cell, kind, kind.token.as_ref()?))).collect();
        tokens.sort_by_key(|(.., token)| token.shape);
        tokens
    }

    /// How far a walk has come: `cost 12`, or for the rover `12 commands`.
    pub fn spent(&self, cost: u64) -> String {
        match self.setting {
            Setting::Maze => format!("cost {}", super::number(cost)),
            Setting::Warehouse => super::count(cost, "command"),
        }
    }
}
