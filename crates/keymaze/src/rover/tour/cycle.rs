//! A ring of stops that changes by reversals, which can be undone.

#[derive(Debug)]
pub struct Cycle {
    stops: Vec<u16>,
    places: Vec<u16>,
    /// The first place and the length of each reversal since [`Cycle::commit`].
    journal: Vec<(usize, usize)>,
}

impl Cycle {
    /// The ring of the stops from 0 up, fewer than 2^16, in this order.
    pub fn new(order: impl Iterator<Item = usize>) -> Self {
        let stops: Vec<_> = order.map(|stop| stop as u16).collect();
        let mut places = vec![0; stops.len()];
        stops.iter().zip(0..).for_each(|(&stop, place)| places[usize::from(stop)] = place);
        Self { stops, places, journal: Vec::new() }
    }

    /// The stop after `stop`, going one way round or the other.
    #[inline]
    pub fn next(&self, stop: usize, forward: bool) -> usize {
        let place = self.place(stop) + if forward { 1 } else { self.stops.len() - 1 };
        self.stops[self.wrap(place)].into()
    }

    /// The stop that lies `steps`, fewer than all, forward of `stop`.
    pub fn skip(&self, stop: usize, steps: usize) -> usize {
        self.stops[self.wrap(self.place(stop) + steps)].into()
    }

    /// The steps from `from` to `to`.
    #[inline]
    pub fn steps(&self, from: usize, to: usize, forward: bool) -> usize {
        let (from, to) = if forward { (from, to) } else { (to, from) };
        self.wrap(self.place(to) + self.stops.len() - self.place(from))
    }

    /// Reverses the stretch from `first` to `last`, which begins next to `before`.
    pub fn reverse(&mut self, before: usize, first: usize, last: usize) {
        let (from, to) = if self.next(before, true) == first { (first, last) } else { (last, first) };
        let (length, all) = (self.steps(from, to, true) + 1, self.stops.len());
        // Reversing all the other stops gives the same ring.
        let span = if 2 * length <= all {
            (self.place(from), length)
        } else {
            (self.wrap(self.place(to) + 1), all - length)
        };
        self.journal.push(span);
        self.flip(span);
    }

    /// A state to go back to.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        while self.journal.len() > mark
            && let Some(span) = self.journal.pop()
        {
            self.flip(span);
        }
    }

    /// Makes the present state mark 0.
    pub fn commit(&mut self) {
        self.journal.clear();
    }

    fn flip(&mut self, (first, length): (usize, usize)) {
        for inward in 0..length / 2 {
            let (left, right) = (self.wrap(first + inward), self.wrap(first + length - 1 - inward));
            let (a, b) = (self.stops[left], self.stops[right]);
            (self.stops[left], self.stops[right]) = (b, a);
            (self.places[usize::from(b)], self.places[usize::from(a)]) = (left as u16, right as u16);
        }
    }

    #[inline]
    fn place(&self, stop: usize) -> usize {
        self.places[stop].into()
    }

    #[inline]
    fn wrap(&self, place: usize) -> usize {
        place.min(place.wrapping_sub(self.stops.len()))
    }
}
