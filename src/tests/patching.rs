use super::budget;
use super::samples::{problems, random_grid, read};
use crate::base::random::Random;
use crate::bounds::chain::Chain;
use crate::bounds::flow::Flow;
use crate::engines::cover::patch;
use crate::problem::{Lattice, Problem, Role, Route, pose, steps};

/// The patched route, and the edges of the flow that it came of.
fn patched(problem: &Problem, random: &mut Random) -> (Option<Route>, u32) {
    let lattice = &Lattice::new(problem, &mut budget()).unwrap().unwrap();
    let ends = problem.fixed_ends().unwrap().map(|end| lattice.sites()[end]);
    let mut flow = Flow::rough(lattice, ends.map(Some), &mut budget()).unwrap();
    flow.maximise(lattice, &mut budget()).unwrap();
    (patch(problem, lattice, flow.links, ends, random, &mut budget()).unwrap(), flow.edges)
}

#[test]
fn patching_makes_only_real_routes_and_mostly_the_longest() {
    let (mut random, mut tries, mut hits) = (Random::new(60), 0, 0);
    for posed in problems(60, 4000)
        .filter(|posed| !posed.problem.has_side_rules() && posed.problem.fixed_ends().is_some())
    {
        let length = patched(&posed.problem, &mut random).0.map_or(0, |route| posed.checked(&route));
        (tries, hits) = (tries + 1, hits + u32::from(length == posed.longest()));
    }
    assert!(tries > 1000 && hits > tries * 9 / 10, "{hits} of {tries}");
}

#[test]
fn among_scattered_walls_patching_loses_little_of_the_flow() {
    let (mut random, mut compared) = (Random::new(61), 0);
    for _ in 0..8 {
        let chain =
            Chain::new(&read(&random_grid(&mut random, 90, 90, 10)), u64::MAX, &mut budget()).unwrap();
        for block in chain.iter().flat_map(|chain| &chain.blocks).filter(|block| block.problem.len() > 5000) {
            let (route, edges) = patched(&block.problem, &mut random);
            assert!(block.problem.accepts(route.as_ref().unwrap(), &mut budget()).unwrap());
            assert!(steps(&route.unwrap()) > edges - edges / 200);
            compared += 1;
        }
    }
    assert!(compared > 4);
}

/// The path round a spanning tree of the tiles is such a route, since its ends lie side by side in a corner.
#[test]
fn patching_fills_any_connected_map_of_two_by_two_tiles() {
    let (mut random, mut filled) = (Random::new(62), 0);
    for walls in (0..40).step_by(2) {
        let mut row =
            |_| (0..30).map(|_| if random.below(100) < walls { "XX" } else { ".." }).collect::<String>();
        let rows: Vec<_> = (0..30).map(&mut row).collect();
        let mut rows: Vec<_> = rows.into_iter().flat_map(|row| [row.clone(), row]).collect();
        rows[0].replace_range(..2, "SD");
        rows[1].replace_range(..2, "..");
        let chain = Chain::new(&read(&rows.join("\n")), u64::MAX, &mut budget()).unwrap().unwrap();
        let block = &chain.blocks[0].problem;
        let roles = block.vertices().map(|vertex| block.role(vertex) | Role::REQUIRED).collect();
        let graph = block.graph.part(|_| true, &mut budget()).unwrap().0;
        let problem = &Problem::new(graph, roles, Default::default(), &mut budget()).unwrap().unwrap();
        assert_eq!(patched(problem, &mut random).0.map(|route| route.len()), Some(problem.len()), "{walls}");
        filled += problem.len();
    }
    assert!(filled > 30_000, "{filled}");
}

#[test]
fn a_thin_ring_round_a_large_wall_has_no_lattice() {
    let grid = format!("S{0}\n{1}{0}D", ".".repeat(4095), format!(".{}.\n", "X".repeat(4094)).repeat(4094));
    let problem = pose(&read(&grid), u64::MAX, &mut budget()).unwrap().unwrap();
    assert!(Lattice::new(&problem, &mut budget()).unwrap().is_none());
}
