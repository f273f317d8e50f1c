//! The solver's word on each promise. Only costs and reachability are asked for, never a route, which
//! may change between versions.

use super::GenerateError;
use crate::{Cell, Goal, Key, KeySet, Maze, Query, Solver};

/// Many optional keys can make the exact cost too dear to work out. That is refused at this many bytes.
const MEMORY_LIMIT: u64 = 768 << 20;

pub(super) fn cost(maze: &Maze) -> Result<Option<u64>, GenerateError> {
    let query = Query { memory_limit: MEMORY_LIMIT, ..Query::default() };
    Solver::new(maze).cost(&query).map_err(GenerateError::Unproven)
}

/// Whether `goal` can be achieved, which takes no search over sets of keys.
pub(super) fn is_possible(maze: &Maze, goal: Goal) -> Result<bool, GenerateError> {
    let reason = Solver::new(maze).reason(&Query { goal, ..Query::default() });
    Ok(reason.map_err(GenerateError::Unproven)?.is_none())
}

/// Whether there is a route with the `needed` keys alone, none without any one of them, and a way to
/// every other key.
pub(super) fn keys_are_sound(maze: &Maze, needed: KeySet) -> Result<bool, GenerateError> {
    for key in needed.iter() {
        if cost(&without_keys(maze, |other| other == key))?.is_some() {
            return Ok(false);
        }
    }
    Ok(is_possible(&without_keys(maze, |key| !needed.contains(key)), Goal::Exit)?
        && (maze.key_kinds() == needed || is_possible(maze, Goal::AllKeys)?))
}

/// The maze with floor in place of the keys that are `gone`.
pub(super) fn without_keys(maze: &Maze, gone: impl Fn(Key) -> bool) -> Maze {
    let mut planes = maze.planes().clone();
    planes.marks.retain(|&(_, cell)| !matches!(cell, Cell::Key(key) if gone(key)));
    Maze::from_planes(maze.size(), planes).expect("it was a maze with the keys")
}
