use std::collections::BTreeSet;

use super::budget;
use super::samples::{Sample, from_grids, mixed, plain, problems, ruled, tile_grid};
use crate::bounds::chain::{Block, Chain};
use crate::bounds::counting::possible_lengths;
use crate::bounds::dead_ends::DeadEnds;
use crate::bounds::flow::maximum_flow;
use crate::bounds::residues::Residues;
use crate::problem::{Lengths, Problem, Route, Vertex, steps};

#[test]
fn under_ends_and_barriers_the_chain_is_exactly_the_cells_on_paths() {
    for sample in plain(1, 2000).chain(ruled(1, 3000)) {
        let spec = &sample.spec;
        if spec.via.len() + spec.at.len() + spec.visit.len() + spec.one_way.len() + spec.clearance > 0
            || spec.no_touching
        {
            continue;
        }
        let chain = Chain::new(&sample.maze, u64::MAX, &mut budget()).unwrap();
        let cells: BTreeSet<_> =
            chain.iter().flat_map(Chain::cells).map(|cell| sample.maze.floor.position(cell)).collect();
        assert!(cells.iter().eq(sample.census.shortest_through.keys()), "{sample}");
        assert_eq!(
            chain.map(|chain| sample.steps_of(&chain.spine)),
            sample.census.times().first().copied(),
            "{sample}"
        );
    }
}

#[test]
fn a_chain_for_few_steps_and_its_counts_keep_every_such_path() {
    for sample in mixed(2, 3000) {
        for t in sample.census.times() {
            let chain = Chain::new(&sample.maze, t.into(), &mut budget()).unwrap().unwrap();
            let kept: BTreeSet<_> = chain.cells().map(|cell| sample.maze.floor.position(cell)).collect();
            assert!(
                sample.census.shortest_through.iter().all(|(cell, &steps)| steps > t || kept.contains(cell)),
                "{sample}"
            );
            let possible = chain.blocks.iter().map(|block| possible_lengths(block, &mut budget()).unwrap());
            let sums = possible.fold(Lengths::sole(chain.fixed_steps()), |sums, more| {
                sums.plus(&more, &mut budget()).unwrap()
            });
            assert!(sums.contains(t), "t={t} {sample}");
        }
    }
}

#[test]
fn a_path_is_its_routes_joined() {
    for sample in mixed(3, 1500).filter(|sample| sample.census.longest() > 0) {
        let chain = Chain::new(&sample.maze, u64::MAX, &mut budget()).unwrap().unwrap();
        let spots = sample.census.witness.iter().map(|&(row, col)| (row as i64, col as i64));
        let cells: Vec<_> = spots.filter_map(|spot| sample.maze.floor.cell(spot)).collect();
        let part_in =
            |block: &Block| cells.iter().filter_map(|&cell| block.problem.vertex_at(cell)).collect();
        let routes: Vec<Route> = chain.blocks.iter().map(part_in).collect();
        assert!(
            chain
                .blocks
                .iter()
                .zip(&routes)
                .all(|(block, route)| block.problem.accepts(route, &mut budget()).unwrap()),
            "{sample}"
        );
        assert_eq!(chain.join(routes.iter()).unwrap(), cells, "{sample}");
        assert_eq!(routes.iter().map(|route| steps(route)).sum::<u32>() + chain.fixed_steps(), steps(&cells));
    }
}

/// The most of `edges` that can be chosen, by trying every set.
fn most_edges(edges: &[(Vertex, Vertex)], room: &mut [u8]) -> u32 {
    let [(one, other), rest @ ..] = edges else { return 0 };
    let without = most_edges(rest, room);
    if room[*one] == 0 || room[*other] == 0 {
        return without;
    }
    (room[*one], room[*other]) = (room[*one] - 1, room[*other] - 1);
    let with = 1 + most_edges(rest, room);
    (room[*one], room[*other]) = (room[*one] + 1, room[*other] + 1);
    with.max(without)
}

fn edges_of(problem: &Problem) -> Vec<(Vertex, Vertex)> {
    problem
        .vertices()
        .flat_map(|one| problem.neighbours(one).map(move |other| (one, other)))
        .filter(|(one, other)| one < other)
        .collect()
}

#[test]
fn the_flow_is_the_largest_and_never_below_the_longest_route() {
    let mut compared = 0;
    for posed in problems(3, 2500) {
        let problem = &posed.problem;
        let (_, flow) = maximum_flow(problem, &mut budget()).unwrap().unwrap();
        assert!(flow >= posed.longest(), "{}", posed.sample);
        let edges = edges_of(problem);
        if edges.len() <= 18 {
            let mut room: Vec<_> =
                problem.vertices().map(|vertex| if problem.is_sole_end(vertex) { 1 } else { 2 }).collect();
            assert_eq!(flow, most_edges(&edges, &mut room), "{}", posed.sample);
            compared += u32::from(flow > posed.longest());
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn residues_allow_every_length_and_often_little_else() {
    let mut telling = 0;
    let tiles = [false, true].map(|has_rules| from_grids(6, 1500, tile_grid, has_rules));
    for posed in tiles.into_iter().flatten().chain(mixed(6, 2000)).filter_map(Sample::posed) {
        let Some(residues) = Residues::of(&posed.problem, &mut budget()).unwrap() else { continue };
        assert!(
            posed.lengths().into_iter().all(|length| residues.allows(length.into())),
            "{residues:?} {}",
            posed.sample
        );
        telling += u32::from(2 * residues.remainders.len() < residues.modulus as usize);
    }
    assert!(telling > 500, "{telling}");
}

#[test]
fn dead_ends_allow_the_order_of_every_route_and_often_forbid_another() {
    let mut telling = 0;
    for posed in problems(7, 3000) {
        let Some(dead_ends) = DeadEnds::new(&posed.problem, &mut budget()).unwrap() else { continue };
        let mut forbids = false;
        for route in posed.routes().iter().take(200) {
            for (step, &earlier) in route.iter().enumerate() {
                assert!(
                    route[step..].iter().all(|&later| dead_ends.allows(earlier, later)),
                    "{}",
                    posed.sample
                );
                forbids |= !dead_ends.allows(route[route.len() - 1], earlier);
            }
        }
        telling += u32::from(forbids);
    }
    assert!(telling > 50, "{telling}");
}
