use super::budget;
use super::samples::{problems, random_grid, read};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::bounds::chain::usable_part;
use crate::engines::Outcome;
use crate::engines::cover::Cover;
use crate::engines::frontier::{Longest, Plan, Times};
use crate::maze::{Choice, Keywords};
use crate::problem::{Lengths, Links, Problem, Route, pose, steps};

/// Runs the cover search until it can do no more. Returns the steps of its best route, and its bound.
fn bracket(problem: &Problem, check: impl Fn(&Route)) -> (u32, u32) {
    let mut cover =
        Cover::new(problem, |budget| Links::along(&problem.graph, &[], budget), &mut budget()).unwrap();
    let mut best = Route::new();
    while let Outcome::Found(route) =
        cover.advance(problem, &best, budget().work.quota(1 << 40), &mut budget()).unwrap()
    {
        check(&route);
        assert!(cover.at_most() >= steps(&route));
        cover.raise_need(steps(&route) + 1);
        best = route;
    }
    (best.len().saturating_sub(1) as u32, cover.at_most())
}

#[test]
fn the_cover_search_proves_the_longest_route_or_under_side_rules_bounds_it() {
    for posed in problems(8, 6000) {
        let (problem, longest) = (&posed.problem, posed.longest());
        let (best, at_most) = bracket(problem, |route| assert_eq!(posed.checked(route), steps(route)));
        assert!((best..=at_most).contains(&longest), "{}", posed.sample);
        assert!(best == at_most || problem.has_side_rules(), "{}", posed.sample);
    }
}

/// A grid's problem under the rules that `round` picks, with its longest route by the frontier search.
fn with_longest(grid: &str, round: usize, random: &mut Random) -> Option<(Problem, Option<Route>)> {
    let maze = read(grid);
    let word = |word: &str| Some(Choice::Word(word.into()));
    let floor: Vec<_> = maze.floor.open_cells().map(|cell| maze.floor.spot(cell)).collect();
    let keywords = match round % 8 {
        1 => Keywords { door: word("anywhere"), ..Keywords::default() },
        3 => Keywords { start: word("anywhere"), door: word("anywhere"), ..Keywords::default() },
        5 => Keywords { door: word("start"), ..Keywords::default() },
        7 => Keywords {
            visit: Some(Choice::Spots(vec![floor[random.below(floor.len())]])),
            ..Keywords::default()
        },
        _ => Keywords::default(),
    };
    let maze = maze.with(keywords).unwrap();
    let posed = pose(&maze, u64::MAX, &mut budget()).unwrap();
    let problem = usable_part(&posed?, u64::MAX, &mut budget()).unwrap()?;
    let plan = Plan::by_beam(&problem, random);
    let (_, route) = plan
        .recover_route::<Longest>(&problem, u32::MAX, |&t| Some(t), Quota::ENDLESS, &mut budget())
        .unwrap();
    Some((problem, route))
}

/// Problems in which some loops cannot be spliced and clauses are learned, each with its longest route.
pub fn beyond_brute_force(count: usize) -> impl Iterator<Item = (Problem, Option<Route>)> {
    let mut random = Random::new(9);
    (0..count).filter_map(move |round| {
        let (walls, cols) = (20 + random.below(12), if round % 2 == 0 { 20 } else { 12 });
        with_longest(&random_grid(&mut random, 12, cols, walls), round, &mut random)
    })
}

/// Problems long enough for the neighbourhood search, yet narrow enough for the frontier search. Each comes
/// with a shortest route and the steps of the longest.
pub fn long_strips(count: usize) -> impl Iterator<Item = (Problem, Route, u32)> {
    let mut random = Random::new(10);
    (0..count).filter_map(move |round| {
        let (problem, longest) = with_longest(&random_grid(&mut random, 7, 80, 12), round, &mut random)?;
        let (plan, budget) = (Plan::by_beam(&problem, &mut random), &mut budget());
        let (_, shortest) =
            plan.recover_route::<Times>(&problem, u32::MAX, Lengths::first, Quota::ENDLESS, budget).unwrap();
        Some((problem, shortest?, steps(&longest?)))
    })
}

/// Two engines that share nothing must agree.
#[test]
fn the_cover_search_agrees_with_the_frontier_search() {
    for (number, (problem, route)) in beyond_brute_force(240).enumerate() {
        let longest = route.map_or(0, |route| steps(&route));
        assert_eq!(bracket(&problem, |_| ()), (longest, longest), "{number}");
    }
}
