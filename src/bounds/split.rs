//! Cuts a problem with fixed ends into its biconnected blocks.
//!
//! The search tree is made to begin with a known path, the spine, so that the blocks come out as stretches
//! of it. A single edge between two blocks leaves no choice, and is not a block here.

use std::ops::Range;

use super::low_points::{Rank, Tree};
use crate::base::id::{Id, id};
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Graph, Problem, Role, Route, Vertex};

pub(crate) struct Block {
    pub problem: Problem,
    /// A shortest path, which may break the other rules.
    pub shortest: Route,
    /// The step of the spine at which `shortest` begins.
    pub offset: usize,
}

id! {
    /// The block of a vertex. For a vertex between two blocks, the earlier.
    Owner
}

/// The owner of a vertex of the spine that no block leads to.
const BETWEEN_BLOCKS: Owner = Owner(u32::MAX - 1);

/// The blocks among the vertices that `keep` accepts, which must include the spine. `None` if they lack a
/// required vertex, or have the checkpoints in the wrong order.
pub(super) fn split(
    problem: &Problem,
    spine: &[Vertex],
    keep: impl Fn(Vertex) -> bool,
    budget: &mut Budget,
) -> Result<Option<Vec<Block>>, Stop> {
    let cuts = Cuts::new(&Tree::along(problem, spine, keep, budget)?, problem, spine, budget)?;
    let (graphs, copies) = cuts.copy(problem, budget)?;
    let mut blocks = reserved(graphs.len())?;
    for ((graph, entrance), stretch) in graphs.into_iter().zip(&cuts.stretches) {
        budget.spend(16 + stretch.len())?;
        let copy = |step| if step == stretch.start { entrance } else { copies[spine[step]] };
        let (shortest, ends) =
            (collected(stretch.clone().map(copy))?, [stretch.start, stretch.end - 1].map(copy));
        blocks.push(Block { problem: Problem::between(graph, ends), shortest, offset: stretch.start });
    }
    if problem.is_plain() { Ok(Some(blocks)) } else { cuts.share_rules(problem, blocks, &copies, budget) }
}

struct Cuts<'a> {
    spine: &'a [Vertex],
    /// For each vertex, `NONE` if it is on no path.
    owners: Vec<Owner>,
    /// Each block's steps of the spine.
    stretches: Vec<Range<usize>>,
}

/// A block's graph with its entrance.
type Entered = (Graph, Vertex);

impl<'a> Cuts<'a> {
    fn new(tree: &Tree, graph: &Graph, spine: &'a [Vertex], budget: &mut Budget) -> Result<Self, Stop> {
        let (mut owners, mut stretches) = (budget.filled(graph.len(), Owner::NONE)?, Vec::new());
        owners[spine[0]] = BETWEEN_BLOCKS;
        let mut first = 0;
        for last in 1..spine.len() {
            budget.spend(1)?;
            if last + 1 < spine.len() && tree.visits[last + 1].bypasses_parent() {
                continue;
            }
            let mut owner = BETWEEN_BLOCKS;
            if tree.visits[first + 1].low == Rank::at(first) {
                owner = Owner::at(stretches.len());
                stretches.try_push(first..last + 1)?;
            }
            spine[first + 1..=last].iter().for_each(|&vertex| owners[vertex] = owner);
            first = last;
        }
        for &visit in &tree.visits[spine.len()..] {
            budget.spend(1)?;
            if visit.bypasses_parent() {
                owners[visit.vertex] = owners[tree.visits[visit.parent].vertex];
            }
        }
        Ok(Self { spine, owners, stretches })
    }

    fn block_of(&self, vertex: Vertex) -> Option<Owner> {
        Some(self.owners[vertex]).filter(|&owner| owner < BETWEEN_BLOCKS)
    }

    /// The vertex at which paths come into a block, which the block does not own.
    fn entrance(&self, block: Owner) -> Vertex {
        self.spine[self.stretches[block].start]
    }

    /// Each block's graph, and what each vertex is called in its owner's graph.
    fn copy(&self, graph: &Graph, budget: &mut Budget) -> Result<(Vec<Entered>, Vec<Vertex>), Stop> {
        let mut sizes = budget.filled(self.stretches.len(), 1)?;
        for vertex in graph.vertices() {
            budget.spend(1)?;
            self.block_of(vertex).into_iter().for_each(|block| sizes[block] += 1);
        }
        let (mut graphs, mut entrances) = (reserved(sizes.len())?, reserved(sizes.len())?);
        for block in Owner::first(sizes.len()) {
            budget.spend(16)?;
            graphs.push((Graph::with_capacity(sizes[block], graph.stride)?, Vertex::NONE));
            entrances.push((self.entrance(block), block));
        }
        entrances.sort_unstable();
        let mut entrances = entrances.into_iter().peekable();
        let mut copies = budget.filled(graph.len(), Vertex::NONE)?;
        for vertex in graph.vertices() {
            budget.spend(2)?;
            let mut append_to = |block: Owner, copies: &[Vertex]| {
                let (copy, entrance) = &mut graphs[block];
                let name = |direction| match graph.beside(vertex, direction) {
                    Some(other) if self.owners[other] == block => copies[other],
                    Some(other) if other == self.entrance(block) => *entrance,
                    _ => Vertex::NONE,
                };
                copy.append(graph.cell(vertex), name(Direction::UP), name(Direction::LEFT))
            };
            if let Some(block) = self.block_of(vertex) {
                copies[vertex] = append_to(block, &copies);
            }
            if let Some((_, block)) = entrances.next_if(|&(entrance, _)| entrance == vertex) {
                let entrance = append_to(block, &copies);
                graphs[block].1 = entrance;
            }
        }
        Ok((graphs, copies))
    }

    /// Gives each block the rules about its own vertices.
    fn share_rules(
        &self,
        whole: &Problem,
        blocks: Vec<Block>,
        copies: &[Vertex],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Block>>, Stop> {
        if !self.keeps_order(&whole.side().via, budget)? {
            return Ok(None);
        }
        let mut rules = reserved(blocks.len())?;
        for Block { problem, .. } in &blocks {
            let side = whole.side().for_block();
            rules.push((collected(problem.vertices().map(|vertex| problem.role(vertex)))?, side));
        }
        for vertex in whole.vertices().filter(|&vertex| whole.role(vertex).is(Role::REQUIRED)) {
            budget.spend(1)?;
            match self.block_of(vertex) {
                Some(block) => rules[block].0[copies[vertex]] |= Role::REQUIRED,
                None if self.owners[vertex] == BETWEEN_BLOCKS => {}
                None => return Ok(None),
            }
        }
        for &vertex in &whole.side().via {
            self.block_of(vertex).map_or(Ok(()), |block| rules[block].1.via.try_push(copies[vertex]))?;
        }
        let mut ruled = reserved(blocks.len())?;
        for (block, (roles, side)) in blocks.into_iter().zip(rules) {
            let Some(problem) = Problem::new(block.problem.graph, roles, side, budget)? else {
                return Ok(None);
            };
            debug_assert_eq!(problem.sole(End::Start), block.shortest.first().copied());
            ruled.push(Block { problem, ..block });
        }
        Ok(Some(ruled))
    }

    /// Whether no checkpoint lies in an earlier part of the chain than the one before it.
    fn keeps_order(&self, via: &[Vertex], budget: &mut Budget) -> Result<bool, Stop> {
        if via.len() < 2 {
            return Ok(true);
        }
        let mut steps = budget.filled(self.owners.len(), 0)?;
        self.spine.iter().zip(0..).for_each(|(&vertex, step)| steps[vertex] = step);
        let place = |&vertex: &Vertex| {
            self.block_of(vertex).map_or(steps[vertex], |block| self.stretches[block].end as u32 - 1)
        };
        Ok(via.iter().map(place).is_sorted())
    }
}
