//! Answers that lie round the start, in time for that part alone.
//!
//! A graph is built of the whole maze, and a plan measures legs all over it, while a textbook search stops as soon
//! as it comes to the exit or runs out of cells. So such a search goes first, in tiles, for a share of the time
//! that it may save. The share shrinks to nothing as the exit lies farther off.

use super::Solver;
use super::corridors::Draft;
use super::field::{self, Tiles};
use super::pipeline::{Answer, on_trial};
use super::plan::Outlook;
use super::space::Space;
use super::task::Task;
use crate::grid::Size;
use crate::query::{Errand, SolveError};
use crate::route::Route;

/// The search gets at most this share of the steps that cover the maze.
const SHARE: f64 = 0.4;
/// Of that, a maze without loops gets this share, since its graph is quickly built. One with dear loops gets all.
const SHARE_OF_A_TREE: f64 = 0.15;
/// An exit is near, up to this share of the way between far corners.
const NEAR: f64 = 0.25;
/// Fewer steps than this are not worth making tiles for.
const LEAST_EFFORT: u64 = 3000;
/// With at most one loop in so many cells, a graph takes about as long to build as the maze took to read.
const CELLS_A_CHEAP_LOOP: u64 = 256;

/// From 1 for a near exit, to 0 for one in the far corner or for none.
pub fn nearness(size: Size, errand: &Errand) -> f64 {
    let moves = errand.exits.iter().map(|exit| exit.manhattan(errand.start)).min();
    moves.map_or(0.0, |moves| {
        ((1.0 - f64::from(moves) / f64::from(size.rows + size.cols)) / (1.0 - NEAR)).min(1.0)
    })
}

impl Solver<'_> {
    /// The steps to spend round the start, if any.
    pub(super) fn effort_nearby(&mut self, errand: &Errand) -> Option<u64> {
        let (maze, query) = (self.maze, errand.query);
        if !query.ends_at_exit() || query.order.is_some() {
            return None;
        }
        let (size, shape) = (maze.size(), self.shape());
        let nearness = nearness(size, errand);
        let is_bare = maze.doors().next().is_none();
        let loops = if is_bare { shape.islands() } else { shape.loops() };
        let stake =
            (SHARE_OF_A_TREE + (2 * loops * CELLS_A_CHEAP_LOOP) as f64 / size.cells() as f64).min(1.0);
        let effort = (shape.flood_work() as f64 * SHARE * stake * nearness * nearness) as u64;
        let price = LEAST_EFFORT.max(Tiles::count(size) + maze.planes().marks.len() as u64);
        self.choices.effort.or((effort >= price).then_some(effort))
    }

    /// The answer, if searching each set of keys from the start finds it within `effort`.
    pub(super) fn nearby(
        &mut self,
        task: &Task,
        errand: &Errand,
        effort: u64,
        with_moves: bool,
    ) -> Option<Answer> {
        let limit = errand.query.memory_limit;
        if task.is_plain() && self.choices.effort.is_none() && !self.shape().may_suit_graph(task) {
            // The search of the tiles that follows ends as early.
            return None;
        } else if field::bytes(self.maze) > limit {
            // Going on could find another route than a higher limit would.
            return with_moves.then_some(Err(SolveError::MemoryLimit(limit)));
        }
        let outlook = Outlook::blind(task, on_trial(self.maze, errand.query).memory_limit);
        let mut field = self.field(task);
        let walk = outlook.best_walk_within(&mut field, effort, with_moves);
        let route = walk.map(|walk| {
            Ok(walk.map(|walk| Route { start: errand.start, moves: walk.moves(&field), cost: walk.cost }))
        });
        self.work += field.work();
        route
    }

    /// Whether a fill from the start shows that there is no route, in a share of the time that `draft` would take.
    pub(super) fn is_shut_in(&mut self, task: &Task, draft: &Draft, memory_limit: u64) -> bool {
        let dear_loops = draft.loops().saturating_sub(self.maze.size().cells() / CELLS_A_CHEAP_LOOP);
        // Among walls alone, the search to keep up with is several times as quick.
        let effort = dear_loops * if task.is_plain() && self.maze.planes().is_level() { 12 } else { 1 };
        let usual = (effort >= LEAST_EFFORT).then_some(effort);
        let Some(effort) = self.choices.effort.or(usual).filter(|_| field::bytes(self.maze) <= memory_limit)
        else {
            return false;
        };
        let mut field = self.field(task);
        let zones = field.zones_within(0, effort);
        self.work += field.work();
        zones.is_some_and(|zones| task.wanted & !zones.reach(task).kinds != 0)
    }
}
