//! The longest route between free ends, over the tree of biconnected blocks.
//!
//! A route crosses the blocks along one path of that tree. Given the longest way across each block between the
//! vertices that join it to others, dynamic programming finds the best path in linear time. Until such a way has
//! been searched for, its block's colour counts stand in for it, so the result is always an upper bound.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::low_points::Tree;
use crate::base::id::{Id, id};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Vertex};

id!(pub(crate) BlockId);

/// The way across one block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Crossing {
    block: BlockId,
    /// Toward the start and toward the door. `NONE` where the route ends in the block, wherever it may.
    ends: [Vertex; 2],
}

/// The most steps that crossings are proved to have, or `None` for one that is impossible.
pub(crate) type Bounds = HashMap<Crossing, Option<u32>>;

/// A required vertex counts for more than any number of steps, so the best path has them all if any does.
const REQUIRED: i64 = 1 << 32;
const IMPOSSIBLE: i64 = i64::MIN / 4;

pub(crate) struct BlockTree {
    /// By block, the vertex by which it hangs from an earlier block, and where its other vertices begin in `members`.
    tops: Vec<Vertex>,
    firsts: Vec<u32>,
    members: Vec<Vertex>,
}

/// The best way down the tree from a vertex to one end of the route.
#[derive(Clone, Copy)]
struct Descent {
    value: i64,
    first: Option<Crossing>,
}

const NO_DESCENT: Descent = Descent { value: IMPOSSIBLE, first: None };

impl BlockTree {
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let tree = Tree::of_every_part(problem, budget)?;
        let (mut blocks, mut tops, mut firsts) =
            (budget.filled(problem.len(), BlockId::NONE)?, Vec::new(), Vec::new());
        for visit in tree.visits.iter().filter(|visit| visit.parent.exists()) {
            budget.spend(2)?;
            let parent = tree.visits[visit.parent].vertex;
            blocks[visit.vertex] =
                if visit.bypasses_parent() { blocks[parent] } else { BlockId::at(tops.len()) };
            if !visit.bypasses_parent() {
                tops.try_push(parent)?;
                firsts.try_push(0)?;
            }
            firsts[blocks[visit.vertex]] += 1;
        }
        firsts.try_push(0)?;
        (1..firsts.len()).for_each(|block| firsts[block] += firsts[block - 1]);
        let mut members = budget.filled(firsts[tops.len()] as usize, Vertex::NONE)?;
        for vertex in problem.vertices().filter(|&vertex| blocks[vertex].exists()) {
            firsts[blocks[vertex]] -= 1;
            members[firsts[blocks[vertex]] as usize] = vertex;
        }
        Ok(Self { tops, firsts, members })
    }

    fn members(&self, block: BlockId) -> &[Vertex] {
        &self.members[self.firsts[block] as usize..self.firsts[block.index() + 1] as usize]
    }

    pub fn largest_block(&self) -> usize {
        BlockId::first(self.tops.len()).map(|block| 1 + self.members(block).len()).max().unwrap_or(0)
    }

    /// The most steps of any route, with the crossings that would make them, from the start on. `None` if there
    /// is no route.
    pub fn best_path(
        &self,
        problem: &Problem,
        bounds: &Bounds,
        budget: &mut Budget,
    ) -> Result<Option<(u32, Vec<Crossing>)>, Stop> {
        let weight = |vertex| REQUIRED * i64::from(problem.role(vertex).is(Role::REQUIRED));
        let mut descents = budget.filled(problem.len(), [NO_DESCENT; 2])?;
        // The best route has its highest point in one block, or at a vertex between two.
        let mut best = (IMPOSSIBLE, [None; 2]);
        let mut exits = [Vec::new(), Vec::new()];
        for block in BlockId::first(self.tops.len()).rev() {
            let (top, members) = (self.tops[block], self.members(block));
            budget.spend(24 * members.len())?;
            let (inside, sizes) =
                (members.iter().map(|&vertex| weight(vertex)).sum::<i64>(), self.colours(problem, block));
            for (end, exits) in End::BOTH.into_iter().zip(&mut exits) {
                exits.clear();
                exits.try_extend(
                    members
                        .iter()
                        .map(|&vertex| (descents[vertex][end as usize].value, vertex))
                        .filter(|exit| exit.0 >= 0),
                )?;
                exits.try_extend(
                    members
                        .iter()
                        .chain([&top])
                        .any(|&vertex| problem.role(vertex).is(end.role()))
                        .then_some((0, Vertex::NONE)),
                )?;
                exits.sort_unstable_by_key(|&exit| Reverse(exit));
            }
            let mut best_between = |starts: &[(i64, Vertex)], doors: &[(i64, Vertex)]| {
                let mut best = NO_DESCENT;
                for &(before, start) in starts {
                    for &(after, door) in doors {
                        budget.spend(2)?;
                        if inside + before + after + members.len() as i64 <= best.value {
                            break;
                        }
                        let crossing = Crossing { block, ends: [start, door] };
                        let value = self
                            .most_steps(problem, crossing, sizes, bounds)
                            .map_or(IMPOSSIBLE, |steps| inside + before + after + i64::from(steps));
                        best =
                            if value > best.value { Descent { value, first: Some(crossing) } } else { best };
                    }
                }
                Ok::<_, Stop>(best)
            };
            let own = [best_between(&exits[0], &[(0, top)])?, best_between(&[(0, top)], &exits[1])?];
            let (within, others) = (best_between(&exits[0], &exits[1])?, descents[top]);
            for [one, other] in
                [[within, Descent { value: 0, first: None }], [own[0], others[1]], [others[0], own[1]]]
            {
                let value = one.value + other.value + weight(top);
                best = if value > best.0 { (value, [one.first, other.first]) } else { best };
            }
            descents[top] =
                [0, 1].map(|end| if own[end].value > others[end].value { own[end] } else { others[end] });
        }
        let Ok(steps) = u32::try_from(best.0 - REQUIRED * i64::from(problem.required())) else {
            return Ok(None);
        };
        let onward = |from: Option<Crossing>, end: usize| {
            std::iter::successors(from, {
                let descents = &descents;
                move |crossing: &Crossing| descents.get(crossing.ends[end].index())?[end].first
            })
        };
        let mut path = collected(onward(best.1[0], 0))?;
        path.reverse();
        path.try_extend(onward(best.1[1].or(best.1[0]), 1).skip(usize::from(best.1[1].is_none())))?;
        Ok(Some((steps, path)))
    }

    fn colours(&self, problem: &Problem, block: BlockId) -> [u32; 2] {
        let mut sizes = [0; 2];
        self.members(block)
            .iter()
            .chain([&self.tops[block]])
            .for_each(|&vertex| sizes[problem.colour(vertex)] += 1);
        sizes
    }

    fn most_steps(
        &self,
        problem: &Problem,
        crossing: Crossing,
        sizes: [u32; 2],
        bounds: &Bounds,
    ) -> Option<u32> {
        if let [_] = self.members(crossing.block) {
            return self.bridge(problem, crossing).map(|_| 1);
        }
        let scarcer = sizes[0].min(sizes[1]);
        let by_colour = match crossing.ends.map(|end| end.if_any().map(|end| problem.colour(end))) {
            _ if crossing.ends[0] == crossing.ends[1] && crossing.ends[0].exists() => return None,
            [Some(one), Some(other)] if one == other => 2 * (sizes[one] - 1).min(sizes[1 - one]),
            [Some(_), Some(_)] => 2 * scarcer - 1,
            [Some(own), None] | [None, Some(own)] => (2 * sizes[own] - 1).min(2 * sizes[1 - own]),
            [None, None] => (sizes[0] + sizes[1] - 1).min(2 * scarcer),
        };
        bounds.get(&crossing).map_or(Some(by_colour), |known| known.map(|known| known.min(by_colour)))
    }

    /// The crossing's one step, if its block is a single edge that can be crossed that way.
    pub fn bridge(&self, problem: &Problem, crossing: Crossing) -> Option<[Vertex; 2]> {
        let (&[other], top) = (self.members(crossing.block), self.tops[crossing.block]) else { return None };
        let fits = |vertex: Vertex, end: End| {
            crossing.ends[end as usize]
                .if_any()
                .map_or(problem.role(vertex).is(end.role()), |wanted| wanted == vertex)
        };
        [[top, other], [other, top]].into_iter().find(|&[start, door]| {
            fits(start, End::Start)
                && fits(door, End::Door)
                && problem.toward(End::Door).around(start).contains(&door)
        })
    }

    /// The problem of one crossing, without `via`, `at` and `clearance`. `None` if it evidently has no route.
    pub fn problem_of(
        &self,
        whole: &Problem,
        crossing: Crossing,
        budget: &mut Budget,
    ) -> Result<Option<Problem>, Stop> {
        let mut vertices =
            collected(self.members(crossing.block).iter().copied().chain([self.tops[crossing.block]]))?;
        budget.spend(32 * vertices.len())?;
        vertices.sort_unstable();
        let role = |&vertex: &Vertex| {
            let mut role = whole.role(vertex);
            for (end, only) in End::BOTH.into_iter().zip(crossing.ends).filter(|(_, only)| only.exists()) {
                if vertex == only { role |= end.role() } else { role.remove(end.role()) }
            }
            role
        };
        let side = whole.side().for_block();
        Problem::new(whole.induced(&vertices)?, collected(vertices.iter().map(role))?, side, budget)
    }
}
