//! Depth-first search on any problem: the complete fallback, which honours every rule and lists every route.
//!
//! It prunes as the bitboard search does, by true distance, dead ends and colour counts, at the cost of one
//! flood fill for each choice. Its memory is proportional to the maze.

mod flood;

use super::Outcome;
use crate::base::budget::Quota;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Lengths, Problem, Role, Route, Terrain, Vertex, steps};
use flood::{Flood, Mark, Needs};

/// What the search knows at one vertex of its route.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The directions already tried or ruled out.
    closed: u8,
    /// How many vertices its shadow took out of play when the route went on from here.
    shaded: u32,
    is_pruned: bool,
    /// The directions that pruning left.
    ways: u8,
    /// Whether the route up to here has been considered as a whole one.
    is_judged: bool,
}

const ALL_DIRECTIONS: u8 = 0xF;

/// How many vertices of each kind the route has.
#[derive(Default)]
struct Met {
    required: u32,
    checkpoints: usize,
    timed: usize,
}

/// A search that can be resumed, even after a `Stop`, and finds each route once.
pub(crate) struct Search {
    lengths: Lengths,
    most_steps: u32,
    /// The starts not yet tried, the next one last.
    starts: Vec<Vertex>,
    all_starts: usize,
    route: Route,
    frames: Vec<Frame>,
    met: Met,
    marks: Vec<Mark>,
    /// Those vertices, of all the frames.
    shaded: Vec<Vertex>,
    flood: Flood,
    /// Without floods it is far quicker, but prunes far less.
    pub floods: bool,
}

impl Search {
    /// For the routes of any of `lengths`.
    pub fn new(problem: &Problem, lengths: Lengths, budget: &mut Budget) -> Result<Self, Stop> {
        let most_steps = lengths.last().unwrap_or(0);
        let depth = problem.len().min(most_steps as usize + 1);
        let mut starts = collected(problem.ends(End::Start))?;
        // A route that has to gather up vertices does best to begin in a corner.
        starts.sort_unstable_by_key(|&start| std::cmp::Reverse((problem.degree(start), start)));
        Ok(Self {
            lengths,
            most_steps,
            all_starts: starts.len(),
            starts,
            route: reserved(depth)?,
            frames: reserved(depth)?,
            met: Met::default(),
            marks: budget.filled(problem.len(), Mark::Free)?,
            shaded: reserved(if problem.side().no_touching { problem.len() } else { 0 })?,
            flood: Flood::new(problem)?,
            floods: true,
        })
    }

    /// Makes a new search stand as if `route` were the first that it found.
    pub fn begin_with(
        &mut self,
        problem: &Problem,
        route: &[Vertex],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.starts.retain(|&start| start != route[0]);
        self.enter(problem, route[0]);
        route[1..].iter().try_for_each(|&next| {
            budget.spend(2 + problem.shadow_work()).map(|()| self.step(problem, next))
        })?;
        self.frames[route.len() - 1].is_judged = true;
        Ok(())
    }

    pub fn lengths(&self) -> &Lengths {
        &self.lengths
    }

    /// The route just found.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether one of the routes that the search is for has been found already.
    pub fn has_passed(&self, problem: &Problem, route: &[Vertex]) -> bool {
        match self.route.iter().zip(route).take_while(|(own, other)| own == other).count() {
            0 => !self.starts.contains(&route[0]),
            shared if shared == route.len() => self.frames[shared - 1].is_judged,
            shared => {
                self.frames[shared - 1].closed & problem.direction(route[shared - 1], route[shared]).bit()
                    != 0
            }
        }
    }

    /// A guess at how much of its tree it has been through, from 0 to 1, as if all the ways on from a vertex led
    /// to as much work.
    pub fn share_done(&self) -> f64 {
        let branches = self.frames.iter().filter(|frame| frame.ways > 0).rev();
        let within_start = branches.fold(0.0, |done, frame| {
            let entered = (frame.ways & frame.closed).count_ones();
            (f64::from(entered.saturating_sub(1)) + done) / f64::from(frame.ways.count_ones())
        });
        let passed = self.all_starts - self.starts.len();
        (passed.saturating_sub(1) as f64 + within_start) / self.all_starts as f64
    }

    /// Looks for the next route.
    pub fn advance(
        &mut self,
        problem: &Problem,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Outcome<()>, Stop> {
        self.advance_unless(problem, |_| false, quota, budget)
    }

    /// The same, but it turns back wherever the route so far `is_hopeless`. That is asked once after each step.
    pub fn advance_unless(
        &mut self,
        problem: &Problem,
        mut is_hopeless: impl FnMut(&[Vertex]) -> bool,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Outcome<()>, Stop> {
        let step_work = 4 + problem.shadow_work() / 4;
        loop {
            budget.spend(step_work)?;
            if budget.work.has_used(quota) {
                return Ok(Outcome::NotYet);
            }
            let (Some(&head), Some(frame)) = (self.route.last(), self.frames.last_mut()) else {
                let Some(start) = self.starts.pop() else { return Ok(Outcome::Exhausted) };
                self.enter(problem, start);
                continue;
            };
            if !std::mem::replace(&mut frame.is_judged, true) {
                if is_hopeless(&self.route) {
                    self.retreat(problem, head);
                    continue;
                } else if self.is_whole(problem, head) {
                    return Ok(Outcome::Found(()));
                }
            }
            let depth = self.frames.len() - 1;
            if !self.frames[depth].is_pruned {
                self.frames[depth].ways = self.open_directions(problem, head, budget)?;
                self.frames[depth].closed |= ALL_DIRECTIONS & !self.frames[depth].ways;
                self.frames[depth].is_pruned = true;
            }
            let open = Direction::each_in(ALL_DIRECTIONS & !self.frames[depth].closed);
            let ways_on =
                |&next: &Vertex| problem.neighbours(next).filter(|&v| self.marks[v] == Mark::Free).count();
            match open.map(|direction| problem.step(head, direction)).min_by_key(ways_on) {
                Some(next) => self.step(problem, next),
                None => self.retreat(problem, head),
            }
        }
    }

    /// The vertices of `via` and `at` are required, and `may_enter` has seen to their order.
    fn is_whole(&self, problem: &Problem, head: Vertex) -> bool {
        self.route.len() > 1
            && problem.role(head).is(Role::DOOR)
            && self.met.required == problem.required()
            && self.lengths.contains(steps(&self.route))
    }

    fn enter(&mut self, problem: &Problem, vertex: Vertex) {
        let role = problem.role(vertex);
        self.met.required += u32::from(role.is(Role::REQUIRED));
        self.met.checkpoints += usize::from(role.is(Role::CHECKPOINT));
        self.met.timed += usize::from(role.is(Role::TIMED));
        self.marks[vertex] = Mark::Taken;
        self.route.push(vertex);
        self.frames.push(Frame::default());
    }

    fn step(&mut self, problem: &Problem, next: Vertex) {
        let depth = self.route.len() - 1;
        let (head, way) = (self.route[depth], problem.direction(self.route[depth], next).bit());
        self.frames[depth].closed |= way;
        if problem.side().no_touching {
            for other in problem.shadow(head, problem.links_at(&self.route, depth) | way) {
                if std::mem::replace(&mut self.marks[other], Mark::Taken) == Mark::Free {
                    self.shaded.push(other);
                    self.frames[depth].shaded += 1;
                }
            }
        }
        self.enter(problem, next);
    }

    fn retreat(&mut self, problem: &Problem, head: Vertex) {
        let role = problem.role(head);
        self.met.required -= u32::from(role.is(Role::REQUIRED));
        self.met.checkpoints -= usize::from(role.is(Role::CHECKPOINT));
        self.met.timed -= usize::from(role.is(Role::TIMED));
        self.marks[head] = Mark::Free;
        self.route.pop();
        self.frames.pop();
        let shaded = self.frames.last_mut().map_or(0, |frame| std::mem::take(&mut frame.shaded));
        self.shaded
            .drain(self.shaded.len() - shaded as usize..)
            .for_each(|vertex| self.marks[vertex] = Mark::Free);
    }

    fn may_enter(&self, problem: &Problem, next: Vertex) -> bool {
        let (role, side, step) = (problem.role(next), problem.side(), self.route.len() as u32);
        let keeps_time = |&(due, timed): &(u32, Vertex)| {
            problem.can_span(next, timed, due - step) && (next == timed || !role.is(Role::TIMED))
        };
        self.marks[next] == Mark::Free
            && (!role.is(Role::END_ONLY) || self.lengths.contains(step))
            && (!role.is(Role::CHECKPOINT) || side.via[self.met.checkpoints] == next)
            && side.at.get(self.met.timed).is_none_or(keeps_time)
    }

    /// The directions from `head` that may lead to a route.
    fn open_directions(&mut self, problem: &Problem, head: Vertex, budget: &mut Budget) -> Result<u8, Stop> {
        let (taken, required) = (steps(&self.route), problem.required() - self.met.required);
        let Some(nearest) = self.lengths.ceiling(taken + required.max(1)) else { return Ok(0) };
        if taken > 0 && problem.role(head).is(Role::END_ONLY) {
            return Ok(0);
        }
        let keeps_start_clear = |way: Direction| {
            problem.loop_start().is_none()
                || !problem.shades_loop_start(head, problem.links_at(&self.route, taken as usize) | way.bit())
        };
        let legal = problem
            .toward(End::Door)
            .exits(head)
            .filter(|&(way, next)| self.may_enter(problem, next) && keeps_start_clear(way));
        let legal = legal.map(|(direction, _)| direction.bit()).sum::<u8>();
        let needs = Needs { fewest_steps: nearest - taken, most_steps: self.most_steps - taken, required };
        let untried = legal & !self.frames[taken as usize].closed;
        if untried == 0 || legal.count_ones() == 1 || needs.most_steps == 1 || !self.floods {
            return Ok(legal);
        }
        Ok(legal & self.flood.open_directions(problem, &mut self.marks, head, &needs, budget)?)
    }
}
