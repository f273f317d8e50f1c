//! The first two stages: walls in which all floor is connected, and loops through them.

mod caves;
mod lattice;
mod rooms;
mod trees;
mod winding;

use std::fmt;
use std::str::FromStr;

use self::lattice::Lattice;
pub(super) use self::winding::winding;
use super::Random;
use super::draft::Draft;
use crate::Size;

/// The look of a maze's walls. Without loops, the first five have one way between any two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Long winding corridors with few branches, and the longest routes.
    #[default]
    Backtracker,
    /// Many short dead ends, evenly spread.
    Kruskal,
    /// Every maze of the size is equally likely, unless it is over 16 times as long as it is wide.
    Wilson,
    /// Short branches that radiate from one point.
    Prim,
    /// Long straight walls, each with one gap.
    Division,
    /// Rectangular rooms, joined by corridors.
    Rooms,
    /// Rounded caverns, joined by tunnels.
    Caves,
    /// Open ground, strewn with single blocks.
    Rubble,
}

impl Layout {
    /// Every layout, the default first.
    pub const ALL: [Self; 8] = [
        Self::Backtracker,
        Self::Kruskal,
        Self::Wilson,
        Self::Prim,
        Self::Division,
        Self::Rooms,
        Self::Caves,
        Self::Rubble,
    ];

    /// The name in small letters, which [`str::parse`] takes back.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Backtracker => "backtracker",
            Self::Kruskal => "kruskal",
            Self::Wilson => "wilson",
            Self::Prim => "prim",
            Self::Division => "division",
            Self::Rooms => "rooms",
            Self::Caves => "caves",
            Self::Rubble => "rubble",
        }
    }

    /// Walls and floor of at least 3 × 3, with the share `loops` of the spare walls opened.
    pub(super) fn draft(self, size: Size, loops: f64, random: &mut Random) -> Draft {
        let carve = match self {
            Self::Backtracker => trees::backtracker,
            Self::Kruskal => trees::kruskal,
            Self::Wilson => trees::wilson,
            Self::Prim => trees::prim,
            Self::Division => trees::division,
            Self::Rooms => rooms::rooms,
            Self::Caves => return caves::with_loops(caves::caves(size, random), loops, random),
            Self::Rubble => return caves::with_loops(caves::rubble(size, random), loops, random),
        };
        let mut lattice = Lattice::within(size);
        carve(&mut lattice, random);
        lattice.add_loops(loops, random);
        // Thick walls suit rooms, but not as the outer wall, which is where a side of 4 has its seam.
        let zigzag = self != Self::Rooms || size.rows.min(size.cols) <= 4;
        lattice.draft(size, zigzag, random)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a layout is one of {}", Layout::ALL.map(Layout::name).join(", "))]
pub struct ParseLayoutError;

impl FromStr for Layout {
    type Err = ParseLayoutError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |layout: &Self| layout.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or(ParseLayoutError)
    }
}
