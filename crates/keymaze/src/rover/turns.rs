//! The fewest turns among the shortest routes.
//!
//! The moves that lie on shortest routes form a graph without cycles. Working back from the goal, each
//! cell learns the fewest turns from there on, and which first moves achieve that. This stands for all
//! four headings at once: arriving with one of those headings costs nothing more, and any other costs one
//! turn. A walk forward then takes the first move, in the given order, that keeps to the fewest.

use crate::grid::{Direction, Grid, Pos, Size};
use crate::route::Route;

/// The fewest turns from a cell on, above four bits for the first moves that achieve them. The first move
/// is no turn. A plain integer keeps the grid's untouched pages out of memory.
type Onward = u32;

const UNKNOWN: Onward = 0;
const ARRIVED: Onward = 0b1111;
/// More turns than any route takes.
const NO_OPTION: Onward = !0b1111;

/// The fewest turns for a rover that arrives with `heading`.
fn turns_after(onward: Onward, heading: Direction) -> u32 {
    (onward >> 4) + (!onward >> heading as u8 & 1)
}

/// `here`, with the option of a move in `direction` to a cell that has `there`.
fn with_option(here: Onward, direction: Direction, there: Onward) -> Onward {
    let option = turns_after(there, direction) << 4 | 1 << direction as u8;
    if option >> 4 == here >> 4 { here | option } else { here.min(option) }
}

/// The straightest of the shortest routes from `start`, which cost `cost`.
///
/// For a cell on one, `ways` gives a bit for each move that stays on one.
pub fn straightest(
    size: Size,
    start: Pos,
    cost: u64,
    order: [Direction; 4],
    ways: &mut dyn FnMut(Pos) -> u8,
) -> Route {
    let onward = count_turns(size, start, ways);
    let (mut pos, mut moves) = (start, Vec::new());
    loop {
        let open = ways(pos);
        let options = order.into_iter().filter(|&direction| open >> direction as u8 & 1 == 1);
        let best = options.min_by_key(|&direction| {
            turns_after(onward[pos.moved(direction)], direction) + u32::from(moves.last() != Some(&direction))
        });
        let Some(direction) = best else { return Route { start, moves, cost } };
        moves.push(direction);
        pos = pos.moved(direction);
    }
}

/// Fills in every cell on a shortest route, depth first, each after all the cells that it leads to.
fn count_turns(size: Size, mut pos: Pos, ways: &mut dyn FnMut(Pos) -> u8) -> Grid<Onward> {
    let mut onward = Grid::filled(size, UNKNOWN);
    let mut arrive = |pos| match ways(pos) {
        0 => (0, ARRIVED),
        untried => (untried, NO_OPTION),
    };
    // For each cell on the path, the moves that are left to try. It went on by the first of them.
    let (mut path, (mut untried, mut best)) = (Vec::<u8>::new(), arrive(pos));
    let first = |untried: u8| Direction::ALL[untried.trailing_zeros() as usize % 4];
    loop {
        while untried != 0 {
            let next = pos.moved(first(untried));
            if onward[next] == UNKNOWN {
                onward[pos] = best;
                path.push(untried);
                (pos, (untried, best)) = (next, arrive(next));
            } else {
                (best, untried) = (with_option(best, first(untried), onward[next]), untried & (untried - 1));
            }
        }
        onward[pos] = best;
        let Some(earlier) = path.pop() else { return onward };
        pos = pos.moved(first(earlier).opposite());
        (untried, best) = (earlier, onward[pos]);
    }
}
