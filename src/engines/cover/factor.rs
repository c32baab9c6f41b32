//! The largest cover of a problem by one route and any number of loops, as a cheapest perfect matching.
//!
//! Each end of an edge is a node, a port, and an edge is in the cover when its two ports are matched. Inside
//! each vertex, absorbers must take all its ports but two (Tutte's gadget). Unless the vertex is required, one
//! costly edge between two ports lets them take each other, which leaves it out. Unlike a flow, this allows no
//! loose ends. A free end is a hub with an edge to each of its candidates, of which it uses one.

use super::blossoms::Node;
use super::matching::Matching;
use super::splice::Pieces;
use crate::base::clauses::{Literal, Variable};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::bounds::flow::capacity;
use crate::maze::Direction;
use crate::problem::{End, Links, Problem, Role, Vertex};

const LEFT_OUT: u8 = 2;

/// Where an edge leads from its first vertex.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Along(Direction),
    Hub(End),
}

/// Edge `e` is variable `e`, and its ports are the nodes `2e` and `2e + 1`. The absorbers come after.
pub(super) struct Factor {
    pub matching: Matching,
    pub edges: Vec<(Vertex, Way)>,
    /// For each vertex, by direction and then by end.
    ports: Vec<[Node; 6]>,
}

fn ports_of(edge: Variable) -> (Node, Node) {
    (Node(2 * edge.0), Node(2 * edge.0 + 1))
}

impl Factor {
    /// `links`, with at most two at a vertex and one at a sole end, is where the matching starts.
    pub fn new(problem: &Problem, links: &Links, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut edges, mut ports) =
            (reserved(2 * problem.len())?, budget.filled(problem.len(), [Node::NONE; 6])?);
        let mut hubs = [Vec::new(), Vec::new()];
        for vertex in problem.vertices() {
            budget.spend(4)?;
            for (direction, next) in problem.exits(vertex).filter(|&(_, next)| next > vertex) {
                (ports[vertex][direction.index()], ports[next][direction.reversed().index()]) =
                    ports_of(Variable::at(edges.len()));
                edges.try_push((vertex, Way::Along(direction)))?;
            }
            for end in End::BOTH
                .into_iter()
                .filter(|&end| problem.sole(end).is_none() && problem.role(vertex).is(end.role()))
            {
                let (own, far) = ports_of(Variable::at(edges.len()));
                ports[vertex][4 + end as usize] = own;
                hubs[end as usize].try_push(far)?;
                edges.try_push((vertex, Way::Hub(end)))?;
            }
        }
        // Each port has an absorber, but for two at a vertex and one at an end or a hub.
        let unabsorbed =
            2 * problem.len() + 2 - 2 * End::BOTH.into_iter().filter_map(|end| problem.sole(end)).count();
        let mut matching =
            Matching::new((4 * edges.len()).checked_sub(unabsorbed).ok_or(Stop::Fault)?, budget)?;
        for (edge, &(vertex, way)) in Variable::first(edges.len()).zip(&edges) {
            budget.spend(4)?;
            let (one, other) = ports_of(edge);
            matching.add_edge(one, other, 0);
            if matches!(way, Way::Along(direction) if links.has(vertex, direction)) {
                matching.pair(one, other);
            }
        }
        let mut absorber = Node::at(2 * edges.len());
        for (vertex, ports) in problem.vertices().zip(&ports) {
            let ports = collected(ports.iter().copied().filter(|port| port.exists()))?;
            absorb(&mut matching, &ports, capacity(problem, vertex).into(), &mut absorber, budget)?;
            if let ([one, other, ..], false) = (&ports[..], problem.role(vertex).is(Role::REQUIRED)) {
                matching.add_edge(*one, *other, LEFT_OUT);
            }
        }
        hubs.iter().try_for_each(|ports| absorb(&mut matching, ports, 1, &mut absorber, budget))?;
        Ok(Self { matching, edges, ports })
    }

    /// A vertex's edges, each with the neighbour that it leads to, or `NONE` for a hub.
    pub fn edges_at(
        &self,
        problem: &Problem,
        vertex: Vertex,
    ) -> impl Iterator<Item = (Variable, Vertex)> + use<> {
        let beyond = problem.around(vertex).into_iter().chain([Vertex::NONE; 2]);
        self.ports[vertex]
            .into_iter()
            .zip(beyond)
            .filter(|(port, _)| port.exists())
            .map(|(port, next)| (Variable(port.0 / 2), next))
    }

    /// The most that a cover of `steps` steps costs.
    pub fn cost_of(&self, steps: u32) -> i64 {
        i64::from(LEFT_OUT) * (self.ports.len() as i64 - 1 - i64::from(steps))
    }

    /// The steps of a perfect matching's cover, loops included.
    pub fn steps(&self) -> u32 {
        self.ports.len() as u32 - 1 - (self.matching.bound / i64::from(LEFT_OUT)) as u32
    }

    #[inline]
    pub fn uses(&self, edge: Variable) -> bool {
        let (one, other) = ports_of(edge);
        self.matching.mate(one) == other
    }

    /// A perfect matching's cover.
    pub fn pieces(&self, problem: &Problem, budget: &mut Budget) -> Result<Pieces, Stop> {
        let mut links = Links::along(&problem.graph, &[], budget)?;
        let mut ends = End::BOTH.map(|end| problem.sole(end).unwrap_or(Vertex::NONE));
        for (edge, &(vertex, way)) in Variable::first(self.edges.len()).zip(&self.edges) {
            budget.spend(1)?;
            match way {
                _ if !self.uses(edge) => {}
                Way::Along(direction) => links.toggle(&problem.graph, vertex, direction),
                Way::Hub(end) => ends[end as usize] = vertex,
            }
        }
        Ok(Pieces { links, ends })
    }

    /// The edges of the matching graph that a literal rules out. Two literals can share one.
    fn ruled_out(&self, literal: Literal) -> impl Iterator<Item = (Node, Node)> + use<> {
        let is_edge = literal.variable().index() < self.edges.len();
        let (port, partner) = ports_of(literal.variable());
        let others = is_edge.then(|| self.matching.neighbours(port)).into_iter().flatten();
        others.filter(move |&other| (other == partner) != literal.value()).map(move |other| (port, other))
    }

    pub fn enforce(&mut self, literal: Literal) {
        self.ruled_out(literal).for_each(|(one, other)| self.matching.ban(one, other));
    }

    pub fn retract(&mut self, literal: Literal) {
        self.ruled_out(literal).for_each(|(one, other)| self.matching.allow(one, other));
    }

    /// Whether the bound would fall without an enforced literal.
    pub fn bound_rests_on(&mut self, literal: Literal) -> bool {
        self.ruled_out(literal).any(|(one, other)| self.matching.slack(one, other) < 0)
    }

    /// A lower bound on what it would cost to use an edge.
    pub fn price(&mut self, edge: Variable) -> i64 {
        let (one, other) = ports_of(edge);
        self.matching.slack(one, other)
    }
}

/// Adds absorbers that can take any of the ports but `spared` of them. Each reaches one port more than that,
/// so that no node has more than four edges however many ports there are.
fn absorb(
    matching: &mut Matching,
    ports: &[Node],
    spared: usize,
    absorber: &mut Node,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for reach in ports.windows(spared + 1) {
        budget.spend(15)?;
        reach.iter().for_each(|&port| matching.add_edge(*absorber, port, 0));
        if let Some(&port) = reach.iter().find(|&&port| !matching.mate(port).exists()) {
            matching.pair(*absorber, port);
        }
        absorber.0 += 1;
    }
    Ok(())
}
