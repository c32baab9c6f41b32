//! A problem as the search for its longest route sees it: forks, and edges of any length between them.

use super::pockets::shrink_pockets;
use crate::base::id::{Id, id};
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::skeleton::Skeleton;
use crate::problem::{End, Problem, Role, Vertex};

id!(pub(super) Fork);
id!(pub(super) Edge);
id!(pub(super) Pocket);
id!(pub(super) Piece);
id! {
    /// What an edge was before any pocket shrank: a corridor of the problem, or for a window, an edge of its net.
    pub(super) Leaf
}

impl Leaf {
    /// The corridor's first step.
    pub fn step(self) -> (Vertex, Direction) {
        (Vertex(self.0 / 4), Direction::nth(self.index()))
    }
}

/// A way through the maze between two places.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub steps: u32,
    /// `NONE` if it has no step in the maze.
    pub piece: Piece,
}

impl Passage {
    pub const EMPTY: Self = Self { steps: 0, piece: Piece::NONE };
}

#[derive(Clone, Copy)]
enum Makeup {
    Leaf(Leaf),
    Both(Piece, Piece),
}

#[derive(Clone, Copy)]
pub(super) struct ForkEntry {
    pub vertex: Vertex,
    pub role: Role,
    /// Some may be `NONE`. A pocket has only the first three.
    pub arms: [Edge; 4],
    /// `NONE` for a single vertex.
    pub pocket: Pocket,
}

#[derive(Clone, Copy)]
pub(super) struct EdgeEntry {
    /// They differ, though two edges may have the same.
    pub ends: [Fork; 2],
    pub passage: Passage,
    /// A route takes the edge if it takes this.
    pub gate: Leaf,
}

/// Its longest route is as long as the problem's, side rules apart.
#[derive(Default)]
pub(super) struct Net {
    pub forks: Vec<ForkEntry>,
    pub edges: Vec<EdgeEntry>,
    /// The longest way through each pocket, by the arm that it does not use.
    pub pockets: Vec<[Passage; 3]>,
    pieces: Vec<Makeup>,
    pub sole: [Option<Fork>; 2],
    /// The rings of four edges in which either two opposite ones can replace the others at no loss.
    pub squares: Vec<[Edge; 4]>,
}

impl Net {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let (skeleton, mut net) = (Skeleton::new(problem, budget)?, Self::default());
        net.forks = reserved(skeleton.len())?;
        for &vertex in &skeleton.vertices {
            budget.spend(2)?;
            net.add_fork(vertex, problem.role(vertex))?;
        }
        for junction in skeleton.junctions() {
            budget.spend(6)?;
            for corridor in skeleton.corridors(junction).filter(|corridor| corridor.to > junction) {
                let (ends, leaf) = (
                    [junction, corridor.to].map(|end| Fork(end.0)),
                    4 * skeleton.vertices[junction].index() + corridor.direction.index(),
                );
                let edge = net.add_edge(ends, corridor.steps, Leaf::at(leaf))?;
                ends.into_iter().for_each(|end| net.replace_arm(end, Edge::NONE, edge));
            }
        }
        let fork_at = |vertex| Fork::at(skeleton.vertices.partition_point(|&other| other < vertex));
        net.sole = End::BOTH.map(|end| problem.sole(end).map(fork_at));
        shrink_pockets(&mut net, budget)?;
        net.find_squares(budget)?;
        Ok(net)
    }

    pub fn add_fork(&mut self, vertex: Vertex, role: Role) -> Result<Fork, Stop> {
        self.forks.try_push(ForkEntry { vertex, role, arms: [Edge::NONE; 4], pocket: Pocket::NONE })?;
        Ok(Fork::at(self.forks.len() - 1))
    }

    /// The caller gives it to its ends as an arm.
    pub fn add_edge(&mut self, ends: [Fork; 2], steps: u32, gate: Leaf) -> Result<Edge, Stop> {
        let passage = Passage { steps, piece: Piece::at(self.pieces.len()) };
        self.pieces.try_push(Makeup::Leaf(gate))?;
        self.edges.try_push(EdgeEntry { ends, passage, gate })?;
        Ok(Edge::at(self.edges.len() - 1))
    }

    pub fn replace_arm(&mut self, fork: Fork, old: Edge, new: Edge) {
        if let Some(arm) = self.forks[fork].arms.iter_mut().find(|arm| **arm == old) {
            *arm = new;
        }
    }

    pub fn joined(&mut self, one: Passage, other: Passage) -> Result<Passage, Stop> {
        let mut piece = one.piece.min(other.piece);
        if one.piece.exists() && other.piece.exists() {
            piece = Piece::at(self.pieces.len());
            self.pieces.try_push(Makeup::Both(one.piece, other.piece))?;
        }
        Ok(Passage { steps: one.steps + other.steps, piece })
    }

    pub fn fork_ids(&self) -> impl Iterator<Item = Fork> + use<> {
        Fork::first(self.forks.len())
    }

    /// A fork's edges, each with the fork that it leads to.
    #[inline]
    pub fn exits(&self, fork: Fork) -> impl Iterator<Item = (Edge, Fork)> + Clone {
        let arms = self.forks[fork].arms.into_iter().filter(|arm| arm.exists());
        arms.map(move |edge| (edge, self.across(edge, fork)))
    }

    #[inline]
    pub fn across(&self, edge: Edge, from: Fork) -> Fork {
        let [one, other] = self.edges[edge].ends;
        Fork(one.0 ^ other.0 ^ from.0)
    }

    #[inline]
    pub fn steps(&self, edge: Edge) -> u32 {
        self.edges[edge].passage.steps
    }

    /// The way through a fork between two of its edges.
    #[inline]
    pub fn through(&self, fork: Fork, used: [Edge; 2]) -> Passage {
        let ForkEntry { arms, pocket, .. } = self.forks[fork];
        let unused = || arms.iter().position(|arm| !used.contains(arm)).unwrap_or(0);
        pocket.if_any().map_or(Passage::EMPTY, |pocket| self.pockets[pocket][unused()])
    }

    pub fn is_free_end(&self, fork: Fork, end: End) -> bool {
        self.sole[end as usize].is_none() && self.forks[fork].role.is(end.role())
    }

    /// Appends what a passage is made of.
    pub fn leaves(&self, passage: Passage, leaves: &mut Vec<Leaf>, budget: &mut Budget) -> Result<(), Stop> {
        let (mut next, mut pending) = (passage.piece.if_any(), Vec::new());
        while let Some(piece) = next {
            budget.spend(2)?;
            next = match self.pieces[piece] {
                Makeup::Both(one, other) => pending.try_push(other).map(|()| Some(one))?,
                Makeup::Leaf(leaf) => leaves.try_push(leaf).map(|()| pending.pop())?,
            };
        }
        Ok(())
    }

    pub fn find_squares(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut squares = Vec::new();
        let is_single = |fork: Fork| !self.forks[fork].pocket.exists();
        for first in self.fork_ids().filter(|&fork| is_single(fork)) {
            budget.spend(16)?;
            let onward = |fork| self.exits(fork).filter(move |&(_, next)| next > first && is_single(next));
            for (north, second) in onward(first) {
                for (west, last) in onward(first).filter(|&(_, last)| last > second) {
                    for (east, third) in onward(second).filter(|&(_, third)| third != last) {
                        let south = self.exits(last).find(|&(_, next)| next == third).map(|exit| exit.0);
                        let is_even = |&south: &Edge| {
                            self.steps(north) + self.steps(south) == self.steps(east) + self.steps(west)
                        };
                        squares.try_extend(south.filter(is_even).map(|south| [north, east, south, west]))?;
                    }
                }
            }
        }
        self.squares = squares;
        Ok(())
    }

    /// Renumbers the forks and edges, without the edges that were cut and the forks that have none left.
    pub fn compact(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (mut forks, mut edges) = (0, 0);
        let name = |is_kept: bool, count: &mut u32| {
            if is_kept { std::mem::replace(count, *count + 1) } else { u32::MAX }
        };
        let is_kept = |fork: &ForkEntry| fork.role.is(Role::REQUIRED) || fork.arms != [Edge::NONE; 4];
        let fork_names = collected(self.forks.iter().map(|fork| Fork(name(is_kept(fork), &mut forks))))?;
        let edge_names =
            collected(self.edges.iter().map(|edge| Edge(name(edge.ends[0].exists(), &mut edges))))?;
        budget.spend(self.forks.len() + self.edges.len())?;
        self.forks.retain(is_kept);
        self.edges.retain(|edge| edge.ends[0].exists());
        for fork in &mut self.forks {
            fork.arms = fork.arms.map(|arm| arm.if_any().map_or(arm, |arm| edge_names[arm]));
        }
        self.edges.iter_mut().for_each(|edge| edge.ends = edge.ends.map(|end| fork_names[end]));
        self.sole = self.sole.map(|sole| sole.map(|fork| fork_names[fork]));
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.forks.bytes()
            + self.edges.bytes()
            + self.pockets.bytes()
            + self.pieces.bytes()
            + self.squares.bytes()
    }
}
