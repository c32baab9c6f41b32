use super::budget;
use super::samples::problems;
use crate::base::random::Random;
use crate::engines::negotiation;
use crate::engines::reroute::Rerouter;
use crate::problem::steps;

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
