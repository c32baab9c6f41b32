use super::budget;
use super::planted::planted;
use super::samples::problems;
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::engines::frontier::{Longest, Plan, Sweep};
use crate::engines::negotiation::draft;
use crate::engines::window::{Slider, Strips};
use crate::problem::{Problem, Route, Vertex, pose, steps};

fn slid(problem: &Problem, route: &[Vertex], target: u32, random: &mut Random) -> Route {
    let (mut slider, budget) = (Slider::new(problem, &mut budget()).unwrap().unwrap(), &mut budget());
    slider.begin_with(problem, route, |_| true, budget).unwrap();
    slider.lengthen(problem, target, 4096 * problem.len() as u64, random, budget).unwrap();
    slider.route(problem, budget).unwrap()
}

fn first_route(problem: &Problem, random: &mut Random) -> Option<Route> {
    let (budget, is_narrow) = (&mut budget(), problem.clearance() < 4);
    let route =
        is_narrow.then(|| draft(problem, &[], 0, budget.work.quota(1 << 16), random, budget).unwrap())??;
    problem.accepts(&route, budget).unwrap().then_some(route)
}

#[test]
fn windows_make_only_real_routes_and_mostly_the_longest() {
    let (mut random, mut hits, mut tries) = (Random::new(29), 0, 0);
    for posed in problems(29, 2500) {
        let Some(first) = first_route(&posed.problem, &mut random) else { continue };
        let length = posed.checked(&slid(&posed.problem, &first, u32::MAX, &mut random));
        if steps(&first) < posed.longest() {
            (hits, tries) = (hits + u32::from(length == posed.longest()), tries + 1);
            assert!(
                posed.checked(&slid(&posed.problem, &first, steps(&first) + 1, &mut random))
                    <= steps(&first) + 1
            );
        }
    }
    assert!(hits > tries * 8 / 10, "{hits} of {tries}");
}

#[test]
fn windows_keep_every_rule_where_they_see_only_a_part() {
    let (mut random, budget, mut gains) = (Random::new(30), &mut budget(), 0);
    for (maze, _) in planted(30, 250) {
        let problem = pose(&maze, u64::MAX, budget).unwrap().unwrap();
        let Some(first) = first_route(&problem, &mut random) else { continue };
        let route = slid(&problem, &first, u32::MAX, &mut random);
        assert!(problem.accepts(&route, budget).unwrap(), "{maze}\n{:?}", maze.keywords());
        gains += u32::from(route.len() > first.len());
    }
    assert!(gains > 30, "{gains}");
}

fn strip_bound(problem: &Problem, breadth: usize) -> Option<u32> {
    let mut strips = Strips::new(problem, breadth, &mut budget()).ok()?;
    (0..25).map(|_| strips.bound(problem, &mut budget()).unwrap().unwrap_or(0)).min()
}

#[test]
fn strips_never_rule_out_the_longest_route_and_often_meet_it() {
    let (mut hits, mut tries) = (0, 0);
    for posed in problems(31, 4000).filter(|posed| posed.problem.side().no_touching) {
        for most in (1..4).filter_map(|breadth| strip_bound(&posed.problem, breadth)) {
            assert!(most >= posed.longest(), "{}", posed.sample);
            (hits, tries) = (hits + u32::from(most == posed.longest()), tries + 1);
        }
    }
    assert!(hits > tries / 3, "{hits} of {tries}");
}

#[test]
fn strips_never_rule_out_what_a_sweep_finds() {
    let (mut random, budget, mut tries) = (Random::new(32), &mut budget(), 0);
    for (maze, _) in planted(32, 400) {
        let problem = pose(&maze, u64::MAX, budget).unwrap().unwrap();
        if !problem.side().no_touching || problem.breadth() > 8 || problem.has_order() {
            continue;
        }
        let plan = Plan::narrow(&problem, 0, &mut random, budget).unwrap();
        let swept = Sweep::<Longest>::new(&plan, u32::MAX)
            .and_then(|mut sweep| sweep.finish(&plan, Quota::ENDLESS, budget));
        let Some((longest, most)) = swept.ok().and_then(|swept| swept.total).zip(strip_bound(&problem, 4))
        else {
            continue;
        };
        assert!(most >= longest, "{maze}\n{:?}", maze.keywords());
        tries += 1;
    }
    assert!(tries > 10, "{tries}");
}
