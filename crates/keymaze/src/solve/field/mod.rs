//! The maze as tiles of bits: the space for all but mazes with few loops.

mod aim;
mod fill;
mod regions;
mod search;
mod sites;
mod tile;
mod tiles;
mod trace;
mod wave;

use std::cell::OnceCell;

use fearless_simd::{Level, dispatch};

use self::regions::Joins;
use self::sites::Sites;
use self::tile::{SIDE, Tile};
pub use self::tiles::Tiles;
use self::wave::{Stamps, Wave};
use super::space::{NEVER, Probe, Space, Trail};
use super::task::{Kinds, Site, Task};
use super::zones::Zones;
use crate::grid::{Direction, Grid, Pos};
use crate::maze::Maze;
use crate::plane::Plane;

/// About the memory that it takes to search the tiles of `maze`.
pub fn bytes(maze: &Maze) -> u64 {
    let planes = 6 + maze.planes().toll_digits().count() + Stamps::bits(maze.planes().dearest());
    Tiles::count(maze.size()) * (planes * size_of::<Tile>()) as u64
}

/// What every query about one maze shares.
#[derive(Debug)]
pub struct Ground {
    tiles: Tiles,
    wave: Wave,
    /// The targets of the search that is under way.
    targets: Vec<Tile>,
    joins: Joins,
    level: Level,
}

impl Ground {
    /// The cells of `maze` that are in `open`.
    pub fn new(maze: &Maze, open: &Plane, level: Level) -> Self {
        Self {
            tiles: Tiles::new(maze, open, level),
            wave: Wave::default(),
            targets: Vec::new(),
            joins: Joins::default(),
            level,
        }
    }
}

/// The ground with one task's marks on it.
#[derive(Debug)]
pub struct Field<'a> {
    maze: &'a Maze,
    ground: &'a mut Ground,
    task: &'a Task,
    /// Made when it is needed. A plain task's marks are of no interest on the way.
    sites: OnceCell<Sites<'a>>,
    /// By site: its cost in the last search.
    costs: Vec<u64>,
    /// The cost past which the last search gave up.
    horizon: u64,
    survey: Option<Grid<Option<u64>>>,
}

impl<'a> Field<'a> {
    pub fn new(maze: &'a Maze, ground: &'a mut Ground, task: &'a Task) -> Self {
        ground.wave.work = 0;
        Self {
            maze,
            ground,
            task,
            sites: OnceCell::new(),
            costs: vec![NEVER; task.marks.len()],
            horizon: NEVER,
            survey: None,
        }
    }

    /// From now on, searches cover all that they can, and each cell's least cost is kept.
    pub fn begin_survey(&mut self) {
        self.survey = Some(Grid::filled(self.maze.size(), None));
    }

    /// The least cost from the start to each cell, over all searches since [`Field::begin_survey`].
    pub fn finish_survey(self) -> Grid<Option<u64>> {
        self.survey.unwrap_or_else(|| Grid::filled(self.maze.size(), None))
    }

    /// For a cell that the last search reached, a bit for each [`Direction`] in which a cheapest way leads back.
    pub fn ways_back(&self) -> impl FnMut(Pos) -> u8 + '_ {
        let Ground { tiles, wave, level, .. } = &*self.ground;
        // By tile: its place in `known`, counted from 1.
        let (mut numbers, mut known) = (vec![0; tiles.open.len()], Vec::new());
        move |pos| {
            let tile = tiles.place(pos).tile();
            if numbers[tile] == 0 {
                known.push(dispatch!(*level, simd => trace::ways_back(simd, tiles, wave, tile).map(|cells| Tile(cells.into()))));
                numbers[tile] = known.len() as u32;
            }
            let (row, col) = (pos.row as usize % SIDE, pos.col as usize % SIDE);
            let sides = known[numbers[tile] as usize - 1].iter().rev();
            sides.fold(0, |ways, side| ways << 1 | (side.0[row] >> col & 1) as u8)
        }
    }

    /// The last few bits of the cost of arriving at `pos`, if the last search came there.
    #[inline(always)]
    pub fn cost_bits(&self, pos: Pos) -> Option<u64> {
        let Ground { tiles, wave, .. } = &*self.ground;
        let place = tiles.place(pos);
        Some(wave.layer_at(place)?.wrapping_sub(tiles.cost(place)))
    }

    /// How much more it costs to arrive by its neighbour `earlier` at a cell that has `cost_bits`.
    #[inline(always)]
    pub fn detour(&self, cost_bits: u64, earlier: Pos) -> Option<u64> {
        let Ground { tiles, wave, .. } = &*self.ground;
        Some(wave.layer_at(tiles.place(earlier))?.wrapping_sub(cost_bits) & wave.stamps.mask())
    }
}

impl Space for Field<'_> {
    fn search(&mut self, probe: Probe<'_>) -> Vec<u64> {
        self.reach_targets(probe);
        probe.targets.iter().map(|&site| self.costs[site]).collect()
    }

    fn horizon(&self) -> u64 {
        self.horizon
    }

    fn trace(&self, target: Site, order: [Direction; 4], is_known: &dyn Fn(Site) -> bool) -> Trail {
        let (Ground { tiles, wave, level, .. }, task) = (&*self.ground, self.task);
        let sites = (!task.is_plain()).then(|| self.sites.get_or_init(|| Sites::new(tiles, task)));
        dispatch!(*level, simd => trace::trace(simd, (tiles, wave, sites), task.marks[target].pos, order, is_known))
    }

    fn moves(&self, trail: &Trail) -> Vec<Direction> {
        trace::moves(&trail.hops)
    }

    fn may_join(&mut self, exits: &[Pos]) -> bool {
        let (Ground { tiles, wave, joins, level, .. }, task) = (&mut *self.ground, self.task);
        joins.any(*level, tiles, task.marks[task.start].pos, exits, &mut wave.work)
    }

    fn zones(&mut self, held: Kinds) -> Zones {
        let (Ground { tiles, wave, level, .. }, task) = (&mut *self.ground, self.task);
        let sites = self.sites.get_or_init(|| Sites::new(tiles, task));
        regions::zones(*level, tiles, task, sites, held, &mut wave.work)
    }

    fn work(&self) -> u64 {
        self.ground.wave.work
    }

    fn surcharge_for_all(&self) -> u64 {
        // A tile is awake for about this many layers.
        30 * self.ground.tiles.open.len() as u64
    }
}
