//! One leg of the rover's way, asked of the engine.

use super::request::Request;
use super::turns::straightest;
use crate::grid::Pos;
use crate::maze::Maze;
use crate::query::{Query, SolveError};
use crate::route::Route;
use crate::solve::Solver;

#[derive(Debug)]
pub struct Legs<'m> {
    pub solver: Solver<'m>,
    maze: &'m Maze,
    request: Request,
}

impl<'m> Legs<'m> {
    pub fn new(maze: &'m Maze, request: &Request) -> Self {
        Self { solver: Solver::new(maze), maze, request: *request }
    }

    /// The route that the request picks from `from` to `to`, or else to the nearest input device.
    pub fn route(&mut self, from: Pos, to: Option<Pos>) -> Result<Option<Route>, SolveError> {
        let query = Query { from: Some(from), to, order: self.request.order, ..Query::default() };
        if !self.request.fewest_turns {
            return self.solver.route(&query);
        }
        let Some(cost) = self.solver.cost(&query)? else { return Ok(None) };
        let costs = self.solver.costs_from(from)?;
        let goals = to.map_or_else(|| self.maze.exits().collect(), |to| vec![to]);
        let nearest = goals.into_iter().filter(|&goal| costs[goal] == Some(cost));
        Ok(Some(straightest(self.maze, from, nearest, cost, query.order, |pos| costs[pos])))
    }
}
