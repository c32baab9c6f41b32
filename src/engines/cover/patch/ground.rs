//! What patching works on: a lattice, or a net with its corridors contracted.

use crate::base::Stop;
use crate::base::id::Id;
use crate::base::tables::collected;
use crate::engines::cover::net::Net;
use crate::maze::Direction;
use crate::problem::skeleton::Junction;
use crate::problem::{Lattice, Role, Site, Terrain};

/// An edge, by one of its sites and its arm there. On a lattice an arm is a direction.
pub(super) type Arm = (Site, Direction);

pub(super) trait Ground {
    /// How many steps further a trail would go to save one.
    const THRIFT: i32;

    fn size(&self) -> usize;
    /// As a set.
    fn arms(&self, site: Site) -> u8;
    /// The same edge from its other end.
    fn across(&self, arm: Arm) -> Arm;
    /// Twice the edge's steps, since a share of a pocket can be half a step.
    fn half_steps(&self, arm: Arm) -> i32;
    fn is_required(&self, site: Site) -> bool;

    /// The edges of the square that has an edge and the next arm clockwise: that edge, the opposite one, and the
    /// other two.
    fn square(&self, _arm: Arm) -> Option<[Arm; 4]> {
        None
    }
}

impl Ground for Lattice {
    const THRIFT: i32 = 8;

    fn size(&self) -> usize {
        Terrain::size(self)
    }

    #[inline]
    fn arms(&self, site: Site) -> u8 {
        self.edges(site)
    }

    #[inline]
    fn across(&self, (site, way): Arm) -> Arm {
        (self.step(site, way), way.reversed())
    }

    #[inline]
    fn half_steps(&self, _: Arm) -> i32 {
        2
    }

    #[inline]
    fn is_required(&self, site: Site) -> bool {
        self.role(site).is(Role::REQUIRED)
    }

    #[inline]
    fn square(&self, (site, ahead): Arm) -> Option<[Arm; 4]> {
        let aside = ahead.turned(1);
        let (beside, next) = (self.step(site, aside), self.step(site, ahead));
        let has = |site, way: Direction| self.edges(site) & way.bit() != 0;
        (has(site, ahead) & has(site, aside) & has(beside, ahead) & has(next, aside)).then_some([
            (site, ahead),
            (beside, ahead),
            (site, aside),
            (next, aside),
        ])
    }
}

/// A site for each junction. The steps through a pocket are shared out among its three edges.
pub(super) struct Contracted(Vec<Entry>);

struct Entry {
    /// Each arm's other end, and its half steps.
    across: [(Arm, i32); 4],
    arms: u8,
    is_required: bool,
}

impl Contracted {
    pub fn new(net: &Net) -> Result<Self, Stop> {
        let share = |junction: Junction, arm: usize| {
            net.junctions[junction].pocket.if_any().map_or(0, |pocket| {
                let ways = net.pockets[pocket].map(|way| way.steps as i32);
                ways.iter().sum::<i32>() - 2 * ways[arm]
            })
        };
        let site = |junction: Junction| {
            let (entry, mut arms, mut set) =
                (&net.junctions[junction], [((Site(0), Direction::UP), 0); 4], 0);
            for (arm, &edge) in entry.arms.iter().enumerate().filter(|(_, edge)| edge.exists()) {
                let next = net.across(edge, junction);
                let back = net.junctions[next].arms.iter().position(|&other| other == edge).unwrap_or(0);
                let half_steps = 2 * net.steps(edge) as i32 + share(junction, arm) + share(next, back);
                (arms[arm], set) = (((Site(next.0), Direction::nth(back)), half_steps), set | 1 << arm);
            }
            Entry { across: arms, arms: set, is_required: entry.role.is(Role::REQUIRED) }
        };
        collected(net.junction_ids().map(site)).map(Self)
    }
}

impl Ground for Contracted {
    const THRIFT: i32 = 3;

    fn size(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn arms(&self, site: Site) -> u8 {
        self.0[site].arms
    }

    #[inline]
    fn across(&self, (site, way): Arm) -> Arm {
        self.0[site].across[way.index()].0
    }

    #[inline]
    fn half_steps(&self, (site, way): Arm) -> i32 {
        self.0[site].across[way.index()].1
    }

    #[inline]
    fn is_required(&self, site: Site) -> bool {
        self.0[site].is_required
    }
}
