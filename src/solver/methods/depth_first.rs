//! Depth-first search. It needs no tables and honours every rule, so it is always possible.

use super::enumeration::Enumeration;
use super::prelude::*;
use crate::engines::depth_first::Search;

/// The work for each vertex that a listed route may cost before any of it counts as waste.
const FAIR_WORK: u64 = 64;
/// The work of a listing between two looks at the clock.
const SLICE: u64 = 1 << 15;

#[derive(Default)]
pub(in crate::solver) struct DepthFirst {
    search: Option<Search>,
    enumeration: Option<Enumeration>,
    /// Of a listing: the work since the last route, and all that it has wasted.
    since_route: u64,
    waste: u64,
}

impl Method for DepthFirst {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 32;

    fn prospect(task: &Task) -> Option<Prospect> {
        // It is for a short route, and for a count that the steps of `at` prune.
        Some(Prospect::fair_if(match task.aim.goal {
            Goal::Count(_) => !task.problem.side().at.is_empty(),
            goal => goal != Goal::List && task.is_short(),
        }))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        match task.aim.goal {
            Goal::One | Goal::Longest | Goal::Every => self.decide(task, budget).map(|()| Status::Working),
            Goal::Count(statistic) => self.count(statistic, task, budget),
            Goal::List => self.list(task, budget).map(|()| Status::Working),
            Goal::Best => Ok(Status::Done),
        }
    }
}

impl DepthFirst {
    fn decide(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
        // Until there is a route, any would give the other methods something to work from.
        let lengths = if task.known.found().is_empty() {
            task.aim.wanted(task.known)?
        } else {
            Lengths::sole(task.aim.target)
        };
        let mut search = match self.search.take().filter(|search| search.lengths().iter().eq(lengths.iter()))
        {
            Some(search) => search,
            None => Search::new(task.problem, lengths, budget)?,
        };
        match search.advance(task.problem, budget.work.quota(task.share.work), budget)? {
            Outcome::Found(()) => drop(task.offer(copied(search.route())?, budget)?),
            Outcome::Exhausted => task.known.rule_out_unless(|length| !search.lengths().contains(length))?,
            Outcome::NotYet => self.search = Some(search),
        }
        Ok(())
    }

    fn count(&mut self, statistic: Statistic, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if self.search.is_none() {
            self.search = Some(Search::new(task.problem, task.aim.wanted(task.known)?, budget)?);
            self.enumeration = Some(Enumeration::new(statistic, task, budget)?);
        }
        let (search, enumeration) = self.search.as_mut().zip(self.enumeration.as_mut()).ok_or(Stop::Fault)?;
        let quota = budget.work.quota(task.share.work);
        loop {
            match search.advance(task.problem, quota, budget)? {
                Outcome::Found(()) => enumeration.add(search.route())?,
                Outcome::Exhausted => return enumeration.finish(task, budget).map(|()| Status::Done),
                Outcome::NotYet => break,
            }
        }
        let has_hope = task.share.has_hope(search.share_done());
        Ok(if has_hope { Status::Working } else { Status::GaveUp(Stop::TooWide) })
    }

    fn list(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, share, fair) = (task.problem, task.share.work, FAIR_WORK * task.problem.len() as u64);
        let listing = task.listing()?;
        while self.waste < share && !listing.is_ready() {
            // A timeout never cuts a slice short. Otherwise the clock would decide how much work is waste, and so
            // when a catalogue takes over and in what order the routes come.
            let own = &mut Budget::default();
            listing.next = listing.search.advance(problem, own.work.quota(SLICE), own)?;
            if !listing.variants.is_empty()
                && listing.next == Outcome::Found(())
                && listing.variants.remove(listing.search.route())
            {
                listing.next = Outcome::NotYet;
            }
            let work = own.work.spent();
            self.waste += work.min((self.since_route + work).saturating_sub(fair));
            self.since_route = if listing.is_ready() { 0 } else { self.since_route + work };
            budget.spend(work as usize)?;
        }
        Ok(())
    }
}
