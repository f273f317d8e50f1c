//! Following a search back, a tile at a time.
//!
//! Asking a cell's neighbours for their stamps one by one makes a branch that cannot be predicted. So on
//! entering a tile, the way back is worked out for all its cells at once, as two planes that spell a direction.

use fearless_simd::prelude::*;

use super::sites::Sites;
use super::tile::{Cells, SIDE, Tile, count_down, neighbours_in};
use super::tiles::Tiles;
use super::wave::Wave;
use crate::grid::{Direction, Pos};
use crate::solve::space::Trail;
use crate::solve::task::Site;

/// A hop is a one, followed by two bits for each of up to 15 moves.
const NO_MOVES: u32 = 1;
/// The most bits that a stamp has.
const STAMP_BITS: usize = 10;

/// The trail from `pos` back to a seed, which takes the first of `order` wherever ways tie.
#[inline(always)]
pub fn trace<S: Simd>(
    simd: S,
    (tiles, wave, sites): (&Tiles, &Wave, Option<&Sites>),
    pos: Pos,
    order: [Direction; 4],
    is_known: &dyn Fn(Site) -> bool,
) -> Trail {
    let (mut trail, mut hop) = (Trail::default(), NO_MOVES);
    // What each move does to the row and to the column, as bytes of a word: a shift is quicker than a table.
    let deltas = Direction::ALL.map(Direction::delta);
    let changes =
        [deltas.map(|(down, _)| down as u8), deltas.map(|(_, right)| right as u8)].map(u32::from_le_bytes);
    let (mut tile, mut row, mut col) =
        (tiles.place(pos).tile(), pos.row as usize % SIDE, pos.col as usize % SIDE);
    loop {
        let (ways, mut left) = (ways_back(simd, tiles, wave, tile), Cells::splat(simd, u16::MAX));
        let [mut low, mut high, mut pauses] = [Tile::default(); 3];
        for side in order.map(|side| side as u16) {
            let taken = ways[usize::from(side)] & left;
            low.flip(taken & (side & 1).wrapping_neg());
            high.flip(taken & (side >> 1).wrapping_neg());
            left ^= taken;
        }
        let (ends, marks) = (Tile(left.into()), sites.map_or(Tile::default(), |sites| sites.marked[tile]));
        pauses.set(left | marks.get(simd));
        let side = loop {
            let bit = |plane: &Tile| u32::from(plane.0[row % SIDE] >> (col % SIDE) & 1);
            if bit(&pauses) == 1 {
                let sites = sites.filter(|_| bit(&marks) == 1 && hop != NO_MOVES);
                let site = sites.map(|sites| sites.at(tiles.pos(tile, (row, col))));
                trail.sites.extend(site);
                if bit(&ends) == 1 || site.is_some_and(is_known) {
                    trail.hops.push(hop);
                    return trail;
                }
            }
            if hop.leading_zeros() < 2 {
                trail.hops.push(std::mem::replace(&mut hop, NO_MOVES));
            }
            let side = bit(&low) | bit(&high) << 1;
            let [down, right] = changes.map(|bytes| (bytes >> (8 * side)) as i8 as isize);
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            hop = hop << 2 | side;
            if row | col >= SIDE {
                break side;
            }
        };
        (tile, row, col) = (tiles.neighbours(tile)[side as usize], row % SIDE, col % SIDE);
    }
}

/// The moves that the hops of a trail spell.
pub fn moves(hops: &[u32]) -> Vec<Direction> {
    let mut moves = Vec::with_capacity(15 * hops.len());
    for hop in hops {
        moves.extend(
            (0..hop.ilog2() / 2).rev().map(|later| Direction::ALL[(hop >> (2 * later)) as usize % 4]),
        );
    }
    moves
}

/// For each side, in the order `DRUL`, the reached cells of `tile` that a cheapest way enters from there.
#[inline(always)]
pub fn ways_back<S: Simd>(simd: S, tiles: &Tiles, wave: &Wave, tile: usize) -> [Cells<S>; 4] {
    // From Gray code to binary, less the cell's cost, and back to Gray code: the stamp of the cell before.
    let (stamps, mut digit) = (&wave.stamps.planes, Cells::splat(simd, 0));
    let mut earlier = [Tile::default(); STAMP_BITS + 1];
    for (bit, plane) in stamps.iter().enumerate().rev() {
        digit ^= plane[tile].get(simd);
        earlier[bit].set(digit);
    }
    count_down(&mut earlier[..stamps.len()], Cells::splat(simd, u16::MAX));
    for (digit, cells) in &tiles.tolls {
        count_down(&mut earlier[*digit..stamps.len()], cells[tile].get(simd));
    }
    let mut ways = neighbours_in(wave.reached()[tile].get(simd), tiles.around(simd, wave.reached(), tile));
    for (bit, plane) in stamps.iter().enumerate() {
        let wanted = earlier[bit].get(simd) ^ earlier[bit + 1].get(simd);
        let found = neighbours_in(plane[tile].get(simd), tiles.around(simd, plane, tile));
        for side in 0..4 {
            ways[side] &= !(found[side] ^ wanted);
        }
    }
    ways
}
