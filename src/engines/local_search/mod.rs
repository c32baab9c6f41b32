//! Local search: changes a route, a little at a time, toward a wanted length.
//!
//! A grid is a plane graph, so a route can be moved by taking it round the other side of a face. Detours do that
//! greedily, and simulated annealing at random. Together they find most YES answers in time close to linear. They
//! never say NO.

mod anneal;
mod deal;
mod detours;
mod trim;
mod worm;

pub(crate) use anneal::{Cooling, anneal, anneal_bytes};
pub(crate) use deal::deal;
pub(crate) use detours::Growth;
pub(crate) use trim::trim;
pub(crate) use worm::Stirred;

use crate::problem::Constraint::{self, FreeEnd, OneWay, Via, Visit};
use crate::problem::Problem;

/// Not the others, since a detour puts cells side by side, and moves the later ones to other steps.
pub(crate) const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, OneWay];
/// For a route that is only to become another.
pub(crate) const WANDERING_HEAT: f64 = 0.6;

/// Whether flips can take a route anywhere. They leave one-way steps as they are.
pub(crate) fn can_flip_freely(problem: &Problem) -> bool {
    problem.constraints().are_among(HONOURS) && !problem.has_one_way()
}
