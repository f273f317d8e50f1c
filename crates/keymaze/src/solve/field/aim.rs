//! The point that a search leans toward, and which way that is from each tile.

use super::lanes::Lanes;
use super::tiles::Tiles;
use crate::grid::Pos;

/// A corner of a tile, so that all cells of a tile have the same two moves toward it.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    corner: Pos,
    /// The first tile of the corner's row of tiles, and of the next.
    rows: [u64; 2],
    /// A tile's number times this, wrapped, rises with its column: a remainder without a division.
    per_col: u64,
    /// Those products for the corner's column of tiles, and for the next.
    cols: [u64; 2],
}

/// How some tiles lie to the aim, along one axis, as lanes of all ones or of none.
#[derive(Clone, Copy)]
pub struct Bearing<L> {
    /// Where up, or left, leads toward it.
    pub back: L,
    /// Where the aim is on the tile's own edge, so that no move out of the tile leads toward it.
    pub level: L,
}

impl Aim {
    /// The corner of `target`'s tile that lies beyond it, as seen from `source`.
    pub fn new(tiles: &Tiles, source: Pos, target: Pos) -> Self {
        let beyond = |from: u32, to: u32| to / 8 * 8 + if from <= to { 8 } else { 0 };
        let corner = Pos::new(beyond(source.row, target.row), beyond(source.col, target.col));
        let per_col = u64::MAX / tiles.stride as u64 + 1;
        let rows = [1, 2].map(|more| (u64::from(corner.row) / 8 + more) * tiles.stride as u64);
        let cols = [1, 2].map(|more| (u64::from(corner.col) / 8 + more).saturating_mul(per_col));
        Self { corner, rows, per_col, cols }
    }

    /// The upright and the sideways bearings of some tiles.
    #[inline(always)]
    pub fn bearings<L: Lanes>(&self, tiles: L) -> [Bearing<L>; 2] {
        [bearing(tiles, self.rows), bearing(tiles.times(self.per_col), self.cols)]
    }
}

#[inline(always)]
fn bearing<L: Lanes>(places: L, [aim, next]: [u64; 2]) -> Bearing<L> {
    let back = places.reaches(aim);
    Bearing { back, level: back & !places.reaches(next) }
}

/// What a search adds to the cost of arriving at `pos` to get its layer.
#[inline(always)]
pub fn lean(aim: Option<Aim>, pos: Pos) -> u64 {
    aim.map_or(0, |aim| pos.manhattan(aim.corner).into())
}
