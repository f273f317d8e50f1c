//! Plain A*, cell by cell and with all doors open, for the first few steps of a way.
//!
//! Even a small window takes tens of microseconds to turn into tiles or a graph, and a game asks for many
//! short ways. So a stroll goes first, on a budget that keeps a failure cheap. It also bounds a long way: in
//! open ground, the only detours that cannot be avoided are those round its two ends.

use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::route::Route;

/// A farther exit is not tried.
const FARTHEST: u32 = 64;
const MOST_WAYS: usize = 3000;
/// No way may cost this much more than on an empty grid. That keeps them all within 256 rows and columns,
/// where positions are told apart by their low bytes.
const DETOURS: usize = 254 - FARTHEST as usize;
const NONE: u16 = u16::MAX;

/// A way to a cell, in the list of those that make the same detour.
#[derive(Clone, Copy)]
struct Way {
    pos: Pos,
    last_move: Direction,
    before: u16,
    next_in_list: u16,
}

/// The budget ran out, when all ways with less than this detour had been tried.
pub struct TooFar(usize);

/// The cheapest way with every door open, or `None` if there is none.
pub fn stroll(maze: &Maze, start: Pos, exit: Pos) -> Result<Option<Route>, TooFar> {
    if start.manhattan(exit) > FARTHEST {
        return Err(TooFar(0));
    }
    search(maze, start, |pos| pos.manhattan(exit))
}

/// A cost that no way from `one` to `other` beats, with neither of them paid for.
pub fn least_between(maze: &Maze, one: Pos, other: Pos) -> u64 {
    // Progress is counted the same way from both ends, so their detours add up as long as they do not meet.
    let (moves, ahead) = (one.manhattan(other), FARTHEST.min(one.manhattan(other).saturating_sub(1) / 2));
    let signs = [other.row >= one.row, other.col >= one.col].map(|forward| if forward { 1 } else { -1 });
    let progress = |pos: Pos| signs[0] * i64::from(pos.row) + signs[1] * i64::from(pos.col);
    let detours = [(one, 1), (other, -1)].map(|(end, sign)| {
        let left = |pos| (i64::from(ahead) - sign * (progress(pos) - progress(end))) as u32;
        match search(maze, end, left) {
            Ok(way) => way.map_or(0, |way| way.cost - u64::from(ahead)),
            Err(TooFar(detour)) => detour as u64,
        }
    });
    u64::from(moves.saturating_sub(1)) + detours[0] + detours[1]
}

/// The cheapest way to a cell with no moves `left`, of which the start has at most [`FARTHEST`].
fn search(maze: &Maze, start: Pos, left: impl Fn(Pos) -> u32) -> Result<Option<Route>, TooFar> {
    let (planes, least) = (maze.planes(), left(start));
    let tolls: Vec<_> = planes.toll_digits().collect();
    let (mut lists, mut settled) = ([NONE; DETOURS], [[0u64; 4]; 256]);
    let place = |pos: Pos| (pos.row as usize % 256, pos.col as usize / 64 % 4, 1 << (pos.col % 64));
    let mut ways = Vec::with_capacity(120);
    ways.push(Way { pos: start, last_move: Direction::Down, before: NONE, next_in_list: NONE });
    lists[0] = 0;

    let (mut detour, mut when_dry) = (0, Ok(None));
    while ways.len() < MOST_WAYS {
        let Some(more) = lists[detour..].iter().position(|&first| first != NONE) else { return when_dry };
        detour += more;
        let number = lists[detour];
        let way = ways[usize::from(number)];
        lists[detour] = way.next_in_list;
        if left(way.pos) == 0 {
            let back = std::iter::successors(Some(&way), |way| ways.get(usize::from(way.before)));
            let mut moves: Vec<_> = back.map(|way| way.last_move).collect();
            moves.pop();
            moves.reverse();
            return Ok(Some(Route { start, moves, cost: u64::from(least) + detour as u64 }));
        }
        let (row, word, bit) = place(way.pos);
        if settled[row][word] & bit != 0 {
            continue;
        }
        settled[row][word] |= bit;
        for last_move in Direction::ALL {
            let Some(pos) = maze.size().step(way.pos, last_move) else { continue };
            let (row, word, bit) = place(pos);
            if planes.open.get(pos) && settled[row][word] & bit == 0 {
                let toll: usize =
                    tolls.iter().map(|(value, plane)| value * usize::from(plane.get(pos))).sum();
                let away = (1 + left(pos) - left(way.pos)) as usize;
                if let Some(first) = lists.get_mut(detour + toll + away) {
                    let next_in_list = std::mem::replace(first, ways.len() as u16);
                    ways.push(Way { pos, last_move, before: number, next_in_list });
                } else {
                    when_dry = Err(TooFar(DETOURS));
                }
            }
        }
    }
    Err(TooFar(detour))
}
