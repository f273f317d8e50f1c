//! The four stages of the maze problem.

use std::ops::RangeInclusive;

/// A step of the course that the maze problem is taught in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Shortest paths among walls.
    Walls = 1,
    /// The same, with the route drawn.
    Drawing,
    /// Keys and doors.
    Keys,
    /// Keys, doors and mud.
    #[default]
    Mud,
}

impl Stage {
    /// The stages, in order.
    pub const ALL: [Self; 4] = [Self::Walls, Self::Drawing, Self::Keys, Self::Mud];

    /// From 1 to 4.
    pub fn number(self) -> usize {
        self as usize
    }

    /// The numbers of the pack's tests that a program must pass.
    pub fn tests(self) -> RangeInclusive<usize> {
        match self {
            Self::Walls | Self::Drawing => 1..=5,
            Self::Keys => 1..=8,
            Self::Mud => 1..=10,
        }
    }
}
