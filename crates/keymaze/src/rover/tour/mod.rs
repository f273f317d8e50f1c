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
mod table;

pub use exact::Exact;
pub use table::{START, Table};

use relaxation::Relaxation;

/// A good order of the devices.
#[derive(Debug)]
pub struct Found {
    pub order: Vec<usize>,
    /// No order is shorter than this.
    pub lower_bound: u64,
    relaxation: Relaxation,
}

/// Kicks for each device, once the penalties guide them. Before, there is one.
const KICKS: usize = 10;

/// Searches for a short tour and proves a lower bound, in time about quadratic in the devices.
pub fn search(table: &Table) -> Found {
    let mut relaxation = Relaxation::new(table);
    let mut order = table.nearest_first();
    improve::improve(&mut relaxation, &mut order, table.devices().len(), 0);
    let lower_bound = ascent::ascend(&mut relaxation, table, table.length(&order));
    if table.length(&order) > lower_bound {
        improve::improve(&mut relaxation, &mut order, KICKS * table.devices().len(), lower_bound);
    }
    Found { order, lower_bound, relaxation }
}
