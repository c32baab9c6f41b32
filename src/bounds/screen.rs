//! The linear-time tests that every question passes through, and the reasons that they give for a NO.

use super::blocks::Chain;
use crate::graph::{Graph, NONE};
use crate::{Budget, Maze, Stop};

/// Why there is no path of t steps. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Unreachable,
    Parity,
    TooSoon,
    TooFewCells,
    ColourShortage,
    /// It passes every test here, yet a search proved it impossible.
    NoSuchLength,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::Parity => "parity",
            Self::TooSoon => "too_soon",
            Self::TooFewCells => "too_few_cells",
            Self::ColourShortage => "colour_shortage",
            Self::NoSuchLength => "no_such_length",
        }
    }
}

/// The chain of the cells on paths, or `None` if the door is out of reach. Cells too far out of the way for
/// a path of `at_most` steps are left out.
pub(crate) fn survey(graph: &Graph, at_most: u64, budget: &mut Budget) -> Result<Option<Chain>, Stop> {
    let to_door = graph.distances(graph.door, budget)?;
    let shortest = to_door[graph.start as usize];
    if shortest == NONE {
        return Ok(None);
    }
    let spine = graph.descend(&to_door, budget)?;
    if at_most >= graph.len() as u64 / 4 + u64::from(shortest) {
        // So long a path rules out few cells, too few to pay for a second pass.
        drop(to_door);
        return Chain::new(graph, spine, |_| true, budget).map(Some);
    }
    let from_start = graph.distances(graph.start, budget)?;
    let at_most = at_most.max(shortest.into());
    let near = |vertex| u64::from(from_start[vertex as usize] + to_door[vertex as usize]) <= at_most;
    Chain::new(graph, spine, near, budget).map(Some)
}

/// The chain of every cell that lies on a path.
pub(crate) fn survey_all(maze: &Maze, budget: &mut Budget) -> Result<Option<Chain>, Stop> {
    survey(&Graph::new(maze, u64::MAX, budget)?, u64::MAX, budget)
}

/// How many of a path's `t + 1` cells have the start's colour, and how many the other.
pub(crate) fn colours_needed(t: u64) -> [u64; 2] {
    [t / 2 + 1, t.div_ceil(2)]
}

/// The most steps that cells of these colours allow a path whose length has the parity of `like`.
pub(crate) fn colour_bound([same, other]: [u32; 2], like: u32) -> u32 {
    let odd = like & 1;
    2 * (same - 1).min(other - odd) + odd
}

pub(crate) fn refute(chain: &Chain, t: u64) -> Option<Reason> {
    let shortest = chain.spine.steps() as u32;
    if t % 2 != u64::from(shortest % 2) {
        Some(Reason::Parity)
    } else if t < shortest.into() {
        Some(Reason::TooSoon)
    } else if t >= u64::from(chain.colours[0] + chain.colours[1]) {
        Some(Reason::TooFewCells)
    } else if t > colour_bound(chain.colours, shortest).into() {
        Some(Reason::ColourShortage)
    } else {
        None
    }
}
