//! A stack that takes items without a branch.

/// A search cannot predict which neighbours are worth queueing, and a wrong guess costs more than a
/// store. So every candidate is written, and the length moves only past the good ones.
#[derive(Clone, Debug, Default)]
pub struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Pile<T> {
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = item,
            None => self.grow(item),
        }
        self.len += usize::from(keep);
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, item: T) {
        self.slots.resize((2 * self.len).max(8), item);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }

    /// Empties the pile, and gives what it held.
    #[inline(always)]
    pub fn drain(&mut self) -> &[T] {
        &self.slots[..std::mem::take(&mut self.len)]
    }
}
