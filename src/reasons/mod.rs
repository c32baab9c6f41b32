//! Why there is no path: the simplest argument that shows it.
//!
//! The arguments by distance and by counting are made on the maze with only its ends, its barriers and its
//! one-way steps, where a reader can check them. What they show holds under further rules too.

mod unmet;

use crate::base::bits::Bits;
use crate::base::id::Id;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::bounds::chain::{Chain, usable_vertices};
use crate::bounds::counting::colours_needed;
use crate::bounds::residues::Residues;
use crate::bounds::shortest::shortest;
use crate::maze::{Cell, Cells, Maze, Rule, Rules, Steps};
use crate::problem::{End, FAR, OneWay, Problem, Ways, distances, floor_graph, pose, steps};
use crate::solver::{feasible_times_within, solve_within};
pub(crate) use unmet::Unmet;

/// For a side question: a few milliseconds.
const WORK: u64 = 1 << 20;
/// A maze with at most so many usable cells has few enough times to list them.
const SMALL: u64 = 100;

/// Why there is no path of t steps. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Unreachable,
    Parity,
    TooSoon,
    TooFewCells,
    ColourShortage,
    /// Some cells that the rules name can be seen to be out of reach.
    UnmetRule,
    /// It passes every such test, yet is proved impossible.
    NoSuchLength,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::Parity => "parity",
            Self::TooSoon => "too_soon",
            Self::TooFewCells => "too_few_cells",
            Self::ColourShortage => "colour_shortage",
            Self::UnmetRule => "unmet_rule",
            Self::NoSuchLength => "no_such_length",
        }
    }
}

/// The cells that lie on some path. Among one-way steps, it may have some that do not.
pub(crate) struct Census {
    usable: Bits,
    /// How many have each colour: that of `shortest[0]` first.
    pub colours: [u64; 2],
    /// Of all the floor.
    pub open: usize,
    pub shortest: Vec<Cell>,
}

impl Census {
    pub fn cells(&self) -> u64 {
        self.colours[0] + self.colours[1]
    }

    pub fn is_usable(&self, cell: Cell) -> bool {
        self.usable.contains(cell.index())
    }
}

pub(crate) enum Grounds {
    /// With the cells that a start reaches.
    Unreachable(Bits),
    /// With a shortest path.
    Parity(Vec<Cell>),
    TooSoon(Vec<Cell>),
    /// With the least of the times asked for that pass the earlier tests.
    TooFewCells(Census, u64),
    /// With that time, and the colour that it needs so many cells of.
    ColourShortage {
        census: Census,
        t: u64,
        colour: usize,
        needed: u64,
    },
    UnmetRule(Census, Unmet),
    /// With all the times that do have a path, in a small maze.
    OtherTimes(Vec<u32>, Option<Rule>),
    Remainder(Residues),
    /// With a rule without which there would be a path, if one is quickly found.
    Search(Census, Option<Rule>),
}

impl Grounds {
    pub fn reason(&self) -> Reason {
        match self {
            Self::Unreachable(_) => Reason::Unreachable,
            Self::Parity(_) => Reason::Parity,
            Self::TooSoon(_) => Reason::TooSoon,
            Self::TooFewCells(..) => Reason::TooFewCells,
            Self::ColourShortage { .. } => Reason::ColourShortage,
            Self::UnmetRule(..) => Reason::UnmetRule,
            Self::OtherTimes(..) | Self::Remainder(_) | Self::Search(..) => Reason::NoSuchLength,
        }
    }

    /// There must be no path of `t` steps.
    pub fn find(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Self, Stop> {
        let rules = maze.rules();
        let Rules { start, door, barriers, one_way, .. } = rules.try_clone()?;
        let ends_alone = Rules { barriers, one_way, ..Rules::between(start, door) };
        let bare = Maze::with_rules(maze.floor.try_clone()?, ends_alone);
        let problem = pose(&bare, u64::MAX, budget)?;
        let route = problem.as_ref().map(|problem| shortest(problem, budget)).transpose()?.flatten();
        let Some((problem, route)) = problem.zip(route) else {
            return Ok(Self::Unreachable(reach(&bare, budget)?));
        };
        let (loop_start, cells) = (rules.loop_start(), route.iter().map(|&vertex| problem.cell(vertex)));
        let path = collected(loop_start.into_iter().chain(cells).chain(loop_start))?;
        let (shortest, ends) = (u64::from(steps(&path)), EndColours::of(&rules, path[0]));
        let right_parity = if ends.fix_parity() { t.of_parity(shortest % 2) } else { t };
        let Some(least) = right_parity.at_least(shortest).least() else {
            return Ok(match (t.least(), right_parity.least()) {
                (None, _) => Self::Search(census(&bare, &problem, path, budget)?, None),
                (_, None) => Self::Parity(path),
                _ => Self::TooSoon(path),
            });
        };
        let census = census(&bare, &problem, path, budget)?;
        // A loop's last cell is its first.
        let distinct_steps = least - u64::from(rules.loop_start().is_some());
        if distinct_steps >= census.cells() {
            return Ok(Self::TooFewCells(census, least));
        } else if let Some((colour, needed)) = ends.shortage(&census, distinct_steps) {
            return Ok(Self::ColourShortage { census, t: least, colour, needed });
        } else if let Some(unmet) = unmet::at_sight(maze, &census, t, budget)? {
            return Ok(Self::UnmetRule(census, unmet));
        } else if rules.visit == Cells::All && !ends.allow(census.colours, rules.loop_start().is_some()) {
            let unmet = Unmet::Imbalance(census.colours);
            return Ok(Self::UnmetRule(census, unmet));
        } else if let Some(unmet) = unmet::together(maze, t, budget)? {
            return Ok(Self::UnmetRule(census, unmet));
        }
        // A road can have few times in a maze of any size.
        let may_be_few = census.cells() <= SMALL || !rules.may_touch();
        let times = may_be_few.then(|| feasible_times_within(maze, WORK, budget)).transpose()?;
        if let Some(times) = times.flatten().filter(|times| (1..SMALL).contains(&(times.len() as u64))) {
            return Ok(Self::OtherTimes(times, culprit(maze, t, budget)?));
        }
        let is_excluded = |residues: &Residues| {
            (least..census.cells() + 1).all(|length| !(t.contains(length) && residues.allows(length)))
        };
        match residues(&bare, budget)?.filter(|residues| residues.modulus > 2 && is_excluded(residues)) {
            Some(residues) => Ok(Self::Remainder(residues)),
            None => Ok(Self::Search(census, culprit(maze, t, budget)?)),
        }
    }
}

/// Whether each end can have the colour of a shortest path's first cell, and whether the other.
struct EndColours([[bool; 2]; 2]);

impl EndColours {
    fn of(rules: &Rules, first: Cell) -> Self {
        Self([&rules.start, &rules.door].map(|cells| {
            [0, 1].map(|colour| {
                *cells == Cells::All
                    || cells.listed().iter().any(|cell| cell.colour() ^ first.colour() == colour)
            })
        }))
    }

    fn fix_parity(&self) -> bool {
        !self.0.contains(&[true; 2])
    }

    /// Whether a path between these ends could have so many cells of each colour.
    fn allow(&self, [own, other]: [u64; 2], is_loop: bool) -> bool {
        let [start, door] = self.0;
        match own.abs_diff(other) {
            0 => is_loop || (start[0] && door[1]) || (start[1] && door[0]),
            1 => !is_loop && start[usize::from(other > own)] && door[usize::from(other > own)],
            _ => false,
        }
    }

    /// A colour, and how many cells of it so many steps need at least, if that is more than there are.
    fn shortage(&self, census: &Census, steps: u64) -> Option<(usize, u64)> {
        let [own, other] = colours_needed(steps);
        let needed = if self.0[End::Start as usize] == [true; 2] { [other; 2] } else { [own, other] };
        (0..2).find(|&colour| needed[colour] > census.colours[colour]).map(|colour| (colour, needed[colour]))
    }
}

fn census(maze: &Maze, problem: &Problem, shortest: Vec<Cell>, budget: &mut Budget) -> Result<Census, Stop> {
    let (mut usable, mut colours) = (Bits::with_room(maze.floor.size())?, [0; 2]);
    let on_paths =
        problem.cells().iter().zip(usable_vertices(problem, u64::MAX, budget)?).filter(|entry| entry.1);
    for cell in on_paths.map(|entry| *entry.0).chain(maze.rules().loop_start()) {
        budget.spend(1)?;
        colours[cell.colour() ^ shortest[0].colour()] += 1;
        usable.set(cell.index());
    }
    Ok(Census { usable, colours, open: maze.floor.open.len(), shortest })
}

/// Steps from the nearest of some cells to each open cell, in reading order.
fn steps_from(maze: &Maze, cells: &Cells, budget: &mut Budget) -> Result<impl Fn(Cell) -> u32 + use<>, Stop> {
    let graph = floor_graph(maze, budget)?;
    let one_way = OneWay::new(&graph, &maze.rules().one_way, budget)?;
    let ways = Ways::new(&graph, one_way.as_ref(), Some(End::Door));
    let steps =
        distances(&ways, graph.vertices().filter(|&vertex| cells.contains(graph.cell(vertex))), budget)?;
    Ok(move |cell| graph.vertex_at(cell).map_or(FAR, |vertex| steps[vertex]))
}

fn reach(maze: &Maze, budget: &mut Budget) -> Result<Bits, Stop> {
    let (from_start, mut reached) =
        (steps_from(maze, &maze.rules().start, budget)?, Bits::with_room(maze.floor.size())?);
    for cell in maze.floor.open_cells() {
        budget.spend(8)?;
        if from_start(cell) != FAR {
            reached.set(cell.index());
        }
    }
    Ok(reached)
}

/// Of whole paths. `None` if some block allows no more to be said than parity does.
fn residues(maze: &Maze, budget: &mut Budget) -> Result<Option<Residues>, Stop> {
    let chain = Chain::new(maze, u64::MAX, budget)?.ok_or(Stop::Fault)?;
    let mut sum = Residues::new(0, [chain.fixed_steps()])?;
    for block in &chain.blocks {
        let Some(residues) = Residues::of(&block.problem, budget)? else { return Ok(None) };
        budget.spend(sum.remainders.len() * residues.remainders.len())?;
        sum = sum.plus(&residues)?;
    }
    Ok(Some(sum))
}

fn culprit(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Rule>, Stop> {
    for rule in Rule::ALL.into_iter().filter(|&rule| maze.rules().has(rule)) {
        let freer = Maze::with_rules(maze.floor.try_clone()?, maze.rules().try_clone()?.without(rule));
        if solve_within(&freer, t, WORK, budget)? == Some(true) {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}
