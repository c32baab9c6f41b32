use std::collections::{HashMap, HashSet};

use super::budget;
use super::samples::{Posed, problems};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::engines::frontier::{Counts, Longest, Plan, Sweep, Swept, Tally, Times};
use crate::engines::{Halt, Outcome, depth_first};
use crate::problem::Lengths;

/// A plan with a random order and kind of state, which may prune even where that does not pay.
fn any_plan(posed: &Posed, random: &mut Random) -> Plan {
    let mut plan = match random.below(3) {
        0 => Plan::narrow(&posed.problem, 0, random, &mut budget()).unwrap(),
        1 => Plan::outward(&posed.problem, &mut budget()).unwrap(),
        _ => Plan::by_beam(&posed.problem, random),
    };
    if random.below(3) == 0 && plan.width() <= 16 {
        plan.use_sparse_states();
    }
    if random.below(2) == 0 {
        plan.prune_at_every_limit();
    }
    plan
}

fn sweepable(seed: u64, count: usize) -> impl Iterator<Item = Posed> {
    problems(seed, count).filter(|posed| crate::solver::is_taken_by("frontier", &posed.problem))
}

/// Finishes a sweep in many small slices of work, so that resuming is tested too.
fn swept<T: Tally>(plan: &Plan, limit: u32) -> Swept<T::Total> {
    let (mut sweep, budget) = (Sweep::<T>::new(plan, limit).unwrap(), &mut budget());
    loop {
        match sweep.finish(plan, budget.work.quota(500), budget) {
            Err(Halt::OutOfWork) => {}
            result => return result.unwrap(),
        }
    }
}

#[test]
fn the_sweep_counts_every_length_and_recovers_a_route_of_each() {
    let mut random = Random::new(7);
    for posed in sweepable(7, 4000) {
        let (problem, plan, sample) = (&posed.problem, any_plan(&posed, &mut random), &posed.sample);
        let (longest, route) = plan
            .recover_route::<Longest>(problem, u32::MAX, |&t| Some(t), Quota::ENDLESS, &mut budget())
            .unwrap();
        assert_eq!(
            [longest.total, route.map(|route| posed.checked(&route))],
            [posed.lengths().last().copied(); 2],
            "{sample}"
        );
        assert!(
            swept::<Times>(&plan, u32::MAX).total.unwrap_or_default().iter().eq(posed.lengths()),
            "{sample}"
        );
        for limit in 1..posed.longest() + 3 {
            let Swept { total, holds_to } = swept::<Counts>(&plan, limit);
            let expected = posed
                .counts()
                .into_iter()
                .filter(|count| count.0 <= holds_to)
                .map(|(t, count)| (t, count.into()));
            assert!(
                holds_to >= limit && total.unwrap_or_default().into_iter().eq(expected),
                "limit={limit} {sample}"
            );
        }
        for length in posed.lengths() {
            let (_, route) = plan
                .recover_route::<Times>(problem, length, |_| Some(length), Quota::ENDLESS, &mut budget())
                .unwrap();
            assert_eq!(posed.checked(&route.unwrap()), length);
        }
    }
}

#[test]
fn the_diagram_lists_every_route() {
    let mut random = Random::new(8);
    for posed in sweepable(8, 2500) {
        let lengths = Lengths::of((1..posed.longest() + 3).filter(|_| random.below(2) == 0)).unwrap();
        let plan = any_plan(&posed, &mut random);
        let mut diagram = plan.diagram(lengths.last().unwrap_or(0), Quota::ENDLESS, &mut budget()).unwrap();
        diagram.keep_only(&lengths);
        let mut routes = HashSet::new();
        while diagram.advance() {
            let route = diagram.route(&posed.problem, &mut budget()).unwrap();
            assert!(lengths.contains(posed.checked(&route)) && routes.insert(route), "{}", posed.sample);
        }
        assert!(!diagram.advance());
        assert_eq!(
            routes.len() as u64,
            lengths.iter().map(|length| posed.count(length)).sum::<u64>(),
            "{}",
            posed.sample
        );
    }
}

#[test]
fn the_backward_pass_counts_each_vertex_and_draws_every_route_about_equally_often() {
    let (mut random, budget) = (Random::new(18), &mut budget());
    for (number, posed) in sweepable(18, 1200).enumerate() {
        let (problem, mut plan) = (&posed.problem, any_plan(&posed, &mut random));
        let least = random.below(posed.longest() as usize + 1) as u32;
        let mut lengths = Lengths::of((least..least + 6).filter(|_| random.below(3) > 0)).unwrap();
        if number % 3 == 0 {
            lengths = Lengths::of(0..problem.len() as u32).unwrap();
            plan.merge_lengths();
        }
        let mut search = depth_first::Search::new(problem, lengths.try_clone().unwrap(), budget).unwrap();
        let (mut draws, mut uses) = (HashMap::new(), vec![0u64; problem.len()]);
        while search.advance(problem, Quota::ENDLESS, budget).unwrap() == Outcome::Found(()) {
            draws.insert(search.route().to_vec(), 0);
            search.route().iter().for_each(|&vertex| uses[vertex] += 1);
        }
        assert_eq!(draws.len() as u64, lengths.iter().map(|length| posed.count(length)).sum::<u64>());
        let expected = (draws.len().into(), uses.into_iter().map(Into::into).collect());
        assert_eq!(plan.vertex_counts(problem, &lengths, budget).unwrap(), expected, "{}", posed.sample);
        let count = if draws.len() <= 8 { 200 * draws.len() } else { 20 };
        for route in plan.sample(problem, &lengths, count, &mut random, budget).unwrap() {
            *draws.get_mut(&route).unwrap() += 1;
        }
        assert_eq!(draws.values().sum::<usize>(), count);
        assert!(draws.len() > 8 || draws.values().all(|times| (135..270).contains(times)), "{draws:?}");
    }
}
