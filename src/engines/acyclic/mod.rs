//! Dynamic programming where one-way steps leave no cycle.
//!
//! Two-way corridors may remain, so a node is a vertex together with the direction in which a walk came to it. If a
//! walk that never turns straight back can never come round to a node again, then every such walk is a path. The
//! nodes can then be put in topological order, and one pass along it gives the longest route in linear time. With a
//! set of lengths or with counts at each node, the same pass answers every other question in polynomial time.
//!
//! It honours every rule but `touching` and `clearance`.

mod counts;

use std::ops::RangeInclusive;

pub(crate) use counts::Counts;

use crate::base::id::{Id, id};
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::engines::Outcome;
use crate::maze::Direction;
use crate::problem::{End, Lengths, Problem, Role, Route, Terrain, Vertex};

id! {
    /// Five for each vertex: one for each direction of arrival, and one for a walk that starts there.
    Node
}

const STARTING: usize = 4;
/// Beside the directions in which a walk may go on from a node.
const MAY_END: u8 = 1 << 4;

impl Node {
    fn of(vertex: Vertex, came: usize) -> Self {
        Self::at(5 * vertex.index() + came)
    }

    fn vertex(self) -> Vertex {
        Vertex::at(self.index() / 5)
    }

    fn came(self) -> Option<Direction> {
        Some(self.index() % 5).filter(|&came| came != STARTING).map(Direction::nth)
    }
}

/// The fewest and the most steps in which a walk can come to a node. It is empty if they are out of order.
#[derive(Clone, Copy)]
struct Span {
    least: u32,
    most: u32,
}

const NO_SPAN: Span = Span { least: u32::MAX, most: 0 };

impl Span {
    fn len(self) -> usize {
        (self.most + 1).saturating_sub(self.least) as usize
    }

    fn hull(self, other: Self) -> Self {
        if other.len() == 0 {
            self
        } else {
            Self { least: self.least.min(other.least), most: self.most.max(other.most) }
        }
    }

    fn within(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    fn range(self) -> RangeInclusive<u32> {
        self.least..=self.most
    }
}

pub(crate) fn acyclic_bytes(problem: &Problem) -> usize {
    120 * problem.len()
}

pub(crate) struct Acyclic<'a> {
    problem: &'a Problem,
    /// The nodes that a walk can reach, each before all that it leads to.
    order: Vec<Node>,
    /// By node, the directions in which a route may go on, and `MAY_END`.
    onward: Vec<u8>,
    spans: Vec<Span>,
}

impl<'a> Acyclic<'a> {
    /// `None` if there is a cycle.
    pub fn new(problem: &'a Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let (onward, order) = (budget.filled(5 * problem.len(), 0)?, Vec::new());
        let mut graph = Self { problem, order, onward, spans: Vec::new() };
        if !graph.sort(budget)? {
            return Ok(None);
        }
        graph.apply_waypoints(budget)?;
        graph.spans = graph.spans_from(|_| true, budget)?;
        Ok(Some(graph))
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        let around = self.problem.around(node.vertex());
        Direction::each_in(self.onward[node] & !MAY_END)
            .map(move |way| Node::of(around[way.index()], way.index()))
    }

    /// In ascending order.
    fn predecessors(&self, node: Node) -> impl Iterator<Item = Node> {
        node.came().into_iter().flat_map(move |came| {
            let before = self.problem.step(node.vertex(), came.reversed());
            let nodes = (0..=STARTING).map(move |earlier| Node::of(before, earlier));
            nodes.filter(move |&earlier| self.onward[earlier] & came.bit() != 0)
        })
    }

    fn last_nodes(&self) -> impl Iterator<Item = Node> + Clone {
        self.order.iter().copied().filter(|&node| self.onward[node] & MAY_END != 0)
    }

    /// Kahn's algorithm. Returns false if it meets a cycle.
    fn sort(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let problem = self.problem;
        let starts = problem.ends(End::Start).map(|start| Node::of(start, STARTING));
        let (mut waiting, mut stack) = (budget.filled(self.onward.len(), 0u8)?, collected(starts.clone())?);
        let mut reached = 0;
        while let Some(node) = stack.pop() {
            budget.spend(6)?;
            reached += 1;
            let ways = problem.toward(End::Door).exits(node.vertex()).filter(|&(way, next)| {
                node.came() != Some(way.reversed())
                    && problem.sole(End::Start) != Some(next)
                    && problem.sole(End::Door) != Some(node.vertex())
            });
            self.onward[node] = ways.map(|(way, _)| way.bit()).sum();
            for next in self.successors(node) {
                waiting[next] += 1;
                stack.try_extend((waiting[next] == 1).then_some(next))?;
            }
        }
        (self.order, stack) = (reserved(reached)?, collected(starts)?);
        while let Some(node) = stack.pop() {
            budget.spend(4)?;
            self.order.push(node);
            for next in self.successors(node) {
                waiting[next] -= 1;
                stack.try_extend((waiting[next] == 0).then_some(next))?;
            }
        }
        Ok(self.order.len() == reached)
    }

    /// Leaves only the walks that pass every waypoint, with the checkpoints in order.
    ///
    /// Any walk to a node and any walk on from it make a path, which has no required vertex twice. So a route comes
    /// to each of its nodes with as many of them as any walk there has.
    fn apply_waypoints(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let problem = self.problem;
        // By node, the most required vertices on a walk up to it, and how many of those are checkpoints.
        let mut met = budget.filled(self.onward.len(), (0, 0))?;
        for &node in &self.order {
            budget.spend(8)?;
            let (vertex, role) = (node.vertex(), problem.role(node.vertex()));
            let (required, checkpoints) =
                self.predecessors(node).map(|earlier| met[earlier]).max().unwrap_or((0, 0));
            let is_in_turn =
                !role.is(Role::CHECKPOINT) || problem.side().via.get(checkpoints as usize) == Some(&vertex);
            if let Some(came) = node.came() {
                let earlier = (0..=STARTING).map(|way| Node::of(problem.step(vertex, came.reversed()), way));
                earlier
                    .filter(|&earlier| met[earlier].0 < required)
                    .for_each(|earlier| self.onward[earlier] &= !came.bit());
            }
            met[node] = (
                required + u32::from(role.is(Role::REQUIRED)),
                checkpoints + u32::from(role.is(Role::CHECKPOINT)),
            );
            if !is_in_turn {
                self.onward[node] = 0;
            } else if node.came().is_some() && role.is(Role::DOOR) && met[node].0 == problem.required() {
                self.onward[node] |= MAY_END;
            }
        }
        Ok(())
    }

    /// By node, the span of the walks from the starts that are `chosen`.
    fn spans_from(&self, chosen: impl Fn(Vertex) -> bool, budget: &mut Budget) -> Result<Vec<Span>, Stop> {
        let mut timed = collected(self.problem.side().at.iter().map(|&(step, vertex)| (vertex, step)))?;
        timed.sort_unstable();
        let mut spans = budget.filled(self.onward.len(), NO_SPAN)?;
        for &node in &self.order {
            budget.spend(4)?;
            let is_first = node.came().is_none() && chosen(node.vertex());
            let mut span = if is_first { Span { least: 0, most: 0 } } else { spans[node] };
            if let Ok(place) = timed.binary_search_by_key(&node.vertex(), |entry| entry.0) {
                span = span.within(Span { least: timed[place].1, most: timed[place].1 });
            }
            spans[node] = span;
            for next in self.successors(node).filter(|_| span.len() > 0) {
                spans[next] = spans[next].hull(Span { least: span.least + 1, most: span.most + 1 });
            }
        }
        Ok(spans)
    }

    /// The steps of the longest route. Under `at` it is only a bound.
    pub fn longest(&self) -> Option<u32> {
        self.last_nodes()
            .map(|node| self.spans[node])
            .filter(|span| span.len() > 0)
            .map(|span| span.most)
            .max()
    }

    /// Under `at` it may miss. It must come before `narrow`.
    pub fn longest_route(&self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let may_reach = |node: Node, steps| self.spans[node].range().contains(&steps);
        self.longest()
            .map_or(Ok(None), |length| Ok(self.route_of(length, may_reach, budget)?.settled().flatten()))
    }

    /// The walk of the highest gain, and of those the shortest. It is a route unless it breaks `at`.
    pub fn best_walk(&self, gains: &[i64], budget: &mut Budget) -> Result<Option<(i64, Route)>, Stop> {
        // By node, the gain and the negated steps of the best walk there.
        let mut best = budget.filled(self.onward.len(), None::<(i64, i32)>)?;
        for &node in &self.order {
            budget.spend(8)?;
            let before = node
                .came()
                .map_or(Some((0, 1)), |_| self.predecessors(node).filter_map(|earlier| best[earlier]).max());
            best[node] = before.map(|(gain, steps)| (gain + gains[node.vertex()], steps - 1));
        }
        let last = self.last_nodes().max_by_key(|&node| best[node]);
        let Some((gain, _)) = last.and_then(|last| best[last]) else { return Ok(None) };
        let back =
            std::iter::successors(last, |&node| self.predecessors(node).max_by_key(|&earlier| best[earlier]));
        let mut walk = collected(back.map(Node::vertex))?;
        walk.reverse();
        Ok(Some((gain, walk)))
    }

    /// Takes linear time, and mostly has an answer unless the spans have gaps. The starts of each colour are tried
    /// apart, so that a node's colour fixes the parity of its steps.
    pub fn route_by_spans(&self, length: u32, budget: &mut Budget) -> Result<Outcome<Route>, Stop> {
        let mut outcome = Outcome::Exhausted;
        let colour_of = |vertex| self.problem.colour(vertex);
        for colour in
            (0..2).filter(|&colour| self.problem.ends(End::Start).any(|start| colour_of(start) == colour))
        {
            let spans = self.spans_from(|start| colour_of(start) == colour, budget)?;
            let may_reach = |node: Node, steps: u32| {
                spans[node].range().contains(&steps)
                    && (colour + steps as usize) % 2 == colour_of(node.vertex())
            };
            match self.route_of(length, may_reach, budget)? {
                Outcome::Found(route) => return Ok(Outcome::Found(route)),
                Outcome::NotYet => outcome = Outcome::NotYet,
                Outcome::Exhausted => {}
            }
        }
        Ok(outcome)
    }

    /// Gives up the routes of other lengths. Returns about how many pairs of a node and a step are left.
    pub fn narrow(&mut self, lengths: &RangeInclusive<u32>, budget: &mut Budget) -> Result<u64, Stop> {
        let wanted = Span { least: *lengths.start(), most: (*lengths.end()).min(self.problem.len() as u32) };
        for &node in self.order.iter().rev() {
            budget.spend(4)?;
            let later = self.successors(node).map(|next| self.spans[next]).filter(|span| span.len() > 0);
            let earlier = later.map(|span| Span { least: span.least - 1, most: span.most - 1 });
            let own = (self.onward[node] & MAY_END != 0).then_some(wanted);
            self.spans[node] = self.spans[node].within(earlier.chain(own).fold(NO_SPAN, Span::hull));
        }
        self.order.retain(|&node| self.spans[node].len() > 0);
        Ok(self.order.iter().map(|&node| self.spans[node].len() as u64 + 64).sum())
    }

    /// The lengths that have a route, which are right within those that it was narrowed to. With them comes a route
    /// of the `target`, if there is one. Only for that does it keep a set for each node to the end.
    pub fn lengths(
        &self,
        target: Option<u32>,
        budget: &mut Budget,
    ) -> Result<(Lengths, Option<Route>), Stop> {
        let (mut sets, mut all) =
            (collected(self.spans.iter().map(|_| Lengths::default()))?, Lengths::empty_from(0));
        for &node in &self.order {
            let (span, mut set) = (self.spans[node], std::mem::take(&mut sets[node]));
            budget.spend(16 + span.len() / 16)?;
            node.came().map_or_else(|| set.insert(0), |_| Ok(()))?;
            set.keep_within(&span.range());
            for next in self.successors(node).filter(|&next| self.spans[next].len() > 0) {
                sets[next].merge_from_below(&set, 1)?;
            }
            (self.onward[node] & MAY_END != 0).then(|| all.merge(&set, 0)).transpose()?;
            if target.is_some() {
                sets[node] = set;
            }
        }
        let route = target.filter(|&target| all.contains(target)).map(|length| {
            self.route_of(length, |node, steps| sets[node].contains(steps), budget)?
                .settled()
                .flatten()
                .ok_or(Stop::Fault)
        });
        Ok((all, route.transpose()?))
    }

    /// Goes back from a door, by nodes that a walk `may_reach` in the right number of steps. Where that was wrong it
    /// backtracks, but it gives up after as many moves as there are nodes.
    fn route_of(
        &self,
        length: u32,
        may_reach: impl Fn(Node, u32) -> bool,
        budget: &mut Budget,
    ) -> Result<Outcome<Route>, Stop> {
        let mut last_nodes = self.last_nodes().filter(|&node| may_reach(node, length));
        let (mut trail, mut failed) = (Vec::new(), None);
        for _ in 0..self.order.len() {
            budget.spend(4)?;
            let steps = length - trail.len() as u32;
            let next = match trail.last() {
                Some(&node) => self
                    .predecessors(node)
                    .find(|&earlier| Some(earlier) > failed && may_reach(earlier, steps)),
                None => last_nodes.next(),
            };
            if next.is_none() && trail.is_empty() {
                return Ok(Outcome::Exhausted);
            }
            failed = if next.is_none() { trail.pop() } else { None };
            trail.try_extend(next)?;
            if trail.len() > length as usize {
                return Ok(Outcome::Found(collected(trail.iter().rev().map(|node| node.vertex()))?));
            }
        }
        Ok(Outcome::NotYet)
    }
}
