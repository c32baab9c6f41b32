use super::budget;
use super::samples::{Sample, problems, scrambled};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::engines::conflicts::{ConflictSearch, Router};
use crate::engines::negotiation;
use crate::engines::reroute::Rerouter;
use crate::problem::{FAR, steps};

#[test]
fn negotiation_and_rerouting_make_only_real_routes_and_find_most() {
    let (mut random, mut hits, mut tries) = (Random::new(15), 0, 0);
    for posed in problems(15, 3000) {
        let (problem, budget) = (&posed.problem, &mut budget());
        for target in posed.lengths().into_iter().chain([3, 8]) {
            tries += u32::from(posed.count(target) > 0);
            let quota = budget.work.quota(5000);
            let Some(draft) = negotiation::draft(problem, &[], target, quota, &mut random, budget).unwrap()
            else {
                continue;
            };
            if problem.side().at.is_empty() {
                posed.checked(&draft);
            }
            let mut rerouter = Rerouter::to_length(problem, &draft, target, &mut random, budget).unwrap();
            if target % 3 == 0 {
                rerouter.mind_looks(Some(0.3), budget).unwrap();
                rerouter.polish(false, 2000, budget).unwrap();
            }
            rerouter.sketch(10, 2000, budget).unwrap();
            rerouter.fit(10_000, budget).unwrap();
            let Some(route) = rerouter.into_best() else { continue };
            assert_eq!(posed.checked(&route), steps(&route));
            hits += u32::from(steps(&route) == target);
        }
    }
    assert!(hits > tries * 8 / 10, "{hits} of {tries}");
}

#[test]
fn conflict_search_bounds_the_shortest_route_and_finds_most() {
    let (mut hits, mut tries) = (0, 0);
    let tangled = scrambled(16, 1500).filter_map(Sample::posed);
    for posed in
        problems(16, 3000).chain(tangled).filter(|posed| (1..=16).contains(&posed.problem.required()))
    {
        let (problem, budget, shortest) = (&posed.problem, &mut budget(), posed.lengths().first().copied());
        let router = &mut Router { problem, quota: Quota::ENDLESS, budget };
        let (mut search, mut route) = (ConflictSearch::new(router).unwrap(), None);
        while route.is_none() && search.least() < FAR && router.budget.work.spent() < 1 << 20 {
            route = search.advance(router).unwrap();
            assert!(search.least() <= shortest.unwrap_or(FAR), "{}", posed.sample);
        }
        if problem.fixed_ends().is_some() && problem.side().at.is_empty() && problem.clearance() == 0 {
            let found = route.filter(|route| problem.accepts(route, budget).unwrap());
            tries += 1;
            hits += u32::from(found.map(|route| posed.checked(&route)) == shortest);
        }
    }
    assert!(hits > tries * 95 / 100 && tries > 500, "{hits} of {tries}");
}
