//! The rover problem: any shortest route to any nearest input device is right.

use super::output::{self, Lines, quote};
use super::{Case, ContestError, Problem, Test, Verdict, map, sample};
use crate::format::{self, Legend, Sheet};
use crate::rover::{self, Request};
use crate::words::counted;
use crate::{Cell, Maze, Query, Route, RouteError, generate, search};

/// The rover problem. A contest input is `R C` and the rows, at most 1001 × 1001, and needs no border.
#[derive(Clone, Copy, Debug, Default)]
pub struct Warehouses;

impl Problem for Warehouses {
    fn validate(&self, input: &[u8]) -> Vec<ContestError> {
        let allowed = [Cell::Wall, Cell::FLOOR, Cell::Start, Cell::Exit, Cell::Hazard];
        map::validate(input, &Legend::rover(), &allowed, |maze| {
            maze.exits().next().is_none().then(|| "there is no input device".into()).into_iter().collect()
        })
    }

    fn pack(&self, seed: u64) -> Result<Vec<Test>, ContestError> {
        let test = |maze: &Maze| {
            let input = format::write(maze, &Legend::rover());
            let case = Solved::new(input.as_bytes())?;
            let twin = search::textbook(maze, &Query::default())?;
            let cost = case.route.as_ref().map(|route| route.replay(maze, &Query::default()));
            ContestError::confirm(cost, twin.map(|route| Ok(route.cost)))?;
            Ok(Test { input, answer: case.answer() })
        };
        generate::pack::warehouses(seed).iter().map(test).collect()
    }

    fn solve(&self, input: &[u8]) -> Result<Box<dyn Case>, ContestError> {
        Ok(Box::new(Solved::new(input)?))
    }

    fn sample(&self, seed: u64, number: u64) -> String {
        map::write(&sample::warehouse(seed, number), &Legend::rover())
    }

    fn simpler(&self, input: &str) -> Vec<String> {
        map::simpler(input, &Legend::rover(), 0)
    }
}

struct Solved {
    maze: Maze,
    route: Option<Route>,
}

impl Solved {
    fn new(input: &[u8]) -> Result<Self, ContestError> {
        let maze = format::read(input, &Legend::rover())?;
        let plan = rover::plan(&maze, &Request::default()).map_err(ContestError::other)?;
        Ok(Self { route: plan.map(|plan| plan.route), maze })
    }

    fn check_line(&self, line: &str, number: usize) -> Result<(), Verdict> {
        let wrong = |reason: String| Err(Verdict::Wrong(reason));
        if line == "-1" {
            let found = |best: &Route| wrong(format!("there is a route of {}, so not -1", moves(best)));
            return self.route.as_ref().map_or(Ok(()), found);
        }
        let malformed =
            || format!("line {number}: {} is neither -1 nor commands such as D, D, R", quote(line));
        let commands = rover::parse_commands(line).ok().ok_or_else(|| Verdict::Malformed(malformed()))?;
        let Some(best) = &self.route else { return wrong("there is no route, so the answer is -1".into()) };
        let given = Route { start: best.start, moves: commands, cost: 0 };
        match given.replay(&self.maze, &Query::default()) {
            Ok(cost) if cost == best.cost => Ok(()),
            Ok(_) => {
                wrong(format!("{}, but the nearest input device takes {}", moves(&given), best.moves.len()))
            }
            Err(RouteError::Barred(number, pos, cell)) => {
                let thing = if cell == Cell::Hazard { "output device" } else { "shelf" };
                wrong(format!("move {number} enters the {thing} at {pos}"))
            }
            Err(RouteError::Unfinished(pos)) => wrong(format!("the route ends at {pos}, on no input device")),
            Err(error) => wrong(error.to_string()),
        }
    }
}

fn moves(route: &Route) -> String {
    counted(route.moves.len(), "move")
}

impl Case for Solved {
    fn answer(&self) -> String {
        self.route.as_ref().map_or_else(|| "-1".into(), |route| rover::write_commands(&route.moves)) + "\n"
    }

    fn picture(&self) -> Option<String> {
        Some(map::rows(&Sheet::new(self.maze.clone(), &Legend::rover()), Some(self.route.as_ref()?)))
    }

    fn check(&self, output: &[u8]) -> Result<Verdict, ContestError> {
        let text = output::text(output);
        let mut lines = Lines::new(&text);
        let outcome = lines.first().and_then(|line| self.check_line(line, lines.number));
        Ok(Verdict::of(outcome.and_then(|()| lines.end())))
    }
}
