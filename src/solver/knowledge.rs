//! What is known of one block. No route becomes knowledge until the block's problem has accepted it.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::listing::Listing;
use super::scoring::Scoring;
use crate::base::tables::{Growing, collected, copied};
use crate::base::{Budget, Stop};
use crate::bounds::chain::Block;
use crate::bounds::counting::possible_lengths;
use crate::engines::frontier::CountsByTime;
use crate::problem::{Lengths, Links, Problem, Route, steps};

#[derive(Default)]
pub(super) struct Knowledge {
    /// Lengths that are proved to have a route.
    found: Lengths,
    /// Lengths that may yet go either way. Any other is proved to have none.
    undecided: Lengths,
    /// Of all that were offered, the shortest, the longest and the latest, which comes last.
    routes: Vec<Route>,
    offers: u64,
    /// Whether the latest route came with all the detours that it has room for.
    pub is_grown: bool,
    /// The maximum flow, from when it has given its bound until the cover search starts from it.
    pub flow: Option<Links>,
    /// Whether a method is sure to count the routes, once a round can pay for it.
    pub is_count_foreseen: bool,
    pub counted: Option<Counted>,
    pub listing: Option<Box<Listing>>,
    pub scoring: Option<Box<Scoring>>,
}

/// The answer to a `Statistic`.
pub(super) enum Counted {
    /// A total is put down to length 0.
    ByLength(CountsByTime),
    /// With the number of all the routes.
    ByVertex(BigUint, Vec<BigUint>),
    Samples(Vec<Route>),
}

impl Knowledge {
    pub fn new(block: &Block, budget: &mut Budget) -> Result<Self, Stop> {
        let (found, undecided) =
            (Lengths::empty_from(steps(&block.shortest)), possible_lengths(block, budget)?);
        let mut known = Self { found, undecided, ..Self::default() };
        known.offer(&block.problem, copied(&block.shortest)?, budget)?;
        Ok(known)
    }

    pub fn found(&self) -> &Lengths {
        &self.found
    }

    pub fn undecided(&self) -> &Lengths {
        &self.undecided
    }

    /// The lengths that are not ruled out.
    pub fn possible(&self) -> Result<Lengths, Stop> {
        let mut possible = self.found.try_clone()?;
        possible.merge(&self.undecided, 0).map(|()| possible)
    }

    /// `None` if there is no route at all.
    pub fn at_most(&self) -> Option<u32> {
        self.undecided.last().max(self.found.last())
    }

    pub fn routes(&self) -> impl DoubleEndedIterator<Item = &Route> + Clone {
        self.routes.iter()
    }

    pub fn longest(&self) -> Option<&Route> {
        self.routes().max_by_key(|route| route.len())
    }

    /// The steps of the longest route in hand, or 0.
    pub fn longest_steps(&self) -> u32 {
        self.longest().map_or(0, |route| steps(route))
    }

    pub fn latest_steps(&self) -> Option<u32> {
        self.routes.last().map(|route| steps(route))
    }

    /// How many routes it has accepted.
    pub fn offers(&self) -> u64 {
        self.offers
    }

    pub fn route_of(&self, length: u32) -> Option<&Route> {
        self.routes().find(|route| steps(route) == length)
    }

    /// Keeps a route, unless it breaks a rule. Returns whether it did.
    pub fn offer(&mut self, problem: &Problem, route: Route, budget: &mut Budget) -> Result<bool, Stop> {
        if !problem.accepts(&route, budget)? {
            return Ok(false);
        }
        self.confirm(steps(&route))?;
        (self.offers, self.is_grown) = (self.offers + 1, false);
        self.scoring.as_mut().map_or(Ok(()), |scoring| scoring.consider(&route))?;
        self.routes.retain(|old| old.len() != route.len());
        let lengths = self.routes().map(Vec::len).chain([route.len()]);
        let extremes = [lengths.clone().min(), lengths.max()];
        self.routes.retain(|old| extremes.contains(&Some(old.len())));
        self.routes.try_push(route).map(|()| true)
    }

    /// A length has a route. It is a fault if that was ruled out.
    #[inline]
    fn confirm(&mut self, length: u32) -> Result<(), Stop> {
        if self.undecided.contains(length) {
            self.found.insert(length)?;
            self.undecided.remove(length..=length);
        }
        if self.found.contains(length) { Ok(()) } else { Err(Stop::Fault) }
    }

    /// Lengths that an exact method has proved, or that lie on the way between two routes that were accepted.
    pub fn confirm_all(&mut self, lengths: &Lengths) -> Result<(), Stop> {
        lengths.iter().try_for_each(|length| self.confirm(length))
    }

    /// It is a fault if a longer route has been found.
    pub fn rule_out_above(&mut self, length: u32) -> Result<(), Stop> {
        self.undecided.keep_within(&(0..=length));
        if self.found.last() > Some(length) { Err(Stop::Fault) } else { Ok(()) }
    }

    pub fn rule_out_unless(&mut self, may_have_route: impl Fn(u32) -> bool) -> Result<(), Stop> {
        self.undecided.retain(&may_have_route);
        if self.found.iter().all(may_have_route) { Ok(()) } else { Err(Stop::Fault) }
    }

    /// Within `range`, these lengths and no others have routes.
    pub fn settle(&mut self, mut lengths: Lengths, range: RangeInclusive<u32>) -> Result<(), Stop> {
        lengths.keep_within(&range);
        self.confirm_all(&lengths)?;
        self.rule_out_unless(|length| lengths.contains(length) || !range.contains(&length))
    }

    /// `counts` must be right for every length in `range`. It is a fault if they contradict what is known.
    pub fn set_counts(&mut self, mut counts: CountsByTime, range: RangeInclusive<u32>) -> Result<(), Stop> {
        counts.retain(|(length, _)| range.contains(length));
        self.settle(Lengths::of(counts.iter().map(|&(length, _)| length))?, range)?;
        self.counted = Some(Counted::ByLength(counts));
        Ok(())
    }

    pub fn set_total(&mut self, total: BigUint) -> Result<(), Stop> {
        let has_none = total == BigUint::ZERO;
        self.counted = Some(Counted::ByLength(collected([(0, total)])?));
        if has_none { self.rule_out_above(0) } else { Ok(()) }
    }
}
