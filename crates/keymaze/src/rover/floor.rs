//! A warehouse from coordinates.

use std::collections::BTreeMap;

use super::request::RoverError;
use crate::grid::{Pos, Size};
use crate::maze::{Maze, Planes};
use crate::rules::Cell;

/// A warehouse with nothing in it, made 64 cells at a time.
pub fn bare_floor(size: Size) -> Result<Maze, RoverError> {
    Maze::check_size(size)?;
    let mut planes = Planes::new(size.cols);
    planes.open.grow(size.rows);
    for row in 0..size.rows {
        let (whole, rest) = planes.open.row_mut(row).split_at_mut(size.cols as usize / 64);
        whole.fill(u64::MAX);
        rest[0] = (1 << (size.cols % 64)) - 1;
    }
    Ok(Maze::from_planes(size, planes)?)
}

/// A copy of `floor` with `things` on it, each on a cell of plain floor that it has to itself.
///
/// A thing that is there already counts once. A rover among `things` takes the place of the floor's own.
///
/// ```
/// use keymaze::{Cell, Pos, Size, rover};
///
/// let things = [(Pos::new(0, 0), Cell::Start), (Pos::new(0, 2), Cell::Exit)];
/// let warehouse = rover::furnish(&rover::bare_floor(Size::new(1, 3))?, things)?;
/// assert_eq!(rover::plan(&warehouse, &Default::default())?.map(|plan| plan.route.cost), Some(2));
/// # Ok::<(), rover::RoverError>(())
/// ```
pub fn furnish(floor: &Maze, things: impl IntoIterator<Item = (Pos, Cell)>) -> Result<Maze, RoverError> {
    let (mut planes, mut placed) = (floor.planes().clone(), BTreeMap::new());
    let things = Vec::from_iter(things);
    let vacated = floor.start().filter(|_| things.iter().any(|&(_, thing)| thing == Cell::Start));
    if let Some(pos) = vacated {
        planes.marks.retain(|&(marked, _)| marked != pos);
        placed.insert(pos, Cell::FLOOR);
    }
    for (pos, thing) in things {
        if !floor.size().contains(pos) {
            return Err(RoverError::OffMap(pos, thing, floor.size()));
        }
        match placed.insert(pos, thing).unwrap_or_else(|| floor.cell(pos)) {
            Cell::FLOOR => {}
            there if there == thing => continue,
            there => return Err(RoverError::Clash(pos, there, thing)),
        }
        planes.open.row_mut(pos.row)[pos.col as usize / 64] &= !(1 << (pos.col % 64));
        planes.put(pos, thing);
    }
    planes.marks.sort_unstable_by_key(|&(pos, _)| pos);
    Ok(Maze::from_planes(floor.size(), planes)?)
}
