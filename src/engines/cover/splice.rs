//! Joins the loops of a cover to the route and to each other, wherever two run side by side.

use crate::direction::Direction;
use crate::graph::{Graph, NONE, Vertex};
use crate::links::Links;
use crate::terrain::Terrain;
use crate::{Budget, Stop};

/// Splices `links`, which must be one route and some loops, and returns the vertices of each loop left over.
pub(super) fn splice(
    graph: &Graph,
    links: &mut Links,
    budget: &mut Budget,
) -> Result<Vec<Vec<Vertex>>, Stop> {
    let mut strand_of = budget.filled(graph.len(), NONE)?;
    let mut leaders = Vec::new();
    for first in std::iter::once(graph.start).chain(graph.vertices()) {
        if links[first] != 0 && strand_of[first as usize] == NONE {
            for vertex in links.strand(graph, first) {
                budget.spend(2)?;
                if std::mem::replace(&mut strand_of[vertex as usize], leaders.len() as u32) != NONE {
                    break;
                }
            }
            leaders.push(leaders.len());
        }
    }
    for vertex in graph.vertices() {
        budget.spend(4)?;
        for (ahead, aside) in [(Direction::RIGHT, Direction::DOWN), (Direction::DOWN, Direction::RIGHT)] {
            let beside = graph.neighbour(vertex, aside);
            if beside == NONE || !links.has(vertex, ahead) || !links.has(beside, ahead) {
                continue;
            }
            let [one, other] = [vertex, beside].map(|v| leader(&mut leaders, strand_of[v as usize] as usize));
            if one != other {
                leaders[one.max(other)] = one.min(other);
                links.flip_square(graph, vertex, ahead, aside);
            }
        }
    }
    let mut loops = vec![Vec::new(); leaders.len()];
    for vertex in graph.vertices().filter(|&vertex| links[vertex] != 0) {
        budget.spend(1)?;
        match leader(&mut leaders, strand_of[vertex as usize] as usize) {
            0 => {}
            strand => loops[strand].push(vertex),
        }
    }
    loops.retain(|vertices| !vertices.is_empty());
    Ok(loops)
}

fn leader(leaders: &mut [usize], mut strand: usize) -> usize {
    while leaders[strand] != strand {
        leaders[strand] = leaders[leaders[strand]];
        strand = leaders[strand];
    }
    strand
}
