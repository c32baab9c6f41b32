//! Every path of a wanted length, one at a time.

use std::sync::Arc;

use super::at_once::{BITBOARD_STEPS, bitboard_for};
use super::decide::search_presolved;
use crate::base::pausable::PausableJob;
use crate::base::{Budget, Stop};
use crate::engines::{Outcome, bitboard};
use crate::maze::{Maze, Path, Steps};
use crate::presolve::Presolved;
use crate::solver::instance::Instance;
use crate::solver::listing::Listing;
use crate::solver::question::{Aim, Goal};

/// A listing of the paths of t steps. After a `Stop` it goes on from where it was, and neither loses a path nor
/// changes their order.
pub struct Paths {
    maze: Arc<Maze>,
    t: Steps,
    source: Source,
}

#[expect(clippy::large_enum_variant, reason = "a listing has only one")]
enum Source {
    Bitboard(bitboard::Search),
    Opening(PausableJob<Option<(Presolved, Instance)>>),
    Instance(Presolved, Instance),
    Empty,
}

impl Paths {
    pub fn new(maze: Arc<Maze>, t: Steps) -> Self {
        let source = match t.sole().and_then(|t| bitboard_for(&maze, t)) {
            Some(board) => {
                board.map_or(Source::Empty, |board| Source::Bitboard(bitboard::Search::new(board, t.most())))
            }
            None => Source::Opening(PausableJob::default()),
        };
        Self { maze, t, source }
    }

    /// `next`, or `None` if that would take long enough to need a budget.
    pub fn next_at_once(&mut self) -> Option<Option<Path>> {
        let Source::Bitboard(search) = &mut self.source else { return None };
        search
            .advance(BITBOARD_STEPS)
            .map(|()| Path::found_at_once(&self.maze, search.cells(), self.t.most()))
            .settled()
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Path>, Stop> {
        loop {
            match &mut self.source {
                Source::Bitboard(_) => match self.next_at_once() {
                    Some(next) => return Ok(next),
                    None => budget.spend(8 * BITBOARD_STEPS as usize)?,
                },
                Source::Opening(job) => {
                    let (maze, t) = (Arc::clone(&self.maze), self.t);
                    self.source = job
                        .run(move |budget| open(&maze, t, budget), budget)?
                        .map_or(Source::Empty, |(simplest, instance)| Source::Instance(simplest, instance));
                }
                Source::Instance(simplest, instance) => {
                    return next_of(simplest, instance, &self.maze, self.t, budget);
                }
                Source::Empty => return Ok(None),
            }
        }
    }
}

/// Alone, depth-first search can be lost for ever before its first path in a large maze. So the full solver finds
/// that one, and the search begins there.
fn open(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<(Presolved, Instance)>, Stop> {
    let Some(simplest) = Presolved::new(maze, t, budget)? else { return Ok(None) };
    let Outcome::Found(cells) = search_presolved(&simplest, u64::MAX, budget)? else { return Ok(None) };
    let (t, mut instance) = (simplest.t, Instance::undivided(&simplest.maze, simplest.t, budget)?);
    let (chain, known) = (&instance.chain, &mut instance.known[0]);
    let (problem, lengths) =
        (&chain.blocks[0].problem, Aim::at_all(Goal::List, t, chain.fixed_steps()).wanted(known)?);
    known.listing = Some(Box::new(Listing::new(problem, chain.route_of(&cells, budget)?, lengths, budget)?));
    Ok(Some((simplest, instance)))
}

fn next_of(
    simplest: &Presolved,
    instance: &mut Instance,
    maze: &Maze,
    t: Steps,
    budget: &mut Budget,
) -> Result<Option<Path>, Stop> {
    instance.answer(&mut Aim::at_all(Goal::List, simplest.t, instance.chain.fixed_steps()), budget)?;
    let (chain, listing) = (&instance.chain, instance.known[0].listing.as_mut().ok_or(Stop::Fault)?);
    let Some(route) = listing.peek(&chain.blocks[0].problem, budget)? else { return Ok(None) };
    // The check is linear, and is not cut short, so that even the shortest timeout gets past it.
    let path = simplest.path(chain.join([&route].into_iter())?, maze, t, &mut Budget::default())?;
    listing.move_on();
    Ok(Some(path))
}
