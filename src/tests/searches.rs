//! Listing every route shows that no pruning rule rejects a part of any.

use std::collections::HashSet;

use super::budget;
use super::samples::{Sample, plain, problems, ruled};
use crate::engines::puzzle::Puzzle;
use crate::engines::{Outcome, bitboard, depth_first};
use crate::problem::{Lengths, steps};

/// All that `next` finds, none of them twice.
fn listed<T: Clone + Eq + std::hash::Hash>(mut next: impl FnMut() -> Outcome<T>) -> Vec<T> {
    let all: Vec<_> =
        std::iter::repeat_with(|| next().settled()).flatten().map_while(|found| found).collect();
    assert_eq!(all.len(), HashSet::<_>::from_iter(&all).len());
    all
}

#[test]
fn the_bitboard_search_lists_and_counts_every_path() {
    for sample in plain(5, 2000) {
        let maze = sample.maze.plain().unwrap();
        let Some(board) = bitboard::Board::new(maze) else { continue };
        for t in (1..sample.census.longest() + 7).filter(|&t| maze.parity_allows(t.into())) {
            if !board.has_room_for(t.into()) {
                assert_eq!(sample.census.count(t), 0);
                continue;
            }
            let mut search = bitboard::Search::new(board, t.into());
            let paths = listed(|| search.advance(7).map(|()| search.cells()));
            assert_eq!(paths.len() as u64, sample.census.count(t), "t={t} {sample}");
            assert!(paths.iter().all(|cells| sample.steps_of(cells) == t));
            assert_eq!(bitboard::Search::new(board, t.into()).count(u32::MAX), Some(paths.len() as u32));
        }
    }
}

#[test]
fn the_general_search_lists_every_route_and_knows_which_it_has() {
    for posed in problems(6, 2500) {
        let problem = &posed.problem;
        let singles = (1..posed.longest() + 4).map(|length| vec![length]);
        for lengths in singles.chain([(1..60).collect(), (2..60).step_by(3).collect()]) {
            let new = || {
                depth_first::Search::new(
                    problem,
                    Lengths::of(lengths.iter().copied()).unwrap(),
                    &mut budget(),
                )
                .unwrap()
            };
            let next = |search: &mut depth_first::Search| {
                let budget = &mut budget();
                search
                    .advance(problem, budget.work.quota(50), budget)
                    .unwrap()
                    .map(|()| search.route().clone())
            };
            let (mut search, mut again) = (new(), new());
            let routes = listed(|| next(&mut search));
            assert_eq!(
                routes.len() as u64,
                lengths.iter().map(|&length| posed.count(length)).sum::<u64>(),
                "{lengths:?} {}",
                posed.sample
            );
            assert!(routes.iter().all(|route| lengths.contains(&posed.checked(route))));

            let Some(first) = routes.get(routes.len() / 2).filter(|_| routes.len() < 200) else { continue };
            again.begin_with(problem, first, &mut budget()).unwrap();
            let mut passed: Vec<_> = (0..6).filter_map(|_| next(&mut again).settled().flatten()).collect();
            passed.push(first.clone());
            assert!(
                routes.iter().all(|route| again.has_passed(problem, route) == passed.contains(route)),
                "{}",
                posed.sample
            );
            assert_eq!(passed.len() + listed(|| next(&mut again)).len(), routes.len(), "{}", posed.sample);
        }
    }
}

#[test]
fn the_puzzle_search_lists_every_route() {
    let (mut puzzles, mut solutions) = (0, 0);
    for posed in ruled(7, 12_000)
        .filter_map(Sample::posed)
        .filter(|posed| posed.problem.is_fill() && posed.sample.maze.rules().may_touch())
    {
        let problem = &posed.problem;
        let mut puzzle = Puzzle::new(problem, usize::MAX, &mut budget()).unwrap().unwrap();
        let routes = listed(|| {
            let budget = &mut budget();
            puzzle.advance(problem, budget.work.quota(2000), budget).unwrap()
        });
        assert_eq!(routes.len() as u64, posed.count(problem.len() as u32 - 1), "{}", posed.sample);
        assert!(routes.iter().all(|route| posed.checked(route) == steps(route)));
        (puzzles, solutions) = (puzzles + 1, solutions + routes.len());
    }
    assert!(puzzles > 400 && solutions > puzzles + 200, "{puzzles} and {solutions}");
}
