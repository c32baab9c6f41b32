//! Tarjan's low points, which say in linear time where one vertex parts the graph.

use crate::base::id::{Id, id};
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Graph, Problem, Role, Vertex};

id! {
    /// When the search discovered a vertex.
    pub(super) Rank
}

/// Two imagined vertices, which stand for the ends.
const SINK: Rank = Rank(0);
pub(super) const SOURCE: Rank = Rank(1);

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub vertex: Vertex,
    pub parent: Rank,
    /// The earliest rank that this subtree touches, not counting the edge to the parent.
    pub low: Rank,
}

impl Visit {
    /// Whether its subtree has a way round its parent.
    pub fn bypasses_parent(self) -> bool {
        self.low < self.parent
    }
}

/// A depth-first search tree.
pub(super) struct Tree {
    /// By rank.
    pub visits: Vec<Visit>,
    pub ranks: Vec<Rank>,
}

impl Tree {
    fn new(graph: &Graph, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { visits: reserved(graph.len() + 2)?, ranks: budget.filled(graph.len(), Rank::NONE)? })
    }

    /// A tree whose first branch is `spine`, among the vertices that `keep` accepts.
    pub fn along(
        graph: &Graph,
        spine: &[Vertex],
        keep: impl Fn(Vertex) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut tree, mut tip) = (Self::new(graph, budget)?, Rank::NONE);
        for &vertex in spine {
            budget.spend(1)?;
            tip = tree.discover(vertex, tip, Rank::NONE);
        }
        tree.explore(graph, tip, Rank::NONE, keep, |_| Rank::NONE, budget)?;
        Ok(tree)
    }

    /// A tree for each connected part of the graph.
    pub fn of_every_part(graph: &Graph, budget: &mut Budget) -> Result<Self, Stop> {
        let mut tree = Self::new(graph, budget)?;
        for vertex in graph.vertices() {
            if !tree.ranks[vertex].exists() {
                let root = tree.discover(vertex, Rank::NONE, Rank::NONE);
                tree.explore(graph, root, Rank::NONE, |_| true, |_| Rank::NONE, budget)?;
            }
        }
        Ok(tree)
    }

    /// A tree whose root is `SOURCE`, which is joined to every vertex that may be one end.
    pub fn from_source(
        problem: &Problem,
        end: End,
        keep: impl Fn(Vertex) -> bool,
        touches: impl Fn(Vertex) -> Rank,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut tree = Self::new(problem, budget)?;
        tree.visits.extend([Visit { vertex: Vertex::NONE, parent: SINK, low: SINK }; 2]);
        for origin in problem.ends(end) {
            budget.spend(1)?;
            if keep(origin) && !tree.ranks[origin].exists() {
                let top = tree.discover(origin, SOURCE, touches(origin));
                tree.explore(problem, top, SOURCE, &keep, &touches, budget)?;
            }
        }
        Ok(tree)
    }

    #[inline]
    fn discover(&mut self, vertex: Vertex, parent: Rank, touches: Rank) -> Rank {
        let rank = Rank::at(self.visits.len());
        self.ranks[vertex] = rank;
        self.visits.push(Visit { vertex, parent, low: rank.min(touches) });
        rank
    }

    /// Goes on from `here` until it has come back up to `root`. `touches` gives a rank beyond the graph that
    /// a vertex has an edge to.
    fn explore(
        &mut self,
        graph: &Graph,
        mut here: Rank,
        root: Rank,
        keep: impl Fn(Vertex) -> bool,
        touches: impl Fn(Vertex) -> Rank,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // Sideways first, which keeps the search within a few cache lines.
        const ORDER: [Direction; 4] = [Direction::RIGHT, Direction::LEFT, Direction::UP, Direction::DOWN];
        while here != root {
            budget.spend(2)?;
            let Visit { vertex, parent, low } = self.visits[here];
            let around = ORDER.into_iter().filter_map(|direction| graph.beside(vertex, direction));
            if let Some(next) = around.clone().find(|&next| !self.ranks[next].exists() && keep(next)) {
                here = self.discover(next, here, touches(next));
                continue;
            }
            let low = around.map(|next| self.ranks[next]).filter(|&rank| rank != parent).fold(low, Rank::min);
            self.visits[here].low = low;
            if let Some(parent) = self.visits.get_mut(parent.index()) {
                parent.low = parent.low.min(low);
            }
            here = parent;
        }
        Ok(())
    }
}

/// For each vertex, whether some path from a start to a door, within what `keep` accepts, has it.
///
/// Imagine a source joined to every start, a sink joined to every door, and an edge between those two. The
/// paths are then the cycles through that edge, and their vertices are its biconnected block.
pub(crate) fn on_some_path(
    problem: &Problem,
    keep: impl Fn(Vertex) -> bool,
    budget: &mut Budget,
) -> Result<Vec<bool>, Stop> {
    let touches = |vertex| match problem.role(vertex) {
        role if role.is(Role::DOOR) => SINK,
        role if role.is(Role::START) => SOURCE,
        _ => Rank::NONE,
    };
    let tree = Tree::from_source(problem, End::Start, keep, touches, budget)?;
    let mut in_block = budget.filled(problem.len(), false)?;
    for &visit in &tree.visits[2..] {
        budget.spend(1)?;
        let parent_is_in = visit.parent == SOURCE || in_block[tree.visits[visit.parent].vertex];
        in_block[visit.vertex] = parent_is_in && visit.bypasses_parent();
    }
    // A lone vertex that may be either end makes a cycle, but not a path of a step or more.
    for vertex in problem.vertices() {
        budget.spend(1)?;
        in_block[vertex] = in_block[vertex] && problem.neighbours(vertex).any(|other| in_block[other]);
    }
    Ok(in_block)
}
