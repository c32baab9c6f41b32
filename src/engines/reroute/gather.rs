//! The large move for a score: of the shortest ways over free floor, the one that gains most, to a promising waypoint
//! and on to the far side of the gap. Its floods keep to an ellipse round the gap, so they cost far less than a `Flood`.

use super::strand::{Gap, Strand};
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{FAR, Problem, Vertex, ways_nearer};

#[derive(Clone, Copy)]
struct Way {
    /// `FAR` if the flood has not come there.
    steps: u32,
    gain: f32,
    last: Vertex,
}

pub(super) struct Gatherer {
    /// By vertex.
    ways: Vec<Way>,
    /// Each with its steps to the goal if there were no walls.
    reached: Vec<(Vertex, u32)>,
    piece: Vec<Vertex>,
    pub turn_price: f32,
}

/// Where a piece may go.
pub(super) struct Detour<Promise> {
    /// The most steps by way of the waypoint if there were no walls after it, and the most vertices to flood.
    pub steps: u32,
    pub reach: usize,
    /// Of a waypoint, given the gain and the steps of the way there, and the steps that are left.
    pub promise: Promise,
    /// How many waypoints are drawn, of which the most promising is taken.
    pub draws: usize,
}

impl Gatherer {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let ways = budget.filled(problem.len(), Way { steps: FAR, gain: 0.0, last: Vertex::NONE })?;
        Ok(Self { ways, reached: reserved(problem.len())?, piece: reserved(problem.len())?, turn_price: 0.0 })
    }

    /// Lays a piece across the gap, or to a new end. Returns whether it did.
    pub fn bridge(
        &mut self,
        (strand, gap): (&mut Strand, Gap),
        gains: &[f32],
        detour: Detour<impl Fn(Vertex, f32, [u32; 2]) -> f32>,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.flood((strand, gap), gains, detour.steps, detour.reach, false, budget)?;
        let (mut waypoint, mut best, draws) = (None, f32::MIN, detour.draws.min(self.reached.len()));
        for _ in 0..draws {
            let (vertex, to_come) = self.reached[random.below(self.reached.len())];
            let promise =
                (detour.promise)(vertex, self.ways[vertex].gain, [self.ways[vertex].steps, to_come]);
            if promise > best && strand.may_pause_at(gap, vertex) {
                (waypoint, best) = (Some((vertex, to_come)), promise);
            }
        }
        budget.spend(draws)?;
        let is_laid = self.lay_to(strand, gap, waypoint.map(|waypoint| waypoint.0));
        let Some((_, to_come)) = waypoint.filter(|_| is_laid && gap.to.exists()) else { return Ok(is_laid) };
        let spare = 2 * random.at_any_scale(4 + to_come as usize / 2) as u32;
        self.join((strand, gap), gains, to_come + spare, budget)
    }

    /// Closes the gap by the best of the shortest ways, if they have at most so many steps. Returns whether it did.
    pub fn join(
        &mut self,
        (strand, gap): (&mut Strand, Gap),
        gains: &[f32],
        steps: u32,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let gate = self.flood((strand, gap), gains, steps, usize::MAX, true, budget)?;
        Ok(self.lay_to(strand, gap, gate))
    }

    /// Floods from the piece's head as far as so many steps could still lead to the goal, until it has `reach` vertices or
    /// has come to a gate that it `seeks`.
    fn flood(
        &mut self,
        (strand, gap): (&Strand, Gap),
        gains: &[f32],
        most_steps: u32,
        reach: usize,
        seeks: bool,
        budget: &mut Budget,
    ) -> Result<Option<Vertex>, Stop> {
        let (ground, problem, head) =
            (&strand.ground, strand.ground.problem, *strand.new.last().unwrap_or(&gap.from));
        let (goal, mut done) = (gap.to.if_any().map(|to| problem.coordinates(to)), 0);
        self.reached.push((head, goal.map_or(0, |_| problem.direct_steps(head, gap.to))));
        self.ways[head] = Way { steps: 0, gain: 0.0, last: Vertex::NONE };
        while let Some(&(vertex, to_come)) = self.reached.get(done).filter(|_| done < reach) {
            budget.spend(6)?;
            done += 1;
            if seeks && ground.is_gate(vertex) && (vertex == head || !ground.is_end_only(vertex)) {
                return Ok(Some(vertex));
            } else if !ground.may_leave(vertex) {
                continue;
            }
            let (Way { steps, gain, last }, around) = (self.ways[vertex], problem.around(vertex));
            let nearer = goal.map_or(0, |goal| ways_nearer(problem.coordinates(vertex), goal));
            let barred =
                strand.barred(gap, vertex) | if steps + to_come + 2 > most_steps { !nearer } else { 0 };
            for (way, next) in around.into_iter().enumerate() {
                if barred >> way & 1 == 0 && ground.may_reach(next, vertex == head) {
                    let turn_price = if around[way ^ 2] == last { 0.0 } else { self.turn_price };
                    let (known, new) = (
                        &mut self.ways[next],
                        Way { steps: steps + 1, gain: gain + gains[next] - turn_price, last: vertex },
                    );
                    if known.steps == FAR {
                        self.reached.push((
                            next,
                            to_come + u32::from(goal.is_some()) - 2 * u32::from(nearer >> way & 1),
                        ));
                        *known = new;
                    } else if known.steps == new.steps && new.gain > known.gain {
                        *known = new;
                    }
                }
            }
        }
        Ok(None)
    }

    /// Lays the way from the head to `last`, if there is one, and forgets the flood. Returns whether it got there.
    fn lay_to(&mut self, strand: &mut Strand, gap: Gap, last: Option<Vertex>) -> bool {
        self.piece.extend(std::iter::successors(last, |&vertex| self.ways[vertex].last.if_any()));
        self.reached.drain(..).for_each(|(vertex, _)| self.ways[vertex].steps = FAR);
        strand.lay_all(gap, self.piece.drain(..).rev().skip(1)) && last.is_some()
    }
}
