//! Why there is no route: the chain of causes, as data and in words.

use std::collections::VecDeque;
use std::fmt;

use super::task::{EXIT, Kinds, Site, Task};
use super::zones::{Reach, Zones};
use crate::grid::Pos;
use crate::plane::ones;
use crate::rules::{Key, KeySet};

/// Why there is no route. As text it is one sentence a line.
///
/// ```
/// use keymaze::{Maze, Obstacle, Query, Solver};
///
/// let maze: Maze = "#SAE#".parse()?;
/// let reason = Solver::new(&maze).reason(&Query::default())?.expect("the door never opens");
/// assert!(matches!(reason.obstacles[..], [Obstacle::Behind(..), Obstacle::NoKey(..)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The cause, link by link from the goal back to its root. There is at least one link.
    ///
    /// If the last is [`Obstacle::Behind`], its door's key stands earlier in the chain or in that same
    /// link: the keys lock each other in.
    pub obstacles: Vec<Obstacle>,
    /// Every key that no walk can pick up, in order of position.
    pub keys_out_of_reach: Vec<(Pos, Key)>,
}

/// One link of a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No walk reaches the place, even with every door open.
    WalledOff(Place),
    /// The place lies behind the door here, which a walk can come up to but never open.
    ///
    /// It is the first such door on the way that has fewest of them.
    Behind(Place, Pos, Key),
    /// The door here has no key on the map.
    NoKey(Pos, Key),
}

/// Something that a route has to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An exit.
    Exit(Pos),
    /// A key.
    Key(Pos, Key),
}

fn key(kinds: Kinds) -> Option<Key> {
    Key::new(kinds.trailing_zeros() as usize)
}

impl Reason {
    /// The reason for a task that has kept all keys, or `None` if it has a route.
    pub(super) fn find(task: &Task, zones: &Zones, every_exit: bool) -> Option<Self> {
        let reach = zones.reach(task);
        let blocked = first_locked_doors(task, zones, &reach);
        let is_lost = |&site: &Site| !reach.reached[site];
        let best_of = |sites: &mut dyn Iterator<Item = Site>| {
            sites.min_by_key(|&site| blocked[site].map_or(u32::MAX, |(doors, _)| doors))
        };
        let place = |site: Site, kind: Kinds| {
            let pos = task.marks[site].pos;
            key(kind).map_or(Place::Exit(pos), |key| Place::Key(pos, key))
        };
        let lost_exit = task.giving(!(EXIT - 1)).find(is_lost).filter(|_| every_exit);
        let mut kind =
            if lost_exit.is_some() { EXIT } else { 1 << ones(task.wanted & !reach.kinds).next()? };
        let mut site = lost_exit.or_else(|| best_of(&mut task.giving(kind)))?;

        let (mut obstacles, mut explained) = (Vec::new(), 0);
        while explained & kind == 0 {
            explained |= kind;
            let Some((_, door)) = blocked[site] else {
                obstacles.push(Obstacle::WalledOff(place(site, kind)));
                break;
            };
            let door = task.marks[door];
            obstacles.push(Obstacle::Behind(place(site, kind), door.pos, key(door.door)?));
            let Some(copy) = best_of(&mut task.giving(door.door)) else {
                obstacles.push(Obstacle::NoKey(door.pos, key(door.door)?));
                break;
            };
            (site, kind) = (copy, door.door);
        }
        let lost_keys = task.giving(EXIT - 1).filter(is_lost).map(|site| task.marks[site]);
        let keys_out_of_reach = lost_keys.filter_map(|mark| Some((mark.pos, key(mark.gives)?))).collect();
        Some(Self { obstacles, keys_out_of_reach })
    }

    /// The keys that lock each other in, if that is the root of it.
    fn cycle(&self) -> KeySet {
        let Some(&Obstacle::Behind(_, _, last_door)) = self.obstacles.last() else { return KeySet::EMPTY };
        let keys = self.obstacles.iter().filter_map(|obstacle| match obstacle {
            Obstacle::Behind(Place::Key(_, key), ..) => Some(*key),
            _ => None,
        });
        keys.skip_while(|&key| key != last_door).collect()
    }
}

/// For each zone beyond the reach: the fewest locked doors on a way there, and the first of them.
fn first_locked_doors(task: &Task, zones: &Zones, reach: &Reach) -> Vec<Option<(u32, Site)>> {
    let mut blocked = vec![None; zones.len()];
    let mut queue: VecDeque<usize> = (0..zones.len()).filter(|&zone| reach.reached[zone]).collect();
    while let Some(zone) = queue.pop_front() {
        for other in zones.borders(zone).filter(|&other| !reach.reached[other]) {
            let locked = task.marks.get(other).is_some_and(|mark| mark.door & !reach.kinds != 0);
            if blocked[other].is_none() {
                let (doors, first) = blocked[zone].unwrap_or((0, other));
                blocked[other] = Some((doors + u32::from(locked), first));
                if locked { queue.push_back(other) } else { queue.push_front(other) }
            }
        }
    }
    blocked
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(pos) => write!(f, "The exit at {pos}"),
            Self::Key(pos, key) => write!(f, "Key {key} at {pos}"),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WalledOff(place) => {
                write!(f, "{place} is walled off: no way leads there, even with every door open.")
            }
            Self::Behind(place, pos, key) => {
                let own = if matches!(place, Place::Key(_, own) if own == key) { "its own " } else { "" };
                write!(f, "{place} lies behind {own}door {} at {pos}.", key.door_letter())
            }
            Self::NoKey(pos, key) => {
                write!(f, "Door {} at {pos} never opens: key {key} is not on the map.", key.door_letter())
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> = self.obstacles.iter().map(Obstacle::to_string).collect();
        if let [others @ .., last] = &self.cycle().iter().map(|key| key.to_string()).collect::<Vec<_>>()[..]
            && !others.is_empty()
        {
            lines.push(format!("So keys {} and {last} lock each other in a cycle.", others.join(", ")));
        }
        if !self.keys_out_of_reach.is_empty() {
            let keys: Vec<String> =
                self.keys_out_of_reach.iter().map(|(pos, key)| format!("{key} at {pos}")).collect();
            lines.push(format!("Keys out of reach: {}.", keys.join("; ")));
        }
        f.write_str(&lines.join("\n"))
    }
}
