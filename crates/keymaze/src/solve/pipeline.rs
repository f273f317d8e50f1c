//! The way of one query through the engine:
//!
//! 1. A small part of the maze is tried first: a `stroll`, a `window` for a near exit, and then what lies `nearby`.
//!    Before each dearer step, a fill looks for an `enclosure` round the start. `task` puts any goal into one form.
//!    Among many keys, a way that ignores the common kinds is tried, and then the `band` round the way that ignores
//!    the doors.
//! 2. `shape` counts loops, and so picks a `space`: the `corridors` graph or the bit-parallel `field`.
//! 3. Without doors, one search answers. With them, `zones` decides whether there is a route at all, and `plan`
//!    finds the keys to fetch, asking the space for legs.
//! 4. The space traces the moves back.

use super::band::Band;
use super::corridors::{Corridors, Draft, Unfit, Wish};
use super::field::{self, Field, Ground};
use super::nearby::is_near;
use super::plan::Outlook;
use super::space::{Keep, Probe, Space, route_cost};
use super::stroll::stroll;
use super::task::{EXIT, Kinds, Site, Task};
use super::window::{self, Window};
use super::{Choices, Solver};
use crate::maze::Maze;
use crate::query::{Errand, Query, SolveError};
use crate::route::Route;
use crate::rules::Key;

/// Fewer keys than this are quickly planned over, one by one.
const MANY_KEYS: u64 = 40;

pub type Answer = Result<Option<Route>, SolveError>;

impl Solver<'_> {
    /// The route, whose moves are left out unless `with_moves`.
    pub(super) fn answer(&mut self, errand: &Errand, with_moves: bool) -> Answer {
        let (maze, query) = (self.maze, &errand.query);
        if let Err(too_many) = errand.check_exit_count() {
            return self.refuse_unless_hopeless(query, too_many);
        }
        if let Some(route) = self.unprepared(errand, with_moves) {
            return Ok(route);
        }
        let task = Task::new(maze, errand);
        let mut answer = self.nearby(&task, errand, with_moves);
        if answer.is_none()
            && maze.keys().count() as u64 >= MANY_KEYS
            && query.ends_at_exit()
            && maze.doors().next().is_some()
        {
            answer = self.past_common_keys(errand).or_else(|| self.in_band(errand, with_moves));
        }
        match answer {
            Some(Ok(route)) => Ok(route),
            // The user's limit stopped a trial, and going on could find another route than a higher limit would.
            Some(Err(refusal)) if with_moves => self.refuse_unless_hopeless(query, refusal),
            _ => self.carry_out(&task, errand, with_moves),
        }
    }

    /// The route or that there is none, if that is found before tiles or a graph are made of the whole maze.
    fn unprepared(&mut self, errand: &Errand, with_moves: bool) -> Option<Option<Route>> {
        let (maze, Errand { start, query, .. }, mut least) = (self.maze, errand, 0);
        let is_fresh = self.ground.is_none();
        if let (&[exit], true, None) = (&errand.exits[..], query.ends_at_exit(), query.order)
            && self.choices.looks_first
        {
            // Tiles that are made already beat a long stroll. But they could take another route, or be refused.
            let may_be_refused = || field::bytes(maze) > query.memory_limit || maze.doors().next().is_some();
            match stroll(maze, query, [*start, exit], with_moves || is_fresh || may_be_refused()) {
                Ok(way) => return Some(way),
                Err(too_far) => least = u64::from(start.manhattan(exit)) + too_far.detour,
            }
        }
        if is_fresh && self.is_shut_in_before_tiles(errand) {
            return Some(None);
        }
        window::windows(maze, errand, least).find_map(|Window { maze: part, query, proven }| {
            let mut solver = Solver::with(&part, Choices { looks_first: false, ..self.choices });
            let route =
                Errand::new(&part, &on_trial(maze, query)).and_then(|near| solver.answer(&near, with_moves));
            self.work += solver.work;
            route
                .ok()?
                .filter(|route| route.cost <= proven)
                .map(|route| Some(Route { start: *start, ..route }))
        })
    }

    /// That there is no route is always an answer.
    fn refuse_unless_hopeless(&mut self, query: &Query, refusal: SolveError) -> Answer {
        if self.reason(query)?.is_some() { Ok(None) } else { Err(refusal) }
    }

    /// The answer, if the best route that ignores the common kinds of key picks them up by itself.
    fn past_common_keys(&mut self, errand: &Errand) -> Option<Answer> {
        let (maze, mut copies) = (self.maze, [0u64; Key::KINDS]);
        maze.keys().for_each(|(_, key)| copies[key.index()] += 1);
        let is_common = |copies: u64| copies.pow(2) >= maze.size().cells();
        let common =
            copies.iter().rev().fold(0, |kinds, &copies| kinds << 1 | Kinds::from(is_common(copies)));
        if common == 0 || copies.into_iter().filter(|&copies| !is_common(copies)).sum::<u64>() >= MANY_KEYS {
            return None;
        }
        let (asked, allowed) = (errand.query.memory_limit, on_trial(maze, errand.query).memory_limit);
        let trial = Errand::new(maze, &Query { memory_limit: asked.min(allowed), ..errand.query }).ok()?;
        match self.carry_out(&Task::ignoring(maze, errand, common), &trial, true) {
            Ok(Some(route)) if route.replay(maze, &errand.query).is_err() => None,
            Err(_) if asked >= allowed => None,
            answer => Some(answer),
        }
    }

    /// The answer, if the best route lies near the way that ignores the doors.
    fn in_band(&mut self, errand: &Errand, with_moves: bool) -> Option<Answer> {
        let (maze, shape, choices, query) = (self.maze, self.shape(), self.choices, errand.query);
        if shape.is_thin() {
            return None;
        }
        let doorless = &Task::ignoring(maze, errand, Kinds::MAX);
        if field::bytes(maze) > query.memory_limit {
            return Some(Err(SolveError::MemoryLimit(query.memory_limit)));
        }
        let mut field = self.field(doorless);
        if !field.may_join(&errand.exits) {
            return Some(Ok(None));
        }
        let least = search_from_exits(doorless, &mut field, Keep::Detours)?;
        let mut work = field.work();
        let route = Band::new(maze, &field, errand.start).best_route(least, shape.cells, |part| {
            let (mut solver, errand) =
                (Solver::with(part, choices), Errand::new(part, &on_trial(maze, query)).ok()?);
            let route = solver.carry_out(&Task::new(part, &errand), &errand, with_moves);
            work += solver.work;
            route.ok()?
        });
        self.work += work;
        route.map(|route| Ok(Some(route)))
    }

    fn carry_out(&mut self, task: &Task, errand: &Errand, with_moves: bool) -> Answer {
        let (Errand { start, query, .. }, method) = (errand, self.choices.method);
        let route =
            |cost, moves: Option<Vec<_>>| Route { start: *start, moves: moves.unwrap_or_default(), cost };
        let keep = match (with_moves && task.is_plain(), query.order) {
            (true, Some(_)) => Keep::EveryTrail,
            (true, None) => Keep::SomeTrail,
            (false, _) => Keep::Costs,
        };
        let draft = self.draft(task, query, keep, is_near(self.maze.size(), errand));
        let fits = match &draft {
            Ok(draft) if self.is_shut_in_before_graph(task, errand, draft) => return Ok(None),
            Ok(_) => true,
            // The tiles would give the same cost, but could take another route.
            Err(Unfit::PastLimit) if with_moves => false,
            Err(_) => field::bytes(self.maze) <= query.memory_limit,
        };
        // Where ways wind, a fill from both ends takes about as long as the search that it may spare.
        let is_worth_a_fill = !(fits && matches!(draft, Err(Unfit::Worn(_))));
        self.in_space(task, draft, |space| {
            // It is asked only once a route is known to exist.
            let afford = || if fits { Ok(()) } else { Err(SolveError::MemoryLimit(query.memory_limit)) };
            if task.is_plain() {
                if is_worth_a_fill && !space.may_join(&errand.exits) {
                    return Ok(None);
                }
                afford()?;
                let cost = match task.sole_end() {
                    // From the start, it covers no more than a textbook search would.
                    Some(exit) if !with_moves => search_from_start(task, exit, space),
                    _ => search_from_exits(task, space, keep),
                };
                let moves = || space.moves(&space.trace(task.start, query.moves(), &|_| false));
                return Ok(cost.map(|cost| route(cost, with_moves.then(moves))));
            }
            let outlook = Outlook::new(task, space, query.memory_limit);
            if !outlook.has_route() {
                return Ok(None);
            }
            afford()?;
            let walk = outlook.best_walk(space, method)?;
            Ok(Some(route(walk.cost, with_moves.then(|| walk.moves(space)))))
        })
    }

    /// The cells for the graph of `task`, unless it is better searched in tiles.
    pub(super) fn draft(
        &mut self,
        task: &Task,
        query: &Query,
        keep: Keep,
        is_near: bool,
    ) -> Result<Draft, Unfit> {
        let (Choices { level, corridors, .. }, memory_limit) = (self.choices, query.memory_limit);
        let (every_trail, force) = (keep == Keep::EveryTrail, corridors == Some(true));
        let wish = Wish { shape: self.shape(), every_trail, is_near, memory_limit, force, level };
        if corridors == Some(false) { Err(Unfit::Slower) } else { Draft::new(self.maze, task, wish) }
    }

    /// Gives `job` the graph of `draft`, or else the tiles.
    pub(super) fn in_space<T>(
        &mut self,
        task: &Task,
        draft: Result<Draft, Unfit>,
        job: impl FnOnce(&mut dyn Space) -> T,
    ) -> T {
        let (maze, level, mut ground) = (self.maze, self.choices.level, None);
        let space: &mut dyn Space = match draft {
            Ok(draft) => &mut Corridors::new(maze, task, draft, level),
            Err(Unfit::Worn(open)) => {
                // One set of tiles at a time is what the memory limit allows for.
                self.ground = None;
                &mut Field::new(maze, ground.insert(Ground::new(maze, &open, level)), task)
            }
            Err(_) => &mut self.field(task),
        };
        let (result, work) = (job(space), space.work());
        self.work += work;
        result
    }
}

/// A part or a relaxation of `maze` may be far harder than the whole, so it gets little memory, whatever the limit.
pub fn on_trial(maze: &Maze, query: Query) -> Query {
    Query { memory_limit: (4 << 20) + 2 * maze.size().cells(), ..query }
}

fn search_from_start(task: &Task, exit: Site, space: &mut dyn Space) -> Option<u64> {
    route_cost(task, task.start, space.search(Probe::open(&[(task.start, 0)], &[exit], Keep::Costs))[0])
}

/// The cost of a plain task.
pub fn search_from_exits(task: &Task, space: &mut dyn Space, keep: Keep) -> Option<u64> {
    search_toward(task.start, task.giving(EXIT), task, space, keep)
}

/// The cost from `start` to the nearest of `ends`. Searching backward lets the trace pick each move from `start` on.
pub fn search_toward(
    start: Site,
    ends: impl IntoIterator<Item = Site>,
    task: &Task,
    space: &mut dyn Space,
    keep: Keep,
) -> Option<u64> {
    let seeds: Vec<_> = ends.into_iter().map(|end| (end, 0)).collect();
    route_cost(task, start, space.search(Probe::open(&seeds, &[start], keep))[0])
}
