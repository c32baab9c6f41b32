use super::budget;
use super::samples::{problems, random_grid, read};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::bounds::chain::usable_part;
use crate::engines::Outcome;
use crate::engines::cover::Cover;
use crate::engines::sweep::{Longest, Plan};
use crate::maze::{Choice, Keywords};
use crate::problem::{Links, Problem, Route, pose, steps};

fn new_cover(problem: &Problem) -> Cover {
    Cover::new(problem, &Links::along(&problem.graph, &[], &mut budget()).unwrap(), &mut budget()).unwrap()
}

/// The longest route that it finds, and its bound once it can do no more.
fn bracket(problem: &Problem, check: impl Fn(&Route)) -> (u32, u32) {
    let (mut cover, mut best) = (new_cover(problem), 0);
    while let Outcome::Found(route) =
        cover.advance(problem, best, Quota::ENDLESS, usize::MAX, &mut budget()).unwrap()
    {
        check(&route);
        best = steps(&route);
        assert!(cover.at_most() >= best);
        cover.raise_need(best + 1);
    }
    (best, cover.at_most())
}

/// Finds a route as long as `known`, with every clause on the way held to that one. Returns how many it learned.
fn audit(problem: &Problem, known: &Route) -> usize {
    let mut cover = new_cover(problem);
    cover.expect(problem, known);
    cover.raise_need(steps(known));
    let outcome =
        cover.advance(problem, steps(known) - 1, Quota::ENDLESS, usize::MAX, &mut budget()).unwrap();
    assert_ne!(outcome, Outcome::Exhausted);
    cover.clauses_learned()
}

#[test]
fn the_cover_search_proves_the_longest_route_or_under_side_rules_bounds_it() {
    for posed in problems(8, 6000) {
        let (problem, longest) = (&posed.problem, posed.longest());
        let (best, at_most) = bracket(problem, |route| assert_eq!(posed.checked(route), steps(route)));
        assert!((best..=at_most).contains(&longest), "{}", posed.sample);
        assert!(best == at_most || problem.has_order() || problem.side().keeps_apart, "{}", posed.sample);
        if let Some(known) = posed.witness() {
            audit(problem, &known);
        }
    }
}

/// Beyond brute force, where loops resist and clauses are learned, two engines that share nothing must agree.
#[test]
fn the_cover_search_agrees_with_the_sweep() {
    let (mut random, mut learned) = (Random::new(9), [0; 2]);
    for round in 0..360 {
        let (walls, cols) = (20 + random.below(12), if round % 2 == 0 { 20 } else { 12 });
        let maze = read(&random_grid(&mut random, 12, cols, walls));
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
        let Some(problem) = posed.and_then(|posed| usable_part(&posed, u64::MAX, &mut budget()).unwrap())
        else {
            continue;
        };
        let plan = Plan::by_beam(&problem, &mut random);
        let (swept, route) =
            plan.trace::<Longest>(&problem, u32::MAX, |&t| Some(t), Quota::ENDLESS, &mut budget()).unwrap();
        let longest = swept.total.unwrap_or(0);
        assert_eq!(bracket(&problem, |_| ()), (longest, longest), "{maze}\n{:?}", maze.keywords());
        learned[round % 2] += route.map_or(0, |known| audit(&problem, &known));
    }
    assert!(learned.iter().all(|&clauses| clauses > 100), "{learned:?}");
}
