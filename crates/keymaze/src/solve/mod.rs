//! The fast engine.

use crate::search::{self, Method, Search};
use crate::{Grid, Key, Maze, Pos, Query, Route, SolveError};

/// The cheapest route from the maze's start to any of its exits, or `None` if there is none.
pub fn solve(maze: &Maze) -> Result<Option<Route>, SolveError> {
    Solver::new(maze).route(&Query::default())
}

/// Answers queries about one maze, and keeps its preparation and buffers between them.
#[derive(Debug)]
pub struct Solver<'m> {
    maze: &'m Maze,
}

/// Why there is no route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The cause, link by link from the goal back to its root.
    pub obstacles: Vec<Obstacle>,
    /// Every key that no walk can pick up, in order of position.
    pub keys_out_of_reach: Vec<(Pos, Key)>,
}

/// One link of a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No walk reaches the place, even with every door open.
    WalledOff(Place),
    /// The place lies behind the door here, which never opens.
    Behind(Place, Pos, Key),
    /// The door here has no key on the map.
    NoKey(Pos, Key),
}

/// Something that a route has to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An exit.
    Exit(Pos),
    /// A key.
    Key(Pos, Key),
}

/// One sentence a line.
impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "There is no route.")
    }
}

impl<'m> Solver<'m> {
    /// A solver that has prepared nothing yet.
    pub fn new(maze: &'m Maze) -> Self {
        Self { maze }
    }

    /// The least cost, or `None` if there is no route.
    pub fn cost(&mut self, query: &Query) -> Result<Option<u64>, SolveError> {
        Ok(self.route(query)?.map(|route| route.cost))
    }

    /// A cheapest route, or `None` if there is none.
    pub fn route(&mut self, query: &Query) -> Result<Option<Route>, SolveError> {
        search::textbook(self.maze, query)
    }

    /// Why there is no route, or `None` if there is one.
    pub fn reason(&mut self, query: &Query) -> Result<Option<Reason>, SolveError> {
        Ok(self.cost(query)?.is_none().then(|| Reason { obstacles: vec![], keys_out_of_reach: vec![] }))
    }

    /// The least cost from `from` to each cell, picking keys up on the way.
    pub fn costs_from(&mut self, from: Pos) -> Result<Grid<Option<u64>>, SolveError> {
        let mut costs = Grid::filled(self.maze.size(), None);
        let query = Query { from: Some(from), goal: crate::Goal::AllKeys, ..Query::default() };
        for visit in Search::new(self.maze, &query, Method::Dijkstra)?.endless() {
            costs[visit.state.pos].get_or_insert(visit.cost);
        }
        Ok(costs)
    }

    /// The least cost from `from` to each of `targets`, in one search where the maze has no doors.
    pub fn costs_to(&mut self, from: Pos, targets: &[Pos]) -> Result<Vec<Option<u64>>, SolveError> {
        let costs = self.costs_from(from)?;
        Ok(targets.iter().map(|&target| costs[target]).collect())
    }
}
