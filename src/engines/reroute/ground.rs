//! Where a route lies, and so where a new piece of it may go.

use crate::base::id::Id;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Vertex};

// A mark's lowest three bits count the neighbours that are on the route.
const ON_ROUTE: u8 = 8;
const END_ONLY: u8 = 16;
/// One step from the vertex that the new piece is to join, which is not counted as a neighbour.
const GATE: u8 = 32;
/// It stays on the route, or off it.
const FROZEN: u8 = 64;

pub(super) struct Ground<'a> {
    pub problem: &'a Problem,
    /// By vertex, after a dummy mark that takes the writes to missing neighbours and so spares a branch.
    marks: Vec<u8>,
    /// The bits of a mark that can keep a route out.
    forbidding: u8,
}

#[inline]
fn slot(vertex: Vertex) -> usize {
    vertex.0.wrapping_add(1) as usize
}

impl<'a> Ground<'a> {
    pub fn new(problem: &'a Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let mut marks = budget.filled(problem.len() + 1, 0)?;
        for vertex in problem.vertices() {
            budget.spend(1)?;
            marks[slot(vertex)] = if problem.role(vertex).is(Role::END_ONLY) { END_ONLY } else { 0 };
        }
        Ok(Self {
            problem,
            marks,
            forbidding: if problem.side().no_touching { !GATE } else { ON_ROUTE | END_ONLY | FROZEN },
        })
    }

    #[inline]
    fn add_to(&mut self, vertices: [Vertex; 4], change: u8) {
        for vertex in vertices {
            self.marks[slot(vertex)] = self.marks[slot(vertex)].wrapping_add(change);
        }
    }

    #[inline]
    pub fn lay(&mut self, vertex: Vertex) {
        self.marks[slot(vertex)] |= ON_ROUTE;
        self.add_to(self.problem.around(vertex), 1);
    }

    #[inline]
    pub fn lift(&mut self, vertex: Vertex) {
        self.marks[slot(vertex)] &= !ON_ROUTE;
        self.add_to(self.problem.around(vertex), 1u8.wrapping_neg());
    }

    pub fn freeze(&mut self, vertex: Vertex) {
        self.marks[slot(vertex)] |= FROZEN;
    }

    /// Whether a vertex of the route may not be cut out.
    #[inline]
    pub fn must_stay(&self, vertex: Vertex) -> bool {
        self.marks[slot(vertex)] & FROZEN != 0 || self.problem.role(vertex).is(Role::REQUIRED)
    }

    /// For a piece that comes to its goal on the way `toward` an end.
    pub fn open_gates(&mut self, goal: Vertex, toward: End) {
        self.add_to(self.problem.toward(toward.other()).around(goal), GATE - 1);
    }

    pub fn close_gates(&mut self, goal: Vertex, toward: End) {
        self.add_to(self.problem.toward(toward.other()).around(goal), (GATE - 1).wrapping_neg());
    }

    #[inline]
    pub fn is_gate(&self, vertex: Vertex) -> bool {
        self.marks[slot(vertex)] & GATE != 0
    }

    /// Whether a piece that has come to a vertex may go anywhere but to its goal.
    #[inline]
    pub fn may_leave(&self, vertex: Vertex) -> bool {
        !(self.is_end_only(vertex) || self.is_gate(vertex) && self.problem.side().no_touching)
    }

    /// Whether it is free, and can be an end of the route but nothing else.
    #[inline]
    pub fn is_end_only(&self, vertex: Vertex) -> bool {
        self.marks[slot(vertex)] & (END_ONLY | ON_ROUTE) == END_ONLY
    }

    /// Whether a piece may pass through a vertex, coming from one that is laid or from one that is not yet.
    #[inline]
    pub fn may_enter(&self, vertex: Vertex, from_laid: bool) -> bool {
        vertex.exists() & ((self.marks[slot(vertex)].wrapping_sub(from_laid.into())) & self.forbidding == 0)
    }

    /// `may_enter` for a piece that need not go on.
    #[inline]
    pub fn may_reach(&self, vertex: Vertex, from_laid: bool) -> bool {
        let mark = self.marks[slot(vertex)].wrapping_sub(from_laid.into());
        vertex.exists() & (mark & self.forbidding & !END_ONLY == 0)
    }
}
