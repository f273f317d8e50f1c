//! From a request to the commands: the nearest device, or a tour walked leg by leg.

use rustc_hash::FxHashMap;

use super::legs::{self, Legs};
use super::request::{EXACT_DEVICES, Job, MAX_DEVICES, Request, RoverError, check_warehouse};
use super::tour::{self, Exact, START, Table};
use crate::grid::Pos;
use crate::maze::Maze;
use crate::query::SolveError;
use crate::route::Route;
use crate::solve::{Network, Solver};

/// The rover's commands, with what is proven about them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The commands and their cost.
    pub route: Route,
    /// The input devices, in the order in which the route first enters them. A leg runs from one to the next.
    pub visits: Vec<Pos>,
    /// No route does the job for less than this.
    pub lower_bound: u64,
}

impl Plan {
    /// Whether the route is proven the shortest. Past [`EXACT_DEVICES`] it may be so without a proof.
    pub fn is_optimal(&self) -> bool {
        self.route.cost == self.lower_bound
    }
}

/// Plans the rover's commands, or gives `None` if the job cannot be done: see [`blockade`](super::blockade).
///
/// The nearest device takes one search. A tour takes one flood and one short search for each device, and
/// an amount of ordering that depends on the map alone, so the plan is the same on every machine.
pub fn plan(maze: &Maze, request: &Request) -> Result<Option<Plan>, RoverError> {
    let start = check_warehouse(maze)?;
    if request.job == Job::Nearest {
        return Ok(legs::to_nearest(maze, request, start)?.map(|route| {
            let visits = route.positions().last().into_iter().collect();
            Plan { lower_bound: route.cost, route, visits }
        }));
    }
    let devices: Vec<_> = maze.exits().collect();
    if devices.len() > MAX_DEVICES {
        return Err(RoverError::TooManyDevices(devices.len()));
    }
    let closed = request.job == Job::RoundTrip;
    let solver = &mut Solver::new(maze);
    let measured =
        solver.among(start, devices.clone(), false, |all| measure(all, start, &devices, closed))?;
    let Some((stops, table)) = measured else { return Ok(None) };
    let found = tour::search(&table);
    let lower_bound = (devices.len() > EXACT_DEVICES).then_some(found.lower_bound);
    let (route, visits) = legs::among(maze, solver, request, &stops, |legs| {
        let mut walk = Walk::new(legs, &stops, request);
        if lower_bound.is_none() {
            walk.follow_first_shortest(Exact::new(&table, found))?;
        } else {
            found.order.iter().try_for_each(|&stop| walk.visit(stop))?;
        }
        if closed {
            let home = walk.leg(START)?;
            walk.extend(home);
        }
        Ok((walk.route, walk.visits))
    })?;
    debug_assert_eq!(route.steps(maze).last().map(|step| step.map(|step| step.cost)), Some(Ok(route.cost)));
    Ok(Some(Plan { lower_bound: lower_bound.unwrap_or(route.cost), route, visits }))
}

/// The start and the devices, with the distances between them, or `None` if a device is out of reach.
fn measure(mut network: Network<'_>, start: Pos, devices: &[Pos], closed: bool) -> Option<(Vec<Pos>, Table)> {
    let costs = network.costs(start, devices).into_iter();
    let mut ranked: Vec<_> =
        costs.zip(devices).map(|(cost, &pos)| Some((cost?, pos))).collect::<Option<_>>()?;
    // Every stop costs 1 to enter, so distances are symmetric and a flood needs only the stops before its
    // own. With the nearest first, those lie in a small ball, and the flood ends early.
    ranked.sort_unstable();
    let stops: Vec<_> = std::iter::once(start).chain(ranked.into_iter().map(|(_, pos)| pos)).collect();
    let table = Table::new(stops.len(), closed, |stop| {
        network.costs(stops[stop], &stops[..stop]).into_iter().flatten()
    });
    Some((stops, table))
}

/// A tour's commands so far.
struct Walk<'a> {
    legs: &'a mut Legs<'a>,
    stops: &'a [Pos],
    unvisited: FxHashMap<Pos, usize>,
    /// Each direction's place in the request's order.
    ranks: [usize; 4],
    route: Route,
    visits: Vec<Pos>,
}

impl<'a> Walk<'a> {
    fn new(legs: &'a mut Legs<'a>, stops: &'a [Pos], request: &Request) -> Self {
        let unvisited = stops.iter().copied().zip(0..).skip(1).collect();
        let mut ranks = [0; 4];
        request.order.into_iter().zip(0..).for_each(|(direction, rank)| ranks[direction as usize] = rank);
        let route = Route { start: stops[START], moves: Vec::new(), cost: 0 };
        Self { legs, stops, unvisited, ranks, route, visits: Vec::new() }
    }

    fn leg(&mut self, stop: usize) -> Result<Route, SolveError> {
        let here = self.visits.last().copied().unwrap_or(self.route.start);
        Ok((self.legs)(here, self.stops[stop])?.expect("every stop is in reach"))
    }

    /// The first unvisited device that `leg` enters.
    fn first_met(&self, leg: &Route) -> usize {
        leg.positions().find_map(|pos| self.unvisited.get(&pos).copied()).expect("a leg ends at a device")
    }

    fn extend(&mut self, leg: Route) {
        self.route.moves.extend(leg.moves);
        self.route.cost += leg.cost;
    }

    fn arrive(&mut self, stop: usize, leg: Route) {
        self.extend(leg);
        self.unvisited.remove(&self.stops[stop]);
        self.visits.push(self.stops[stop]);
    }

    /// Goes to `stop` if it is unvisited. A device on the way is visited then and there, at no cost.
    fn visit(&mut self, stop: usize) -> Result<(), SolveError> {
        let mut next = stop;
        while self.unvisited.contains_key(&self.stops[stop]) {
            let leg = self.leg(next)?;
            let met = self.first_met(&leg);
            if met == next {
                self.arrive(met, leg);
            }
            next = if met == next { stop } else { met };
        }
        Ok(())
    }

    /// Takes, each time, the first leg in dictionary order with which the tour can still be the shortest.
    fn follow_first_shortest(&mut self, mut exact: Exact) -> Result<(), SolveError> {
        while !self.unvisited.is_empty() {
            let mut options = Vec::new();
            for stop in exact.next_stops() {
                let leg = self.leg(stop)?;
                // A device on the way is among the next stops itself.
                options.extend((self.first_met(&leg) == stop).then_some((stop, leg)));
            }
            let word = |leg: &Route| {
                leg.moves.iter().map(|&direction| self.ranks[direction as usize]).collect::<Vec<_>>()
            };
            let first = options.into_iter().min_by_key(|(_, leg)| word(leg));
            let (stop, leg) = first.expect("the nearest of the next stops has no device on the way");
            exact.advance(stop);
            self.arrive(stop, leg);
        }
        Ok(())
    }
}
