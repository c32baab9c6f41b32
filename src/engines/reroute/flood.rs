//! The large move: shortest ways over free floor, to a random waypoint and on to the far side of the gap.
//!
//! A shortest way seldom comes too near itself, so a flood keeps away only from the rest of the route. The way is
//! checked as it is laid.

use super::strand::{Gap, Strand};
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{FAR, Problem, Terrain, Vertex};

pub(super) struct Flood {
    /// Steps from where the flood began, or `FAR`.
    depths: Vec<u32>,
    reached: Vec<Vertex>,
    /// From where a way ends, back to where it leaves the head.
    way: Vec<Vertex>,
}

impl Flood {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            depths: budget.filled(problem.len(), FAR)?,
            reached: reserved(problem.len())?,
            way: reserved(problem.len())?,
        })
    }

    /// Lays a piece across the gap, or to a new end, by way of one of the nearest `reach` vertices. Returns
    /// whether it did. Where it may, it turns with a chance of `turning` in 256.
    pub fn bridge(
        &mut self,
        strand: &mut Strand,
        gap: Gap,
        reach: usize,
        turning: u8,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.fill(strand, gap, gap.from, reach, false, budget)?;
        let suits = |&vertex: &Vertex| strand.may_pause_at(gap, vertex);
        let (before, after) = self.reached.split_at(random.below(self.reached.len()));
        let waypoint = after.iter().chain(before).copied().find(suits);
        let waypoint = self.lay_to(strand, gap, waypoint, turning, random);
        let Some(waypoint) = waypoint.filter(|_| gap.to.exists()) else { return Ok(waypoint.is_some()) };
        let gate = self.fill(strand, gap, waypoint, 4 * reach + 16 * strand.old.len() + 8, true, budget)?;
        Ok(self.lay_to(strand, gap, gate, turning, random).is_some())
    }

    /// Floods from the piece's head until it has `reach` vertices, or has come to a gate that it `seeks`.
    fn fill(
        &mut self,
        strand: &Strand,
        gap: Gap,
        head: Vertex,
        reach: usize,
        seeks: bool,
        budget: &mut Budget,
    ) -> Result<Option<Vertex>, Stop> {
        let (ground, mut done) = (&strand.ground, 0);
        self.reached.push(head);
        self.depths[head] = 0;
        while let Some(&vertex) = self.reached.get(done).filter(|_| done < reach) {
            budget.spend(5)?;
            done += 1;
            if seeks && ground.is_gate(vertex) && (vertex == head || !ground.is_end_only(vertex)) {
                return Ok(Some(vertex));
            } else if !ground.may_leave(vertex) {
                continue;
            }
            let barred = strand.barred(gap, vertex);
            for (way, next) in Direction::ALL.into_iter().zip(ground.problem.around(vertex)) {
                if barred & way.bit() == 0
                    && ground.may_reach(next, vertex == head)
                    && self.depths[next] == FAR
                {
                    self.depths[next] = self.depths[vertex] + 1;
                    self.reached.push(next);
                }
            }
        }
        Ok(None)
    }

    /// Lays the way from the head to `last`, if there is one, and forgets the flood. Returns `last` if it got there.
    fn lay_to(
        &mut self,
        strand: &mut Strand,
        gap: Gap,
        last: Option<Vertex>,
        turning: u8,
        random: &mut Random,
    ) -> Option<Vertex> {
        let (ground, mut heading) = (&strand.ground, Direction::nth(random.below(4)));
        let (back, mut place) = (ground.problem.toward(gap.toward.other()), last);
        self.way.clear();
        while let Some(vertex) = place.filter(|&vertex| self.depths[vertex] > 0) {
            self.way.push(vertex);
            let dice = random.word() as usize;
            let side = 1 + (dice >> 8 & 2);
            let order = if (dice as u8) < turning { [side, 4 - side, 0, 2] } else { [0, side, 4 - side, 2] };
            let leads_back = |&(_, next): &(Direction, Vertex)| {
                self.depths[next] < self.depths[vertex] && ground.may_leave(next)
            };
            let exits = order.into_iter().map(|quarters| heading.turned(quarters));
            let step =
                exits.filter_map(|way| Some((way, back.neighbour(vertex, way).if_any()?))).find(leads_back);
            (heading, place) = step.map_or((heading, None), |(way, next)| (way, Some(next)));
        }
        self.reached.drain(..).for_each(|vertex| self.depths[vertex] = FAR);
        place.and(last).filter(|_| strand.lay_all(gap, self.way.iter().rev().copied()))
    }
}
