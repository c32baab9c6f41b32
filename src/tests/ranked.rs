use num_bigint::BigUint;

use super::budget;
use super::samples::{problems, random_grid, read};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::bounds::chain::Chain;
use crate::engines::frontier::{Counts, Plan, Sweep};
use crate::engines::ranked::Ranked;
use crate::problem::End;

#[test]
fn the_ranked_sweep_matches_brute_force_by_any_front() {
    let (mut random, budget) = (Random::new(16), &mut budget());
    for (number, posed) in problems(16, 2000)
        .filter(|posed| crate::solver::is_taken_by("count by ranks", &posed.problem))
        .filter(|posed| posed.problem.sole(End::Start).is_some())
        .enumerate()
    {
        let (start, doors) =
            (posed.problem.sole(End::Start).unwrap(), Vec::from_iter(posed.problem.ends(End::Door)));
        let ranked = match number % 2 {
            0 => Ranked::new(&posed.problem, (start, &doors), budget).unwrap().unwrap(),
            _ => Ranked::at_random(&posed.problem, (start, &doors), &mut random),
        };
        let (counts, least) = (posed.counts(), random.below(posed.longest() as usize + 2) as u32);
        assert_eq!(ranked.total(budget).unwrap(), counts.iter().map(|count| count.1).sum::<u64>().into());
        if posed.problem.end_colours(End::Door) == [true; 2] {
            continue;
        }
        for lengths in [0..=u32::MAX, least..=least, least..=least + 5] {
            let expected =
                counts.iter().filter(|count| lengths.contains(&count.0)).map(|&(t, count)| (t, count.into()));
            assert!(
                ranked.by_length(&lengths, budget).unwrap().into_iter().eq(expected),
                "{lengths:?} {}",
                posed.sample
            );
        }
    }
}

/// The strips are long, so that their counts outgrow 64 bits several times over.
#[test]
fn remainders_agree_with_the_frontier_search() {
    let (mut random, budget, mut widest) = (Random::new(17), &mut budget(), 0);
    for _ in 0..12 {
        let Some(chain) = Chain::new(&read(&random_grid(&mut random, 5, 90, 4)), u64::MAX, budget).unwrap()
        else {
            continue;
        };
        for problem in chain.blocks.iter().map(|block| &block.problem) {
            let [start, door] = problem.fixed_ends().unwrap();
            let plan = Plan::narrow(problem, 0, &mut random, budget).unwrap();
            let swept = Sweep::<Counts>::new(&plan, u32::MAX).unwrap().finish(&plan, Quota::ENDLESS, budget);
            let (counts, ranked) = (
                swept.unwrap().total.unwrap(),
                Ranked::new(problem, (start, &[door]), budget).unwrap().unwrap(),
            );
            let total: BigUint = counts.iter().map(|(_, count)| count).sum();
            widest = total.bits().max(widest);
            assert_eq!(ranked.total(budget).unwrap(), total);
            assert_eq!(ranked.by_length(&(0..=u32::MAX), budget).unwrap(), counts);
        }
    }
    assert!(widest > 170, "{widest}");
}
