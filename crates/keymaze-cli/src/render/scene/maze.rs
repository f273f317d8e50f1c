//! The scenes of the maze problem.

use std::collections::BTreeSet;

use keymaze::search::Method;
use keymaze::{Maze, Obstacle, Place, Query, Solver};

use super::board::{self, Board, Setting};
use super::comparison::comparison;
use super::searches::{self, Layers};
use super::words::{self, number, tally};
use super::{Panel, Scene, Walk};

impl Scene {
    /// The maze alone, or with the route that `solve` takes.
    pub fn maze(maze: &Maze, query: &Query, with_route: bool) -> anyhow::Result<Self> {
        board::check_size(maze.size())?;
        // The solver checks the query's ends, and only a checked end can be put on the board.
        let route = match with_route || query.from.or(query.to).is_some() {
            true => Solver::new(maze).route(query)?,
            false => None,
        };
        let board = Board::new(maze, query, Setting::Maze);
        let walk =
            route.filter(|_| with_route).map(|route| Walk::new(maze, query, &board, &route)).transpose()?;
        let verdict = walk.as_ref().map(cheapest).unwrap_or_default();
        let scene = Self::new(board, Vec::new(), vec![Panel { walk, ..Panel::default() }], false, verdict);
        if with_route { scene.with_reason(maze, query) } else { Ok(scene) }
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
            [] => String::new(),
            [blind, priced] => comparison(&board, blind, priced, maze, query, panels[0].events.len())?,
            [walk, ..] if method != Method::BreadthFirst => cheapest(walk),
            [walk, ..] => match Solver::new(maze).cost(query)?.filter(|&least| least < walk.cost()) {
                None => cheapest(walk),
                Some(least) => {
                    format!("A shortest route has {}, but the cheapest costs {}.", tally(walk), number(least))
                }
            },
        };
        Self::new(board, layers.list, panels, by_state, verdict).with_reason(maze, query)
    }

    /// If there is no route, says why, and blames each place that is named.
    fn with_reason(self, maze: &Maze, query: &Query) -> anyhow::Result<Self> {
        let reason = if self.panels[0].walk.is_none() { Solver::new(maze).reason(query)? } else { None };
        let Some(reason) = reason else { return Ok(self) };
        let pos = |(Place::Exit(pos) | Place::Key(pos, _))| pos;
        let links = reason.obstacles.iter().flat_map(|&obstacle| match obstacle {
            Obstacle::WalledOff(place) => vec![pos(place)],
            Obstacle::Behind(place, door, _) => vec![pos(place), door],
            Obstacle::NoKey(door, _) => vec![door],
        });
        let named: BTreeSet<_> = links.chain(reason.keys_out_of_reach.iter().map(|&(pos, _)| pos)).collect();
        let blamed = named.into_iter().map(|pos| maze.size().index(pos)).collect();
        Ok(Self { verdict: words::paragraph(reason), blamed, ..self })
    }
}

fn cheapest(walk: &Walk) -> String {
    format!("A cheapest route has {}.", tally(walk))
}
