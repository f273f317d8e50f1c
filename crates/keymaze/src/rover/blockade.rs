//! Why the rover cannot reach a device.

use std::collections::VecDeque;
use std::fmt;

use super::request::{RoverError, check_warehouse};
use crate::grid::{Grid, Pos};
use crate::maze::Maze;
use crate::rules::Cell;

/// The input devices that are out of reach, and the fence between them and the rover.
///
/// The fence has each shelf and output device that the rover can stand beside and that has a cut-off
/// device behind it. Alone they would stop the rover, and none of them is spare. As text it is a sentence
/// a line. Each list is in order of position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blockade {
    /// The input devices that no route reaches.
    pub cut_off: Vec<Pos>,
    /// The output devices in the fence.
    pub outputs: Vec<Pos>,
    /// The shelves in the fence.
    pub shelves: Vec<Pos>,
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Unknown,
    Reached,
    /// A barrier beside the rover's floor.
    Barrier,
    /// Such a barrier with a cut-off device behind it.
    Fence,
    Behind,
}

/// What stops the rover, or `None` if it can reach every input device. Takes linear time, and a byte a cell.
pub fn blockade(maze: &Maze) -> Result<Option<Blockade>, RoverError> {
    let mut zones = Grid::filled(maze.size(), Zone::Unknown);
    spread(&mut zones, &[check_warehouse(maze)?], Zone::Reached, |pos, zone| match zone {
        Zone::Unknown if maze.planes().open.get(pos) => Zone::Reached,
        Zone::Unknown => Zone::Barrier,
        _ => zone,
    });
    let cut_off: Vec<_> = maze.exits().filter(|&device| zones[device] != Zone::Reached).collect();
    spread(&mut zones, &cut_off, Zone::Behind, |_, zone| match zone {
        Zone::Unknown => Zone::Behind,
        Zone::Barrier => Zone::Fence,
        _ => zone,
    });
    let fence = zones.iter().filter(|&(_, &zone)| zone == Zone::Fence).map(|(pos, _)| pos);
    let (outputs, shelves) = fence.partition(|&pos| maze.terrain(pos) == Cell::Hazard);
    Ok((!cut_off.is_empty()).then_some(Blockade { cut_off, outputs, shelves }))
}

/// Grows the zone `inside` from `seeds`. `touch` says what a cell beside it becomes.
fn spread(zones: &mut Grid<Zone>, seeds: &[Pos], inside: Zone, touch: impl Fn(Pos, Zone) -> Zone) {
    seeds.iter().for_each(|&pos| zones[pos] = inside);
    let mut open = VecDeque::from(seeds.to_vec());
    while let Some(pos) = open.pop_front() {
        for next in zones.size().neighbours(pos) {
            if zones[next] != inside {
                zones[next] = touch(next, zones[next]);
                open.extend((zones[next] == inside).then_some(next));
            }
        }
    }
}

/// A fence may be most of a large map's walls, and nobody reads that many.
const SHELVES_SHOWN: usize = 40;

impl fmt::Display for Blockade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.cut_off.len() == 1 { "is" } else { "are" };
        let cut_off = list(&self.cut_off, ["input device", "input devices"], usize::MAX);
        write!(f, "The {cut_off} {verb} cut off.")?;
        let parts = [
            (&self.outputs, ["output device", "output devices"], usize::MAX),
            (&self.shelves, ["shelf", "shelves"], SHELVES_SHOWN),
        ];
        for (places, names, most) in parts.into_iter().filter(|(places, ..)| !places.is_empty()) {
            let verb = if places.len() == 1 { "closes" } else { "close" };
            write!(f, "\nThe {} {verb} the way.", list(places, names, most))?;
        }
        Ok(())
    }
}

/// `shelf at 1,2`, or `shelves at 1,2; 2,1 and 3,2`.
fn list(places: &[Pos], [one, many]: [&str; 2], most: usize) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "{} at", if places.len() == 1 { one } else { many })?;
        for (number, place) in places.iter().enumerate().take(most) {
            let joint = match number {
                0 => "",
                _ if number + 1 == places.len() => " and",
                _ => ";",
            };
            write!(f, "{joint} {place}")?;
        }
        if places.len() > most { write!(f, " and {} more places", places.len() - most) } else { Ok(()) }
    })
}
