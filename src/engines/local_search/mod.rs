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
