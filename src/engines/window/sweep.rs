//! The best links for some vertices, by a sweep over them.
//!
//! An edge from a swept vertex to one that is not holds a *slot*. A state has a label in each slot that the route uses,
//! which names the other end of that strand, and a bit for each of the next vertices that lies in a shadow. Unlike
//! frontier-based search, it needs no plan and keeps just one number for a state, so it pays on a few dozen vertices.

use super::grid::Grid;
use crate::base::id::Id;
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::maze::Direction;
use crate::problem::{End, Problem, Role, Vertex};

/// What a vertex is worth.
pub(super) const UNIT: i32 = 1 << 10;
const LAG: i32 = 3 * UNIT;

/// 0 for no strand, or one more than the slot of the strand's other end, or else an anchor.
pub(super) type Label = u8;
const SLOTS: u8 = 21;
const LABEL_BITS: u32 = 6;
/// A strand may join two anchors only if they are the same.
pub(super) const ANCHORS: std::ops::Range<Label> = SLOTS + 1..32;
/// Added to a label where direction counts, if the route comes from that other end.
pub(super) const UPSTREAM: Label = 32;
/// The bits above the labels say which of the route's ends have been placed.
pub(super) const fn placed(end: End) -> u128 {
    1 << (SLOTS as u32 * LABEL_BITS + end as u32)
}

/// A vertex has a port in each direction, and then one for each end that it may be. This is a set of them.
pub(super) type Ports = u8;
pub(super) const PORTS: usize = 6;

/// What a port leads to, unless that is another of the vertices.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outside {
    Nothing,
    /// A strand that must come in.
    Anchor(Label),
    /// One end of a strand that must come in at both. They have the same number, and may be `UPSTREAM`.
    Wire(u8, Label),
    /// A strand that may come in, unless the state already has some of these bits, which it then gets.
    Optional(Label, u128),
}

pub(super) trait Surroundings {
    /// Whether the sweep is for its `arcs`, rather than for the best links.
    const KEEPS_ARCS: bool = false;

    /// Whether a strand's direction counts.
    fn is_directed(&self) -> bool;
    fn outside(&self, vertex: Vertex, port: usize) -> Outside;
    /// Whether every route has a vertex, given whether that is one of those that are swept.
    fn is_sure(&self, vertex: Vertex, is_inside: bool) -> bool;
    /// What it is worth for a vertex to use two ports.
    fn gain(&self, _vertex: Vertex, _ports: Ports) -> i32 {
        0
    }
    /// The gain of some links that are known to fit together. A state is dropped if it falls `LAG` behind them.
    fn pace(&self, _vertex: Vertex) -> i32 {
        0
    }
}

/// One way for a vertex to be on the route.
#[derive(Clone, Copy, Default)]
struct Move {
    /// The ends that it places, which a state must not have placed yet.
    added: u128,
    /// Of the vertices from this one on: those that must be in no shadow, and those that it shades.
    needs: u64,
    shades: u64,
    gain: i32,
    /// The far ends of the ports that it takes besides those that arrive.
    fresh: [Label; 2],
    ports: Ports,
    arriving: Ports,
}

#[derive(Clone, Copy)]
struct State {
    labels: u128,
    shadow: u64,
    value: i32,
    /// The state that it came from, shifted above the ports that were taken.
    back: u32,
}

/// From a state of one layer to a state of the next.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: u16,
    pub to: u16,
    pub ports: Ports,
}

const VACANT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Sweep {
    /// By vertex, its turn in the sweep, or `VACANT`.
    turns: Vec<u32>,
    /// By turn: as bits, the sets of directions in which it may be linked, and the slot in each direction.
    allowed: Vec<u16>,
    slots: Vec<[u8; 4]>,
    moves: Vec<Move>,
    layer: Vec<State>,
    next: Vec<State>,
    table: Vec<u32>,
    /// The `back` of every state, or else every arc, and where those of each turn begin.
    trail: Vec<u32>,
    pub arcs: Vec<Arc>,
    pub firsts: Vec<usize>,
    /// By turn, the ports of the best links.
    pub chosen: Vec<Ports>,
    /// The most states that a layer had.
    pub widest: usize,
}

/// By a set of directions, the sets that have none of them.
const DISJOINT: [u16; 16] = {
    let (mut sets, mut pair) = ([0; 16], 0);
    while pair < 256 {
        sets[pair / 16] |= (((pair / 16) & (pair % 16) == 0) as u16) << (pair % 16);
        pair += 1;
    }
    sets
};

/// What sweeping one vertex needs besides its moves.
#[derive(Default)]
struct Stage {
    /// The labels of strands that come in from outside.
    entering: u128,
    /// The ports at which a strand can arrive, each with its slot.
    arrivals: [(Ports, u8); 4],
    arrival_count: usize,
    /// By the ports at which strands arrive, where its moves begin.
    firsts: [u8; 17],
    may_skip: bool,
}

/// The slots that no edge holds, and those that wait for the other end of each wire.
struct Slots {
    vacant: u32,
    wires: [Option<u8>; 64],
}

impl Slots {
    fn take(&mut self) -> Result<u8, Halt> {
        let slot = self.vacant.trailing_zeros() as u8;
        self.vacant &= self.vacant.wrapping_sub(1);
        if slot < SLOTS { Ok(slot) } else { Err(Halt::TOO_WIDE) }
    }
}

#[inline(always)]
fn in_slot(slot: u8, label: Label) -> u128 {
    u128::from(label) << ((LABEL_BITS * u32::from(slot)) & 127)
}

impl Sweep {
    pub fn bytes(&self) -> usize {
        self.turns.bytes() + 3 * self.layer.bytes() + self.trail.bytes() + self.arcs.bytes()
    }

    pub fn has(&self, vertex: Vertex) -> bool {
        self.turns[vertex] != VACANT
    }

    /// Makes these the vertices to sweep, in place of the last.
    pub fn aim_at(
        &mut self,
        problem: &Problem,
        [last, vertices]: [&[Vertex]; 2],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.extend_to(&mut self.turns, problem.len(), VACANT)?;
        last.iter().for_each(|&vertex| self.turns[vertex] = VACANT);
        vertices.iter().zip(0..).for_each(|(&vertex, turn)| self.turns[vertex] = turn);
        budget.spend(vertices.len())
    }

    /// Sets `chosen` to the best links that place some ends. There must be such.
    pub fn trace_back(&mut self, ends: u128, budget: &mut Budget) -> Result<(), Stop> {
        let mut index = self.layer.iter().position(|state| state.labels == ends).ok_or(Stop::Fault)?;
        budget.refill(&mut self.chosen, self.firsts.len(), 0)?;
        for (ports, first) in self.chosen.iter_mut().zip(&self.firsts).rev() {
            let back = self.trail[first + index];
            (*ports, index) = (back as Ports, back as usize >> Ports::BITS);
        }
        Ok(())
    }

    /// Makes every layer, unless one has more than `most` states.
    pub fn run<S: Surroundings>(
        &mut self,
        (problem, grid): (&Problem, &Grid),
        vertices: &[Vertex],
        around: &S,
        most: u16,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        budget.refill(&mut self.allowed, vertices.len(), 0)?;
        budget.refill(&mut self.slots, vertices.len(), [0; 4])?;
        for (turn, &vertex) in vertices.iter().enumerate() {
            let mut barred = 0;
            grid.for_each_near(problem, vertex, |other, nearer| {
                barred |= DISJOINT[usize::from(nearer)] * u16::from(around.is_sure(other, self.has(other)));
            });
            for links in (0..16).filter(|_| problem.loop_start().is_some()) {
                barred |= u16::from(problem.shades_loop_start(vertex, links)) << links;
            }
            self.allowed[turn] = !barred;
        }
        self.widest = 1;
        self.layer.clear();
        self.layer.try_push(State { labels: 0, shadow: 0, value: 0, back: 0 })?;
        self.trail.clear();
        self.arcs.clear();
        self.firsts.clear();
        let (mut slots, mut pace) = (Slots { vacant: u32::MAX, wires: [None; 64] }, 0);
        for (turn, &vertex) in vertices.iter().enumerate() {
            let stage = self.stage((problem, grid), turn, vertex, around, &mut slots)?;
            pace += around.pace(vertex);
            budget.spend(64 + 4 * problem.shadow_work() + 8 * self.layer.len())?;
            self.firsts.try_push(self.trail.len() + self.arcs.len())?;
            self.advance::<S>(&stage, pace - LAG, around.is_directed())?;
            self.widest = self.widest.max(self.layer.len());
            if self.widest > most.into() || !budget.memory.has_room(self.bytes()) {
                return Err(Halt::TOO_WIDE);
            } else if !S::KEEPS_ARCS {
                self.trail.try_extend(self.layer.iter().map(|state| state.back))?;
            }
        }
        Ok(())
    }

    /// Gives slots to a vertex's edges, and lists its moves.
    fn stage(
        &mut self,
        (problem, grid): (&Problem, &Grid),
        turn: usize,
        vertex: Vertex,
        around: &impl Surroundings,
        slots: &mut Slots,
    ) -> Result<Stage, Halt> {
        let role = problem.role(vertex);
        let mut stage = Stage { may_skip: !role.is(Role::REQUIRED), ..Stage::default() };
        let later =
            |other: Vertex| (self.turns[other] as usize).checked_sub(turn).filter(|_| self.has(other));
        // For each port that a move may take or leave: its far end for each way of walking it, and what it adds and needs.
        let mut options = [([0; 2], 0, 1u64); PORTS];
        // A strand can arrive by an edge from an earlier vertex, or from outside. It has a slot, which is freed here.
        let (mut onward, mut arriving) = (0, 0);
        for (port, option) in options.iter_mut().enumerate() {
            let inner =
                problem.around(vertex).get(port).copied().filter(|&other| other.exists() && self.has(other));
            let slot = match inner.map_or_else(|| Err(around.outside(vertex, port)), |other| Ok(later(other)))
            {
                Ok(None) => self.slots[turn][port],
                Ok(Some(_)) => {
                    onward |= 1 << port;
                    continue;
                }
                Err(Outside::Nothing) => continue,
                Err(Outside::Optional(label, once)) => {
                    *option = ([label, 0], once, 1);
                    continue;
                }
                Err(Outside::Anchor(label)) => {
                    let slot = slots.take()?;
                    stage.entering |= in_slot(slot, label);
                    slot
                }
                Err(Outside::Wire(number, flow)) => match slots.wires[usize::from(number)] {
                    Some(slot) => slot,
                    None => {
                        let (own, other) = (slots.take()?, slots.take()?);
                        let back = if around.is_directed() { flow ^ UPSTREAM } else { 0 };
                        stage.entering |= in_slot(own, (other + 1) | flow) | in_slot(other, (own + 1) | back);
                        slots.wires[usize::from(number)] = Some(other);
                        own
                    }
                },
            };
            stage.arrivals[stage.arrival_count] = (1 << port, slot);
            (stage.arrival_count, arriving) = (stage.arrival_count + 1, arriving | 1 << port);
        }
        stage.arrivals[..stage.arrival_count].iter().for_each(|&(_, slot)| slots.vacant |= 1 << slot);
        // An edge to a later vertex gets a new slot. A strand that leaves by it has that slot for its far end.
        for way in Direction::each_in(onward) {
            let (next, slot) = (problem.around(vertex)[way.index()], slots.take()?);
            let (next_turn, back) = (self.turns[next] as usize, way.reversed());
            self.slots[next_turn][back.index()] = slot;
            let is_open = |end| problem.toward(end).barred(vertex) & way.bit() == 0;
            let may_link =
                self.allowed[next_turn] & !DISJOINT[usize::from(back.bit() | problem.loop_link(next))] != 0;
            let far = match around.is_directed() {
                _ if !may_link => [0; 2],
                true => [(End::Door, slot + 1), (End::Start, (slot + 1) | UPSTREAM)]
                    .map(|(end, far)| far * u8::from(is_open(end))),
                false => [slot + 1, 0],
            };
            options[way.index()] = (far, 0, 1 | 1u64.checked_shl((next_turn - turn) as u32).unwrap_or(0));
        }
        // The later vertices that are near, and those of them that each direction leads nearer to.
        let (mut near, mut cleared, mut fits) = (0, [0u64; 4], true);
        grid.for_each_near(problem, vertex, |other, nearer| {
            let Some(ahead) = (self.turns[other] as usize).checked_sub(turn).filter(|_| self.has(other))
            else {
                return;
            };
            let bit = 1u64.checked_shl(ahead as u32).unwrap_or(0);
            (near, fits) = (near | bit, fits & (bit != 0));
            (0..4).for_each(|way| cleared[way] |= bit * u64::from(nearer >> way & 1));
        });
        if !fits {
            return Err(Halt::TOO_WIDE);
        }
        // A move takes two of the ports, in each direction of travel that they allow.
        self.moves.clear();
        let open = (0..PORTS).filter(|&port| arriving >> port & 1 == 1 || options[port].0 != [0; 2]);
        for (one, other) in open
            .clone()
            .flat_map(|one| open.clone().filter(move |&other| other > one).map(move |other| (one, other)))
        {
            let ports = 1 << one | 1 << other;
            let links = ports & 0xF | problem.loop_link(vertex);
            let is_end = other >= 4;
            if one >= 4 || self.allowed[turn] >> links & 1 == 0 || role.is(Role::END_ONLY) && !is_end {
                continue;
            }
            let shades = Direction::each_in(links).fold(near, |shades, way| shades & !cleared[way.index()]);
            let (first, second) = (options[one], options[other]);
            for flows in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let fars = [first.0[flows[0]], second.0[flows[1]]];
                let is_taken = |side: usize, port: usize| {
                    fars[side] != 0 || arriving >> port & 1 == 1 && flows[side] == 0
                };
                if is_taken(0, one) && is_taken(1, other) {
                    self.moves.try_push(Move {
                        added: first.1 | second.1,
                        needs: first.2 | second.2,
                        shades,
                        gain: around.gain(vertex, ports),
                        fresh: [fars[0].min(fars[1]), fars[0].max(fars[1])],
                        ports,
                        arriving: ports & arriving,
                    })?;
                }
            }
        }
        // A state has only to look at the moves for the ports at which its own strands arrive.
        self.moves.sort_unstable_by_key(|choice| (choice.arriving, choice.ports, choice.fresh));
        self.moves.iter().for_each(|choice| stage.firsts[usize::from(choice.arriving) + 1] += 1);
        (1..stage.firsts.len()).for_each(|set| stage.firsts[set] += stage.firsts[set - 1]);
        Ok(stage)
    }

    /// Makes the next layer, without the states that are worth less than `floor`.
    fn advance<S: Surroundings>(&mut self, stage: &Stage, floor: i32, is_directed: bool) -> Result<(), Stop> {
        let Self { layer, next, table, moves, arcs, .. } = self;
        let most = layer.len()
            * (1 + (0..16).map(|set| stage.firsts[set + 1] - stage.firsts[set]).max().unwrap_or(0) as usize);
        next.clear();
        next.try_reserve(most).and(arcs.try_reserve(if S::KEEPS_ARCS { most } else { 0 }))?;
        table.clear();
        table.try_extend(std::iter::repeat_n(VACANT, (most + most / 2).next_power_of_two().max(2)))?;
        let (arrivals, shift) = (&stage.arrivals[..stage.arrival_count], table.len().leading_zeros() + 1);
        // The labels of the strands that do not arrive here stay as they are.
        let kept = !arrivals.iter().map(|&(_, slot)| in_slot(slot, 63)).sum::<u128>();
        // Adds a state to the next layer, through an open-addressed table. Of two equal states, the better stays.
        let mut emit = std::convert::identity(
            #[inline(always)]
            |state: State| {
                let mixed =
                    (state.labels as u64 ^ state.shadow.rotate_right(23)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let mut place = ((mixed ^ (state.labels >> 64) as u64).wrapping_mul(0xBF58_476D_1CE4_E5B9)
                    >> shift) as usize;
                let is_other = |known: &State| (known.labels, known.shadow) != (state.labels, state.shadow);
                while next.get(table[place] as usize).is_some_and(is_other) {
                    place = (place + 1) & (table.len() - 1);
                }
                if let Some(known) = next.get_mut(table[place] as usize) {
                    (known.value, known.back) = (known.value, known.back).max((state.value, state.back));
                } else {
                    table[place] = next.len() as u32;
                    next.push(state);
                }
                if S::KEEPS_ARCS {
                    let (from, to) = ((state.back >> Ports::BITS) as u16, table[place] as u16);
                    arcs.push(Arc { from, to, ports: state.back as Ports });
                }
            },
        );
        for (index, state) in (0u32..).zip(layer.iter()) {
            let labels = state.labels | stage.entering;
            // The ports at which strands arrive, and the labels of their far ends, a byte each.
            let (mut arrived, mut fars, mut last_slot) = (0, 0u32, 0);
            for &(port, slot) in arrivals {
                let label = (labels >> ((LABEL_BITS * u32::from(slot)) & 127)) as u32 & 63;
                if label != 0 {
                    (arrived, fars, last_slot) = (arrived | port, fars << 8 | label, slot);
                }
            }
            let (rest, back) = (labels & kept, index << Ports::BITS);
            if arrived == 0 && stage.may_skip && state.value >= floor {
                emit(State { labels: rest, shadow: state.shadow >> 1, value: state.value, back });
            }
            // The two strands that arrive must not be one.
            if (fars >> 8) as Label & !UPSTREAM == last_slot + 1 {
                continue;
            }
            let arrived = usize::from(arrived & 15);
            for choice in &moves[stage.firsts[arrived].into()..stage.firsts[arrived + 1].into()] {
                let value = state.value + choice.gain;
                if value < floor || state.shadow & choice.needs != 0 || rest & choice.added != 0 {
                    continue;
                }
                // The vertex joins two far ends. One must lead upstream and one down, and two anchors must be the same.
                let [one, other] = [fars as Label | choice.fresh[0], (fars >> 8) as Label | choice.fresh[1]];
                let ends = [one, other].map(|far| far & !UPSTREAM);
                if is_directed && (one ^ other) & UPSTREAM == 0
                    || ends[0].min(ends[1]) > SLOTS && ends[0] != ends[1]
                {
                    continue;
                }
                // Each far end that is a slot now names the other.
                let mut labels = rest | choice.added;
                for (end, far) in ends.into_iter().zip([other, one]).filter(|&(end, _)| end <= SLOTS) {
                    labels = labels & !in_slot(end - 1, 63) | in_slot(end - 1, far);
                }
                // Bit 0 of a shadow is always the vertex that comes next.
                let shadow = (state.shadow | choice.shades) >> 1;
                emit(State { labels, shadow, value, back: back | u32::from(choice.ports) });
            }
        }
        std::mem::swap(layer, next);
        Ok(())
    }
}
