//! The maze as tiles of bits: the space for halls, caves and rubble, where fronts are wide.

mod aim;
mod fill;
mod front;
mod lanes;
mod sites;
mod tiles;
mod watchers;
mod wave;

use fearless_simd::{Level, dispatch};

use self::aim::{Aim, lean};
use self::front::{Front, Patches};
use self::lanes::eight;
use self::sites::Sites;
use self::tiles::Tiles;
use self::watchers::{AllSites, OneTarget};
use self::wave::Wave;
use super::space::{Keep, LONGEST_DETOUR, NEVER, Probe, Space, Trail};
use super::task::{Kinds, Site, Task};
use super::zones::Zones;
use crate::grid::{Direction, Grid, Pos, Size};
use crate::maze::Maze;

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
    /// Empty until it is needed. A plain task's marks are of no interest on the way.
    sites: Sites,
    /// Of the last search: the cost of arriving at each site, before paying for it.
    arrivals: Vec<u64>,
    aim: Option<Aim>,
    shut: Kinds,
    survey: Option<Grid<Option<u64>>>,
}

impl<'a> Field<'a> {
    pub fn new(ground: &'a mut Ground, task: &'a Task) -> Self {
        ground.wave.front.work = 0;
        Self { ground, task, sites: Sites::default(), arrivals: Vec::new(), aim: None, shut: 0, survey: None }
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
            || self.sites.get((tile, bit)).is_none_or(|site| self.task.marks[site].door & self.shut == 0);
        let layer = || Some((arrival + lean(self.aim, earlier)) & wave.layer_mask());
        let fits = tiles.open[tile] & bit != 0 && wave.layer_bits(tile, bit) == layer();
        (fits && passable()).then_some((earlier, arrival))
    }

    /// The last few bits of the cost of arriving at the open cell `pos`, if the last search came there.
    #[inline(always)]
    pub fn cost_bits(&self, pos: Pos) -> Option<u64> {
        let (tile, bit) = self.ground.tiles.place(pos);
        Some(self.ground.wave.layer_bits(tile, bit)?.wrapping_sub(lean(self.aim, pos)))
    }

    /// How much more it costs to arrive by its open neighbour `earlier` at a cell that has `cost_bits`.
    #[inline(always)]
    pub fn detour(&self, cost_bits: u64, earlier: Pos) -> Option<u64> {
        let Ground { tiles, wave, .. } = &*self.ground;
        let (tile, bit) = tiles.place(earlier);
        let by_there = self.cost_bits(earlier)?.wrapping_add(1 + tiles.toll(tile, bit) as u64);
        Some(by_there.wrapping_sub(cost_bits) & wave.layer_mask())
    }

    fn mark_tiles(&mut self) {
        if self.sites.marked.is_empty() {
            self.sites = Sites::new(&self.ground.tiles, self.task);
        }
    }
}

impl Space for Field<'_> {
    fn search(&mut self, probe: Probe<'_>) -> Vec<u64> {
        let task = self.task;
        let pos = |site: Site| task.marks[site].pos;
        self.shut = probe.shut;
        let target = <[Site; 1]>::try_from(probe.targets).ok().filter(|_| self.survey.is_none());
        let heading = target.map(|[target]| target).or(probe.end).zip(probe.seeds.first());
        self.aim = heading.map(|(end, &(seed, _))| Aim::new(&self.ground.tiles, pos(seed), pos(end)));
        if target.is_none() || !task.is_plain() {
            self.mark_tiles();
        }
        self.arrivals.clear();
        self.arrivals.resize(task.marks.len(), NEVER);
        let Ground { tiles, wave, level, .. } = &mut *self.ground;
        wave.front.reset(tiles, task.doors(probe.shut).map(pos));
        let seeds = probe.seeds.iter().map(|&(site, cost)| (pos(site), cost));
        let (aim, stamp) = (self.aim, probe.keep != Keep::Costs);

        if let Some([target]) = target {
            let (lean, (tile, bit)) = (lean(aim, pos(target)), tiles.place(pos(target)));
            let overrun = match probe.keep {
                Keep::Costs | Keep::SomeTrail => None,
                Keep::EveryTrail => Some(0),
                Keep::Detours => Some(LONGEST_DETOUR),
            };
            let last_layer = probe.limit.saturating_add(lean);
            let mut watcher = OneTarget { tile, bit, last_layer, overrun, found: None };
            dispatch!(*level, simd => wave.run(simd, tiles, seeds, aim, stamp, &mut watcher));
            self.arrivals[target] = watcher.found.map_or(NEVER, |layer| layer - lean);
        } else {
            let halts = tiles.with_cells(probe.halts(task).map(pos));
            let mut watcher = AllSites {
                halts: &halts,
                tiles,
                task,
                sites: &self.sites,
                aim,
                arrivals: &mut self.arrivals,
                waiting: probe.targets,
                last_layer: probe.limit.saturating_add(probe.end.map_or(0, |end| lean(aim, pos(end)))),
                survey: self.survey.as_mut(),
            };
            dispatch!(*level, simd => wave.run(simd, tiles, seeds, aim, stamp, &mut watcher));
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
            trail.sites.extend(self.sites.get(self.ground.tiles.place(pos)));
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
        let joined = dispatch!(*level, simd => fill::joined(eight(simd), tiles, [&mut wave.front, second], start, exits));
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
        let sites = &self.sites;
        front.reset(tiles, std::iter::empty());
        Zones::explore(task, |site, found| {
            for pos in size.neighbours(task.marks[site].pos) {
                let (tile, bit) = tiles.place(pos);
                if let Some(other) = sites.get((tile, bit)) {
                    found.neighbour(other);
                } else if front.free[tile] & bit != 0 {
                    found.new_region();
                    front.arrive(&Patches::one((tile, bit)));
                    dispatch!(*level, simd => while !front.is_empty() {
                        let [_, touched] = fill::step(eight(simd), tiles, front, &sites.marked, Direction::Right);
                        touched.each_cell(eight(simd), |tile, bit| found.in_region(sites.at(tile, 1 << bit)));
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
        12 * self.ground.tiles.in_use
    }
}
