//! Joins the loops of a cover to the route and to each other, wherever two run side by side, and takes a loop
//! in at a free end that lies beside it.

use crate::base::id::{Id, id};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Links, Problem, Square, Terrain, Vertex};

id!(Strand);

const ROUTE: Strand = Strand(0);

/// One route, which may have no step, and any number of loops.
pub(super) struct Pieces {
    pub links: Links,
    /// In the order of `End`.
    pub ends: [Vertex; 2],
}

/// Which vertices are joined so far.
struct Strands {
    of: Vec<Strand>,
    leaders: Vec<Strand>,
}

impl Strands {
    fn new(problem: &Problem, pieces: &Pieces, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut of, mut leaders) = (budget.filled(problem.len(), Strand::NONE)?, Vec::new());
        let linked = problem.vertices().filter(|&vertex| pieces.links[vertex] != 0);
        for first in std::iter::once(pieces.ends[0]).chain(linked) {
            if of[first].exists() {
                continue;
            }
            let strand = Strand::at(leaders.len());
            leaders.try_push(strand)?;
            for vertex in pieces.links.strand(&problem.graph, first) {
                budget.spend(2)?;
                if std::mem::replace(&mut of[vertex], strand).exists() {
                    break;
                }
            }
        }
        Ok(Self { of, leaders })
    }

    fn leader(&mut self, vertex: Vertex) -> Strand {
        let mut strand = self.of[vertex];
        while self.leaders[strand] != strand {
            self.leaders[strand] = self.leaders[self.leaders[strand]];
            strand = self.leaders[strand];
        }
        strand
    }

    /// Returns false if the two are joined already.
    fn join(&mut self, one: Vertex, other: Vertex) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        self.leaders[one.max(other)] = one.min(other);
        one != other
    }
}

impl Pieces {
    /// Returns the vertices of each loop that is left over.
    pub fn splice(&mut self, problem: &Problem, budget: &mut Budget) -> Result<Vec<Vec<Vertex>>, Stop> {
        let mut strands = Strands::new(problem, self, budget)?;
        for vertex in problem.vertices() {
            budget.spend(4)?;
            for (ahead, aside) in [(Direction::RIGHT, Direction::DOWN), (Direction::DOWN, Direction::RIGHT)] {
                if self.links.has(vertex, ahead)
                    && let Some(square) = Square::at(&problem.graph, vertex, ahead, aside)
                    && self.links.has(square.corners[2], ahead)
                    && strands.join(vertex, square.corners[2])
                {
                    self.links.flip(square);
                }
            }
        }
        for end in End::BOTH {
            while self.take_in_loop(problem, end, &mut strands) {
                budget.spend(8)?;
            }
        }
        let mut loops = collected(strands.leaders.iter().map(|_| Vec::new()))?;
        for vertex in problem.vertices().filter(|&vertex| self.links[vertex] != 0) {
            budget.spend(1)?;
            match strands.leader(vertex) {
                ROUTE => {}
                strand => loops[strand].try_push(vertex)?,
            }
        }
        loops.retain(|vertices| !vertices.is_empty());
        Ok(loops)
    }

    /// Steps from an end into a loop and goes round it, if the route may end there.
    fn take_in_loop(&mut self, problem: &Problem, end: End, strands: &mut Strands) -> bool {
        let (graph, tip) = (&problem.graph, self.ends[end as usize]);
        for (inward, entry) in graph.exits(tip) {
            let may_end = |&back: &Direction| problem.role(graph.step(entry, back)).is(end.role());
            if let Some(back) = Direction::each_in(self.links[entry]).find(may_end)
                && strands.join(tip, entry)
            {
                self.links.toggle(graph, tip, inward);
                self.links.toggle(graph, entry, back);
                self.ends[end as usize] = graph.step(entry, back);
                return true;
            }
        }
        false
    }
}
