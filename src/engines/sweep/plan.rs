//! A sweep made ready: the order of the junctions, and the slot that each holds while on the frontier.

use super::order::Order;
use super::skeleton::Skeleton;
use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Vertex};
use crate::random::Random;
use crate::{Budget, Stop};

/// The start holds slot 0 and the door slot 1, from before the first stage until each is swept.
pub(super) type Slot = u32;

/// A corridor to a junction not yet swept.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub slot: Slot,
    pub steps: u32,
    pub direction: Direction,
    /// The far junction's distances from the start and from the door.
    pub levels: [u32; 2],
}

/// The sweep of one junction.
pub(super) struct Stage {
    pub vertex: Vertex,
    pub slot: Slot,
    exits: [Exit; 4],
    exit_count: u8,
}

impl Stage {
    #[inline]
    pub fn exits(&self) -> &[Exit] {
        &self.exits[..usize::from(self.exit_count)]
    }
}

pub(crate) struct Plan {
    pub(super) stages: Vec<Stage>,
    pub(super) slots: u32,
    pub(super) shortest: u32,
    pub(super) vertices: usize,
    states: f64,
}

/// What making a plan needs, and more than it keeps.
pub(crate) fn plan_bytes(graph: &Graph) -> usize {
    200 * graph.len()
}

/// What one state costs to carry through one stage.
pub(super) const STATE_WORK: usize = 16;

const WIDEST_BEAM: usize = 128;

impl Plan {
    /// Spends up to `work` on finding a good order, but little beside what the sweep itself would cost.
    /// The graph must be one block.
    pub fn new(graph: &Graph, work: u64, random: &mut Random, budget: &mut Budget) -> Result<Self, Stop> {
        let skeleton = Skeleton::new(graph, budget)?;
        let mut order = Order::straight(graph, &skeleton, budget)?;
        let began = budget.spent();
        let widest = (budget.limits.memory / 64 / skeleton.len()).min(WIDEST_BEAM);
        for attempt in 0.. {
            let beam = (2usize << (attempt / 2).min(10)).min(widest);
            let total = budget.spent() - began + beam as u64 * Order::beam_work(&skeleton);
            if beam == 0 || total > work || total as f64 > order.states * STATE_WORK as f64 / 3.0 {
                break;
            }
            if let Some(found) = Order::search(&skeleton, beam, order.states, random, budget)? {
                order = order.or_cheaper(found);
            }
        }
        Self::in_order(graph, &skeleton, &order, budget)
    }

    /// An estimate of the work of a sweep that ignores no route.
    pub fn work(&self) -> f64 {
        self.states * STATE_WORK as f64
    }

    /// Whether a limit on steps is tight enough to pay for checking each state against it.
    pub fn would_prune(vertices: usize, shortest: u32, limit: u32) -> bool {
        ((limit - shortest) as usize) < (vertices - shortest as usize) / 3
    }

    pub fn prunes(&self, limit: u32) -> bool {
        Self::would_prune(self.vertices, self.shortest, limit)
    }

    fn in_order(
        graph: &Graph,
        skeleton: &Skeleton,
        order: &Order,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        const SWEPT: Slot = NONE - 1;
        let distances = [graph.distances(graph.start, budget)?, graph.distances(graph.door, budget)?];
        let mut slot_of = budget.filled(skeleton.len(), NONE)?;
        (slot_of[skeleton.ends[0] as usize], slot_of[skeleton.ends[1] as usize]) = (0, 1);
        let (mut slots, mut vacant) = (2, Vec::new());
        let mut stages = reserved(skeleton.len())?;
        for &node in &order.nodes {
            budget.spend(10)?;
            let mut hold = |slot: &mut Slot| {
                if *slot == NONE {
                    *slot = vacant.pop().unwrap_or(slots);
                    slots = slots.max(*slot + 1);
                }
                *slot
            };
            let slot = hold(&mut slot_of[node as usize]);
            let exits = [Exit { slot, steps: 0, direction: Direction::UP, levels: [0; 2] }; 4];
            let mut stage = Stage { vertex: skeleton.vertices[node as usize], slot, exits, exit_count: 0 };
            for corridor in skeleton.corridors(node) {
                let slot = hold(&mut slot_of[corridor.to as usize]);
                if slot != SWEPT {
                    let levels =
                        distances.each_ref().map(|to| to[skeleton.vertices[corridor.to as usize] as usize]);
                    stage.exits[usize::from(stage.exit_count)] =
                        Exit { slot, steps: corridor.steps, direction: corridor.direction, levels };
                    stage.exit_count += 1;
                }
            }
            slot_of[node as usize] = SWEPT;
            vacant.push(slot);
            stages.push(stage);
        }
        let shortest = distances[0][graph.door as usize];
        Ok(Self { stages, slots, shortest, vertices: graph.len(), states: order.states })
    }
}

/// Ways to reach, on a small block, what normally only a large one does.
#[cfg(test)]
impl Plan {
    pub fn by_beam(graph: &Graph, random: &mut Random) -> Self {
        let budget = &mut Budget::default();
        let skeleton = Skeleton::new(graph, budget).unwrap();
        let order = Order::search(&skeleton, 8, f64::INFINITY, random, budget).unwrap().unwrap();
        Self::in_order(graph, &skeleton, &order, budget).unwrap()
    }

    pub fn use_sparse_states(&mut self) {
        self.slots += 100;
    }
}
