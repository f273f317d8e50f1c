//! A contestant's view: rows of bytes, a right solver, and the ways to get it wrong.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use keymaze::Maze;
use keymaze::format::{self, Legend};

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<u8>,
}

/// What entering a symbol with some keys costs and leaves in hand, or `None` if it is barred.
pub type Rule<'a> = &'a dyn Fn(u8, u32) -> Option<(u64, u32)>;

pub fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_lowercase() - b'a')
}

pub fn right(symbol: u8, keys: u32) -> Option<(u64, u32)> {
    match symbol {
        b'#' => None,
        b'~' => Some((3, keys)),
        b'.' | b'S' | b'E' => Some((1, keys)),
        b'a'..=b'z' => Some((1, keys | bit(symbol))),
        _ => (keys & bit(symbol) != 0).then_some((1, keys)),
    }
}

impl Map {
    pub fn parse(text: &str) -> Self {
        let (header, body) = text.split_once('\n').unwrap();
        let (rows, cols) = header.split_once(' ').unwrap();
        let (rows, cols) = (rows.parse().unwrap(), cols.parse().unwrap());
        assert!(
            body.ends_with('\n') && body.lines().count() == rows && body.lines().all(|row| row.len() == cols)
        );
        Self { rows, cols, cells: body.bytes().filter(|&byte| byte != b'\n').collect() }
    }

    pub fn maze(maze: &Maze) -> Self {
        Self::parse(&format::write(maze, &Legend::maze()))
    }

    pub fn warehouse(maze: &Maze) -> Self {
        Self::parse(&format::write(maze, &Legend::rover()))
    }

    /// The map with the symbols of `from` replaced by `to`.
    pub fn with(&self, from: &[u8], to: u8) -> Self {
        Self {
            cells: self.cells.iter().map(|&cell| if from.contains(&cell) { to } else { cell }).collect(),
            ..*self
        }
    }

    pub fn places(&self, symbol: u8) -> Vec<usize> {
        (0..self.cells.len()).filter(|&at| self.cells[at] == symbol).collect()
    }

    pub fn count(&self, symbol: u8) -> usize {
        self.places(symbol).len()
    }

    pub fn manhattan(&self, one: usize, other: usize) -> usize {
        (one / self.cols).abs_diff(other / self.cols) + (one % self.cols).abs_diff(other % self.cols)
    }

    /// The cell down, right, up or left (0 to 3) of `at`, unless it is a wall or off the map.
    pub fn step(&self, at: usize, side: usize) -> Option<usize> {
        let (row, col) = (at / self.cols, at % self.cols);
        let (row, col) =
            [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))][side];
        (row < self.rows && col < self.cols)
            .then(|| row * self.cols + col)
            .filter(|&next| self.cells[next] != b'#')
    }

    pub fn ways(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..4).filter_map(move |side| self.step(at, side))
    }

    pub fn is_walled(&self) -> bool {
        let on_border = |at: usize| {
            [0, self.rows - 1].contains(&(at / self.cols)) || [0, self.cols - 1].contains(&(at % self.cols))
        };
        (0..self.cells.len()).all(|at| !on_border(at) || self.cells[at] == b'#')
    }

    /// The number of independent loops, if the open cells are connected: links less cells, plus one.
    pub fn loops(&self) -> usize {
        let open = || (0..self.cells.len()).filter(|&at| self.cells[at] != b'#');
        open().map(|at| self.ways(at).count()).sum::<usize>() / 2 + 1 - open().count()
    }

    /// The cost at which a search in order of steps first meets each cell, with every door open.
    pub fn flood(&self, from: usize) -> Vec<Option<u64>> {
        let (mut costs, mut queue) = (vec![None; self.cells.len()], VecDeque::from([(from, 0)]));
        costs[from] = Some(0);
        while let Some((at, cost)) = queue.pop_front() {
            for next in self.ways(at) {
                if costs[next].is_none() {
                    let cost = cost + right(self.cells[next], !0).unwrap().0;
                    costs[next] = Some(cost);
                    queue.push_back((next, cost));
                }
            }
        }
        costs
    }

    pub fn answer(&self) -> Option<u64> {
        self.search(&right, !0, 0)
    }

    /// Dijkstra's search, whose visited mark knows only the keys in `marked`, to an exit with `wanted` keys.
    pub fn search(&self, rule: Rule, marked: u32, wanted: u32) -> Option<u64> {
        let mut seen = rustc_hash::FxHashMap::<u32, Vec<bool>>::default();
        let mut queue = BinaryHeap::from([Reverse((0, *self.places(b'S').first()?, 0))]);
        while let Some(Reverse((cost, at, keys))) = queue.pop() {
            let seen = seen.entry(keys & marked).or_insert_with(|| vec![false; self.cells.len()]);
            if std::mem::replace(&mut seen[at], true) {
                continue;
            }
            if self.cells[at] == b'E' && keys & wanted == wanted {
                return Some(cost);
            }
            for next in self.ways(at) {
                if let Some((entry, held)) =
                    rule(self.cells[next], keys).filter(|&(_, held)| held != keys || !seen[next])
                {
                    queue.push(Reverse((cost + entry, next, held)));
                }
            }
        }
        None
    }

    /// The length of the first route that a depth-first search finds. It marks a cell when it stacks it, or
    /// else when it enters it, as recursion does.
    pub fn depth_first(&self, order: [usize; 4], marks_early: bool) -> Option<u64> {
        let (mut seen, mut stack) = (vec![false; self.cells.len()], vec![(self.places(b'S')[0], 0)]);
        while let Some((at, steps)) = stack.pop() {
            if self.cells[at] == b'E' {
                return Some(steps);
            }
            if std::mem::replace(&mut seen[at], true) && !marks_early {
                continue;
            }
            for next in order.into_iter().filter_map(|side| self.step(at, side)) {
                if !seen[next] {
                    seen[next] = marks_early;
                    stack.push((next, steps + 1));
                }
            }
        }
        None
    }
}
