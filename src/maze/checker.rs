//! The rules, applied to a path a step at a time. It shares nothing with any search, and it judges the
//! solver's paths as it does a user's.

use std::ops::Range;

use super::clearance::ClearanceCheck;
use super::direction::Direction;
use super::floor::{Cell, Floor, Position};
use super::rules::{Cells, Rule, Rules};
use super::steps::Steps;
use crate::base::bits::Bits;
use crate::base::error::{InputError, ReadError, plural};
use crate::base::id::Id;
use crate::base::tables::collected;

pub(super) struct Checker<'a> {
    floor: &'a Floor,
    rules: &'a Rules,
    /// The start of a loop, or `NONE`.
    loop_start: Cell,
    pub here: Cell,
    pub steps: u64,
    /// The cell at which the path must end, if there is just one.
    last: Cell,
    /// Indexed from `lowest`.
    entered: Bits,
    lowest: usize,
    /// Each checkpoint with its number, by cell.
    checkpoints: Vec<(Cell, usize)>,
    checkpoints_passed: usize,
    timed_passed: usize,
    clearance: Option<ClearanceCheck>,
    has_step_rules: bool,
}

fn fault<T>(message: String) -> Result<T, ReadError> {
    Err(InputError(message).into())
}

impl<'a> Checker<'a> {
    /// The indices of all the path's cells must lie in `span`.
    pub fn new(
        floor: &'a Floor,
        rules: &'a Rules,
        first: Cell,
        span: Range<usize>,
    ) -> Result<Self, ReadError> {
        if !floor.is_open(first) || !rules.start.contains(first) {
            return fault(wrong_start(floor, rules, floor.spot(first)));
        }
        let mut checkpoints = collected(rules.via.iter().copied().zip(0..rules.via.len()))?;
        checkpoints.sort_unstable();
        let mut checker = Self {
            floor,
            rules,
            loop_start: rules.loop_start().unwrap_or(Cell::NONE),
            here: first,
            steps: 0,
            last: rules.door.sole().unwrap_or(Cell::NONE),
            entered: Bits::with_room(span.len())?,
            lowest: span.start,
            checkpoints,
            checkpoints_passed: 0,
            timed_passed: 0,
            clearance: (rules.clearance > 0)
                .then(|| ClearanceCheck::new(rules.clearance_in_cells(), rules.loop_start().is_some())),
            has_step_rules: Rule::ALL.into_iter().any(|rule| rule != Rule::Visit && rules.has(rule)),
        };
        checker.entered.set(first.index() - span.start);
        checker.keep_clear(first)?;
        checker.pass_waypoints(first, 0)?;
        Ok(checker)
    }

    #[inline]
    fn has_entered(&self, cell: Cell) -> bool {
        self.entered.contains(cell.index().wrapping_sub(self.lowest))
    }

    fn at(&self, cell: Cell) -> Position {
        self.floor.position(cell)
    }

    /// An error about the step that comes next.
    #[cold]
    pub fn bad_step(&self, what: std::fmt::Arguments) -> ReadError {
        InputError(format!("step {} {what}", self.steps + 1)).into()
    }

    #[inline]
    pub fn may_go_on(&self) -> Result<(), ReadError> {
        if self.here == self.last && self.steps > 0 {
            let here = self.at(self.here);
            return Err(self.bad_step(format_args!("leaves the door at {here:?}, where the path must end")));
        }
        Ok(())
    }

    #[inline]
    pub fn step(&mut self, next: Cell) -> Result<(), ReadError> {
        self.may_go_on()?;
        let distance = self.here.0.abs_diff(next.0);
        if (distance != 1) & (distance != self.floor.stride()) {
            let (here, next) = (self.at(self.here), self.at(next));
            return Err(
                self.bad_step(format_args!("goes from {here:?} to {next:?}, which is not next to it"))
            );
        }
        if !self.floor.is_open(next) {
            return Err(self.bad_step(format_args!("runs into the wall at {:?}", self.at(next))));
        }
        if self.has_entered(next) && !(next == self.loop_start && self.steps >= 3) {
            return Err(self.bad_step(format_args!("enters {:?} a second time", self.at(next))));
        }
        if self.has_step_rules {
            self.check_step_rules(next)?;
        }
        self.entered.set(next.index() - self.lowest);
        (self.here, self.steps) = (next, self.steps + 1);
        Ok(())
    }

    /// Whether `step` would accept each of the cells. It names no fault, which lets it check without a branch.
    pub fn accepts_steps(&mut self, cells: &[Cell]) -> bool {
        if self.has_step_rules || self.loop_start.exists() {
            return cells.iter().all(|&next| self.step(next).is_ok());
        }
        let (mut here, stride, mut is_bad) = (self.here, self.floor.stride(), false);
        for &next in cells {
            let distance = here.0.abs_diff(next.0);
            is_bad |=
                (distance != 1) & (distance != stride) | (here == self.last) | !self.floor.is_open(next);
            is_bad |= self.entered.replace(next.index() - self.lowest);
            here = next;
        }
        (self.here, self.steps) = (here, self.steps + cells.len() as u64);
        !is_bad
    }

    fn check_step_rules(&mut self, next: Cell) -> Result<(), ReadError> {
        let (here, there) = (self.at(self.here), self.at(next));
        if self.rules.has_barrier(self.here, next) {
            return Err(self.bad_step(format_args!("crosses the barrier between {here:?} and {there:?}")));
        }
        if self.rules.is_wrong_way(self.here, next) {
            return Err(
                self.bad_step(format_args!("goes from {here:?} to {there:?}, against a one-way step"))
            );
        }
        if next == self.loop_start {
            return Ok(());
        }
        if let Some((one, other)) = self.touch(next).filter(|_| !self.rules.touching) {
            let (one, other) = (self.at(one), self.at(other));
            return Err(self.bad_step(format_args!("makes the path touch itself, at {one:?} and {other:?}")));
        }
        self.keep_clear(next)?;
        self.pass_waypoints(next, self.steps + 1)
    }

    fn keep_clear(&mut self, next: Cell) -> Result<(), ReadError> {
        let Some(check) = &mut self.clearance else { return Ok(()) };
        let Some([one, other]) = check.enter(self.floor.position(next))? else { return Ok(()) };
        let clearance = self.rules.clearance;
        Err(self.bad_step(format_args!(
            "leaves the path too near itself for clearance={clearance}, at {one:?} and {other:?}"
        )))
    }

    /// Two cells that a step to a new cell leaves side by side, though they are not consecutive.
    fn touch(&self, next: Cell) -> Option<(Cell, Cell)> {
        // A loop may come beside its start, so long as the step after that closes it.
        let missed = self.touched_by(self.here).find(|&cell| cell == self.loop_start && self.steps > 1);
        let touched = self.touched_by(next).find(|&cell| cell != self.here && cell != self.loop_start);
        missed.map(|loop_start| (self.here, loop_start)).or(touched.map(|cell| (next, cell)))
    }

    /// The cells of the path that lie beside a cell, with no barrier between.
    fn touched_by(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = Direction::ALL.map(|direction| self.floor.beside(cell, direction));
        around
            .into_iter()
            .filter(move |&other| self.has_entered(other) && !self.rules.has_barrier(cell, other))
    }

    fn pass_waypoints(&mut self, cell: Cell, step: u64) -> Result<(), ReadError> {
        if let Ok(found) = self.checkpoints.binary_search_by_key(&cell, |&(cell, _)| cell) {
            let (number, due) = (self.checkpoints[found].1, self.checkpoints_passed);
            if number != due {
                let (here, missed) = (self.at(cell), self.at(self.rules.via[due]));
                return fault(format!(
                    "step {step} reaches via[{number}] {here:?} before via[{due}] {missed:?}"
                ));
            }
            self.checkpoints_passed += 1;
        }
        while let Some(&(_, timed)) = self.rules.at.get(self.timed_passed).filter(|entry| entry.0 == step) {
            if timed != cell {
                return fault(format!(
                    "step {step} is on {:?}, but at[{step}] is {:?}",
                    self.at(cell),
                    self.at(timed)
                ));
            }
            self.timed_passed += 1;
        }
        Ok(())
    }

    pub fn finish(self, t: Steps) -> Result<(), ReadError> {
        let (steps, rules) = (self.steps, self.rules);
        let ends = |but: String| {
            fault(format!("the path ends at {:?} after step {steps}, but {but}", self.at(self.here)))
        };
        if steps == 0 && self.loop_start.exists() || !rules.door.contains(self.here) {
            return ends(match rules.door.sole().map(|door| self.at(door)) {
                Some(start) if self.loop_start.exists() => format!("a loop must come back to {start:?}"),
                Some(door) if self.here != self.last => format!("D is at {door:?}"),
                _ => "that is not a door".into(),
            });
        }
        if let Some(&missed) = rules.via.get(self.checkpoints_passed) {
            return ends(format!(
                "it has not visited via[{}] {:?}",
                self.checkpoints_passed,
                self.at(missed)
            ));
        }
        if let Some(&(step, missed)) = rules.at.get(self.timed_passed) {
            return ends(format!("it has not met at[{step}] {:?}", self.at(missed)));
        }
        let unvisited = match &rules.visit {
            Cells::All => self.floor.open_cells().find(|&cell| !self.has_entered(cell)),
            some => some.listed().iter().copied().find(|&cell| !self.has_entered(cell)),
        };
        if let Some(missed) = unvisited {
            return ends(format!("it has not visited {:?}", self.at(missed)));
        }
        if !t.contains(steps) {
            let wanted = t.sole().map_or_else(|| t.described(), |t| plural(t, "step"));
            return fault(format!("step {steps} reaches the door, but the path must take {wanted}"));
        }
        Ok(())
    }
}

pub(super) fn wrong_start(floor: &Floor, rules: &Rules, first: (i64, i64)) -> String {
    let but = match rules.start {
        Cells::One(start) => format!("S is at {:?}", floor.position(start)),
        Cells::Several(_) => "that is not a start".into(),
        Cells::All => "that is not floor".into(),
    };
    format!("step 0: the path starts at {first:?}, but {but}")
}
