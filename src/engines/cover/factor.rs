//! The largest cover of a block by one route and any number of loops, as a cheapest perfect matching.
//!
//! Each end of an edge is a node, a port, and an edge is in the cover when its two ports are matched. Inside
//! each vertex, absorbers must take all its ports but two (Tutte's gadget), and one costly edge between two
//! ports lets them take each other, which leaves the vertex out. Unlike a flow, this allows no loose ends.

use super::blossoms::Node;
use super::clauses::{Literal, Variable};
use super::matching::Matching;
use crate::bounds::flow::capacity;
use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Vertex};
use crate::links::Links;
use crate::{Budget, Stop};

const LEFT_OUT: u8 = 2;

/// Edge `e` is variable `e`, and its ports are the nodes `2e` and `2e + 1`. The absorbers come after.
pub(super) struct Factor {
    pub matching: Matching,
    pub edges: Vec<(Vertex, Direction)>,
    ports: Vec<[Node; 4]>,
}

impl Factor {
    /// `links`, with at most two at a vertex and one at an end, is where the matching starts.
    pub fn new(graph: &Graph, links: &Links, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut edges, mut ports) = (reserved(2 * graph.len())?, budget.filled(graph.len(), [NONE; 4])?);
        for vertex in graph.vertices() {
            budget.spend(4)?;
            for (direction, next) in graph.exits(vertex).filter(|&(_, next)| next > vertex) {
                ports[vertex as usize][direction.index()] = 2 * edges.len() as Node;
                ports[next as usize][direction.reversed().index()] = 2 * edges.len() as Node + 1;
                edges.push((vertex, direction));
            }
        }
        let mut matching = Matching::new(4 * edges.len() + 2 - 2 * graph.len(), budget)?;
        let mut absorber = 2 * edges.len() as Node;
        for (port, &(vertex, direction)) in (0..).step_by(2).zip(&edges) {
            budget.spend(4)?;
            matching.add_edge(port, port + 1, 0);
            if links.has(vertex, direction) {
                matching.pair(port, port + 1);
            }
        }
        for (vertex, ports) in graph.vertices().zip(&ports) {
            budget.spend(30)?;
            let ports: Vec<_> = ports.iter().copied().filter(|&port| port != NONE).collect();
            for reach in ports.windows(usize::from(capacity(graph, vertex)) + 1) {
                reach.iter().for_each(|&port| matching.add_edge(absorber, port, 0));
                if let Some(&port) = reach.iter().find(|&&port| matching.mate(port) == NONE) {
                    matching.pair(absorber, port);
                }
                absorber += 1;
            }
            if !graph.is_end(vertex) {
                matching.add_edge(ports[0], ports[1], LEFT_OUT);
            }
        }
        Ok(Self { matching, edges, ports })
    }

    pub fn edge(&self, vertex: Vertex, direction: Direction) -> Variable {
        self.ports[vertex as usize][direction.index()] / 2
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
        self.matching.mate(2 * edge) == 2 * edge + 1
    }

    pub fn links(&self, graph: &Graph, budget: &mut Budget) -> Result<Links, Stop> {
        let mut links = Links::along(graph, &[], budget)?;
        for (edge, &(vertex, direction)) in (0..).zip(&self.edges) {
            budget.spend(1)?;
            if self.uses(edge) {
                links.toggle(graph, vertex, direction);
            }
        }
        Ok(links)
    }

    /// The edges of the matching graph that a literal rules out. Two literals can share one.
    fn ruled_out(&self, literal: Literal) -> impl Iterator<Item = (Node, Node)> + use<> {
        let is_edge = (literal.variable() as usize) < self.edges.len();
        let port = 2 * literal.variable();
        let others = is_edge.then(|| self.matching.neighbours(port)).into_iter().flatten();
        others.filter(move |&other| (other == port + 1) != literal.value()).map(move |other| (port, other))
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
        self.matching.slack(2 * edge, 2 * edge + 1)
    }
}
