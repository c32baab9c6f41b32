//! Simulated annealing that moves pieces of a route to other places along it, as the Or-opt and 2-opt moves do for
//! a travelling salesman. It brings the vertices of `at` to their steps and those of `via` into order, and gets rid
//! of steps that go the wrong way, even on a route that fills its maze. It never says NO.
//!
//! Where the route runs along two opposite sides of a square, taking the other two sides either reverses a piece or
//! cuts one off as a loop. The loop is put back in at another square, and so its steps pass from one leg to
//! another. A move is judged in time proportional to the waypoints, and made in time proportional to its span.

use std::ops::Range;

use crate::base::random::Random;
use crate::base::tables::{collected, copied, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Problem, Role, Route, Square, Terrain, Vertex};

/// A move that gains nothing is made only so often if it spans more than this, since it costs its span.
const CHEAP_SPAN: usize = 128;
/// In steps. The last is cold enough that a route of thousands of vertices stops shedding them.
const HEATS: [f64; 8] = [2.0, 1.5, 1.1, 0.8, 0.6, 0.45, 0.3, 0.15];

pub(crate) struct OrOpt {
    /// The route, and after it the other vertices.
    order: Vec<Vertex>,
    /// By vertex, where it is in `order`.
    places: Vec<usize>,
    /// The route's vertices.
    len: usize,
    target: u32,
    barred_steps: Vec<[Vertex; 2]>,
    buffer: Vec<Vertex>,
}

/// Pieces of `order`, each reversed or not, that are to follow each other from the place `first`.
struct Move {
    first: usize,
    pieces: [(Range<usize>, bool); 3],
    len: usize,
}

impl Move {
    fn reversal(piece: Range<usize>, len: usize) -> Self {
        Self { first: piece.start, pieces: [(piece, true), (0..0, false), (0..0, false)], len }
    }

    /// Opens a loop just before its place `opening`, and puts it in after the place `after`.
    fn relocation(piece: Range<usize>, opening: usize, is_reversed: bool, after: usize, len: usize) -> Self {
        let (early, late) = ((piece.start..opening, is_reversed), (opening..piece.end, is_reversed));
        let (one, other) = if is_reversed { (early, late) } else { (late, early) };
        match after < piece.start {
            true => Self { first: after + 1, pieces: [one, other, (after + 1..piece.start, false)], len },
            false => Self { first: piece.start, pieces: [(piece.end..after + 1, false), one, other], len },
        }
    }

    fn span(&self) -> usize {
        self.pieces.iter().map(|piece| piece.0.len()).sum()
    }

    #[inline]
    fn new_place(&self, place: usize) -> usize {
        let mut first = self.first;
        for (piece, is_reversed) in &self.pieces {
            if piece.contains(&place) {
                return first + if *is_reversed { piece.end - 1 - place } else { place - piece.start };
            }
            first += piece.len();
        }
        place
    }
}

impl OrOpt {
    /// The route must obey every rule but `via`, `at` and `one_way`, and have the vertices that they require.
    pub fn new(problem: &Problem, route: &[Vertex], target: u32, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut order, mut places) = (reserved(problem.len())?, budget.filled(problem.len(), usize::MAX)?);
        for vertex in route.iter().copied().chain(problem.vertices()) {
            if places[vertex] == usize::MAX {
                places[vertex] = order.len();
                order.push(vertex);
            }
        }
        let barred_steps = collected(problem.barred_steps())?;
        Ok(Self { order, places, len: route.len(), target, barred_steps, buffer: reserved(problem.len())? })
    }

    /// Cools over about `work`. Returns as soon as it has a route of the target's length.
    pub fn anneal(
        mut self,
        problem: &Problem,
        work: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let mut cost = self.cost(problem, &Move::reversal(0..0, self.len));
        for heat in HEATS {
            let quota = budget.work.quota(work / HEATS.len() as u64 + 1);
            while cost > 0 && !budget.work.has_used(quota) {
                budget.spend(6)?;
                let Some(proposed) = self.propose(problem, random) else { continue };
                budget.spend(
                    8 + problem.side().at.len() + problem.side().via.len() + self.barred_steps.len(),
                )?;
                let (new_cost, span) = (self.cost(problem, &proposed), proposed.span());
                let is_worthwhile = new_cost != cost || random.below(span) < CHEAP_SPAN;
                if is_worthwhile && new_cost as f64 <= cost as f64 + heat * random.exponential() {
                    budget.spend(span / 4)?;
                    self.make(&proposed);
                    cost = new_cost;
                }
            }
        }
        (cost == 0).then(|| copied(&self.order[..self.len])).transpose()
    }

    /// The steps by which the legs would miss after a move, and more for each two checkpoints out of order and each
    /// step that goes the wrong way.
    #[inline]
    fn cost(&self, problem: &Problem, after: &Move) -> usize {
        let place = |vertex: Vertex| after.new_place(self.places[vertex]) as isize;
        let lateness = problem.side().at.iter().map(|&(step, vertex)| place(vertex) - step as isize);
        let (mut cost, mut before) = (0, 0);
        for late in lateness.chain([after.len as isize - 1 - self.target as isize]) {
            cost += late.abs_diff(std::mem::replace(&mut before, late));
        }
        before = 0;
        for place in problem.side().via.iter().map(|&vertex| place(vertex)) {
            let early = std::mem::replace(&mut before, place) - place;
            cost += if early > 0 { 4 + early as usize } else { 0 };
        }
        let is_taken =
            |&&[from, to]: &&[Vertex; 2]| place(to) == place(from) + 1 && place(to) < after.len as isize;
        cost + 4 * self.barred_steps.iter().filter(is_taken).count()
    }

    fn make(&mut self, chosen: &Move) {
        self.buffer.clear();
        for (piece, is_reversed) in &chosen.pieces {
            self.buffer.extend_from_slice(&self.order[piece.clone()]);
            let copied_from = self.buffer.len() - piece.len();
            if *is_reversed {
                self.buffer[copied_from..].reverse();
            }
        }
        self.order[chosen.first..][..self.buffer.len()].copy_from_slice(&self.buffer);
        self.buffer.iter().zip(chosen.first..).for_each(|(&vertex, place)| self.places[vertex] = place);
        self.len = chosen.len;
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.order.swap(one, other);
        (self.places[self.order[one]], self.places[self.order[other]]) = (one, other);
    }

    /// The places of the two vertices that make a square with those at two places, on a random side of them.
    #[inline]
    fn across(&self, problem: &Problem, [one, other]: [usize; 2], random: &mut Random) -> Option<[usize; 2]> {
        let ahead = problem.direction(self.order[one], self.order[other]);
        let square =
            Square::at(&problem.graph, self.order[one], ahead, ahead.turned(1 + 2 * random.below(2)))?;
        Some([self.places[square.corners[2]], self.places[square.corners[3]]])
    }

    fn is_required(&self, problem: &Problem, place: usize) -> bool {
        problem.role(self.order[place]).is(Role::REQUIRED)
    }

    /// A move that keeps every other rule. One that changes no waypoint's step is made at once.
    #[inline]
    fn propose(&mut self, problem: &Problem, random: &mut Random) -> Option<Move> {
        let (len, place) = (self.len, random.below(self.len + self.len / 16 + 1));
        if place + 1 >= len {
            return self.move_end(problem, End::BOTH[random.below(2)], random);
        }
        match self.across(problem, [place, place + 1], random)? {
            [near, far] if near >= len && far >= len => {
                let (near, far) = (self.order[near], self.order[far]);
                self.swap(len, self.places[near]);
                self.swap(len + 1, self.places[far]);
                Some(Move::relocation(len..len + 2, len, false, place, len + 2))
            }
            [near, far] if near + 1 == place && far >= len && !self.is_required(problem, place) => {
                let barred = |place: usize| problem.two_way().barred(self.order[place]);
                if barred(place) | barred(far) == 0 {
                    self.swap(place, far);
                }
                None
            }
            [near, far] if near >= len || far >= len => None,
            [near, far] if far == near + 1 => {
                Some(Move::reversal(place.min(near) + 1..place.max(near) + 1, len))
            }
            [near, far] if near == far + 1 => {
                self.move_loop(problem, place.min(far) + 1..place.max(far) + 1, random)
            }
            _ => None,
        }
    }

    fn move_loop(&self, problem: &Problem, piece: Range<usize>, random: &mut Random) -> Option<Move> {
        let len = self.len;
        if piece.len() == 2
            && random.below(2) == 0
            && !piece.clone().any(|place| self.is_required(problem, place))
        {
            return Some(Move::relocation(piece.clone(), piece.start, false, len - 1, len - 2));
        }
        (0..3).find_map(|_| {
            let opening = piece.start + random.below(piece.len());
            let before = if opening == piece.start { piece.end - 1 } else { opening - 1 };
            let [one, other] = self.across(problem, [before, opening], random)?;
            let is_edge = one.abs_diff(other) == 1
                && one.max(other) < len
                && !piece.contains(&one)
                && !piece.contains(&other);
            is_edge.then(|| Move::relocation(piece.clone(), opening, one < other, one.min(other), len))
        })
    }

    /// A free end steps on or back, or joins a neighbour on the route, which lets go of the new end.
    fn move_end(&mut self, problem: &Problem, end: End, random: &mut Random) -> Option<Move> {
        let (len, is_door) = (self.len, end == End::Door);
        let (tip, inner) = if is_door { (len - 1, len - 2) } else { (0, 1) };
        let next = problem
            .beside(self.order[tip], Direction::nth(random.below(4)))
            .filter(|_| problem.sole(end).is_none())?;
        let (new_end, proposed) = match self.places[next] {
            joint if joint >= len => {
                self.swap(len, joint);
                let pieces =
                    [(len..len + 1, false), (if is_door { 0..0 } else { 0..len }, false), (0..0, false)];
                (len, Move { first: if is_door { len } else { 0 }, pieces, len: len + 1 })
            }
            joint if joint == inner && (len == 2 || self.is_required(problem, tip)) => return None,
            joint if joint == inner => (inner, Move::relocation(tip..tip + 1, tip, false, len - 1, len - 1)),
            joint if is_door => (joint + 1, Move::reversal(joint + 1..len, len)),
            joint => (joint - 1, Move::reversal(0..joint, len)),
        };
        problem.role(self.order[new_end]).is(end.role()).then_some(proposed)
    }
}
