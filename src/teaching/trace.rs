//! The record of a classroom search, in words and in pictures.

use std::sync::Arc;

use super::classroom::{self, Event, Node, Prune, Visit};
use crate::base::error::{InputError, ReadError, plural};
use crate::base::id::Id;
use crate::base::tables::{collected, ensure_room};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, HUGE_T, Maze, Path, Position};
use crate::output::picture::{Still, film_svg, player_html};

/// The SVG of a longer trace shows its last frame.
const LONGEST_FILM: usize = 200;
/// The player holds so many nodes from the start, and the last one.
const PLAYER_NODES: usize = 10_000;

pub struct Trace {
    pub maze: Arc<Maze>,
    t: u64,
    /// In the order in which they are tried.
    pub rules: Vec<Prune>,
    visits: Vec<Visit>,
    /// False if it stopped at its limit, and so has no answer.
    pub is_complete: bool,
}

impl Trace {
    pub fn new(
        maze: Arc<Maze>,
        t: u64,
        rules: &[Prune],
        limit: u32,
        budget: &mut Budget,
    ) -> Result<Self, ReadError> {
        let plain = maze.plain().ok_or_else(|| {
            InputError("a trace needs a plain maze: one start, one door and no other rule".into())
        })?;
        let (visits, is_complete) = classroom::search(plain, t, rules, limit, budget)?;
        Ok(Self {
            maze,
            t,
            rules: Prune::ALL.into_iter().filter(|rule| rules.contains(rule)).collect(),
            visits,
            is_complete,
        })
    }

    pub fn nodes(&self) -> usize {
        self.visits.len()
    }

    pub fn event(&self, node: usize) -> Event {
        self.visits[node].event
    }

    pub fn cuts(&self, rule: Prune) -> usize {
        self.visits
            .iter()
            .filter(|visit| matches!(visit.event, Event::Cut(fired, _) if fired == rule))
            .count()
    }

    fn cells(&self, node: usize) -> Result<Vec<Cell>, Stop> {
        let back = std::iter::successors(Some(Node::at(node)), |&node| self.visits[node].parent.if_any());
        let mut cells = collected(back.map(|node| self.visits[node].cell))?;
        cells.reverse();
        Ok(cells)
    }

    /// From the start to where the search stands at a node.
    pub fn positions(&self, node: usize) -> Result<Vec<Position>, Stop> {
        collected(self.cells(node)?.into_iter().map(|cell| self.maze.floor.position(cell)))
    }

    fn has_found(&self) -> bool {
        self.visits.last().is_some_and(|last| last.event == Event::Found)
    }

    pub fn path(&self) -> Result<Option<Path>, Stop> {
        let found =
            || Path::found(&self.maze, self.cells(self.nodes() - 1)?, self.t.into(), &mut Budget::default());
        self.has_found().then(found).transpose()
    }

    pub fn summary(&self) -> String {
        let nodes = plural(self.nodes(), "node");
        match (self.has_found(), self.is_complete) {
            (true, _) => format!("YES after {nodes}"),
            (_, true) => format!("NO after {nodes}"),
            _ => format!("undecided at the limit of {nodes}"),
        }
    }

    /// What happened at a node.
    pub fn words(&self, node: usize) -> Result<String, Stop> {
        let left = self.t - (self.cells(node)?.len() as u64 - 1);
        let to_go = if self.t >= HUGE_T {
            "very many steps to go".into()
        } else {
            format!("{} to go", plural(left, "step"))
        };
        Ok(match self.event(node) {
            Event::WentOn => format!("Going on, with {to_go}."),
            Event::Found => "Found: this is the door, and the time is right.".into(),
            Event::Early => format!("Back: this is the door, but with {to_go}."),
            Event::Late => "Back: the time is up, and this is not the door.".into(),
            Event::Stuck => "Back: every neighbour is a wall or on the path.".into(),
            Event::Cut(rule, count) => {
                let (steps, cells) = (plural(count, "step"), plural(count, "cell"));
                let why = match rule {
                    Prune::Parity => format!("the door is {steps} away, and any detour adds an even number"),
                    Prune::Distance => format!("the door is {steps} away"),
                    Prune::Reach if count == 0 => "the door is cut off".into(),
                    Prune::Reach => format!("only {cells} can be reached"),
                    Prune::DeadEnds => format!("dead ends leave only {cells}"),
                    Prune::Colours => format!("one colour runs out after {steps}"),
                };
                format!("Back, by {}: {to_go}, but {why}.", rule.name())
            }
        })
    }

    fn still(&self, node: usize) -> Result<Still, Stop> {
        let event = self.event(node);
        Ok(Still {
            node,
            cells: self.cells(node)?,
            turns_back: !matches!(event, Event::WentOn | Event::Found),
            is_checkered: matches!(event, Event::Cut(Prune::Parity | Prune::Colours, _)),
            words: self.words(node)?,
        })
    }

    fn ending(&self) -> String {
        format!("In the end: {}.", self.summary())
    }

    pub fn frame_svg(&self, node: usize) -> Result<String, Stop> {
        film_svg(&self.maze, &[self.still(node)?], self.nodes(), None)
    }

    /// A short one plays.
    pub fn svg(&self) -> Result<String, Stop> {
        let first = if self.nodes() <= LONGEST_FILM { 0 } else { self.nodes() - 1 };
        let stills = (first..self.nodes()).map(|node| self.still(node)).collect::<Result<Vec<_>, _>>()?;
        film_svg(&self.maze, &stills, self.nodes(), Some(self.ending()))
    }

    /// A player, with the SVG for where scripts do not run.
    pub fn html(&self) -> Result<String, Stop> {
        /// The most that a still of one cell takes, with its words.
        const STILL_BYTES: usize = 512;
        let (held, last) = (self.nodes().min(PLAYER_NODES), self.nodes() - 1);
        let (mut stills, mut note) = (Vec::new(), self.ending());
        ensure_room(held, STILL_BYTES)?;
        for (node, visit) in self.visits[..held].iter().enumerate() {
            let still = Still { cells: vec![visit.cell], ..self.still(node)? };
            stills.push((visit.parent.if_any().map(Node::index), still));
        }
        if last >= held {
            stills.push((None, self.still(last)?));
        }
        if last > held {
            note += &format!(
                " Only the first {held} nodes and the last are shown here. To see another, use trace[i]."
            );
        }
        player_html(&self.maze, &stills, &self.svg()?, &note)
    }
}
