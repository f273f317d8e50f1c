//! The fast engine. This is its face to the user, and `pipeline` is the way of one query through it.

mod band;
mod corridors;
mod enclosure;
mod field;
mod forest;
mod nearby;
mod network;
mod patches;
mod pile;
mod pipeline;
mod plan;
mod reason;
mod shape;
mod space;
mod stroll;
mod task;
#[cfg(test)]
mod tests;
mod window;
mod zones;

use fearless_simd::Level;

use self::field::{Field, Ground};
use self::forest::Forest;
pub(crate) use self::network::Network;
use self::pipeline::search_from_exits;
use self::plan::{Method, Outlook};
pub use self::reason::{Obstacle, Place, Reason};
use self::shape::Shape;
use self::space::{Keep, Space};
use self::task::{EXIT, Kinds, Task};
use crate::grid::{Grid, Pos};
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
    /// Whether to stroll and to fill before anything is prepared.
    looks_first: bool,
    corridors: Option<bool>,
    method: Option<Method>,
    /// The steps to spend round the start.
    effort: Option<u64>,
}

/// A forest costs about as much to build as this many searches.
const QUERIES_BEFORE_FOREST: u32 = 8;

impl<'m> Solver<'m> {
    /// A solver for `maze`. It prepares nothing until it is asked.
    pub fn new(maze: &'m Maze) -> Self {
        Self::with(
            maze,
            Choices { level: Level::new(), looks_first: true, corridors: None, method: None, effort: None },
        )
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
    ///
    /// A memory limit may refuse it, but never changes it.
    pub fn route(&mut self, query: &Query) -> Result<Option<Route>, SolveError> {
        let route = self.answer(&Errand::new(self.maze, query)?, true)?;
        debug_assert!(route.as_ref().is_none_or(|route| route.replay(self.maze, query) == Ok(route.cost)));
        Ok(route)
    }

    /// Why there is no route, or `None` if there is one. Takes linear time at any number of keys.
    pub fn reason(&mut self, query: &Query) -> Result<Option<Reason>, SolveError> {
        let task = Task::with_all_keys(self.maze, &Errand::new(self.maze, query)?);
        let zones = self.field(&task).zones(Kinds::MAX);
        Ok(Reason::find(&task, &zones, query.goal == Goal::AllExits))
    }

    /// The least cost from `from` to each cell, picking keys up on the way. `None` where no walk leads.
    ///
    /// It takes 16 bytes a cell, and one search of the whole maze for each set of keys that can be held.
    pub fn costs_from(&mut self, from: Pos) -> Result<Grid<Option<u64>>, SolveError> {
        let (maze, errand) = (self.maze, Errand::roaming(self.maze, from, Vec::new())?);
        // No walk achieves a goal that is not on the map, so every set of keys is searched to its end.
        let task = Task { wanted: EXIT, ..Task::new(maze, &errand) };
        let mut field = self.field(&task);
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
        let open: Vec<_> = targets.iter().copied().filter(is_open).collect();
        let mut costs = self.among(from, open.clone(), false, |mut all| all.costs(from, &open))?.into_iter();
        Ok(targets.iter().map(|target| is_open(target).then(|| costs.next())??).collect())
    }

    /// Gives `job` the cost of a plain query in a maze without doors, and every cheapest route at once:
    /// for a cell on one, a bit for each direction that stays on one. `None` if there is no route.
    pub(crate) fn over_cheapest_routes<T>(
        &mut self,
        query: &Query,
        job: impl FnOnce(u64, &mut dyn FnMut(Pos) -> u8) -> T,
    ) -> Result<Option<T>, SolveError> {
        let task = Task::new(self.maze, &Errand::new(self.maze, query)?);
        let mut field = self.field(&task);
        let cost = search_from_exits(&task, &mut field, Keep::EveryTrail);
        Ok(cost.map(|cost| job(cost, &mut field.ways_back())))
    }

    /// The steps that the searches have taken so far. One takes a few nanoseconds, on a tile or a junction.
    ///
    /// Preparing the maze and the first looks round the start, which take at most linear time, are not counted. The
    /// number is the same on every machine, so tests can bound it where they could not bound time.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn shape(&mut self) -> Shape {
        let open = &self.maze.planes().open;
        *self.shape.get_or_insert_with(|| Shape::new(open.words(), open.stride(), self.choices.level))
    }

    fn field<'a>(&'a mut self, task: &'a Task) -> Field<'a> {
        let (maze, level) = (self.maze, self.choices.level);
        Field::new(
            maze,
            self.ground.get_or_insert_with(|| Ground::new(maze, &maze.planes().open, level)),
            task,
        )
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
