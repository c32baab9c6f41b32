//! Simulated annealing over face flips.
//!
//! To flip a face is to exchange its edges on the route for its other edges. Where the route meets the face
//! in one stretch, that takes it round the other side: a detour, a turned corner, or the other way round a
//! wall. Where it meets the face twice, the flip cuts off a loop, which a second flip splices in somewhere
//! else. That pair of flips is what lets a tightly packed route move, and gather up its last free cells.
//!
//! Links do not say which way they are walked, so a face with a one-way step is never flipped, and a piece of the
//! route that has one is never moved.

use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::faces::{Corner, Face, Faces};
use crate::problem::{Graph, Links, Problem, Role, Route, Vertex, Ways, is_turn, steps};

/// A step here counts as two units of work, since it is mostly a mispredicted branch, and on a large map a cache miss.
const STEP_WORK: usize = 2;
/// The budget is looked at only between moves, so one move must not take long.
const LONGEST_MOVE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Cooling {
    pub target: u32,
    /// The mean loss, in steps, that a move may cause at first. It falls to under a third.
    pub heat: f64,
    pub work: u64,
    /// Whether to go on after reaching the target, to end at another route of that length.
    pub wander: bool,
    /// A wish for the share of steps that are turns.
    pub turns: Option<f64>,
}

pub(crate) fn anneal_bytes(graph: &Graph) -> usize {
    60 * graph.len()
}

/// The route nearest to the target that was met. It has the same ends.
pub(crate) fn anneal(
    problem: &Problem,
    route: &[Vertex],
    cooling: Cooling,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let graph = &problem.graph;
    let faces = Faces::new(graph, budget)?;
    let mut annealer = Annealer::new(problem, &faces, route, cooling, budget)?;
    let (mut best, mut best_steps) = (Links::along(graph, route, budget)?, annealer.steps);
    let (quota, mut next_copy) = (budget.work.quota(cooling.work), 0);
    loop {
        let left = budget.work.left_of(quota);
        let miss = annealer.miss(0);
        let done = left == 0 || (miss == 0 && !cooling.wander);
        let best_miss = best_steps.abs_diff(cooling.target);
        if miss < best_miss + u32::from(cooling.wander) && (done || budget.work.spent() >= next_copy) {
            best.copy_from(&annealer.links);
            (best_steps, next_copy) = (annealer.steps, budget.work.spent() + graph.len() as u64 / 16);
        }
        if done {
            return best.route(graph, route[0], best_steps, budget);
        }
        let heat = cooling.heat * (0.3 + 0.7 * left as f64 / cooling.work as f64);
        if let Some(wished) = annealer.wished_turns {
            annealer.turn_tolerance =
                annealer.turns.abs_diff(wished) + (2.0 * heat * random.exponential()) as u32;
        }
        annealer.try_flip(miss + (heat * random.exponential()) as u32, random);
        budget.spend(STEP_WORK * std::mem::take(&mut annealer.work))?;
    }
}

/// What flipping a face would do.
struct Flip {
    gain: i32,
    /// 0 unless there is a wish.
    more_turns: i32,
    /// Where the route joins or leaves the face.
    joints: [Vertex; 4],
    stretches: usize,
}

struct Annealer<'a> {
    graph: &'a Graph,
    /// `None` for a plain problem, where no vertex needs its role looked up.
    rules: Option<&'a Problem>,
    /// `None` if there are no one-way steps.
    two_way: Option<Ways<'a>>,
    faces: &'a Faces,
    links: Links,
    steps: u32,
    target: u32,
    wanders: bool,
    /// Counted only if there is a wish.
    turns: u32,
    wished_turns: Option<u32>,
    /// How far from the wish the move under way may leave them.
    turn_tolerance: u32,
    /// Every free vertex, and some that no longer are.
    holes: Vec<Vertex>,
    in_holes: Vec<bool>,
    /// The loop that the first flip of a pair cut off.
    ring: Vec<Vertex>,
    in_ring: Vec<bool>,
    work: usize,
}

impl<'a> Annealer<'a> {
    fn new(
        problem: &'a Problem,
        faces: &'a Faces,
        route: &[Vertex],
        cooling: Cooling,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let graph = &problem.graph;
        let mut annealer = Self {
            graph,
            rules: (!problem.is_plain()).then_some(problem),
            two_way: problem.has_one_way().then(|| problem.two_way()),
            faces,
            links: Links::along(graph, route, budget)?,
            steps: steps(route),
            target: cooling.target,
            wanders: cooling.wander,
            turns: 0,
            wished_turns: cooling.turns.map(|share| (share * f64::from(cooling.target)) as u32),
            turn_tolerance: 0,
            holes: reserved(graph.len())?,
            in_holes: budget.filled(graph.len(), false)?,
            ring: reserved(graph.len())?,
            in_ring: budget.filled(graph.len(), false)?,
            work: 0,
        };
        for vertex in graph.vertices() {
            budget.spend(1)?;
            annealer.note_if_hole(vertex);
            annealer.turns += u32::from(is_turn(annealer.links[vertex]));
        }
        Ok(annealer)
    }

    fn miss(&self, gain: i32) -> u32 {
        self.steps.wrapping_add_signed(gain).abs_diff(self.target)
    }

    /// Whether the route is near enough to the target, and to the wish, after a change.
    #[inline]
    fn allows(&self, gain: i32, more_turns: i32, tolerance: u32) -> bool {
        let turns = self.turns.wrapping_add_signed(more_turns);
        self.miss(gain) <= tolerance
            && self.wished_turns.is_none_or(|wished| turns.abs_diff(wished) <= self.turn_tolerance)
    }

    #[inline]
    fn is(&self, role: Role, vertex: Vertex) -> bool {
        self.rules.is_some_and(|problem| problem.role(vertex).is(role))
    }

    #[inline]
    fn has_one_way(&self, vertex: Vertex, edges: u8) -> bool {
        self.two_way.is_some_and(|ways| ways.barred(vertex) & edges != 0)
    }

    fn note_if_hole(&mut self, vertex: Vertex) {
        if self.links[vertex] == 0 && !std::mem::replace(&mut self.in_holes[vertex], true) {
            self.holes.push(vertex);
        }
    }

    /// Mostly at or near a free vertex, since that is where a route can gain.
    fn pick_face(&mut self, random: &mut Random) -> Face {
        let dice = random.word() as usize;
        let mut vertex = Vertex::at(random.below(self.graph.len()));
        if dice & 7 != 0 && self.steps < self.target && !self.holes.is_empty() {
            let index = random.below(self.holes.len());
            vertex = self.holes[index];
            if self.links[vertex] != 0 {
                self.in_holes[self.holes.swap_remove(index)] = false;
            }
            for step in 0..[0, 0, 1, 2][dice >> 3 & 3] {
                vertex = self.graph.beside(vertex, Direction::nth(dice >> (8 + 2 * step))).unwrap_or(vertex);
            }
        }
        self.faces.right_of(vertex, Direction::nth(dice >> 5))
    }

    /// `None` if the flip would make a crossing or drop a required vertex, or the route meets the face more than twice.
    #[inline]
    fn assess(&mut self, face: Face) -> Option<Flip> {
        let (mut gain, mut joints, mut count) = (0, [Vertex::NONE; 4], 0);
        for corner in self.faces.corners(face) {
            self.work += 1;
            let links = self.links[corner.vertex()];
            let shared = links & corner.edges();
            if links == 0 {
                gain += 1;
            } else if shared == corner.edges() && !self.is(Role::REQUIRED, corner.vertex()) {
                gain -= 1;
            } else if shared == 0 || shared == corner.edges() {
                return None;
            } else {
                *joints.get_mut(count)? = corner.vertex();
                count += 1;
            }
        }
        if self.two_way.is_some()
            && self.faces.corners(face).iter().any(|corner| self.has_one_way(corner.vertex(), corner.edges()))
        {
            return None;
        }
        let change = |corner: &Corner| {
            let links = self.links[corner.vertex()];
            i32::from(is_turn(links ^ corner.edges())) - i32::from(is_turn(links))
        };
        let more_turns = self.wished_turns.map_or(0, |_| self.faces.corners(face).iter().map(change).sum());
        Some(Flip { gain, more_turns, joints, stretches: count / 2 })
    }

    fn flip(&mut self, face: Face, gain: i32, more_turns: i32) {
        for corner in self.faces.corners(face) {
            self.links.toggle_at(corner.vertex(), corner.edges());
            self.note_if_hole(corner.vertex());
        }
        self.steps = self.steps.wrapping_add_signed(gain);
        self.turns = self.turns.wrapping_add_signed(more_turns);
    }

    /// Makes a move at a random face, if that leaves the length within `tolerance` of the target.
    fn try_flip(&mut self, tolerance: u32, random: &mut Random) {
        self.work += 6;
        let face = self.pick_face(random);
        match face.if_any().and_then(|face| self.assess(face)) {
            Some(flip) if flip.stretches == 1 && self.allows(flip.gain, flip.more_turns, tolerance) => {
                self.flip(face, flip.gain, flip.more_turns)
            }
            // Such a flip is costly and gains nothing, so most are skipped.
            Some(flip) if flip.stretches == 2 && (flip.gain != 0 || random.below(4) == 0) => {
                self.flip(face, flip.gain, flip.more_turns);
                if !self.reconnect(face, flip.joints, tolerance, random) {
                    self.flip(face, -flip.gain, -flip.more_turns);
                }
            }
            _ => {}
        }
    }

    /// Makes one route again after a flip at two stretches, or changes nothing and returns false.
    fn reconnect(&mut self, cut: Face, joints: [Vertex; 4], tolerance: u32, random: &mut Random) -> bool {
        // Long loops are costly to follow, so they are followed rarely.
        let patience = 24 << random.word().trailing_zeros().min(16);
        let Some(on_ring) = self.find_ring([joints[0], joints[2]], patience) else { return false };
        let is_ordered = self.rules.is_some_and(|problem| problem.has_order());
        // With no loop, the flip has reversed a part of the route.
        let Some(first) = on_ring else {
            return !is_ordered && self.two_way.is_none() && self.allows(0, 0, tolerance);
        };
        let mut ring = std::mem::take(&mut self.ring);
        ring.clear();
        ring.push(first);
        ring.extend(self.links.strand(self.graph, first).skip(1).take_while(|&vertex| vertex != first));
        self.work += 2 * ring.len();

        ring.iter().for_each(|&vertex| self.in_ring[vertex] = true);
        let has = |annealer: &Self, role| {
            annealer.rules.is_some() && ring.iter().any(|&vertex| annealer.is(role, vertex))
        };
        let is_directed =
            self.two_way.is_some() && ring.iter().any(|&vertex| self.has_one_way(vertex, self.links[vertex]));
        let may_move = !(is_directed || is_ordered && has(self, Role::CHECKPOINT));
        let splice = may_move.then(|| self.find_splice(&ring, cut, tolerance, random)).flatten();
        ring.iter().for_each(|&vertex| self.in_ring[vertex] = false);
        // No flip brings a dropped loop back, so dropping them freely would drive the route to the rim.
        let can_drop =
            !self.wanders && self.miss(-(ring.len() as i32)) <= tolerance && !has(self, Role::REQUIRED);
        match &splice {
            Some((face, flip)) => self.flip(*face, flip.gain, flip.more_turns),
            None if can_drop => {
                for &vertex in &ring {
                    self.links.toggle_at(vertex, self.links[vertex]);
                    self.note_if_hole(vertex);
                }
                self.steps -= ring.len() as u32;
            }
            None => {}
        }
        self.ring = ring;
        splice.is_some() || can_drop
    }

    /// The one of two vertices that is on a loop, if either is. `None` if that takes too long to tell.
    fn find_ring(&mut self, firsts: [Vertex; 2], patience: usize) -> Option<Option<Vertex>> {
        let [mut one, mut other] = firsts.map(|first| self.links.strand(self.graph, first).skip(1));
        for _ in 0..patience {
            self.work += 3;
            match [one.next(), other.next()] {
                [None, None] => return Some(None),
                [Some(vertex), _] if vertex == firsts[0] => return Some(Some(vertex)),
                [_, Some(vertex)] if vertex == firsts[1] => return Some(Some(vertex)),
                _ => {}
            }
        }
        None
    }

    fn find_splice(
        &mut self,
        ring: &[Vertex],
        cut: Face,
        tolerance: u32,
        random: &mut Random,
    ) -> Option<(Face, Flip)> {
        let (before, after) = ring.split_at(random.below(ring.len()));
        // A loop runs along one face for many steps, and each face is worth one look.
        let mut recent = [cut; 2];
        for &vertex in after.iter().chain(before) {
            for direction in Direction::each_in(self.links[vertex]) {
                let face = self.faces.right_of(vertex, direction);
                let is_new = face != cut && !recent.contains(&face);
                recent = [face, recent[usize::from(recent[0] == face)]];
                if self.work > LONGEST_MOVE {
                    return None;
                }
                if is_new
                    && let Some(flip) = self.assess(face).filter(|flip| flip.stretches == 2)
                    && self.in_ring[flip.joints[0]] != self.in_ring[flip.joints[2]]
                    && self.allows(flip.gain, flip.more_turns, tolerance)
                {
                    return Some((face, flip));
                }
            }
        }
        None
    }
}
