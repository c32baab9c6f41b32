use std::collections::BTreeSet;

use super::budget;
use crate::base::random::Random;
use crate::maze::Steps;
use crate::problem::Lengths;

/// A few evenly spaced runs, across several words.
fn random_set(random: &mut Random) -> (Lengths, BTreeSet<u32>) {
    let mut set = BTreeSet::new();
    for _ in 0..random.below(4) {
        set.extend((random.below(200) as u32..).step_by(1 + random.below(7)).take(random.at_any_scale(60)));
    }
    (Lengths::of(set.iter().copied()).unwrap(), set)
}

#[test]
fn sums_of_lengths_match_sums_of_sets() {
    let mut random = Random::new(4);
    for _ in 0..1000 {
        let ((one, ones), (other, others)) = (random_set(&mut random), random_set(&mut random));
        let sums: BTreeSet<_> = ones.iter().flat_map(|a| others.iter().map(move |b| a + b)).collect();
        assert!(one.plus(&other, &mut budget()).unwrap().iter().eq(sums.iter().copied()));
        for total in (0..700).step_by(7) {
            let share = one.share_of(total, &other);
            assert_eq!(share.is_some(), sums.contains(&total));
            assert!(share.is_none_or(|share| ones.contains(&share) && others.contains(&(total - share))));
        }
    }
}

#[test]
fn lengths_change_as_a_set_does() {
    let mut random = Random::new(5);
    for _ in 0..1000 {
        let (mut lengths, mut set) = random_set(&mut random);
        let base = set.first().copied().unwrap_or(0);
        for _ in 0..6 {
            let [low, high] = [0; 2].map(|_| random.below(400) as u32);
            match random.below(4) {
                0 => (lengths.remove(low..=high), set.retain(|n| !(low..=high).contains(n))),
                1 => (lengths.keep_within(&(low / 4..=high)), set.retain(|n| (low / 4..=high).contains(n))),
                2 => (lengths.retain(|n| n % 5 != low % 5), set.retain(|n| n % 5 != low % 5)),
                _ => (
                    lengths.insert_run(base + low..=high).unwrap(),
                    set.extend((base + low..=high).step_by(2)),
                ),
            };
            assert!(lengths.iter().eq(set.iter().copied()));
            assert_eq!(
                (lengths.floor(low), lengths.ceiling(low)),
                (set.range(..=low).last().copied(), set.range(low..).next().copied())
            );
        }
    }
}

#[test]
fn ranges_of_steps_narrow_as_a_list_does() {
    for (least, most, stride) in
        (0..6).flat_map(|least| (0..14).flat_map(move |most| (1..5).map(move |stride| (least, most, stride))))
    {
        let (range, list) = (Steps::range(least, most, stride), (least..=most).step_by(stride as usize));
        let members = |range: Steps| (0..20).filter(move |&t| range.contains(t));
        assert!(members(range).eq(list.clone()));
        assert!((0..15).all(|from| members(range.at_least(from)).eq(list.clone().filter(|&t| t >= from))));
        assert!(
            (0..2)
                .all(|parity| members(range.of_parity(parity)).eq(list.clone().filter(|&t| t % 2 == parity)))
        );
    }
}
