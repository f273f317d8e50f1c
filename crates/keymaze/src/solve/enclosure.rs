//! Whether the start is shut in, by a fill that needs nothing prepared.
//!
//! A textbook search says `-1` in time for the start's own part of the maze, however small that is. To keep up,
//! this fills the rows of the maze as they are stored, a word at a time, and gives up after so many visits.

use super::task::Kinds;
use crate::maze::Maze;
use crate::plane::{Plane, spread_left, spread_right};
use crate::query::Errand;
use crate::rules::KeySet;

/// The words that may wait for a visit. A longer front is no small enclosure's.
const FRONT: usize = 1024;
/// A fill begins with a copy of the words, and copying so many takes about as long as one visit.
const WORDS_A_VISIT: usize = 32;

/// Whether about `visits` of a word show that no walk from the start reaches an exit. Without exits they never do.
///
/// Doors other than `locks` are floor, and `open` may lack the cells that no route then needs.
pub fn is_shut_in(maze: &Maze, open: &Plane, locks: Kinds, errand: &Errand, mut visits: u64) -> bool {
    let (margin, mut held) = (vec![0; open.stride() + 1], KeySet::EMPTY);
    let place = |pos| (margin.len() + open.number(pos) / 64, 1 << (pos.col % 64));
    while visits > 0 && !errand.exits.is_empty() {
        let mut free = [&margin, open.words(), &margin].concat();
        let shut = maze.doors().filter(|&(_, key)| locks >> key.index() & 1 == 1 && !held.contains(key));
        shut.map(|(pos, _)| place(pos)).for_each(|(word, bit)| free[word] &= !bit);
        let Some(spent) = fill(&mut free, open.stride(), place(errand.start), visits) else { break };
        // An exit on a shut door, or a key that `open` lacks, counts as filled, which errs on the safe side.
        let is_filled = |(word, bit): (usize, u64)| free[word] & bit == 0;
        if errand.exits.iter().any(|&exit| is_filled(place(exit))) {
            break;
        }
        let found = maze.keys().filter(|&(pos, _)| is_filled(place(pos)));
        let keys = found.fold(held, |keys, (_, key)| keys.with(key));
        if std::mem::replace(&mut held, keys) == keys {
            return true;
        }
        visits =
            visits.saturating_sub(spent + (free.len() / WORDS_A_VISIT + maze.planes().marks.len()) as u64);
    }
    false
}

/// Clears all of `free` that is joined to some cells of a word, and gives the visits, unless they are over `most`.
fn fill(free: &mut [u64], stride: usize, first: (usize, u64), most: u64) -> Option<u64> {
    // First in, first out, so that a visit seldom waits for the one before it.
    let (mut front, mut taken, mut len) = ([(0, 0); FRONT], 0, 1);
    front[0] = first;
    while taken < len {
        if len as u64 > most || len - taken + 4 > FRONT {
            return None;
        }
        let (word, entered) = front[taken % FRONT];
        let cells = spread_left(entered, free[word]) | spread_right(entered, free[word]);
        free[word] ^= cells;
        taken += 1;
        for (next, cells) in
            [(word + stride, cells), (word - stride, cells), (word + 1, cells >> 63), (word - 1, cells << 63)]
        {
            front[len % FRONT] = (next, cells);
            len += usize::from(cells & free[next] != 0);
        }
    }
    Some(len as u64)
}
