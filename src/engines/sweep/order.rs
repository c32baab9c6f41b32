//! The order in which to sweep the junctions. It decides the cost, often by orders of magnitude.
//!
//! Rows or columns are best on open floor. Among walls, a beam search finds frontiers that pass through them.

use std::collections::HashSet;

use super::skeleton::{Node, Skeleton};
use crate::budget::reserved;
use crate::graph::{Graph, NONE};
use crate::random::{Random, scramble};
use crate::{Budget, Stop};

pub(super) struct Order {
    pub nodes: Vec<Node>,
    /// An estimate of the states in all layers together.
    pub states: f64,
}

/// How much the states so far count in the beam, beside those of the next layer.
const WEIGHT_OF_PAST: f64 = 0.05;

const SWEPT: u8 = u8::MAX;

/// A frontier junction's share of the width, by its corridors to the swept part. With two it can be full.
const WIDTH: [i32; 5] = [0, 8, 11, 11, 11];

/// About 2.5 to the power of the junctions, which is within a small factor of real sweeps.
fn states_at(width: i32) -> f64 {
    let sixths = width.min(3000);
    f64::from_bits((1023 + sixths as u64 / 6) << 52) * (1.0 + f64::from(sixths % 6) / 6.0)
}

#[derive(Clone)]
struct Frontier {
    /// For each junction, its corridors to the swept part, or `SWEPT`.
    touches: Vec<u8>,
    width: i32,
    states: f64,
}

impl Frontier {
    fn new(skeleton: &Skeleton, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { touches: budget.filled(skeleton.len(), 0)?, width: 0, states: 0.0 })
    }

    /// Off by a little where two corridors join the same junctions.
    fn width_after(&self, skeleton: &Skeleton, node: Node) -> i32 {
        let widening = skeleton.corridors(node).map(|corridor| match self.touches[corridor.to as usize] {
            SWEPT => 0,
            touches => WIDTH[usize::from(touches) + 1] - WIDTH[usize::from(touches)],
        });
        self.width - WIDTH[usize::from(self.touches[node as usize])] + widening.sum::<i32>()
    }

    fn sweep(&mut self, skeleton: &Skeleton, node: Node, mut on_new: impl FnMut(Node)) {
        self.width -= WIDTH[usize::from(std::mem::replace(&mut self.touches[node as usize], SWEPT))];
        for corridor in skeleton.corridors(node) {
            let touches = &mut self.touches[corridor.to as usize];
            if *touches == 0 {
                on_new(corridor.to);
            }
            if *touches != SWEPT {
                self.width += WIDTH[usize::from(*touches) + 1] - WIDTH[usize::from(*touches)];
                *touches += 1;
            }
        }
        self.states += states_at(self.width);
    }
}

impl Order {
    fn of(skeleton: &Skeleton, nodes: Vec<Node>, budget: &mut Budget) -> Result<Self, Stop> {
        let mut frontier = Frontier::new(skeleton, budget)?;
        for &node in &nodes {
            budget.spend(3)?;
            frontier.sweep(skeleton, node, |_| ());
        }
        Ok(Self { nodes, states: frontier.states })
    }

    /// By rows or by columns, whichever is cheaper.
    pub fn straight(graph: &Graph, skeleton: &Skeleton, budget: &mut Budget) -> Result<Self, Stop> {
        let col = |node: usize| (graph.cell(skeleton.vertices[node]) % graph.stride) as usize;
        let leftmost = (0..skeleton.len()).map(col).min().unwrap_or(0);
        // A counting sort, because it can be interrupted.
        let mut places = budget.filled(graph.len().min(graph.stride as usize) + 1, 0u32)?;
        let mut by_rows = reserved(skeleton.len())?;
        for node in 0..skeleton.len() {
            budget.spend(2)?;
            places[col(node) - leftmost + 1] += 1;
            by_rows.push(node as Node);
        }
        (1..places.len()).for_each(|index| places[index] += places[index - 1]);
        let mut by_cols = budget.filled(skeleton.len(), 0)?;
        for node in 0..skeleton.len() {
            budget.spend(2)?;
            let place = &mut places[col(node) - leftmost];
            by_cols[*place as usize] = node as Node;
            *place += 1;
        }
        Ok(Self::of(skeleton, by_rows, budget)?.or_cheaper(Self::of(skeleton, by_cols, budget)?))
    }

    pub fn or_cheaper(self, other: Self) -> Self {
        if other.states < self.states { other } else { self }
    }

    /// The work that each place in the beam costs.
    pub fn beam_work(skeleton: &Skeleton) -> u64 {
        skeleton.len() as u64 * (120 + skeleton.len() as u64 / 64)
    }

    /// Keeps the `beam` narrowest frontiers at each size. `None` if none can beat `to_beat` states.
    pub fn search(
        skeleton: &Skeleton,
        beam: usize,
        to_beat: f64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let salt = random.word();
        let origin = random.below(skeleton.len()) as Node;
        let first = farthest(skeleton, origin, budget)?;
        let frontier = Frontier::new(skeleton, budget)?;
        let mut partials = vec![Partial { frontier, choices: vec![first], hash: 0, last: NONE }];
        let mut spare: Vec<Partial> = Vec::new();
        let (mut history, mut moves, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for _ in 0..skeleton.len() {
            moves.clear();
            for (index, Partial { frontier, choices, hash, .. }) in partials.iter().enumerate() {
                budget.spend(5 * choices.len())?;
                let options = choices.iter().map(|&node| {
                    let width = frontier.width_after(skeleton, node);
                    let rank = states_at(width) + frontier.states * WEIGHT_OF_PAST;
                    Move { rank, hash: hash ^ scramble(salt ^ u64::from(node)), index, node, width }
                });
                // A junction that does not widen the frontier is never worth putting off.
                match options.clone().find(|option| option.width <= frontier.width) {
                    Some(free) => moves.push(free),
                    None => moves.extend(options),
                }
            }
            moves.retain(|option| partials[option.index].frontier.states + states_at(option.width) < to_beat);
            budget.spend(10 * moves.len())?;
            moves.sort_unstable_by_key(|option| (option.rank.to_bits(), option.hash, option.index));
            seen.clear();
            let mut next = Vec::with_capacity(beam);
            for option in moves.iter().filter(|option| seen.insert(option.hash)).take(beam) {
                budget.spend(30 + skeleton.len() / 64)?;
                let parent = &partials[option.index];
                history.try_reserve(1)?;
                history.push((parent.last, option.node));
                let mut child = spare.pop().unwrap_or_else(|| parent.clone());
                child.follow(parent, option, skeleton);
                child.last = history.len() as u32 - 1;
                next.push(child);
            }
            spare.append(&mut partials);
            partials = next;
        }
        let best = partials.iter().min_by(|a, b| a.frontier.states.total_cmp(&b.frontier.states));
        Ok(best.map(|best| {
            let steps =
                std::iter::successors(history.get(best.last as usize), |step| history.get(step.0 as usize));
            let mut nodes: Vec<_> = steps.map(|&(_, node)| node).collect();
            nodes.reverse();
            Self { nodes, states: best.frontier.states }
        }))
    }
}

#[derive(Clone)]
struct Partial {
    frontier: Frontier,
    /// The junctions on the frontier.
    choices: Vec<Node>,
    /// Of the swept set.
    hash: u64,
    /// Its latest entry in the history.
    last: u32,
}

struct Move {
    rank: f64,
    hash: u64,
    /// Of the partial order that it extends.
    index: usize,
    node: Node,
    width: i32,
}

impl Partial {
    fn follow(&mut self, parent: &Self, option: &Move, skeleton: &Skeleton) {
        self.frontier.touches.copy_from_slice(&parent.frontier.touches);
        (self.frontier.width, self.frontier.states) = (parent.frontier.width, parent.frontier.states);
        self.choices.clear();
        self.choices.extend(parent.choices.iter().filter(|&&node| node != option.node));
        self.frontier.sweep(skeleton, option.node, |new| self.choices.push(new));
        self.hash = option.hash;
    }
}

/// A junction on the rim of the block, where a sweep should begin.
fn farthest(skeleton: &Skeleton, origin: Node, budget: &mut Budget) -> Result<Node, Stop> {
    let mut frontier = Frontier::new(skeleton, budget)?;
    let mut queue = reserved(skeleton.len())?;
    queue.push(origin);
    for index in 0..skeleton.len() {
        budget.spend(3)?;
        frontier.sweep(skeleton, queue[index], |new| queue.push(new));
    }
    Ok(queue[skeleton.len() - 1])
}
