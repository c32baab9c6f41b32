//! The algorithms behind the methods. None knows of another; `solver` chooses among them.

pub(crate) mod acyclic;
pub(crate) mod bitboard;
pub(crate) mod conflicts;
pub(crate) mod cover;
pub(crate) mod depth_first;
pub(crate) mod dimerization;
pub(crate) mod frontier;
pub(crate) mod local_search;
pub(crate) mod negotiation;
pub(crate) mod or_opt;
mod outcome;
pub(crate) mod puzzle;
pub(crate) mod ranked;
pub(crate) mod reroute;
pub(crate) mod walks;
pub(crate) mod window;

pub(crate) use outcome::{Halt, Outcome};
