//! Answers that lie round the start, in time for that part alone.
//!
//! A graph is built of the whole maze, and a plan measures legs all over it, while a textbook search stops as soon
//! as it comes to the exit or runs out of cells. So such a search goes first, in tiles, for a share of the time
//! that it may save. The share shrinks to nothing as the exit lies farther off. A far exit may still be out of
//! reach, so each dearer step of preparing is also preceded by a longer look for an `enclosure`.

use fearless_simd::dispatch;

use super::Solver;
use super::corridors::Draft;
use super::enclosure;
use super::field::{self, Tiles};
use super::pipeline::{Answer, on_trial};
use super::plan::Outlook;
use super::space::Space;
use super::task::{Kinds, Task};
use crate::grid::Size;
use crate::plane::Plane;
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

/// A look for an enclosure visits one word for so many cells: before tiles are made, and before a draft.
const CELLS_A_VISIT_BEFORE_TILES: u64 = 1000;
const CELLS_A_VISIT_BEFORE_DRAFT: u64 = 450;
/// Before a graph is made, it visits one word for so many of the cells that its draft has left.
const CELLS_A_VISIT_BEFORE_GRAPH: u64 = 80;
/// Among walls alone, a textbook search covers so many times the cells while a graph is built, so a look must too.
const HASTE_AMONG_WALLS: u64 = 6;
/// Fewer visits than this would find no more than a stroll does.
const LEAST_VISITS: u64 = 50;

/// From 1 for a near exit, to 0 for one in the far corner or for none.
fn nearness(size: Size, errand: &Errand) -> f64 {
    let moves = errand.exits.iter().map(|exit| exit.manhattan(errand.start)).min();
    moves.map_or(0.0, |moves| {
        ((1.0 - f64::from(moves) / f64::from(size.rows + size.cols)) / (1.0 - NEAR)).min(1.0)
    })
}

/// Whether an exit is near enough that a textbook search may well end early.
pub fn is_near(size: Size, errand: &Errand) -> bool {
    nearness(size, errand) > 0.5
}

impl Solver<'_> {
    /// The answer, if it lies round the start.
    pub(super) fn nearby(&mut self, task: &Task, errand: &Errand, with_moves: bool) -> Option<Answer> {
        let (size, shape, effort) = (self.maze.size(), self.shape(), self.effort(task, errand));
        // Cutting corners makes a draft twice as dear.
        let visits = size.cells() / CELLS_A_VISIT_BEFORE_DRAFT * if shape.is_thin() { 1 } else { 2 };
        if shape.may_suit_graph(task)
            && visits > effort.unwrap_or(0)
            && self.is_shut_in(&self.maze.planes().open, task.locks, errand, visits)
        {
            return Some(Ok(None));
        }
        self.search_within(task, errand, effort?, with_moves)
    }

    /// The steps to spend on a search from the start, if any.
    fn effort(&mut self, task: &Task, errand: &Errand) -> Option<u64> {
        if !errand.query.ends_at_exit() || errand.query.order.is_some() {
            return None;
        }
        let (size, shape) = (self.maze.size(), self.shape());
        let nearness = nearness(size, errand);
        // Without doors, rooms are either worn down or left to the tiles.
        let loops = if task.is_plain() { shape.islands() } else { shape.loops() };
        let stake =
            (SHARE_OF_A_TREE + (2 * loops * CELLS_A_CHEAP_LOOP) as f64 / size.cells() as f64).min(1.0);
        let effort = (shape.flood_work() as f64 * SHARE * stake * nearness * nearness) as u64;
        let price = LEAST_EFFORT.max(Tiles::count(size) + self.maze.planes().marks.len() as u64);
        // A plain task's search of the tiles ends as early by itself.
        let is_worth_it = effort >= price && (!task.is_plain() || shape.may_suit_graph(task));
        self.choices.effort.or(is_worth_it.then_some(effort))
    }

    /// The answer, if searching each set of keys from the start finds it within `effort`.
    fn search_within(
        &mut self,
        task: &Task,
        errand: &Errand,
        effort: u64,
        with_moves: bool,
    ) -> Option<Answer> {
        let limit = errand.query.memory_limit;
        if field::bytes(self.maze) > limit {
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

    pub(super) fn is_shut_in_before_tiles(&self, errand: &Errand) -> bool {
        let visits = self.maze.size().cells() / CELLS_A_VISIT_BEFORE_TILES;
        self.is_shut_in(&self.maze.planes().open, Kinds::MAX, errand, visits)
    }

    /// Looks for a share of the time that the graph of `draft` would take.
    pub(super) fn is_shut_in_before_graph(&self, task: &Task, errand: &Errand, draft: &Draft) -> bool {
        let (open, cells) = (draft.cells(), self.maze.size().cells());
        let dear_loops = draft.loops().saturating_sub(cells / CELLS_A_CHEAP_LOOP);
        let is_bare = task.is_plain() && self.maze.planes().is_level();
        let visits = dispatch!(self.choices.level, _ => open.count()) / CELLS_A_VISIT_BEFORE_GRAPH;
        let visits = visits.max(dear_loops * if is_bare { HASTE_AMONG_WALLS } else { 1 });
        self.is_shut_in(&open, task.locks, errand, visits)
    }

    fn is_shut_in(&self, open: &Plane, locks: Kinds, errand: &Errand, visits: u64) -> bool {
        self.choices.looks_first
            && visits >= LEAST_VISITS
            && enclosure::is_shut_in(self.maze, open, locks, errand, visits)
    }
}
