//! The words for rules that cannot be met.

use std::collections::HashSet;

use super::{Speaker, in_a_sentence};
use crate::base::error::plural;
use crate::maze::{Cell, Cells, Rule};
use crate::reasons::Unmet;

const MOST_NAMED: usize = 12;

/// "a, b and c", with a long list cut short.
fn few(mut names: impl Iterator<Item = String>) -> String {
    let mut named = Vec::from_iter(names.by_ref().take(MOST_NAMED));
    named.extend(Some(names.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    in_a_sentence(named)
}

impl Speaker<'_> {
    pub(super) fn unmet(&self, unmet: &Unmet) -> String {
        let (noun, at) = (self.noun(), |cell| self.maze.floor.position(cell));
        match *unmet {
            Unmet::OffPath(rule, cell) => {
                format!("{} asks for {:?}, which lies on no {noun} {}.", rule.keyword(), at(cell), self.way())
            }
            Unmet::Fill(steps) => {
                format!(
                    "A {noun} that visits every cell takes {}, not {}.",
                    plural(steps, "step"),
                    self.t.described()
                )
            }
            Unmet::Imbalance(colours) => self.imbalance(colours),
            Unmet::Untimely { step, cell, distance } => {
                let why = if step < distance { "" } else { ", and steps alternate checkerboard colours" };
                let (distance, start) = (plural(distance, "step"), self.ends()[0]);
                format!(
                    "at= asks for {:?} at step {step}, but that cell is {distance} from {start}{why}.",
                    at(cell)
                )
            }
            Unmet::Tour(ref cells, least) => format!(
                "To meet {}, a {noun} {} takes at least {}, which is more than {}.",
                self.waypoints(cells),
                self.way(),
                plural(least, "step"),
                self.t.most()
            ),
            Unmet::Crossing(legs) => self.crossing(legs),
            Unmet::Bottleneck { ref doorways, needed, room } => {
                let (are, they) = if doorways.len() == 1 { ("is", "it has") } else { ("are", "they have") };
                let times = |count| match count {
                    1 => "once".into(),
                    2 => "twice".into(),
                    _ => format!("{count} times"),
                };
                let (not_by_start, between) = if self.is_loop() {
                    (" other than by S", "Apart from S, between")
                } else {
                    ("", "Between")
                };
                format!(
                    "The rules send a {noun} from one part of the maze to another {}{not_by_start}. {between} those parts there {are} only {}, and {they} room for it to pass only {}{}.",
                    times(needed),
                    few(doorways.iter().map(|&cell| self.name(cell))),
                    times(room),
                    match self.rules.clearance {
                        _ if room == doorways.len() => "",
                        0 => " without touching itself",
                        _ => " and keep its clearance",
                    }
                )
            }
            Unmet::Conflict(ref cells) => {
                let fill = (self.rules.visit == Cells::All).then_some("visits every cell");
                let also = fill.into_iter().chain((!self.rules.touching).then_some("never touches itself"));
                let also = also.chain(self.rules.has(Rule::OneWay).then_some("obeys the one-way steps"));
                let also = also.chain(self.rules.has(Rule::Clearance).then_some("keeps its clearance"));
                let also = in_a_sentence(also.map(String::from).collect());
                format!(
                    "A search proves that no {noun} {}{}{also} can meet {}, however many steps it takes.",
                    self.way(),
                    if also.is_empty() { "" } else { " that " },
                    self.waypoints(cells)
                )
            }
        }
    }

    fn name(&self, cell: Cell) -> String {
        format!("{:?}", self.maze.floor.position(cell))
    }

    /// "via= for (0, 1) and (2, 3), as well as at= for (4, 4) at step 9". Each rule's cells come in its own order.
    fn waypoints(&self, cells: &[Cell]) -> String {
        let mut left: HashSet<_> = cells.iter().copied().collect();
        let timed = self.rules.at.iter().filter(|entry| left.contains(&entry.1));
        let at = few(timed.map(|&(step, cell)| format!("{} at step {step}", self.name(cell))));
        let via = few(self.rules.via.iter().filter(|cell| left.contains(cell)).map(|&cell| self.name(cell)));
        self.rules
            .waypoints()
            .filter(|entry| entry.0 != Rule::Visit)
            .for_each(|entry| _ = left.remove(&entry.1));
        let visit = few(self
            .rules
            .visit
            .listed()
            .iter()
            .filter(|cell| left.contains(cell))
            .map(|&cell| self.name(cell)));
        let named = [(Rule::Via, via), (Rule::At, at), (Rule::Visit, visit)]
            .into_iter()
            .filter(|entry| !entry.1.is_empty());
        Vec::from_iter(named.map(|(rule, names)| format!("{} for {names}", rule.keyword())))
            .join(", as well as ")
    }

    fn crossing(&self, legs: [Cell; 4]) -> String {
        let ends = [&self.rules.start, &self.rules.door];
        let [a, b, c, d] = legs.map(|cell| match ends.map(|end| end.sole() == Some(cell)) {
            [true, _] => "S".into(),
            [_, true] => "D".into(),
            _ => self.name(cell),
        });
        let has_choice = ends.iter().any(|end| matches!(end, Cells::Several(_)));
        format!(
            "The way from {a} to {b} would have to cross the way from {c} to {d}. Their ends alternate round the rim, one wall or one 2x2 square, so neither can go round the other.{}",
            if has_choice { " No other choice of ends does better." } else { "" }
        )
    }

    fn imbalance(&self, [one, other]: [u64; 2]) -> String {
        let (more, fewer) = (one.max(other), one.min(other));
        let but = match more - fewer {
            _ if self.is_loop() => "a loop has as many of each",
            0 => {
                "a path through them all would end on the colour that it did not begin on, which the ends rule out"
            }
            1 => "a path through them all would begin and end on the first, which the ends rule out",
            _ => "a path has at most one more of either",
        };
        format!(
            "The floor has {more} cells of one checkerboard colour and {fewer} of the other. Steps alternate colours, so {but}."
        )
    }
}
