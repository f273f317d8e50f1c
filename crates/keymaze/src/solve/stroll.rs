//! Plain A*, cell by cell, for the first few thousand steps of a way.
//!
//! Even a small window takes tens of microseconds to turn into tiles or a graph, and a game asks for many
//! short ways. So a stroll goes first, on a budget that keeps a failure cheap. It also looks round the two ends of
//! a long way: either may be walled in, and in open ground they force the only detours that cannot be avoided.
//!
//! It prepares nothing. What it knows of the cells lies in small patches, which are made as it comes to them.

use super::patches::Patches;
use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::plane::ones;
use crate::query::Query;
use crate::route::Route;
use crate::rules::Cell;

/// Of two ends that are too far apart, each is only asked whether a way leads this far from it.
const POCKET: u32 = 16;
/// An exit is always sought this far off, and forced detours this far from an end.
const AHEAD: u32 = 64;
/// The budget in ways, and the same where it may save a plan.
const WAYS: u64 = 1200;
const WAYS_AMONG_DOORS: u64 = 3000;
/// For so many cells that it may save preparing, it gets one more way, and seeks an exit one move farther.
const CELLS_A_WAY: u64 = 400;
const CELLS_A_MOVE: u64 = 1500;
/// Ways and patches are numbered in 16 bits.
const MOST_WAYS: u64 = 16_000;
/// A stroll that failed after picking up more kinds of key than this is tried again without doors.
const FEW_KINDS: u32 = 2;
/// Making a patch takes about as long as so many ways.
const WAYS_A_PATCH: usize = 16;
/// The lists make a ring, longer than the detour that one move can add.
const LISTS: usize = 512;
const NONE: u16 = u16::MAX;

/// A way to a cell, in the list of those that make the same detour.
#[derive(Clone, Copy)]
struct Way {
    pos: Pos,
    last_move: Direction,
    /// The patch of the cell before, and with it the keys held there.
    patch: u16,
    before: u16,
    next_in_list: u16,
}

/// The budget ran out, or the ends lie too far apart to try.
#[derive(Default)]
pub struct TooFar {
    /// All ways with less than this detour had been tried.
    pub detour: u64,
    /// How many kinds of key they had picked up.
    kinds: u32,
}

/// The cheapest way from `start` to `exit`, which are the ends of `query`, or `None` if there is none.
///
/// Unless it `is_thorough`, it seeks only a very near exit.
pub fn stroll(
    maze: &Maze,
    query: &Query,
    [start, exit]: [Pos; 2],
    is_thorough: bool,
) -> Result<Option<Route>, TooFar> {
    let farthest =
        if is_thorough { (maze.size().cells() / CELLS_A_MOVE).min(MOST_WAYS / 4) as u32 } else { 0 };
    if start.manhattan(exit) > farthest.max(AHEAD) {
        let is_walled_in =
            |end| matches!(search(maze, &[], end, |pos| POCKET - pos.manhattan(end)), Ok(None));
        return if is_walled_in(start) || is_walled_in(exit) { Ok(None) } else { Err(TooFar::default()) };
    }
    let heeding = |marks| search(maze, marks, start, |pos| pos.manhattan(exit));
    match heeding(if maze.doors().next().is_some() { &maze.planes().marks } else { &[] }) {
        // Keys that are of no use multiply the ways, so one that ignores the doors may be found, and be legal.
        Err(too_far) if too_far.kinds > FEW_KINDS => match heeding(&[]) {
            Ok(way) if way.as_ref().is_none_or(|way| way.replay(maze, query).is_ok()) => Ok(way),
            _ => Err(too_far),
        },
        way => way,
    }
}

/// A lower bound on what a way costs beyond its moves on an empty grid, without the tolls of its ends.
pub fn forced_detour(maze: &Maze, one: Pos, other: Pos) -> u64 {
    // Progress is counted the same way from both ends, so their detours add up as long as they do not meet.
    let ahead = AHEAD.min(one.manhattan(other).saturating_sub(1) / 2);
    let signs = [other.row >= one.row, other.col >= one.col].map(|forward| if forward { 1 } else { -1 });
    let progress = |pos: Pos| signs[0] * i64::from(pos.row) + signs[1] * i64::from(pos.col);
    let detours = [(one, 1), (other, -1)].map(|(end, sign)| {
        let left = |pos| (i64::from(ahead) - sign * (progress(pos) - progress(end))) as u32;
        match search(maze, &[], end, left) {
            Ok(way) => way.map_or(0, |way| way.cost - u64::from(ahead)),
            Err(too_far) => too_far.detour,
        }
    });
    detours[0] + detours[1]
}

/// The cheapest way to a cell with no moves `left`. Keys and doors that are not among `marks` are floor.
fn search(
    maze: &Maze,
    marks: &[(Pos, Cell)],
    start: Pos,
    left: impl Fn(Pos) -> u32,
) -> Result<Option<Route>, TooFar> {
    let (planes, least) = (maze.planes(), left(start));
    let budget = if marks.is_empty() { WAYS } else { WAYS_AMONG_DOORS } + maze.size().cells() / CELLS_A_WAY;
    let (tolls, mut patches): (Vec<_>, _) =
        (planes.toll_digits().collect(), Patches::new(&planes.open, marks, start));
    let (mut lists, mut ways) = ([NONE; LISTS], Vec::with_capacity(60));
    ways.push(Way { pos: start, last_move: Direction::Down, patch: 0, before: NONE, next_in_list: NONE });
    lists[0] = 0;

    let (mut detour, mut taken) = (0, 0);
    while taken < ways.len() {
        while lists[detour % LISTS] == NONE {
            detour += 1;
        }
        let number = lists[detour % LISTS];
        let way = ways[usize::from(number)];
        (lists[detour % LISTS], taken) = (way.next_in_list, taken + 1);
        let Some((patch, row, bit)) = patches.enter(way.patch, way.pos) else { continue };
        if left(way.pos) == 0 {
            let back = std::iter::successors(Some(&way), |way| ways.get(usize::from(way.before)));
            let mut moves: Vec<_> = back.map(|way| way.last_move).collect();
            moves.pop();
            moves.reverse();
            return Ok(Some(Route { start, moves, cost: u64::from(least) + detour as u64 }));
        }
        let spent = ways.len() + WAYS_A_PATCH * patches.all.len();
        let free = &mut patches.all[usize::from(patch)].free;
        if free[row] >> bit & 1 == 0 {
            continue;
        }
        if spent as u64 >= budget.min(MOST_WAYS) {
            let kinds = patches.all.iter().fold(0, |all, patch| all | patch.keys.bits()).count_ones();
            return Err(TooFar { detour: detour as u64, kinds });
        }
        free[row] ^= 1 << bit;
        let sides = [free[row + 1], free[row] >> 1, free[row - 1], free[row] << 1];
        let moves = sides.iter().rev().fold(0, |moves, side| moves << 1 | side >> bit & 1);
        for last_move in ones(moves).map(|side| Direction::ALL[side % 4]) {
            let pos = way.pos.moved(last_move);
            let cell = planes.open.number(pos);
            let toll: usize = tolls.iter().map(|(value, plane)| value * usize::from(plane.has(cell))).sum();
            let away = (1 + left(pos) - left(way.pos)) as usize;
            let next_in_list =
                std::mem::replace(&mut lists[(detour + toll + away) % LISTS], ways.len() as u16);
            ways.push(Way { pos, last_move, patch, before: number, next_in_list });
        }
    }
    Ok(None)
}
