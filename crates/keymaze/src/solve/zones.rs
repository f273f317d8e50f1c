//! How doors divide a maze: a small graph of the marks and the regions of floor between them.
//!
//! Keys only ever help, so what can be reached does not depend on the order in which they are fetched.
//! One walk over this graph, which opens doors as their keys turn up, decides `-1` without any key sets.

use super::task::{Kinds, Site, Task};
use crate::plane::ones;
use crate::rules::Key;

/// The zones are the task's sites, by their own numbers, and then the regions.
#[derive(Debug)]
pub struct Zones {
    /// Each zone's borders, as a range of `borders`.
    first_border: Vec<u32>,
    borders: Vec<u32>,
}

/// Takes what a space finds round one site.
#[derive(Debug)]
pub struct Findings {
    site: Site,
    region: u32,
    borders: Vec<(u32, u32)>,
    /// For each site, the last zone that was found to border on it.
    last_border: Vec<Option<u32>>,
    unexplored: Vec<Site>,
}

impl Findings {
    /// `other` lies next to the site.
    pub fn neighbour(&mut self, other: Site) {
        self.border(self.site as u32, other);
    }

    /// A region that was not seen before lies next to the site.
    pub fn new_region(&mut self) {
        self.region += 1;
        self.in_region(self.site);
    }

    /// `site` borders on that region.
    pub fn in_region(&mut self, site: Site) {
        self.border(self.region, site);
    }

    fn border(&mut self, zone: u32, site: Site) {
        match self.last_border[site].replace(zone) {
            Some(last) if last == zone => return,
            Some(_) => {}
            None => self.unexplored.push(site),
        }
        self.borders.push((zone, site as u32));
    }
}

/// By key: the doors that a walk has come to without it.
#[derive(Default)]
struct Locked([Vec<Site>; Key::KINDS]);

impl Locked {
    /// Whether a walk with `held` gets into `zone`. It takes what is there, and the doors that that opens go on `next`.
    fn enter(&mut self, task: &Task, zone: usize, held: &mut Kinds, next: &mut Vec<usize>) -> bool {
        let (door, gives) = task.marks.get(zone).map_or((0, 0), |mark| (mark.door, mark.gives));
        if door & !*held != 0 {
            self.0[door.trailing_zeros() as usize].push(zone);
            return false;
        }
        ones(gives & !*held & task.locks).for_each(|kind| next.append(&mut self.0[kind]));
        *held |= gives;
        true
    }
}

/// What a walk from the start can ever reach.
#[derive(Debug)]
pub struct Reach {
    /// By zone.
    pub reached: Vec<bool>,
    /// The kinds that can be collected.
    pub kinds: Kinds,
}

impl Zones {
    /// Calls `look_round` once for each site that a walk from the start reaches, if it begins with `held`.
    pub fn explore(task: &Task, mut held: Kinds, mut look_round: impl FnMut(Site, &mut Findings)) -> Self {
        let sites = task.marks.len();
        let mut found = Findings {
            site: task.start,
            region: sites as u32 - 1,
            borders: Vec::new(),
            last_border: vec![None; sites],
            unexplored: Vec::new(),
        };
        found.neighbour(task.start);
        let mut locked = Locked::default();
        while let Some(site) = found.unexplored.pop() {
            if !locked.enter(task, site, &mut held, &mut found.unexplored) {
                continue;
            }
            found.site = site;
            look_round(site, &mut found);
        }

        let both_ways = || found.borders.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        let mut first_border = vec![0; found.region as usize + 2];
        both_ways().for_each(|(zone, _)| first_border[zone as usize] += 1);
        for zone in 1..first_border.len() {
            first_border[zone] += first_border[zone - 1];
        }
        let mut borders = vec![0; 2 * found.borders.len()];
        for (zone, other) in both_ways() {
            first_border[zone as usize] -= 1;
            borders[first_border[zone as usize] as usize] = other;
        }
        Self { first_border, borders }
    }

    pub fn len(&self) -> usize {
        self.first_border.len() - 1
    }

    pub fn borders(&self, zone: usize) -> impl Iterator<Item = usize> + '_ {
        let range = self.first_border[zone] as usize..self.first_border[zone + 1] as usize;
        self.borders[range].iter().map(|&other| other as usize)
    }

    pub fn reach(&self, task: &Task) -> Reach {
        let (mut reached, mut seen, mut kinds) = (vec![false; self.len()], vec![false; self.len()], 0);
        let (mut locked, mut stack) = (Locked::default(), vec![task.start]);
        while let Some(zone) = stack.pop() {
            if !locked.enter(task, zone, &mut kinds, &mut stack) {
                continue;
            }
            reached[zone] = true;
            stack.extend(self.borders(zone).filter(|&other| !std::mem::replace(&mut seen[other], true)));
        }
        Reach { reached, kinds }
    }

    /// For each site, the kinds of door that every way to it from the start goes through.
    pub fn needs(&self, task: &Task, reach: &Reach) -> Vec<Kinds> {
        let mut needs = vec![Kinds::MAX; self.len()];
        needs[task.start] = 0;
        let mut queue = std::collections::VecDeque::from([task.start]);
        while let Some(zone) = queue.pop_front() {
            for other in self.borders(zone).filter(|&other| reach.reached[other]) {
                let fewer = needs[other] & (needs[zone] | task.marks.get(other).map_or(0, |mark| mark.door));
                if std::mem::replace(&mut needs[other], fewer) != fewer {
                    queue.push_back(other);
                }
            }
        }
        needs.truncate(task.marks.len());
        needs
    }
}
