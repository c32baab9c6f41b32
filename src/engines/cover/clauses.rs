//! Clause learning: unit propagation over watched literals, and a new clause from each conflict.
//!
//! It makes no decisions of its own and knows nothing of mazes.

use std::ops::Not;

pub(super) type Variable = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub fn new(variable: Variable, value: bool) -> Self {
        Self(2 * variable + u32::from(!value))
    }

    pub fn variable(self) -> Variable {
        self.0 / 2
    }

    pub fn value(self) -> bool {
        self.0 & 1 == 0
    }

    fn index(self) -> usize {
        self.0 as usize
    }

    fn slot(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

struct Clause {
    /// The first two are watched. In a reason, the first is the one implied.
    literals: Box<[Literal]>,
    /// When it last took part in a conflict, or `KEPT`.
    last_use: u32,
}

/// In conflicts.
const RESTART_INTERVAL: u32 = 20;
const FORGETTING_INTERVAL: u32 = 2000;

const KEPT: u32 = u32::MAX;
const DECIDED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// If this is true, the clause need not be looked at.
    blocker: Literal,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    level: u32,
    reason: u32,
    marked: bool,
}

#[derive(Default)]
pub(super) struct Clauses {
    /// True literals, oldest first.
    pub trail: Vec<Literal>,
    /// The shortest that the trail has been since its reader last set this.
    pub unchanged: usize,
    /// How much each variable has had to do with recent conflicts, in units of `bump`.
    pub activity: Vec<f32>,
    bump: f32,
    conflicts: u32,
    /// The clauses contradict each other.
    pub refuted: bool,
    /// Work done since the owner last took it.
    pub work: usize,
    values: Vec<Option<bool>>,
    origins: Vec<Origin>,
    watches: Vec<Vec<Watch>>,
    clauses: Vec<Clause>,
    literal_count: usize,
    /// Where each decision is in the trail.
    decisions: Vec<usize>,
    propagated: usize,
}

impl Clauses {
    pub fn new_variable(&mut self) -> Variable {
        self.values.extend([None; 2]);
        self.watches.extend([vec![], vec![]]);
        self.origins.push(Origin::default());
        self.activity.push(0.0);
        self.bump = self.bump.max(1.0);
        self.origins.len() as Variable - 1
    }

    pub fn bytes(&self) -> usize {
        160 * self.origins.len() + 96 * self.clauses.len() + 4 * self.literal_count
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> Option<bool> {
        self.values[literal.index()]
    }

    fn level(&self, literal: Literal) -> usize {
        self.origins[literal.slot()].level as usize
    }

    /// How many decisions stand.
    pub fn depth(&self) -> usize {
        self.decisions.len()
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        self.assign(literal, DECIDED);
    }

    #[inline]
    fn assign(&mut self, literal: Literal, reason: u32) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (Some(true), Some(false));
        self.origins[literal.slot()] = Origin { level: self.decisions.len() as u32, reason, marked: false };
        self.trail.push(literal);
    }

    pub fn backtrack(&mut self, level: usize) {
        let Some(&kept) = self.decisions.get(level) else { return };
        for literal in self.trail.drain(kept..) {
            (self.values[literal.index()], self.values[(!literal).index()]) = (None, None);
        }
        self.decisions.truncate(level);
        self.propagated = kept;
        self.unchanged = self.unchanged.min(kept);
    }

    /// Adds a clause of distinct literals for good, undoing decisions if it bites before the latest one.
    pub fn require(&mut self, literals: Vec<Literal>) {
        self.insert(literals, KEPT);
    }

    fn insert(&mut self, mut literals: Vec<Literal>, last_use: u32) {
        self.work += 8 + literals.len();
        let falsified_at =
            |clauses: &Self, literal| (clauses.value(literal) == Some(false)).then(|| clauses.level(literal));
        literals.sort_by_key(|&literal| std::cmp::Reverse(falsified_at(self, literal).unwrap_or(usize::MAX)));
        let Some(&first) = literals.first().filter(|&&first| falsified_at(self, first) != Some(0)) else {
            self.refuted = true;
            return;
        };
        let unit_at = literals.get(1).map_or(Some(0), |&second| falsified_at(self, second));
        if let Some(level) = unit_at {
            let both_false_there = falsified_at(self, first) == Some(level);
            self.backtrack(level - usize::from(both_false_there));
        }
        let is_unit = literals.get(1).is_none_or(|&second| self.value(second) == Some(false));
        if is_unit && self.value(first).is_none() {
            self.assign(first, self.clauses.len() as u32);
        }
        if literals.len() > 1 {
            self.store(Clause { literals: literals.into(), last_use });
        }
    }

    fn store(&mut self, stored: Clause) {
        let (clause, first, second) = (self.clauses.len() as u32, stored.literals[0], stored.literals[1]);
        self.watches[first.index()].push(Watch { clause, blocker: second });
        self.watches[second.index()].push(Watch { clause, blocker: first });
        self.literal_count += stored.literals.len();
        self.clauses.push(stored);
    }

    /// Draws every forced conclusion. The error is a clause whose literals are all false.
    pub fn propagate(&mut self) -> Result<(), Vec<Literal>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            self.work += 3 + watches.len();
            let mut conflict = None;
            watches.retain_mut(|watch| {
                conflict.is_some()
                    || self.value(watch.blocker) == Some(true)
                    || self.visit(watch, !literal, &mut conflict)
            });
            self.watches[(!literal).index()] = watches;
            conflict.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Looks at a clause whose watched literal has become false. Returns whether the watch stays.
    #[inline]
    fn visit(&mut self, watch: &mut Watch, falsified: Literal, conflict: &mut Option<Vec<Literal>>) -> bool {
        let Clause { literals, last_use } = &mut self.clauses[watch.clause as usize];
        self.work += 3 + literals.len() / 16;
        if literals[0] == falsified {
            literals.swap(0, 1);
        }
        watch.blocker = literals[0];
        let first_value = self.values[watch.blocker.index()];
        if first_value == Some(true) {
            return true;
        }
        if let Some(other) =
            (2..literals.len()).find(|&other| self.values[literals[other].index()] != Some(false))
        {
            literals.swap(1, other);
            self.watches[literals[1].index()].push(*watch);
            return false;
        }
        if first_value.is_none() {
            self.assign(watch.blocker, watch.clause);
        } else {
            *last_use = self.conflicts.max(*last_use);
            *conflict = Some(literals.to_vec());
        }
        true
    }

    /// Learns from a valid clause whose literals are all false, and backtracks to where the lesson applies.
    pub fn learn(&mut self, conflict: &[Literal]) {
        let top = conflict.iter().map(|&literal| self.level(literal)).max().unwrap_or(0);
        if top == 0 {
            self.refuted = true;
            return;
        }
        self.backtrack(top);
        self.conflicts += 1;
        let (mut learned, mut open) = (Vec::new(), 0);
        conflict.iter().for_each(|&literal| open += self.blame(literal, &mut learned));
        // Resolve until one literal of the top level is left.
        let mut place = self.trail.len();
        let pivot = loop {
            place -= 1;
            let origin = &mut self.origins[self.trail[place].slot()];
            if !std::mem::take(&mut origin.marked) {
                continue;
            } else if open == 1 {
                break !self.trail[place];
            }
            open -= 1;
            let reason = origin.reason as usize;
            self.clauses[reason].last_use = self.conflicts.max(self.clauses[reason].last_use);
            for index in 1..self.clauses[reason].literals.len() {
                open += self.blame(self.clauses[reason].literals[index], &mut learned);
            }
        };
        let mut marked = learned.clone();
        learned.retain(|&literal| !self.is_implied(literal, 0, &mut marked));
        marked.iter().for_each(|literal| self.origins[literal.slot()].marked = false);
        learned.push(pivot);
        self.age_activity();
        self.insert(learned, self.conflicts);
        if self.conflicts.is_multiple_of(FORGETTING_INTERVAL) {
            self.forget(FORGETTING_INTERVAL + 8 * self.conflicts.isqrt());
        } else if self.conflicts.is_multiple_of(RESTART_INTERVAL) {
            self.backtrack(0);
        }
    }

    /// Marks a false literal. Returns 1 if it is new and of the top level; a new lower one is learned.
    fn blame(&mut self, literal: Literal, learned: &mut Vec<Literal>) -> usize {
        self.work += 2;
        let origin = &mut self.origins[literal.slot()];
        if origin.level == 0 || std::mem::replace(&mut origin.marked, true) {
            return 0;
        }
        self.activity[literal.slot()] += self.bump;
        if origin.level as usize == self.decisions.len() {
            return 1;
        }
        learned.push(literal);
        0
    }

    /// Whether the marked literals force this one to be false.
    fn is_implied(&mut self, literal: Literal, depth: u32, marked: &mut Vec<Literal>) -> bool {
        const DEEPEST: u32 = 6;
        let reason = self.origins[literal.slot()].reason;
        if reason == DECIDED || depth > DEEPEST {
            return false;
        }
        (1..self.clauses[reason as usize].literals.len()).all(|index| {
            self.work += 2;
            let cause = self.clauses[reason as usize].literals[index];
            let Origin { level, marked: is_marked, .. } = self.origins[cause.slot()];
            if level == 0 || is_marked {
                return true;
            }
            let implied = self.is_implied(cause, depth + 1, marked);
            if implied {
                self.origins[cause.slot()].marked = true;
                marked.push(cause);
            }
            implied
        })
    }

    fn age_activity(&mut self) {
        self.bump *= 1.05;
        if self.bump > 1e20 {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = if *activity < 1.0 { 0.0 } else { *activity / 1e20 });
            self.bump /= 1e20;
        }
    }

    /// Undoes every decision, and drops the learned clauses that have been idle for `patience` conflicts.
    fn forget(&mut self, patience: u32) {
        self.backtrack(0);
        self.work += 4 * self.clauses.len();
        self.watches.iter_mut().for_each(Vec::clear);
        self.literal_count = 0;
        for clause in std::mem::take(&mut self.clauses) {
            let patience = if clause.literals.len() <= 6 { 8 * patience } else { patience };
            let is_settled = clause.literals.iter().any(|&literal| self.value(literal) == Some(true));
            if clause.last_use.saturating_add(patience) > self.conflicts && !is_settled {
                self.store(clause);
            }
        }
    }
}
