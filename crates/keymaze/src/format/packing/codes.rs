//! Turning 64 symbols into 64 codes, at the same cost in any legend.
//!
//! A vector can look bytes up cheaply only in a table of 16. So the symbols that fill a map, its walls and
//! its ground, are hashed into 16 slots: a symbol's slot is its low four bits plus an offset that its high
//! four bits choose. One lookup gives the offset, one the slot's owner and one its code. Any symbol that
//! owns no slot is [`RARE`].

use fearless_simd::{prelude::*, u8x16, u8x64};

use crate::Cell;
use crate::format::legend::Legend;

/// The binary digits of the cost less one.
pub(super) const TOLL: u8 = 0x0F;
pub(super) const HAZARD: u8 = 0x10;
/// The planes alone would spell this symbol's cell with another symbol.
pub(super) const ALIAS: u8 = 0x20;
pub(super) const OPEN: u8 = 0x40;
/// To be taken one by one. Unknown symbols are among these.
pub(super) const RARE: u8 = 0x80;

pub(super) struct Codes {
    offsets: [u8; 16],
    owners: [u8; 16],
    codes: [u8; 16],
}

impl Codes {
    pub fn new(legend: &Legend) -> Self {
        let code = |byte| {
            let cell = legend.cell_of(byte)?;
            let alias = if legend.byte_for(cell) == Some(byte) { 0 } else { ALIAS };
            match cell {
                Cell::Wall => Some(alias),
                Cell::Hazard => Some(alias | HAZARD),
                Cell::Ground(cost) if cost.get() - 1 <= TOLL => Some(alias | OPEN | (cost.get() - 1)),
                _ => None,
            }
        };
        let mut waiting: Vec<(u8, u8)> =
            legend.bytes().filter_map(|byte| Some((byte, code(byte)?))).collect();
        let mut table = Self { offsets: [0; 16], owners: [0; 16], codes: [RARE; 16] };
        // Symbols with the same high bits move together, so the largest such group is placed first.
        let group_size = |all: &[(u8, u8)], high| all.iter().filter(|(byte, _)| byte >> 4 == high).count();
        while let Some(high) =
            waiting.iter().map(|(byte, _)| byte >> 4).max_by_key(|&high| group_size(&waiting, high))
        {
            let group: Vec<_> = waiting.extract_if(.., |(byte, _)| *byte >> 4 == high).collect();
            let slot = |byte: u8, offset: u8| usize::from(byte.wrapping_add(offset) & 15);
            let clashes = |&offset: &u8| {
                group.iter().filter(|(byte, _)| table.codes[slot(*byte, offset)] != RARE).count()
            };
            let offset = (0..16).min_by_key(clashes).unwrap_or(0);
            table.offsets[usize::from(high)] = offset;
            for (byte, code) in group {
                if table.codes[slot(byte, offset)] == RARE {
                    (table.owners[slot(byte, offset)], table.codes[slot(byte, offset)]) = (byte, code);
                }
            }
        }
        table
    }

    /// The tables as vectors, to be kept in registers across a row.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Loaded<S> {
        Loaded {
            offsets: u8x64::block_splat(u8x16::from_slice(simd, &self.offsets)),
            owners: u8x64::block_splat(u8x16::from_slice(simd, &self.owners)),
            codes: u8x64::block_splat(u8x16::from_slice(simd, &self.codes)),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Loaded<S: Simd> {
    offsets: u8x64<S>,
    owners: u8x64<S>,
    codes: u8x64<S>,
}

impl<S: Simd> Loaded<S> {
    /// The code of each symbol. Beside [`RARE`], the other bits are zero.
    #[inline(always)]
    pub fn of(self, block: &[u8; 64]) -> u8x64<S> {
        let bytes = u8x64::from_slice(self.codes.simd, block);
        let slots = (bytes + self.offsets.swizzle_dyn_within_blocks(bytes >> 4)) & 15;
        let owned = self.owners.swizzle_dyn_within_blocks(slots).simd_eq(bytes);
        owned.select(self.codes.swizzle_dyn_within_blocks(slots), u8x64::splat(bytes.simd, RARE))
    }
}
