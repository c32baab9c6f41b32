//! Rules that cannot be met, with the cells to blame.

use super::{Census, WORK, steps_from};
use crate::base::tables::{collected, copied};
use crate::base::{Budget, Stop};
use crate::bounds::crossing::crossing;
use crate::bounds::cuts::{bottleneck, pairs};
use crate::bounds::tour::{Tour, shortest_tour};
use crate::maze::{Cell, Cells, Maze, Rule, Rules, Steps};
use crate::problem::{FAR, LOOP_STEPS, Problem, Vertex, pose};
use crate::solver::solve_within;

/// How many times `conflict` may ask whether fewer waypoints could be met.
const MOST_TRIALS: usize = 48;

pub(crate) enum Unmet {
    /// A cell that the rule names lies on no path.
    OffPath(Rule, Cell),
    /// To visit all takes so many steps.
    Fill(u64),
    /// No path between the ends has as many cells of each colour as the whole floor has.
    Imbalance([u64; 2]),
    /// The cell is so far from the start, or has the other colour.
    Untimely { step: u64, cell: Cell, distance: u64 },
    /// To pass these waypoints takes at least so many steps.
    Tour(Vec<Cell>, u64),
    /// The way from the first to the second must cross that from the third to the fourth.
    Crossing([Cell; 4]),
    /// How often a path must pass the doorways, and how often it can.
    Bottleneck { doorways: Vec<Cell>, needed: usize, room: usize },
    /// A search proves that no path of any length meets these waypoints, whatever becomes of the others.
    Conflict(Vec<Cell>),
}

impl Unmet {
    pub fn blamed(&self) -> &[Cell] {
        match self {
            Self::Fill(_) | Self::Imbalance(_) => &[],
            Self::OffPath(_, cell) | Self::Untimely { cell, .. } => std::slice::from_ref(cell),
            Self::Crossing(cells) => cells,
            Self::Tour(cells, _) | Self::Bottleneck { doorways: cells, .. } | Self::Conflict(cells) => cells,
        }
    }
}

/// The arguments that look at one cell.
pub(super) fn at_sight(
    maze: &Maze,
    census: &Census,
    t: Steps,
    budget: &mut Budget,
) -> Result<Option<Unmet>, Stop> {
    let rules = maze.rules();
    let everywhere =
        maze.floor.open_cells().take_while(|_| rules.visit == Cells::All).map(|cell| (Rule::Visit, cell));
    if let Some((rule, cell)) = rules.waypoints().chain(everywhere).find(|&(_, cell)| !census.is_usable(cell))
    {
        return Ok(Some(Unmet::OffPath(rule, cell)));
    }
    let fill = census.cells() - u64::from(rules.loop_start().is_none());
    if rules.visit == Cells::All && !t.contains(fill) {
        return Ok(Some(Unmet::Fill(fill)));
    } else if rules.at.is_empty() {
        return Ok(None);
    }
    let from_start = steps_from(maze, &rules.start, budget)?;
    Ok(rules.at.iter().find_map(|&(step, cell)| {
        let distance = from_start(cell).into();
        let is_untimely = step < distance || (rules.start.sole().is_some() && (step - distance) % 2 == 1);
        is_untimely.then_some(Unmet::Untimely { step, cell, distance })
    }))
}

/// The arguments that look at several waypoints together.
pub(super) fn together(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Unmet>, Stop> {
    let rules = maze.rules();
    if rules.waypoints().next().is_none() {
        return Ok(None);
    }
    let work = WORK + ((maze.floor.open.len() as u64) << 12).min(16 * WORK);
    let Some(problem) = pose(maze, u64::MAX, budget)? else { return conflict(maze, work, budget) };
    let cells = |vertices: Vec<Vertex>| collected(vertices.into_iter().map(|vertex| problem.cell(vertex)));
    if let Some(tour) = long_tour(maze, &problem, t, budget)? {
        return Ok(Some(tour));
    } else if let Some(legs) = crossing(&problem, budget)? {
        let is_named = |cell| rules.waypoints().any(|entry| entry.1 == cell);
        let or_start = |cell| rules.loop_start().filter(|_| !is_named(cell)).unwrap_or(cell);
        let legs = legs.map(|vertex| or_start(problem.cell(vertex)));
        if let Some(problem) = pose(&naming_only(maze, &legs)?, u64::MAX, budget)?
            && crossing(&problem, budget)?.is_some()
        {
            return Ok(Some(Unmet::Crossing(legs)));
        }
    }
    let quota = budget.work.quota(work);
    for pair in pairs(&problem)? {
        if budget.work.has_used(quota) {
            break;
        } else if let Some(found) = bottleneck(&problem, pair, budget)? {
            let (doorways, needed, room) = (cells(found.doorways)?, found.needed, found.room);
            return Ok(Some(Unmet::Bottleneck { doorways, needed, room }));
        }
    }
    conflict(maze, work, budget)
}

/// Posing a problem lets every rule narrow its ends. So the bound is worked out again for the cells that the words
/// name, with no other rule: first for the few that seem to show it, and then for all the waypoints.
fn long_tour(maze: &Maze, problem: &Problem, t: Steps, budget: &mut Budget) -> Result<Option<Unmet>, Stop> {
    let rules = maze.rules();
    let steps = |tour: &Tour| {
        let least = u64::from(tour.least) + u64::from(LOOP_STEPS) * u64::from(rules.loop_start().is_some());
        (tour.least != FAR && least > t.most()).then_some(least)
    };
    let tour = shortest_tour(problem, budget)?;
    if steps(&tour).is_none() {
        return Ok(None);
    }
    let few = collected(tour.stops.iter().map(|&vertex| problem.cell(vertex)))?;
    let all = collected(rules.waypoints().map(|entry| entry.1))?;
    for named in [few, all] {
        let freer = naming_only(maze, &named)?;
        if let Some(problem) = pose(&freer, u64::MAX, budget)?
            && let Some(least) = steps(&shortest_tour(&problem, budget)?)
            && freer.rules().waypoints().next().is_some()
        {
            return Ok(Some(Unmet::Tour(collected(freer.rules().waypoints().map(|entry| entry.1))?, least)));
        }
    }
    Ok(None)
}

/// The maze with its ends, its barriers, its one-way steps and what the rules ask of these cells.
fn naming_only(maze: &Maze, cells: &[Cell]) -> Result<Maze, Stop> {
    let mut kept = copied(cells)?;
    kept.sort_unstable();
    let rules =
        with_only(maze.rules().try_clone()?, &kept).without(Rule::NoTouching).without(Rule::Clearance);
    let rules = if rules.visit == Cells::All { rules.without(Rule::Visit) } else { rules };
    Ok(Maze::with_rules(maze.floor.try_clone()?, rules))
}

/// Drops waypoints, first by halves and last one by one, for as long as the rest still cannot be met.
fn conflict(maze: &Maze, work: u64, budget: &mut Budget) -> Result<Option<Unmet>, Stop> {
    let mut is_refuted = |kept: &[Cell]| {
        let freer = Maze::with_rules(maze.floor.try_clone()?, with_only(maze.rules().try_clone()?, kept));
        Ok::<_, Stop>(solve_within(&freer, Steps::ANY, work, budget)? == Some(false))
    };
    let mut kept = collected(maze.rules().waypoints().map(|entry| entry.1))?;
    kept.sort_unstable();
    kept.dedup();
    if !is_refuted(&kept)? || is_refuted(&[])? {
        return Ok(None);
    }
    let (mut first, mut run) = (0, kept.len().div_ceil(2));
    for _ in 0..MOST_TRIALS {
        if first >= kept.len() {
            if run == 1 {
                break;
            }
            (first, run) = (0, run.div_ceil(2));
        }
        let rest = collected(kept[..first].iter().chain(kept.iter().skip(first + run)).copied())?;
        if is_refuted(&rest)? { kept = rest } else { first += run }
    }
    Ok(Some(Unmet::Conflict(kept)))
}

/// `kept` is ascending.
fn with_only(mut rules: Rules, kept: &[Cell]) -> Rules {
    let is_kept = |cell: &Cell| kept.binary_search(cell).is_ok();
    rules.via.retain(is_kept);
    rules.at.retain(|entry| is_kept(&entry.1));
    if rules.visit != Cells::All {
        rules.visit = Cells::of(rules.visit.listed().iter().copied().filter(is_kept).collect());
    }
    rules
}
