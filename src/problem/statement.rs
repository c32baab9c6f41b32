//! A graph, the role of each vertex, and the side rules that roles cannot express.

use std::ops::Deref;

use super::constraints::{Constraint, Constraints};
use super::graph::{Graph, Vertex, steps};
use super::one_way::{OneWay, Ways};
use super::role::{End, Role};
use super::shadow::Clearance;
use super::terrain::{Terrain, distances};
use crate::base::bits::Bits;
use crate::base::id::Id;
use crate::base::tables::{Growing, collected, copied};
use crate::base::{Budget, Stop};
use crate::maze::Direction;

/// The rules that no role can express. Code that handles them all names every field, so that the compiler
/// points to it when one is added.
#[derive(Default)]
pub(crate) struct SideRules {
    /// To be visited in this order.
    pub via: Vec<Vertex>,
    /// The vertex after so many steps, ascending.
    pub at: Vec<(u32, Vertex)>,
    /// Whether two vertices of a route are neighbours only if they are consecutive.
    pub no_touching: bool,
    pub one_way: Option<OneWay>,
    pub clearance: Option<Clearance>,
}

impl SideRules {
    /// Those that hold within each block, whatever a route does in the others.
    pub fn for_block(&self) -> Self {
        Self { no_touching: self.no_touching, one_way: self.one_way.clone(), ..Self::default() }
    }

    pub(super) fn try_clone(&self) -> Result<Self, Stop> {
        Ok(self.with_order(copied(&self.via)?, copied(&self.at)?))
    }

    fn with_order(&self, via: Vec<Vertex>, at: Vec<(u32, Vertex)>) -> Self {
        Self { via, at, one_way: self.one_way.clone(), ..*self }
    }
}

/// A route has at least one step, from a vertex that may be its start to another that may be its door.
pub(crate) struct Problem {
    pub graph: Graph,
    /// For each end, the only vertex that it can be, unless there is a choice.
    sole: [Option<Vertex>; 2],
    /// Empty if no vertex but the two sole ends has any.
    roles: Vec<Role>,
    required: u32,
    /// `via` holds no sole end and never just one vertex, and `at` no step 0.
    side: SideRules,
    constraints: Constraints,
}

impl Deref for Problem {
    type Target = Graph;

    #[inline]
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl Problem {
    /// With no other rule. The ends must differ.
    pub fn between(graph: Graph, ends: [Vertex; 2]) -> Self {
        Self {
            graph,
            sole: ends.map(Some),
            roles: Vec::new(),
            required: 2,
            side: SideRules::default(),
            constraints: Constraints::NONE,
        }
    }

    /// `None` if the rules contradict each other at sight.
    pub fn new(
        graph: Graph,
        roles: Vec<Role>,
        side: SideRules,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut problem =
            Self { graph, sole: [None; 2], roles, required: 0, side, constraints: Constraints::NONE };
        budget.spend(problem.len() / 2)?;
        if !problem.waypoints_agree()? {
            return Ok(None);
        }
        problem.apply_side_rules();
        // Settling the door can settle the start.
        if ![End::Start, End::Door, End::Start].into_iter().all(|end| problem.settle(end)) {
            return Ok(None);
        }
        let sole = problem.sole;
        problem.side.via.retain(|&vertex| !sole.contains(&Some(vertex)));
        // One checkpoint has no order.
        if problem.side.via.len() == 1 {
            problem.side.via.clear();
        }
        problem.side.at.retain(|&(step, _)| step > 0);
        problem.roles.iter_mut().for_each(|role| role.remove(Role::CHECKPOINT | Role::TIMED));
        problem.side.at.iter().for_each(|&(_, vertex)| problem.roles[vertex] |= Role::TIMED);
        problem.side.via.iter().for_each(|&vertex| problem.roles[vertex] |= Role::CHECKPOINT);
        problem.required = problem.roles.iter().filter(|role| role.is(Role::REQUIRED)).count() as u32;
        if problem.has_one_way() && problem.barred_steps().next().is_none() {
            problem.side.one_way = None;
        }
        let SideRules { via, at, no_touching, one_way, clearance } = &problem.side;
        let sole_ends = sole.iter().flatten().count();
        problem.constraints = Constraints::NONE
            .with_if(Constraint::FreeEnd, sole_ends < 2)
            .with_if(Constraint::Visit, problem.required as usize > sole_ends)
            .with_if(Constraint::Via, !via.is_empty())
            .with_if(Constraint::At, !at.is_empty())
            .with_if(Constraint::NoTouching, *no_touching)
            .with_if(Constraint::OneWay, one_way.is_some())
            .with_if(Constraint::Clearance, clearance.is_some());
        Ok(Some(problem))
    }

    /// Whether `at` names no vertex twice, leaves the steps to get from each to the next, and agrees with the
    /// order of `via`.
    fn waypoints_agree(&self) -> Result<bool, Stop> {
        let SideRules { via, at, .. } = &self.side;
        let mut by_vertex = collected(at.iter().map(|&(step, vertex)| (vertex, step)))?;
        by_vertex.sort_unstable();
        let step_of = |vertex| {
            by_vertex.binary_search_by_key(vertex, |entry| entry.0).ok().map(|place| by_vertex[place].1)
        };
        let in_reach = |pair: &[(u32, Vertex)]| self.can_span(pair[0].1, pair[1].1, pair[1].0 - pair[0].0);
        Ok(by_vertex.windows(2).all(|pair| pair[0].0 != pair[1].0)
            && at.windows(2).all(in_reach)
            && via.iter().filter_map(step_of).is_sorted())
    }

    /// Whether so many steps could lead from one vertex to the other if there were no walls.
    pub fn can_span(&self, one: Vertex, other: Vertex, steps: u32) -> bool {
        let spare = steps.checked_sub(self.direct_steps(one, other));
        spare.is_some_and(|spare| spare % 2 == 0) && (one == other) == (steps == 0)
    }

    /// Waypoints are required, and only the outermost can be an end.
    fn apply_side_rules(&mut self) {
        let mut via = self.side.via.iter().copied();
        let mut at = self.side.at.iter().map(|&(_, vertex)| vertex);
        for waypoints in [&mut via as &mut dyn Iterator<Item = Vertex>, &mut at] {
            let mut previous = None;
            for vertex in waypoints {
                self.roles[vertex] |= Role::REQUIRED;
                if let Some(previous) = previous.replace(vertex) {
                    self.roles[previous].remove(Role::DOOR);
                    self.roles[vertex].remove(Role::START);
                }
            }
        }
        if let Some(&(step, timed)) = self.side.at.first() {
            for vertex in self.vertices() {
                if self.roles[vertex].is(Role::START) && !self.can_span(vertex, timed, step) {
                    self.roles[vertex].remove(Role::START);
                }
            }
        }
    }

    /// Notes an end that only one vertex can be. Returns false if none can.
    fn settle(&mut self, end: End) -> bool {
        let mut candidates = self.vertices().filter(|&vertex| self.roles[vertex].is(end.role()));
        match (candidates.next(), candidates.next()) {
            (None, _) => return false,
            (Some(vertex), None) => {
                self.sole[end as usize] = Some(vertex);
                self.roles[vertex] |= Role::sole(end);
                self.roles[vertex].remove(end.other().role());
            }
            _ => {}
        }
        true
    }

    /// The same rules on some of the vertices. `None` if that evidently leaves no route.
    pub fn part(&self, keep: impl Fn(Vertex) -> bool, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let (graph, names) = self.graph.part(keep, budget)?;
        let mut roles = Vec::new();
        for vertex in self.vertices() {
            budget.spend(1)?;
            if names[vertex].exists() {
                roles.try_push(self.role(vertex))?;
            } else if self.role(vertex).is(Role::REQUIRED) {
                return Ok(None);
            }
        }
        let via = collected(self.side.via.iter().map(|&vertex| names[vertex]))?;
        let at = collected(self.side.at.iter().map(|&(step, vertex)| (step, names[vertex])))?;
        Self::new(graph, roles, self.side.with_order(via, at), budget)
    }

    /// The same problem, where the vertices of `via` and `at` may come at any time, and any step may go either way.
    pub fn without_order(&self, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let side = SideRules { one_way: None, ..self.side.with_order(Vec::new(), Vec::new()) };
        self.restated(side, budget)
    }

    /// The same problem with only its two-way edges and those of some steps, which may then be taken either way.
    pub fn two_way_part(
        &self,
        steps: impl Iterator<Item = [Vertex; 2]>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut graph = self.graph.part(|_| true, budget)?.0;
        for vertex in self.vertices() {
            budget.spend(2)?;
            Direction::each_in(self.two_way().barred(vertex))
                .for_each(|way| graph.set_beside(vertex, way, Vertex::NONE));
        }
        for [from, to] in steps {
            let way = self.direction(from, to);
            graph.set_beside(from, way, to);
            graph.set_beside(to, way.reversed(), from);
        }
        let side = SideRules { one_way: None, ..self.side.try_clone()? };
        Self::new(graph, collected(self.vertices().map(|vertex| self.role(vertex)))?, side, budget)
    }

    /// The same problem, where some more vertices are required.
    pub fn requiring(&self, vertices: &[Vertex], budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let mut roles = collected(self.vertices().map(|vertex| self.role(vertex)))?;
        vertices.iter().for_each(|&vertex| roles[vertex] |= Role::REQUIRED);
        Self::new(self.graph.part(|_| true, budget)?.0, roles, self.side.try_clone()?, budget)
    }

    /// The same problem, with fewer choices for one end.
    pub fn ending_only_at(
        mut self,
        end: End,
        keep: impl Fn(Vertex) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        self.vertices()
            .filter(|&vertex| !keep(vertex))
            .for_each(|vertex| self.roles[vertex].remove(end.role()));
        Self::new(self.graph, self.roles, self.side, budget)
    }

    pub(super) fn restated(&self, side: SideRules, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let roles = collected(self.vertices().map(|vertex| self.role(vertex)))?;
        Self::new(self.graph.part(|_| true, budget)?.0, roles, side, budget)
    }

    #[inline]
    pub fn role(&self, vertex: Vertex) -> Role {
        match self.roles.get(vertex.index()) {
            Some(&role) => role,
            None if self.sole[0] == Some(vertex) => Role::sole(End::Start),
            None if self.sole[1] == Some(vertex) => Role::sole(End::Door),
            None => Role::default(),
        }
    }

    #[inline]
    pub fn sole(&self, end: End) -> Option<Vertex> {
        self.sole[end as usize]
    }

    /// The start and the door, if neither leaves a choice.
    pub fn fixed_ends(&self) -> Option<[Vertex; 2]> {
        Some([self.sole[0]?, self.sole[1]?])
    }

    #[inline]
    pub fn is_sole_end(&self, vertex: Vertex) -> bool {
        self.sole.contains(&Some(vertex))
    }

    /// The vertices that can be an end.
    pub fn ends(&self, end: End) -> impl Iterator<Item = Vertex> + Clone {
        let places = self.sole(end).map_or(0..self.len(), |sole| sole.index()..sole.index() + 1);
        places.map(Vertex::at).filter(move |&vertex| self.role(vertex).is(end.role()))
    }

    /// Whether an end has more vertices to choose from than a loop's has, which are the four beside its start.
    pub fn is_free(&self, end: End) -> bool {
        self.ends(end).nth(4).is_some()
    }

    pub fn free_ends(&self) -> usize {
        End::BOTH.into_iter().filter(|&end| self.is_free(end)).count()
    }

    /// Whether an end can have each colour.
    pub fn end_colours(&self, end: End) -> [bool; 2] {
        [0, 1].map(|colour| self.ends(end).any(|vertex| self.colour(vertex) == colour))
    }

    /// How many vertices are required, the sole ends among them.
    pub fn required(&self) -> u32 {
        self.required
    }

    #[inline]
    pub fn side(&self) -> &SideRules {
        &self.side
    }

    #[inline]
    pub fn has_one_way(&self) -> bool {
        self.side.one_way.is_some()
    }

    /// The edges along which a route can be followed toward one of its ends.
    #[inline]
    pub fn toward(&self, end: End) -> Ways<'_> {
        Ways::new(&self.graph, self.side.one_way.as_ref(), Some(end))
    }

    /// The edges that a route may take either way.
    #[inline]
    pub fn two_way(&self) -> Ways<'_> {
        Ways::new(&self.graph, self.side.one_way.as_ref(), None)
    }

    /// The steps along an edge that only `one_way` keeps a route from taking.
    pub fn barred_steps(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let steps = self.vertices().filter(|_| self.has_one_way()).flat_map(|from| {
            let barred = self.toward(End::Door).barred(from);
            self.exits(from).filter(move |(way, _)| barred & way.bit() != 0).map(move |(_, to)| [from, to])
        });
        steps.filter(|&[from, to]| self.sole(End::Door) != Some(from) && self.sole(End::Start) != Some(to))
    }

    /// By vertex, the steps from the nearest start, and those to the nearest door.
    pub fn end_distances(&self, budget: &mut Budget) -> Result<[Vec<u32>; 2], Stop> {
        let [from_start, to_door] =
            End::BOTH.map(|end| distances(&self.toward(end.other()), self.ends(end), budget));
        Ok([from_start?, to_door?])
    }

    /// Whether a rule says when a vertex comes.
    pub fn has_order(&self) -> bool {
        !(self.side.via.is_empty() && self.side.at.is_empty())
    }

    /// The vertices of `via`, and those of `at`, each in the order in which a route has them.
    pub fn ordered_waypoints(&self) -> Result<[Vec<Vertex>; 2], Stop> {
        Ok([collected(self.side.via.iter().copied())?, collected(self.side.at.iter().map(|entry| entry.1))?])
    }

    /// Whether every vertex is required.
    pub fn is_fill(&self) -> bool {
        self.required as usize == self.len()
    }

    /// Whether a route of so many steps leaves too little room to be led round the map.
    pub fn is_crowded_by(&self, steps: u32) -> bool {
        steps as usize > self.len() * 3 / 4
    }

    /// Whether a rule names some vertices, rather than all of them or none.
    pub fn has_waypoints(&self) -> bool {
        self.has_order() || !(self.is_fill() || self.required as usize == self.sole.iter().flatten().count())
    }

    #[inline]
    pub fn constraints(&self) -> Constraints {
        self.constraints
    }

    /// Whether it has a rule that the roles of its vertices do not express.
    pub fn has_side_rules(&self) -> bool {
        !self.constraints.are_among(&[Constraint::FreeEnd, Constraint::Visit])
    }

    /// Whether any path between its two fixed ends is a route.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.constraints == Constraints::NONE
    }

    /// Whether some vertices are a route: a path of the graph that obeys every rule.
    pub fn accepts(&self, path: &[Vertex], budget: &mut Budget) -> Result<bool, Stop> {
        let [first, inner @ .., last] = path else { return Ok(false) };
        let (mut entered, mut is_path) = (Bits::with_room(self.len())?, true);
        entered.set(first.index());
        for pair in path.windows(2) {
            budget.spend(1)?;
            is_path &= self.around(pair[0]).contains(&pair[1]) & !entered.replace(pair[1].index());
        }
        let has_ends = self.role(*first).is(Role::START) && self.role(*last).is(Role::DOOR);
        if self.roles.is_empty() || !(is_path && has_ends) {
            return Ok(is_path && has_ends);
        }
        let SideRules { via, at, no_touching, one_way, clearance: _ } = &self.side;
        let is_allowed = |pair: &[Vertex]| self.toward(End::Door).around(pair[0]).contains(&pair[1]);
        let with = |flag| path.iter().copied().filter(move |&vertex| self.roles[vertex].is(flag));
        let contacts = path
            .iter()
            .flat_map(|&vertex| self.neighbours(vertex))
            .filter(|other| entered.contains(other.index()));
        Ok(with(Role::REQUIRED).count() == self.required as usize
            && !inner.iter().any(|&vertex| self.roles[vertex].is(Role::END_ONLY))
            && with(Role::CHECKPOINT).eq(via.iter().copied())
            && at.iter().all(|(step, vertex)| path.get(*step as usize) == Some(vertex))
            && !(*no_touching && contacts.count() > 2 * steps(path) as usize)
            && (one_way.is_none() || path.windows(2).all(is_allowed))
            && self.keeps_clear(path, budget)?)
    }
}
