//! Making a failing input as simple as it will go.

use rustc_hash::FxHashSet;

use super::Problem;
use crate::{Cell, Grid, Key, Pos, Size};

/// Past this many cells, a map is not simplified cell by cell: that would take too many runs.
const FEW_CELLS: u64 = 200;

/// Takes one cut after another that keeps `input` failing, until [`Problem::simpler`] has none that does.
///
/// `fails` is asked about no input twice, and its first error ends the search. After a cut, the search goes
/// on from the same place in the list, so a small input takes a few runs for each of its cells.
pub fn shrink<E>(
    problem: &dyn Problem,
    mut input: String,
    mut fails: impl FnMut(&str) -> Result<bool, E>,
) -> Result<String, E> {
    let (mut passed, mut place) = (FxHashSet::default(), 0);
    'cut: loop {
        let mut cuts = problem.simpler(&input);
        for at in (place..cuts.len()).chain(0..place.min(cuts.len())) {
            if passed.insert(cuts[at].clone()) && fails(&cuts[at])? {
                (input, place) = (cuts.swap_remove(at), at);
                continue 'cut;
            }
        }
        return Ok(input);
    }
}

/// Maps that are one cut simpler than `map`, whose outer `frame` cells stay. Each keeps a start and an exit.
///
/// A cut lessens, in this order of rank: the cells, the features, the walls, the letters' places in the
/// alphabet, the distance between the start and the first exit.
pub(super) fn simpler_maps(map: &Grid<Cell>, frame: u32) -> Vec<Grid<Cell>> {
    let size = map.size();
    let mut cuts: Vec<_> = bands(size, frame).map(|band| band.cut(map, frame)).collect();
    let swap = |change: &dyn Fn(Cell) -> Cell| Grid::from_fn(size, |pos| change(map[pos]));
    let keys = || Key::all().take(4);
    let is_of = |cell, key| cell == Cell::Key(key) || cell == Cell::Door(key);
    cuts.extend(keys().map(|key| swap(&|cell| if is_of(cell, key) { Cell::FLOOR } else { cell })));
    for kind in [Cell::MUD, Cell::Hazard] {
        cuts.push(swap(&|cell| if cell == kind { Cell::FLOOR } else { cell }));
    }

    let inside = |pos: Pos| frame == 0 || !size.on_border(pos);
    let with = |changes: &[(Pos, Cell)]| {
        let mut changed = map.clone();
        changes.iter().for_each(|&(pos, cell)| changed[pos] = cell);
        changed
    };
    cuts.push(Grid::from_fn(size, |pos| {
        if map[pos] == Cell::Wall && inside(pos) { Cell::FLOOR } else { map[pos] }
    }));
    for (pos, &cell) in map.iter().filter(|&(pos, _)| inside(pos) && size.cells() <= FEW_CELLS) {
        cuts.push(with(&[(pos, Cell::FLOOR)]));
        if let Cell::Door(_) | Cell::Hazard = cell {
            cuts.push(with(&[(pos, Cell::Wall)]));
        }
    }
    if let (Some(start), Some(exit)) = (find(map, Cell::Start), find(map, Cell::Exit)) {
        for (end, other) in [(start, exit), (exit, start)] {
            let nearer =
                |next: &Pos| map[*next] == Cell::FLOOR && next.manhattan(other) < end.manhattan(other);
            let moved =
                size.neighbours(end).filter(nearer).map(|next| with(&[(end, Cell::FLOOR), (next, map[end])]));
            cuts.extend(moved.filter(|moved| span(moved) < span(map)));
        }
    }
    let unused = keys().find(|&key| !map.values().iter().any(|&cell| is_of(cell, key)));
    for (old, new) in keys().filter_map(|old| Some((old, unused.filter(|&new| new < old)?))) {
        cuts.push(swap(&|cell| match cell {
            Cell::Key(key) if key == old => Cell::Key(new),
            Cell::Door(key) if key == old => Cell::Door(new),
            _ => cell,
        }));
    }
    cuts.retain(|cut| cut != map && span(cut).is_some());
    cuts
}

fn find(map: &Grid<Cell>, wanted: Cell) -> Option<Pos> {
    map.values().iter().position(|&cell| cell == wanted).map(|index| map.size().pos(index))
}

/// How far the first exit is from the start, if the map has both.
fn span(map: &Grid<Cell>) -> Option<u32> {
    Some(find(map, Cell::Start)?.manhattan(find(map, Cell::Exit)?))
}

/// Some neighbouring rows, or columns.
#[derive(Clone, Copy)]
struct Band {
    of_rows: bool,
    first: u32,
    count: u32,
}

/// Halves of the inside, then quarters, and so on down to single rows and columns.
fn bands(size: Size, frame: u32) -> impl Iterator<Item = Band> {
    let mut bands = Vec::new();
    for (of_rows, side) in [(true, size.rows), (false, size.cols)] {
        let inner = side.saturating_sub(2 * frame);
        let halves = std::iter::successors(Some(inner / 2), |count| Some(count / 2));
        for count in halves.take_while(|&count| count > 0) {
            bands.extend((0..inner / count).map(|nth| Band { of_rows, first: frame + nth * count, count }));
        }
    }
    bands.sort_by_key(|band| std::cmp::Reverse(band.count));
    bands.into_iter()
}

impl Band {
    /// `map` without this band. A start or a last exit in it moves to the line that takes its place.
    fn cut(self, map: &Grid<Cell>, frame: u32) -> Grid<Cell> {
        let turn = |pos: Pos| if self.of_rows { pos } else { Pos::new(pos.col, pos.row) };
        let whole = turn(Pos::new(map.size().rows, map.size().cols));
        let left = whole.row - self.count;
        let corner = turn(Pos::new(left, whole.col));
        let mut cut = Grid::from_fn(Size::new(corner.row, corner.col), |pos| {
            let Pos { row: line, col: along } = turn(pos);
            map[turn(Pos::new(if line < self.first { line } else { line + self.count }, along))]
        });
        for end in [Cell::Start, Cell::Exit] {
            if let (None, Some(pos)) = (find(&cut, end), find(map, end)) {
                cut[turn(Pos::new(self.first.min(left - frame - 1), turn(pos).col))] = end;
            }
        }
        cut
    }
}
