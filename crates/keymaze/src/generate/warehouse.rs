//! Warehouses for the rover: rows of shelves between aisles, with devices on the floor.

use super::{GenerateError, Random, check_size, proof};
use crate::{Cell, Goal, Grid, Maze, Size};

/// A warehouse with a rover, `inputs` input devices ([`Cell::Exit`]) and `outputs` output devices
/// ([`Cell::Hazard`]). Write it with [`Legend::rover`](crate::format::Legend::rover).
///
/// It has no outer wall, and the rover can reach every input device. Shelves stand in it if it is large
/// enough and the devices leave room. Takes linear time and about 20 bytes a cell, up to
/// [`MAX_CELLS`](super::MAX_CELLS).
pub fn warehouse(size: Size, inputs: usize, outputs: usize, seed: u64) -> Result<Maze, GenerateError> {
    check_size(size)?;
    let needed = (inputs as u64).saturating_add(outputs as u64).saturating_add(1);
    if inputs == 0 {
        return Err(GenerateError::NoInputs);
    }
    if needed > size.cells() {
        let things = "the rover and the devices";
        return Err(GenerateError::TooSmall { size, room: size.cells(), needed, things });
    }
    let random = &mut Random::new(seed);
    let mut cells =
        if needed <= size.cells() / 4 { shelves(size, random) } else { Grid::filled(size, Cell::FLOOR) };
    place_outputs(&mut cells, outputs, random);
    let cells_in_order = cells.values_mut();
    let mut floor: Vec<u32> =
        (0..size.cells() as u32).filter(|&at| cells_in_order[at as usize] == Cell::FLOOR).collect();
    for device in std::iter::repeat_n(Cell::Exit, inputs).chain([Cell::Start]) {
        cells_in_order[random.take(&mut floor).expect("the room was checked") as usize] = device;
    }
    let maze = Maze::from_grid(&cells).expect("the size was checked");
    assert!(proof::is_possible(&maze, Goal::AllExits)?, "output devices never part the floor");
    Ok(maze)
}

/// Blocks of shelves with an aisle all round each, which take under half of the cells.
fn shelves(size: Size, random: &mut Random) -> Grid<Cell> {
    let mut bands = |len: u32, longest: u32| {
        let mut shelved = vec![false];
        while shelved.len() < len as usize {
            shelved.extend(std::iter::repeat_n(true, random.between(longest.div_ceil(2)..=longest) as usize));
            shelved.extend(std::iter::repeat_n(false, random.between(1..=2) as usize));
        }
        shelved[len as usize - 1] = false;
        shelved
    };
    let (rows, cols) = (bands(size.rows, 1), bands(size.cols, (size.cols / 3).clamp(2, 10)));
    Grid::from_fn(size, |pos| {
        if rows[pos.row as usize] && cols[pos.col as usize] { Cell::Wall } else { Cell::FLOOR }
    })
}

/// Puts each output device on a leaf of a random tree over the floor, so the rest stays connected.
fn place_outputs(cells: &mut Grid<Cell>, count: usize, random: &mut Random) {
    const UNSEEN: u32 = u32::MAX;
    let size = cells.size();
    let cells = cells.values_mut();
    let (mut parent, mut children) = (vec![UNSEEN; cells.len()], vec![0u8; cells.len()]);
    // The root is in the first row, which has no shelves. It counts as its own child, and so is no leaf.
    let root = random.below(size.cols as usize);
    (parent[root], children[root]) = (root as u32, 1);
    let (mut rim, mut leaves) = (vec![root as u32], Vec::new());
    while let Some(at) = random.take(&mut rim) {
        for next in size.neighbours(size.pos(at as usize)).map(|pos| size.index(pos)) {
            if parent[next] == UNSEEN && cells[next] == Cell::FLOOR {
                parent[next] = at;
                children[at as usize] += 1;
                rim.push(next as u32);
            }
        }
        leaves.extend((children[at as usize] == 0).then_some(at));
    }
    for _ in 0..count {
        let leaf = random.take(&mut leaves).expect("the room was checked") as usize;
        cells[leaf] = Cell::Hazard;
        children[parent[leaf] as usize] -= 1;
        leaves.extend((children[parent[leaf] as usize] == 0).then_some(parent[leaf]));
    }
}
