//! The sweep of one junction.
//!
//! Each end of the route holds a slot from before the first stage. A sole end is a junction like any other. A
//! free end is a slot with no junction, and each junction that could be that end has an exit of no steps to
//! it.

use std::sync::Arc;

use super::marked::Nearby;
use super::state::{Alphabet, Letter, Slot};
use super::timed::Timetable;
use crate::base::bits::ones;
use crate::base::id::Id;
use crate::maze::Direction;
use crate::problem::skeleton::Junction;
use crate::problem::{End, Links, Problem, Vertex};

pub(super) fn slot_of(end: End) -> Slot {
    Slot(end as u32)
}

/// A junction's slot on the frontier, and the rules that apply to it.
#[derive(Clone, Copy)]
pub(super) struct JunctionInfo {
    /// `NONE` for a free end.
    pub id: Junction,
    pub slot: Slot,
    /// A checkpoint's anchor, or else `UNUSED`.
    pub anchor: Letter,
    pub is_required: bool,
}

impl JunctionInfo {
    pub fn of_free(end: End) -> Self {
        Self { id: Junction::NONE, slot: slot_of(end), anchor: Letter::UNUSED, is_required: false }
    }
}

/// A corridor to a junction not yet swept.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub to: JunctionInfo,
    pub steps: u32,
    pub direction: Direction,
    /// Whether a route may take it from this junction, and whether from that one.
    pub may_leave: [bool; 2],
}

impl Exit {
    /// To a free end, which takes no step.
    pub fn of_no_steps(to: JunctionInfo) -> Self {
        Self { to, steps: 0, direction: Direction::UP, may_leave: [true; 2] }
    }
}

/// A junction has up to four corridors, and an exit to each free end.
pub(super) const MOST_EXITS: usize = 6;

pub(crate) struct Stage {
    pub vertex: Vertex,
    pub(super) junction: JunctionInfo,
    pub(super) alphabet: Alphabet,
    /// Whether a route may use the junction only as an end, by an exit of no steps.
    pub must_end: bool,
    pub no_touching: bool,
    pub has_one_way: bool,
    pub(super) timetable: Option<Arc<Timetable>>,
    /// For a clearance: the table of all the stages, and this one's place in it.
    pub(super) nearby: Option<(Arc<Vec<Nearby>>, u32)>,
    /// The number of junctions on the frontier after this stage.
    pub width: u32,
    /// The number of vertices that are left for later stages.
    pub unswept: u32,
    exits: [Exit; MOST_EXITS],
    exit_count: u8,
}

/// A set of a stage's exits, with a bit for each.
pub(super) type Taken = u8;

/// Says that the junction takes no exit, but is on the route by edges from the swept part.
pub(super) const PASSED: Taken = 1 << MOST_EXITS;

impl Stage {
    pub(super) fn new(vertex: Vertex, junction: JunctionInfo, alphabet: Alphabet) -> Self {
        let exits = [Exit::of_no_steps(junction); MOST_EXITS];
        Self {
            vertex,
            junction,
            alphabet,
            must_end: false,
            no_touching: false,
            has_one_way: false,
            timetable: None,
            nearby: None,
            width: 0,
            unswept: 0,
            exits,
            exit_count: 0,
        }
    }

    pub(super) fn add(&mut self, exit: Exit) {
        self.exits[usize::from(self.exit_count)] = exit;
        self.exit_count += 1;
    }

    #[inline]
    pub(super) fn exits(&self) -> &[Exit] {
        &self.exits[..usize::from(self.exit_count)]
    }

    #[inline]
    pub(super) fn nearby(&self) -> Option<&Nearby> {
        self.nearby.as_ref().map(|(table, place)| &table[*place as usize])
    }

    /// The most successors that one state has: its junction unused, any two exits, or else any one.
    pub(super) fn fan_out(&self) -> usize {
        let exits = self.exits().len();
        // Under `at`, each of a move's three junctions can be passed either way round.
        exits.max(1 + exits * exits.saturating_sub(1) / 2) * if self.timetable.is_some() { 8 } else { 1 }
    }

    /// Adds the corridors of some exits to a route, and notes if the route starts here.
    pub(super) fn lay(&self, problem: &Problem, taken: Taken, links: &mut Links, start: &mut Option<Vertex>) {
        for exit in ones((taken & !PASSED).into()).map(|index| self.exits[index]) {
            if exit.steps > 0 {
                let corridor = problem.corridor(self.vertex, exit.direction);
                corridor.for_each(|(came, vertex)| links.toggle(&problem.graph, vertex, came.reversed()));
            } else if exit.to.slot == slot_of(End::Start) {
                *start = Some(self.vertex);
            }
        }
    }
}
