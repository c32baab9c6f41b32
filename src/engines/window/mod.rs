//! Dynamic programming over a small part of the map, under rules that are local.
//!
//! One `sweep` serves twice. Over a window with the route outside it fixed, it finds the best way to lay the route
//! inside (`slide`). Over strips that together cover the map, with prices on whatever crosses from one to the next, it
//! bounds the longest route (`strips`).

mod grid;
mod slide;
mod strips;
mod sweep;

pub(crate) use slide::Slider;
pub(crate) use strips::Strips;

/// A window must hold a few strands, and their shadows must fit a word.
pub(crate) const MOST_CLEARANCE: u32 = 4;

/// About what either holds, but for the states of a sweep.
pub(crate) fn window_bytes(graph: &crate::problem::Graph) -> usize {
    64 * graph.len()
}
