//! The way of one query through the engine:
//!
//! 1. `task` puts any goal into one form. A small part of the maze is tried first: the `window` round a
//!    near exit or, among many keys, the `band` round the way that ignores the doors.
//! 2. `shape` counts loops, and so picks a `space`: the `corridors` graph or the bit-parallel `field`.
//! 3. Without doors, one search from the exits answers. With them, `zones` decides whether there is a
//!    route at all, and `plan` finds the keys to fetch, asking the space for legs.
//! 4. The space traces the moves back.

use super::band::{self, Band};
use super::corridors::{Corridors, Wish};
use super::field::Field;
use super::plan::Outlook;
use super::space::{Keep, NEVER, Probe, Space};
use super::task::{EXIT, Task};
use super::{Choices, Solver, window};
use crate::query::{Errand, Goal, Query, SolveError};
use crate::route::Route;

/// Fewer keys than this are quickly planned over, one by one.
const MANY_KEYS: u64 = 40;

impl Solver<'_> {
    /// The route, whose moves are left out unless `with_moves`.
    pub(super) fn answer(&mut self, errand: &Errand, with_moves: bool) -> Result<Option<Route>, SolveError> {
        let Errand { start, query, .. } = errand;
        if let Err(too_many) = errand.check_exit_count() {
            return self.reason(query)?.map(|_| None).ok_or(too_many);
        }
        for window in window::windows(self.maze, errand) {
            let mut solver = Solver::with(&window.maze, self.choices);
            let route =
                Errand::new(&window.maze, &window.query).and_then(|near| solver.answer(&near, with_moves));
            self.work += solver.work;
            if let Some(route) = route.ok().flatten().filter(|route| route.cost <= window.radius) {
                return Ok(Some(Route { start: *start, ..route }));
            }
        }
        if let Some(answer) = self.among_many_keys(errand, with_moves) {
            return Ok(answer);
        }
        self.carry_out(&Task::new(self.maze, errand), errand, with_moves)
    }

    /// The answer, if there are so many keys that it is found on or near the way that ignores the doors.
    fn among_many_keys(&mut self, errand: &Errand, with_moves: bool) -> Option<Option<Route>> {
        let (maze, query, choices) = (self.maze, &errand.query, self.choices);
        let keys = maze.keys().count() as u64;
        if keys < MANY_KEYS || query.goal != Goal::Exit || query.round_trip || maze.doors().next().is_none() {
            return None;
        }
        let (task, shape) = (Task::ignoring_doors(maze, errand), self.shape());
        // Where keys lie this thick, that way is likely to pick them up by itself.
        if keys * keys >= 16 * maze.size().cells() {
            let bold = self.carry_out(&task, errand, true).ok()?;
            if bold.as_ref().is_none_or(|bold| bold.replay(maze, query).is_ok()) {
                return Some(bold);
            }
        }
        if shape.is_thin() || maze.size().cells() * band::BYTES_A_CELL > query.memory_limit {
            return None;
        }
        let mut field = Field::new(self.ground(), &task);
        let Some(least) = search_from_exits(&task, &mut field, Keep::Detours) else { return Some(None) };
        let mut work = field.work();
        let route = Band::new(maze, &field, errand.start).best_route(least, shape.cells, |part| {
            let (mut solver, errand) = (Solver::with(part, choices), Errand::new(part, query).ok()?);
            let route = solver.carry_out(&Task::new(part, &errand), &errand, with_moves);
            work += solver.work;
            route.ok()?
        });
        self.work += work;
        route.map(Some)
    }

    fn carry_out(
        &mut self,
        task: &Task,
        errand: &Errand,
        with_moves: bool,
    ) -> Result<Option<Route>, SolveError> {
        let (Errand { start, query, .. }, method) = (errand, self.choices.method);
        let route =
            |cost, moves: Option<Vec<_>>| Route { start: *start, moves: moves.unwrap_or_default(), cost };
        let keep = match (with_moves && task.is_plain(), query.order) {
            (true, Some(_)) => Keep::EveryTrail,
            (true, None) => Keep::SomeTrail,
            (false, _) => Keep::Costs,
        };
        self.in_space(task, query, keep, |space| {
            let fits = space.bytes() <= query.memory_limit;
            let fits = fits.then_some(()).ok_or(SolveError::MemoryLimit(query.memory_limit));
            if task.is_plain() {
                if !space.may_join(&errand.exits) {
                    return Ok(None);
                }
                fits?;
                let cost = search_from_exits(task, space, keep);
                let moves = || space.moves(&space.trace(task.start, query.moves()));
                return Ok(cost.map(|cost| route(cost, with_moves.then(moves))));
            }
            let outlook = Outlook::new(task, space, query.memory_limit);
            if !outlook.has_route() {
                return Ok(None);
            }
            fits?;
            let walk = outlook.best_walk(space, method)?;
            Ok(Some(route(walk.cost, with_moves.then(|| walk.moves(space)))))
        })
    }

    pub(super) fn in_space<T>(
        &mut self,
        task: &Task,
        query: &Query,
        keep: Keep,
        job: impl FnOnce(&mut dyn Space) -> T,
    ) -> T {
        let (Choices { level, corridors, .. }, memory_limit) = (self.choices, query.memory_limit);
        let (every_trail, force) = (keep == Keep::EveryTrail, corridors == Some(true));
        let wish = Wish { shape: self.shape(), every_trail, memory_limit, force, level };
        let mut graph = if corridors == Some(false) { None } else { Corridors::new(self.maze, task, wish) };
        let space: &mut dyn Space = match &mut graph {
            Some(graph) => graph,
            None => &mut Field::new(self.ground(), task),
        };
        let (result, work) = (job(space), space.work());
        self.work += work;
        result
    }
}

/// The cost of a plain task. Searching backward lets the trace pick each move from the start on.
pub fn search_from_exits(task: &Task, space: &mut dyn Space, keep: Keep) -> Option<u64> {
    let seeds: Vec<_> = task.giving(EXIT).map(|exit| (exit, 0)).collect();
    let cost = space.search(Probe::open(&seeds, &[task.start], keep))[0];
    (cost != NEVER).then(|| cost - task.cost(task.start))
}
