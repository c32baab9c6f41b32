//! Parity, taken further. Where corridors come in regular lengths, as in a maze of tiles, all routes leave
//! the same few remainders when divided by 4, 6 or more.
//!
//! Give each junction its distance `d` from one of them, and let `m` divide `2 d(u)` for every junction, and
//! `w + d(u) + d(v)` for every corridor of `w` steps between two junctions. Then any way from junction `u` to junction `v`
//! has `d(u) + d(v)` steps, modulo `m`. A route adds only the steps between each end and a junction beside it.

use num_integer::gcd;

use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::skeleton::corridor;
use crate::problem::{End, FAR, Problem, Role, Vertex, distances};

/// With more candidates for an end, there is hardly a remainder that none of them gives.
const MOST_ENDS: usize = 32;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Residues {
    /// 0 stands for no division at all.
    pub modulus: u32,
    /// Ascending.
    pub remainders: Vec<u32>,
}

impl Residues {
    pub fn new(modulus: u32, lengths: impl IntoIterator<Item = u32>) -> Result<Self, Stop> {
        let mut remainders =
            collected(lengths.into_iter().map(|length| length.checked_rem(modulus).unwrap_or(length)))?;
        remainders.sort_unstable();
        remainders.dedup();
        Ok(Self { modulus, remainders })
    }

    /// What the problem's routes can leave. `None` if there is no more to say than parity does.
    pub fn of(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let is_junction = |vertex| problem.degree(vertex) > 2;
        let mut junctions = problem.vertices().filter(|&vertex| is_junction(vertex));
        let has_many = |end| problem.ends(end).nth(MOST_ENDS).is_some();
        if junctions.clone().any(|junction| problem.neighbours(junction).any(is_junction))
            || End::BOTH.into_iter().any(has_many)
        {
            return Ok(None);
        }
        let depths = distances(&problem.graph, junctions.clone().next(), budget)?;
        let depth = |junction: Vertex| if depths[junction] == FAR { 0 } else { depths[junction] };
        let onward = |from| {
            problem.exits(from).map(move |(way, _)| corridor(problem, from, way, |_| false).zip(1u32..))
        };
        let mut modulus = 0;
        for junction in &mut junctions {
            modulus = gcd(modulus, 2 * depth(junction));
            for ((_, other), steps) in onward(junction).filter_map(Iterator::last) {
                budget.spend(8 + 2 * steps as usize)?;
                if other != junction && is_junction(other) {
                    modulus = gcd(modulus, steps + depth(junction) + depth(other));
                }
            }
        }
        if modulus == 2 {
            return Ok(None);
        }
        // Routes that meet no junction, and what each end adds to the others.
        let (mut lengths, mut offsets) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (end, vertex) in
            End::BOTH.into_iter().flat_map(|end| problem.ends(end).map(move |vertex| (end, vertex)))
        {
            if is_junction(vertex) {
                offsets[end as usize].try_push(depth(vertex))?;
                continue;
            }
            for ((_, reached), steps) in onward(vertex).flatten() {
                budget.spend(2)?;
                if is_junction(reached) {
                    offsets[end as usize].try_push(steps + depth(reached))?;
                } else if end == End::Start && reached != vertex && problem.role(reached).is(Role::DOOR) {
                    lengths.try_push(steps)?;
                }
            }
        }
        lengths.try_extend(
            offsets[0].iter().flat_map(|start| offsets[1].iter().map(move |door| start + door)),
        )?;
        if modulus == 0 {
            modulus = lengths.iter().fold(0, |modulus, length| gcd(modulus, length.abs_diff(lengths[0])));
        }
        Self::new(modulus, lengths).map(Some)
    }

    pub fn remainder(&self, length: u64) -> u64 {
        length.checked_rem(self.modulus.into()).unwrap_or(length)
    }

    pub fn allows(&self, length: u64) -> bool {
        u32::try_from(self.remainder(length)).is_ok_and(|left| self.remainders.binary_search(&left).is_ok())
    }

    /// Of a route from each.
    pub fn plus(&self, other: &Self) -> Result<Self, Stop> {
        let sums = self.remainders.iter().flat_map(|one| other.remainders.iter().map(move |more| one + more));
        Self::new(gcd(self.modulus, other.modulus), sums)
    }
}
