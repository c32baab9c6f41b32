//! Every path of one length, one at a time: the depth-first search, resumed.

use super::decide::decide;
use crate::budget::copied;
use crate::engines::{Outcome, backtrack, bitboard};
use crate::graph::Graph;
use crate::{Budget, Maze, Path, Stop};

const BITBOARD_STEPS: u32 = 1024;

/// A listing of the paths of exactly t steps. After a `Stop` it can go on, and loses none.
pub struct Paths {
    t: u64,
    stage: Stage,
}

enum Stage {
    Unstarted,
    Small(Box<bitboard::Search>),
    Large(Graph, backtrack::Search),
    Finished,
}

impl Paths {
    pub fn new(maze: &Maze, t: u64) -> Self {
        let stage = match bitboard::Board::new(maze) {
            _ if !maze.parity_allows(t) => Stage::Finished,
            Some(board) if board.has_room_for(t) => Stage::Small(Box::new(bitboard::Search::new(board, t))),
            Some(_) => Stage::Finished,
            None => Stage::Unstarted,
        };
        Self { t, stage }
    }

    /// `next`, or `None` if that would take long enough to need a budget.
    pub fn next_at_once(&mut self) -> Option<Option<Path>> {
        let Stage::Small(search) = &mut self.stage else { return None };
        search.advance(BITBOARD_STEPS).map(|()| search.path()).settled()
    }

    /// `maze` must be the one that the listing was made for.
    pub fn next(&mut self, maze: &Maze, budget: &mut Budget) -> Result<Option<Path>, Stop> {
        match &mut self.stage {
            Stage::Unstarted => self.start(maze, budget),
            Stage::Small(_) => loop {
                budget.spend(8 * BITBOARD_STEPS as usize)?;
                if let Some(next) = self.next_at_once() {
                    return Ok(next);
                }
            },
            Stage::Large(graph, search) => match search.advance(graph, u64::MAX, budget)? {
                Outcome::Found(()) => Ok(Some(graph.path(copied(search.route())?))),
                _ => Ok(None),
            },
            Stage::Finished => Ok(None),
        }
    }

    /// Alone, the search can be lost for ever before its first path in a large maze. So the full solver
    /// finds that one, with tables no larger than a multiple of the maze, and the search goes on from there.
    fn start(&mut self, maze: &Maze, budget: &mut Budget) -> Result<Option<Path>, Stop> {
        let graph = Graph::new(maze, self.t, budget)?;
        budget.limits.memory = budget.limits.memory.min((32 << 20) + 512 * graph.len());
        let Some(path) = decide(&graph, self.t, budget)? else {
            self.stage = Stage::Finished;
            return Ok(None);
        };
        let mut search = backtrack::Search::new(&graph, self.t as u32, budget)?;
        search.begin_with(&graph, &graph.route_from(&path.cells, budget)?, budget)?;
        self.stage = Stage::Large(graph, search);
        Ok(Some(path))
    }
}
