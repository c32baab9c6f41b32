//! The matching alone, on graphs that have nothing of a maze, against trying every matching.

use super::blossoms::Node;
use super::matching::Matching;
use crate::base::Budget;
use crate::base::random::Random;

type Edge = (u32, u32, u8);

fn cheapest(edges: &[Edge], unmatched: u32) -> Option<i64> {
    if unmatched == 0 {
        return Some(0);
    }
    let first = unmatched.trailing_zeros();
    let usable = edges.iter().filter(|&&(one, other, _)| one == first && unmatched >> other & 1 == 1);
    usable
        .filter_map(|&(one, other, cost)| {
            Some(i64::from(cost) + cheapest(edges, unmatched ^ 1 << one ^ 1 << other)?)
        })
        .min()
}

#[test]
fn the_matching_stays_cheapest_as_edges_are_banned_and_allowed() {
    const CAP: i64 = 100;
    let (mut random, mut perfect, mut impossible) = (Random::new(40), 0, 0);
    for _ in 0..600 {
        let nodes = 4 + 2 * random.below(6);
        let (mut matching, mut edges) =
            (Matching::new(nodes, &mut Budget::default()).unwrap(), Vec::<Edge>::new());
        for _ in 0..4 * nodes {
            let [one, other] = [0; 2].map(|_| random.below(nodes) as u32);
            let has_room = [one, other].iter().all(|&node| matching.neighbours(Node(node)).count() < 4);
            if one < other && has_room && !matching.neighbours(Node(one)).any(|next| next == Node(other)) {
                edges.push((one, other, 2 * random.below(4) as u8));
                matching.add_edge(Node(one), Node(other), edges[edges.len() - 1].2);
            }
        }
        let mut banned: Vec<Edge> = Vec::new();
        for _ in 0..20 {
            while matching.bound <= CAP && matching.improve(CAP, &mut Budget::default()).unwrap() {}
            assert!(matching.bound_is_proved());
            let expected = cheapest(&edges, (1 << nodes) - 1);
            assert_eq!(Some(matching.bound).filter(|&bound| bound <= CAP), expected, "{edges:?}");
            let used = edges.iter().filter(|&&(one, other, _)| matching.mate(Node(one)) == Node(other));
            let found = used.fold((0, 0), |(count, total), edge| (count + 2, total + i64::from(edge.2)));
            assert!(expected.is_none_or(|cost| found == (nodes, cost)), "{edges:?}");
            *(if expected.is_some() { &mut perfect } else { &mut impossible }) += 1;
            if !banned.is_empty() && (expected.is_none() || random.below(3) == 0) {
                edges.push(banned.swap_remove(random.below(banned.len())));
                matching.allow(Node(edges[edges.len() - 1].0), Node(edges[edges.len() - 1].1));
            } else if !edges.is_empty() {
                banned.push(edges.swap_remove(random.below(edges.len())));
                matching.ban(Node(banned[banned.len() - 1].0), Node(banned[banned.len() - 1].1));
            }
        }
    }
    assert!(perfect > 3000 && impossible > 1000, "{perfect} and {impossible}");
}
