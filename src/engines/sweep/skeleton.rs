//! A block with its corridors contracted: junctions, and the corridors between them.

use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Vertex};
use crate::terrain::Terrain;
use crate::{Budget, Stop};

pub(super) type Node = u32;

#[derive(Clone, Copy)]
pub(super) struct Corridor {
    pub to: Node,
    pub steps: u32,
    pub direction: Direction,
}

pub(super) struct Skeleton {
    /// In reading order.
    pub vertices: Vec<Vertex>,
    corridors: Vec<[Option<Corridor>; 4]>,
    /// The start and the door.
    pub ends: [Node; 2],
}

fn is_junction(graph: &Graph, vertex: Vertex) -> bool {
    graph.is_end(vertex) || graph.neighbours(vertex).count() != 2
}

/// Each step from a junction to the next one: the vertex that it leaves, and its direction.
pub(super) fn corridor(
    graph: &Graph,
    from: Vertex,
    direction: Direction,
) -> impl Iterator<Item = (Vertex, Direction)> {
    std::iter::successors(Some((from, direction)), |&(vertex, direction)| {
        let next = Some(graph.neighbour(vertex, direction)).filter(|&next| !is_junction(graph, next))?;
        graph.exits(next).find(|&(_, onward)| onward != vertex).map(|(direction, _)| (next, direction))
    })
}

impl Skeleton {
    pub fn new(graph: &Graph, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut nodes, mut vertices) = (budget.filled(graph.len(), NONE)?, reserved(graph.len())?);
        for vertex in graph.vertices() {
            budget.spend(1)?;
            if is_junction(graph, vertex) {
                nodes[vertex as usize] = vertices.len() as Node;
                vertices.push(vertex);
            }
        }
        let mut corridors = budget.filled(vertices.len(), [None; 4])?;
        for (&junction, corridors) in vertices.iter().zip(&mut corridors) {
            for (direction, _) in graph.exits(junction) {
                let mut found = Corridor { to: NONE, steps: 0, direction };
                for (vertex, direction) in corridor(graph, junction, direction) {
                    budget.spend(2)?;
                    (found.to, found.steps) =
                        (nodes[graph.neighbour(vertex, direction) as usize], found.steps + 1);
                }
                corridors[direction.index()] = Some(found);
            }
        }
        Ok(Self { vertices, corridors, ends: [graph.start, graph.door].map(|end| nodes[end as usize]) })
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn corridors(&self, node: Node) -> impl Iterator<Item = Corridor> + use<> {
        self.corridors[node as usize].into_iter().flatten()
    }
}
