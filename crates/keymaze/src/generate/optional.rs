//! Keys that no route needs: by turns, one that opens a shortcut and one that opens nothing of use.

use super::Random;
use super::draft::Draft;
use super::zones::{NOWHERE, Zones};
use crate::{Cell, Key};

/// Places each of `kinds` with one door, or gives up if the floor has no room for one.
pub(super) fn place(
    draft: &mut Draft,
    zones: &mut Zones,
    kinds: impl Iterator<Item = Key>,
    random: &mut Random,
) -> Option<()> {
    let mut wants_shortcut = random.one_in(2);
    for key in kinds {
        // A maze that is open already has no shortcut to give.
        let shortcut = wants_shortcut.then(|| shortcut(draft, zones, random)).flatten();
        wants_shortcut = shortcut.is_none();
        let door = shortcut.map(|shortcut| shortcut.wall).or_else(|| closet(draft, zones, random))?;
        draft.cells[door] = Cell::Door(key);
        let place = best_floor(draft, zones, random, |at| {
            let detour = zones.detour(at);
            let pays = shortcut.is_some_and(|Shortcut { saving, near, .. }| {
                let is_passed_first =
                    zones.of[at] <= zones.of[near] && progress(zones, at) <= progress(zones, near);
                is_passed_first && 2 * detour <= saving
            });
            (zones.in_play(at), detour > 0, pays, draft.is_dead_end(at))
        })?;
        draft.cells[place] = Cell::Key(key);
    }
    Some(())
}

#[derive(Clone, Copy, Debug)]
struct Shortcut {
    wall: usize,
    /// The floor on the start's side of it.
    near: usize,
    /// The steps that it saves, were there no locks.
    saving: u32,
}

/// A thin wall that is worth a door. It lies within one zone, so that it leads round no lock.
fn shortcut(draft: &Draft, zones: &Zones, random: &mut Random) -> Option<Shortcut> {
    let (cols, direct) = (draft.cols(), zones.ends.to_exit[zones.ends.start]);
    let walls = draft.inside().filter(|&at| !draft.is_open(at) && draft.ways(at).count() == 2);
    let crossings = walls.flat_map(|at| [at - 1, at + 1, at - cols, at + cols].map(|near| (at, near)));
    let shortcuts = crossings.filter_map(|(wall, near)| {
        let far = 2 * wall - near;
        let within_zone = zones.of[near] != NOWHERE && zones.of[near] == zones.of[far];
        let walk = within_zone.then(|| zones.from_start[near] + 2 + zones.ends.to_exit[far])?;
        (walk < direct).then(|| Shortcut { wall, near, saving: direct - walk })
    });
    // Chance keeps a second shortcut from lying beside the first.
    shortcuts.max_by_key(|shortcut| u64::from(shortcut.saving) * u64::from(random.bits()))
}

/// The steps along the shortest walk at which the way to `at` leaves it.
fn progress(zones: &Zones, at: usize) -> u32 {
    zones.from_start[at] - zones.detour(at) / 2
}

/// A floor cell for a door that bars no route: best of all, the way into an empty dead end.
fn closet(draft: &Draft, zones: &mut Zones, random: &mut Random) -> Option<usize> {
    let empty_end = |&at: &usize| draft.cells[at] == Cell::FLOOR && draft.is_dead_end(at);
    let door = best_floor(draft, zones, random, |at| {
        let ways = draft.ways(at).count();
        (ways == 2 && draft.ways(at).any(|next| empty_end(&next)), ways == 1, zones.detour(at) > 0)
    })?;
    draft.ways(door).filter(empty_end).chain([door]).for_each(|at| zones.of[at] = NOWHERE);
    Some(door)
}

/// Any one of the free floor cells with the most merit.
fn best_floor<M: Ord>(
    draft: &Draft,
    zones: &Zones,
    random: &mut Random,
    merit: impl Fn(usize) -> M,
) -> Option<usize> {
    draft.floor().filter(|&at| zones.of[at] != NOWHERE).max_by_key(|&at| (merit(at), random.bits()))
}
