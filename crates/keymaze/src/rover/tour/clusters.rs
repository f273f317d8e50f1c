//! The devices as nested clusters, by single linkage.
//!
//! A cluster far from the rest has one edge out in a least tree, where a tour has two. Mending that takes
//! a change of all its penalties together, about as large as the moat around it, and steps sized for
//! single devices would take thousands. So each cluster also moves as one, in proportion to its moat.

use super::relaxation::Relaxation;

#[derive(Debug)]
pub struct Clusters {
    /// Each stop, and then each cluster as it forms: the cluster that takes it in, and the moat that is
    /// crossed. The start, the end and the last cluster have none.
    links: Vec<Option<(usize, i64)>>,
}

impl Clusters {
    /// The clusters of the last 1-tree, which must have been made without penalties.
    pub fn new(relaxation: &Relaxation) -> Self {
        let inner = &relaxation.tree[..relaxation.tree.len() - 2];
        let mut edges: Vec<_> =
            inner.iter().map(|&(a, b)| (i64::from(relaxation.cost(a, b)), a, b)).collect();
        edges.sort_unstable();
        let (mut links, mut heights) = (vec![None; relaxation.stops], vec![0; relaxation.stops]);
        for (height, a, b) in edges {
            for mut part in [a, b] {
                while let Some((whole, _)) = links[part] {
                    part = whole;
                }
                links[part] = Some((links.len(), height - heights[part]));
            }
            links.push(None);
            heights.push(height);
        }
        Self { links }
    }

    /// For each stop, the sum over the clusters that hold it of their moat times their total `advice`.
    pub fn pool(&self, advice: &[i64]) -> Vec<i64> {
        let mut values = advice.to_vec();
        values.resize(self.links.len(), 0);
        for (part, link) in self.links.iter().enumerate() {
            if let Some((whole, _)) = *link {
                values[whole] += values[part];
            }
        }
        for (part, link) in self.links.iter().enumerate().rev() {
            values[part] = link.map_or(0, |(whole, moat)| values[whole] + moat * values[part]);
        }
        values.truncate(advice.len());
        values
    }
}
