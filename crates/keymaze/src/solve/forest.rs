//! Costs between any two cells of a maze without loops, in a few steps each.
//!
//! Peeling dead ends cell by cell turns them into trees. Within a tree there is one way between two
//! cells, through their lowest common ancestor, and heavy paths find that in a logarithmic number of jumps.

use crate::grid::{Direction, Pos, Size};
use crate::maze::Maze;

pub const BYTES_A_CELL: u64 = 32;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// A root is its own parent.
    parent: u32,
    /// The highest cell of its heavy path.
    top: u32,
    /// The cost from its root, which is not paid for.
    depth: u32,
}

#[derive(Debug)]
pub struct Forest {
    size: Size,
    nodes: Vec<Node>,
}

impl Forest {
    /// The cost of all of the maze's cells together must fit in 32 bits.
    pub fn new(maze: &Maze) -> Self {
        let size = maze.size();
        let costs = maze.to_grid();
        let costs: Vec<u8> = costs.values().iter().map(|cell| cell.cost().unwrap_or(0)).collect();
        let steps = Direction::ALL.map(Direction::delta).map(|(down, right)| down * size.cols as i32 + right);
        let open_sides = |pos: Pos| {
            let open =
                |side: Direction| size.step(pos, side).is_some_and(|next| costs[size.index(next)] != 0);
            let sides = Direction::ALL.map(|side| u8::from(open(side)) << side as u8);
            sides.into_iter().sum::<u8>() * u8::from(costs[size.index(pos)] != 0)
        };
        let mut sides: Vec<u8> = size.positions().map(open_sides).collect();

        let mut nodes: Vec<Node> =
            (0..sides.len() as u32).map(|cell| Node { parent: cell, top: cell, depth: 0 }).collect();
        let (mut peeled, mut weights) = (Vec::new(), vec![1u32; sides.len()]);
        for mut cell in 0..sides.len() {
            while sides[cell].is_power_of_two() {
                let side = std::mem::take(&mut sides[cell]).trailing_zeros() as usize;
                let parent = cell.wrapping_add_signed(steps[side] as isize);
                sides[parent] &= !(1 << (side ^ 2));
                weights[parent] += weights[cell];
                nodes[cell].parent = parent as u32;
                peeled.push(cell as u32);
                cell = parent;
            }
        }
        for cell in peeled.into_iter().rev().map(|cell| cell as usize) {
            let parent = nodes[cell].parent as usize;
            nodes[cell].depth = nodes[parent].depth + u32::from(costs[cell]);
            if 2 * weights[cell] >= weights[parent] {
                nodes[cell].top = nodes[parent].top;
            }
        }
        Self { size, nodes }
    }

    /// The least cost from one open cell to another, if they hang on the same tree.
    pub fn cost(&self, maze: &Maze, from: Pos, to: Pos) -> Option<u64> {
        let node = |cell: u32| self.nodes[cell as usize];
        let ends = [from, to].map(|pos| self.size.index(pos) as u32);
        let [mut low, mut high] = ends;
        while node(low).top != node(high).top {
            if node(node(low).top).depth < node(node(high).top).depth {
                std::mem::swap(&mut low, &mut high);
            }
            let top = node(low).top;
            low = Some(node(top).parent).filter(|&parent| parent != top)?;
        }
        let fork = if node(low).depth < node(high).depth { low } else { high };
        let below: u64 = ends.into_iter().map(|end| u64::from(node(end).depth - node(fork).depth)).sum();
        let cost = |pos: Pos| maze.terrain(pos).cost().map(u64::from);
        Some(below + cost(self.size.pos(fork as usize))? - cost(from)?)
    }
}
