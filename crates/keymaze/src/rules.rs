//! What entering a cell costs, needs and gives.

use std::fmt;
use std::num::NonZeroU8;

/// A kind of key, one of 26. It opens every door of its letter, and is never used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    /// The number of kinds.
    pub const KINDS: usize = 26;
    /// The number of kinds in a contest input: `a` to `d`.
    pub const CONTEST_KINDS: usize = 4;

    /// The kind at `index`: 0 is `a`, and there is none past 25.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::KINDS { Some(Self(index as u8)) } else { None }
    }

    /// The kind of a Latin letter in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        Self::new((letter.to_ascii_lowercase() as usize).wrapping_sub('a' as usize))
    }

    /// Every kind, from `a` to `z`.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::KINDS as u8).map(Self)
    }

    /// The inverse of [`Key::new`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The key's own, small letter.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }

    /// The capital letter of its doors.
    pub const fn door_letter(self) -> char {
        self.letter().to_ascii_uppercase()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A set of kinds of key, one bit each. As text it is their letters, such as `abd`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeySet(u32);

impl KeySet {
    /// No keys.
    pub const EMPTY: Self = Self(0);

    /// This set and `key`.
    #[must_use]
    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key.0)
    }

    /// Whether `key` is in the set.
    pub const fn contains(self, key: Key) -> bool {
        self.0 >> key.0 & 1 == 1
    }

    /// The number of kinds in the set.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no key in the set.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The kinds in the set, from `a` on.
    pub fn iter(self) -> impl Iterator<Item = Key> + Clone {
        Key::all().filter(move |&key| self.contains(key))
    }

    /// The set as an integer, in which bit 0 is `a`.
    pub const fn bits(self) -> u32 {
        self.0
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Display for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|key| key.fmt(f))
    }
}

/// What stands in one cell of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Never entered.
    Wall,
    /// Never entered either, but told apart from a wall: the rover's output device.
    Hazard,
    /// Costs this much to enter. See [`Cell::FLOOR`] and [`Cell::MUD`].
    Ground(NonZeroU8),
    /// Floor on which a route begins.
    Start,
    /// Floor on which a route may end. For the rover, an input device.
    Exit,
    /// Floor that gives its key, for good.
    Key(Key),
    /// Floor that is entered only with its key.
    Door(Key),
}

impl Cell {
    /// Ground that costs 1.
    pub const FLOOR: Self = Self::Ground(NonZeroU8::MIN);
    /// Ground that costs 3.
    pub const MUD: Self = Self::Ground(NonZeroU8::new(3).unwrap());

    /// What a step into this cell costs, with any door open. `None` if it is never entered.
    #[inline]
    pub const fn cost(self) -> Option<u8> {
        match self {
            Self::Wall | Self::Hazard => None,
            Self::Ground(cost) => Some(cost.get()),
            Self::Start | Self::Exit | Self::Key(_) | Self::Door(_) => Some(1),
        }
    }

    /// Steps into this cell with `keys`: the cost and the keys held afterwards, or `None` if barred.
    ///
    /// With [`Size::step`](crate::Size::step), this is all that moving a player takes.
    #[inline]
    pub fn enter(self, keys: KeySet) -> Option<(u8, KeySet)> {
        let held = match self {
            Self::Door(key) if !keys.contains(key) => return None,
            Self::Key(key) => keys.with(key),
            _ => keys,
        };
        Some((self.cost()?, held))
    }
}
