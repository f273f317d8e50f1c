//! The fewest turns among the shortest routes.
//!
//! The moves that lie on shortest routes form a graph without cycles. Working back from the goal, each
//! cell learns the fewest turns from there on, and which first moves achieve that. This stands for all
//! four headings at once: arriving with one of those headings costs nothing more, and any other costs one
//! turn. A walk forward then takes the first move, in the given order, that keeps to the fewest.

use std::cmp::Ordering;

use crate::grid::{Direction, Grid, Pos, Size};
use crate::route::Route;

/// The fewest turns from a cell on, above four bits for the first moves that achieve them. The first move
/// is no turn. A plain integer keeps the grid's untouched pages out of memory.
type Onward = u32;

const UNKNOWN: Onward = 0;
const ARRIVED: Onward = 0b1111;

/// The fewest turns for a rover that arrives with `heading`.
fn turns_after(onward: Onward, heading: Direction) -> u32 {
    (onward >> 4) + (!onward >> heading as u8 & 1)
}

/// `here`, with the option of a move in `direction` to a cell that has `there`.
fn with_option(here: Onward, direction: Direction, there: Onward) -> Onward {
    let option = turns_after(there, direction) << 4 | 1 << direction as u8;
    match (option >> 4).cmp(&(here >> 4)) {
        _ if here == UNKNOWN => option,
        Ordering::Less => option,
        Ordering::Equal => here | option,
        Ordering::Greater => here,
    }
}

/// The straightest of the shortest routes from `start`, which cost `cost`. For a cell and the cost that
/// remains there, `step` gives the same one move on, if that move stays on a shortest route.
pub fn straightest(
    size: Size,
    start: Pos,
    cost: u64,
    order: [Direction; 4],
    step: impl Fn(Pos, u64, Direction) -> Option<(Pos, u64)>,
) -> Route {
    let onward = count_turns(size, start, cost, &step);
    let (mut pos, mut left, mut moves) = (start, cost, Vec::new());
    while left > 0 {
        let options =
            order.into_iter().filter_map(|direction| Some((direction, step(pos, left, direction)?)));
        let best = options.min_by_key(|&(direction, (next, _))| {
            turns_after(onward[next], direction) + u32::from(moves.last() != Some(&direction))
        });
        let direction;
        (direction, (pos, left)) = best.expect("a shortest route goes on");
        moves.push(direction);
    }
    Route { start, moves, cost }
}

/// Fills in every cell on a shortest route, depth first, each after all the cells that it leads to.
fn count_turns(
    size: Size,
    mut pos: Pos,
    mut left: u64,
    step: impl Fn(Pos, u64, Direction) -> Option<(Pos, u64)>,
) -> Grid<Onward> {
    let mut onward = Grid::filled(size, UNKNOWN);
    // The moves that led to `pos` with what each cost, and how many of its own moves have been tried.
    let (mut path, mut tried) = (Vec::<(Direction, u8)>::new(), 0);
    loop {
        if left == 0 {
            onward[pos] = ARRIVED;
        } else if let Some(&direction) = Direction::ALL.get(tried) {
            tried += 1;
            match step(pos, left, direction) {
                Some((next, rest)) if onward[next] == UNKNOWN => {
                    path.push((direction, (left - rest) as u8));
                    (pos, left, tried) = (next, rest, 0);
                }
                Some((next, _)) => onward[pos] = with_option(onward[pos], direction, onward[next]),
                None => {}
            }
            continue;
        }
        let Some((direction, toll)) = path.pop() else { return onward };
        let before = size.step(pos, direction.opposite()).expect("the path came from there");
        onward[before] = with_option(onward[before], direction, onward[pos]);
        (pos, left, tried) = (before, left + u64::from(toll), direction as usize + 1);
    }
}
