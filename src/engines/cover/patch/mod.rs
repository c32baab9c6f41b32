//! Patching makes one route of a cover, in time close to linear, and loses few of its steps.
//!
//! A flow may have loose sites, which have one link. Each is first joined to a near one by an alternating trail.
//! Squares then splice nearly all the loops at no loss, with a union-find to tell which are joined already.
//! Each loop that is left is merged by the best of some short trails, or else left out.
//!
//! The scheme is Karp's patching heuristic for the travelling salesman, with trails as in Lin and Kernighan's. It
//! keeps the ends. It tries to keep every required site, and its caller must check that it has.

mod ground;
mod loops;
mod merge;
mod trail;

use super::net::Net;
use super::splice::RouteAndLoops;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::skeleton::Junction;
use crate::problem::{Lattice, Links, Problem, Role, Route, Site};
use ground::{Contracted, Ground};
use loops::Loops;
use merge::Merger;
use trail::TrailSearch;

/// Of splicing and merging. A loop with no required site is given up long before.
const MOST_ROUNDS: u32 = 16;

/// The route that comes of links with at most two at a site, and one at each of two different ends. `None` if it
/// breaks a rule.
pub(crate) fn patch(
    problem: &Problem,
    lattice: &Lattice,
    links: Links<Site>,
    ends: [Site; 2],
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let links = patched(Loops { ground: lattice, links, ends }, random, budget)?;
    let route = lattice.route(&links, ends[0], budget)?;
    let required = route.iter().filter(|&&vertex| problem.role(vertex).is(Role::REQUIRED));
    let reaches_door = route.last().is_some_and(|&last| lattice.sites()[last] == ends[1]);
    Ok((reaches_door && (problem.is_plain() || required.count() == problem.required() as usize))
        .then_some(route))
}

/// The same for a cover of a net. Some loops may be left beside the route.
pub(super) fn patch_net(net: &Net, cover: RouteAndLoops, budget: &mut Budget) -> Result<RouteAndLoops, Stop> {
    let arms_of = |junction: Junction| {
        let arms = Direction::ALL.into_iter().zip(net.junctions[junction].arms);
        arms.filter(|(_, edge)| edge.exists()).map(move |(way, edge)| (Site(junction.0), way, edge))
    };
    let (ground, mut links) = (&Contracted::new(net)?, Links::none(net.junctions.len(), budget)?);
    let (arms, mut used) = (|| net.junction_ids().flat_map(arms_of), cover.used);
    arms().filter(|arm| used[arm.2]).for_each(|(site, way, _)| links.toggle_at(site, way.bit()));
    let loops = Loops { ground, links, ends: cover.ends.map(|end| Site(end.0)) };
    let links = patched(loops, &mut Random::new(0), budget)?;
    arms().for_each(|(site, way, edge)| used[edge] = links.has(site, way));
    RouteAndLoops::new(net, used, cover.ends, budget)
}

fn patched<G: Ground>(
    mut loops: Loops<G>,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Links<Site>, Stop> {
    let sites = loops.ground.size();
    let (mut search, mut merger) = (TrailSearch::new(sites, budget)?, Merger::new(sites, budget)?);
    if !join_loose_sites(&mut loops, &mut search, budget)? {
        return Ok(loops.links);
    }
    for round in 0..MOST_ROUNDS {
        let (mut left, mut has_tried) = (loops.splice(budget)?, false);
        // The largest stays as it is, and the others come to it.
        left.pop();
        for entry in left {
            has_tried |= merger.merge(&mut loops, entry, round, &mut search, random, budget)?;
        }
        if !has_tried {
            break;
        }
    }
    Ok(loops.links)
}

/// Returns false if some site stays loose. Near pairs go first, so that no long trail parts one of them.
fn join_loose_sites<G: Ground>(
    loops: &mut Loops<G>,
    search: &mut TrailSearch,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let mut loose = collected(Site::first(loops.ground.size()).filter(|&site| loops.is_loose(site)))?;
    let mut trail = Vec::new();
    for most in [32, usize::MAX, usize::MAX] {
        // A search that fails can take in every site, and a few of those are enough.
        let mut failures = 0;
        for &site in &loose {
            if loops.is_loose(site) && failures < 16 {
                trail.clear();
                search.begin(loops, site, 0, None)?;
                let has_failed = search.toggle_next(loops, most, &mut trail, budget)?.is_none();
                failures += u32::from(has_failed && search.nodes() > 1 << 10);
            }
        }
        loose.retain(|&site| loops.is_loose(site));
    }
    Ok(loose.is_empty())
}
