//! Methods take turns in rounds, and each round doubles their allowance. So the method that suits a block
//! wins within a small factor of its time alone, and nobody has to know beforehand which one that is.

use crate::graph::Graph;

#[derive(Clone, Copy)]
pub(super) struct Round(pub u32);

impl Round {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map(Self)
    }

    /// The unit of work on a graph. Each method gets a multiple or a fraction of it.
    pub fn effort(self, graph: &Graph) -> u64 {
        (graph.len() as u64) << (7 + self.0).min(34)
    }
}
