//! Which space suits a maze, by counting its loops.
//!
//! A connected graph has one loop for each edge beyond a tree's. Few loops a cell mean corridors, which
//! shrink to a small graph. Many mean open ground, where a graph would have a node for nearly every cell.
//! Between the two lie rooms and wide corridors, whose loops are all 2 × 2 blocks of floor.

use fearless_simd::{Level, dispatch};

use super::task::Task;

/// Below one loop in so many open cells, the graph is the faster space.
const CELLS_A_LOOP: u64 = 80;
/// The same where several searches share the cost of building the graph, or where a front would be thin.
const CELLS_A_LOOP_AT_BEST: u64 = 14;
/// With a way round for fewer sides of wall than this, an aimed search finds a fairly straight one.
const WALLS_AN_ISLAND: u64 = 400;
const WALLS_AN_ISLAND_WITH_DOORS: u64 = 200;
/// With more cells than this for each side of wall, a front is wide enough even where the way winds.
const CELLS_A_WALL: u64 = 2;
const CELLS_A_WALL_WITH_DOORS: u64 = 4;

/// Counts of a plane's open cells, of their pairs, and of their 2 × 2 blocks.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub cells: u64,
    edges: u64,
    blocks: u64,
}

impl Shape {
    /// Counts `words`, whose rows are `stride` long and end in a spare bit.
    pub fn new(words: &[u64], stride: usize, level: Level) -> Self {
        Self::of_ways([words, words], stride, level)
    }

    /// The same for two planes, whose cells are joined along the rows in one and along the columns in the other.
    ///
    /// Only its loops and nodes mean anything.
    pub fn of_ways(planes: [&[u64]; 2], stride: usize, level: Level) -> Self {
        // A word is counted with the one below and those after both, so the last few get blanks to lie on.
        let tails = planes
            .map(|words| [&words[words.len().saturating_sub(stride + 1)..], &vec![0; stride + 1]].concat());
        let [most, last] =
            [planes, [&tails[0], &tails[1]]].map(|planes| dispatch!(level, _ => Self::count(planes, stride)));
        Self {
            cells: most.cells + last.cells,
            edges: most.edges + last.edges,
            blocks: most.blocks + last.blocks,
        }
    }

    /// Counts all words but the last row and one more.
    #[inline(always)]
    fn count(planes: [&[u64]; 2], stride: usize) -> Self {
        let (mut cells, mut edges, mut blocks) = (0, 0, 0);
        let len = planes[0].len().saturating_sub(stride + 1);
        let from = |plane: usize, first: usize| &planes[plane][first.min(planes[plane].len())..][..len];
        let (across, next) = (from(0, 0), from(0, 1));
        let (here, below, below_next) = (from(1, 0), from(1, stride), from(1, stride + 1));
        for word in 0..len {
            let (upright, sideways) =
                (here[word] & below[word], across[word] & (across[word] >> 1 | next[word] << 63));
            cells += u64::from((here[word] | across[word]).count_ones());
            edges += u64::from(upright.count_ones()) + u64::from(sideways.count_ones());
            blocks +=
                u64::from((upright & (upright >> 1 | (next[word] & below_next[word]) << 63)).count_ones());
        }
        Self { cells, edges, blocks }
    }

    pub fn loops(self) -> u64 {
        self.edges.saturating_sub(self.cells)
    }

    /// About the loops that go round a wall. Pockets of floor count against them, but either is a sign of rubble.
    pub fn islands(self) -> u64 {
        self.loops().abs_diff(self.blocks)
    }

    /// The sides on which an open cell has wall.
    fn walls(self) -> u64 {
        4 * self.cells - 2 * self.edges
    }

    /// About the steps in which a search of the tiles covers it all. Walls make a front thin.
    pub fn flood_work(self) -> u64 {
        self.cells / 8 + self.walls() / 4
    }

    /// The nodes to make room for at first. Room that stays unused can still cost the process a huge page.
    pub fn usual_nodes(self, marks: usize) -> usize {
        self.nodes(marks) - (self.cells / 20) as usize
    }

    /// About how many nodes the graph has, if filling leaves many dead ends.
    pub fn nodes(self, marks: usize) -> usize {
        (2 * self.loops() + self.cells / 16) as usize + marks
    }

    /// Whether it is mostly corridors, loops or none.
    pub fn is_thin(self) -> bool {
        self.loops() * CELLS_A_LOOP_AT_BEST < self.cells
    }

    /// Whether `task`'s graph is small beside a maze of the shape `whole`, of which this is what is left.
    pub fn suits_graph(self, whole: Self, task: &Task) -> bool {
        let is_worth_more = task.locks != 0 || whole.is_thick_tree(task);
        let cells_a_loop = if is_worth_more { CELLS_A_LOOP_AT_BEST } else { CELLS_A_LOOP };
        (self.loops() + task.marks.len() as u64) * cells_a_loop < whole.cells
    }

    /// Whether `task`'s graph is small, or may be once the rooms are worn down.
    pub fn may_suit_graph(self, task: &Task) -> bool {
        self.suits_graph(self, task) || self.is_thick_tree(task)
    }

    /// Whether it is a tree of rooms, or nearly, so that its ways wind.
    fn is_thick_tree(self, task: &Task) -> bool {
        let (islands, walls) = (self.islands(), self.walls());
        let (walls_an_island, cells_a_wall) = match task.locks {
            0 => (WALLS_AN_ISLAND, CELLS_A_WALL),
            _ => (WALLS_AN_ISLAND_WITH_DOORS, CELLS_A_WALL_WITH_DOORS),
        };
        islands * walls_an_island < walls && self.cells < walls * cells_a_wall
    }
}
