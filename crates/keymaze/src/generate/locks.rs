//! The fourth stage: locks whose keys are all needed, and the ways to make a maze unsolvable.
//!
//! The locks are placed last to first. The last shuts off the exit, and its key goes to the far end of a
//! side branch. Each earlier lock shuts off that key, or else that lock, so no route can do without it.
//! Its own key stays on the start's side, so there always is a route.

use std::rc::Rc;

use super::Random;
use super::draft::Draft;
use super::flood::Steps;
use super::zones::{HOME, Zones};
use crate::{Cell, Key};

/// The kinds of key in the order of their use. `e` and `s` are left out: their doors would read as ends.
pub(super) fn kinds() -> impl Iterator<Item = Key> {
    Key::all().filter(|key| !matches!(key.letter(), 'e' | 's'))
}

/// Why a maze is to have no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    SealedExit,
    KeyBehindOwnDoor,
    LockCycle,
}

impl Flaw {
    /// One of the flaws that `keys` kinds of key allow.
    pub fn any(keys: usize, random: &mut Random) -> Self {
        random.pick(&[Self::SealedExit, Self::KeyBehindOwnDoor, Self::LockCycle][..=keys.min(2)])
    }
}

/// The keys that were placed.
#[derive(Debug)]
pub(super) struct Keys {
    /// Where each lies, in the order of their use. The zone behind the doors of key `n` is `n + 1`.
    pub places: Vec<usize>,
    /// How many lie off the way, both to the exit and to the next key.
    pub detours: usize,
}

/// Places `count` kinds of key with their doors, or gives up if the floor has no room for one.
pub(super) fn place(
    draft: &mut Draft,
    zones: &mut Zones,
    count: usize,
    flaw: Option<Flaw>,
    random: &mut Random,
) -> Option<Keys> {
    let mut to_guarded = Rc::clone(&zones.ends.to_exit);
    if flaw == Some(Flaw::SealedExit) {
        let seal = zones.cut(draft, &to_guarded, count as u8 + 1, count + 2)?;
        seal.iter().for_each(|&at| draft.cells[at] = Cell::Wall);
        to_guarded = Rc::new(zones.steps_home(draft, &seal));
    }
    let mut keys = Keys { places: vec![0; count], detours: 0 };
    let kinds: Vec<Key> = kinds().take(count).collect();
    let mut to_keys = None;
    for (number, &key) in kinds.iter().enumerate().rev() {
        let doors = zones.cut(draft, &to_guarded, number as u8 + 1, number + 2)?;
        doors.iter().for_each(|&at| draft.cells[at] = Cell::Door(key));
        let (place, off_the_way) = hiding_place(draft, zones, to_keys.as_ref().unwrap_or(&to_guarded))?;
        (draft.cells[place], keys.places[number]) = (Cell::Key(key), place);
        keys.detours += usize::from(off_the_way);
        if number > 0 {
            // Guarding the doors and not their key lets the player fetch two keys in either order.
            let guarded = if doors.len() <= 2 && random.one_in(4) { doors } else { vec![place] };
            let at_home: Vec<usize> =
                keys.places[number..].iter().copied().filter(|&at| zones.of[at] == HOME).collect();
            to_guarded = Rc::new(zones.steps_home(draft, &guarded));
            to_keys = (at_home != guarded).then(|| zones.steps_home(draft, &at_home));
        }
    }
    match flaw {
        Some(Flaw::KeyBehindOwnDoor) => {
            let number = random.below(count);
            move_behind(draft, zones, keys.places[number], number)?;
        }
        Some(Flaw::LockCycle) => {
            let mut behind_last: Vec<usize> =
                (1..count).filter(|&number| usize::from(zones.of[keys.places[number]]) == number).collect();
            let number = random.take(&mut behind_last)?;
            move_behind(draft, zones, keys.places[number - 1], number)?;
        }
        Some(Flaw::SealedExit) | None => {}
    }
    Some(keys)
}

/// The home cell that lies farthest from both the start and the next stop, and whether it is off the way.
fn hiding_place(draft: &Draft, zones: &Zones, to_next: &Steps) -> Option<(usize, bool)> {
    let direct = to_next[zones.ends.start];
    let (mut most, mut best) = (0, None);
    zones.floor(draft, HOME).filter(|&at| zones.in_play(at)).for_each(|at| {
        let (there, onward) = (zones.from_start[at], to_next[at]);
        let is_off_the_way = (there + onward > direct) & (zones.detour(at) > 0);
        // A key on the way goes as late as it can, which leaves room for the locks before it.
        let merit = std::hint::select_unpredictable(
            is_off_the_way,
            1 << 31 | (there + onward + 2 * there.min(onward)),
            there,
        );
        if merit > most {
            (most, best) = (merit, Some((at, is_off_the_way)));
        }
    });
    best
}

/// Moves the key at `from` to the far end of the zone behind the doors of key `number`.
fn move_behind(draft: &mut Draft, zones: &Zones, from: usize, number: usize) -> Option<()> {
    let to = zones.floor(draft, number as u8 + 1).max_by_key(|&at| zones.detour(at))?;
    draft.cells.swap(from, to);
    Some(())
}
