//! What is asked of a maze, and the tries at making one.

use std::ops::RangeInclusive;

use super::cost::Aim;
use super::ends::{self, Spacing};
use super::locks::{self, Flaw};
use super::zones::Zones;
use super::{GenerateError, Layout, MAX_KEYS, Random, check_size, mud, optional, proof};
use crate::{Goal, Maze, Size};

/// The cells that all tries at one maze may take together.
const EFFORT: u64 = 6_000_000;
const TRIES: RangeInclusive<u64> = 16..=2000;

/// What a maze is to be like. Each has walls all round, one start and one exit.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// Odd or even, outer wall included, up to [`MAX_CELLS`](super::MAX_CELLS). The default is 21 × 41.
    pub size: Size,
    /// The look of the walls.
    pub layout: Layout,
    /// From 0 to 1: the share of the spare walls to open, each of which makes a loop.
    pub loops: f64,
    /// From 0 to 1: the share of the floor that is mud. Without [`cost`](Self::cost), it moves nothing else.
    pub mud: f64,
    /// The kinds of key, from `a` on, without any one of which there is no route. Together with the
    /// optional ones, there may be up to [`MAX_KEYS`].
    pub keys: usize,
    /// Further kinds, which open a shortcut or are not worth fetching.
    pub optional_keys: usize,
    /// Whether there is to be no route: for a sealed exit, a key behind its own door or a lock cycle.
    pub unsolvable: bool,
    /// The range in which the least cost is to lie. Seeds spread over it, and the ends come closer to suit.
    pub cost: Option<RangeInclusive<u64>>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            size: Size::new(21, 41),
            layout: Layout::default(),
            loops: 0.0,
            mud: 0.0,
            keys: 0,
            optional_keys: 0,
            unsolvable: false,
            cost: None,
        }
    }
}

impl Recipe {
    /// The maze of this recipe and `seed`, with each promise confirmed by the solver.
    ///
    /// A try takes time linear in cells × kinds of key, and up to 35 bytes a cell (45 with a cost). The
    /// first nearly always succeeds, unless the size is cramped or a cost is asked for. The effort is
    /// bounded: 2,000 tries on a small map, and 16 on a large one.
    pub fn maze(&self, seed: u64) -> Result<Maze, GenerateError> {
        self.check()?;
        let costs = self.cost.as_ref().map(|range| self.possible_part(range)).transpose()?;
        let mut random = Random::new(seed);
        let flaw = self.unsolvable.then(|| Flaw::any(self.keys, &mut random));
        let mut aim = costs.map(|range| Aim::new(range, self.keys, &mut random));
        let budget = (EFFORT / self.size.cells()).clamp(*TRIES.start(), *TRIES.end());
        let mut tries = 0;
        while tries < budget && !(tries >= budget / 4 && aim.as_ref().is_some_and(Aim::is_hopeless)) {
            // At first every key must lie off the way. Half way through the tries, none need.
            let given_up = 2 * tries * self.keys as u64 / budget;
            let detours = self.keys.saturating_sub(given_up as usize);
            let flaw = flaw.map(|flaw| if 4 * tries < 3 * budget { flaw } else { Flaw::SealedExit });
            if let Some(maze) = self.attempt(detours, flaw, aim.as_mut(), &mut Random::new(random.seed()))? {
                return Ok(maze);
            }
            tries += 1;
        }
        Err(match aim.and_then(|aim| aim.nearest) {
            Some(nearest) => GenerateError::CostNotReached { nearest, tries },
            None => GenerateError::Crowded(self.size, tries),
        })
    }

    /// Runs every stage once. The result is `None` unless at least `detours` keys lie off the way.
    fn attempt(
        &self,
        detours: usize,
        flaw: Option<Flaw>,
        aim: Option<&mut Aim>,
        random: &mut Random,
    ) -> Result<Option<Maze>, GenerateError> {
        let reach = aim.as_ref().map(|aim| aim.reach);
        let mut draft = self.layout.draft(self.size, self.loops, random);
        let spacing = Spacing { reach, backyard: detours > 0 };
        let placed = ends::place(&mut draft, spacing, random).and_then(|ends| {
            let mut zones = Zones::new(&draft, ends, reach);
            let keys = locks::place(&mut draft, &mut zones, self.keys, flaw, random)?;
            (keys.detours >= detours).then_some(())?;
            let optional_kinds = locks::kinds().skip(self.keys).take(self.optional_keys);
            optional::place(&mut draft, &mut zones, optional_kinds, random)?;
            Some((zones, keys))
        });
        let Some((zones, keys)) = placed else {
            aim.map(Aim::loosen);
            return Ok(None);
        };
        mud::spread(&mut draft, self.mud, random);
        let first_stop = keys.places.first().copied().unwrap_or(zones.ends.exit);
        let maze = match aim {
            Some(aim) => aim.settle(draft, &zones, first_stop, random)?,
            None => Some(draft.to_maze()),
        };
        let Some(maze) = maze else { return Ok(None) };
        let proven = if self.unsolvable {
            !proof::is_possible(&maze, Goal::Exit)?
        } else {
            proof::keys_are_sound(&maze, locks::kinds().take(self.keys).collect())?
        };
        Ok(proven.then_some(maze))
    }

    /// Refuses what no number of tries could give.
    fn check(&self) -> Result<(), GenerateError> {
        let size = self.size;
        check_size(size)?;
        for (name, share) in [("loops", self.loops), ("mud", self.mud)] {
            (0.0..=1.0).contains(&share).ok_or(GenerateError::Share(name, share))?;
        }
        let kinds = self.keys.saturating_add(self.optional_keys);
        if kinds > MAX_KEYS {
            return Err(GenerateError::TooManyKeys(kinds));
        }
        let room = self.room();
        let (needed, things) = match (kinds as u64, self.unsolvable) {
            (0, false) => (2, "the start and the exit"),
            (0, true) => (3, "the start, the exit and a wall between them"),
            (kinds, _) => (2 + 2 * kinds, "the start, the exit, the keys and their doors"),
        };
        if room < needed {
            return Err(GenerateError::TooSmall { size, room, needed, things });
        }
        Ok(())
    }

    /// The cells inside the outer wall.
    fn room(&self) -> u64 {
        Size::new(self.size.rows.saturating_sub(2), self.size.cols.saturating_sub(2)).cells()
    }

    /// The costs in `range` that a maze of this recipe could have. It is refused if there is none.
    fn possible_part(&self, range: &RangeInclusive<u64>) -> Result<RangeInclusive<u64>, GenerateError> {
        let (min, max, kinds) = (*range.start(), *range.end(), self.keys + self.optional_keys);
        // A cheapest route enters each needed key and door, and no cell twice between one key and the next.
        let least = 2 * self.keys as u64 + 1;
        let most = (self.room() - 1) * (kinds as u64 + 1) * if self.mud > 0.0 { 3 } else { 1 };
        if self.unsolvable {
            Err(GenerateError::CostOfUnsolvable)
        } else if min > max {
            Err(GenerateError::EmptyRange(min, max))
        } else if max < least || min > most {
            Err(GenerateError::CostOutOfReach(least, most))
        } else {
            Ok(min.max(least)..=max.min(most))
        }
    }
}
