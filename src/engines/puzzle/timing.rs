//! `at`, where a variable for each vertex and step would be too many.
//!
//! Two strands leave each vertex of `at`. One must lead on to the next in the right number of steps, and the other
//! back to the one before, so each vertex along them must be near enough to that.

use super::model::{Chosen, along};
use crate::base::clauses::Literal;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Vertex, distances};

/// For all the tables of distances together.
const MOST_DISTANCES: usize = 1 << 22;

struct Timed {
    step: u32,
    vertex: Vertex,
    /// From every vertex. Empty if they would not fit, and then walls are ignored.
    distances: Vec<u32>,
}

/// By ascending step, with a fixed start at step 0.
pub(super) struct Timing(Vec<Timed>);

impl Timing {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let (at, mut timed) = (&problem.side().at, Vec::new());
        let start = problem.sole(End::Start).filter(|_| !at.is_empty()).map(|start| (0, start));
        for (step, vertex) in collected(start.into_iter().chain(at.iter().copied()))? {
            let fits = at.len() * problem.len() <= MOST_DISTANCES;
            let distances = if fits { distances(&problem.graph, [vertex], budget)? } else { Vec::new() };
            timed.try_push(Timed { step, vertex, distances })?;
        }
        Ok(Self(timed))
    }

    /// Returns false, with the cause in `clause`, if the strands at some vertex of `at` cannot keep time.
    pub fn holds(&self, problem: &Problem, chosen: &Chosen, clause: &mut Vec<Literal>) -> bool {
        self.0.iter().enumerate().all(|(index, timed)| {
            // For each strand, how many of its edges show that it cannot lead back, and that it cannot lead on.
            let strands = [0, 1].map(|strand| along(chosen, timed.vertex, strand));
            let [one, other] = strands
                .clone()
                .map(|strand| End::BOTH.map(|toward| self.fault(problem, index, toward, strand.clone())));
            let shown = |back: Option<usize>, on: Option<usize>| match (back, on) {
                (Some(back), on) if on.is_none_or(|on| back <= on) => Some([back, 0]),
                (_, on) => on.map(|on| [0, on]),
            };
            let Some((first, second)) = shown(one[0], other[1]).zip(shown(other[0], one[1])) else {
                return true;
            };
            clause.clear();
            for (strand, edges) in strands.into_iter().zip([first[0].max(second[1]), first[1].max(second[0])])
            {
                clause.extend(strand.take(edges).map(|(edge, _)| edge.is(false)));
            }
            false
        })
    }

    /// The edges after which a strand from a vertex of `at` can no longer be the way toward one end.
    fn fault<Edge>(
        &self,
        problem: &Problem,
        index: usize,
        toward: End,
        strand: impl Iterator<Item = (Edge, Vertex)>,
    ) -> Option<usize> {
        let step = self.0[index].step;
        let goal = self.0.get(if toward == End::Door { index + 1 } else { index.wrapping_sub(1) });
        for ((_, vertex), taken) in strand.zip(1u32..) {
            let is_foreign = problem.role(vertex).is(Role::TIMED) || problem.is_sole_end(vertex);
            let is_in_time = match goal {
                Some(goal) if vertex == goal.vertex => {
                    return (taken != goal.step.abs_diff(step)).then_some(taken as usize);
                }
                Some(goal) => {
                    let distance = goal.distances.get(vertex.0 as usize).copied();
                    let distance = distance.unwrap_or_else(|| problem.direct_steps(vertex, goal.vertex));
                    !is_foreign && distance.saturating_add(taken) <= goal.step.abs_diff(step)
                }
                None if toward == End::Start => !is_foreign && taken <= step,
                None => !problem.role(vertex).is(Role::TIMED) && problem.sole(End::Start) != Some(vertex),
            };
            if !is_in_time {
                return Some(taken as usize);
            }
        }
        None
    }
}
