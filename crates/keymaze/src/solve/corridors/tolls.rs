//! Running totals of the terrain's tolls, so that a straight piece of corridor costs the sweep one subtraction.

use fearless_simd::{prelude::*, u32x8};

use crate::maze::Maze;
use crate::plane::Plane;

/// A number for each of eight cells. One that straddled two cache lines would take twice as long to store.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Eight([u32; 8]);

impl Eight {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u32x8<S> {
        u32x8::from_slice(simd, &self.0)
    }
}

/// For eight cells' bits: each bit, and each bit plus twice those before it.
static BYTES: [[Eight; 2]; 256] = {
    let mut table = [[Eight([0; 8]); 2]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][0].0[bit] = (byte >> bit & 1) as u32;
        table[byte][1].0[bit] = 2 * (byte % (1 << bit)).count_ones() + table[byte][0].0[bit];
        index += 1;
    }
    table
};

/// Twice the tolls down each column, and along the row, to the middle of each cell. Only differences mean anything.
pub struct Tolls<'a> {
    digits: Vec<(usize, &'a Plane)>,
    down: Vec<Eight>,
    along: Vec<Eight>,
}

impl<'a> Tolls<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let none = vec![Eight::default(); 8 * maze.planes().open.stride()];
        Self { digits: maze.planes().toll_digits().collect(), down: none.clone(), along: none }
    }

    /// Whether all are 0.
    pub fn is_level(&self) -> bool {
        self.digits.is_empty()
    }

    /// For a column: the totals down to its cell, and along to it.
    #[inline(always)]
    pub fn by_column(&self) -> impl Fn(u32) -> [u32; 2] {
        let (down, along) = (&self.down[..], &self.along[..]);
        move |col| [down, &along[..down.len()]].map(|totals| totals[col as usize / 8].0[col as usize % 8])
    }

    /// Moves on to the next `row`. The totals along it are right only if it `has_runs`.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, row: usize, has_runs: bool) {
        for (number, &(value, plane)) in self.digits.iter().enumerate() {
            let words = |row: usize| &plane.words()[row * plane.stride()..][..plane.stride()];
            let table = |byte: u8, part: usize| BYTES[byte as usize][part].load(simd);
            let shift = u32x8::splat(simd, value.ilog2());
            // Only differences count, so the top row may stand in for the one above it.
            let pairs = words(row.saturating_sub(1)).iter().zip(words(row));
            for ((above, here), totals) in pairs.zip(self.down.as_chunks_mut::<8>().0) {
                let bytes = above.to_le_bytes().into_iter().zip(here.to_le_bytes());
                for ((above, here), down) in bytes.zip(totals) {
                    (down.load(simd) + ((table(above, 0) + table(here, 0)) << shift))
                        .store_slice(&mut down.0);
                }
            }
            let (kept, mut before) =
                (u32x8::splat(simd, if number == 0 { 0 } else { u32::MAX }), u32x8::splat(simd, 0));
            for (here, totals) in
                words(row).iter().zip(self.along.as_chunks_mut::<8>().0).filter(|_| has_runs)
            {
                for (here, along) in here.to_le_bytes().into_iter().zip(totals) {
                    ((along.load(simd) & kept) + ((before + table(here, 1)) << shift))
                        .store_slice(&mut along.0);
                    let [bits, sums] = &BYTES[here as usize];
                    before += u32x8::splat(simd, bits.0[7]) + sums.0[7];
                }
            }
        }
    }
}
