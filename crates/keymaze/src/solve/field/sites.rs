//! A task's marks on the tiles, so that a cell's site is quickly found, however many there are.

use super::tile::Tile;
use super::tiles::Tiles;
use crate::grid::Pos;
use crate::solve::task::{Site, Task};

#[derive(Debug)]
pub struct Sites<'a> {
    task: &'a Task,
    pub marked: Vec<Tile>,
    /// By row, up to the last that has marks: its first site. Then the number of sites.
    first: Vec<u32>,
}

impl<'a> Sites<'a> {
    pub fn new(tiles: &Tiles, task: &'a Task) -> Self {
        let (mut marked, mut first) = (tiles.blank(), Vec::new());
        for (mark, site) in task.marks.iter().zip(0..) {
            tiles.place(mark.pos).put(&mut marked, true);
            first.resize(mark.pos.row as usize + 1, site);
        }
        first.push(task.marks.len() as u32);
        Self { task, marked, first }
    }

    /// The site of a cell that is marked.
    pub fn at(&self, pos: Pos) -> Site {
        let [first, end] = [0, 1].map(|next| self.first[pos.row as usize + next] as usize);
        first + self.task.marks[first..end].partition_point(|mark| mark.pos.col < pos.col)
    }

    /// The site of a cell, if it has one.
    #[inline(always)]
    pub fn get(&self, tiles: &Tiles, pos: Pos) -> Option<Site> {
        tiles.place(pos).is_in(&self.marked).then(|| self.at(pos))
    }
}
