use std::collections::HashSet;

use super::*;
use crate::engines::cover::Cover;
use crate::engines::sweep::{Allowance, Counts, Longest, Plan, Times};
use crate::engines::walk::{self, Schedule};
use crate::engines::{Outcome, backtrack, bitboard};
use crate::graph::steps;
use crate::links::Links;

fn times_to_try(maze: &Maze, census: &Census) -> impl Iterator<Item = u32> {
    (1..census.longest() + 7).filter(|&t| maze.parity_allows(t.into()))
}

/// Listing every path shows that no pruning rule rejects a prefix of any.
fn assert_lists_all(maze: &Maze, census: &Census, t: u32, mut next: impl FnMut() -> Outcome<Path>) {
    let mut paths = HashSet::new();
    loop {
        match next() {
            Outcome::Found(path) => assert!(checked(maze, &path) == t && paths.insert(path), "t={t}\n{maze}"),
            Outcome::Exhausted => return assert_eq!(paths.len() as u64, census.count(t), "t={t}\n{maze}"),
            Outcome::NotYet => {}
        }
    }
}

#[test]
fn the_bitboard_search_lists_every_path() {
    for (maze, census) in samples(5, 2000) {
        let Some(board) = bitboard::Board::new(&maze) else { continue };
        for t in times_to_try(&maze, &census) {
            let mut search = board.has_room_for(t.into()).then(|| bitboard::Search::new(board, t.into()));
            assert_lists_all(&maze, &census, t, || {
                search.as_mut().map_or(Outcome::Exhausted, |s| s.advance(7).map(|()| s.path()))
            });
        }
    }
}

#[test]
fn the_general_search_lists_every_path() {
    for (maze, census) in samples(6, 1500) {
        let graph = Graph::new(&maze, u64::MAX, &mut budget()).unwrap();
        for t in times_to_try(&maze, &census) {
            let mut search = backtrack::Search::new(&graph, t, &mut budget()).unwrap();
            assert_lists_all(&maze, &census, t, || {
                search
                    .advance(&graph, 50, &mut budget())
                    .unwrap()
                    .map(|()| graph.path(search.route().clone()))
            });
        }
    }
}

fn up_to(steps: u32) -> Allowance {
    Allowance { steps, work: u64::MAX, bytes: usize::MAX, reports: false }
}

#[test]
fn the_sweep_counts_and_traces_every_length() {
    let mut random = Random::new(7);
    for (maze, census, graph, _) in blocks(7, 2000) {
        let mut plan = Plan::new(&graph, 0, &mut random, &mut budget()).unwrap();
        if random.below(2) == 0 {
            plan = Plan::by_beam(&graph, &mut random);
        }
        if random.below(3) == 0 {
            plan.use_sparse_states();
        }
        let (longest, route) =
            plan.trace::<Longest>(&graph, up_to(u32::MAX), |&t| Some(t), &mut budget()).unwrap();
        assert_eq!([longest, checked(&maze, &graph.path(route.unwrap()))], [census.longest(); 2], "{maze}");
        assert!(
            plan.tally::<Times>(up_to(u32::MAX), &mut budget()).unwrap().iter().eq(census.times()),
            "{maze}"
        );
        for t in census.times() {
            let counts = plan.tally::<Counts>(up_to(t), &mut budget()).unwrap();
            let expected = census.counts.range(..=t).map(|(&t, &count)| (t, count.into()));
            assert!(counts.into_iter().filter(|count| count.0 <= t).eq(expected), "t={t}\n{maze}");
            let (_, route) = plan.trace::<Times>(&graph, up_to(t), |_| Some(t), &mut budget()).unwrap();
            assert_eq!(checked(&maze, &graph.path(route.unwrap())), t);
        }
    }
}

/// The longest route by the cover search alone, asked first for `need` steps.
fn longest_by_cover(maze: &Maze, graph: &Graph, need: u32) -> u32 {
    let mut cover =
        Cover::new(graph, &Links::along(graph, &[], &mut budget()).unwrap(), &mut budget()).unwrap();
    let mut best = 0;
    cover.need = need;
    loop {
        match cover.advance(graph, best, 5000, usize::MAX, &mut budget()).unwrap() {
            Outcome::Found(route) => best = checked(maze, &graph.path(route)),
            Outcome::Exhausted => return best,
            Outcome::NotYet => {}
        }
        assert!(cover.at_most >= best, "{maze}");
        cover.need = cover.need.max(best + 2 - (best + need) % 2);
    }
}

#[test]
fn the_cover_search_proves_the_longest_route() {
    for (maze, census, graph, shortest) in blocks(8, 4000) {
        for need in [steps(&shortest), census.longest()] {
            assert_eq!(longest_by_cover(&maze, &graph, need), census.longest(), "{maze}");
        }
    }
}

/// Beyond brute force, where loops resist and clauses are learned, two engines that share nothing must agree.
#[test]
fn the_cover_search_agrees_with_the_sweep() {
    let mut random = Random::new(9);
    for _ in 0..250 {
        let walls = 20 + random.below(12);
        let maze = read(&random_grid(&mut random, 12, 20, walls));
        for block in chain(&maze).into_iter().flat_map(|chain| chain.blocks) {
            let graph = &block.graph;
            let alone = block_alone(&maze, graph);
            let longest =
                Plan::by_beam(graph, &mut random).tally::<Longest>(up_to(u32::MAX), &mut budget()).unwrap();
            assert_eq!(longest_by_cover(&alone, graph, steps(&block.shortest)), longest, "{alone}");
        }
    }
}

#[test]
fn local_search_makes_only_real_paths_and_finds_most() {
    let (mut random, mut hits, mut tries) = (Random::new(10), 0, 0);
    for (maze, census, graph, mut route) in blocks(10, 1000) {
        for target in census.times().into_iter().chain(census.times().into_iter().rev()) {
            route = walk::fit(&graph, &route, target, &mut budget()).unwrap();
            checked(&maze, &graph.path(route.clone()));
            let schedule = Schedule { target, heat: 2.0, work: 20_000, wander: tries % 2 == 0 };
            route = walk::anneal(&graph, &route, schedule, &mut random, &mut budget()).unwrap();
            hits += u32::from(checked(&maze, &graph.path(route.clone())) == target);
            tries += 1;
        }
    }
    assert!(hits > tries * 9 / 10, "{hits} of {tries}");
}
