//! One leg of the rover's way, asked of the engine.

use super::request::Request;
use super::turns::straightest;
use crate::grid::Pos;
use crate::maze::Maze;
use crate::query::{Query, SolveError};
use crate::route::Route;
use crate::solve::Solver;

/// The route that `request` picks from one stop to another.
pub type Legs<'a> = dyn FnMut(Pos, Pos) -> Result<Option<Route>, SolveError> + 'a;

/// The route that `request` picks from `start` to the nearest input device.
pub fn to_nearest(maze: &Maze, request: &Request, start: Pos) -> Result<Option<Route>, SolveError> {
    route(maze, &mut Solver::new(maze), request, start, None)
}

/// Gives `job` the legs among `stops`.
pub fn among<T>(
    maze: &Maze,
    solver: &mut Solver<'_>,
    request: &Request,
    stops: &[Pos],
    job: impl FnOnce(&mut Legs<'_>) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    if request.fewest_turns {
        return job(&mut |from, to| route(maze, solver, request, from, Some(to)));
    }
    solver.among(stops[0], stops.to_vec(), true, |mut network| {
        job(&mut |from, to| Ok(network.route(from, to, request.order)))
    })?
}

fn route(
    maze: &Maze,
    solver: &mut Solver<'_>,
    request: &Request,
    from: Pos,
    to: Option<Pos>,
) -> Result<Option<Route>, SolveError> {
    let query = Query { from: Some(from), to, order: Some(request.order), ..Query::default() };
    if !request.fewest_turns {
        return solver.route(&query);
    }
    solver
        .over_cheapest_routes(&query, |cost, ways| straightest(maze.size(), from, cost, request.order, ways))
}
