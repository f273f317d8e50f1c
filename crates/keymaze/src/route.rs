//! A route, and its replay against the rules.

use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::query::{Errand, Query, SolveError};
use crate::rules::{Cell, KeySet};

/// A walk through a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Where it begins.
    pub start: Pos,
    /// Its moves, in order.
    pub moves: Vec<Direction>,
    /// What it is said to cost. [`Route::replay`] works the cost out afresh.
    pub cost: u64,
}

/// Where one legal move of a route leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The cell entered.
    pub pos: Pos,
    /// What stands there.
    pub cell: Cell,
    /// The keys held after the move.
    pub keys: KeySet,
    /// The cost so far, this move included.
    pub cost: u64,
}

/// Why a route does not answer a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The query itself does not fit the maze.
    #[error(transparent)]
    Query(#[from] SolveError),
    /// The route begins here, which is not the start.
    #[error("the route begins at {0}, which is not the start")]
    WrongStart(Pos),
    /// This move, counted from 1, leaves the map from this cell.
    #[error("move {0} leaves the map from {1}")]
    OffMap(usize, Pos),
    /// This move, counted from 1, enters a wall, a hazard or a locked door.
    #[error("move {0} enters {1}, which is barred")]
    Barred(usize, Pos, Cell),
    /// The route ends here without having achieved the goal.
    #[error("the route ends at {0}, short of its goal")]
    Unfinished(Pos),
}

impl Route {
    /// The moves as one string, such as `DDRRLLUU`.
    pub fn letters(&self) -> String {
        self.moves.iter().map(|direction| direction.letter()).collect()
    }

    /// The start, and then the cell that each move enters. Nothing is checked.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + '_ {
        let entered = self.moves.iter().scan(self.start, |pos, direction| {
            *pos = pos.moved(*direction);
            Some(*pos)
        });
        std::iter::once(self.start).chain(entered)
    }

    /// Walks the route by the rules: a [`Step`] for each move, up to the first that is illegal.
    pub fn steps<'a>(&'a self, maze: &'a Maze) -> impl Iterator<Item = Result<Step, RouteError>> + 'a {
        let mut last = Some(Step::first(maze, self.start));
        self.moves.iter().zip(1..).map_while(move |(&direction, number)| {
            let step = last?.then(maze, direction, number);
            last = step.ok();
            Some(step)
        })
    }

    /// The one judge of a route: its true cost, if it is legal and achieves what `query` asks.
    ///
    /// Takes time linear in the moves. It does not say whether a cheaper route exists.
    pub fn replay(&self, maze: &Maze, query: &Query) -> Result<u64, RouteError> {
        let errand = Errand::new(maze, query)?;
        errand.check_exit_count()?;
        if self.start != errand.start {
            return Err(RouteError::WrongStart(self.start));
        }
        let (mut last, mut visits) = (Step::first(maze, self.start), errand.visit(self.start));
        for step in self.steps(maze) {
            last = step?;
            visits |= errand.visit(last.pos);
        }
        errand
            .is_done(last.pos, last.keys, visits)
            .then_some(last.cost)
            .ok_or(RouteError::Unfinished(last.pos))
    }
}

impl Step {
    /// Standing on `pos` before any move.
    pub(crate) fn first(maze: &Maze, pos: Pos) -> Self {
        let cell = maze.cell(pos);
        let keys = cell.enter(KeySet::EMPTY).map_or(KeySet::EMPTY, |(_, keys)| keys);
        Self { pos, cell, keys, cost: 0 }
    }

    fn then(self, maze: &Maze, direction: Direction, number: usize) -> Result<Self, RouteError> {
        let pos = maze.size().step(self.pos, direction).ok_or(RouteError::OffMap(number, self.pos))?;
        let cell = maze.cell(pos);
        let (cost, keys) = cell.enter(self.keys).ok_or(RouteError::Barred(number, pos, cell))?;
        Ok(Self { pos, cell, keys, cost: self.cost + u64::from(cost) })
    }
}
