//! The parts of the cover search, each alone.

use super::branch_and_bound::BranchAndBound;
use super::factor::Factor;
use super::matching::{Matching, Node};
use super::neighbourhood::NeighbourhoodSearch;
use super::net::Net;
use super::partition::{Neighbourhood, Partition};
use super::patch::patch_net;
use super::splice::RouteAndLoops;
use super::{Cover, SMALLEST_NEIGHBOURHOOD};
use crate::base::Budget;
use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::engines::Outcome;
use crate::problem::skeleton::{Junction, Skeleton};
use crate::problem::{Links, Problem, Role, Route, steps};
use crate::tests::cover::{beyond_brute_force, long_strips};
use crate::tests::samples::problems;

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

/// The graphs are random, not mazes, and the reference tries every matching.
#[test]
fn the_matching_stays_cheapest_as_edges_are_banned_and_it_is_rewound() {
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
                matching.add_edge(Node(one), Node(other), edges[edges.len() - 1].2.into());
            }
        }
        let mut banned = Vec::new();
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
                let lifted = banned.split_off(random.below(banned.len()));
                for &(edge, _) in &lifted {
                    let (one, other, _) = edge;
                    matching.allow(Node(one), Node(other));
                    edges.push(edge);
                }
                matching.rewind(lifted[0].1).unwrap();
            } else if expected.is_some() {
                let edge = edges.swap_remove(random.below(edges.len()));
                banned.push((edge, matching.snapshot().unwrap()));
                matching.ban(Node(edge.0), Node(edge.1));
            }
        }
    }
    assert!(perfect > 3000 && impossible > 1000, "{perfect} and {impossible}");
}

fn new_search(net: &Net) -> BranchAndBound {
    let budget = &mut Budget::default();
    BranchAndBound::new(net, Factor::new(net, budget).unwrap(), budget).unwrap()
}

/// Finds a route as long as `known`, and checks that no clause excludes `known`. Returns how many it learned.
fn audit(problem: &Problem, known: &Route) -> usize {
    let budget = &mut Budget::default();
    let net = Net::new(problem, budget).unwrap();
    let mut search = new_search(&net);
    search.expect(&RouteAndLoops::of_route(&net, problem, known, budget).unwrap());
    search.raise_need(steps(known));
    let outcome = search.advance(&net, steps(known) - 1, Quota::ENDLESS, usize::MAX, budget).unwrap();
    assert!(matches!(outcome, Outcome::Found(_)));
    search.clauses_learned()
}

#[test]
fn no_clause_excludes_a_longest_route() {
    for posed in problems(8, 3000) {
        posed.witness().map(|known| audit(&posed.problem, &known));
    }
    let learned: usize =
        beyond_brute_force(120).filter_map(|(problem, route)| Some(audit(&problem, &route?))).sum();
    assert!(learned > 100, "{learned}");
}

#[test]
fn neighbourhoods_make_only_real_routes_and_one_neighbourhood_makes_the_longest() {
    let (budget, mut random, mut gains) = (&mut Budget::default(), Random::new(41), 0);
    for posed in problems(41, 3000).filter(|posed| !posed.problem.has_side_rules()) {
        let problem = &posed.problem;
        let draft =
            crate::engines::negotiation::draft(problem, &[], 0, budget.work.quota(0), &mut random, budget)
                .unwrap();
        let (Some(mut route), net) = (draft, Net::new(problem, budget).unwrap()) else { continue };
        for size in [2, 4, 4, 7, 7, 1000] {
            let partition = Partition::at_random(&net, size, &mut random, budget).unwrap();
            let cover = RouteAndLoops::of_route(&net, problem, &route, budget).unwrap();
            let improver = NeighbourhoodSearch::new(&net, &partition, &cover, budget).unwrap();
            let improvements = Neighbourhood::first(partition.junctions.len())
                .filter_map(|w| improver.solve(w, 1 << 40, budget).unwrap());
            let improved =
                improver.apply(improvements.collect(), budget).unwrap().route(&net, problem, budget).unwrap();
            assert!(posed.checked(&improved) >= steps(&route), "{}", posed.sample);
            assert!(partition.junctions.len() > 1 || steps(&improved) == posed.longest(), "{}", posed.sample);
            gains += u32::from(partition.junctions.len() > 1 && improved.len() > route.len());
            route = improved;
        }
    }
    assert!(gains > 500, "{gains}");
}

/// Asks for ever longer routes, from `best` on, until the work is used or no longer one exists.
fn lengthen(cover: &mut Cover, problem: &Problem, mut best: Route, work: u64) -> u32 {
    let budget = &mut Budget::default();
    let quota = budget.work.quota(work);
    cover.raise_need(steps(&best) + 1);
    while let Outcome::Found(route) = cover.advance(problem, &best, quota, budget).unwrap() {
        assert!(problem.accepts(&route, budget).unwrap() && route.len() > best.len());
        cover.raise_need(steps(&route) + 1);
        best = route;
    }
    steps(&best)
}

#[test]
fn neighbourhoods_lengthen_a_shortest_route_alone_and_beside_the_prover() {
    let (mut large, mut reached) = (0, 0);
    for (problem, shortest, longest) in long_strips(16) {
        let no_flow = |budget: &mut Budget| Links::along(&problem.graph, &[], budget);
        let [mut both, mut alone] =
            [(); 2].map(|()| Cover::new(&problem, no_flow, &mut Budget::default()).unwrap());
        if both.net.junctions.len() <= 4 * SMALLEST_NEIGHBOURHOOD {
            continue;
        }
        let before_any_pass = both.pass_work;
        assert_eq!(
            (lengthen(&mut both, &problem, shortest.clone(), 1 << 40), both.at_most()),
            (longest, longest)
        );
        assert_ne!(both.pass_work, before_any_pass);
        // Without a prover, every gain is the neighbourhoods' own.
        alone.prover = None;
        let best = lengthen(&mut alone, &problem, shortest.clone(), 1 << 22);
        assert!((steps(&shortest) + 1..=longest).contains(&best), "{best} of {longest}");
        (large, reached) = (large + 1, reached + u32::from(best == longest));
    }
    assert!(large >= 10 && reached >= 5, "{reached} of {large}");
}

/// Calls `each` with the edges of every way from `here` to `door` that enters no junction twice.
fn each_way(net: &Net, here: Junction, door: Junction, used: &mut [bool], each: &mut impl FnMut(&[bool])) {
    if here == door {
        return each(used);
    }
    for (edge, next) in net.exits(here) {
        if !net.exits(next).any(|(edge, _)| used[edge]) {
            used[edge] = true;
            each_way(net, next, door, used, each);
            used[edge] = false;
        }
    }
}

#[test]
fn shrinking_pockets_keeps_the_longest_route_and_invents_none() {
    let (budget, mut shrunk, mut with_pockets) = (&mut Budget::default(), 0, 0);
    for posed in problems(42, 3000).filter(|posed| !posed.problem.has_side_rules()) {
        let (problem, mut longest) = (&posed.problem, 0);
        let net = Net::new(problem, budget).unwrap();
        let [Some(start), Some(door)] = net.sole else { continue };
        each_way(&net, start, door, &mut vec![false; net.edges.len()], &mut |used| {
            let is_missed = |junction: Junction| {
                net.junctions[junction].role.is(Role::REQUIRED)
                    && !net.exits(junction).any(|(edge, _)| used[edge])
            };
            if !net.junction_ids().any(is_missed) {
                let way = RouteAndLoops::new(&net, used.to_vec(), [start, door], budget).unwrap();
                let steps = posed.checked(&way.route(&net, problem, budget).unwrap());
                assert_eq!(way.steps(&net, budget), Ok(steps), "{}", posed.sample);
                longest = steps.max(longest);
            }
        });
        assert_eq!(longest, posed.longest(), "{}", posed.sample);
        shrunk += u32::from(net.junctions.len() < Skeleton::new(problem, budget).unwrap().len());
        with_pockets += u32::from(net.junctions.iter().any(|junction| junction.pocket.exists()));
    }
    assert!(shrunk > 300 && with_pockets > 100, "{shrunk} and {with_pockets}");
}

#[test]
fn a_patched_cover_of_a_net_is_a_route_and_mostly_the_longest() {
    let (budget, mut tries, mut hits) = (&mut Budget::default(), 0, 0);
    for posed in problems(44, 2000).filter(|posed| !posed.problem.has_side_rules() && posed.longest() > 0) {
        let (problem, net) = (&posed.problem, &Net::new(&posed.problem, budget).unwrap());
        let mut search = BranchAndBound::new(net, Factor::new(net, budget).unwrap(), budget).unwrap();
        let Outcome::Found(cover) = search.largest_cover(net, Quota::ENDLESS, budget).unwrap() else {
            panic!()
        };
        if cover.ends[0] != cover.ends[1] {
            let route = patch_net(net, cover, budget).unwrap().route(net, problem, budget).unwrap();
            let is_route = problem.accepts(&route, budget).unwrap();
            assert!(is_route || problem.required() > 2 || problem.fixed_ends().is_none(), "{}", posed.sample);
            (tries, hits) =
                (tries + 1, hits + u32::from(is_route && posed.checked(&route) == posed.longest()));
        }
    }
    assert!(tries > 300 && hits > tries * 9 / 10, "{hits} of {tries}");
}
