//! One leg of the rover's way, asked of the engine.

use super::request::Request;
use super::turns::straightest;
use crate::grid::{Pos, Size};
use crate::maze::Maze;
use crate::query::{Query, SolveError};
use crate::route::Route;
use crate::solve::Solver;

#[derive(Debug)]
pub struct Legs<'m> {
    pub solver: Solver<'m>,
    size: Size,
    request: Request,
}

impl<'m> Legs<'m> {
    pub fn new(maze: &'m Maze, request: &Request) -> Self {
        Self { solver: Solver::new(maze), size: maze.size(), request: *request }
    }

    /// The route that the request picks from `from` to `to`, or else to the nearest input device.
    pub fn route(&mut self, from: Pos, to: Option<Pos>) -> Result<Option<Route>, SolveError> {
        let query = Query { from: Some(from), to, order: Some(self.request.order), ..Query::default() };
        if !self.request.fewest_turns {
            return self.solver.route(&query);
        }
        let size = self.size;
        self.solver
            .over_cheapest_routes(&query, |cost, step| straightest(size, from, cost, query.moves(), step))
    }
}
