//! Every goal in one form: from a start, collect some kinds of thing, and perhaps come home.
//!
//! An exit to visit is a key that opens nothing. "Any exit" is one kind with many copies.

use crate::grid::Pos;
use crate::maze::Maze;
use crate::query::{Errand, Goal};
use crate::rules::{Cell, Key};

/// A set of kinds: the 26 keys, and then the exits.
pub type Kinds = u64;

/// A place in [`Task::marks`].
pub type Site = usize;

/// The kind of the first exit, or of all exits where any will do.
pub const EXIT: Kinds = 1 << Key::KINDS;

/// A cell that matters to a task.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub pos: Pos,
    /// What entering it costs.
    pub cost: u8,
    /// What standing on it gives.
    pub gives: Kinds,
    /// What entering it needs.
    pub door: Kinds,
}

#[derive(Debug)]
pub struct Task {
    /// In order of position.
    pub marks: Vec<Mark>,
    pub start: Site,
    /// The kinds that the goal demands.
    pub wanted: Kinds,
    /// The kinds that have a door.
    pub locks: Kinds,
    /// Whether the route must end on the start.
    pub round_trip: bool,
}

fn kind(key: Key) -> Kinds {
    1 << key.index()
}

impl Task {
    /// The task of `errand`, without the keys that open nothing and are not asked for.
    pub fn new(maze: &Maze, errand: &Errand) -> Self {
        Self::select(maze, errand, 0, 0)
    }

    /// The task of `errand`, with every key.
    pub fn with_all_keys(maze: &Maze, errand: &Errand) -> Self {
        Self::select(maze, errand, Kinds::MAX, 0)
    }

    /// The task of an errand that asks for no keys, as if the keys and doors of `kinds` were floor.
    pub fn ignoring(maze: &Maze, errand: &Errand, kinds: Kinds) -> Self {
        Self::select(maze, errand, 0, kinds)
    }

    fn select(maze: &Maze, errand: &Errand, kept: Kinds, ignored: Kinds) -> Self {
        let locks = maze.doors().fold(0, |locks, (_, key)| locks | kind(key)) & !ignored;
        let useful = kept | locks | Kinds::from(errand.wanted_keys.bits());
        let mut marks: Vec<_> = (maze.planes().marks.iter())
            .filter_map(|&(pos, cell)| match cell {
                Cell::Key(key) if useful & kind(key) != 0 => {
                    Some(Mark { pos, cost: 1, gives: kind(key), door: 0 })
                }
                Cell::Door(key) if locks & kind(key) != 0 => {
                    Some(Mark { pos, cost: 1, gives: 0, door: kind(key) })
                }
                _ => None,
            })
            .collect();
        let mut wanted = Kinds::from(errand.wanted_keys.bits());
        let apart = errand.query.goal == Goal::AllExits && errand.check_exit_count().is_ok();
        let exit_kind = |number: usize| if apart { EXIT << number } else { EXIT };
        let exits = errand.exits.iter().enumerate().map(|(number, &pos)| (pos, exit_kind(number)));
        for (pos, gives) in exits.chain([(errand.start, 0)]) {
            wanted |= gives;
            marks.push(Mark { pos, cost: maze.terrain(pos).cost().unwrap_or(1), gives, door: 0 });
        }
        // Three sorted runs, which this sort merges. An end that was given may lie on a key or a door.
        marks.sort_by_key(|mark| mark.pos);
        marks.dedup_by(|later, mark| {
            let same = later.pos == mark.pos;
            mark.gives |= if same { later.gives } else { 0 };
            same
        });
        let start = marks.partition_point(|mark| mark.pos < errand.start);
        Self { marks, start, wanted, locks, round_trip: errand.query.round_trip }
    }

    /// The site at `pos`, which must be marked.
    pub fn site(&self, pos: Pos) -> Site {
        self.marks.partition_point(|mark| mark.pos < pos)
    }

    /// The sites that give any of `kinds`.
    pub fn giving(&self, kinds: Kinds) -> impl Iterator<Item = Site> + '_ {
        (0..self.marks.len()).filter(move |&site| self.marks[site].gives & kinds != 0)
    }

    /// The doors of `kinds`.
    pub fn doors(&self, kinds: Kinds) -> impl Iterator<Item = Site> + '_ {
        let candidates = if kinds & self.locks == 0 { 0 } else { self.marks.len() };
        (0..candidates).filter(move |&site| self.marks[site].door & kinds != 0)
    }

    /// Whether a route may stop and turn at `site`. Doors are only passed through.
    pub fn is_stop(&self, site: Site) -> bool {
        site == self.start || self.marks[site].gives != 0
    }

    /// What entering `site` costs.
    pub fn cost(&self, site: Site) -> u64 {
        self.marks[site].cost.into()
    }

    /// Whether a route ends on the first exit that it comes to.
    pub fn ends_at_exit(&self) -> bool {
        self.wanted == EXIT && !self.round_trip
    }

    /// The site on which every route ends, if there is just one and it is an exit.
    pub fn sole_end(&self) -> Option<Site> {
        let mut exits = self.giving(EXIT);
        exits.next().filter(|_| self.ends_at_exit() && exits.next().is_none())
    }

    /// Whether one search answers it: no door is in the way, and any exit will do.
    pub fn is_plain(&self) -> bool {
        self.locks == 0 && self.ends_at_exit()
    }
}
