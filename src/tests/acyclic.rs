use super::budget;
use super::samples::{Sample, ruled};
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
