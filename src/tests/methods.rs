//! Each row of the schedule's table alone, on every problem that its list of rules lets through.

use std::collections::{HashMap, HashSet};

use super::{Instance, TABLE};
use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::engines::negotiation::draft;
use crate::looks::Variation;
use crate::maze::{Maze, Steps};
use crate::problem::{LOOP_STEPS, Problem, Vertex};
use crate::solver::knowledge::{Counted, Knowledge};
use crate::solver::listing::Listing;
use crate::solver::question::{Aim, Goal, Job, Question, Statistic};
use crate::solver::scoring::Scoring;
use crate::tests::brute_force::Spec;
use crate::tests::planted::planted;
use crate::tests::samples::{
    Posed, Sample, entangled, from_grids, maze_of, mixed, pinned_late, problems, scrambled, tile_grid,
};

/// Lets an engine's own test draw just the problems that its method would give it.
pub fn is_taken_by(name: &str, problem: &Problem) -> bool {
    (TABLE.iter().find(|row| row.name == name).unwrap().make)(problem).unwrap().is_some()
}

/// Enough for the methods that take the most work to get going.
const ROUNDS: u32 = 7;

/// Works on the highest undecided length for a few rounds.
struct Downward(Goal);

impl Question for Downward {
    const JOBS: &[Job] = &[Job::Decide];

    fn is_answered(&mut self, _: &[Knowledge], round: u32, _: &mut Budget) -> Result<bool, Stop> {
        Ok(round > ROUNDS)
    }

    fn aim(&self, _: usize, known: &Knowledge, _: Job) -> Option<Aim> {
        known.undecided().last().map(|target| Aim::new(self.0, target, 0..=target))
    }
}

/// Works on one length for a few rounds.
struct Toward(u32);

impl Question for Toward {
    const JOBS: &[Job] = &[Job::Decide];

    fn is_answered(&mut self, _: &[Knowledge], round: u32, _: &mut Budget) -> Result<bool, Stop> {
        Ok(round > ROUNDS)
    }

    fn aim(&self, _: usize, known: &Knowledge, _: Job) -> Option<Aim> {
        known.undecided().contains(self.0).then(|| Aim::new(Goal::One, self.0, 0..=self.0))
    }
}

fn samples() -> impl Iterator<Item = Posed> {
    mixed(50, 600)
        .chain(scrambled(53, 200))
        .chain(entangled(51, 150))
        .chain(pinned_late(56, 150))
        .chain(from_grids(52, 60, tile_grid, true))
        .filter_map(Sample::posed)
}

fn with_only(row: usize, maze: &Maze) -> Option<Instance> {
    let mut instance = Instance::undivided(maze, Steps::ANY, &mut Budget::default()).ok()?;
    instance.schedule.blocks[0].retired = !(1 << row);
    Some(instance)
}

fn rows(job: Job) -> impl Iterator<Item = usize> {
    (0..TABLE.len()).filter(move |&row| TABLE[row].job == job)
}

#[test]
fn each_method_that_decides_learns_something_and_nothing_false() {
    let mut gains = [0; TABLE.len()];
    for (number, posed) in samples().enumerate() {
        for row in rows(Job::Decide) {
            let Some(mut instance) = with_only(row, &posed.sample.maze) else { continue };
            // Some methods only change a route that is in hand.
            if let Some(route) = posed.witness().filter(|_| number % 3 == 0) {
                assert!(instance.known[0].offer(&posed.problem, route, &mut Budget::default()).unwrap());
            }
            let (open, goal) = (instance.known[0].undecided().len(), [Goal::One, Goal::Every][number % 2]);
            let result = instance.answer(&mut Downward(goal), &mut Budget::default());
            let (known, context) = (&instance.known[0], format!("{} {}", TABLE[row].name, posed.sample));
            assert!(matches!(result, Ok(()) | Err(Stop::TooWide)), "{context}");
            assert!(known.found().iter().all(|length| posed.count(length) > 0), "{context}");
            assert!(
                posed.lengths().iter().all(|&length| known.possible().unwrap().contains(length)),
                "{context}"
            );
            gains[row] += usize::from(known.undecided().len() < open);
        }
    }
    // No small maze has rooms.
    assert!(rows(Job::Decide).all(|row| gains[row] > 5 || TABLE[row].name == "rooms"), "{gains:?}");
}

/// Test builds stop at any route that breaks a rule.
#[test]
fn rooms_and_halves_lengthen_the_routes_of_large_maps() {
    let mut random = Random::new(59);
    for number in 0..18 {
        let name = ["rooms", "windows", "cut and reroute"][number % 3];
        let is_wall = |row: usize, col: usize| row % 8 == 7 && col % 8 != 3 || col % 8 == 7 && row % 8 != 4;
        let line = |row| String::from_iter((0..103).map(|col| if is_wall(row, col) { 'X' } else { '.' }));
        let grid = (0..103).map(line).collect::<Vec<_>>().join("\n");
        let (mut spec, mut middle) =
            (Spec::plain(&grid), || (8 * random.below(13) + 3, 8 * random.below(13) + 3));
        (spec.starts, spec.via) = ([(1, 1)].into(), vec![middle(), middle()]);
        spec.doors = [spec.floor.clone(), Default::default(), [(101, 100)].into()][number / 6].clone();
        (spec.no_touching, spec.clearance) = (number % 2 == 0, usize::from(number % 4 == 1));
        let row_of = |name| rows(Job::Decide).find(|&row| TABLE[row].name == name).unwrap();
        let (mut instance, budget) =
            (with_only(row_of(name), &maze_of(&grid, &spec)).unwrap(), &mut Budget::default());
        let problem = &instance.chain.blocks[0].problem;
        let first =
            draft(problem, &[], 300, budget.work.quota(1 << 22), &mut random, budget).unwrap().unwrap();
        let steps = first.len() as u32 - 1;
        instance.known[0].offer(problem, first, budget).unwrap();
        instance.answer_within(&mut Downward(Goal::Longest), budget.work.quota(1 << 24), budget).unwrap();
        assert!(instance.known[0].longest_steps() > steps + 100, "{name} {number}");
    }
}

#[test]
fn no_method_rules_out_a_planted_path() {
    for (maze, t) in planted(54, 150) {
        let length = t - if maze.rules().loop_start().is_some() { LOOP_STEPS } else { 0 };
        for row in rows(Job::Decide) {
            let (mut instance, mut budget) = (with_only(row, &maze).unwrap(), Budget::default());
            let quota = budget.work.quota(1 << 16);
            let result = instance.answer_within(&mut Toward(length), quota, &mut budget);
            let context = format!("{} t={t}\n{maze}\n{:?}", TABLE[row].name, maze.keywords());
            assert!(matches!(result, Ok(_) | Err(Stop::TooWide)), "{context}");
            assert!(instance.known[0].possible().unwrap().contains(length), "{context}");
        }
    }
}

#[test]
fn each_method_that_counts_is_right_or_gives_up() {
    let mut counted = [0; TABLE.len()];
    let has_no_waypoints = |posed: &Posed| posed.problem.required() < 2;
    for posed in samples().chain(problems(55, 1500).filter(has_no_waypoints)) {
        for row in rows(Job::Count) {
            let Some(mut instance) = with_only(row, &posed.sample.maze) else { continue };
            let aim = &mut Aim::at_all(Goal::Count(Statistic::ByLength), Steps::ANY, 0);
            let result = instance.answer(aim, &mut Budget::default());
            let Some(Counted::ByLength(counts)) = instance.known[0].counted.take() else {
                assert_eq!(result, Err(Stop::TooWide));
                continue;
            };
            let expected = posed.counts().into_iter().map(|(length, count)| (length, count.into()));
            assert!(counts.into_iter().eq(expected), "{} {}", TABLE[row].name, posed.sample);
            counted[row] += 1;
        }
    }
    let counts = |&row: &usize| TABLE[row].name != "dimerization";
    assert!(rows(Job::Count).filter(counts).all(|row| counted[row] > 20), "{counted:?}");
}

#[test]
fn each_method_that_counts_finds_where_the_routes_go_or_gives_up() {
    let (mut random, mut answered) = (Random::new(57), [0; TABLE.len()]);
    for posed in samples().filter(|posed| posed.longest() > 0) {
        let least = random.below(posed.longest() as usize) as u64;
        let t = [
            Steps::ANY,
            Steps::from(u64::from(posed.longest())),
            Steps::ANY.at_least(least).of_parity(least % 2),
        ][random.below(3)];
        let (mut routes, mut uses) = (HashMap::new(), vec![0u64; posed.problem.len()]);
        for route in posed.routes().into_iter().filter(|route| t.contains(route.len() as u64 - 1)) {
            route.iter().for_each(|&vertex| uses[vertex] += 1);
            routes.insert(route, 0);
        }
        for row in rows(Job::Count).filter(|_| !routes.is_empty()) {
            let ask = |statistic| {
                let mut instance = with_only(row, &posed.sample.maze)?;
                let (aim, budget) = (&mut Aim::at_all(Goal::Count(statistic), t, 0), &mut Budget::default());
                instance.answer_within(aim, budget.work.quota(1 << 21), budget).ok()?;
                instance.known[0].counted.take()
            };
            let context = format!("{} {t:?} {}", TABLE[row].name, posed.sample);
            if let Some(Counted::ByVertex(total, counts)) = ask(Statistic::ByVertex) {
                assert_eq!(total, routes.len().into(), "{context}");
                assert!(counts.into_iter().eq(uses.iter().map(|&count| count.into())), "{context}");
            }
            let (count, mut draws) =
                (if routes.len() <= 12 { 300 * routes.len() } else { 20 }, routes.clone());
            let Some(Counted::Samples(drawn)) = ask(Statistic::Samples { count, seed: least }) else {
                continue;
            };
            drawn.iter().for_each(|route| *draws.get_mut(route).expect(&context) += 1);
            assert_eq!(drawn.len(), count, "{context}");
            assert!(
                draws.len() > 12 || draws.values().all(|times| (210..390).contains(times)),
                "{draws:?} {context}"
            );
            answered[row] += 1;
        }
    }
    assert!(rows(Job::Count).all(|row| answered[row] > 5), "{answered:?}");
}

#[test]
fn each_method_that_lists_gives_each_route_once() {
    let mut listed = [0; TABLE.len()];
    for posed in samples().filter(|posed| (2..60).contains(&posed.count(posed.longest()))) {
        for row in rows(Job::List) {
            let (mut instance, budget) =
                (with_only(row, &posed.sample.maze).unwrap(), &mut Budget::default());
            let (first, lengths) = (posed.witness().unwrap(), crate::problem::Lengths::sole(posed.longest()));
            instance.known[0].listing =
                Some(Box::new(Listing::new(&posed.problem, first, lengths, budget).unwrap()));
            let (mut aim, mut routes) =
                (Aim::at_all(Goal::List, u64::from(posed.longest()).into(), 0), HashSet::new());
            let (quota, context) =
                (budget.work.quota(1 << 17), format!("{} {}", TABLE[row].name, posed.sample));
            while instance.answer_within(&mut aim, quota, budget) == Ok(true) {
                let listing = instance.known[0].listing.as_mut().unwrap();
                let Some(route) = listing.peek(&posed.problem, budget).unwrap() else {
                    assert_eq!(routes.len() as u64, posed.count(posed.longest()), "{context}");
                    break;
                };
                assert!(posed.checked(&route) == posed.longest() && routes.insert(route), "{context}");
                listing.move_on();
            }
            listed[row] += usize::from(routes.len() > 1);
        }
    }
    assert!(rows(Job::List).all(|row| listed[row] > 2), "{listed:?}");
}

#[test]
fn varying_keeps_the_length_and_the_rules() {
    let (mut tried, mut changed) = (0, 0);
    for (seed, posed) in (0..).zip(samples().filter(|posed| posed.count(posed.longest()) > 1)) {
        let (route, turns) = (posed.witness().unwrap(), [None, Some(0.1), Some(0.8)][seed as usize % 3]);
        let (problem, random) = (&posed.problem, Random::new(seed));
        let mut variation = Variation { problem, route, turns, search_work: 0, most_work: u64::MAX, random };
        variation.run(&mut Budget::default()).unwrap();
        assert_eq!(posed.checked(&variation.route), posed.longest(), "{}", posed.sample);
        (tried, changed) = (tried + 1, changed + usize::from(Some(variation.route) != posed.witness()));
    }
    assert!(3 * changed > tried, "{changed} of {tried}");
}

/// Works on the best score for a few rounds.
struct Richest;

impl Question for Richest {
    const JOBS: &[Job] = &[Job::Score];

    fn is_answered(&mut self, known: &[Knowledge], round: u32, _: &mut Budget) -> Result<bool, Stop> {
        Ok(round > ROUNDS || known[0].most_promising().is_none())
    }

    fn aim(&self, _: usize, known: &Knowledge, _: Job) -> Option<Aim> {
        known.most_promising().map(|target| Aim::new(Goal::Best, target, target..=target))
    }
}

#[test]
fn each_method_that_scores_gains_something_and_bounds_nothing_false() {
    let (mut random, mut gains, mut proofs) = (Random::new(58), [0; TABLE.len()], [0; TABLE.len()]);
    // Some methods suit few mazes, and get more of them.
    let more = mixed(60, 3000).filter_map(Sample::posed).map(|posed| (posed, true));
    for (posed, is_more) in
        samples().map(|posed| (posed, false)).chain(more).filter(|entry| entry.0.longest() > 0)
    {
        let (lowest, length) =
            ([0, -9, -19][random.below(3)], posed.lengths()[random.below(posed.lengths().len())]);
        let points: Vec<_> = posed.problem.vertices().map(|_| lowest + random.below(20) as i64).collect();
        let t =
            [Steps::ANY, Steps::from(u64::from(length)), Steps::range(0, length.into(), 1)][random.below(3)];
        let score = |route: &Vec<_>| route.iter().map(|&vertex: &Vertex| points[vertex]).sum::<i64>();
        let mut routes = posed.routes();
        routes.retain(|route| t.contains(route.len() as u64 - 1));
        routes.sort_by_key(score);
        let (worst, best) = (score(&routes[0]), score(&routes[routes.len() - 1]));
        for row in Vec::from_iter(rows(Job::Score).filter(|&row| !is_more || gains[row] <= 40)) {
            let (mut instance, budget) =
                (with_only(row, &posed.sample.maze).unwrap(), &mut Budget::default());
            let wanted = Aim::at_all(Goal::Best, t, 0).wanted(&instance.known[0]).unwrap();
            let scoring =
                Scoring::new(&posed.problem, points.clone(), wanted, routes[0].clone(), budget).unwrap();
            instance.known[0].scoring = Some(Box::new(scoring));
            let (result, context) = (
                instance.answer(&mut Richest, budget),
                format!("{} {t:?} {points:?} {}", TABLE[row].name, posed.sample),
            );
            assert!(matches!(result, Ok(()) | Err(Stop::TooWide)), "{context}");
            let (known, scoring) = (&instance.known[0], instance.known[0].scoring().unwrap());
            assert!(routes.contains(&scoring.best), "{context}");
            let is_allowed =
                |route: &&Vec<_>| score(route) <= scoring.score.max(scoring.ceiling(route.len() as u32 - 1));
            assert_eq!(routes.iter().find(|route| !is_allowed(route)), None, "{context}");
            gains[row] += usize::from(worst < best && scoring.score == best);
            proofs[row] += usize::from(worst < best && known.most_promising().is_none());
        }
    }
    assert!(rows(Job::Score).all(|row| gains[row] > 20 && proofs[row] > 5), "{gains:?} {proofs:?}");
}
