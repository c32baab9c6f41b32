//! The textbook depth-first search, with a setting for each thing that programs get wrong or do differently.

use std::collections::{HashMap, HashSet};

use super::case::{Case, MOVES, Place};
use crate::base::{Budget, Stop};

/// As the number of times that a cell may be entered.
pub(super) const OFTEN: u8 = u8::MAX;
/// A search that needs more nodes than this for one case is taken not to match.
const MOST_NODES: usize = 1 << 20;

/// What a test of parity makes of the rows down to the door and the columns right to it.
pub(super) type Sum = fn(i32, i32) -> i32;

/// When reaching the door counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    AtT,
    ByT,
    /// At `t`, if no path is shorter.
    Soonest,
    Never,
    /// Even if it is not reached.
    Always,
}

/// When a search turns back for want of steps.
#[derive(Clone, Copy)]
pub(super) enum Cutoff {
    None,
    OutOfSteps,
    PastT,
    TooFar,
}

#[derive(Clone, Copy)]
pub(super) struct Search {
    pub arrival: Arrival,
    pub extra_steps: i32,
    /// How often a path may enter each kind of cell.
    pub start_entries: u8,
    pub door_entries: u8,
    pub floor_entries: u8,
    pub passes_door: bool,
    pub passes_walls: bool,
    /// With what it finds where it then reads outside the maze.
    pub swapped_bounds: Option<u8>,
    /// Indices into `MOVES`.
    pub order: [usize; 4],
    pub cutoff: Cutoff,
    /// Whether it marks a cell even if it turns back there at once.
    pub marks_first: bool,
    pub unmarks: bool,
    /// Where it turns back at once, whether it leaves the door marked, and with how many steps left any other cell.
    pub leaves_door_marked: bool,
    pub leaves_mark_from: i32,
    /// Whether it never again tries a cell with the steps left that once failed there.
    pub remembers_failures: bool,
    /// A test of parity whose `%` keeps the sign, as in C, and whether it is made at every cell or only at the start.
    pub signed_parity: Option<(Sum, bool)>,
    /// The shortcuts by which it says NO without a search: by parity, by distance, and if the open cells do not
    /// exceed `t` by so many.
    pub checks_parity: bool,
    pub checks_distance: bool,
    pub cells_beyond_t: Option<u64>,
}

#[derive(Default)]
pub(super) struct Walk {
    entries: HashMap<Place, u8>,
    failures: HashSet<(Place, i32)>,
    /// What lies outside the maze may be left from an earlier case, so any answer can follow.
    has_read_outside: bool,
    pub moves: Vec<usize>,
    nodes: usize,
}

impl Search {
    pub const RIGHT: Self = Self {
        arrival: Arrival::AtT,
        extra_steps: 0,
        start_entries: 1,
        door_entries: 1,
        floor_entries: 1,
        passes_door: false,
        passes_walls: false,
        swapped_bounds: None,
        order: [0, 1, 2, 3],
        cutoff: Cutoff::TooFar,
        marks_first: false,
        unmarks: true,
        leaves_door_marked: false,
        leaves_mark_from: i32::MAX,
        remembers_failures: false,
        signed_parity: None,
        checks_parity: false,
        checks_distance: false,
        cells_beyond_t: None,
    };

    /// Sound shortcuts hide some of a mistake's wrong answers, and a program may have any of them.
    pub fn with_each_shortcut(self) -> impl Iterator<Item = Self> {
        [None, Some(0), Some(1)].into_iter().flat_map(move |cells| {
            [(false, false), (false, true), (true, false), (true, true)].map(
                |(checks_parity, checks_distance)| Self {
                    checks_parity,
                    checks_distance,
                    cells_beyond_t: self.cells_beyond_t.or(cells),
                    ..self
                },
            )
        })
    }

    /// A case that it answers otherwise moves to the front, since that is likely to rule out the next search too.
    pub fn agrees_with(&self, answers: &mut [(Case, bool)], budget: &mut Budget) -> Result<bool, Stop> {
        for (index, (case, said)) in answers.iter().enumerate() {
            let (answer, walk) = self.answer(case);
            budget.spend(walk.nodes)?;
            if (answer != *said && !walk.has_read_outside) || walk.nodes > MOST_NODES {
                answers[..=index].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn answer(&self, case: &Case) -> (bool, Walk) {
        let [start, door] = [b'S', b'D'].map(|end| case.find(end).unwrap_or_default());
        let (steps, mut walk) = (case.t as i32 + self.extra_steps, Walk::default());
        let spare = steps - distance(start, door);
        let is_ruled_out = (self.checks_parity && spare % 2 != 0)
            || (self.checks_distance && spare < 0)
            || self.cells_beyond_t.is_some_and(|cells| (case.open() as u64) < case.t + cells);
        let arrives_by = |steps| {
            Self { arrival: Arrival::ByT, ..*self }.enter(case, [start, door], steps, &mut Walk::default())
        };
        let answer = match self.arrival {
            _ if is_ruled_out => false,
            Arrival::Never => false,
            Arrival::Always => true,
            Arrival::Soonest => arrives_by(steps) && !arrives_by(steps - 1),
            Arrival::AtT | Arrival::ByT => self.enter(case, [start, door], steps, &mut walk),
        };
        (answer, walk)
    }

    /// It recurses no deeper than the judge's limits allow a path to be long.
    fn enter(&self, case: &Case, [here, door]: [Place; 2], left: i32, walk: &mut Walk) -> bool {
        walk.nodes += 1;
        let letter = match self.swapped_bounds {
            Some(_) if !walk.moves.is_empty() && !case.contains((here.1, here.0)) => b'X',
            Some(outside) if !case.contains(here) => {
                walk.has_read_outside = true;
                outside
            }
            _ => case.letter(here),
        };
        let allowed = match letter {
            b'S' => self.start_entries,
            b'D' => self.door_entries,
            b'.' => self.floor_entries,
            _ => u8::from(self.passes_walls && case.contains(here)),
        };
        let entries = walk.entries.get(&here).copied().unwrap_or(0);
        if entries >= allowed || walk.nodes > MOST_NODES || walk.failures.contains(&(here, left)) {
            return false;
        } else if here == door && (left == 0 || (left > 0 && self.arrival == Arrival::ByT)) {
            return true;
        }
        let misjudges_parity = self.signed_parity.is_some_and(|(sum, is_everywhere)| {
            (is_everywhere || walk.moves.is_empty()) && sum(door.0 - here.0, door.1 - here.1) % 2 != left % 2
        });
        let turns_back = (here == door && !self.passes_door)
            || misjudges_parity
            || match self.cutoff {
                Cutoff::None => false,
                Cutoff::OutOfSteps => left <= 0,
                Cutoff::PastT => left < 0,
                Cutoff::TooFar => left < distance(here, door),
            };
        walk.entries.insert(here, entries + u8::from(self.marks_first || !turns_back));
        for direction in self.order.into_iter().filter(|_| !turns_back) {
            walk.moves.push(direction);
            let next = (here.0 + MOVES[direction].0, here.1 + MOVES[direction].1);
            if self.enter(case, [next, door], left - 1, walk) {
                return true;
            }
            walk.moves.pop();
        }
        walk.failures.extend(self.remembers_failures.then_some((here, left)));
        let leaves_mark = if here == door && !self.passes_door {
            self.leaves_door_marked
        } else {
            left >= self.leaves_mark_from
        };
        if self.unmarks && !(turns_back && leaves_mark) {
            walk.entries.insert(here, entries);
        }
        false
    }
}

fn distance(one: Place, other: Place) -> i32 {
    (one.0 - other.0).abs() + (one.1 - other.1).abs()
}
