//! A sweep made ready: the order of the junctions, and the slot that each holds while on the frontier.

use std::sync::Arc;

use super::lookahead::{Lookahead, Potentials};
use super::marked::Nearby;
use super::order::Order;
use super::stage::{Exit, JunctionInfo, MOST_EXITS, PASSED, Stage, Taken, slot_of};
use super::state::{Alphabet, Letter, Packed, Slot};
use super::tally::Spacing;
use super::timed::Timetable;
use crate::base::bits::ones;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::skeleton::{Junction, Skeleton};
use crate::problem::{End, Problem, Role, Vertex, distances};

pub(crate) struct Plan {
    pub(super) stages: Vec<Stage>,
    pub(super) slots: u32,
    pub(super) alphabet: Alphabet,
    pub(super) spacing: Spacing,
    /// By stage, what the inside of each exit's corridor gains, and last the junction. Empty without scores.
    gains: Vec<[i64; MOST_EXITS + 1]>,
    /// The potentials of each junction, for the lookahead.
    pub(super) potentials: Vec<Potentials>,
    /// The potentials of the start and the door, or `None` for a free end.
    outer_potentials: [Option<Potentials>; 2],
    shortest: u32,
    vertices: usize,
    states: f64,
    /// Other rules remove states, which would make `least_layer_bytes` too high.
    has_only_end_rules: bool,
    pub(super) has_at: bool,
    /// Whether it has one-way steps or a clearance.
    pub(super) has_marks: bool,
    /// Whether the states have room for what those rules need.
    fits_rules: bool,
}

/// The bytes that making a plan needs. The plan keeps less than that.
pub(crate) fn plan_bytes(problem: &Problem) -> usize {
    problem.len() * if problem.side().clearance.is_some() { 440 } else { 340 }
}

/// What one state costs to carry through one stage.
pub(super) const STATE_WORK: usize = 16;

const WIDEST_BEAM: usize = 128;

impl Plan {
    /// Spends up to `work` on finding a narrow order, but little beside what the sweep itself would cost.
    pub fn narrow(
        problem: &Problem,
        work: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let skeleton = Skeleton::new(problem, budget)?;
        let mut order = Order::straight(problem, &skeleton, budget)?;
        let began = budget.work.spent();
        // The beam search knows only edges, and a clearance reaches through walls.
        let widest = if problem.side().clearance.is_some() { 0 } else { WIDEST_BEAM };
        let widest = widest.min(budget.memory.room() / 64 / skeleton.len());
        for attempt in 0.. {
            let beam = (2usize << (attempt / 2).min(10)).min(widest);
            let total = budget.work.spent() - began + beam as u64 * Order::beam_work(&skeleton);
            if beam == 0 || total > work || total as f64 > order.states * STATE_WORK as f64 / 3.0 {
                break;
            }
            if let Some(found) = Order::beam_search(&skeleton, beam, order.states, random, budget)? {
                order = order.or_cheaper(found);
            }
        }
        Self::in_order(problem, &skeleton, &order, budget)
    }

    /// Orders the junctions by distance from the start. The frontier is wide, but a route can cross it again
    /// only by going back, so a tight limit on steps leaves few states.
    pub fn outward(problem: &Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let skeleton = Skeleton::new(problem, budget)?;
        let from_start = distances(&problem.graph, problem.ends(End::Start), budget)?;
        let order = Order::by_key(&skeleton, |vertex| from_start[vertex].min(problem.len() as u32), budget)?;
        Self::in_order(problem, &skeleton, &order, budget)
    }

    /// An estimate of the work of a sweep that ignores no route, between fixed ends and with no other rule.
    pub fn work(&self) -> f64 {
        self.states * STATE_WORK as f64
    }

    /// The same estimate, in the states of all its layers.
    pub fn states(&self) -> f64 {
        self.states
    }

    /// A low guess at the largest layer of a count that ignores only the routes of fewer than `least` steps.
    pub(super) fn least_layer_bytes(&self, least: u32) -> f64 {
        let bytes_at = |stage: &Stage| {
            let swept = f64::from(self.stages[0].unswept - stage.unswept);
            let spare = f64::from(self.stages[0].unswept.saturating_sub(least));
            let lengths = if self.spacing.tells_lengths() { swept.min(spare) / 5.0 } else { 1.0 };
            2.5f64.powi(stage.width as i32 - 3) * (48.0 + 8.0 * lengths * (swept / 128.0).max(1.0))
        };
        if self.has_only_end_rules { self.stages.iter().map(bytes_at).fold(0.0, f64::max) } else { 0.0 }
    }

    /// Makes a sweep count all lengths together, with one number a state. It must then ignore no route.
    pub fn merge_lengths(&mut self) {
        self.spacing = Spacing::MERGED;
    }

    /// Gives a sweep for the `Best` a gain for each vertex.
    pub fn set_gains(&mut self, problem: &Problem, gains: &[i64]) -> Result<(), Stop> {
        let of_stage = |stage: &Stage| {
            let mut own = [0; MOST_EXITS + 1];
            for (exit, sum) in stage.exits().iter().zip(&mut own).filter(|(exit, _)| exit.steps > 1) {
                let inside = problem.corridor(stage.vertex, exit.direction).take(exit.steps as usize - 1);
                *sum = inside.map(|(_, vertex)| gains[vertex]).sum();
            }
            own[MOST_EXITS] = stage.vertex.if_any().map_or(0, |vertex| gains[vertex]);
            own
        };
        collected(self.stages.iter().map(of_stage)).map(|gains| self.gains = gains)
    }

    /// What a route gains in a stage by taking some exits.
    #[inline]
    pub(super) fn gain(&self, stage: usize, taken: Taken) -> i64 {
        let gains = self.gains.get(stage).filter(|_| taken != 0);
        gains.map_or(0, |gains| ones((taken | PASSED).into()).map(|exit| gains[exit]).sum())
    }

    pub fn stage_count(&self) -> usize {
        self.stages.len()
    }

    /// The most junctions that its frontier has.
    pub fn width(&self) -> u32 {
        self.slots
    }

    /// How many more steps than the shortest path a limit allows.
    pub fn slack(&self, limit: u32) -> u32 {
        limit.saturating_sub(self.shortest)
    }

    /// Whether a limit on steps is tight enough to pay for checking each state against it.
    pub fn prunes(&self, limit: u32) -> bool {
        self.spacing.tells_lengths()
            && (self.slack(limit) as usize) < (self.vertices - self.shortest as usize) / 3
    }

    /// Whether some kind of state has room for its frontier, if that has few strands.
    pub fn can_be_swept(&self) -> bool {
        self.fits_rules && (self.fits_packed() || !(self.has_at || self.has_marks))
    }

    pub(super) fn fits_packed(&self) -> bool {
        Packed::fits(self.slots, self.alphabet)
    }

    pub(super) fn lookahead(&self) -> Result<Lookahead, Stop> {
        Lookahead::new(self.slots, self.alphabet, self.outer_potentials)
    }

    fn in_order(
        problem: &Problem,
        skeleton: &Skeleton,
        order: &Order,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let [from_start, to_door] = End::BOTH.map(|end| distances(&problem.graph, problem.ends(end), budget));
        let (from_start, to_door) = (from_start?, to_door?);
        let potentials_of = |vertex: Vertex| {
            let [row, col] = problem.coordinates(vertex);
            let [from_start, to_door] =
                [&from_start, &to_door].map(|steps| steps[vertex].min(problem.len() as u32));
            [from_start, to_door, row + col, row + problem.stride - col]
        };
        let mut potentials = reserved(skeleton.len())?;
        for &vertex in &skeleton.vertices {
            budget.spend(4)?;
            potentials.push(potentials_of(vertex));
        }
        let mut stager = Stager::new(problem, skeleton, budget)?;
        for &junction in &order.junctions {
            budget.spend(10)?;
            stager.sweep(junction)?;
        }
        let has_at = !problem.side().at.is_empty();
        if has_at && Timetable::fits(problem) {
            let timetable = Arc::new(Timetable::new(problem, skeleton, budget)?);
            stager.stages.iter_mut().for_each(|stage| stage.timetable = Some(Arc::clone(&timetable)));
        }
        let mut fits_rules = Timetable::fits(problem);
        if let Some(clearance) = problem.side().clearance {
            let vertices = collected(order.junctions.iter().map(|&junction| skeleton.vertices[junction]))?;
            let table = Nearby::along(problem, clearance, &vertices, budget)?.map(Arc::new);
            fits_rules &= table.is_some();
            let stages = stager.stages.iter_mut().filter(|stage| stage.vertex.exists());
            stages.zip(0..).for_each(|(stage, place)| stage.nearby = table.clone().zip(Some(place)));
        }
        let one_parity = End::BOTH.into_iter().all(|end| problem.end_colours(end) != [true; 2]);
        Ok(Self {
            stages: stager.stages,
            slots: stager.slots,
            alphabet: stager.alphabet,
            spacing: if one_parity { Spacing::EVERY_OTHER } else { Spacing::EVERY },
            gains: Vec::new(),
            potentials,
            outer_potentials: End::BOTH.map(|end| problem.sole(end).map(potentials_of)),
            shortest: problem.ends(End::Door).map(|door| potentials_of(door)[0]).min().unwrap_or(0),
            vertices: problem.len(),
            // The steps and lengths that `at` needs multiply the states, by a factor that cannot be foreseen.
            states: order.states * if has_at { 16.0 } else { 1.0 },
            has_at,
            has_marks: problem.has_one_way() || problem.side().clearance.is_some(),
            fits_rules,
            has_only_end_rules: problem.required() <= 2 && !problem.has_side_rules(),
        })
    }
}

/// Makes the stages, and hands out the slots.
struct Stager<'a> {
    problem: &'a Problem,
    skeleton: &'a Skeleton,
    alphabet: Alphabet,
    stages: Vec<Stage>,
    /// By junction. The slot is `NONE` until the junction is reached, and `SWEPT` once it is swept.
    infos: Vec<JunctionInfo>,
    slots: u32,
    vacant: Vec<Slot>,
    /// For each end that is free, its candidates that are not yet swept.
    candidates: [usize; 2],
    unswept: u32,
}

const SWEPT: Slot = Slot(u32::MAX - 1);

impl<'a> Stager<'a> {
    fn new(problem: &'a Problem, skeleton: &'a Skeleton, budget: &mut Budget) -> Result<Self, Stop> {
        budget.spend(skeleton.len())?;
        let alphabet = Alphabet::new(problem.side().via.len());
        let mut infos =
            collected(skeleton.junctions().zip(&skeleton.vertices).map(|(junction, &vertex)| {
                let slot = End::BOTH
                    .into_iter()
                    .find(|&end| problem.sole(end) == Some(vertex))
                    .map_or(Slot::NONE, slot_of);
                JunctionInfo {
                    id: junction,
                    slot,
                    anchor: Letter::UNUSED,
                    is_required: problem.role(vertex).is(Role::REQUIRED),
                }
            }))?;
        for (number, checkpoint) in problem.side().via.iter().enumerate() {
            infos[skeleton.vertices.partition_point(|vertex| vertex < checkpoint)].anchor =
                alphabet.checkpoint(number);
        }
        let candidates =
            End::BOTH.map(|end| if problem.sole(end).is_some() { 0 } else { problem.ends(end).count() });
        let stages = reserved(skeleton.len() + 2)?;
        Ok(Self {
            problem,
            skeleton,
            alphabet,
            stages,
            infos,
            slots: 2,
            vacant: Vec::new(),
            candidates,
            unswept: problem.len() as u32,
        })
    }

    fn reach(&mut self, junction: Junction) -> JunctionInfo {
        let info = &mut self.infos[junction];
        if info.slot == Slot::NONE {
            info.slot = self.vacant.pop().unwrap_or(Slot(self.slots));
            self.slots = self.slots.max(info.slot.0 + 1);
        }
        *info
    }

    fn sweep(&mut self, junction: Junction) -> Result<(), Stop> {
        let vertex = self.skeleton.vertices[junction];
        let (role, mut stage) =
            (self.problem.role(vertex), Stage::new(vertex, self.reach(junction), self.alphabet));
        stage.must_end = role.is(Role::END_ONLY) && !self.problem.is_sole_end(vertex);
        stage.no_touching = self.problem.side().no_touching;
        stage.has_one_way = self.problem.has_one_way();
        for corridor in self.skeleton.corridors(junction) {
            let to = self.reach(corridor.to);
            if to.slot != SWEPT {
                // A step into a vertex is barred if the way back from there, toward the start, is.
                let may_leave = End::BOTH.map(|back| {
                    let is_barred = |(came, vertex): (Direction, Vertex)| {
                        self.problem.toward(back).barred(vertex) & came.reversed().bit() != 0
                    };
                    !(stage.has_one_way && self.problem.corridor(vertex, corridor.direction).any(is_barred))
                });
                stage.add(Exit { to, steps: corridor.steps, direction: corridor.direction, may_leave });
            }
        }
        let free_ends =
            End::BOTH.into_iter().filter(|&end| role.is(end.role()) && self.problem.sole(end).is_none());
        free_ends.clone().for_each(|end| stage.add(Exit::of_no_steps(JunctionInfo::of_free(end))));
        self.infos[junction].slot = SWEPT;
        self.vacant.try_push(stage.junction.slot)?;
        self.unswept -= 1 + stage.exits().iter().map(|exit| exit.steps.saturating_sub(1)).sum::<u32>();
        (stage.width, stage.unswept) = (self.slots - self.vacant.len() as u32, self.unswept);
        let size = (stage.width, stage.unswept);
        self.stages.push(stage);
        for end in free_ends {
            self.candidates[end as usize] -= 1;
            if self.candidates[end as usize] == 0 {
                // A stage with no exits, which only the states that have placed this end get through.
                let mut check = Stage::new(Vertex::NONE, JunctionInfo::of_free(end), self.alphabet);
                (check.width, check.unswept) = size;
                self.stages.push(check);
            }
        }
        Ok(())
    }
}

/// These let a small problem run the code that normally only a large one reaches.
#[cfg(test)]
impl Plan {
    pub fn by_beam(problem: &Problem, random: &mut Random) -> Self {
        let budget = &mut Budget::default();
        let skeleton = Skeleton::new(problem, budget).unwrap();
        let order = Order::beam_search(&skeleton, 8, f64::INFINITY, random, budget).unwrap().unwrap();
        Self::in_order(problem, &skeleton, &order, budget).unwrap()
    }

    pub fn use_sparse_states(&mut self) {
        if !(self.has_at || self.has_marks) {
            self.slots += 100;
        }
    }

    pub fn prune_at_every_limit(&mut self) {
        self.vertices = 1 << 20;
    }
}
