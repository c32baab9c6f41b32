//! The longest path: the longest route through each block.

use super::part::Part;
use super::round::Round;
use crate::bounds::screen;
use crate::graph::steps;
use crate::{Budget, Maze, Path, Stop};

/// What was known when the search for the longest path had to stop.
#[derive(Debug)]
pub struct Unfinished {
    pub stop: Stop,
    /// `None` only if it stopped before it had found any path.
    pub best: Option<Path>,
    /// No path has more steps.
    pub at_most: usize,
}

/// A path that is proved longest, or `None` if the door is out of reach.
pub fn longest_path(maze: &Maze, budget: &mut Budget) -> Result<Option<Path>, Unfinished> {
    let early = |stop| Unfinished { stop, best: None, at_most: maze.open.len() - 1 };
    let Some(chain) = screen::survey_all(maze, budget).map_err(early)? else { return Ok(None) };
    let mut parts = match Part::each(&chain.blocks, budget) {
        Ok(parts) => parts,
        Err(stop) => return Err(Unfinished { best: Some(chain.spine.clone()), ..early(stop) }),
    };
    let result = budget.releasing(|budget| settle(&mut parts, budget));
    let best = chain.join(parts.iter().map(|part| &part.best)).map_err(early)?;
    let at_most = (chain.fixed_steps() + parts.iter().map(|part| part.at_most).sum::<u32>()) as usize;
    match result {
        Ok(()) => Ok(Some(best)),
        Err(stop) => Err(Unfinished { stop, best: Some(best), at_most }),
    }
}

fn settle(parts: &mut [Part], budget: &mut Budget) -> Result<(), Stop> {
    // Every part gets a fair route before any gets a proof, in case time runs out.
    parts.iter_mut().try_for_each(|part| part.fit(part.at_most, budget).map(drop))?;
    parts.iter_mut().try_for_each(|part| part.bound_by_flow(budget))?;
    let mut open: Vec<_> = parts.iter_mut().collect();
    let mut settled = 0;
    for round in Round::all() {
        settled += open.extract_if(.., |part| part.best_is_longest()).map(|part| part.at_most).sum::<u32>();
        let sum = |of: fn(&Part) -> u32| (settled + open.iter().map(|part| of(part)).sum::<u32>()) as usize;
        budget.report(sum(|part| steps(&part.best)), sum(|part| part.at_most));
        if open.is_empty() {
            break;
        }
        open.iter_mut().try_for_each(|part| part.lengthen(round, budget))?;
    }
    Ok(())
}
