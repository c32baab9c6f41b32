//! The rules that degrees cannot express: no strand closes a loop, and checkpoints on a strand are
//! consecutive.
//!
//! The start has number 0, the checkpoints follow, and the door has the last. If the numbers along the route
//! differ by one each time, the route has them in order.

use super::model::{Chosen, Model, NO_EDGE, along};
use super::timing::Timing;
use crate::base::clauses::{Clauses, Literal, Variable};
use crate::base::id::Id;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Vertex};

type Number = u32;

/// The end of a strand.
#[derive(Clone, Copy)]
struct Tip {
    other_end: Vertex,
    /// The number of the nearest numbered vertex along the strand.
    number: Option<Number>,
}

pub(super) struct Strands {
    numbers: Vec<Option<Number>>,
    door_number: Number,
    /// The chosen edges at each vertex, with their far ends.
    chosen: Vec<[(Variable, Vertex); 2]>,
    timing: Option<Timing>,
    /// By vertex. `None` until the vertex's strand has been followed, so finally only on a loop.
    tips: Vec<Option<Tip>>,
    /// The clause that is being made.
    clause: Vec<Literal>,
}

impl Strands {
    /// Whether a vertex ends a strand that could be joined to that of `tip`, as far as `via` goes.
    pub fn may_join(&self, tip: Vertex, other: Vertex) -> bool {
        let (Some(one), Some(other_tip)) = (self.tips[tip], self.tips[other]) else { return false };
        let fits = |(one, other): (Number, Number)| one.abs_diff(other) == 1;
        other != tip && other != one.other_end && one.number.zip(other_tip.number).is_none_or(fits)
    }

    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let (via, mut numbers) = (&problem.side().via, budget.filled(problem.len(), None)?);
        let in_order = [problem.sole(End::Start)]
            .into_iter()
            .chain(via.iter().copied().map(Some))
            .chain([problem.sole(End::Door)]);
        for (number, vertex) in (0..).zip(in_order) {
            vertex.into_iter().for_each(|vertex| numbers[vertex] = Some(number));
        }
        Ok(Self {
            numbers,
            door_number: via.len() as Number + 1,
            chosen: budget.filled(problem.len(), [NO_EDGE; 2])?,
            timing: (!problem.is_fill()).then(|| Timing::new(problem, budget)).transpose()?,
            tips: budget.filled(problem.len(), None)?,
            clause: reserved(problem.len() + 2)?,
        })
    }

    /// Returns true if no strand breaks a rule or could by one more edge. Otherwise it adds clauses against
    /// that. The clauses must have been propagated, so that no vertex has more than two edges.
    pub fn are_sound(
        &mut self,
        problem: &Problem,
        model: &Model,
        clauses: &mut Clauses,
    ) -> Result<bool, Stop> {
        clauses.work += 6 * problem.len();
        for vertex in problem.vertices() {
            let mut chosen =
                model.edges(problem, vertex).filter(|(edge, _)| clauses.value(edge.is(true)) == Some(true));
            self.chosen[vertex] = [(); 2].map(|()| chosen.next().unwrap_or(NO_EDGE));
        }
        self.tips.fill(None);
        self.clause.clear();
        for tip in problem.vertices() {
            if self.tips[tip].is_none() && self.chosen[tip][1] == NO_EDGE && !self.follow(tip, model, clauses)
            {
                return clauses.learn(&self.clause).map(|()| false);
            }
        }
        if let Some(on_loop) = problem.vertices().find(|&vertex| self.tips[vertex].is_none()) {
            self.clause.clear();
            self.clause.extend(edges_until(&self.chosen, on_loop, |vertex| vertex == on_loop));
            return clauses.learn(&self.clause).map(|()| false);
        }
        if self.timing.as_ref().is_some_and(|timing| !timing.holds(problem, &self.chosen, &mut self.clause)) {
            return clauses.learn(&self.clause).map(|()| false);
        }
        self.forbid_bad_joins(problem, model, clauses)
    }

    /// The number that a vertex has for being a free end, with the literal that says so.
    fn number_as_end(&self, vertex: Vertex, model: &Model, clauses: &Clauses) -> Option<(Number, Literal)> {
        End::BOTH.into_iter().zip([0, self.door_number]).find_map(|(end, number)| {
            model
                .is_end(vertex, end)
                .filter(|&is_end| clauses.value(is_end) == Some(true))
                .map(|is_end| (number, is_end))
        })
    }

    /// Notes a strand's tips. Returns false, with the cause in `clause`, if two of its numbers do not fit.
    fn follow(&mut self, tip: Vertex, model: &Model, clauses: &Clauses) -> bool {
        let entry = self.number_as_end(tip, model, clauses);
        let (mut first, mut last, mut end) = (None, entry.map(|(number, _)| number), tip);
        let steps = along(&self.chosen, tip, 0).map(|(edge, vertex)| (Some(edge.is(true)), vertex));
        self.clause.clear();
        for (cause, vertex) in [(entry.map(|(_, is_end)| is_end), tip)].into_iter().chain(steps) {
            self.clause.extend(cause.map(|cause| !cause));
            (self.tips[vertex], end) = (Some(Tip { other_end: Vertex::NONE, number: None }), vertex);
            if let Some(number) = self.numbers[vertex] {
                if last.replace(number).is_some_and(|last| last.abs_diff(number) != 1) {
                    return false;
                }
                first = first.or(Some(number));
                self.clause.clear();
            }
        }
        if let Some((number, is_end)) = self.number_as_end(end, model, clauses).filter(|_| end != tip)
            && last.is_some_and(|last| last.abs_diff(number) != 1)
        {
            self.clause.push(!is_end);
            return false;
        }
        // A free end's number is left out, since its cause is not an edge.
        self.tips[tip] = Some(Tip { other_end: end, number: first });
        self.tips[end] = Some(Tip { other_end: tip, number: first.and(last) });
        true
    }

    /// Rules out each open edge between two tips that would make an unsound strand. Returns true if none
    /// does.
    fn forbid_bad_joins(
        &mut self,
        problem: &Problem,
        model: &Model,
        clauses: &mut Clauses,
    ) -> Result<bool, Stop> {
        let (depth, mut all_sound) = (clauses.decisions().len(), true);
        for vertex in problem.vertices() {
            let Some(tip) = self.tips[vertex].filter(|tip| tip.other_end.exists()) else { continue };
            for (edge, next) in model.edges(problem, vertex).filter(|&(_, next)| next > vertex) {
                if clauses.value(edge.is(true)).is_some() {
                    continue;
                }
                self.clause.clear();
                let numbers = tip.number.zip(self.tips[next].and_then(|tip| tip.number));
                if tip.other_end == next {
                    self.clause.extend(edges_until(&self.chosen, vertex, |_| false));
                } else if numbers.is_some_and(|(one, other)| one.abs_diff(other) != 1) {
                    let is_numbered = |vertex: Vertex| self.numbers[vertex].is_some();
                    let unnumbered = [vertex, next].into_iter().filter(|&tip| !is_numbered(tip));
                    self.clause
                        .extend(unnumbered.flat_map(|tip| edges_until(&self.chosen, tip, is_numbered)));
                } else {
                    continue;
                }
                clauses.add_learned(self.clause.iter().copied().chain([edge.is(false)]))?;
                if clauses.decisions().len() < depth {
                    return Ok(false);
                }
                all_sound = false;
            }
        }
        Ok(all_sound)
    }
}

/// A literal against each edge of a strand, up to the first vertex that `stops` accepts.
fn edges_until(
    chosen: &Chosen,
    from: Vertex,
    stops: impl Fn(Vertex) -> bool,
) -> impl Iterator<Item = Literal> {
    let mut has_stopped = false;
    let edges = along(chosen, from, 0)
        .take_while(move |&(_, vertex)| !std::mem::replace(&mut has_stopped, stops(vertex)));
    edges.map(|(edge, _)| edge.is(false))
}
