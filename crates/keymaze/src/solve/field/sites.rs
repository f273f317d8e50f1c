//! A task's marks on the tiles, so that a cell's site is found without a search, however many there are.

use super::tiles::Tiles;
use crate::solve::task::{Site, Task};

#[derive(Debug, Default)]
pub struct Sites {
    /// By tile: the marked cells.
    pub marked: Vec<u64>,
    /// By tile that has marks: where they begin in `sites`, plus one.
    first: Vec<u32>,
    sites: Vec<u32>,
}

impl Sites {
    pub fn new(tiles: &Tiles, task: &Task) -> Self {
        let cells = || task.marks.iter().map(|mark| mark.pos);
        let marked = tiles.with_cells(cells());
        let mut index = Self { first: vec![0; marked.len()], sites: vec![0; task.marks.len()], marked };
        let mut taken = 0;
        for ((tile, bit), site) in cells().map(|pos| tiles.place(pos)).zip(0..) {
            if index.first[tile] == 0 {
                index.first[tile] = taken + 1;
                taken += index.marked[tile].count_ones();
            }
            let slot = index.slot(tile, bit);
            index.sites[slot] = site;
        }
        index
    }

    #[inline(always)]
    fn slot(&self, tile: usize, bit: u64) -> usize {
        (self.first[tile] - 1 + (self.marked[tile] & (bit - 1)).count_ones()) as usize
    }

    /// The site of a cell that is marked.
    #[inline(always)]
    pub fn at(&self, tile: usize, bit: u64) -> Site {
        self.sites[self.slot(tile, bit)] as Site
    }

    /// The site of a cell, if it has one.
    #[inline(always)]
    pub fn get(&self, (tile, bit): (usize, u64)) -> Option<Site> {
        self.marked.get(tile).is_some_and(|marks| marks & bit != 0).then(|| self.at(tile, bit))
    }
}
