//! The fast engine, as a pipeline:
//!
//! 1. `task` puts any goal into one form. A small part of the maze is tried first: the `window` round a
//!    near exit or, among many keys, the `band` round the way that ignores the doors.
//! 2. `shape` counts loops, and so picks a `space`: the `corridors` graph or the bit-parallel `field`.
//! 3. Without doors, one search from the exits answers. With them, `zones` decides whether there is a
//!    route at all, and `plan` finds the keys to fetch, asking the space for legs.
//! 4. The space traces the moves back.

mod band;
mod corridors;
mod field;
mod forest;
mod pile;
mod plan;
mod reason;
mod shape;
mod space;
mod task;
#[cfg(test)]
mod tests;
mod window;
mod zones;

use fearless_simd::Level;

use self::band::Band;
use self::corridors::{Corridors, Wish};
use self::field::{Field, Ground};
use self::forest::Forest;
use self::plan::{Method, Outlook};
pub use self::reason::{Obstacle, Place, Reason};
use self::shape::Shape;
use self::space::{Keep, NEVER, Probe, Space};
use self::task::{EXIT, Kinds, Task};
use crate::grid::{Direction, Grid, Pos};
use crate::maze::Maze;
use crate::query::{Errand, Goal, Query, SolveError};
use crate::route::Route;

/// The cheapest route from the maze's start to any of its exits, or `None` if there is none.
///
/// This is [`Solver::route`] with the default [`Query`].
pub fn solve(maze: &Maze) -> Result<Option<Route>, SolveError> {
    Solver::new(maze).route(&Query::default())
}

/// Answers queries about one maze exactly, and keeps its preparation and buffers between them.
///
/// Without keys, a query takes time linear in the cells and a few bits for each. With keys it takes a
/// few such searches, and a plan that can be exponential in the number of kinds that matter: then
/// [`Query::memory_limit`] ends it. Finding that there is no route is always linear. No answer depends
/// on the queries before it.
///
/// ```
/// use keymaze::{Maze, Pos, Query, Solver};
///
/// let maze: Maze = "S.~\n.#.\n..E".parse()?;
/// let mut solver = Solver::new(&maze);
/// assert_eq!(solver.cost(&Query::default())?, Some(4));
/// assert_eq!(solver.cost(&Query::between(Pos::new(0, 1), Pos::new(1, 2)))?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver<'m> {
    maze: &'m Maze,
    choices: Choices,
    shape: Option<Shape>,
    ground: Option<Ground>,
    forest: Option<Forest>,
    pair_queries: u32,
    work: u64,
}

/// What the engine otherwise measures for itself. The tests fix each in turn.
#[derive(Clone, Copy, Debug)]
struct Choices {
    level: Level,
    corridors: Option<bool>,
    method: Option<Method>,
}

/// A forest costs about as much to build as this many searches.
const QUERIES_BEFORE_FOREST: u32 = 8;

/// Fewer keys than this are quickly planned over, one by one.
const MANY_KEYS: u64 = 40;

impl<'m> Solver<'m> {
    /// A solver for `maze`. It prepares nothing until it is asked.
    pub fn new(maze: &'m Maze) -> Self {
        Self::with(maze, Choices { level: Level::new(), corridors: None, method: None })
    }

    fn with(maze: &'m Maze, choices: Choices) -> Self {
        Self { maze, choices, shape: None, ground: None, forest: None, pair_queries: 0, work: 0 }
    }

    /// The least cost, or `None` if there is no route.
    ///
    /// In a maze without loops or doors, all but the first few queries take well under a microsecond.
    pub fn cost(&mut self, query: &Query) -> Result<Option<u64>, SolveError> {
        let errand = Errand::new(self.maze, query)?;
        if let Some(cost) = self.cost_in_forest(&errand) {
            return Ok(Some(cost));
        }
        Ok(self.answer(&errand, false)?.map(|route| route.cost))
    }

    /// A cheapest route, or `None` if there is none. Which of several it is depends on maze and query alone.
    pub fn route(&mut self, query: &Query) -> Result<Option<Route>, SolveError> {
        let route = self.answer(&Errand::new(self.maze, query)?, true)?;
        debug_assert!(route.as_ref().is_none_or(|route| route.replay(self.maze, query) == Ok(route.cost)));
        Ok(route)
    }

    /// Why there is no route, or `None` if there is one. Takes linear time at any number of keys.
    pub fn reason(&mut self, query: &Query) -> Result<Option<Reason>, SolveError> {
        let task = Task::with_keys(self.maze, &Errand::new(self.maze, query)?, Kinds::MAX);
        let zones = Field::new(self.ground(), &task).zones();
        Ok(Reason::find(&task, &zones, query.goal == Goal::AllExits))
    }

    /// The least cost from `from` to each cell, picking keys up on the way. `None` where no walk leads.
    ///
    /// It takes 16 bytes a cell, and one search of the whole maze for each set of keys that can be held.
    pub fn costs_from(&mut self, from: Pos) -> Result<Grid<Option<u64>>, SolveError> {
        let (maze, errand) = (self.maze, Errand::roaming(self.maze, from, Vec::new())?);
        // No walk achieves a goal that is not on the map, so every set of keys is searched to its end.
        let task = Task { wanted: EXIT, ..Task::new(maze, &errand) };
        let mut field = Field::new(self.ground(), &task);
        field.begin_survey();
        Outlook::new(&task, &mut field, errand.query.memory_limit).flood_every_set(&mut field)?;
        Ok(field.finish_survey())
    }

    /// The least cost from `from` to each of `targets`. `None` where no walk leads.
    ///
    /// Without doors it is one search, which ends at the last target. With them it is [`Solver::costs_from`].
    pub fn costs_to(&mut self, from: Pos, targets: &[Pos]) -> Result<Vec<Option<u64>>, SolveError> {
        let maze = self.maze;
        if maze.doors().next().is_some() {
            let costs = self.costs_from(from)?;
            return Ok(targets.iter().map(|&target| costs.get(target).copied().flatten()).collect());
        }
        let is_open = |target: &Pos| maze.size().contains(*target) && maze.planes().open.get(*target);
        let errand = Errand::roaming(maze, from, targets.iter().copied().filter(is_open).collect())?;
        let task = Task::new(maze, &errand);
        let sites: Vec<_> =
            targets.iter().filter(|target| is_open(target)).map(|&target| task.site(target)).collect();
        let search =
            |space: &mut dyn Space| space.search(Probe::open(&[(task.start, 0)], &sites, Keep::Costs));
        let mut costs = self.in_space(&task, &errand.query, Keep::Costs, search).into_iter();
        let paid = |cost: u64| (cost != NEVER).then(|| cost - task.cost(task.start));
        Ok(targets.iter().map(|target| is_open(target).then(|| costs.next().and_then(paid))?).collect())
    }

    /// Gives `job` the cost of a plain query in a maze without doors, and every cheapest route at once:
    /// for a cell on one, the cost that remains there and a move, the next cell and the cost that remains
    /// there, if the move stays on one. `None` if there is no route.
    pub(crate) fn over_cheapest_routes<T>(
        &mut self,
        query: &Query,
        job: impl FnOnce(u64, &dyn Fn(Pos, u64, Direction) -> Option<(Pos, u64)>) -> T,
    ) -> Result<Option<T>, SolveError> {
        let task = Task::new(self.maze, &Errand::new(self.maze, query)?);
        let mut field = Field::new(self.ground(), &task);
        let cost = search_from_exits(&task, &mut field, Keep::EveryTrail);
        Ok(cost.map(|cost| job(cost, &|pos, left, direction| field.came_by(pos, left, direction))))
    }

    /// The steps that the searches have taken so far: tiles and junctions visited.
    ///
    /// It is the same on every machine, so tests can bound it where they could not bound time.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn shape(&mut self) -> Shape {
        let open = &self.maze.planes().open;
        *self.shape.get_or_insert_with(|| Shape::new(open.words(), open.stride(), self.choices.level))
    }

    fn ground(&mut self) -> &mut Ground {
        self.ground.get_or_insert_with(|| Ground::new(self.maze, self.choices.level))
    }

    fn in_space<T>(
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

    /// The route, whose moves are left out unless `with_moves`.
    fn answer(&mut self, errand: &Errand, with_moves: bool) -> Result<Option<Route>, SolveError> {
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
        let keep = if with_moves && task.is_plain() { Keep::EveryTrail } else { Keep::Costs };
        self.in_space(task, query, keep, |space| {
            let fits = space.bytes() <= query.memory_limit;
            let fits = fits.then_some(()).ok_or(SolveError::MemoryLimit(query.memory_limit));
            if task.is_plain() {
                if !space.may_join(&errand.exits) {
                    return Ok(None);
                }
                fits?;
                let cost = search_from_exits(task, space, keep);
                let moves = || space.moves(&space.trace(task.start, query.order));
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

    fn cost_in_forest(&mut self, errand: &Errand) -> Option<u64> {
        let (&[exit], false, maze) = (&errand.exits[..], errand.query.round_trip, self.maze) else {
            return None;
        };
        self.pair_queries = self.pair_queries.saturating_add(1);
        if self.pair_queries == QUERIES_BEFORE_FOREST {
            let (shape, fits) =
                (self.shape(), maze.size().cells() * forest::BYTES_A_CELL <= errand.query.memory_limit / 2);
            let suits =
                fits && shape.is_thin() && corridors::has_small_costs(maze) && maze.doors().next().is_none();
            self.forest = suits.then(|| Forest::new(maze));
        }
        self.forest.as_ref()?.cost(maze, errand.start, exit)
    }
}

/// The cost of a plain task. Searching backward lets the trace pick each move from the start on.
fn search_from_exits(task: &Task, space: &mut dyn Space, keep: Keep) -> Option<u64> {
    let seeds: Vec<_> = task.giving(EXIT).map(|exit| (exit, 0)).collect();
    let cost = space.search(Probe::open(&seeds, &[task.start], keep))[0];
    (cost != NEVER).then(|| cost - task.cost(task.start))
}
