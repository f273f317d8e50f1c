//! A short tour and its lower bound, each helping to find the other.

use super::ascent::ascend;
use super::improve::improve;
use super::relaxation::Relaxation;
use super::table::Table;

/// A good order of the devices.
#[derive(Debug)]
pub struct Found {
    pub order: Vec<usize>,
    /// No order is shorter than this.
    pub lower_bound: u64,
    /// With the penalties that prove the bound.
    pub relaxation: Relaxation,
}

/// Kicks for each device, once the penalties guide them. Before, there is one.
const KICKS: usize = 10;

/// Searches for a short tour and proves a lower bound, in time about quadratic in the devices.
pub fn search(table: &Table) -> Found {
    let mut relaxation = Relaxation::new(table);
    let mut order = table.nearest_first();
    improve(&mut relaxation, &mut order, table.devices().len(), 0);
    let lower_bound = ascend(&mut relaxation, table, table.length(&order));
    if table.length(&order) > lower_bound {
        improve(&mut relaxation, &mut order, KICKS * table.devices().len(), lower_bound);
    }
    Found { order, lower_bound, relaxation }
}
