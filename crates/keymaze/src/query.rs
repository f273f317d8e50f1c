//! What is asked of a maze, and when a walk has done it.

use crate::grid::{Direction, Pos, Size};
use crate::maze::Maze;
use crate::rules::{Cell, Key, KeySet};

/// What a route must achieve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Reach any exit.
    #[default]
    Exit,
    /// Visit every exit, in any order. There may be up to [`Query::MAX_EXITS`].
    AllExits,
    /// Collect every kind of key on the map. Exits count as floor.
    AllKeys,
}

/// A question about a maze. The default asks for the way from its start to its cheapest exit.
///
/// ```
/// use keymaze::{Goal, Maze, Query, Solver};
///
/// let maze: Maze = "EAS.a.E".parse()?;
/// let query = Query { goal: Goal::AllExits, ..Query::default() };
/// assert_eq!(Solver::new(&maze).cost(&query)?, Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// The start, instead of the map's. A key that lies there is held from the beginning. To start with
    /// other keys in hand, ask about [`Maze::unlocked`].
    pub from: Option<Pos>,
    /// The only exit, instead of the map's.
    pub to: Option<Pos>,
    /// What the route must achieve.
    pub goal: Goal,
    /// Whether the route must then end back at the start.
    pub round_trip: bool,
    /// Settles ties. If the goal is [`Goal::Exit`] one way and the maze has no doors, the route is the
    /// first of the cheapest ones in dictionary order under this order of the four moves. Without it, any
    /// cheapest route will do, which is quicker found in wide corridors. A textbook
    /// [`Search`](crate::search::Search) keeps to this only where all floor costs the same.
    pub order: Option<[Direction; 4]>,
    /// The bytes that the search may take before it is refused. The default is 4 GiB.
    pub memory_limit: u64,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            from: None,
            to: None,
            goal: Goal::Exit,
            round_trip: false,
            order: None,
            memory_limit: 4096 << 20,
        }
    }
}

impl Query {
    /// The most exits that [`Goal::AllExits`] can visit: with the 26 keys, they fill a 64-bit set.
    pub const MAX_EXITS: usize = 64 - Key::KINDS;

    /// The way from one cell to another.
    pub fn between(from: Pos, to: Pos) -> Self {
        Self { from: Some(from), to: Some(to), ..Self::default() }
    }

    /// Whether a route ends at the first exit that it reaches.
    pub(crate) fn ends_at_exit(&self) -> bool {
        self.goal == Goal::Exit && !self.round_trip
    }

    /// The four moves in the order in which a search tries them.
    pub fn moves(&self) -> [Direction; 4] {
        self.order.unwrap_or(Direction::ALL)
    }
}

/// Why a query got no answer. That there is no route is an answer, and no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Neither the map nor the query has a start.
    #[error("the maze has no start")]
    NoStart,
    /// Neither the map nor the query has an exit.
    #[error("the maze has no exit")]
    NoExit,
    /// An end lies outside the maze, which has this size.
    #[error("{0} is off the map, which is {1}")]
    OffMap(Pos, Size),
    /// An end lies on a wall.
    #[error("{0} is a wall, so no route begins or ends there")]
    OnWall(Pos),
    /// The start lies on a door. For someone who holds its key, ask about [`Maze::unlocked`].
    #[error("{0} is a locked door, so no route begins there")]
    StartOnDoor(Pos),
    /// An exit was given for [`Goal::AllKeys`].
    #[error("collecting every key has no exit, but {0} was given as one")]
    NeedlessExit(Pos),
    /// [`Query::order`] repeats a move.
    #[error("the order must name each of the four moves once")]
    BadOrder,
    /// This many exits are all within reach, and to be visited.
    #[error("{0} exits are too many to visit exactly: the limit is {max}", max = Query::MAX_EXITS)]
    TooManyExits(usize),
    /// The search would take more than this many bytes.
    #[error("an exact search needs more than {} MiB of memory", .0 >> 20)]
    MemoryLimit(u64),
}

/// A query that was checked against its maze, with the ends filled in.
#[derive(Clone, Debug)]
pub(crate) struct Errand {
    pub start: Pos,
    /// In order of position. Empty for [`Goal::AllKeys`].
    pub exits: Vec<Pos>,
    /// The keys that the goal demands.
    pub wanted_keys: KeySet,
    pub query: Query,
}

impl Errand {
    pub fn new(maze: &Maze, query: &Query) -> Result<Self, SolveError> {
        for end in [query.from, query.to].into_iter().flatten() {
            if !maze.size().contains(end) {
                return Err(SolveError::OffMap(end, maze.size()));
            }
            maze.cell(end).cost().ok_or(SolveError::OnWall(end))?;
        }
        let start = query.from.or(maze.start()).ok_or(SolveError::NoStart)?;
        if let Cell::Door(_) = maze.cell(start) {
            return Err(SolveError::StartOnDoor(start));
        }
        if !Direction::ALL.iter().all(|direction| query.moves().contains(direction)) {
            return Err(SolveError::BadOrder);
        }
        let (exits, wanted_keys) = match (query.goal, query.to) {
            (Goal::AllKeys, Some(to)) => return Err(SolveError::NeedlessExit(to)),
            (Goal::AllKeys, None) => (Vec::new(), maze.key_kinds()),
            (_, Some(to)) => (vec![to], KeySet::EMPTY),
            (_, None) if maze.exits().next().is_none() => return Err(SolveError::NoExit),
            (_, None) => (maze.exits().collect(), KeySet::EMPTY),
        };
        Ok(Self { start, exits, wanted_keys, query: *query })
    }

    /// An errand from `start` with `places` for exits, of which there may be none.
    pub fn roaming(maze: &Maze, start: Pos, mut places: Vec<Pos>) -> Result<Self, SolveError> {
        places.sort();
        places.dedup();
        Ok(Self { exits: places, ..Self::new(maze, &Query::between(start, start))? })
    }

    /// Refuses more exits to visit than a set of visits can hold.
    pub fn check_exit_count(&self) -> Result<(), SolveError> {
        let too_many = self.query.goal == Goal::AllExits && self.exits.len() > Query::MAX_EXITS;
        if too_many { Err(SolveError::TooManyExits(self.exits.len())) } else { Ok(()) }
    }

    /// What standing on `pos` adds to the set of visits: a bit for each exit, or one for them all.
    pub fn visit(&self, pos: Pos) -> u64 {
        match (self.exits.binary_search(&pos), self.query.goal) {
            (Err(_), _) => 0,
            (Ok(exit), Goal::AllExits) => 1u64.unbounded_shl(exit as u32),
            (Ok(_), _) => 1,
        }
    }

    /// Whether a walk may end on `pos` with these keys and visits.
    pub fn is_done(&self, pos: Pos, keys: KeySet, visits: u64) -> bool {
        let achieved = match self.query.goal {
            Goal::Exit if self.query.round_trip => visits != 0,
            Goal::Exit => self.visit(pos) != 0,
            Goal::AllExits => visits.count_ones() as usize == self.exits.len(),
            Goal::AllKeys => keys == self.wanted_keys,
        };
        achieved && (!self.query.round_trip || pos == self.start)
    }
}
