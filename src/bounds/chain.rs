//! A maze as a chain of independent problems, with the cells that lie on no path left out.
//!
//! Between fixed ends, every path crosses the same biconnected blocks, entering and leaving each at the same
//! cells, so its length is a sum of one length from each. Where an end is free, or a rule reaches across
//! the blocks as `at` and `clearance` do, the chain has the whole maze for its one link.

use super::dead_ends::narrowed;
use super::low_points::on_some_path;
use super::shortest::shortest;
pub(crate) use super::split::Block;
use super::split::split;
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Maze};
use crate::problem::{Constraint, End, FAR, LOOP_STEPS, Problem, Route, Vertex, pose, steps};

pub(crate) struct Chain {
    /// A shortest path, which may break the other rules. Steps that leave no choice are only here.
    pub spine: Vec<Cell>,
    pub blocks: Vec<Block>,
}

impl Chain {
    /// The chain of the paths of at most `most` steps, or `None` if it is evident that there is none.
    pub fn new(maze: &Maze, most: u64, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        Self::posed(maze, most, Self::divided, budget)
    }

    /// As `new`, but with the whole maze for its one block, for a question about whole paths.
    pub fn undivided(maze: &Maze, most: u64, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let whole = |problem: &Problem, most, budget: &mut Budget| {
            usable_part(problem, most, budget)?.map_or(Ok(None), |usable| Self::of_one(usable, budget))
        };
        Self::posed(maze, most, whole, budget)
    }

    /// Puts a loop's start, which its problem leaves out, back on both ends of the spine.
    fn posed(
        maze: &Maze,
        most: u64,
        make: impl FnOnce(&Problem, u64, &mut Budget) -> Result<Option<Self>, Stop>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(problem) = pose(maze, most, budget)? else { return Ok(None) };
        let loop_start = maze.rules().loop_start();
        let most = most.saturating_sub(loop_start.map_or(0, |_| LOOP_STEPS.into()));
        let Some(mut chain) = make(&problem, most, budget)? else { return Ok(None) };
        if let Some(loop_start) = loop_start {
            chain.spine.try_extend([loop_start; 2])?;
            chain.spine.rotate_right(1);
            chain.blocks.iter_mut().for_each(|block| block.offset += 1);
        }
        Ok(Some(chain))
    }

    /// The chain of a problem's own routes.
    pub fn divided(problem: &Problem, most: u64, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        if is_divisible(problem) {
            let Some(route) = shortest(problem, budget)? else { return Ok(None) };
            let Some(spare) = most.checked_sub(steps(&route).into()) else { return Ok(None) };
            let (spine, reach) = (problem.cells_of(&route)?, Reach::new(problem, spare, most, budget)?);
            let blocks = split(problem, &route, |vertex| reach.includes(vertex), budget)?;
            return Ok(blocks.map(|blocks| Self { spine, blocks }));
        }
        let Some(problem) = usable_part(problem, most, budget)? else { return Ok(None) };
        if is_divisible(&problem) {
            Self::divided(&problem, most, budget)
        } else {
            Self::of_one(problem, budget)
        }
    }

    fn of_one(problem: Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let Some(shortest) = shortest(&problem, budget)? else { return Ok(None) };
        let spine = problem.cells_of(&shortest)?;
        Ok(Some(Self { spine, blocks: collected([Block { problem, shortest, offset: 0 }])? }))
    }

    /// The steps outside the blocks, which every path takes.
    pub fn fixed_steps(&self) -> u32 {
        steps(&self.spine) - self.blocks.iter().map(|block| steps(&block.shortest)).sum::<u32>()
    }

    /// The cells that are left, some of them twice. On a plain maze, each lies on some path.
    #[cfg(test)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.blocks.iter().flat_map(|block| block.problem.cells()).chain(&self.spine).copied()
    }

    /// The cells of the path that takes one given route through each block.
    pub fn join<'a>(&self, routes: impl Iterator<Item = &'a Route> + Clone) -> Result<Vec<Cell>, Stop> {
        let mut cells = reserved(self.spine.len() + routes.clone().map(Vec::len).sum::<usize>())?;
        let mut done = 0;
        for (block, route) in self.blocks.iter().zip(routes) {
            // The block before may have ended at this one's first cell.
            let shared = usize::from(done > block.offset);
            cells.extend(&self.spine[done.min(block.offset)..block.offset]);
            cells.extend(route[shared..].iter().map(|&vertex| block.problem.cell(vertex)));
            done = block.offset + block.shortest.len();
        }
        cells.extend(&self.spine[done..]);
        Ok(cells)
    }

    /// The reverse of `join`, for an undivided chain.
    pub fn route_of(&self, path: &[Cell], budget: &mut Budget) -> Result<Route, Stop> {
        let Block { problem, offset, .. } = &self.blocks[0];
        problem.route_along(&path[*offset..path.len() - offset], budget)
    }
}

/// Whether `split` can share its rules out among blocks.
fn is_divisible(problem: &Problem) -> bool {
    problem.constraints().are_among(&[
        Constraint::Visit,
        Constraint::Via,
        Constraint::NoTouching,
        Constraint::OneWay,
    ])
}

/// The problem without the vertices and ends that are on no path of at most `most` steps, as far as that is evident.
pub(crate) fn usable_part(
    problem: &Problem,
    most: u64,
    budget: &mut Budget,
) -> Result<Option<Problem>, Stop> {
    let trimmed = |problem: &Problem, budget: &mut Budget| {
        let usable = usable_vertices(problem, most, budget)?;
        problem.part(|vertex| usable[vertex], budget)
    };
    let ends = |problem: &Problem| End::BOTH.map(|end| problem.ends(end).count());
    let Some(part) = trimmed(problem, budget)? else { return Ok(None) };
    let before = ends(&part);
    match narrowed(part, budget)? {
        Some(part) if ends(&part) != before => trimmed(&part, budget),
        part => Ok(part),
    }
}

/// By vertex, whether it lies on some path of at most `most` steps between the ends, whatever else is required.
pub(crate) fn usable_vertices(problem: &Problem, most: u64, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
    let direct = problem.fixed_ends().map_or(0, |[start, door]| problem.direct_steps(start, door));
    let reach = Reach::new(problem, most.saturating_sub(direct.into()), most, budget)?;
    on_some_path(problem, |vertex| reach.includes(vertex), budget)
}

/// The vertices that are not too far out of the way.
struct Reach {
    /// From a start and to a door. Empty if every vertex is included.
    distances: [Vec<u32>; 2],
    most: u64,
}

impl Reach {
    fn new(problem: &Problem, spare: u64, most: u64, budget: &mut Budget) -> Result<Self, Stop> {
        // So long a path rules out few cells, too few to pay for two more passes, unless some cannot be reached.
        let is_worthwhile = spare < problem.len() as u64 / 4 || problem.has_one_way();
        let distances = if is_worthwhile { problem.end_distances(budget)? } else { Default::default() };
        Ok(Self { distances, most: most.min(u64::from(FAR) - 1) })
    }

    #[inline]
    fn includes(&self, vertex: Vertex) -> bool {
        let [from_start, to_door] = &self.distances;
        from_start.is_empty() || u64::from(from_start[vertex]) + u64::from(to_door[vertex]) <= self.most
    }
}
