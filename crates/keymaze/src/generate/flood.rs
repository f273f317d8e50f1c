//! The generator's own plain searches, over cells inside an outer wall.
//!
//! Which way a corridor turns, and whether the next cell is a wall, cannot be predicted. So a flood queues
//! neighbours with no branch, and a scan tests 64 cells at once and then visits the bits that are set.

use crate::plane::ones;

/// The four neighbours of `at` in rows of `cols` cells, in the order of `Direction::ALL`.
#[inline]
pub(super) fn around(at: usize, cols: usize) -> [usize; 4] {
    [at + cols, at + 1, at - cols, at - 1]
}

/// The places of the `values` that are `wanted`, in order.
pub(super) fn places<T: Copy>(values: &[T], wanted: impl Fn(T) -> bool) -> impl Iterator<Item = usize> {
    values.chunks(64).enumerate().flat_map(move |(chunk, values)| {
        let bits = values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(wanted(value)));
        ones(bits).map(move |bit| 64 * chunk + bit)
    })
}

/// A queue that takes each open cell once. As an iterator it gives the cells in order of arrival.
#[derive(Debug)]
pub(super) struct Flood {
    cols: usize,
    waiting: Vec<bool>,
    queue: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Flood {
    /// A flood through the cells that are `open`, with `sources` queued. A source need not be open itself.
    pub fn new(cols: usize, open: impl Iterator<Item = bool>, sources: &[usize]) -> Self {
        let mut waiting: Vec<bool> = open.collect();
        let mut queue = vec![0; waiting.len()];
        for (&source, slot) in sources.iter().zip(&mut queue) {
            (waiting[source], *slot) = (false, source as u32);
        }
        Self { cols, waiting, queue, head: 0, tail: sources.len() }
    }

    /// Queues the neighbours of `at` that are open and new.
    #[inline]
    pub fn spread(&mut self, at: usize) {
        let mut tail = self.tail;
        for next in around(at, self.cols) {
            self.queue[tail] = next as u32;
            tail += usize::from(std::mem::take(&mut self.waiting[next]));
        }
        self.tail = tail;
    }

    /// Every cell that was queued so far.
    pub fn met(&self) -> &[u32] {
        &self.queue[..self.tail]
    }
}

impl Iterator for Flood {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let at = *self.met().get(self.head)?;
        self.head += 1;
        Some(at as usize)
    }
}

/// The fewest steps to each cell from the nearest source. It is `u32::MAX` where there is no way.
#[derive(Clone, Debug)]
pub(super) struct Steps(Vec<u32>);

impl Steps {
    pub fn new(mut flood: Flood) -> Self {
        let mut steps = vec![u32::MAX; flood.waiting.len()];
        let (mut level, mut level_end) = (0, flood.tail);
        while let Some(at) = flood.next() {
            let is_further = flood.head > level_end;
            level += u32::from(is_further);
            level_end = std::hint::select_unpredictable(is_further, flood.tail, level_end);
            steps[at] = level;
            flood.spread(at);
        }
        Self(steps)
    }

    /// Each cell that was reached, with its steps, in order of place.
    pub fn reached(&self) -> impl Iterator<Item = (usize, u32)> {
        places(&self.0, |steps| steps != u32::MAX).map(|at| (at, self.0[at]))
    }
}

impl std::ops::Index<usize> for Steps {
    type Output = u32;

    #[inline]
    fn index(&self, at: usize) -> &u32 {
        &self.0[at]
    }
}
