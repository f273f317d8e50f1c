//! The scenes of the maze problem.

use keymaze::search::Method;
use keymaze::{Maze, Query, Solver};

use super::board::{self, Board, Setting};
use super::searches::{self, Layers};
use super::words::{self, count, number};
use super::{Panel, Scene, Walk};

impl Scene {
    /// The maze alone, or with the route that `solve` takes.
    pub fn maze(maze: &Maze, query: &Query, with_route: bool) -> anyhow::Result<Self> {
        board::check_size(maze.size())?;
        let (mut walk, mut verdict) = (None, String::new());
        // The solver checks the query's ends, and only a checked end can be put on the board.
        let route = match with_route || query.from.or(query.to).is_some() {
            true => Solver::new(maze).route(query)?,
            false => None,
        };
        let board = Board::new(maze, query, Setting::Maze);
        if with_route {
            walk = route.map(|route| Walk::new(maze, query, &board, &route)).transpose()?;
            verdict = walk.as_ref().map_or_else(|| no_route(maze, query), |walk| Ok(cheapest(walk)))?;
        }
        Ok(Self::new(board, Vec::new(), vec![Panel { walk, ..Panel::default() }], false, verdict))
    }

    /// One search, or with `compare` stage 1's beside it.
    pub fn search(maze: &Maze, query: &Query, method: Method, compare: bool) -> anyhow::Result<Self> {
        let methods = match (compare, method) {
            (false, _) => &[method][..],
            (true, Method::AStar) => &[Method::BreadthFirst, Method::AStar],
            (true, _) => &[Method::BreadthFirst, Method::Dijkstra],
        };
        let recordings = searches::record(maze, query, methods)?;
        let board = Board::new(maze, query, Setting::Maze);
        let by_state = method == Method::AStar;
        let (mut layers, mut panels) = (Layers::default(), Vec::new());
        for (recording, &method) in recordings.into_iter().zip(methods) {
            let walk =
                recording.route.as_ref().map(|route| Walk::new(maze, query, &board, route)).transpose()?;
            panels.push(Panel { walk, ..layers.panel(recording, method, &board, by_state) });
        }
        if compare {
            for (panel, stage) in panels.iter_mut().zip([1, 4]) {
                panel.title = format!("Stage {stage}: {}", panel.title);
            }
        }
        let walks: Vec<_> = panels.iter().filter_map(|panel| panel.walk.as_ref()).collect();
        let verdict = match walks[..] {
            [] => no_route(maze, query)?,
            [blind, priced] => comparison(&board, blind, priced),
            [walk, ..] if method != Method::BreadthFirst => cheapest(walk),
            [walk, ..] => match Solver::new(maze).cost(query)?.filter(|&least| least < walk.cost()) {
                None => cheapest(walk),
                Some(least) => {
                    format!("A shortest route has {}, but the cheapest costs {}.", tally(walk), number(least))
                }
            },
        };
        Ok(Self::new(board, layers.list, panels, by_state, verdict))
    }
}

fn tally(walk: &Walk) -> String {
    format!("{} costing {}", count(walk.steps(), "step"), number(walk.cost()))
}

fn cheapest(walk: &Walk) -> String {
    format!("A cheapest route has {}.", tally(walk))
}

fn no_route(maze: &Maze, query: &Query) -> anyhow::Result<String> {
    Ok(Solver::new(maze).reason(query)?.map(words::paragraph).unwrap_or_default())
}

/// Why the two stages agree or differ.
fn comparison(board: &Board, blind: &Walk, priced: &Walk) -> String {
    let rough_kinds: Vec<_> = board.kinds.iter().filter(|kind| kind.cost > Some(1)).collect();
    let ground = if rough_kinds.iter().all(|kind| kind.name == "mud") { "mud" } else { "rough ground" };
    let rough =
        |walk: &Walk| walk.stops.windows(2).filter(|pair| pair[1].cost - pair[0].cost > 1).count() as u64;
    let why = if rough_kinds.is_empty() {
        "Every step here costs 1, so the fewest steps are also the cheapest.".into()
    } else if blind.cost() == priced.cost() {
        format!(
            "Stage 1 is blind to {ground}, and right only by luck: its route happens to be a cheapest one."
        )
    } else {
        format!(
            "Stage 1 counts steps alone, so it wades through {} of {ground}. Stage 4 counts cost: it enters {} \
             and saves {}.",
            count(rough(blind), "cell"),
            if rough(priced) == 0 { "none".into() } else { number(rough(priced)) },
            number(blind.cost() - priced.cost()),
        )
    };
    format!("Stage 1 finds {}, and stage 4 finds {}. {why}", tally(blind), tally(priced))
}
