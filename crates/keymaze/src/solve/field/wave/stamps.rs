//! The last few bits of the layer in which each cell was reached: enough to tell its neighbours apart.
//!
//! They are kept in Gray code, where one bit changes from a layer to the next. While a tile is awake, its
//! stamps are relative to the present layer. So a new cell needs no write, and a layer flips one plane.

use fearless_simd::Simd;

use crate::solve::field::tile::{Cells, Tile};
use crate::solve::field::tiles::Place;

#[derive(Debug, Default)]
pub struct Stamps {
    /// By bit. There are none in a search that keeps only costs.
    pub planes: Vec<Vec<Tile>>,
}

impl Stamps {
    /// Two neighbours' layers differ by no more than both of them cost to enter.
    pub fn bits(dearest: u64) -> usize {
        (2 * dearest).bit_width() as usize
    }

    /// The bits of a layer that are kept.
    #[inline(always)]
    pub fn mask(&self) -> u64 {
        (1 << self.planes.len()) - 1
    }

    #[inline(always)]
    pub fn code(&self, layer: u64) -> u64 {
        let kept = layer & self.mask();
        kept ^ kept >> 1
    }

    /// The plane in which the code of `layer` differs from the one before.
    #[inline(always)]
    pub fn changing(&mut self, layer: u64) -> Option<&mut [Tile]> {
        let last = self.planes.len().checked_sub(1)?;
        Some(&mut self.planes[last.min(layer.trailing_zeros() as usize)])
    }

    /// Flips the bits of `code` in the stamps of some cells of `tile`.
    #[inline(always)]
    pub fn flip<S: Simd>(&mut self, tile: usize, cells: Cells<S>, code: u64) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            plane[tile].flip(cells & (code >> bit & 1).wrapping_neg() as u16);
        }
    }

    /// The kept bits of a reached cell's layer, once the search has ended.
    #[inline(always)]
    pub fn layer_at(&self, place: Place) -> u64 {
        let code = self.planes.iter().rev().fold(0, |code, plane| code << 1 | u64::from(place.is_in(plane)));
        [1, 2, 4, 8].into_iter().fold(code, |code, by| code ^ code >> by)
    }
}
