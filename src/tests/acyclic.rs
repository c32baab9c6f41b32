use super::budget;
use super::samples::{Sample, ruled};
use crate::engines::acyclic::Acyclic;

#[test]
fn spans_lead_only_to_true_routes_and_sets_of_lengths_lead_to_all() {
    let (mut found, mut missed) = (0, 0);
    for posed in ruled(23, 10_000).filter_map(Sample::posed) {
        let (spec, sample) = (&posed.sample.spec, &posed.sample);
        if !posed.problem.has_one_way() || spec.no_touching || spec.clearance > 0 {
            continue;
        }
        for t in 1..posed.longest() + 3 {
            let Some(mut graph) = Acyclic::new(&posed.problem, &mut budget()).unwrap() else { break };
            let expected = (posed.count(t) > 0).then_some(t);
            let by_spans = graph.route_by_spans(t, &mut budget()).unwrap().map(|route| posed.checked(&route));
            let may_miss = t != posed.longest() || !spec.at.is_empty();
            assert!(by_spans == expected || by_spans.is_none() && may_miss, "t={t} {sample}");
            *(if by_spans == expected { &mut found } else { &mut missed }) += u32::from(expected.is_some());

            graph.narrow(&(t..=t), &mut budget()).unwrap();
            let (_, by_sets) = graph.lengths(Some(t), &mut budget()).unwrap();
            assert_eq!(by_sets.map(|route| posed.checked(&route)), expected, "t={t} {sample}");
        }
    }
    assert!(found > 500 && missed < found / 20, "{found} found, {missed} missed");
}
