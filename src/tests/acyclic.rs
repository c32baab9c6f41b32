use super::brute_force::{Census, Spec};
use super::budget;
use super::samples::{Sample, maze_of, ruled};
use crate::base::random::Random;
use crate::engines::Outcome;
use crate::engines::acyclic::Acyclic;

#[test]
fn spans_decide_most_lengths_and_sets_decide_all() {
    let (mut feasible, mut missed) = (0, 0);
    for posed in ruled(23, 10_000).filter_map(Sample::posed) {
        let (spec, sample) = (&posed.sample.spec, &posed.sample);
        if !posed.problem.has_one_way() || spec.no_touching || spec.clearance > 0 {
            continue;
        }
        for t in 1..posed.longest() + 3 {
            let Some(mut graph) = Acyclic::new(&posed.problem, &mut budget()).unwrap() else { break };
            let expected = (posed.count(t) > 0).then_some(t);
            match graph.route_by_spans(t, &mut budget()).unwrap() {
                Outcome::NotYet => missed += 1,
                outcome => {
                    assert_eq!(
                        outcome.settled().flatten().map(|route| posed.checked(&route)),
                        expected,
                        "t={t} {sample}"
                    )
                }
            }
            feasible += u32::from(expected.is_some());

            let longest = graph.longest_route(&mut budget()).unwrap().map(|route| posed.checked(&route));
            assert!(longest == posed.lengths().last().copied() || !spec.at.is_empty(), "{sample}");

            graph.narrow(&(t..=t), &mut budget()).unwrap();
            let (_, by_sets) = graph.lengths(Some(t), &mut budget()).unwrap();
            assert_eq!(by_sets.map(|route| posed.checked(&route)), expected, "t={t} {sample}");
        }
    }
    assert!(feasible > 500 && missed < feasible / 20, "{feasible} feasible, {missed} missed");
}

/// A slope below a fork into a short corridor and a long one, which leaves a wide gap in the spans under it.
fn forked_slope(random: &mut Random) -> Option<Sample> {
    let mut floor = |_| if random.below(8) == 0 { 'X' } else { '.' };
    let below = (0..4).map(|_| String::from_iter((0..7).map(&mut floor)) + "\n");
    let grid = format!("S......\n.XXXXX.\n.......\n.XXXXXX\n{}...D...", String::from_iter(below));
    let mut spec = Spec::plain(&grid);
    let steps_down = spec.floor.iter().map(|&(r, c)| ((r, c), (r + 1, c)));
    spec.one_way = steps_down.filter(|(_, lower)| spec.floor.contains(lower)).collect();
    Some(Sample { maze: maze_of(&grid, &spec), census: Census::of(&spec)?, spec })
}

#[test]
fn a_search_that_backtracks_or_gives_up_never_refutes_a_true_length() {
    let (mut random, mut given_up) = (Random::new(24), 0);
    for posed in (0..300).filter_map(|_| forked_slope(&mut random)?.posed()) {
        let graph = Acyclic::new(&posed.problem, &mut budget()).unwrap().unwrap();
        for t in 1..posed.longest() + 3 {
            let (is_feasible, sample) = (posed.count(t) > 0, &posed.sample);
            match graph.route_by_spans(t, &mut budget()).unwrap() {
                Outcome::Found(route) => assert_eq!(posed.checked(&route), t, "{sample}"),
                Outcome::Exhausted => assert!(!is_feasible, "t={t} {sample}"),
                Outcome::NotYet => given_up += u32::from(is_feasible),
            }
        }
    }
    assert!(given_up > 0);
}
