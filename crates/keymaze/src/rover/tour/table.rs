//! The distances between a tour's stops.

use std::ops::Range;

/// The first stop. The devices follow it, and the end comes last.
pub const START: usize = 0;

#[derive(Debug)]
pub struct Table {
    /// The number of stops, the start and the end included.
    stops: usize,
    closed: bool,
    /// For the start and each device, its distances to the stops before it.
    triangle: Vec<u64>,
    /// Whether every tour has an even length, as a closed one has on a chessboard.
    even: bool,
}

impl Table {
    /// The table for a start and devices, `places` in all. `row(stop)` gives the distances to earlier stops.
    pub fn new<R: Iterator<Item = u64>>(places: usize, closed: bool, row: impl FnMut(usize) -> R) -> Self {
        let triangle = (1..places).flat_map(row).collect();
        let mut table = Self { stops: places + 1, closed, triangle, even: false };
        let is_even = |a, b| (table.get(START, a) + table.get(a, b) + table.get(START, b)).is_multiple_of(2);
        table.even = closed && table.devices().all(|a| (1..a).all(|b| is_even(a, b)));
        table
    }

    pub fn devices(&self) -> Range<usize> {
        START + 1..self.end()
    }

    pub fn end(&self) -> usize {
        self.stops - 1
    }

    #[inline]
    pub fn get(&self, a: usize, b: usize) -> u64 {
        let (low, high) = match (a.min(b), a.max(b)) {
            (low, high) if low == high => return 0,
            (low, high) if high < self.end() => (low, high),
            (low, _) if self.closed && low != START => (START, low),
            _ => return 0,
        };
        self.triangle[high * (high - 1) / 2 + low]
    }

    pub fn longest(&self) -> u64 {
        self.triangle.iter().copied().max().unwrap_or(0)
    }

    /// The least length from `bound` up that a whole tour can have.
    pub fn round_up(&self, bound: u64) -> u64 {
        bound.next_multiple_of(1 + u64::from(self.even))
    }

    /// The greatest length below a tour's `length` that another can have.
    pub fn next_below(&self, length: u64) -> u64 {
        length - 1 - u64::from(self.even)
    }

    /// The length of the tour that takes the devices in this order.
    pub fn length(&self, order: &[usize]) -> u64 {
        let from = std::iter::once(&START).chain(order);
        from.zip(order.iter().chain([&self.end()])).map(|(&a, &b)| self.get(a, b)).sum()
    }

    /// The order that always takes the nearest device that is left.
    pub fn nearest_first(&self) -> Vec<usize> {
        let (mut order, mut here): (Vec<_>, _) = (self.devices().collect(), START);
        for done in 0..order.len() {
            let nearest = (done..order.len()).min_by_key(|&at| self.get(here, order[at])).unwrap_or(done);
            order.swap(done, nearest);
            here = order[done];
        }
        order
    }
}
