//! One length: a route from each block such that the lengths add up, or a proof that none do.

use super::part::Part;
use super::round::Round;
use crate::bounds::blocks::Chain;
use crate::bounds::screen;
use crate::budget::{copied, reserved};
use crate::engines::{Outcome, backtrack};
use crate::graph::{Graph, Route, steps};
use crate::lengths::Lengths;
use crate::random::Random;
use crate::{Budget, Path, Stop};

/// A path of exactly `t` steps.
pub(super) fn decide(graph: &Graph, t: u64, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let Some(chain) = &screen::survey(graph, t, budget)? else { return Ok(None) };
    if screen::refute(chain, t).is_some() {
        return Ok(None);
    }
    budget.releasing(|budget| {
        let mut question = Question::new(chain, t as u32, budget)?;
        let mut fallback = None;
        for round in Round::all() {
            match question.play(round, budget)? {
                Outcome::Found(()) => return chain.join(question.routes.iter()).map(Some),
                Outcome::Exhausted => break,
                Outcome::NotYet => {}
            }
            let search = match &mut fallback {
                Some(search) => search,
                None => fallback.insert(backtrack::Search::new(graph, t as u32, budget)?),
            };
            match search.advance(graph, round.effort(graph) / 8, budget)? {
                Outcome::Found(()) => return Ok(Some(graph.path(copied(search.route())?))),
                Outcome::Exhausted => break,
                Outcome::NotYet => {}
            }
        }
        Ok(None)
    })
}

struct Question<'a> {
    parts: Vec<Part<'a>>,
    /// The current route through each part.
    routes: Vec<Route>,
    /// What their lengths must add up to.
    goal: u32,
    random: Random,
}

impl<'a> Question<'a> {
    fn new(chain: &'a Chain, t: u32, budget: &mut Budget) -> Result<Self, Stop> {
        let parts = Part::each(&chain.blocks, budget)?;
        let mut routes = reserved(parts.len())?;
        for part in &parts {
            budget.spend(8)?;
            routes.push(copied(part.shortest)?);
        }
        Ok(Self { parts, routes, goal: t - chain.fixed_steps(), random: Random::new(0) })
    }

    fn play(&mut self, round: Round, budget: &mut Budget) -> Result<Outcome<()>, Stop> {
        if round.0 == 0 {
            if self.adjust(self.goal, budget, |part, target, budget| part.fit(target, budget))? {
                return Ok(Outcome::Found(()));
            }
            self.parts.iter_mut().try_for_each(|part| part.bound_by_flow(budget))?;
            if !self.is_possible(budget)? {
                return Ok(Outcome::Exhausted);
            }
        }
        if self.assemble(round, budget)? {
            return Ok(Outcome::Found(()));
        }
        self.narrow(round, budget)?;
        Ok(if self.is_possible(budget)? { Outcome::NotYet } else { Outcome::Exhausted })
    }

    fn sum(&self, of: impl Fn(&Part) -> u32) -> u32 {
        self.parts.iter().map(of).sum()
    }

    /// Lets the parts whose times are unknown, one after another, make up what they lack of `total`.
    fn adjust(
        &mut self,
        total: u32,
        budget: &mut Budget,
        change: impl Fn(&mut Part, u32, &mut Budget) -> Result<Route, Stop>,
    ) -> Result<bool, Stop> {
        let mut open: Vec<_> =
            self.parts.iter_mut().zip(&mut self.routes).filter(|(part, _)| part.times.is_none()).collect();
        let mut current: u32 = open.iter().map(|(_, route)| steps(route)).sum();
        let first = self.random.below(open.len());
        open.rotate_left(first);
        for (part, route) in open {
            if current == total {
                break;
            }
            budget.spend(64)?;
            let others = current - steps(route);
            *route = change(part, total.saturating_sub(others).max(steps(part.shortest)), budget)?;
            current = others + steps(route);
        }
        Ok(current == total)
    }

    /// Tries to make the routes add up: the unswept parts aim for a total that the swept ones can complete.
    fn assemble(&mut self, round: Round, budget: &mut Budget) -> Result<bool, Stop> {
        // `sums[n]` is what the first n swept parts can add up to.
        let (mut sums, mut bytes) = (vec![Lengths::run(0, 0)], 0);
        for times in self.parts.iter().filter_map(|part| part.times.as_ref()) {
            let sum = sums[sums.len() - 1].plus(times, budget)?;
            bytes += sum.bytes();
            if !budget.has_room(bytes) {
                return Ok(false);
            }
            sums.push(sum);
        }
        let unswept = |of: fn(&Part) -> u32| self.sum(|part| if part.times.is_none() { of(part) } else { 0 });
        let (least, most) = (unswept(|part| steps(part.shortest)), unswept(|part| steps(&part.best)));
        let hope = least + 2 * self.random.below((most - least) as usize / 2 + 1) as u32;
        let swept = &sums[sums.len() - 1];
        let share = self.goal.checked_sub(hope).and_then(|share| swept.floor(share)).or(swept.iter().next());
        let mut share = share.unwrap_or(0);
        if !self
            .adjust(self.goal - share, budget, |part, target, budget| part.steer(target, round, budget))?
        {
            return Ok(false);
        }
        for (part, route) in self.parts.iter_mut().zip(&mut self.routes).rev() {
            let Some(times) = &part.times else { continue };
            sums.pop();
            let Some(length) = times.share_of(share, &sums[sums.len() - 1]) else { return Ok(false) };
            let Some(found) = part.route_of(length, round, budget)? else { return Ok(false) };
            (*route, share) = (found, share - length);
        }
        Ok(true)
    }

    /// Learns more of what the parts cannot do.
    fn narrow(&mut self, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        let spare = self.goal - self.sum(|part| steps(part.shortest));
        let slack = self.sum(|part| part.at_most).saturating_sub(self.goal);
        let reach = self.sum(|part| part.times.as_ref().and_then(Lengths::last).unwrap_or(steps(&part.best)));
        for part in self.parts.iter_mut().filter(|part| part.times.is_none()) {
            budget.spend(64)?;
            if reach < self.goal {
                part.prove(part.at_most.saturating_sub(slack), round, budget)?;
            }
            let limit = steps(part.shortest) + spare;
            if reach >= self.goal || limit < part.at_most {
                part.sweep_times(limit, round, budget)?;
            }
        }
        Ok(())
    }

    fn is_possible(&self, budget: &mut Budget) -> Result<bool, Stop> {
        let unswept = self.parts.iter().filter(|part| part.times.is_none());
        let (least, most) =
            unswept.fold((0, 0), |(least, most), part| (least + steps(part.shortest), most + part.at_most));
        let mut swept = self.parts.iter().filter_map(|part| part.times.as_ref());
        Ok(swept
            .try_fold(Lengths::run(least, most), |sums, times| sums.plus(times, budget))?
            .contains(self.goal))
    }
}
