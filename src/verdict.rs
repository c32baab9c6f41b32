//! An answer with its reason, in words that suit a class.

use std::fmt;

use crate::bits::Bits;
use crate::bounds::blocks::Chain;
use crate::bounds::screen::{self, colours_needed};
use crate::error::plural;
use crate::graph::{Graph, NONE};
use crate::input::HUGE_T;
use crate::{Budget, Maze, Path, Reason, Stop, find_path};

pub struct Verdict {
    pub t: u64,
    pub(crate) finding: Finding,
}

pub(crate) enum Finding {
    Path(Path),
    /// The cells that S reaches.
    Unreachable(Bits),
    Refuted {
        reason: Reason,
        shortest: Path,
        usable: Bits,
        colours: [u32; 2],
        open: usize,
    },
}

/// Answers as `solve` does, and says why.
pub fn explain(maze: &Maze, t: u64, budget: &mut Budget) -> Result<Verdict, Stop> {
    Verdict::of(maze, t, find_path(maze, t, budget)?, budget)
}

impl Verdict {
    /// `path` is what `find_path` returned. The reason for a NO is found afterwards, by the solver's own
    /// screening of the whole maze, so that `solve` need not keep track of it.
    pub fn of(maze: &Maze, t: u64, path: Option<Path>, budget: &mut Budget) -> Result<Self, Stop> {
        let finding = match path {
            Some(path) => Finding::Path(path),
            None => match screen::survey_all(maze, budget)? {
                Some(chain) => refuted(maze, chain, t, budget)?,
                None => Finding::Unreachable(reach(maze, budget)?),
            },
        };
        Ok(Self { t, finding })
    }

    pub fn path(&self) -> Option<&Path> {
        if let Finding::Path(path) = &self.finding { Some(path) } else { None }
    }

    pub fn reason(&self) -> Option<Reason> {
        match self.finding {
            Finding::Path(_) => None,
            Finding::Unreachable(_) => Some(Reason::Unreachable),
            Finding::Refuted { reason, .. } => Some(reason),
        }
    }

    /// The sentences that follow YES or NO.
    pub fn grounds(&self) -> String {
        let (t, is_huge) = (self.t, self.t >= HUGE_T);
        let steps = if is_huge { "that many steps".into() } else { plural(t, "step") };
        let (reason, shortest, colours, open) = match &self.finding {
            Finding::Path(_) => {
                return format!("There is a path of exactly {steps} from S to D that enters no cell twice.");
            }
            Finding::Unreachable(reach) => {
                return format!(
                    "Walls separate S from D: S reaches only {}, counting itself.",
                    plural(reach.len(), "cell")
                );
            }
            Finding::Refuted { reason, shortest, colours, open, .. } => {
                (reason, shortest.steps(), colours, open)
            }
        };
        let usable = (colours[0] + colours[1]) as usize;
        match reason {
            Reason::Parity => {
                let (ends, every, this) = if shortest % 2 == 0 {
                    ("the same colour", "even", "odd")
                } else {
                    ("different colours", "odd", "even")
                };
                let t = if is_huge { "t".into() } else { t.to_string() };
                format!(
                    "Steps alternate checkerboard colours, and S and D have {ends}. So every path takes an {every} number of steps (the shortest takes {shortest}), but {t} is {this}."
                )
            }
            Reason::TooSoon => format!(
                "The shortest path from S to D takes {}, which is more than {t}.",
                plural(shortest, "step")
            ),
            Reason::TooFewCells => {
                let needed = if is_huge { "far more".into() } else { (t + 1).to_string() };
                let supply = if usable == *open {
                    format!("the maze has only {usable} open cells")
                } else {
                    format!("only {usable} of the {open} open cells lie on any path from S to D")
                };
                format!("A path of {steps} needs {needed} cells, but {supply}.")
            }
            Reason::ColourShortage => {
                let short = usize::from(colours_needed(t)[0] <= colours[0].into());
                let (needed, name) =
                    (colours_needed(t)[short], ["S's colour", "the colour opposite to S's"][short]);
                format!(
                    "Steps alternate checkerboard colours, so a path of {steps} needs {needed} cells of {name}. Only {} of that colour lie on any path from S to D.",
                    colours[short]
                )
            }
            Reason::NoSuchLength | Reason::Unreachable => format!(
                "The parity is right, the shortest path takes {} and the {usable} usable cells would be enough, yet a complete search proves that no path takes exactly {steps}.",
                plural(shortest, "step")
            ),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.path().is_some() { "YES" } else { "NO" }, self.grounds())
    }
}

fn refuted(maze: &Maze, chain: Chain, t: u64, budget: &mut Budget) -> Result<Finding, Stop> {
    let reason = screen::refute(&chain, t).unwrap_or(Reason::NoSuchLength);
    let usable = Bits::gather(chain.cells(), budget)?;
    Ok(Finding::Refuted {
        reason,
        usable,
        colours: chain.colours,
        open: maze.open.len(),
        shortest: chain.spine,
    })
}

fn reach(maze: &Maze, budget: &mut Budget) -> Result<Bits, Stop> {
    let graph = Graph::new(maze, u64::MAX, budget)?;
    let reached = graph
        .cells
        .iter()
        .zip(graph.distances(graph.start, budget)?)
        .filter(|&(_, distance)| distance != NONE);
    Bits::gather(reached.map(|(&cell, _)| cell), budget)
}
