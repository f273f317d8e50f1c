//! Many searches among the same places of a maze without doors, in one space that is prepared once.

use super::Solver;
use super::pipeline::search_toward;
use super::space::{Keep, Probe, Space, route_cost};
use super::task::Task;
use crate::grid::{Direction, Pos};
use crate::query::{Errand, SolveError};
use crate::route::Route;

/// Every position that it is asked about must be one of its places.
pub struct Network<'a> {
    task: &'a Task,
    space: &'a mut dyn Space,
}

impl Solver<'_> {
    /// Gives `job` the network of `start` and `places`, which must be open. Only `with_moves` can it give routes.
    pub(crate) fn among<T>(
        &mut self,
        start: Pos,
        places: Vec<Pos>,
        with_moves: bool,
        job: impl FnOnce(Network<'_>) -> T,
    ) -> Result<T, SolveError> {
        let errand = Errand::roaming(self.maze, start, places)?;
        let task = &Task::new(self.maze, &errand);
        let draft =
            self.draft(task, &errand.query, if with_moves { Keep::EveryTrail } else { Keep::Costs }, false);
        Ok(self.in_space(task, draft, |space| job(Network { task, space })))
    }
}

impl Network<'_> {
    /// The least cost from `from` to each of `targets`, in one search. `None` where no walk leads.
    pub fn costs(&mut self, from: Pos, targets: &[Pos]) -> Vec<Option<u64>> {
        let (task, from) = (self.task, self.task.site(from));
        let targets: Vec<_> = targets.iter().map(|&target| task.site(target)).collect();
        let costs = self.space.search(Probe::open(&[(from, 0)], &targets, Keep::Costs));
        costs.into_iter().map(|cost| route_cost(task, from, cost)).collect()
    }

    /// Of the cheapest routes, the first in dictionary order under `order`.
    pub fn route(&mut self, from: Pos, to: Pos, order: [Direction; 4]) -> Option<Route> {
        let (task, site) = (self.task, self.task.site(from));
        let cost = search_toward(site, [task.site(to)], task, self.space, Keep::EveryTrail)?;
        Some(Route { start: from, moves: self.space.moves(&self.space.trace(site, order, &|_| false)), cost })
    }
}
