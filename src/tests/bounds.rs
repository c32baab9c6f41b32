use std::collections::BTreeSet;

use super::*;
use crate::bounds::flow::Flow;
use crate::lengths::Lengths;

#[test]
fn the_chain_is_exactly_the_cells_on_paths() {
    for (maze, census) in samples(1, 3000) {
        let cells: BTreeSet<_> =
            chain(&maze).iter().flat_map(Chain::cells).map(|cell| maze.position(cell)).collect();
        assert!(cells.iter().eq(census.shortest_through.keys()), "{maze}");
        assert_eq!(chain(&maze).map_or(0, |chain| chain.colours.iter().sum()), cells.len() as u32, "{maze}");
    }
}

#[test]
fn screening_keeps_every_known_path() {
    for (maze, census) in samples(2, 2000) {
        for t in census.times() {
            let graph = Graph::new(&maze, t.into(), &mut budget()).unwrap();
            let chain = screen::survey(&graph, t.into(), &mut budget()).unwrap().unwrap();
            assert_eq!(screen::refute(&chain, t.into()), None, "t={t}\n{maze}");
            assert_eq!(checked(&maze, &chain.spine), census.times()[0]);
            let kept: BTreeSet<_> = chain.cells().map(|cell| maze.position(cell)).collect();
            assert!(
                census.shortest_through.iter().all(|(cell, &steps)| steps > t || kept.contains(cell)),
                "{maze}"
            );
        }
    }
}

#[test]
fn the_flow_is_maximal_and_never_below_the_longest_path() {
    let (mut exact, mut all) = (0, 0);
    for (maze, census, graph, shortest) in blocks(3, 3000) {
        let flow = Flow::maximum(&graph, &shortest, &mut budget()).unwrap();
        assert!(flow.at_most(&graph) >= census.longest(), "{maze}");
        assert_eq!(flow.edges, Flow::maximum(&graph, &[graph.start], &mut budget()).unwrap().edges, "{maze}");
        (exact, all) = (exact + u32::from(flow.at_most(&graph) == census.longest()), all + 1);
    }
    assert!(exact > all * 3 / 4, "exact on {exact} of {all}");
}

#[test]
fn sums_of_lengths_match_sums_of_sets() {
    let mut random = Random::new(4);
    for _ in 0..500 {
        let [one, other] =
            [0, 1].map(|odd| (0..8).map(|_| 2 * random.below(16) as u32 + odd).collect::<Lengths>());
        let sums: BTreeSet<_> = one.iter().flat_map(|a| other.iter().map(move |b| a + b)).collect();
        assert!(one.plus(&other, &mut budget()).unwrap().iter().eq(sums.iter().copied()));
        for total in (1..70).step_by(2) {
            let share = one.share_of(total, &other);
            assert_eq!(share.is_some(), sums.contains(&total));
            assert!(share.is_none_or(|share| one.contains(share) && other.contains(total - share)));
        }
    }
}
