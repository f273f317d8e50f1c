//! The maze as tiles of bits: the space for all but mazes with few loops.

mod aim;
mod fill;
mod sites;
mod stamps;
mod tile;
mod tiles;
mod trace;
mod wave;

use std::cell::OnceCell;

use fearless_simd::{Level, dispatch};

use self::aim::Aim;
use self::fill::{Fill, Visit};
use self::sites::Sites;
use self::stamps::Stamps;
use self::tile::{Tile, any, each};
use self::tiles::Tiles;
use self::wave::{Search, Watcher, Wave};
use super::space::{Keep, LONGEST_DETOUR, NEVER, Probe, Space, Trail};
use super::stroll::forced_detour;
use super::task::{Kinds, Site, Task};
use super::zones::Zones;
use crate::grid::{Direction, Grid, Pos, Size};
use crate::maze::Maze;

const JOINS_BEFORE_MAINLAND: u32 = 8;
/// A longer detour is seldom forced by the ends alone.
const SMALL_DETOUR: u64 = 24;

/// What every query about one maze shares.
#[derive(Debug)]
pub struct Ground {
    tiles: Tiles,
    wave: Wave,
    /// The targets of the search that is under way.
    targets: Vec<Tile>,
    /// All that is joined to one query's start, once there have been enough queries to pay for it.
    mainland: Option<Fill>,
    joins_asked: u32,
    level: Level,
}

impl Ground {
    pub fn new(maze: &Maze, level: Level) -> Self {
        Self { tiles: Tiles::new(maze, level), wave: Wave::default(), targets: Vec::new(), mainland: None, joins_asked: 0, level }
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
    survey: Option<Grid<Option<u64>>>,
}

/// Keeps the cost of each target of a search.
struct Record<'a> {
    task: &'a Task,
    tiles: &'a Tiles,
    /// Or the one target.
    sites: Result<&'a Sites<'a>, Site>,
    halt: Kinds,
    costs: &'a mut [u64],
    /// The targets from the first that has not been reached.
    waiting: &'a [Site],
    /// The layers to finish after the last of them.
    overrun: u64,
    last_layer: u64,
    survey: Option<&'a mut Grid<Option<u64>>>,
}

impl Watcher for Record<'_> {
    fn reached(&mut self, pos: Pos, cost: u64) -> bool {
        if let Some(survey) = &mut self.survey {
            let cost = cost - self.task.cost(self.task.start);
            survey[pos] = Some(survey[pos].map_or(cost, |least| least.min(cost)));
        }
        let site = self.sites.map_or_else(Some, |sites| sites.get(pos, self.tiles.place(pos)));
        let Some(site) = site else { return true };
        self.costs[site] = self.costs[site].min(cost);
        let found = self.waiting.iter().take_while(|&&site| self.costs[site] != NEVER).count();
        self.waiting = &self.waiting[found..];
        if self.waiting.is_empty() && self.survey.is_none() {
            self.last_layer = self.last_layer.min(cost + self.overrun);
        }
        self.task.marks[site].gives & self.halt == 0
    }

    fn last_layer(&self) -> u64 {
        self.last_layer
    }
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

    /// The neighbour on `side` of `pos` with the cost of arriving there, if a cheapest way came by it.
    ///
    /// To arrive is to come to a cell's edge, before paying for it.
    #[inline(always)]
    pub fn came_by(&self, pos: Pos, arrival: u64, side: Direction) -> Option<(Pos, u64)> {
        let (Ground { tiles, .. }, earlier) = (&*self.ground, self.maze.size().step(pos, side)?);
        (self.detour(arrival, earlier)? == 0).then(|| (earlier, arrival - tiles.cost(tiles.place(earlier))))
    }

    /// The last few bits of the cost of arriving at `pos`, if the last search came there.
    #[inline(always)]
    pub fn cost_bits(&self, pos: Pos) -> Option<u64> {
        let Ground { tiles, wave, .. } = &*self.ground;
        let place = tiles.place(pos);
        place.is_in(wave.reached()).then(|| wave.stamps.layer_at(place).wrapping_sub(tiles.cost(place)))
    }

    /// How much more it costs to arrive by its neighbour `earlier` at a cell that has `cost_bits`.
    #[inline(always)]
    pub fn detour(&self, cost_bits: u64, earlier: Pos) -> Option<u64> {
        let Ground { tiles, wave, .. } = &*self.ground;
        let place = tiles.place(earlier);
        place
            .is_in(wave.reached())
            .then(|| wave.stamps.layer_at(place).wrapping_sub(cost_bits) & wave.stamps.mask())
    }

    /// Runs the wave once, from `seeds` in order of cost.
    fn flood(&mut self, probe: Probe<'_>, seeds: &[(u64, Pos)], aim: Option<&mut Aim>) {
        let (Ground { tiles, wave, targets, level, .. }, task) = (&mut *self.ground, self.task);
        let pos = |site: Site| task.marks[site].pos;
        wave.reset(tiles, task.doors(probe.shut).map(pos), probe.keep != Keep::Costs);
        targets.resize(tiles.open.len(), Tile::default());
        for &site in probe.targets {
            tiles.place(pos(site)).put(targets, true);
            self.costs[site] = NEVER;
        }
        let (watched, sites) = match (probe.targets, &self.survey) {
            (&[target], None) => (&*targets, Err(target)),
            (_, survey) => {
                let sites = self.sites.get_or_init(|| Sites::new(tiles, task));
                (if survey.is_some() { &tiles.open } else { &*targets }, Ok(sites))
            }
        };
        let watcher = &mut Record {
            task,
            tiles,
            sites,
            halt: probe.halt,
            costs: &mut self.costs,
            waiting: probe.targets,
            overrun: overrun(probe.keep),
            last_layer: if probe.targets.is_empty() && self.survey.is_none() { 0 } else { probe.limit },
            survey: self.survey.as_mut(),
        };
        Search { wave, tiles, seeds, watched, watcher, aim }.run(*level);
        probe.targets.iter().for_each(|&site| tiles.place(pos(site)).put(targets, false));
    }

    /// Searches for the one target of `probe`, within the bound that a scout finds.
    fn head_for(&mut self, target: Site, probe: Probe<'_>, seeds: &[(u64, Pos)]) {
        let end = self.task.marks[target].pos;
        let straight = |&(cost, pos): &(u64, Pos)| (cost + u64::from(pos.manhattan(end)), pos.manhattan(end));
        let (least, moves) = seeds.iter().map(straight).min().unwrap_or_default();
        let mut scout = Aim::new(end, probe.limit, Some(least + scouts_slack(self.maze.size(), moves)));
        self.flood(probe, seeds, Some(&mut scout));
        let found = self.costs[target];
        let detour = found.saturating_sub(least + self.task.cost(target) - 1);
        let is_best = || match seeds {
            _ if !matches!(probe.keep, Keep::Costs | Keep::SomeTrail) => false,
            &[(_, seed)] if (1..=SMALL_DETOUR).contains(&detour) => detour <= forced_detour(self.maze, seed, end),
            _ => detour == 0,
        };
        if scout.has_narrowed && !is_best() {
            let bound = probe.limit.min(found.saturating_add(overrun(probe.keep)));
            self.flood(probe, seeds, Some(&mut Aim::new(end, bound, None)).filter(|_| bound != NEVER));
        }
    }
}

/// How much dearer than so many `moves` a scout's way may be, for its bound to spare enough of the maze.
fn scouts_slack(size: Size, moves: u32) -> u64 {
    // Ways between far corners cover it anyway, unless they are nearly straight.
    let (moves, widest) = (u64::from(moves), u64::from(size.rows + size.cols));
    96 + 2 * moves * widest.saturating_sub(moves + moves / 2) / widest
}

fn overrun(keep: Keep) -> u64 {
    if keep == Keep::Detours { LONGEST_DETOUR } else { 0 }
}

impl Space for Field<'_> {
    fn search(&mut self, probe: Probe<'_>) -> Vec<u64> {
        let task = self.task;
        let seeds = probe.seeds.iter().map(|&(site, cost)| (cost + task.cost(site), task.marks[site].pos));
        let mut seeds: Vec<_> = seeds.collect();
        seeds.sort_unstable_by_key(|&(cost, _)| cost);
        if let (&[target], None) = (probe.targets, &self.survey) {
            self.head_for(target, probe, &seeds);
        } else {
            let end = probe.end.filter(|_| probe.limit != NEVER);
            self.flood(
                probe,
                &seeds,
                end.map(|end| Aim::new(task.marks[end].pos, probe.limit, None)).as_mut(),
            );
        }
        probe.targets.iter().map(|&site| self.costs[site]).collect()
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
        let (Ground { tiles, wave, mainland, joins_asked, level, .. }, task) = (&mut *self.ground, self.task);
        let start = task.marks[task.start].pos;
        *joins_asked = joins_asked.saturating_add(1);
        if *joins_asked == JOINS_BEFORE_MAINLAND {
            let fill = mainland.insert(Fill::new(tiles));
            fill.begin_at(tiles.place(start));
            dispatch!(*level, simd => while !fill.is_done() {
                fill.step(simd, tiles, &[], Direction::Right);
            });
            wave.work += fill.work;
        }
        let is_on_mainland = |&pos: &Pos| mainland.as_ref().is_some_and(|fill| !tiles.place(pos).is_in(&fill.free));
        if is_on_mainland(&start) {
            return exits.iter().any(is_on_mainland);
        }
        let (is_joined, work) = dispatch!(*level, simd => fill::joined(simd, tiles, start, exits));
        wave.work += work;
        is_joined
    }

    fn bytes(&self) -> u64 {
        let tiles = &self.ground.tiles;
        (size_of_val(&tiles.open[..]) * (6 + tiles.tolls.len() + Stamps::bits(tiles))) as u64
    }

    fn zones(&mut self) -> Zones {
        let (Ground { tiles, wave, level, .. }, task) = (&mut *self.ground, self.task);
        let (sites, mut fill) = (self.sites.get_or_init(|| Sites::new(tiles, task)), Fill::new(tiles));
        let zones = Zones::explore(task, |site, found| {
            for pos in self.maze.size().neighbours(task.marks[site].pos) {
                let place = tiles.place(pos);
                if let Some(other) = sites.get(pos, place) {
                    found.neighbour(other);
                } else if place.is_in(&fill.free) {
                    found.new_region();
                    fill.begin_at(place);
                    dispatch!(*level, simd => while !fill.is_done() {
                        for Visit { tile, touched, .. } in fill.step(simd, tiles, &sites.marked, Direction::Right) {
                            if any(touched) {
                                each(touched).for_each(|cell| found.in_region(sites.at(tiles.pos(tile, cell))));
                            }
                        }
                    });
                }
            }
        });
        wave.work += fill.work;
        zones
    }

    fn work(&self) -> u64 {
        self.ground.wave.work
    }

    fn surcharge_for_all(&self) -> u64 {
        // A tile is awake for about this many layers.
        30 * self.ground.tiles.open.len() as u64
    }
}
