//! Sizes that no maze within reach of brute force has: many groups, and numbers that are reduced.

use std::num::NonZero;

use num_bigint::BigUint;

use super::Ranked;
use crate::base::Budget;
use crate::base::budget::{Limits, Quota};
use crate::base::random::Random;
use crate::base::threads::Threads;
use crate::engines::frontier::{Counts, Plan, Sweep};
use crate::problem::{Lengths, Problem, pose};
use crate::tests::samples::{random_grid, read};

fn posed(grid: &str) -> (Problem, Ranked) {
    let budget = &mut Budget::default();
    let problem = pose(&read(grid), u64::MAX, budget).unwrap().unwrap();
    let [start, door] = problem.fixed_ends().unwrap();
    let ranked = Ranked::new(&problem, (start, &[door]), budget).unwrap().unwrap();
    (problem, ranked)
}

#[test]
fn groups_give_the_counts_of_the_frontier_search() {
    let (mut random, budget) = (Random::new(19), &mut Budget::default());
    for _ in 0..3 {
        let grid = random_grid(&mut random, 10, 11, 2);
        let (problem, ranked) = posed(&grid);
        let plan = Plan::narrow(&problem, 0, &mut random, budget).unwrap();
        let swept = Sweep::<Counts>::new(&plan, u32::MAX).unwrap().finish(&plan, Quota::ENDLESS, budget);
        assert_eq!(
            ranked.by_length(&(0..=u32::MAX), budget).unwrap(),
            swept.unwrap().total.unwrap(),
            "{grid}"
        );
    }
}

/// The total is OEIS A007764. With little memory, no exact table is kept from one modulus to the next.
#[test]
fn a_count_that_needs_remainders_is_the_same_with_any_threads_and_memory() {
    let (_, ranked) = posed(&format!("S{0}\n{1}{0}D", ".".repeat(14), "...............\n".repeat(13)));
    let expected: BigUint = "227449714676812739631826459327989863387613323440".parse().unwrap();
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 25)] {
        let limits = Limits { threads: Threads(NonZero::new(threads)), memory, ..Limits::default() };
        assert_eq!(ranked.total(&mut Budget::new(limits, None)).unwrap(), expected);
    }
}

#[test]
fn kept_tables_give_the_counts_by_vertex_of_the_frontier_search_and_draws_that_follow_them() {
    const DRAWS: usize = 2000;
    let (mut random, budget) = (Random::new(29), &mut Budget::default());
    for lengths in [None, Lengths::of(60..64).ok(), Lengths::of([40, 41, 70, 71]).ok()] {
        let (problem, ranked) = posed(&random_grid(&mut random, 10, 10, 2));
        let (kept, mut counts) =
            (ranked.keep(lengths.as_ref(), budget).unwrap(), vec![BigUint::ZERO; problem.len()]);
        kept.add_vertex_counts(&mut counts, 1, budget).unwrap();
        let (plan, lengths) = (
            Plan::narrow(&problem, 0, &mut random, budget).unwrap(),
            lengths.unwrap_or(Lengths::of(0..100).unwrap()),
        );
        assert_eq!(
            plan.vertex_counts(&problem, &lengths, budget).unwrap(),
            (kept.total.clone(), counts.clone())
        );
        let mut uses = vec![0; problem.len()];
        for route in kept.sample(&problem, DRAWS, &mut random, budget).unwrap() {
            assert!(problem.accepts(&route, budget).unwrap() && lengths.contains(route.len() as u32 - 1));
            route.into_iter().for_each(|vertex| uses[vertex] += 1);
        }
        let expected = counts.iter().map(|count| usize::try_from(count * DRAWS / &kept.total).unwrap());
        assert!(expected.zip(uses).all(|(expected, uses)| expected.abs_diff(uses) < 100));
    }
}
