//! From a maze to its problem.
//!
//! A barrier is a missing edge, and ends and visits are roles. A loop is a route between two neighbours of
//! its start, in the graph without that start, so no engine has to know of loops.

use std::ops::Range;

use super::graph::{Graph, Vertex};
use super::one_way::OneWay;
use super::role::{End, Role};
use super::shadow::Clearance;
use super::statement::{Problem, SideRules};
use crate::base::id::Id;
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Cells, Direction, Floor, MAX_CELLS, Maze, Rules};

/// The steps of a loop that its problem leaves out: from its start, and back to it.
pub(crate) const LOOP_STEPS: u32 = 2;

/// The problem of the paths of at most `most` steps. `None` if there is evidently no such path.
pub(crate) fn pose(maze: &Maze, most: u64, budget: &mut Budget) -> Result<Option<Problem>, Stop> {
    let (floor, rules) = (&maze.floor, maze.rules());
    let bounds = bounding_box(floor, &rules, most.min(2 * MAX_CELLS as u64) as usize);
    let graph = graph(floor, &rules, bounds, rules.loop_start(), budget)?;
    if let Some(plain) = maze.plain() {
        let ends = graph.vertex_at(plain.start).zip(graph.vertex_at(plain.door));
        return Ok(ends.map(|(start, door)| Problem::between(graph, [start, door])));
    }
    let (Some(roles), Some(side)) =
        (roles(floor, &rules, &graph, budget)?, side_rules(&rules, &graph, budget)?)
    else {
        return Ok(None);
    };
    let Some(problem) = Problem::new(graph, roles, side, budget)? else { return Ok(None) };
    // Side rules can take both ends from a vertex that may be nothing else.
    let is_usable = |vertex| {
        problem.role(vertex).is(Role::START | Role::DOOR) || !problem.role(vertex).is(Role::END_ONLY)
    };
    if problem.vertices().all(is_usable) { Ok(Some(problem)) } else { problem.part(is_usable, budget) }
}

/// The rows and the columns that a path of at most `most` steps could touch if there were no walls.
fn bounding_box(floor: &Floor, rules: &Rules, most: usize) -> [Range<usize>; 2] {
    let sizes = [floor.rows as usize, floor.cols as usize];
    let extent = |cells: &Cells, axis: usize| {
        let along = cells.listed().iter().map(|&cell| <[usize; 2]>::from(floor.position(cell))[axis]);
        (along.clone().min().unwrap_or(0), along.max().unwrap_or(sizes[axis] - 1))
    };
    let extents = [0, 1].map(|axis| (extent(&rules.start, axis), extent(&rules.door, axis)));
    let direct: usize =
        extents.iter().map(|(start, door)| start.0.max(door.0).saturating_sub(start.1.min(door.1))).sum();
    let margin = most.saturating_sub(direct) / 2;
    [0, 1].map(|axis| {
        let (start, door) = extents[axis];
        let first = start.0.min(door.0).saturating_sub(margin).max(start.0.max(door.0).saturating_sub(most));
        let last = (start.1.max(door.1) + margin).min(start.1.min(door.1) + most);
        first..(last + 1).min(sizes[axis])
    })
}

/// Every open cell, a loop's start too.
pub(crate) fn floor_graph(maze: &Maze, budget: &mut Budget) -> Result<Graph, Stop> {
    let (rows, cols) = maze.shape();
    graph(&maze.floor, &maze.rules(), [0..rows, 0..cols], None, budget)
}

fn graph(
    floor: &Floor,
    rules: &Rules,
    [rows, cols]: [Range<usize>; 2],
    left_out: Option<Cell>,
    budget: &mut Budget,
) -> Result<Graph, Stop> {
    let stride = floor.stride();
    let mut graph = Graph::with_capacity(rows.len() * cols.len(), stride)?;
    let mut row_above = budget.filled(cols.len(), Vertex::NONE)?;
    for row in rows {
        let mut left = Vertex::NONE;
        for (col, above) in cols.clone().zip(&mut row_above) {
            budget.spend(1)?;
            let cell = Cell(row as u32 * stride + col as u32);
            let unless_barred = |other: Vertex, direction| {
                if is_parted(rules, floor.beside(cell, direction), cell) { Vertex::NONE } else { other }
            };
            left = if floor.is_open(cell) && Some(cell) != left_out {
                graph.append(cell, unless_barred(*above, Direction::UP), unless_barred(left, Direction::LEFT))
            } else {
                Vertex::NONE
            };
            *above = left;
        }
    }
    Ok(graph)
}

/// A pair that is barred both ways is a barrier too, unless it matters that its cells touch.
#[inline]
fn is_parted(rules: &Rules, one: Cell, other: Cell) -> bool {
    rules.has_barrier(one, other)
        || rules.is_wrong_way(one, other) && rules.is_wrong_way(other, one) && rules.touching
}

/// `None` if a required cell is not in the graph.
fn roles(
    floor: &Floor,
    rules: &Rules,
    graph: &Graph,
    budget: &mut Budget,
) -> Result<Option<Vec<Role>>, Stop> {
    let (mut roles, loop_start) = (budget.filled(graph.len(), Role::default())?, rules.loop_start());
    let mut give = |cells: &Cells, role| match cells {
        Cells::All => roles.iter_mut().for_each(|known| *known |= role),
        _ => cells.listed().iter().filter_map(|&cell| graph.vertex_at(cell)).for_each(|v| roles[v] |= role),
    };
    give(&rules.visit, Role::REQUIRED);
    if let Some(loop_start) = loop_start {
        let around = Direction::ALL.map(|direction| floor.beside(loop_start, direction));
        for cell in around.into_iter().filter(|&cell| !rules.has_barrier(loop_start, cell)) {
            // To pass through one of these would be to touch the start.
            let flags = [
                (Role::END_ONLY, rules.may_touch()),
                (Role::START, rules.is_wrong_way(loop_start, cell)),
                (Role::DOOR, rules.is_wrong_way(cell, loop_start)),
            ];
            flags.into_iter().filter(|flag| !flag.1).for_each(|(role, _)| give(&Cells::One(cell), role));
        }
    } else {
        give(&rules.start, End::Start.role());
        give(&rules.door, End::Door.role());
    }
    let has_all = match &rules.visit {
        Cells::All => graph.len() + usize::from(loop_start.is_some()) == floor.open.len(),
        some => some.listed().iter().all(|&cell| Some(cell) == loop_start || graph.vertex_at(cell).is_some()),
    };
    Ok(has_all.then_some(roles))
}

/// `None` if a waypoint is not in the graph. A loop's start never is, so it can be only the first waypoint.
fn side_rules(rules: &Rules, graph: &Graph, budget: &mut Budget) -> Result<Option<SideRules>, Stop> {
    // The graph and the roles have the other rules. A new rule must be given its place here.
    let Rules { via, at, one_way, touching: _, clearance: _, start: _, door: _, visit: _, barriers: _ } =
        rules;
    let (mut via, mut at) = (&via[..], &at[..]);
    if let Some(loop_start) = rules.loop_start() {
        via = via.strip_prefix(&[loop_start]).unwrap_or(via);
        at = at.strip_prefix(&[(0, loop_start)]).unwrap_or(at);
    }
    let clearance = Clearance { cells: rules.clearance_in_cells(), loop_start: rules.loop_start() };
    let mut side = SideRules {
        no_touching: !rules.may_touch(),
        one_way: OneWay::new(graph, one_way, budget)?,
        clearance: (clearance.cells > 0).then_some(clearance),
        ..SideRules::default()
    };
    for &cell in via {
        let Some(vertex) = graph.vertex_at(cell) else { return Ok(None) };
        side.via.try_push(vertex)?;
    }
    for &(step, cell) in at {
        let step =
            step.checked_sub(rules.loop_start().is_some().into()).filter(|&step| step < graph.len() as u64);
        let Some((step, vertex)) = step.zip(graph.vertex_at(cell)) else { return Ok(None) };
        side.at.try_push((step as u32, vertex))?;
    }
    Ok(Some(side))
}
