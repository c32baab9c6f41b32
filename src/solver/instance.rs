//! A maze posed once: its blocks, what is known of each, and the way back from routes to a path.

use std::sync::Arc;

use super::knowledge::Knowledge;
use super::schedule::Schedule;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;
use crate::maze::{Cell, Maze, Steps};
use crate::problem::Problem;

pub(super) struct Instance {
    /// Shared with a job that is paused on another thread.
    pub chain: Arc<Chain>,
    /// By block.
    pub known: Vec<Knowledge>,
    pub schedule: Schedule,
}

impl Instance {
    /// For the paths of `t` steps. `None` if it is evident that there is none.
    pub fn new(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        Chain::new(maze, t.most(), budget)?.map(|chain| Self::of(Arc::new(chain), budget)).transpose()
    }

    /// With the whole maze for its one block. It must have a path of `t` steps.
    pub fn undivided(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Self, Stop> {
        Self::of(Arc::new(Chain::undivided(maze, t.most(), budget)?.ok_or(Stop::Fault)?), budget)
    }

    /// For a method that asks a question of its own, about a problem that it has made.
    pub fn of_problem(problem: &Problem, most: u64, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        Chain::divided(problem, most, budget)?.map(|chain| Self::of(Arc::new(chain), budget)).transpose()
    }

    /// Gives each block its piece of a path that detours have grown.
    pub fn offer_path(&mut self, mut path: &[Cell], budget: &mut Budget) -> Result<(), Stop> {
        for (block, known) in self.chain.blocks.iter().zip(&mut self.known) {
            let place_of = |path: &[Cell], step: usize| {
                path.iter().position(|&cell| cell == self.chain.spine[block.offset + step]).ok_or(Stop::Fault)
            };
            path = &path[place_of(path, 0)?..];
            let last = place_of(path, block.shortest.len() - 1)?;
            known.offer(&block.problem, block.problem.route_along(&path[..=last], budget)?, budget)?;
            (path, known.is_grown) = (&path[last..], true);
        }
        Ok(())
    }

    fn of(chain: Arc<Chain>, budget: &mut Budget) -> Result<Self, Stop> {
        let mut known = reserved(chain.blocks.len())?;
        for block in &chain.blocks {
            budget.spend(16)?;
            known.push(Knowledge::new(block, budget)?);
        }
        Ok(Self { schedule: Schedule::new(known.len())?, chain, known })
    }
}
