//! A route told in words.

use std::collections::HashSet;

use keymaze::{Cell, Goal, KeySet, Maze, Query, Route, RouteError, Step};

use crate::report::counted;

/// A line for each key, door and exit, where the route first meets it.
pub fn story(maze: &Maze, query: &Query, route: &Route) -> Result<String, RouteError> {
    let mut held = KeySet::EMPTY;
    let mut lines = vec![match maze.cell(route.start) {
        Cell::Key(key) => {
            held = held.with(key);
            format!("Start at {}, on key {key}.", route.start)
        }
        _ => format!("Start at {}.", route.start),
    }];
    let (mut doors, mut exits, mut slow_moves, mut last_cost) = (HashSet::new(), HashSet::new(), 0, 0);
    for step in route.steps(maze) {
        let Step { pos, cell, keys, cost } = step?;
        let mut tell = |event: String| lines.push(format!("{event} at {pos}: cost {cost} so far."));
        match cell {
            Cell::Key(key) if !held.contains(key) => tell(format!("Pick up key {key}")),
            Cell::Door(key) if doors.insert(pos) => tell(format!("Open door {}", key.door_letter())),
            _ => {}
        }
        let is_exit = query.to.map_or(cell == Cell::Exit, |to| to == pos);
        let counts = match query.goal {
            Goal::Exit => exits.is_empty(),
            Goal::AllExits => true,
            Goal::AllKeys => false,
        };
        if is_exit && counts && exits.insert(pos) {
            tell("Reach the exit".into());
        }
        slow_moves += u64::from(cost > last_cost + 1);
        (held, last_cost) = (keys, cost);
    }
    if query.round_trip {
        lines.push(format!("Return to the start at {}: cost {last_cost} so far.", route.start));
    }
    let moves = route.moves.len() as u64;
    let total = format!("In all: {}", counted(moves, "move"));
    lines.push(match slow_moves {
        0 => format!("{total}.\n"),
        _ => format!("{total}, and {} more for the {slow_moves} into mud or terrain.\n", last_cost - moves),
    });
    Ok(lines.join("\n"))
}
