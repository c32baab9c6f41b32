//! Lengthens a route window by window. Each is solved exactly, with the strands outside it kept as they are.
//!
//! The windows are solved side by side, each as if the others did not change. Two changes can together cut off
//! a loop, so each is checked against those before it.

use super::factor::Factor;
use super::net::{Edge, Fork, Leaf, Net};
use super::pockets::shrink_pockets;
use super::search::Search;
use super::splice::Pieces;
use super::window::{Window, Windows};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected, copied, reserved};
use crate::base::{Budget, Stop};
use crate::engines::Outcome;
use crate::problem::{End, Role, Vertex};

/// An edge of the route between two windows, by its place among those.
type Joint = u32;

/// Where the route crosses a window's rim.
#[derive(Clone, Copy)]
struct Crossing {
    joint: Joint,
    /// The fork inside, and the edge out.
    exit: (Fork, Edge),
}

/// A route, cut at the rims of the windows.
pub(super) struct Mending<'a> {
    net: &'a Net,
    windows: &'a Windows,
    route: &'a Pieces,
    /// By window, in the order of the route. A strand outside leaves at one and comes back at the next.
    crossings: Vec<Vec<Crossing>>,
    /// By window, the route's steps within it and across its rim.
    steps: Vec<u32>,
    joints: usize,
}

/// A better way through a window.
pub(super) struct Patch {
    window: Window,
    edges: Vec<Edge>,
    /// Where an end has moved to, or else `NONE`.
    ends: [Fork; 2],
}

impl<'a> Mending<'a> {
    pub fn new(
        net: &'a Net,
        windows: &'a Windows,
        route: &'a Pieces,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let count = windows.forks.len();
        let (mut crossings, mut steps) = (budget.filled(count, Vec::new())?, budget.filled(count, 0)?);
        let (mut here, mut joints) = (route.ends[0], 0);
        for (next, edge, before) in route.walk(net) {
            budget.spend(4)?;
            let (left, entered) = (windows.of(here), windows.of(next));
            steps[left] += before.steps + net.steps(edge);
            if left != entered {
                steps[entered] += net.steps(edge);
                crossings[left].try_push(Crossing { joint: joints, exit: (here, edge) })?;
                crossings[entered].try_push(Crossing { joint: joints, exit: (next, edge) })?;
                joints += 1;
            }
            here = next;
        }
        Ok(Self { net, windows, route, crossings, steps, joints: joints as usize })
    }

    /// A window's net, in which a required fork stands for each strand outside.
    fn pose(&self, window: Window, budget: &mut Budget) -> Result<Net, Stop> {
        let (net, windows) = (self.net, self.windows);
        let (mut inner, mut crossings) =
            (windows.inner_net(net, window, budget)?, &self.crossings[window][..]);
        for end in End::BOTH {
            let tip = windows.place(window, self.route.ends[end as usize]);
            if tip.is_some() && net.sole[end as usize].is_none() {
                continue;
            }
            inner.forks.iter_mut().for_each(|fork| fork.role.remove(end.role()));
            let outermost = match (tip, end) {
                (Some(_), _) => None,
                (None, End::Start) => crossings.split_off_first(),
                (None, End::Door) => crossings.split_off_last(),
            };
            let tip = tip.map_or_else(|| inner.add_fork(Vertex::NONE, Role::REQUIRED), Ok)?;
            outermost.map_or(Ok(()), |crossing| windows.lead_out(net, &mut inner, crossing.exit, tip))?;
            inner.forks[tip].role |= Role::REQUIRED;
            inner.sole[end as usize] = Some(tip);
        }
        for strand in crossings.chunks(2) {
            let outside = inner.add_fork(Vertex::NONE, Role::REQUIRED)?;
            strand
                .iter()
                .try_for_each(|crossing| windows.lead_out(net, &mut inner, crossing.exit, outside))?;
        }
        shrink_pockets(&mut inner, budget)?;
        inner.find_squares(budget)?;
        Ok(inner)
    }

    /// The best patch that `work` finds, if there is any.
    pub fn solve(&self, window: Window, work: u64, budget: &mut Budget) -> Result<Option<Patch>, Stop> {
        let is_spare =
            |&fork: &Fork| self.net.exits(fork).filter(|&(edge, _)| self.route.used[edge]).count() < 2;
        let has_choice = |&fork: &Fork| {
            is_spare(&fork)
                || self.net.exits(fork).any(|(edge, _)| self.net.steps(edge) > 1)
                || self.net.forks[fork].pocket.exists()
        };
        if self.steps[window] == 0 || !self.windows.forks[window].iter().any(has_choice) {
            return Ok(None);
        }
        let (quota, inner) = (budget.work.quota(work), self.pose(window, budget)?);
        let mut factor = Factor::new(&inner, budget)?;
        factor.start_from(|edge| self.route.used[Edge(inner.edges[edge].gate.0)], budget)?;
        let (mut best, mut steps) = (None, self.steps[window]);
        // With both its ends in place, a route keeps its parity.
        let gain = if inner.sole.contains(&None) { 1 } else { 2 };
        let mut search = Search::new(&inner, factor, budget)?;
        search.raise_need(steps + gain);
        while let Outcome::Found((pieces, more)) = search.advance(&inner, steps, quota, usize::MAX, budget)? {
            (best, steps) = (Some(pieces), more);
            search.raise_need(steps + gain);
        }
        let Some(best) = best else { return Ok(None) };
        let edges = collected(best.leaves(&inner, budget)?.0.into_iter().map(|Leaf(edge)| Edge(edge)))?;
        let ends = End::BOTH.map(|end| {
            let vertex = inner.forks[best.ends[end as usize]].vertex;
            self.windows.forks[window]
                .iter()
                .copied()
                .find(|&fork| self.net.forks[fork].vertex == vertex)
                .unwrap_or(Fork::NONE)
        });
        Ok(Some(Patch { window, edges, ends }))
    }

    /// The route with as many of the patches as go together.
    pub fn apply(&self, patches: Vec<Patch>, budget: &mut Budget) -> Result<Pieces, Stop> {
        let (net, mut used, mut ends) = (self.net, copied(&self.route.used)?, self.route.ends);
        // Each joint has two sides, and within its window each side leads to another, or to an end.
        const TO_END: u32 = u32::MAX;
        let mut leads = reserved(2 * self.joints)?;
        leads.extend(
            (0..2 * self.joints as u32)
                .map(|side| if side % 2 == 0 { side.wrapping_sub(1) } else { side + 1 }),
        );
        leads.last_mut().into_iter().for_each(|last| *last = TO_END);
        for patch in patches {
            let (window, crossings) = (patch.window, &self.crossings[patch.window]);
            let own =
                || self.windows.forks[window].iter().flat_map(|&fork| net.exits(fork)).map(|exit| exit.0);
            own().for_each(|edge| used[edge] = false);
            patch.edges.iter().for_each(|&edge| used[edge] = true);
            budget.spend(8 * self.windows.forks[window].len() + self.joints + crossings.len().pow(2) / 4)?;
            let leaves_first = usize::from(self.windows.of(self.route.ends[0]) != window);
            let side = |index: usize| 2 * crossings[index].joint + ((index + leaves_first) % 2) as u32;
            let before = collected((0..crossings.len()).map(|index| leads[side(index) as usize]))?;
            for (index, crossing) in crossings.iter().enumerate() {
                let onward = |&(fork, came): &(Fork, Edge)| {
                    let (edge, next) = net.exits(fork).find(|&(edge, _)| edge != came && used[edge])?;
                    Some((next, edge))
                };
                let out = std::iter::successors(Some(crossing.exit), onward)
                    .find(|&(fork, _)| self.windows.of(fork) != window);
                let other =
                    out.and_then(|(_, edge)| crossings.iter().position(|crossing| crossing.exit.1 == edge));
                leads[side(index) as usize] = other.map_or(TO_END, side);
            }
            let first = leads.iter().position(|&lead| lead == TO_END);
            let along = std::iter::successors(first, |&side| {
                Some(leads[side ^ 1]).filter(|&lead| lead != TO_END).map(|lead| lead as usize)
            });
            if along.count() == self.joints {
                ends = [0, 1].map(|end| patch.ends[end].if_any().unwrap_or(ends[end]));
            } else {
                own().for_each(|edge| used[edge] = self.route.used[edge]);
                before.into_iter().enumerate().for_each(|(index, lead)| leads[side(index) as usize] = lead);
            }
        }
        Pieces::new(net, used, ends, budget)
    }
}
