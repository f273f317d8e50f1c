//! Plain A*, cell by cell and with all doors open, for the first few steps of a way.
//!
//! Even a small window takes tens of microseconds to turn into tiles or a graph, and a game asks for many
//! short ways. So a stroll goes first, on a budget that keeps a failure cheap. It also looks round the two ends of
//! a long way: either may be walled in, and in open ground they force the only detours that cannot be avoided.

use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::plane;
use crate::route::Route;

/// A farther exit is not tried.
const FARTHEST: u32 = 64;
/// Of farther ends, each is only asked whether a way leads this far from it.
const POCKET: u32 = 16;
const MOST_WAYS: usize = 3000;
/// No way goes on from this far in rows or in columns, so positions are told apart by their low bytes.
const RANGE: u32 = 127;
/// The lists make a ring, longer than the detour that one move can add.
const LISTS: usize = 512;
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
        let is_walled_in = |end| matches!(search(maze, end, |pos| POCKET - pos.manhattan(end)), Ok(None));
        return if is_walled_in(start) || is_walled_in(exit) { Ok(None) } else { Err(TooFar(0)) };
    }
    search(maze, start, |pos| pos.manhattan(exit))
}

/// A lower bound on what a way costs beyond its moves on an empty grid, without the tolls of its ends.
pub fn forced_detour(maze: &Maze, one: Pos, other: Pos) -> u64 {
    // Progress is counted the same way from both ends, so their detours add up as long as they do not meet.
    let ahead = FARTHEST.min(one.manhattan(other).saturating_sub(1) / 2);
    let signs = [other.row >= one.row, other.col >= one.col].map(|forward| if forward { 1 } else { -1 });
    let progress = |pos: Pos| signs[0] * i64::from(pos.row) + signs[1] * i64::from(pos.col);
    let detours = [(one, 1), (other, -1)].map(|(end, sign)| {
        let left = |pos| (i64::from(ahead) - sign * (progress(pos) - progress(end))) as u32;
        match search(maze, end, left) {
            Ok(way) => way.map_or(0, |way| way.cost - u64::from(ahead)),
            Err(TooFar(detour)) => detour as u64,
        }
    });
    detours[0] + detours[1]
}

/// The cheapest way to a cell with no moves `left`, of which the start has at most [`FARTHEST`].
fn search(maze: &Maze, start: Pos, left: impl Fn(Pos) -> u32) -> Result<Option<Route>, TooFar> {
    let (planes, least) = (maze.planes(), left(start));
    let (tolls, steps): (Vec<_>, _) = (planes.toll_digits().collect(), plane::steps(planes.open.stride()));
    let (mut lists, mut settled) = ([NONE; LISTS], [[0u64; 4]; 256]);
    let place = |pos: Pos| (pos.row as usize % 256, pos.col as usize / 64 % 4, 1 << (pos.col % 64));
    let mut ways = Vec::with_capacity(120);
    ways.push(Way { pos: start, last_move: Direction::Down, before: NONE, next_in_list: NONE });
    lists[0] = 0;

    let (mut detour, mut taken) = (0, 0);
    while taken < ways.len() {
        while lists[detour % LISTS] == NONE {
            detour += 1;
        }
        let number = lists[detour % LISTS];
        let way = ways[usize::from(number)];
        (lists[detour % LISTS], taken) = (way.next_in_list, taken + 1);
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
        if ways.len() >= MOST_WAYS
            || way.pos.row.abs_diff(start.row).max(way.pos.col.abs_diff(start.col)) >= RANGE
        {
            return Err(TooFar(detour));
        }
        settled[row][word] |= bit;
        let number_of_cell = planes.open.number(way.pos);
        for (last_move, step) in Direction::ALL.into_iter().zip(steps) {
            let cell = number_of_cell.wrapping_add_signed(step);
            if !planes.open.has(cell) {
                continue;
            }
            let pos = way.pos.moved(last_move);
            let (row, word, bit) = place(pos);
            if settled[row][word] & bit == 0 {
                let toll: usize =
                    tolls.iter().map(|(value, plane)| value * usize::from(plane.has(cell))).sum();
                let away = (1 + left(pos) - left(way.pos)) as usize;
                let next_in_list =
                    std::mem::replace(&mut lists[(detour + toll + away) % LISTS], ways.len() as u16);
                ways.push(Way { pos, last_move, before: number, next_in_list });
            }
        }
    }
    Ok(None)
}
