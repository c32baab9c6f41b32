//! Local search: changes a route, a little at a time, toward a wanted length.
//!
//! It finds most YES answers in time close to linear, and never says NO.

mod anneal;
mod detours;
mod faces;
mod router;
mod vary;

pub(crate) use anneal::{Schedule, anneal, anneal_bytes};
pub(crate) use detours::{fit, grow_shortest};
pub(crate) use vary::vary;
