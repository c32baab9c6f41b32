use super::budget;
use super::samples::problems;
use crate::base::random::Random;
use crate::engines::local_search::{self, Cooling, Growth};
use crate::problem::{Role, steps};

#[test]
fn local_search_makes_only_real_routes_and_finds_most() {
    let (mut random, mut hits, mut tries) = (Random::new(10), 0, 0);
    for posed in problems(10, 3000).filter(|posed| crate::solver::is_taken_by("annealing", &posed.problem)) {
        let (problem, Some(mut route)) = (&posed.problem, posed.witness()) else { continue };
        let lengths = posed.lengths();
        for &target in lengths.iter().rev().chain(&lengths) {
            route = local_search::trim(problem, &route, target, &mut budget()).unwrap();
            posed.checked(&route);
            let ways = problem.two_way();
            let mut growth =
                Growth::new(&ways, &route, (tries % 3 == 0).then_some(&mut random), &mut budget()).unwrap();
            let passed = |length| {
                assert!(lengths.contains(&length), "{}", posed.sample);
                Ok(())
            };
            route = growth
                .up_to(target, |vertex| problem.role(vertex).is(Role::REQUIRED), passed, &mut budget())
                .unwrap();
            posed.checked(&route);
            let cooling = Cooling {
                target,
                heat: 2.0,
                work: 10_000,
                wander: tries % 2 == 0,
                turns: (tries % 8 == 0).then_some(0.3),
            };
            route = local_search::anneal(problem, &route, cooling, &mut random, &mut budget()).unwrap();
            assert_eq!(posed.checked(&route), steps(&route));
            if !problem.has_one_way() {
                let turns = [None, Some(0.0), Some(0.5)][random.below(3)];
                let shuffled =
                    crate::looks::shuffle(problem, &route, turns, 2000, &mut random, &mut budget());
                assert!(shuffled.unwrap().is_none_or(|shuffled| posed.checked(&shuffled) == steps(&route)));
            }
            hits += u32::from(
                steps(&route) == target && (problem.fixed_ends().is_some() && !problem.has_one_way()),
            );
            tries += u32::from(problem.fixed_ends().is_some() && !problem.has_one_way());
        }
    }
    assert!(hits > tries * 9 / 10, "{hits} of {tries}");
}
