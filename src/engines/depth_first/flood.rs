//! Looks ahead from the head of a route: what can still be reached and used, and whether that is enough.

use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::bounds::counting::colours_needed;
use crate::problem::{End, Problem, Role, Vertex};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Free,
    /// On the route, or in the shadow of one of its vertices.
    Taken,
    /// In the current flood, with this many neighbours that a route could come from or go to.
    Near(u8),
}

/// What the rest of a route has to do.
pub(super) struct Needs {
    pub fewest_steps: u32,
    pub most_steps: u32,
    pub required: u32,
}

pub(super) struct Flood {
    reached: Vec<Vertex>,
    dead_ends: Vec<Vertex>,
}

impl Flood {
    pub fn new(problem: &Problem) -> Result<Self, Stop> {
        Ok(Self { reached: reserved(problem.len())?, dead_ends: reserved(problem.len())? })
    }

    /// The set of directions from `head` in which a route may still meet the needs. It leaves `marks` as they
    /// were, even after a `Stop`.
    pub fn open_directions(
        &mut self,
        problem: &Problem,
        marks: &mut [Mark],
        head: Vertex,
        needs: &Needs,
        budget: &mut Budget,
    ) -> Result<u8, Stop> {
        let is_enough = self
            .fill(problem, marks, head, needs.most_steps, budget)
            .and_then(|()| self.peel_and_count(problem, marks, head, needs, budget));
        let near = problem.exits(head).filter(|&(_, next)| matches!(marks[next], Mark::Near(_)));
        let directions = near.map(|(direction, _)| direction.bit()).sum();
        self.reached.drain(..).for_each(|vertex| marks[vertex] = Mark::Free);
        self.dead_ends.clear();
        Ok(if is_enough? { directions } else { 0 })
    }

    /// Marks the vertices within reach of the door if there is just one, since that prunes more, or else of
    /// the head.
    fn fill(
        &mut self,
        problem: &Problem,
        marks: &mut [Mark],
        head: Vertex,
        steps: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut reach = |reached: &mut Vec<Vertex>, vertex: Vertex| {
            if marks[vertex] == Mark::Free {
                marks[vertex] = Mark::Near(0);
                reached.push(vertex);
            }
        };
        let ways = problem.toward(if problem.sole(End::Door).is_some() { End::Start } else { End::Door });
        match problem.sole(End::Door) {
            Some(door) => reach(&mut self.reached, door),
            None => ways.neighbours(head).for_each(|next| reach(&mut self.reached, next)),
        }
        let mut ring = 0..self.reached.len();
        for _ in 1..steps {
            for index in ring.clone() {
                budget.spend(2)?;
                ways.neighbours(self.reached[index]).for_each(|next| reach(&mut self.reached, next));
            }
            ring = ring.end..self.reached.len();
            if ring.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Unmarks the dead ends, and says whether what is left has a door, the colours and the required vertices.
    fn peel_and_count(
        &mut self,
        problem: &Problem,
        marks: &mut [Mark],
        head: Vertex,
        needs: &Needs,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (mut colours, mut required, mut doors, mut forced_ends) = ([0; 2], 0, 0, 0);
        for &vertex in &self.reached {
            budget.spend(2)?;
            let usable = |&next: &Vertex| next == head || matches!(marks[next], Mark::Near(_));
            let (ways, role) =
                (problem.neighbours(vertex).filter(usable).count() as u8, problem.role(vertex));
            colours[problem.colour(vertex)] += 1;
            required += u32::from(role.is(Role::REQUIRED));
            if role.is(Role::DOOR) {
                doors += 1;
                forced_ends += u32::from(role.is(Role::REQUIRED) && ways < 2);
                // A door needs no way out, so it is given two for nothing.
                marks[vertex] = Mark::Near(ways + 2);
            } else {
                marks[vertex] = Mark::Near(ways);
                self.dead_ends.extend((ways < 2).then_some(vertex));
            }
        }
        while let Some(vertex) = self.dead_ends.pop() {
            budget.spend(2)?;
            marks[vertex] = Mark::Free;
            colours[problem.colour(vertex)] -= 1;
            required -= u32::from(problem.role(vertex).is(Role::REQUIRED));
            for next in problem.neighbours(vertex) {
                if let Mark::Near(ways) = &mut marks[next] {
                    *ways -= 1;
                    self.dead_ends.extend((*ways == 1).then_some(next));
                }
            }
        }
        let ([own, other], colour) = (colours_needed(needs.fewest_steps.into()), problem.colour(head));
        let has_colours = colours[colour] + 1 >= own && colours[1 - colour] >= other;
        Ok(has_colours && required == needs.required && doors > 0 && forced_ends < 2)
    }
}
