//! A graph with its corridors contracted. A junction is a vertex that has a role or does not have exactly two
//! edges, and a corridor is a chain of other vertices between two junctions.

use super::graph::{Graph, Vertex};
use super::role::Role;
use super::statement::Problem;
use super::terrain::Terrain;
use crate::base::id::{Id, id};
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Direction;

id!(pub(crate) Junction);

#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    pub to: Junction,
    pub steps: u32,
    pub direction: Direction,
}

pub(crate) struct Skeleton {
    /// The vertex of each junction, in reading order.
    pub vertices: Vec<Vertex>,
    /// By junction and direction. A corridor back to its own junction is left out: no route can take it.
    corridors: Vec<[Option<Corridor>; 4]>,
}

/// The vertices along a corridor, each with the direction that led to it. It ends at a vertex that does not
/// have exactly two edges, back at `from`, or at a vertex that `stops` accepts.
pub(crate) fn corridor(
    graph: &Graph,
    from: Vertex,
    direction: Direction,
    stops: impl Fn(Vertex) -> bool,
) -> impl Iterator<Item = (Direction, Vertex)> {
    std::iter::successors(Some((direction, graph.step(from, direction))), move |&(came, vertex)| {
        let goes_on = vertex != from && graph.degree(vertex) == 2 && !stops(vertex);
        goes_on.then(|| graph.exits(vertex).find(|&(onward, _)| onward != came.reversed()))?
    })
}

impl Problem {
    /// The corridor from a vertex to the next junction.
    pub fn corridor(&self, from: Vertex, direction: Direction) -> impl Iterator<Item = (Direction, Vertex)> {
        corridor(self, from, direction, |vertex| self.has_rule_at(vertex))
    }

    /// A clearance reaches through walls, so it is a rule about every vertex.
    fn has_rule_at(&self, vertex: Vertex) -> bool {
        self.role(vertex) != Role::default() || self.side().clearance.is_some()
    }
}

impl Skeleton {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut junctions, mut vertices) =
            (budget.filled(problem.len(), Junction::NONE)?, reserved(problem.len())?);
        for vertex in problem.vertices() {
            budget.spend(1)?;
            if problem.degree(vertex) != 2 || problem.has_rule_at(vertex) {
                junctions[vertex] = Junction::at(vertices.len());
                vertices.push(vertex);
            }
        }
        let mut corridors = budget.filled(vertices.len(), [None; 4])?;
        for (&from, corridors) in vertices.iter().zip(&mut corridors) {
            for (direction, _) in problem.exits(from) {
                let (mut to, mut steps) = (from, 0);
                for (_, vertex) in problem.corridor(from, direction) {
                    budget.spend(2)?;
                    (to, steps) = (vertex, steps + 1);
                }
                corridors[direction.index()] =
                    (to != from).then(|| Corridor { to: junctions[to], steps, direction });
            }
        }
        Ok(Self { vertices, corridors })
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn junctions(&self) -> impl Iterator<Item = Junction> + Clone + use<> {
        Junction::first(self.len())
    }

    #[inline]
    pub fn corridors(&self, junction: Junction) -> impl Iterator<Item = Corridor> + use<> {
        self.corridors[junction].into_iter().flatten()
    }
}
