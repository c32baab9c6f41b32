//! The order of the methods, and each one's share of the work.
//!
//! Methods take turns in rounds, and each round doubles their allowance. So the method that suits a block wins
//! within a small factor of its time alone, and nobody has to know beforehand which one that is.

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Round(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Legs,
    Detours,
    Rope,
    Road,
    Residues,
    Flow,
    Puzzle,
    Anneal,
    Ranked,
    Sweep,
    Cover,
    Backtrack,
    CountByPuzzle,
    CountBySweep,
    CountByBacktrack,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    /// Finds routes, or rules lengths out.
    Decide,
    Count,
}

pub(super) struct Share {
    pub method: Method,
    pub name: &'static str,
    pub job: Job,
    /// Work for each vertex in the first round, on a small block and on a large one.
    work: [u64; 2],
}

/// On a block this large the exact methods take seconds to begin.
const LARGE: usize = 1 << 14;

/// On a block this small the routing methods soon find what they can, and a NO is within reach of the others.
const SMALL: usize = 256;

/// For a method that always runs to its end.
const WHOLE: [u64; 2] = [0; 2];

const fn share(method: Method, name: &'static str, job: Job, work: [u64; 2]) -> Share {
    Share { method, name, job, work }
}

pub(super) const SHARES: [Share; 15] = [
    share(Method::Detours, "detours", Job::Decide, WHOLE),
    share(Method::Legs, "legs", Job::Decide, [256, 256]),
    share(Method::Residues, "residues", Job::Decide, WHOLE),
    share(Method::Puzzle, "puzzle", Job::Decide, [16384, 16384]),
    share(Method::CountByPuzzle, "count by puzzle", Job::Count, [16384, 16384]),
    share(Method::Rope, "rope", Job::Decide, [64, 64]),
    share(Method::Road, "rope, for roads and pins", Job::Decide, [2048, 2048]),
    share(Method::Flow, "flow", Job::Decide, WHOLE),
    share(Method::Anneal, "annealing", Job::Decide, [128, 32]),
    share(Method::Ranked, "ranked sweep", Job::Decide, [4096, 0]),
    share(Method::Sweep, "sweep", Job::Decide, [1024, 1024]),
    share(Method::Cover, "cover", Job::Decide, [1024, 2048]),
    share(Method::Backtrack, "depth-first", Job::Decide, [16, 16]),
    share(Method::CountBySweep, "count by sweep", Job::Count, [4096, 4096]),
    share(Method::CountByBacktrack, "count depth-first", Job::Count, [64, 16]),
];

/// The least work for each vertex that annealing gets for a length within 3% of a route in hand, which it
/// mostly reaches before the cover search has begun.
pub(super) const NEAR_ANNEALING: u64 = 256;

/// Parts of the sweep's share: for finding a cheaper order, and for a sweep whose cost cannot be foreseen.
pub(super) const PLANNING_PART: u64 = 8;
pub(super) const GAMBLING_PART: u64 = 8;
/// How many times its share a sweep may use that was foreseen to fit it.
pub(super) const SWEEP_OVERRUN: u64 = 4;
/// And a ranked sweep that counts.
pub(super) const RANKED_OVERRUN: u64 = 256;

impl Share {
    pub fn work(&self, round: Round, vertices: usize) -> u64 {
        let is_routing = matches!(self.method, Method::Legs | Method::Rope | Method::Road);
        let doublings = if is_routing && vertices < SMALL { round.0 / 2 } else { round.0 };
        (self.work[usize::from(vertices >= LARGE)] * vertices as u64) << doublings.min(22)
    }
}
