//! The order of visits, from a table of distances alone.
//!
//! Open and closed tours are one problem: a path from the start, through every device, to an end. For a
//! closed tour the end is a copy of the start, and for an open one it lies at no distance from any device.
//! All arithmetic is in integers and every loop stops by a count, so the result is the same everywhere.

mod ascent;
mod candidates;
mod clusters;
mod cycle;
mod exact;
mod improve;
mod relaxation;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use exact::Exact;
pub use search::search;
pub use table::{START, Table};
