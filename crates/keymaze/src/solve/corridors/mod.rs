//! The maze as a graph of corridors: the space for mazes proper, where fronts are a few cells wide.
//!
//! Dead ends are filled, the rest is swept into junctions, and the graph is reduced until only the
//! task's marks and the loops between them remain. Of a perfect maze, that is a handful of nodes.

mod buckets;
mod draft;
mod lines;
mod passages;
mod prune;
mod sweep;
mod tolls;

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;

use self::buckets::Buckets;
pub use self::draft::{Draft, Unfit, Wish, has_small_costs};
use self::passages::Ways;
use self::sweep::{Junctions, Link, Port, join};
use super::pile::Pile;
use super::space::{NEVER, Probe, Space, Trail};
use super::task::{Kinds, Site, Task};
use super::zones::Zones;
use crate::grid::{Direction, Pos};
use crate::maze::Maze;
use crate::plane;

#[derive(Debug)]
pub struct Corridors<'a> {
    task: &'a Task,
    ways: Ways,
    graph: Junctions,
    /// Each site's node, or 0 for a door in a dead end that was filled.
    nodes: Vec<u32>,
    /// Each node's site plus one, or 0.
    sites: Vec<u32>,
    buckets: Buckets,
    level: Level,
}

impl<'a> Corridors<'a> {
    pub fn new(maze: &Maze, task: &'a Task, Draft { ways, shape }: Draft, level: Level) -> Self {
        let marks: Vec<_> = task.marks.iter().map(|mark| mark.pos).collect();
        let expected_nodes = shape.usual_nodes(marks.len());
        let mut graph = dispatch!(level, simd => sweep::sweep(simd, maze, &ways, &marks, expected_nodes));

        let node_at = |&pos| graph.bits.binary_search(&(ways.across.bit(pos) as u32)).unwrap_or(0) as u32;
        let nodes: Vec<u32> = marks.iter().map(node_at).collect();
        let mut sites = vec![0; graph.bits.len()];
        nodes
            .iter()
            .zip(1..)
            .filter(|&(&node, _)| node != 0)
            .for_each(|(&node, site)| sites[node as usize] = site);
        dispatch!(level, _ => reduce(&mut graph.links, &sites, task));
        let buckets = dispatch!(level, _ => Buckets::new(&graph.links));
        Self { task, buckets, ways, graph, nodes, sites, level }
    }

    fn site(&self, node: u32) -> Option<Site> {
        (self.sites[node as usize] as usize).checked_sub(1)
    }

    /// Appends the moves along the corridor that leaves by `port`.
    fn walk(&self, port: Port, moves: &mut Vec<Direction>) {
        let (Junctions { links, bits }, steps) = (&self.graph, plane::steps(self.ways.across.stride));
        let axes = [self.ways.upright(), &self.ways.across];
        let is_open = |bit: usize, side: usize| axes[side % 2].is_open(bit.wrapping_add_signed(steps[side]));
        let end = bits[links[port as usize].to as usize / 4] as usize;
        let (mut bit, mut heading) = (bits[port as usize / 4] as usize, port as usize % 4);
        loop {
            let (step, side) = (steps[heading], heading ^ 1);
            loop {
                moves.push(Direction::ALL[heading]);
                bit = bit.wrapping_add_signed(step);
                if is_open(bit, side) | is_open(bit, side ^ 2) | (bit == end) {
                    break;
                }
            }
            if bit == end {
                return;
            }
            let onward = !(1 << (heading ^ 2));
            let way = |side: usize| u32::from(is_open(bit, side)) << side;
            let mut ways = (way(0) | way(1) | way(2) | way(3)) & onward;
            if !ways.is_power_of_two() {
                // A junction that the reduction bridged: its two last ports show the way through.
                ways = used_ports(links, bits.partition_point(|&other| (other as usize) < bit)) & onward;
            }
            heading = ways.trailing_zeros() as usize % 4;
        }
    }
}

/// A bit for each of `node`'s ports that has a corridor.
#[inline(always)]
fn used_ports(links: &[Link], node: usize) -> u32 {
    links[4 * node..][..4].iter().enumerate().map(|(side, link)| u32::from(link.to != 0) << side).sum()
}

/// Drops the dead ends, and bridges the nodes that are left with two corridors.
///
/// Nothing leads to a bridged node afterwards. Its own links keep their sides, with a span of 0.
#[inline(always)]
fn reduce(links: &mut [Link], sites: &[u32], task: &Task) {
    for first in 0..sites.len() {
        let mut node = first;
        loop {
            let (used, site) = (used_ports(links, node), (sites[node] as usize).checked_sub(1));
            let port = |used: u32| 4 * node + used.trailing_zeros() as usize;
            match used.count_ones() {
                1 if site.is_none_or(|site| !task.is_stop(site)) => {
                    let far = std::mem::take(&mut links[port(used)]).to as usize;
                    links[far] = Link::default();
                    node = far / 4;
                    continue;
                }
                2 if site.is_none() && links[port(used)].span != 0 => {
                    let ports = [port(used), port(used & (used - 1))];
                    let [one, other] = ports.map(|port| links[port]);
                    join(links, one.to, other.to, one.span.wrapping_add(other.span));
                    ports.into_iter().for_each(|port| links[port].span = 0);
                }
                _ => {}
            }
            break;
        }
    }
}

impl Space for Corridors<'_> {
    fn search(&mut self, probe: Probe<'_>) -> Vec<u64> {
        let (task, nodes) = (self.task, &self.nodes);
        let seeds =
            probe.seeds.iter().map(|&(site, cost)| (2 * cost + task.cost(site), nodes[site])).collect();
        let shut: Vec<_> = task.doors(probe.shut).map(|site| nodes[site]).collect();
        let targets: Vec<_> = probe.targets.iter().map(|&site| nodes[site]).collect();
        let end = probe.end.map(|end| (nodes[end], task.cost(end)));
        let (buckets, limits) = (&mut self.buckets, (probe.limit.saturating_mul(2), end));
        // For the length of this search, corridors lead to a halt but not away from it.
        let links = self.graph.links.as_chunks_mut::<4>().0;
        let halts = probe.halts(task).map(|site| nodes[site] as usize);
        let taken: Vec<_> = halts.map(|node| (node, std::mem::take(&mut links[node]))).collect();
        dispatch!(self.level, _ => buckets.run(links, seeds, &shut, &targets, limits));
        taken.into_iter().for_each(|(node, ports)| links[node] = ports);
        let cost =
            |&site: &Site| buckets.span(nodes[site]).map_or(NEVER, |span| (span + task.cost(site)) / 2);
        probe.targets.iter().map(cost).collect()
    }

    fn horizon(&self) -> u64 {
        NEVER
    }

    fn trace(&self, target: Site, order: [Direction; 4], is_known: &dyn Fn(Site) -> bool) -> Trail {
        let (mut trail, mut node) = (Trail::default(), self.nodes[target]);
        let leads_back = |&port: &Port| {
            let link = self.graph.links[port as usize];
            self.buckets
                .span(link.to / 4)
                .is_some_and(|span| Some(span + u64::from(link.span)) == self.buckets.span(port / 4))
        };
        while let Some(port) = order.iter().map(|&side| 4 * node + side as u32).find(leads_back) {
            node = self.graph.links[port as usize].to / 4;
            trail.hops.push(port);
            trail.sites.extend(self.site(node));
            if self.site(node).is_some_and(is_known) {
                break;
            }
        }
        trail
    }

    fn moves(&self, trail: &Trail) -> Vec<Direction> {
        let mut moves = Vec::new();
        trail.hops.iter().for_each(|&port| self.walk(port, &mut moves));
        moves
    }

    fn may_join(&mut self, _: &[Pos]) -> bool {
        true
    }

    fn zones(&mut self, held: Kinds) -> Zones {
        let links = self.graph.links.as_chunks::<4>().0;
        const FRESH: u8 = 0;
        const TAKEN: u8 = 1;
        const MARKED: u8 = 2;
        let mut states: Vec<u8> =
            self.sites.iter().map(|&site| if site == 0 { FRESH } else { MARKED }).collect();
        states[0] = TAKEN;
        let mut front = (Pile::default(), Pile::default());
        Zones::explore(self.task, held, |site, found| {
            for first in links[self.nodes[site] as usize].map(|link| link.to / 4) {
                if let Some(other) = self.site(first) {
                    found.neighbour(other);
                } else if std::mem::replace(&mut states[first as usize], TAKEN) == FRESH {
                    found.new_region();
                    front.0.push_if(true, first);
                    while !front.0.is_empty() {
                        let nodes = front.0.drain();
                        let mut next_front = front.1.room(4 * nodes.len());
                        for &node in nodes {
                            let nexts = links[node as usize].map(|link| link.to / 4);
                            for next in nexts {
                                prefetch_index(links, next as usize);
                                let state = states[next as usize];
                                states[next as usize] = state.max(TAKEN);
                                next_front.push_if(state == FRESH, next);
                                if state == MARKED {
                                    found.in_region(self.sites[next as usize] as usize - 1);
                                }
                            }
                        }
                        drop(next_front);
                        std::mem::swap(&mut front.0, &mut front.1);
                    }
                }
            }
        })
    }

    fn work(&self) -> u64 {
        self.sites.len() as u64 + self.buckets.work
    }

    fn surcharge_for_all(&self) -> u64 {
        // The search has no aim, so one for a single site covers much of the graph anyway.
        0
    }
}
