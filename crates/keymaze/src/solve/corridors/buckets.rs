//! Dijkstra's search on the graph of corridors, with a ring of buckets for a heap.
//!
//! A bucket holds a range of costs once or twice as wide as a corridor is long, in no order. A node that is
//! bettered inside its bucket is simply visited again, which is far cheaper than sorting. A
//! missing corridor leads to node 0, which nothing betters, so a visit has no branch.

use std::cmp::Reverse;
use std::hint::select_unpredictable as select;

use prefetch_index::prefetch_index;

use super::sweep::Link;
use crate::solve::pile::Pile;

const BATCH: usize = 64;
const UNREACHED: u64 = u64::MAX;
/// No way has this span, and none can better it.
const SHUT: u64 = 0;

#[inline(always)]
fn found(span: u64) -> Option<u64> {
    (span != SHUT && span != UNREACHED).then_some(span)
}

#[derive(Debug)]
pub struct Buckets {
    /// By node: the least span found.
    spans: Vec<u64>,
    ring: Vec<Pile<u32>>,
    /// The logarithm of a bucket's width.
    shift: u32,
    pub work: u64,
}

impl Buckets {
    #[inline(always)]
    pub fn new(links: &[Link]) -> Self {
        let (mut count, mut total, mut longest) = (0u32, 0, 0);
        for link in links {
            (count, total, longest) =
                (count + link.span.min(1), total + u64::from(link.span), link.span.max(longest));
        }
        let shift = (total / u64::from(count.max(1))).max(1).bit_width();
        let ring = vec![Pile::default(); ((longest >> shift) as usize + 2).next_power_of_two()];
        Self { spans: vec![UNREACHED; links.len() / 4], ring, shift, work: 0 }
    }

    /// What the last search found for `node`. It is the least possible for a target within the limit.
    #[inline(always)]
    pub fn span(&self, node: u32) -> Option<u64> {
        found(self.spans[node as usize])
    }

    /// Searches from `seeds`, each a positive span and a node.
    ///
    /// It stops past the span `limit`, or past that of the node `end` with so much added.
    #[inline(always)]
    pub fn run(
        &mut self,
        links: &[[Link; 4]],
        mut seeds: Vec<(u64, u32)>,
        shut: &[u32],
        mut targets: &[u32],
        (limit, end): (u64, Option<(u32, u64)>),
    ) {
        let (spans, ring) = (&mut self.spans[..], &mut self.ring[..]);
        spans.fill(UNREACHED);
        shut.iter().chain(&[0]).for_each(|&node| spans[node as usize] = SHUT);
        seeds.sort_unstable_by_key(|&seed| Reverse(seed));
        let (shift, mask) = (self.shift, ring.len() - 1);
        let (mut waiting, mut bucket) = (0, 0);
        let (mut offers, mut better) = ([[(0, 0); 4]; BATCH], Pile::default());
        loop {
            if waiting == 0 {
                let Some(&(span, _)) = seeds.last() else { break };
                bucket = span >> shift;
            }
            while let Some(seed) = seeds.pop_if(|&mut (span, _)| span >> shift == bucket) {
                better.push_if(true, seed);
            }
            loop {
                for &(span, node) in better.drain() {
                    // A front cuts across the rows, so in a large graph every node is a miss of the cache.
                    prefetch_index(links, node as usize);
                    [8, -8]
                        .into_iter()
                        .for_each(|near| prefetch_index(&*spans, node.wrapping_add_signed(near) as usize));
                    let least = spans[node as usize];
                    spans[node as usize] = span.min(least);
                    ring[(span >> shift) as usize & mask].push_if(span < least, node);
                    waiting += usize::from(span < least);
                }
                let batch = ring[bucket as usize & mask].pop(BATCH);
                if batch.is_empty() {
                    break;
                }
                (waiting, self.work) = (waiting - batch.len(), self.work + batch.len() as u64);
                for (&node, offers) in batch.iter().zip(&mut offers) {
                    let span = spans[node as usize];
                    for (link, offer) in links[node as usize].iter().zip(offers) {
                        let (span, next) = (span + u64::from(link.span), link.to / 4);
                        *offer = (span, select(span < spans[next as usize], next, 0));
                    }
                }
                let mut better = better.room(4 * BATCH);
                for offers in offers[..batch.len()].iter().copied() {
                    offers.into_iter().for_each(|offer| better.push_if(offer.1 != 0, offer));
                }
            }
            bucket += 1;
            let settled = |&&node: &&u32| spans[node as usize] >> shift < bucket;
            targets = &targets[targets.iter().take_while(settled).count()..];
            let by_end = end.and_then(|(node, more)| found(spans[node as usize]).map(|span| span + more));
            if targets.is_empty() || bucket << shift > limit.min(by_end.unwrap_or(limit)) {
                break;
            }
        }
        ring.iter_mut().for_each(|pile| _ = pile.drain());
    }
}
