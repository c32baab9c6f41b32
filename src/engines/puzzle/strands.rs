//! What degrees cannot say: no strand closes a loop, and checkpoints on a strand are consecutive.
//!
//! The start has rank 0, the checkpoints follow, and the door has the last. If each is next to one of
//! neighbouring rank along the route, the route has them in order.

use super::model::Model;
use crate::base::clauses::{Clauses, Literal, Variable};
use crate::base::id::Id;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Vertex};

type Rank = u32;

/// The end of a strand.
#[derive(Clone, Copy)]
struct Tip {
    other_end: Vertex,
    /// Of the nearest ranked vertex along the strand.
    rank: Option<Rank>,
}

pub(super) struct Strands {
    ranks: Vec<Option<Rank>>,
    door_rank: Rank,
    /// The chosen edges at each vertex, with their far ends.
    chosen: Vec<[(Variable, Vertex); 2]>,
    /// `None` until its strand has been followed.
    tips: Vec<Option<Tip>>,
    /// The clause that is being made.
    clause: Vec<Literal>,
}

const NO_EDGE: (Variable, Vertex) = (Variable::NONE, Vertex::NONE);

impl Strands {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let (via, mut ranks) = (&problem.side().via, budget.filled(problem.len(), None)?);
        let in_order = [problem.sole(End::Start)]
            .into_iter()
            .chain(via.iter().copied().map(Some))
            .chain([problem.sole(End::Door)]);
        for (rank, vertex) in (0..).zip(in_order) {
            vertex.into_iter().for_each(|vertex| ranks[vertex] = Some(rank));
        }
        Ok(Self {
            ranks,
            door_rank: via.len() as Rank + 1,
            chosen: budget.filled(problem.len(), [NO_EDGE; 2])?,
            tips: budget.filled(problem.len(), None)?,
            clause: reserved(problem.len() + 2)?,
        })
    }

    /// Returns true if there is nothing to object to. Otherwise it has added a clause that says what.
    /// The clauses must have been propagated, so that no vertex has more than two edges.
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
        self.forbid_bad_joins(problem, model, clauses)
    }

    /// The rank that a vertex has for being a free end, with the literal that says so.
    fn rank_as_end(&self, vertex: Vertex, model: &Model, clauses: &Clauses) -> Option<(Rank, Literal)> {
        End::BOTH.into_iter().zip([0, self.door_rank]).find_map(|(end, rank)| {
            model
                .is_end(vertex, end)
                .filter(|&is_end| clauses.value(is_end) == Some(true))
                .map(|is_end| (rank, is_end))
        })
    }

    /// Notes a strand's tips. Returns false, with the cause in `clause`, if two of its ranks do not fit.
    fn follow(&mut self, tip: Vertex, model: &Model, clauses: &Clauses) -> bool {
        let entry = self.rank_as_end(tip, model, clauses);
        let (mut first, mut last, mut end) = (None, entry.map(|(rank, _)| rank), tip);
        let steps = along(&self.chosen, tip).map(|(edge, vertex)| (Some(edge.is(true)), vertex));
        self.clause.clear();
        for (cause, vertex) in [(entry.map(|(_, is_end)| is_end), tip)].into_iter().chain(steps) {
            self.clause.extend(cause.map(|cause| !cause));
            (self.tips[vertex], end) = (Some(Tip { other_end: Vertex::NONE, rank: None }), vertex);
            if let Some(rank) = self.ranks[vertex] {
                if last.replace(rank).is_some_and(|last| last.abs_diff(rank) != 1) {
                    return false;
                }
                first = first.or(Some(rank));
                self.clause.clear();
            }
        }
        if let Some((rank, is_end)) = self.rank_as_end(end, model, clauses).filter(|_| end != tip)
            && last.is_some_and(|last| last.abs_diff(rank) != 1)
        {
            self.clause.push(!is_end);
            return false;
        }
        // A free end's rank is left out, since its cause is not an edge.
        self.tips[tip] = Some(Tip { other_end: end, rank: first });
        self.tips[end] = Some(Tip { other_end: tip, rank: first.and(last) });
        true
    }

    /// Rules out each open edge between two tips that would make an unsound strand. Returns true if none does.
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
                let ranks = tip.rank.zip(self.tips[next].and_then(|tip| tip.rank));
                if tip.other_end == next {
                    self.clause.extend(edges_until(&self.chosen, vertex, |_| false));
                } else if ranks.is_some_and(|(one, other)| one.abs_diff(other) != 1) {
                    let is_ranked = |vertex: Vertex| self.ranks[vertex].is_some();
                    let unranked = [vertex, next].into_iter().filter(|&tip| !is_ranked(tip));
                    self.clause.extend(unranked.flat_map(|tip| edges_until(&self.chosen, tip, is_ranked)));
                } else {
                    continue;
                }
                clauses.remind(self.clause.iter().copied().chain([edge.is(false)]))?;
                if clauses.decisions().len() < depth {
                    return Ok(false);
                }
                all_sound = false;
            }
        }
        Ok(all_sound)
    }
}

/// The edges of a strand from one of its vertices, each with the vertex that it comes to.
fn along(chosen: &[[(Variable, Vertex); 2]], from: Vertex) -> impl Iterator<Item = (Variable, Vertex)> {
    let onward = |&(came, vertex): &(Variable, Vertex)| {
        chosen[vertex].into_iter().find(|&way| way.0 != came && way != NO_EDGE)
    };
    std::iter::successors(Some((Variable::NONE, from)), onward).skip(1)
}

/// That each edge of a strand is not chosen, up to the first that comes to a vertex that `stops` accepts.
fn edges_until(
    chosen: &[[(Variable, Vertex); 2]],
    from: Vertex,
    stops: impl Fn(Vertex) -> bool,
) -> impl Iterator<Item = Literal> {
    let mut has_stopped = false;
    let edges = along(chosen, from)
        .take_while(move |&(_, vertex)| !std::mem::replace(&mut has_stopped, stops(vertex)));
    edges.map(|(edge, _)| edge.is(false))
}
