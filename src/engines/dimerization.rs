//! Draws long self-avoiding walks on open floor, exactly uniformly, by Alexandrowicz's dimerization.
//!
//! Two uniform walks of half the length are joined, and if they meet, both are drawn again. Each half is made in the
//! same way. A walk that breaks any other rule is thrown away too, which keeps the rest equally likely. One of 100
//! steps takes some thousands of steps to find, and one of 1,000 some millions.
//!
//! The work that it counts never depends on the walk that comes out, so giving up on an attempt favours none.

use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::maze::{Cell, Direction};
use crate::problem::{End, Lengths, Problem, Route, Terrain, Vertex};

pub(crate) struct Dimerizer<'a> {
    problem: &'a Problem,
    /// The end that a walk begins at, and the vertices that can be it.
    from: End,
    firsts: Vec<Vertex>,
    /// Places this many steps apart must be joined by a shortest way.
    reach: u32,
    /// The walk's places, from `[0, 0]`, and the direction of each step.
    places: Vec<[i32; 2]>,
    headings: Vec<Direction>,
    /// The vertices of as much of it as is known to lie on the graph.
    route: Route,
    random: &'a mut Random,
}

impl<'a> Dimerizer<'a> {
    /// For walks of at most `most` steps.
    pub fn new(
        problem: &'a Problem,
        most: u32,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let from = End::BOTH.into_iter().min_by_key(|&end| problem.ends(end).count()).unwrap_or(End::Start);
        budget.spend(2 * problem.len())?;
        // Cells with a barrier between them do not touch, and a half does not know where it will lie.
        let has_edge = |vertex: Vertex, way: Direction, apart: u32| {
            problem.beside(vertex, way).is_some()
                || problem.vertex_at(Cell(problem.cell(vertex).0 + apart)).is_none()
        };
        let is_whole = |vertex| {
            has_edge(vertex, Direction::RIGHT, 1) && has_edge(vertex, Direction::DOWN, problem.stride)
        };
        let reach = u32::from(problem.side().no_touching && problem.vertices().all(is_whole));
        let (size, firsts) = (most as usize + 1, collected(problem.ends(from))?);
        let (places, headings) = (budget.filled(size, [0; 2])?, budget.filled(size, Direction::UP)?);
        Ok(Self { problem, from, firsts, reach, places, headings, route: reserved(size)?, random })
    }

    /// One of the routes that have some lengths. It gets slower by an eighth with each step from the least to the most.
    pub fn draw(&mut self, lengths: &Lengths, quota: Quota, budget: &mut Budget) -> Result<Route, Halt> {
        let (least, most) = lengths.first().zip(lengths.last()).ok_or(Halt::TOO_WIDE)?;
        loop {
            self.rooted(least as usize, quota, budget)?;
            budget.spend(8 * most as usize)?;
            // A walk with one step more comes up a third as often, so its length is tried three times as often.
            let shortfall = (0..=most - least).find(|_| self.random.below(3) > 0);
            let Some(length) =
                shortfall.map(|shortfall| most - shortfall).filter(|&length| lengths.contains(length))
            else {
                continue;
            };
            let goes_on = |done: usize| {
                let heading = self.turn(done);
                self.step(done, heading);
                self.are_apart(0, done, done + 1) && self.lay(done + 1)
            };
            if (least as usize..length as usize).all(goes_on) {
                let mut route = collected(self.route.iter().copied())?;
                if self.from == End::Door {
                    route.reverse();
                }
                if self.problem.accepts(&route, &mut Budget::default())? {
                    return Ok(route);
                }
            }
        }
    }

    /// Draws the first steps of the walk, from among those that lie on the graph.
    fn rooted(&mut self, steps: usize, quota: Quota, budget: &mut Budget) -> Result<(), Halt> {
        loop {
            if steps > 1 {
                self.rooted(steps / 2, quota, budget)?;
                let heading = self.turn(steps / 2);
                self.free([steps / 2, steps], heading, quota, budget)?;
            } else {
                self.route.clear();
                self.route.push(self.firsts[self.random.below(self.firsts.len())]);
                let heading = Direction::nth(self.random.below(4));
                self.step(0, heading);
            }
            spend(steps, quota, budget)?;
            if self.lay(steps) && self.are_apart(0, steps / 2, steps) {
                return Ok(());
            }
        }
    }

    /// Draws the walk between two of its places as if there were no walls, given its first step.
    fn free(
        &mut self,
        [first, last]: [usize; 2],
        heading: Direction,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let middle = first.midpoint(last);
        if middle == first {
            self.step(first, heading);
            return Ok(());
        }
        loop {
            self.free([first, middle], heading, quota, budget)?;
            let onward = self.turn(middle);
            self.free([middle, last], onward, quota, budget)?;
            spend(last - first, quota, budget)?;
            if self.are_apart(first, middle, last) {
                return Ok(());
            }
        }
    }

    /// Any direction from a place but straight back.
    fn turn(&mut self, place: usize) -> Direction {
        self.headings[place - 1].turned(3 + self.random.below(3))
    }

    fn step(&mut self, from: usize, heading: Direction) {
        let ([row, col], (down, right)) = (self.places[from], heading.offset());
        (self.places[from + 1], self.headings[from]) = ([row + down as i32, col + right as i32], heading);
    }

    /// Extends the route to so many steps. Returns false if the graph has no such edges.
    fn lay(&mut self, steps: usize) -> bool {
        let ways = self.problem.toward(self.from.other());
        (self.route.len() - 1..steps).all(|done| {
            let next = ways.neighbour(self.route[done], self.headings[done]).if_any();
            self.route.extend(next);
            next.is_some()
        })
    }

    /// Whether the places from `first` to `middle` keep clear of those from there to `last`.
    #[inline]
    fn are_apart(&self, first: usize, middle: usize, last: usize) -> bool {
        let clearance = self.problem.clearance();
        (middle + 1..=last).all(|later| {
            let mut behind = later - middle;
            while let Some(earlier) = later.checked_sub(behind).filter(|&earlier| earlier >= first) {
                let [rows, cols] =
                    [0, 1].map(|axis| self.places[earlier][axis].abs_diff(self.places[later][axis]));
                // No place before this one can be near until the walk has come so many steps.
                let spare = (rows + cols).saturating_sub(self.reach).min(if clearance > 0 {
                    rows.max(cols).saturating_sub(clearance)
                } else {
                    u32::MAX
                });
                if spare == 0 && (rows + cols) as usize != behind {
                    return false;
                }
                behind += spare.max(1) as usize;
            }
            true
        })
    }
}

fn spend(steps: usize, quota: Quota, budget: &mut Budget) -> Result<(), Halt> {
    budget.spend(2 * steps)?;
    if budget.work.has_used(quota) { Err(Halt::OutOfWork) } else { Ok(()) }
}
