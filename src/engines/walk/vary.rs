//! Another path of the same length that looks different.
//!
//! A thin route is sent through random waypoints until it has most of the length, and random detours add
//! the rest. A route so long that this falls short fills its maze anyway, and is stirred in place instead.

use super::anneal::{Schedule, anneal, anneal_bytes};
use super::detours::grow;
use super::router::Router;
use crate::bounds::blocks::Chain;
use crate::budget::copied;
use crate::graph::{Graph, Route, steps};
use crate::random::Random;
use crate::{Budget, Path, Stop};

/// `chain` is the graph's, and `path` lies in it.
pub(crate) fn vary(
    graph: &Graph,
    chain: &Chain,
    path: Path,
    seed: u64,
    budget: &mut Budget,
) -> Result<Path, Stop> {
    const ATTEMPTS: usize = 12;
    let (t, mut random) = (path.steps() as u32, Random::new(seed));
    let shortest = graph.route_from(&chain.spine.cells, budget)?;
    let until = budget.after(1 << 23);
    let mut path = path;
    for _ in 0..ATTEMPTS {
        let thin = meander(graph, &shortest, t, &mut random, budget)?;
        let route = grow(graph, &thin, t, Some(&mut random), budget)?;
        if steps(&route) == t {
            path = graph.path(route);
            break;
        } else if budget.spent() > until {
            break;
        }
    }
    let mut routes = chain.split(&path, budget)?;
    for (block, route) in chain.blocks.iter().zip(&mut routes) {
        if !budget.has_room(anneal_bytes(&block.graph)) {
            continue;
        }
        let work = (1200 * block.graph.len() as u64).min(8 * block.graph.len() as u64 + (1 << 22));
        let schedule = Schedule { target: steps(route), heat: 0.6, work, wander: true };
        *route = anneal(&block.graph, route, schedule, &mut random, budget)?;
    }
    chain.join(routes.iter())
}

/// A random thin route of at most `t` steps, and usually most of them.
fn meander(
    graph: &Graph,
    shortest: &Route,
    t: u32,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let changes = 150 + t / 4;
    let mut router = Router::new(graph, budget)?;
    let mut route = copied(shortest)?;
    let until = budget.after((1 << 22) + 16 * graph.len() as u64);
    for _ in 0..changes {
        if budget.spent() > until {
            break;
        }
        let acceptable = steps(&route).min(t - t / 8)..=t;
        route = router
            .reroute(&route, random, budget)?
            .filter(|new| acceptable.contains(&steps(new)))
            .unwrap_or(route);
    }
    Ok(route)
}
