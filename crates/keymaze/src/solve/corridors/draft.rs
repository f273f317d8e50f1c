//! The cells that a graph would be made of, and whether it is worth making.

use fearless_simd::{Level, dispatch};

use super::lines::keep_lines;
use super::passages::Passages;
use super::prune::pruned;
use crate::grid::{Direction, Pos, Size};
use crate::maze::Maze;
use crate::solve::shape::Shape;
use crate::solve::task::{Kinds, Task};

/// About what a node takes, over all arrays.
const BYTES_A_NODE: u64 = 64;
/// A larger graph is never built, since the tiles take a fraction of it.
const MOST_BYTES: u64 = 2 << 30;

/// Why no graph is built.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    Slower,
    PastLimit,
}

/// What decides whether a graph is built, and how.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub shape: Shape,
    /// Whether all cheapest ways must survive, and not just one.
    pub every_trail: bool,
    pub memory_limit: u64,
    /// Build it even where the tiles would be faster.
    pub force: bool,
    pub level: Level,
}

/// Whether twice the cost of all cells together fits in 32 bits.
pub fn has_small_costs(maze: &Maze) -> bool {
    2 * maze.planes().dearest() * maze.size().cells() <= u64::from(u32::MAX)
}

fn diagonals(size: Size, pos: Pos) -> impl Iterator<Item = Pos> {
    let corner =
        move |side: usize| size.step(size.step(pos, Direction::ALL[side])?, Direction::ALL[(side + 1) % 4]);
    (0..4).filter_map(corner)
}

#[derive(Debug)]
pub struct Draft {
    pub(super) passages: Passages,
    pub(super) shape: Shape,
}

impl Draft {
    /// What is left of `maze` for `task`, unless the tiles would serve better.
    pub fn new(maze: &Maze, task: &Task, wish: Wish) -> Result<Self, Unfit> {
        let Wish { shape: whole, every_trail, memory_limit, force, level } = wish;
        let is_thin = whole.suits_graph(whole, task);
        let cut_corners = (force || !is_thin && whole.may_suit_graph(maze, task))
            && maze.planes().is_level()
            && !every_trail;
        if !has_small_costs(maze) || !(force || is_thin || cut_corners) {
            return Err(Unfit::Slower);
        }
        let (open, pos) = (&maze.planes().open, |site: usize| task.marks[site].pos);
        let stops = (0..task.marks.len()).filter(|&site| task.is_stop(site)).map(pos);
        let doors = task.doors(if cut_corners { Kinds::MAX } else { 0 }).map(pos);
        let kept: Vec<_> = stops.chain(doors.flat_map(|door| diagonals(maze.size(), door))).collect();
        let prune = |words: &[u64]| {
            let passages = dispatch!(level, simd => pruned(simd, words, open.stride(), &kept, cut_corners));
            let shape = if is_thin { whole } else { Shape::new(&passages.words, open.stride(), level) };
            Self { passages, shape }
        };
        let mut draft = prune(open.words());
        // A hall with ways out all round it has no corner to cut.
        if cut_corners && !draft.shape.suits_graph(whole, task) {
            draft = prune(dispatch!(level, _ => keep_lines(draft.passages, &kept)).inner());
        }
        let bytes = draft.shape.nodes(task.marks.len()) as u64 * BYTES_A_NODE;
        if !force && (!draft.shape.suits_graph(whole, task) || bytes > MOST_BYTES) {
            Err(Unfit::Slower)
        } else if bytes > memory_limit {
            Err(Unfit::PastLimit)
        } else {
            Ok(draft)
        }
    }

    pub fn loops(&self) -> u64 {
        self.shape.loops()
    }
}
