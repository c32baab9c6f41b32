//! The one description of a problem that every bound and engine works on, and the sets that they speak in.

mod constraints;
pub(crate) mod faces;
mod gains;
mod graph;
mod halves;
mod lattice;
mod lengths;
mod links;
mod one_way;
mod pose;
mod restrictions;
mod role;
mod shadow;
pub(crate) mod skeleton;
mod statement;
mod sums;
mod terrain;

pub(crate) use constraints::Constraint;
pub(crate) use gains::{Gains, LengthCost};
pub(crate) use graph::{FAR, Graph, Route, Vertex, steps};
pub(crate) use halves::Halves;
pub(crate) use lattice::{Lattice, Site};
pub(crate) use lengths::Lengths;
pub(crate) use links::{Links, Square, is_turn};
pub(crate) use one_way::{OneWay, Ways};
pub(crate) use pose::{LOOP_STEPS, floor_graph, pose};
pub(crate) use role::{End, Role};
pub(crate) use shadow::{Clearance, ways_nearer};
pub(crate) use statement::Problem;
pub(crate) use sums::Sums;
pub(crate) use terrain::{Terrain, breadth_first, distances, shortest_route};
