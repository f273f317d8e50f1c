//! Symbols to bit planes and back, 64 at a time. Texts and pictures both go through it.

mod codes;
pub mod lanes;
mod packer;
mod speller;

pub use packer::Packer;
pub use speller::{Speller, star};
