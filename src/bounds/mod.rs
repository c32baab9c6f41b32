//! Reductions and bounds: what can be proved about every path without searching for one.

pub(crate) mod blocks;
pub(crate) mod flow;
pub(crate) mod screen;
