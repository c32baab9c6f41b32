//! Rules as a user states them, and the checks that make `Rules` of them.

use super::floor::{Cell, Floor, Spot};
use super::rules::{Cells, Rules};
use crate::base::error::{InputError, ReadError};
use crate::base::tables::ensure_room;

/// Cells by position, or by a word such as `"anywhere"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Spots(Vec<Spot>),
    Word(String),
}

/// What is `None` stays as the grid has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keywords {
    pub start: Option<Choice>,
    pub door: Option<Choice>,
    pub via: Option<Vec<Spot>>,
    pub at: Option<Vec<(i64, Spot)>>,
    pub visit: Option<Choice>,
    pub barriers: Option<Vec<(Spot, Spot)>>,
    pub touching: Option<bool>,
    pub one_way: Option<Vec<(Spot, Spot)>>,
    pub clearance: Option<i64>,
}

const ANYWHERE: &str = "anywhere";
const ALL: &str = "all";
const START: &str = "start";

/// How many items a rule may have beyond what it could need, so that repeats do no harm in a small maze.
const SPARE_ITEMS: usize = 1 << 18;

/// The most items to read for one rule or one path. Every barrier in both orders makes four for each cell.
pub(crate) fn most_items((rows, cols): (usize, usize)) -> usize {
    4 * rows * cols + SPARE_ITEMS
}

impl Keywords {
    /// Stand-ins for the ends that will be given later, with which a grid can be read before its rules.
    pub fn open_ends([start, door]: [bool; 2]) -> Self {
        let anywhere = |is_open: bool| is_open.then(|| Choice::Word(ANYWHERE.into()));
        Self { start: anywhere(start), door: anywhere(door), ..Self::default() }
    }

    /// The keywords that give these rules. Both ends are among them, and no rule that is not in force.
    pub(crate) fn of(floor: &Floor, rules: &Rules) -> Self {
        let spots = |cells: &[Cell]| cells.iter().map(|&cell| floor.spot(cell)).collect::<Vec<_>>();
        let choice = |cells: &Cells, word: &str| match cells {
            Cells::All => Choice::Word(word.into()),
            _ => Choice::Spots(spots(cells.listed())),
        };
        let door =
            rules.loop_start().map_or_else(|| choice(&rules.door, ANYWHERE), |_| Choice::Word(START.into()));
        let at = rules.at.iter().map(|&(step, cell)| (step as i64, floor.spot(cell)));
        let pairs = |pairs: &[(Cell, Cell)]| {
            let spots = pairs.iter().map(|&(one, other)| (floor.spot(one), floor.spot(other)));
            (!pairs.is_empty()).then(|| spots.collect())
        };
        Self {
            start: Some(choice(&rules.start, ANYWHERE)),
            door: Some(door),
            via: (!rules.via.is_empty()).then(|| spots(&rules.via)),
            at: (!rules.at.is_empty()).then(|| at.collect()),
            visit: (rules.visit != Cells::NONE).then(|| choice(&rules.visit, ALL)),
            barriers: pairs(&rules.barriers),
            touching: (!rules.touching).then_some(false),
            one_way: pairs(&rules.one_way),
            clearance: (rules.clearance > 0).then_some(rules.clearance as i64),
        }
    }

    /// These keywords, and those of `others` that these leave out.
    pub(crate) fn or(self, others: Self) -> Self {
        Self {
            start: self.start.or(others.start),
            door: self.door.or(others.door),
            via: self.via.or(others.via),
            at: self.at.or(others.at),
            visit: self.visit.or(others.visit),
            barriers: self.barriers.or(others.barriers),
            touching: self.touching.or(others.touching),
            one_way: self.one_way.or(others.one_way),
            clearance: self.clearance.or(others.clearance),
        }
    }

    pub(crate) fn check(self, floor: &Floor) -> Result<Rules, ReadError> {
        let listed = [&self.start, &self.door, &self.visit].map(|choice| match choice {
            Some(Choice::Spots(spots)) => spots.len(),
            _ => 0,
        });
        let others = [
            self.via.as_ref().map(Vec::len),
            self.at.as_ref().map(Vec::len),
            self.barriers.as_ref().map(Vec::len),
            self.one_way.as_ref().map(Vec::len),
        ];
        // The table that finds a repeated checkpoint needs the most for each item.
        ensure_room(listed.into_iter().chain(others.into_iter().flatten()).sum(), 96)?;
        Ok(self.into_rules(floor)?)
    }

    fn into_rules(self, floor: &Floor) -> Result<Rules, InputError> {
        let (start, door) = match (self.start, self.door) {
            (Some(start), Some(door)) => ends(floor, start, door)?,
            _ if floor.cols == 0 => return fault("the maze is empty: it has no cells".into()),
            (None, None) => return fault("the maze has no start S and no door D".into()),
            (None, _) => return fault("the maze has no start S".into()),
            (_, None) => return fault("the maze has no door D".into()),
        };
        Ok(Rules {
            start,
            door,
            via: via(floor, &self.via.unwrap_or_default())?,
            at: at(floor, &self.at.unwrap_or_default())?,
            visit: self.visit.map_or(Ok(Cells::NONE), |visit| cells(floor, "visit", visit, &[ALL]))?,
            barriers: neighbours(floor, "barriers", self.barriers, |(a, b)| (a.min(b), a.max(b)))?,
            touching: self.touching.unwrap_or(true),
            one_way: neighbours(floor, "one_way", self.one_way, |pair| pair)?,
            clearance: u64::try_from(self.clearance.unwrap_or(0))
                .or_else(|_| fault("clearance counts cells, so it cannot be negative".into()))?,
        })
    }
}

fn fault<T>(message: String) -> Result<T, InputError> {
    Err(InputError(message))
}

fn open_cell(floor: &Floor, name: impl std::fmt::Display, spot: Spot) -> Result<Cell, InputError> {
    let cause = match floor.cell(spot) {
        Some(cell) if floor.is_open(cell) => return Ok(cell),
        Some(_) => "is on a wall".to_owned(),
        None => format!("is outside the {} x {} grid", floor.rows, floor.cols),
    };
    let fits_swapped = floor.cell((spot.1, spot.0)).is_some_and(|cell| floor.is_open(cell));
    let hint = if fits_swapped { ", not (x, y)" } else { "" };
    fault(format!("{name} {spot:?} {cause}; a position is (row, col) from 0{hint}"))
}

/// The first of `words` means every open cell. The others are only for the error to mention.
fn cells(floor: &Floor, name: &str, choice: Choice, words: &[&str]) -> Result<Cells, InputError> {
    match choice {
        Choice::Spots(spots) => spots
            .into_iter()
            .map(|spot| open_cell(floor, name, spot))
            .collect::<Result<_, _>>()
            .map(Cells::of),
        Choice::Word(word) if word == words[0] => Ok(Cells::All),
        Choice::Word(word) => {
            let words: Vec<_> = words.iter().map(|word| format!("{word:?}")).collect();
            fault(format!("{name} is {word:?}, but it must be (row, col) cells or {}", words.join(" or ")))
        }
    }
}

fn ends(floor: &Floor, start: Choice, door: Choice) -> Result<(Cells, Cells), InputError> {
    let end = |name: &str, choice, words| match cells(floor, name, choice, words)? {
        none if none == Cells::NONE => {
            fault(format!("{name} is empty, but a path needs a cell for each end"))
        }
        Cells::All if floor.cols == 0 => fault("the maze is empty: it has no cells".into()),
        some => Ok(some),
    };
    let start = end("start", start, &[ANYWHERE])?;
    if door == Choice::Word(START.into()) {
        return match start {
            Cells::One(_) => Ok((start.clone(), start)),
            _ => fault("door=\"start\" makes a loop, which needs a single cell for its start".into()),
        };
    }
    let door = end("door", door, &[ANYWHERE, START])?;
    match start.sole().filter(|_| start == door).map(|cell| floor.position(cell)) {
        Some(both) => fault(format!(
            "start and door are both at (row, col) = {both:?}; for a loop, give door=\"start\""
        )),
        None => Ok((start, door)),
    }
}

fn via(floor: &Floor, spots: &[Spot]) -> Result<Vec<Cell>, InputError> {
    let mut seen = std::collections::HashMap::new();
    let checkpoint = |(index, &spot): (usize, &Spot)| match seen.insert(spot, index) {
        Some(first) => {
            fault(format!("via[{index}] {spot:?} repeats via[{first}]; a path enters no cell twice"))
        }
        None => open_cell(floor, format_args!("via[{index}]"), spot),
    };
    spots.iter().enumerate().map(checkpoint).collect()
}

fn at(floor: &Floor, timed_cells: &[(i64, Spot)]) -> Result<Vec<(u64, Cell)>, InputError> {
    let timed_cell = |&(step, spot): &(i64, Spot)| match u64::try_from(step) {
        Ok(step) => Ok((step, open_cell(floor, format_args!("at[{step}]"), spot)?)),
        Err(_) => fault(format!("at[{step}] has a negative step; steps count from 0, at the start")),
    };
    let mut timed_cells = timed_cells.iter().map(timed_cell).collect::<Result<Vec<_>, _>>()?;
    timed_cells.sort_unstable();
    Ok(timed_cells)
}

/// Pairs of cells that lie side by side, each as `normal` writes it, ascending and without repeats.
fn neighbours(
    floor: &Floor,
    name: &str,
    pairs: Option<Vec<(Spot, Spot)>>,
    normal: fn((Spot, Spot)) -> (Spot, Spot),
) -> Result<Vec<(Cell, Cell)>, InputError> {
    let checked = |(index, &(one, other)): (usize, &(Spot, Spot))| {
        let cell = |spot| match floor.cell(spot) {
            Some(cell) if !floor.is_open(cell) => fault(format!(
                "{name}[{index}]: {spot:?} is on a wall, which no path steps to or from; leave that pair out"
            )),
            _ => open_cell(floor, format_args!("{name}[{index}]:"), spot),
        };
        let (first, second) = normal((one, other));
        let cells = (cell(first)?, cell(second)?);
        if one.0.abs_diff(other.0) + one.1.abs_diff(other.1) != 1 {
            return fault(format!(
                "{name}[{index}] lies between {one:?} and {other:?}, which are not neighbours"
            ));
        }
        Ok(cells)
    };
    let mut cells =
        pairs.unwrap_or_default().iter().enumerate().map(checked).collect::<Result<Vec<_>, _>>()?;
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
