//! Depth-first search on a maze of any size: the complete fallback, and the way paths are listed.
//!
//! It prunes as the bitboard search does, by true distance, dead ends and colour counts, at the cost of one
//! flood fill for each choice. Its memory is proportional to the maze.

use super::Outcome;
use crate::bounds::screen::colours_needed;
use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, Route, Vertex};
use crate::terrain::Terrain;
use crate::{Budget, Stop};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    OnPath,
    /// In the current flood, with this many neighbours that a path could come from or go to.
    Near(u8),
}

/// A search that can be resumed, even after a `Stop`, and finds each path once.
pub(crate) struct Search {
    t: usize,
    route: Route,
    /// For each vertex of the route, the directions already tried or ruled out.
    closed: Vec<u8>,
    marks: Vec<Mark>,
    flood: Vec<Vertex>,
    dead_ends: Vec<Vertex>,
}

/// Set in `closed` once pruning has run for that vertex.
const PRUNED: u8 = 0x10;
const ALL_CLOSED: u8 = 0x1F;

impl Search {
    /// `t` must have the right parity.
    pub fn new(graph: &Graph, t: u32, budget: &mut Budget) -> Result<Self, Stop> {
        let depth = graph.len().min(t as usize + 1);
        let mut search = Self {
            t: t as usize,
            route: reserved(depth)?,
            closed: reserved(depth)?,
            marks: budget.filled(graph.len(), Mark::Free)?,
            flood: reserved(graph.len())?,
            dead_ends: Vec::new(),
        };
        search.enter(graph.start);
        Ok(search)
    }

    /// Makes a new search stand as if `route` were the first path that it found.
    pub fn begin_with(&mut self, graph: &Graph, route: &[Vertex], budget: &mut Budget) -> Result<(), Stop> {
        route[1..].iter().try_for_each(|&next| budget.spend(2).map(|()| self.step(graph, next)))
    }

    /// The path just found.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Looks for the next path.
    pub fn advance(&mut self, graph: &Graph, work: u64, budget: &mut Budget) -> Result<Outcome<()>, Stop> {
        let until = budget.after(work);
        while let (Some(&head), Some(&closed)) = (self.route.last(), self.closed.last()) {
            budget.spend(4)?;
            if budget.spent() > until {
                return Ok(Outcome::NotYet);
            }
            if closed & PRUNED == 0 {
                let closed = closed | self.prune(graph, head, closed, budget)?;
                self.closed[self.route.len() - 1] = closed;
                continue;
            }
            let open = Direction::each_in(!closed & 0xF).map(|direction| graph.neighbour(head, direction));
            match open.min_by_key(|&next| graph.neighbours(next).filter(|&v| self.is_free(v)).count()) {
                Some(next) => {
                    self.step(graph, next);
                    if next == graph.door {
                        return Ok(Outcome::Found(()));
                    }
                }
                None => {
                    self.marks[head as usize] = Mark::Free;
                    self.route.pop();
                    self.closed.pop();
                }
            }
        }
        Ok(Outcome::Exhausted)
    }

    fn is_free(&self, vertex: Vertex) -> bool {
        self.marks[vertex as usize] != Mark::OnPath
    }

    fn enter(&mut self, vertex: Vertex) {
        self.marks[vertex as usize] = Mark::OnPath;
        self.route.push(vertex);
        self.closed.push(0);
    }

    fn step(&mut self, graph: &Graph, next: Vertex) {
        let depth = self.route.len() - 1;
        self.closed[depth] |= graph.direction(self.route[depth], next).bit();
        self.enter(next);
    }

    /// The directions from `head` that lead to no path, with `PRUNED`.
    fn prune(&mut self, graph: &Graph, head: Vertex, tried: u8, budget: &mut Budget) -> Result<u8, Stop> {
        let left = self.t + 1 - self.route.len();
        let all_but = |allowed: &dyn Fn(Vertex) -> bool| {
            let exits = graph.exits(head).filter(|&(_, next)| allowed(next));
            exits.fold(ALL_CLOSED, |closed, (direction, _)| closed & !direction.bit())
        };
        if head == graph.door || left == 0 {
            return Ok(ALL_CLOSED);
        }
        let closed = all_but(&|next| self.is_free(next) && (next == graph.door) == (left == 1));
        if closed | tried == ALL_CLOSED || (closed ^ ALL_CLOSED).count_ones() == 1 {
            return Ok(closed);
        }
        // A flood that was stopped midway has left its marks.
        self.drain_flood();
        self.flood_from_door(graph, left - 1, budget)?;
        let found = self.peel_dead_ends(graph, head, budget)?;
        let [own, other] = colours_needed(left as u64);
        let enough = found[graph.colour(head)] + 1 >= own && found[1 - graph.colour(head)] >= other;
        let marks = &self.marks;
        let is_near = |next: Vertex| enough && matches!(marks[next as usize], Mark::Near(_));
        let closed = closed | all_but(&is_near);
        self.drain_flood();
        Ok(closed)
    }

    fn drain_flood(&mut self) {
        self.flood.drain(..).for_each(|vertex| self.marks[vertex as usize] = Mark::Free);
        self.dead_ends.clear();
    }

    fn flood_from_door(&mut self, graph: &Graph, radius: usize, budget: &mut Budget) -> Result<(), Stop> {
        self.flood.push(graph.door);
        self.marks[graph.door as usize] = Mark::Near(0);
        let mut ring = 0..1;
        for _ in 0..radius {
            for index in ring.clone() {
                budget.spend(2)?;
                for next in graph.neighbours(self.flood[index]) {
                    if self.marks[next as usize] == Mark::Free {
                        self.marks[next as usize] = Mark::Near(0);
                        self.flood.push(next);
                    }
                }
            }
            ring = ring.end..self.flood.len();
            if ring.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Unmarks the flood's dead ends, and counts what is left by colour.
    fn peel_dead_ends(&mut self, graph: &Graph, head: Vertex, budget: &mut Budget) -> Result<[u64; 2], Stop> {
        let mut colours = [0; 2];
        for &vertex in &self.flood {
            budget.spend(2)?;
            let usable = |&next: &Vertex| next == head || matches!(self.marks[next as usize], Mark::Near(_));
            // The door needs no way out, so it is given two for nothing.
            let ways =
                graph.neighbours(vertex).filter(usable).count() as u8 + 2 * u8::from(vertex == graph.door);
            self.marks[vertex as usize] = Mark::Near(ways);
            colours[graph.colour(vertex)] += 1;
            if ways < 2 {
                self.dead_ends.push(vertex);
            }
        }
        while let Some(vertex) = self.dead_ends.pop() {
            budget.spend(2)?;
            self.marks[vertex as usize] = Mark::Free;
            colours[graph.colour(vertex)] -= 1;
            for next in graph.neighbours(vertex) {
                if let Mark::Near(ways) = &mut self.marks[next as usize] {
                    *ways -= 1;
                    if *ways == 1 {
                        self.dead_ends.push(next);
                    }
                }
            }
        }
        Ok(colours)
    }
}
