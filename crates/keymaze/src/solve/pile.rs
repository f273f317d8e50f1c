//! A stack that takes items without a branch.

/// A search cannot predict which neighbours are worth queueing, and a wrong guess costs more than a
/// store. So every candidate is written, and the length moves only past the good ones.
#[derive(Clone, Debug, Default)]
pub struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

/// A pile with room made in advance, whose length can stay in a register.
pub struct Room<'a, T> {
    slots: &'a mut [T],
    len: usize,
    piles_len: &'a mut usize,
}

impl<T: Copy + Default> Pile<T> {
    /// Room for `candidates` more.
    #[inline(always)]
    pub fn room(&mut self, candidates: usize) -> Room<'_, T> {
        if self.slots.len() < self.len + candidates {
            self.grow(candidates);
        }
        Room { slots: &mut self.slots, len: self.len, piles_len: &mut self.len }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, candidates: usize) {
        self.slots.resize((2 * self.len + candidates).max(8), T::default());
    }

    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        self.room(1).push_if(keep, item);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Takes up to `most` items off the top.
    #[inline(always)]
    pub fn pop(&mut self, most: usize) -> &[T] {
        let (end, rest) = (self.len, self.len.saturating_sub(most));
        self.len = rest;
        &self.slots[rest..end]
    }

    /// Empties the pile, and gives what it held.
    #[inline(always)]
    pub fn drain(&mut self) -> &[T] {
        self.pop(usize::MAX)
    }
}

impl<T> Room<'_, T> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(keep);
    }
}

impl<T> Drop for Room<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.piles_len = self.len;
    }
}
