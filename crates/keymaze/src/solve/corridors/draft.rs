//! The cells that a graph would be made of, and whether it is worth making.

use fearless_simd::{Level, dispatch};

use super::lines::keep_lines;
use super::passages::{Passages, Ways};
use super::prune::pruned;
use crate::grid::{Direction, Pos, Size};
use crate::maze::Maze;
use crate::plane::Plane;
use crate::solve::shape::Shape;
use crate::solve::task::{Kinds, Task};

/// About what a node takes, over all arrays.
const BYTES_A_NODE: u64 = 64;
/// A larger graph is never built, since the tiles take a fraction of it.
const MOST_BYTES: u64 = 2 << 30;

/// With a shore in fewer cells than this, cutting corners would soon stall.
const CELLS_A_SHORE: u64 = 64;
/// With a dead end in fewer cells than this, filling them spares the tiles more than it takes.
const CELLS_A_DEAD_END: u64 = 100;
/// They are counted in one word of so many.
const SAMPLE: usize = 37;

/// Why no graph is built.
#[derive(Debug)]
pub enum Unfit {
    Slower,
    /// Slower too, but the tiles need only these cells.
    Worn(Plane),
    PastLimit,
}

/// What decides whether a graph is built, and how.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub shape: Shape,
    /// Whether all cheapest ways must survive, and not just one.
    pub every_trail: bool,
    /// Whether the exit is near, so that a search may well end early.
    pub is_near: bool,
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

/// The cells that may be cheaper than one diagonally opposite, so that a way through them cannot take that one.
#[inline(always)]
fn shores(maze: &Maze) -> Plane {
    let (open, mut shores) = (&maze.planes().open, Plane::new(maze.size().cols));
    for (_, digit) in maze.planes().toll_digits() {
        let (stride, mut dear) = (open.stride(), Passages::closed(open.stride(), open.words().len()));
        dear.inner().copy_from_slice(digit.words());
        shores.grow(maze.size().rows);
        for (open, row) in open.words().chunks_exact(stride).zip(0..) {
            let (dear, shores) = (dear.around(row as usize, stride), shores.row_mut(row));
            for (word, (shore, open)) in shores.iter_mut().zip(open).enumerate() {
                let (above, below) = (dear.up.sides(word), dear.down.sides(word));
                *shore |= open & !dear.here.words[word] & (above.0 | above.1 | below.0 | below.1);
            }
        }
    }
    shores
}

/// Whether a sample of `open` has many cells with a single neighbour.
fn has_dead_ends(open: &Plane) -> bool {
    let (words, stride, mut cells, mut ends) = (open.words(), open.stride(), 0, 0);
    for rows in words.windows(2 * stride + 1).step_by(SAMPLE) {
        let (up, here, down) = (rows[0], rows[stride], rows[2 * stride]);
        // A word's first and last cell count as having a neighbour beyond it.
        let (left, right) = (here << 1 | 1, here >> 1 | 1 << 63);
        ends += u64::from((here & (up ^ down ^ left ^ right) & !(up & down | left & right)).count_ones());
        cells += u64::from(here.count_ones());
    }
    ends * CELLS_A_DEAD_END > cells
}

#[derive(Debug)]
pub struct Draft {
    pub(super) ways: Ways,
    pub(super) shape: Shape,
}

impl Draft {
    /// What is left of `maze` for `task`, unless the tiles would serve better.
    pub fn new(maze: &Maze, task: &Task, wish: Wish) -> Result<Self, Unfit> {
        let Wish { shape: whole, every_trail, is_near, memory_limit, force, level } = wish;
        if !has_small_costs(maze) || !(force || whole.may_suit_graph(task)) {
            return Err(Unfit::Slower);
        }
        let (open, pos) = (&maze.planes().open, |site: usize| task.marks[site].pos);
        let mut kept: Vec<_> = (0..task.marks.len()).filter(|&site| task.is_stop(site)).map(pos).collect();
        let is_thin = whole.suits_graph(whole, task);
        let shores = (!every_trail && (force || !is_thin)).then(|| dispatch!(level, _ => shores(maze)));
        let shores = shores
            .filter(|shores| force || dispatch!(level, _ => shores.count()) * CELLS_A_SHORE <= whole.cells);
        let cut_corners = shores.is_some();
        if let Some(shores) = shores {
            kept.extend(shores.positions());
            kept.extend(task.doors(Kinds::MAX).flat_map(|door| diagonals(maze.size(), pos(door))));
        }
        let may_become_graph = force || is_thin || cut_corners;
        if !may_become_graph && !has_dead_ends(open) {
            return Err(Unfit::Slower);
        }
        let across = dispatch!(level, simd => pruned(simd, open.words(), open.stride(), &kept, cut_corners));
        let ways = Ways { across, upright: None };
        if !may_become_graph {
            return Err(Unfit::Worn(ways.cells()));
        }
        let measure = |ways: Ways| {
            let shape = || Shape::of_ways([&ways.across.words, &ways.upright().words], open.stride(), level);
            Self { shape: if is_thin { whole } else { shape() }, ways }
        };
        let mut draft = measure(ways);
        // A level hall or a wide corridor, with ways out all round it, has no corner to cut.
        if cut_corners && !draft.shape.suits_graph(whole, task) {
            // Among walls alone, a textbook search would find a near exit before the lines were swept.
            if maze.planes().is_level() && (force || !(is_near && task.is_plain())) {
                draft = measure(dispatch!(level, _ => keep_lines(draft.ways.across, &kept)));
            } else if !force {
                return Err(Unfit::Worn(draft.cells()));
            }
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

    /// The cells that are left.
    pub fn cells(&self) -> Plane {
        self.ways.cells()
    }

    pub fn loops(&self) -> u64 {
        self.shape.loops()
    }
}
