//! The cells near a cheapest way, so that keys in many copies do not cost a flood of the whole for each set.
//!
//! One flood from the exits, with every door open, tells for each move what detour it makes. The band grows
//! from the start in order of the detour so far. A route that leaves it has made at least the detour that
//! the band has come to, so if the band's own answer makes no more than that, it is the maze's answer too.

use super::field::Field;
use super::space::{LONGEST_DETOUR, NEVER};
use crate::grid::Pos;
use crate::maze::{Maze, Planes};
use crate::plane::Plane;
use crate::route::Route;

/// The band is tried at one in so many of the open cells. A wider one would save too little.
const SHARES: [u64; 3] = [48, 16, 6];

#[derive(Debug)]
pub struct Band<'a> {
    maze: &'a Maze,
    /// Holds the flood from the exits.
    field: &'a Field<'a>,
    inside: Plane,
    cells: u64,
    /// The cells on the band's edge, by their detour.
    waiting: Vec<Vec<Pos>>,
    /// Every cell with a shorter detour is inside.
    detour: u64,
}

impl<'a> Band<'a> {
    pub fn new(maze: &'a Maze, field: &'a Field<'a>, start: Pos) -> Self {
        let (mut inside, mut waiting) = (Plane::new(maze.size().cols), vec![vec![]; LONGEST_DETOUR as usize]);
        inside.grow(maze.size().rows);
        waiting[0].push(start);
        Self { maze, field, inside, cells: 0, waiting, detour: 0 }
    }

    /// The first route that `solve` finds in a growing band and that is proven the best of all, if any is.
    ///
    /// With every door open the cost is `least`, and the maze has `open_cells`.
    pub fn best_route(
        mut self,
        least: u64,
        open_cells: u64,
        mut solve: impl FnMut(&Maze) -> Option<Route>,
    ) -> Option<Route> {
        let (mut best, mut detour) = (None, NEVER);
        for share in SHARES {
            if self.grow(open_cells / share, detour) {
                best = solve(&self.maze());
                detour = best.as_ref().map_or(NEVER, |route| route.cost - least);
            }
        }
        best.filter(|_| detour <= self.detour)
    }

    /// Grows to so many cells, or until it has every detour shorter than `detour`. False if it gains no cell.
    fn grow(&mut self, cells: u64, detour: u64) -> bool {
        let before = self.cells;
        while self.cells < cells && self.detour < detour.min(LONGEST_DETOUR) {
            let Some(pos) = self.waiting[self.detour as usize].pop() else {
                self.detour += 1;
                continue;
            };
            if self.inside.get(pos) {
                continue;
            }
            self.inside.set(pos);
            self.cells += 1;
            let (open, rest) = (&self.maze.planes().open, self.field.cost_bits(pos));
            for next in self.maze.size().neighbours(pos) {
                if open.get(next)
                    && !self.inside.get(next)
                    && let Some(more) = rest.and_then(|rest| self.field.detour(rest, next))
                    && let Some(waiting) = self.waiting.get_mut((self.detour + more) as usize)
                {
                    waiting.push(next);
                }
            }
        }
        self.cells > before
    }

    /// The maze with wall on all that lies outside the band.
    fn maze(&self) -> Maze {
        let Planes { toll, hazard, marks, .. } = self.maze.planes();
        let marks = marks.iter().copied().filter(|&(pos, _)| self.inside.get(pos)).collect();
        let planes = Planes { open: self.inside.clone(), toll: toll.clone(), hazard: hazard.clone(), marks };
        Maze::from_planes(self.maze.size(), planes).expect("a part of a maze is a maze")
    }
}
