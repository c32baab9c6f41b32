//! Reductions and bounds: what can be proved about every path without searching for one.

pub(crate) mod best_vertices;
pub(crate) mod block_tree;
pub(crate) mod chain;
pub(crate) mod cheapest;
pub(crate) mod components;
pub(crate) mod counting;
pub(crate) mod crossing;
pub(crate) mod cuts;
pub(crate) mod dead_ends;
pub(crate) mod flow;
pub(crate) mod legs;
pub(crate) mod low_points;
pub(crate) mod priced_walks;
pub(crate) mod prizes;
pub(crate) mod residues;
pub(crate) mod shortest;
mod split;
pub(crate) mod tour;
