//! The maze as tiles of bits: the space for halls, caves and rubble, where fronts are wide.

mod aim;
mod fill;
mod front;
mod tiles;
mod wave;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use self::aim::{Aim, lean};
use self::front::{Front, Patches};
use self::tiles::Tiles;
use self::wave::{Watcher, Wave};
use super::space::{Keep, NEVER, Probe, Space, Trail};
use super::task::{Kinds, Site, Task};
use super::zones::Zones;
use crate::grid::{Direction, Grid, Pos, Size};
use crate::maze::Maze;
use crate::plane::ones;

/// What every query about one maze shares.
#[derive(Debug)]
pub struct Ground {
    size: Size,
    tiles: Tiles,
    wave: Wave,
    /// For filling from both ends.
    second_front: Option<Front>,
    level: Level,
}

impl Ground {
    pub fn new(maze: &Maze, level: Level) -> Self {
        let tiles = Tiles::new(maze);
        Self { size: maze.size(), wave: Wave::new(&tiles), second_front: None, tiles, level }
    }
}

/// The ground with one task's marks on it.
#[derive(Debug)]
pub struct Field<'a> {
    ground: &'a mut Ground,
    task: &'a Task,
    /// The marks as tiles, once they are needed.
    marked: Vec<u64>,
    /// Of the last search: the cost of arriving at each site, before paying for it.
    arrivals: Vec<u64>,
    aim: Option<Aim>,
    shut: Kinds,
    survey: Option<Grid<Option<u64>>>,
}

impl<'a> Field<'a> {
    pub fn new(ground: &'a mut Ground, task: &'a Task) -> Self {
        ground.wave.front.work = 0;
        Self { ground, task, marked: Vec::new(), arrivals: Vec::new(), aim: None, shut: 0, survey: None }
    }

    /// From now on, searches cover all that they can, and each cell's least cost is kept.
    pub fn begin_survey(&mut self) {
        self.survey = Some(Grid::filled(self.ground.size, None));
    }

    /// The least cost from the start to each cell, over all searches since [`Field::begin_survey`].
    pub fn finish_survey(self) -> Grid<Option<u64>> {
        self.survey.unwrap_or_else(|| Grid::filled(self.ground.size, None))
    }

    /// The neighbour on `side` of `pos` with the cost of arriving there, if a cheapest way came by it.
    #[inline(always)]
    pub fn came_by(&self, pos: Pos, arrival: u64, side: Direction) -> Option<(Pos, u64)> {
        let Ground { size, tiles, wave, .. } = &*self.ground;
        let earlier = size.step(pos, side)?;
        let (tile, bit) = tiles.place(earlier);
        let arrival = arrival.checked_sub(1 + tiles.toll(tile, bit) as u64)?;
        let passable =
            || self.site_at(earlier).is_none_or(|site| self.task.marks[site].door & self.shut == 0);
        let fits =
            tiles.open[tile] & bit != 0 && wave.arrived_in(tile, bit, arrival + lean(self.aim, earlier));
        (fits && passable()).then_some((earlier, arrival))
    }

    fn mark_tiles(&mut self) {
        let tiles = &self.ground.tiles;
        if self.marked.is_empty() {
            self.marked = vec![0; tiles.open.len()];
            let places = self.task.marks.iter().map(|mark| tiles.place(mark.pos));
            places.for_each(|(tile, bit)| self.marked[tile] |= bit);
        }
    }

    /// The site at `pos`, if there is one. A plain task's marks are of no interest on the way.
    #[inline(always)]
    fn site_at(&self, pos: Pos) -> Option<Site> {
        let (tile, bit) = self.ground.tiles.place(pos);
        self.marked.get(tile).is_some_and(|marks| marks & bit != 0).then(|| self.task.site(pos))
    }
}

impl Space for Field<'_> {
    fn search(&mut self, probe: Probe<'_>) -> Vec<u64> {
        let task = self.task;
        let pos = |site: Site| task.marks[site].pos;
        self.shut = probe.shut;
        self.aim = match (probe.targets, probe.seeds.first(), &self.survey) {
            (&[target], Some(&(seed, _)), None) => Some(Aim::new(&self.ground.tiles, pos(seed), pos(target))),
            _ => None,
        };
        if self.aim.is_none() || !task.is_plain() {
            self.mark_tiles();
        }
        self.arrivals.clear();
        self.arrivals.resize(task.marks.len(), NEVER);
        let Ground { tiles, wave, level, .. } = &mut *self.ground;
        wave.front.reset(tiles, task.doors(probe.shut).map(pos));
        let seeds = probe.seeds.iter().map(|&(site, cost)| (pos(site), cost));
        let (aim, stamp) = (self.aim, probe.keep != Keep::Costs);

        if aim.is_some() {
            let target = probe.targets[0];
            let (lean, (tile, bit)) = (lean(aim, pos(target)), tiles.place(pos(target)));
            let (last_layer, hurry) = (probe.limit.saturating_add(lean), probe.keep != Keep::EveryTrail);
            let mut watcher = OneTarget { tile, bit, last_layer, hurry, found: false };
            dispatch!(*level, simd => wave.run(simd, tiles, seeds, aim, stamp, &mut watcher));
            if watcher.found {
                self.arrivals[target] = watcher.last_layer - lean;
            }
        } else {
            let mut watcher = AllSites {
                tiles,
                task,
                marked: &self.marked,
                arrivals: &mut self.arrivals,
                waiting: probe.targets,
                limit: probe.limit,
                survey: self.survey.as_mut(),
            };
            dispatch!(*level, simd => wave.run(simd, tiles, seeds, None, stamp, &mut watcher));
        }
        probe.targets.iter().map(|&site| self.arrivals[site].saturating_add(task.cost(site))).collect()
    }

    fn trace(&self, target: Site, order: [Direction; 4]) -> Trail {
        let mut trail = Trail::default();
        let (mut pos, mut arrival) = (self.task.marks[target].pos, self.arrivals[target]);
        while let Some((side, earlier)) =
            order.iter().find_map(|&side| Some((side, self.came_by(pos, arrival, side)?)))
        {
            (pos, arrival) = earlier;
            trail.hops.push(side as u32);
            trail.sites.extend(self.site_at(pos));
        }
        trail
    }

    fn moves(&self, trail: &Trail) -> Vec<Direction> {
        trail.hops.iter().map(|&hop| Direction::ALL[hop as usize % 4]).collect()
    }

    fn may_join(&mut self, exits: &[Pos]) -> bool {
        let Ground { tiles, wave, second_front, level, .. } = &mut *self.ground;
        let (start, second) =
            (self.task.marks[self.task.start].pos, second_front.get_or_insert_with(|| Front::new(tiles)));
        let joined =
            dispatch!(*level, simd => fill::joined(simd, tiles, [&mut wave.front, second], start, exits));
        wave.front.work += std::mem::take(&mut second.work);
        joined
    }

    fn bytes(&self) -> u64 {
        let tiles = &self.ground.tiles;
        8 * (tiles.open.len() * (7 + 2 * tiles.tolls.len())) as u64
    }

    fn zones(&mut self) -> Zones {
        self.mark_tiles();
        let (Ground { size, tiles, wave: Wave { front, .. }, level, .. }, task) =
            (&mut *self.ground, self.task);
        let marked = &self.marked;
        front.reset(tiles, std::iter::empty());
        Zones::explore(task, |site, found| {
            for pos in size.neighbours(task.marks[site].pos) {
                let (tile, bit) = tiles.place(pos);
                if marked[tile] & bit != 0 {
                    found.neighbour(task.site(pos));
                } else if front.free[tile] & bit != 0 {
                    found.new_region();
                    front.arrive(&Patches::one((tile, bit)));
                    dispatch!(*level, simd => while !front.is_empty() {
                        let [_, touched] = fill::step(simd, tiles, front, marked, Direction::Right);
                        each_cell(simd, tiles, &touched, |pos| found.in_region(task.site(pos)));
                    });
                }
            }
        })
    }

    fn work(&self) -> u64 {
        self.ground.wave.front.work
    }

    fn surcharge_for_all(&self) -> u64 {
        // A front takes about this many layers to cross a tile.
        12 * self.ground.tiles.open.len() as u64
    }
}

/// Visits each cell of `patches`, which is quick when there is none.
#[inline(always)]
fn each_cell<S: Simd>(simd: S, tiles: &Tiles, patches: &Patches, mut visit: impl FnMut(Pos)) {
    for lane in ones(!u64x8::from_slice(simd, &patches.cells).simd_eq(0).to_bitmask() & 0xff) {
        ones(patches.cells[lane]).for_each(|bit| visit(tiles.pos(patches.tiles[lane] as usize, bit)));
    }
}

struct OneTarget {
    tile: usize,
    bit: u64,
    last_layer: u64,
    /// Whether to stop without finishing the target's layer.
    hurry: bool,
    found: bool,
}

impl Watcher for OneTarget {
    #[inline(always)]
    fn arrived<S: Simd>(&mut self, simd: S, patches: &Patches, layer: u64) -> bool {
        let (tiles, cells) =
            (u64x8::from_slice(simd, &patches.tiles), u64x8::from_slice(simd, &patches.cells));
        if (tiles.simd_eq(self.tile as u64) & (cells & self.bit).simd_eq(self.bit)).any_true() {
            (self.last_layer, self.found) = (layer, true);
            return self.hurry;
        }
        false
    }

    #[inline(always)]
    fn has_enough(&self, layer: u64) -> bool {
        layer > self.last_layer
    }
}

struct AllSites<'a> {
    tiles: &'a Tiles,
    task: &'a Task,
    marked: &'a [u64],
    arrivals: &'a mut [u64],
    /// The targets from the first that has not been reached.
    waiting: &'a [Site],
    limit: u64,
    survey: Option<&'a mut Grid<Option<u64>>>,
}

impl Watcher for AllSites<'_> {
    #[inline(always)]
    fn arrived<S: Simd>(&mut self, simd: S, patches: &Patches, layer: u64) -> bool {
        let (tiles, task) = (self.tiles, self.task);
        let cells = (patches.read(simd, self.marked) & u64x8::from_slice(simd, &patches.cells)).into();
        each_cell(simd, tiles, &Patches { cells, ..*patches }, |pos| {
            self.arrivals[task.site(pos)] = layer;
            let reached = self.waiting.iter().take_while(|&&site| self.arrivals[site] != NEVER).count();
            self.waiting = &self.waiting[reached..];
        });
        if let Some(survey) = &mut self.survey {
            each_cell(simd, tiles, patches, |pos| {
                let (tile, bit) = tiles.place(pos);
                let cost = layer + 1 + tiles.toll(tile, bit) as u64 - task.cost(task.start);
                survey[pos] = Some(survey[pos].map_or(cost, |least| least.min(cost)));
            });
        }
        false
    }

    #[inline(always)]
    fn has_enough(&self, layer: u64) -> bool {
        self.survey.is_none() && (self.waiting.is_empty() || layer > self.limit)
    }
}
