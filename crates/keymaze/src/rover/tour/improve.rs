//! Iterated local search, in the manner of Lin and Kernighan.
//!
//! The path is closed into a ring by an edge from the end to the start that is too good to give up. A
//! move drops an edge, and then twice adds one to a candidate and drops one there, for as long as it is
//! ahead; if closing the ring again gains nothing, the most promising move is made anyway and the chain
//! goes on from its loose end. When no move gains, a double bridge kicks the ring, the stops around the
//! kick are mended, and the result stays unless it is longer.

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::candidates::candidates;
use super::cycle::Cycle;
use super::relaxation::Relaxation;
use super::table::START;

/// The cost of the edge that closes the ring.
const WELDED: i64 = -(1 << 40);
/// The new edges that are tried at each stop.
const CANDIDATES: usize = 7;
/// The most moves in a chain.
const DEPTH: usize = 3;
/// The most stops in each of the three stretches that a kick moves.
const STRETCH: usize = 150;

/// Shortens `order` with this many `kicks`, or until it is as short as `enough`.
pub fn improve(relaxation: &mut Relaxation, order: &mut [usize], kicks: usize, enough: u64) {
    // A kick needs five stops.
    if order.len() < 3 {
        return;
    }
    let mut search = Search::new(relaxation, order);
    let penalties: i64 = order.iter().map(|&device| i64::from(search.relaxation.penalties[device])).sum();
    let enough = search.relaxation.scale(enough) + 2 * penalties + WELDED;
    let stops = 0..search.relaxation.stops;
    let mut length: i64 = stops.clone().map(|stop| search.cost(stop, search.cycle.next(stop, true))).sum();
    search.wake(stops);
    length -= search.descend();
    let mut random = Pcg32::new(0, 0);
    for _ in 0..kicks {
        if length <= enough {
            break;
        }
        search.cycle.commit();
        match search.kick(&mut random) + search.descend() {
            gain @ 0.. => length -= gain,
            _ => search.cycle.undo_to(0),
        }
    }
    let (forward, mut stop) = (search.cycle.next(START, true) != search.relaxation.end(), START);
    order.fill_with(|| {
        stop = search.cycle.next(stop, forward);
        stop
    });
}

struct Search<'r> {
    relaxation: &'r Relaxation,
    /// For each stop, where a new edge may lead and its cost, the cheapest first.
    candidates: Vec<Vec<(usize, i64)>>,
    cycle: Cycle,
    /// The stops whose edges changed since they were last tried.
    queue: VecDeque<usize>,
    queued: Vec<bool>,
    /// The moves of the chain in hand.
    chain: Vec<Move>,
}

/// From a loose end `t2`, add an edge to `t3`, drop `t3`-`t4`, add `t4`-`t5` and drop `t5`-`t6`. With
/// `t6` equal to `t4`, the move ends after the first two.
#[derive(Clone, Copy)]
struct Move {
    stops: [usize; 5],
    shape: Shape,
    /// What the chain has gained by then, before the edge that would close the ring.
    ahead: i64,
}

#[derive(Clone, Copy)]
enum Shape {
    /// One reversal, and then another that begins at the same edge.
    Nested,
    /// Two stretches next to each other, each reversed in its place.
    Reversed,
    /// Two stretches next to each other change places.
    Swapped,
}

impl<'r> Search<'r> {
    fn new(relaxation: &'r mut Relaxation, order: &[usize]) -> Self {
        let candidates = candidates(relaxation, CANDIDATES);
        let cycle = Cycle::new([START].iter().chain(order).chain(&[relaxation.end()]).copied());
        let (queue, queued, chain) = (VecDeque::new(), vec![false; relaxation.stops], Vec::new());
        Self { relaxation, candidates, cycle, queue, queued, chain }
    }

    #[inline]
    fn cost(&self, a: usize, b: usize) -> i64 {
        if a.abs_diff(b) == self.relaxation.end() { WELDED } else { self.relaxation.cost(a, b).into() }
    }

    fn wake(&mut self, stops: impl IntoIterator<Item = usize>) {
        let asleep = |&stop: &usize| !std::mem::replace(&mut self.queued[stop], true);
        self.queue.extend(stops.into_iter().filter(asleep));
    }

    /// Makes chains that gain until no woken stop begins one, and gives their gain.
    fn descend(&mut self) -> i64 {
        let mut gained = 0;
        while let Some(stop) = self.queue.pop_front() {
            self.queued[stop] = false;
            gained += self.try_chain(stop, true).or_else(|| self.try_chain(stop, false)).unwrap_or(0);
        }
        gained
    }

    /// Drops the edge after `t1`, and keeps the chain from there only if it gains.
    fn try_chain(&mut self, t1: usize, forward: bool) -> Option<i64> {
        let (mark, mut t2) = (self.cycle.mark(), self.cycle.next(t1, forward));
        let mut ahead = self.cost(t1, t2);
        self.chain.clear();
        while let Some(next) = self.best_move(t1, t2, ahead) {
            (t2, ahead) = (next.stops[4], next.ahead);
            let gain = ahead - self.cost(t2, t1);
            if gain <= 0 && self.chain.len() + 1 >= DEPTH {
                break;
            }
            self.make(t1, next);
            if gain > 0 {
                self.wake([t1]);
                (0..self.chain.len()).for_each(|link| self.wake(self.chain[link].stops));
                return Some(gain);
            }
        }
        self.cycle.undo_to(mark);
        None
    }

    /// The first move that gains once the ring is closed, or else the one that is furthest ahead.
    fn best_move(&self, t1: usize, t2: usize, ahead: i64) -> Option<Move> {
        let cycle = &self.cycle;
        let forward = cycle.next(t1, true) == t2;
        let is_apart = |a: usize, b: usize| b != cycle.next(a, true) && b != cycle.next(a, false);
        let mut best: Option<Move> = None;
        for &(t3, added) in self.candidates[t2].iter().take_while(|&&(_, added)| added < ahead) {
            if !is_apart(t2, t3) {
                continue;
            }
            for t4_is_before in [true, false] {
                let t4 = cycle.next(t3, forward != t4_is_before);
                let ahead = ahead - added + self.cost(t3, t4);
                if t4_is_before && ahead > self.cost(t4, t1) {
                    return Some(Move { stops: [t2, t3, t4, t3, t4], shape: Shape::Nested, ahead });
                }
                for &(t5, added) in self.candidates[t4].iter().take_while(|&&(_, added)| added < ahead) {
                    if t5 == t1 || !is_apart(t4, t5) {
                        continue;
                    }
                    let inside = cycle.steps(t2, t5, forward) < cycle.steps(t2, t3, forward);
                    let ways: &[_] = match (t4_is_before, inside) {
                        (true, _) => &[(forward == inside, Shape::Nested)],
                        (false, true) if t5 == t2 => &[(forward, Shape::Swapped)],
                        (false, true) => &[(forward, Shape::Swapped), (!forward, Shape::Reversed)],
                        (false, false) => &[],
                    };
                    for &(way, shape) in ways {
                        let t6 = cycle.next(t5, way);
                        let next = Move {
                            stops: [t2, t3, t4, t5, t6],
                            shape,
                            ahead: ahead - added + self.cost(t5, t6),
                        };
                        if next.ahead > self.cost(t6, t1) {
                            return Some(next);
                        }
                        if best.is_none_or(|best| next.ahead > best.ahead) && self.may_go_on(next) {
                            best = Some(next);
                        }
                    }
                }
            }
        }
        best
    }

    /// Whether the chain could add an edge after `next`, which must not drop one that the chain added.
    fn may_go_on(&self, next: Move) -> bool {
        let [.., t5, t6] = next.stops;
        let is_dropped = |a, b| (a, b) == (t5, t6) || (b, a) == (t5, t6);
        self.candidates[t6][0].1 < next.ahead
            && !self
                .chain
                .iter()
                .any(|&Move { stops: [t2, t3, t4, t5, _], .. }| is_dropped(t2, t3) || is_dropped(t4, t5))
    }

    fn make(&mut self, t1: usize, next: Move) {
        let [t2, t3, t4, t5, t6] = next.stops;
        let reversals: &[_] = match next.shape {
            Shape::Nested => &[(t1, t2, t4), (t1, t4, t6)],
            Shape::Reversed => &[(t1, t2, t6), (t2, t5, t3)],
            Shape::Swapped => &[(t1, t2, t3), (t1, t3, t6), (t3, t5, t2)],
        };
        reversals.iter().for_each(|&(before, first, last)| self.cycle.reverse(before, first, last));
        self.chain.push(next);
    }

    /// Cuts four edges near one another and joins the stretches in the other order, which no chain can
    /// undo. Gives the gain, which is seldom positive.
    fn kick(&mut self, random: &mut Pcg32) -> i64 {
        let mut below = |count: usize| ((u64::from(random.next_u32()) * count as u64) >> 32) as usize;
        let stops = self.relaxation.stops;
        let mut cuts = [below(stops); 4];
        for cut in 1..4 {
            cuts[cut] = self.cycle.skip(cuts[cut - 1], 1 + below(STRETCH.min((stops - 2) / 3)));
        }
        let ([a, b, c, d], after) = (cuts, cuts.map(|cut| self.cycle.next(cut, true)));
        let [a2, b2, c2, d2] = after;
        let dropped = [self.cost(a, a2), self.cost(b, b2), self.cost(c, c2), self.cost(d, d2)];
        if dropped.contains(&WELDED) {
            return 0;
        }
        for (before, first, last) in [(a, a2, d), (a, d, c2), (d, c, b2), (c, b, a2)] {
            self.cycle.reverse(before, first, last);
        }
        self.wake(cuts.into_iter().chain(after));
        dropped.iter().sum::<i64>()
            - self.cost(a, c2)
            - self.cost(d, b2)
            - self.cost(c, a2)
            - self.cost(b, d2)
    }
}
