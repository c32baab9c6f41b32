//! A puzzle as clauses: a variable for each edge, each possible end, and each step that a vertex could have.

use crate::base::bits::ones;
use crate::base::clauses::{Clauses, Literal, Variable};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Links, Problem, Role, Route, Vertex, ways_nearer};

/// By vertex, the edges that are chosen there, with their far ends.
pub(super) type Chosen = [[(Variable, Vertex); 2]];

pub(super) const NO_EDGE: (Variable, Vertex) = (Variable::NONE, Vertex::NONE);

/// The edges of a strand from one of its vertices, by its first or its second edge there, each with the vertex
/// that it comes to.
pub(super) fn along(
    chosen: &Chosen,
    from: Vertex,
    first: usize,
) -> impl Iterator<Item = (Variable, Vertex)> + Clone {
    let onward = |&(came, vertex): &(Variable, Vertex)| {
        chosen[vertex].into_iter().find(|&way| way.0 != came && way != NO_EDGE)
    };
    std::iter::successors(Some(chosen[from][first]).filter(|&way| way != NO_EDGE), onward)
}

pub(super) struct Model {
    /// For each vertex, the variables of its four edges by direction, and then those that make it the start
    /// or the door. `NONE` where there is no such choice.
    ways: Vec<[Variable; 6]>,
    /// The number of variables in `ways`. They come first, and their values imply all the others.
    choices: usize,
    /// By vertex, that the route has it. Empty for a fill.
    uses: Vec<Literal>,
}

/// Whether `at` is stated in full, which deduces more than `Timing` does but takes far more variables.
pub(super) fn numbers_steps(problem: &Problem) -> bool {
    !problem.side().at.is_empty() && problem.is_fill()
}

impl Model {
    /// `None` if the clauses come to hold more than `bytes`.
    pub fn new(
        problem: &Problem,
        clauses: &mut Clauses,
        bytes: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut model =
            Self { ways: budget.filled(problem.len(), [Variable::NONE; 6])?, choices: 0, uses: Vec::new() };
        for vertex in problem.vertices() {
            for (direction, next) in problem.exits(vertex).filter(|&(_, next)| next > vertex) {
                let edge = model.new_choice(clauses)?;
                (model.ways[vertex][direction.index()], model.ways[next][direction.reversed().index()]) =
                    (edge, edge);
            }
            for end in End::BOTH
                .into_iter()
                .filter(|&end| problem.sole(end).is_none() && problem.role(vertex).is(end.role()))
            {
                model.ways[vertex][4 + end as usize] = model.new_choice(clauses)?;
            }
        }
        for _ in problem.vertices().filter(|_| !problem.is_fill()) {
            model.uses.try_push(clauses.new_variable()?.is(true))?;
        }
        let ascents = (0..model.choices).filter(|_| problem.has_one_way()).map(|_| clauses.new_variable());
        let first_ascent = ascents.reduce(|first, other| other.and(first)).transpose()?;
        for vertex in problem.vertices() {
            budget.spend(64 + 16 * problem.shadow_work() + std::mem::take(&mut clauses.work))?;
            model.constrain(problem, vertex, clauses)?;
            model.keep_clear(problem, vertex, clauses)?;
            first_ascent.map(|first| model.orient(problem, vertex, first, clauses)).transpose()?;
            if clauses.bytes() > bytes {
                return Ok(None);
            }
        }
        model.place_ends(problem, clauses)?;
        let fits = !numbers_steps(problem) || model.number_steps(problem, clauses, bytes, budget)?;
        Ok((fits && clauses.bytes() <= bytes).then_some(model))
    }

    /// A vertex of the route has two ways, or one if it is a fixed end. Any other has none.
    fn constrain(&self, problem: &Problem, vertex: Vertex, clauses: &mut Clauses) -> Result<(), Stop> {
        let ways = collected(self.ways[vertex].into_iter().filter(|way| way.exists()))?;
        let (role, unused) = (problem.role(vertex), self.unused(vertex));
        exactly(clauses, &ways, 2 - usize::from(problem.is_sole_end(vertex)), unused)?;
        if let Some(unused) = unused {
            ways.iter().try_for_each(|way| clauses.require([way.is(false), !unused]))?;
            role.is(Role::REQUIRED).then(|| clauses.require([!unused])).transpose()?;
        }
        let ends = End::BOTH.map(|end| self.is_end(vertex, end));
        if let [Some(start), Some(door)] = ends {
            clauses.require([!start, !door])?;
        }
        if role.is(Role::END_ONLY) && !problem.is_sole_end(vertex) {
            clauses.require(ends.into_iter().flatten().chain(unused))?;
        }
        for (edge, next) in
            self.edges(problem, vertex).filter(|&(_, next)| next > vertex && problem.side().no_touching)
        {
            clauses.require(unused.into_iter().chain(self.unused(next)).chain([edge.is(true)]))?;
        }
        Ok(())
    }

    /// Whatever else of the route is near a vertex of it, one of that vertex's links leads nearer to.
    fn keep_clear(&self, problem: &Problem, vertex: Vertex, clauses: &mut Clauses) -> Result<(), Stop> {
        let Some(clearance) = problem.side().clearance else { return Ok(()) };
        let near = problem.shadow(vertex, 0).map(|other| (problem.cell(other), self.unused(other)));
        let start = clearance.loop_start.filter(|_| problem.shades_loop_start(vertex, 0));
        for (cell, unused) in near.chain(start.map(|start| (start, None))) {
            let nearer = Direction::each_in(ways_nearer(problem.coordinates(vertex), problem.place_of(cell)));
            let edges = nearer.filter_map(|way| self.ways[vertex][way.index()].if_any());
            clauses.require(edges.map(|edge| edge.is(true)).chain(unused).chain(self.unused(vertex)))?;
        }
        Ok(())
    }

    /// A route comes into a vertex by one way and leaves by the other. From `first_ascent` on there is a variable
    /// for each edge, which says that it is walked toward its later vertex.
    fn orient(
        &self,
        problem: &Problem,
        vertex: Vertex,
        first_ascent: Variable,
        clauses: &mut Clauses,
    ) -> Result<(), Stop> {
        let ways = problem.exits(vertex).map(|(way, next)| {
            let edge = self.ways[vertex][way.index()];
            (way, edge.is(false), Variable::at(first_ascent.index() + edge.index()).is(next > vertex))
        });
        let ways = collected(ways)?;
        for (index, &(way, unchosen, leaves)) in ways.iter().enumerate() {
            for (end, is_right) in End::BOTH.into_iter().zip([leaves, !leaves]) {
                let is_elsewhere = self.is_end(vertex, end).map(|is_end| !is_end);
                if problem.role(vertex).is(end.role()) {
                    clauses.require(is_elsewhere.into_iter().chain([unchosen, is_right]))?;
                }
            }
            if problem.toward(End::Door).barred(vertex) & way.bit() != 0 {
                let is_barred_back = problem.toward(End::Start).barred(vertex) & way.bit() != 0;
                clauses.require([if is_barred_back { unchosen } else { !leaves }])?;
            }
            for &(_, other_unchosen, other_leaves) in &ways[..index] {
                clauses.require([unchosen, other_unchosen, leaves, other_leaves])?;
                clauses.require([unchosen, other_unchosen, !leaves, !other_leaves])?;
            }
        }
        Ok(())
    }

    /// The literal that leaves a vertex off the route, unless the problem is a fill.
    #[inline]
    pub fn unused(&self, vertex: Vertex) -> Option<Literal> {
        self.uses.get(vertex.index()).map(|&uses| !uses)
    }

    #[inline]
    pub fn is_used(&self, vertex: Vertex, clauses: &Clauses) -> bool {
        self.unused(vertex).is_none_or(|unused| clauses.value(unused) == Some(false))
    }

    fn new_choice(&mut self, clauses: &mut Clauses) -> Result<Variable, Stop> {
        self.choices += 1;
        clauses.new_variable()
    }

    /// A vertex's edges, by direction.
    #[inline]
    pub fn edges(
        &self,
        problem: &Problem,
        vertex: Vertex,
    ) -> impl Iterator<Item = (Variable, Vertex)> + use<> {
        self.ways[vertex].into_iter().zip(problem.around(vertex)).filter(|(edge, _)| edge.exists())
    }

    /// The literal that makes a vertex this free end, if it can be.
    #[inline]
    pub fn is_end(&self, vertex: Vertex, end: End) -> Option<Literal> {
        self.ways[vertex][4 + end as usize].if_any().map(|variable| variable.is(true))
    }

    /// Puts each end at exactly one vertex. In a fill, the colours of the ends follow from counting the vertices of each
    /// colour. Clause learning is slow at counting, so that is stated too.
    fn place_ends(&self, problem: &Problem, clauses: &mut Clauses) -> Result<(), Stop> {
        let starts_dark = clauses.new_variable()?;
        if problem.len() % 2 == 1 && problem.is_fill() {
            let dark: usize = problem.vertices().map(|vertex| problem.colour(vertex)).sum();
            clauses.require([starts_dark.is(2 * dark > problem.len())])?;
        }
        for end in End::BOTH {
            let differs = end == End::Door && problem.len().is_multiple_of(2);
            for vertex in problem.ends(end).filter(|_| problem.is_fill()) {
                let colour = starts_dark.is((problem.colour(vertex) == 1) != differs);
                clauses
                    .require(self.is_end(vertex, end).map(|is_end| !is_end).into_iter().chain([colour]))?;
            }
            if problem.sole(end).is_none() {
                exactly_one(
                    clauses,
                    &collected(problem.ends(end).filter_map(|vertex| self.is_end(vertex, end)))?,
                )?;
            }
        }
        Ok(())
    }

    /// Gives each vertex one step, and consecutive steps an edge. Returns false if that outgrows `bytes`.
    fn number_steps(
        &self,
        problem: &Problem,
        clauses: &mut Clauses,
        bytes: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let at = &problem.side().at;
        // By vertex, the literal that gives it the previous step, and the one that gives it this step.
        let mut before = budget.filled(problem.len(), Literal::NONE)?;
        let mut now = budget.filled(problem.len(), Literal::NONE)?;
        let mut by_vertex = collected(problem.vertices().map(|_| Vec::new()))?;
        for step in 0..problem.len() as u32 {
            budget.spend(4 * problem.len() + std::mem::take(&mut clauses.work))?;
            if clauses.bytes() > bytes {
                return Ok(false);
            }
            let next = at.partition_point(|&(due, _)| due < step);
            let nearest = &at[next.saturating_sub(1)..at.len().min(next + 1)];
            let end = [0, problem.len() as u32 - 1]
                .into_iter()
                .zip(End::BOTH)
                .find(|&(due, _)| due == step)
                .map(|(_, end)| end);
            for vertex in problem.vertices() {
                let is_possible = end
                    .map_or_else(|| !problem.is_sole_end(vertex), |end| problem.role(vertex).is(end.role()))
                    && (step == 0 || problem.neighbours(vertex).any(|other| before[other].exists()))
                    && nearest
                        .iter()
                        .all(|&(due, due_vertex)| problem.can_span(vertex, due_vertex, due.abs_diff(step)));
                now[vertex] = match end.and_then(|end| self.is_end(vertex, end)) {
                    Some(is_end) if is_possible => is_end,
                    None if is_possible => clauses.new_variable()?.is(true),
                    impossible => impossible
                        .map_or(Ok(()), |is_end| clauses.require([!is_end]))
                        .map(|()| Literal::NONE)?,
                };
                by_vertex[vertex].try_extend(now[vertex].if_any())?;
            }
            exactly_one(clauses, &collected(now.iter().copied().filter(|has_step| has_step.exists()))?)?;
            if step > 0 {
                self.link_steps(problem, clauses, &before, &now)?;
                self.link_steps(problem, clauses, &now, &before)?;
            }
            std::mem::swap(&mut before, &mut now);
        }
        by_vertex.iter().try_for_each(|steps| exactly_one(clauses, steps)).map(|()| true)
    }

    /// Requires the vertex that has one of two consecutive steps to be joined to a neighbour with the other.
    fn link_steps(
        &self,
        problem: &Problem,
        clauses: &mut Clauses,
        one: &[Literal],
        other: &[Literal],
    ) -> Result<(), Stop> {
        for vertex in problem.vertices().filter(|&vertex| one[vertex].exists()) {
            let onward = || self.edges(problem, vertex).filter(|&(_, next)| other[next].exists());
            clauses.require(onward().map(|(_, next)| other[next]).chain([!one[vertex]]))?;
            onward().try_for_each(|(edge, next)| {
                let others = onward().filter(|&(_, rival)| rival != next).map(|(rival, _)| rival.is(true));
                clauses.require(others.chain([!one[vertex], other[next]]))?;
                if next > vertex {
                    clauses.require([!one[vertex], !other[next], edge.is(true)])
                } else {
                    Ok(())
                }
            })?;
        }
        Ok(())
    }

    /// The unassigned choice that has had most to do with recent conflicts.
    #[inline]
    pub fn most_active(&self, clauses: &Clauses) -> Option<Variable> {
        let open = Variable::first(self.choices).filter(|choice| clauses.value(choice.is(true)).is_none());
        open.min_by_key(|&choice| !clauses.activity(choice))
    }

    /// Where not every vertex is required, a route grows only from those that it has. Returns one of them with an
    /// open way, or `NONE` with a start while it has none. `rank` orders the vertices that are equally active.
    pub fn most_active_way(
        &self,
        problem: &Problem,
        clauses: &Clauses,
        rank: impl Fn(Vertex) -> u64,
    ) -> Option<(Vertex, Variable)> {
        let is_open = |way: &Variable| way.exists() && clauses.value(way.is(true)).is_none();
        let used = problem.vertices().filter(|&vertex| self.is_used(vertex, clauses));
        let ways = used.flat_map(|vertex| {
            self.ways[vertex].into_iter().rev().filter(is_open).map(move |way| (vertex, way))
        });
        let start = || self.ways.iter().map(|ways| ways[4]).find(is_open).map(|start| (Vertex::NONE, start));
        ways.min_by_key(|&(vertex, way)| (!clauses.activity(way), rank(vertex))).or_else(start)
    }

    /// Reads the route off the variables, once it is whole.
    pub fn route(&self, problem: &Problem, clauses: &Clauses, budget: &mut Budget) -> Result<Route, Stop> {
        let (mut links, mut start) = (Links::along(&problem.graph, &[], budget)?, problem.sole(End::Start));
        for vertex in problem.vertices() {
            let holds = |way: usize| {
                self.ways[vertex][way].if_any().is_some_and(|way| clauses.value(way.is(true)) == Some(true))
            };
            links.toggle_at(vertex, (0..4).filter(|&way| holds(way)).map(|way| 1 << way).sum());
            start = start.or(holds(4 + End::Start as usize).then_some(vertex));
        }
        links.route(&problem.graph, start.ok_or(Stop::Fault)?, problem.len() as u32 - 1, budget)
    }
}

/// Requires exactly `count` of at most six variables: among any `count + 1` one is false, and among all but
/// any `count - 1` one is true. Where `unless` holds, fewer will do.
fn exactly(
    clauses: &mut Clauses,
    variables: &[Variable],
    count: usize,
    unless: Option<Literal>,
) -> Result<(), Stop> {
    for subset in 0..1u64 << variables.len() {
        let size = subset.count_ones() as usize;
        for (value, applies) in [(false, size == count + 1), (true, size + count == variables.len() + 1)] {
            if applies {
                clauses.require(
                    ones(subset).map(|index| variables[index].is(value)).chain(unless.filter(|_| value)),
                )?;
            }
        }
    }
    if variables.len() + 1 < count { clauses.require(unless) } else { Ok(()) }
}

/// Requires exactly one of the literals. After each small group, a new variable stands for all the literals
/// so far, which keeps the number of clauses linear.
fn exactly_one(clauses: &mut Clauses, literals: &[Literal]) -> Result<(), Stop> {
    const GROUP: usize = 4;
    clauses.require(literals.iter().copied())?;
    let mut earlier = None;
    for (number, group) in literals.chunks(GROUP).enumerate() {
        let is_last = (number + 1) * GROUP >= literals.len();
        let any = if is_last { None } else { Some(clauses.new_variable()?.is(true)) };
        let members = || group.iter().copied().chain(earlier);
        for (index, one) in members().enumerate() {
            let mut excluded = members().take(index).map(|other| !other).chain(any);
            excluded.try_for_each(|other| clauses.require([!one, other]))?;
        }
        earlier = any;
    }
    Ok(())
}
