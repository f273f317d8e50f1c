//! Small maps on which mistakes show.
//!
//! Few random maps tell a wrong program from a right one, and running a program costs a thousand times
//! more than solving a small map here. So each sample has a lure, a property such as "the route crosses a
//! cell twice", and maps are drawn until one has it. The lures take turns. In the first rounds a map is
//! also cut down to the least that keeps its lure, which leaves little to shrink if the program fails.

use std::num::NonZeroU8;

use super::Stage;
use super::shrink::simpler_maps;
use crate::generate::Random;
use crate::{Cell, Grid, Key, KeySet, Maze, Pos, Query, Route, Size, search};

/// The rounds in which samples are cut down.
const PARED_ROUNDS: u64 = 2;
/// The first samples have at most 42 cells, border included. Later ones grow.
const TINY_SAMPLES: u64 = 150;
const TINY_CELLS: u64 = 42;
const LONGEST_SIDE: u32 = 45;
/// The cells that are drawn for one sample before its lure is given up. Each round gets a smaller share.
const EFFORT: u64 = 1_000_000;

/// A map with its cheapest route.
struct Draft {
    cells: Grid<Cell>,
    route: Option<Route>,
}

type Lure = fn(&Draft) -> bool;

const WALL_LURES: [Lure; 5] = [
    |draft| draft.route.is_some(),
    |draft| draft.route.is_none(),
    |draft| draft.walked().len() > 2 && draft.differs(|cell| swap(cell, Cell::Wall, Cell::FLOOR)),
    Draft::has_other_way,
    |draft| draft.walked().len() > 3 && draft.cells.size().rows > draft.cells.size().cols,
];

const KEY_LURES: [Lure; 9] = [
    |draft| draft.doors().len() == 1,
    |draft| draft.differs(|cell| if let Cell::Door(_) = cell { Cell::FLOOR } else { cell }),
    |draft| draft.route.as_ref().is_some_and(|route| repeats(route.positions())),
    |draft| draft.differs(one_letter),
    |draft| repeats(draft.doors()) && !repeats(draft.keys()),
    Draft::uses_an_earlier_key,
    Draft::leaves_a_key,
    |draft| repeats(draft.keys()) && !draft.doors().is_empty(),
    |draft| draft.doors().into_iter().collect::<KeySet>().len() > 1,
];

const MUD_LURES: [Lure; 3] = [
    |draft| draft.walked().contains(&Cell::MUD),
    // A detour pays even at a lower price for mud, so no route with the fewest steps is a cheapest one.
    |draft| draft.with_mud_at(2).walked().len() > draft.with_mud_at(1).walked().len(),
    // Mud is worth wading through, though there is a way round.
    |draft| {
        draft.walked().contains(&Cell::MUD)
            && draft.changed(|cell| swap(cell, Cell::MUD, Cell::Wall)).cost() > draft.cost()
    },
];

const ROVER_LURES: [Lure; 3] = [
    |draft| draft.route.is_some() && draft.differs(|cell| swap(cell, Cell::Hazard, Cell::FLOOR)),
    |draft| draft.route.is_some() && draft.end() != draft.exits().next(),
    |draft| {
        let distance = |exit: Pos| draft.route.as_ref().map(|route| route.start.manhattan(exit));
        draft.exits().any(|exit| distance(exit) < draft.end().and_then(distance))
    },
];

/// A walled maze with the features of `stage`.
pub fn maze(stage: Stage, seed: u64, number: u64) -> Grid<Cell> {
    let mut lures: Vec<_> = WALL_LURES.iter().map(|&lure| (lure, Stage::Walls)).collect();
    lures.extend(KEY_LURES.iter().map(|&lure| (lure, Stage::Keys)).filter(|_| stage >= Stage::Keys));
    lures.extend(MUD_LURES.iter().map(|&lure| (lure, Stage::Mud)).filter(|_| stage >= Stage::Mud));
    let (round, (lure, needs)) = (number / lures.len() as u64, lures[(number % lures.len() as u64) as usize]);
    let mixed = round >= PARED_ROUNDS;
    lured(&mut random(seed, number), lure, round, 1, |random| {
        let mut features = Vec::new();
        let size = size(random, number, 1);
        if needs == Stage::Keys || (mixed && stage >= Stage::Keys && random.one_in(2)) {
            let mut kinds: Vec<Key> = Key::all().take(Key::CONTEST_KINDS).collect();
            random.shuffle(&mut kinds);
            for &key in &kinds[..1 + random.below(Key::CONTEST_KINDS)] {
                features.extend(vec![Cell::Key(key); [1, 1, 1, 1, 2, 0][random.below(6)]]);
                features.extend(vec![Cell::Door(key); random.below(3 + size.cells() as usize / 30)]);
            }
        }
        let muddy = needs == Stage::Mud || (mixed && stage == Stage::Mud && random.one_in(2));
        let mud = if muddy { 2 + random.below(4) } else { 0 };
        scatter(random, size, 1, &features, (Cell::MUD, mud))
    })
}

/// A warehouse with one to four input devices, and no border.
pub fn warehouse(seed: u64, number: u64) -> Grid<Cell> {
    let lures = [&WALL_LURES[..], &ROVER_LURES].concat();
    let (round, lure) = (number / lures.len() as u64, lures[(number % lures.len() as u64) as usize]);
    lured(&mut random(seed, number), lure, round, 0, |random| {
        let (size, inputs, outputs) =
            (size(random, number, 0), vec![Cell::Exit; random.below(4)], random.below(4));
        scatter(random, size, 0, &inputs, (Cell::Hazard, outputs))
    })
}

/// The source of one sample's choices.
pub fn random(seed: u64, number: u64) -> Random {
    Random::new(Random::new(seed).seed().wrapping_add(number))
}

fn lured(
    random: &mut Random,
    lure: Lure,
    round: u64,
    frame: u32,
    draw: impl Fn(&mut Random) -> Grid<Cell>,
) -> Grid<Cell> {
    let (mut draft, mut effort) = (Draft::new(draw(random)), 0);
    while !lure(&draft) && effort < EFFORT / (1 + round.min(6)).pow(2) {
        effort += draft.cells.size().cells();
        draft = Draft::new(draw(random));
    }
    while round < PARED_ROUNDS
        && let Some(simpler) = simpler_maps(&draft.cells, frame).into_iter().map(Draft::new).find(lure)
    {
        draft = simpler;
    }
    draft.cells
}

fn size(random: &mut Random, number: u64, frame: u32) -> Size {
    let grown = number.saturating_sub(TINY_SAMPLES);
    let large = grown > 0 && random.one_in(2);
    let longest = if large { (9 + grown / 4).min(LONGEST_SIDE.into()) as u32 } else { 10 };
    loop {
        let mut inside = || random.between(1..=longest - 2 * frame);
        let (rows, cols) = (inside(), inside());
        let size = Size::new(rows + 2 * frame, cols + 2 * frame);
        if rows * cols >= 2 && (large || size.cells() <= TINY_CELLS) {
            return size;
        }
    }
}

/// Random walls, `tenths` of the rest as `filling`, then the ends and as many `features` as fit.
fn scatter(
    random: &mut Random,
    size: Size,
    frame: u32,
    features: &[Cell],
    (filling, tenths): (Cell, usize),
) -> Grid<Cell> {
    let mut cells = Grid::filled(size, Cell::Wall);
    let mut inside: Vec<Pos> = size.positions().filter(|&pos| frame == 0 || !size.on_border(pos)).collect();
    let walls = random.below(5);
    for &pos in &inside {
        if random.below(10) >= walls {
            cells[pos] = if random.below(10) < tenths { filling } else { Cell::FLOOR };
        }
    }
    random.shuffle(&mut inside);
    let marks = [Cell::Start, Cell::Exit].iter().chain(features);
    inside.iter().zip(marks).for_each(|(&pos, &cell)| cells[pos] = cell);
    cells
}

fn swap(cell: Cell, old: Cell, new: Cell) -> Cell {
    if cell == old { new } else { cell }
}

fn one_letter(cell: Cell) -> Cell {
    match (cell, Key::new(0)) {
        (Cell::Key(_), Some(first)) => Cell::Key(first),
        (Cell::Door(_), Some(first)) => Cell::Door(first),
        _ => cell,
    }
}

fn repeats<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    !items.into_iter().all(|item| seen.insert(item))
}

impl Draft {
    /// The textbook search finds the route, so that a seed's samples do not change with the engine.
    fn new(cells: Grid<Cell>) -> Self {
        let route =
            Maze::from_grid(&cells).ok().and_then(|maze| search::textbook(&maze, &Query::default()).ok()?);
        Self { route, cells }
    }

    fn cost(&self) -> Option<u64> {
        self.route.as_ref().map(|route| route.cost)
    }

    fn with_mud_at(&self, cost: u8) -> Self {
        self.changed(|cell| swap(cell, Cell::MUD, NonZeroU8::new(cost).map_or(Cell::Wall, Cell::Ground)))
    }

    fn changed(&self, change: impl Fn(Cell) -> Cell) -> Self {
        Self::new(Grid::from_fn(self.cells.size(), |pos| change(self.cells[pos])))
    }

    /// Whether a program that misreads cells as `change` does gets another answer.
    fn differs(&self, change: impl Fn(Cell) -> Cell) -> bool {
        self.changed(change).cost() != self.cost()
    }

    fn exits(&self) -> impl Iterator<Item = Pos> {
        self.cells.iter().filter(|&(_, &cell)| cell == Cell::Exit).map(|(pos, _)| pos)
    }

    fn end(&self) -> Option<Pos> {
        self.route.as_ref()?.positions().last()
    }

    fn walked(&self) -> Vec<Cell> {
        self.route.iter().flat_map(Route::positions).map(|pos| self.cells[pos]).collect()
    }

    fn keys(&self) -> Vec<Key> {
        self.walked()
            .into_iter()
            .filter_map(|cell| if let Cell::Key(key) = cell { Some(key) } else { None })
            .collect()
    }

    fn doors(&self) -> Vec<Key> {
        self.walked()
            .into_iter()
            .filter_map(|cell| if let Cell::Door(key) = cell { Some(key) } else { None })
            .collect()
    }

    /// Whether there is a longer way, which a depth-first search may take.
    fn has_other_way(&self) -> bool {
        let inner = self.route.iter().flat_map(|route| route.positions().take(route.moves.len()).skip(1));
        inner.take(4).any(|pos| {
            let mut cells = self.cells.clone();
            cells[pos] = Cell::Wall;
            Self::new(cells).cost() > self.cost()
        })
    }

    fn uses_an_earlier_key(&self) -> bool {
        let mut last = None;
        self.walked().into_iter().any(|cell| {
            if let Cell::Key(key) = cell {
                last = Some(key);
            }
            matches!(cell, Cell::Door(key) if last != Some(key))
        })
    }

    /// Whether a key that could be fetched is not worth it.
    fn leaves_a_key(&self) -> bool {
        let taken = self.keys();
        let left = |cell| matches!(cell, Cell::Key(key) if !taken.contains(&key));
        let to_key = |cell| {
            if left(cell) {
                Cell::Exit
            } else if cell == Cell::Exit {
                Cell::Wall
            } else {
                cell
            }
        };
        self.route.is_some() && self.changed(to_key).route.is_some()
    }
}
