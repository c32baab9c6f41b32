//! Doorways that the waypoints would have a route pass more often than they have room for.
//!
//! Take some vertices out, and the graph falls into parts. Each time that a route goes from one part to another,
//! it uses one of those vertices up. That count is the proof, however the vertices were chosen. They are chosen
//! from the smallest cuts between two waypoints, which a growing maximum flow lists as in Hamann and Strasser's
//! FlowCutter.

use crate::base::id::Id;
use crate::base::tables::{Growing, collected, copied, reserved};
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Problem, Role, Terrain, Vertex};

/// In edges.
const WIDEST: usize = 16;
/// A maze of corridors has any number of small cuts between two waypoints.
const MOST_CUTS: usize = 24;

pub(crate) struct Bottleneck {
    pub doorways: Vec<Vertex>,
    /// How often a route must pass them, and how often it can.
    pub needed: usize,
    pub room: usize,
}

/// The pairs of waypoints to look between.
pub(crate) fn pairs(problem: &Problem) -> Result<Vec<[Vertex; 2]>, Stop> {
    let [start, door] =
        End::BOTH.map(|end| problem.ends(end).next().filter(|_| problem.ends(end).nth(4).is_none()));
    let is_unordered = |&vertex: &Vertex| {
        problem.role(vertex).is(Role::REQUIRED) && !problem.role(vertex).is(Role::CHECKPOINT | Role::TIMED)
    };
    let unordered = collected(problem.vertices().filter(|_| !problem.is_fill()).filter(is_unordered))?;
    let mut pairs = Vec::new();
    for waypoints in
        problem.ordered_waypoints()?.into_iter().chain([unordered]).filter(|list| !list.is_empty())
    {
        let stops = collected(start.into_iter().chain(waypoints).chain(door))?;
        pairs
            .try_extend(stops.windows(2).filter(|pair| pair[0] != pair[1]).map(|pair| [pair[0], pair[1]]))?;
    }
    Ok(pairs)
}

/// Looks among the small cuts between two vertices.
pub(crate) fn bottleneck(
    problem: &Problem,
    pair: [Vertex; 2],
    budget: &mut Budget,
) -> Result<Option<Bottleneck>, Stop> {
    let mut flow = EdgeFlow::new(problem, pair, budget)?;
    let widest = WIDEST.min((problem.required() as usize + 1) * strand_width(problem));
    for _ in 0..MOST_CUTS {
        let Some(cut) = flow.next_cut(widest, budget)? else { break };
        for side in 0..2 {
            let mut doorways = collected(cut.iter().map(|edge| edge[side]))?;
            doorways.sort_unstable();
            doorways.dedup();
            let (needed, room) = (passes_needed(problem, &doorways, budget)?, room(problem, &doorways)?);
            if needed > room {
                return Ok(Some(Bottleneck { doorways, needed, room }));
            }
        }
    }
    Ok(None)
}

/// The cells in a line that one strand keeps others out of, its own among them.
fn strand_width(problem: &Problem) -> usize {
    1 + problem
        .side()
        .clearance
        .map_or(problem.side().no_touching.into(), |clearance| clearance.cells as usize)
}

/// How many separate times a route can be among some vertices, which ascend. Those in a line no longer than a strand's
/// width are good for only one time.
fn room(problem: &Problem, doorways: &[Vertex]) -> Result<usize, Stop> {
    let (mut left, mut room) = (copied(doorways)?, 0);
    while let Some(doorway) = left.pop() {
        let is_left = |&other: &Vertex| left.contains(&other);
        let way = [Direction::UP, Direction::LEFT]
            .into_iter()
            .find(|&way| problem.beside(doorway, way).filter(is_left).is_some());
        let line =
            std::iter::successors(Some(doorway), |&vertex| problem.beside(vertex, way?).filter(is_left));
        let line = collected(line.take(strand_width(problem)))?;
        left.retain(|other| !line.contains(other));
        room += 1;
    }
    Ok(room)
}

/// How often every route goes from one part of the graph without the doorways to another.
fn passes_needed(problem: &Problem, doorways: &[Vertex], budget: &mut Budget) -> Result<usize, Stop> {
    let (mut parts, mut is_doorway) = (UnionFind::new(problem.len())?, budget.filled(problem.len(), false)?);
    doorways.iter().for_each(|&doorway| is_doorway[doorway] = true);
    for vertex in problem.vertices().filter(|&vertex| !is_doorway[vertex]) {
        budget.spend(4)?;
        let earlier = [Direction::UP, Direction::LEFT].map(|direction| problem.beside(vertex, direction));
        earlier
            .into_iter()
            .flatten()
            .filter(|&other| !is_doorway[other])
            .for_each(|other| _ = parts.join(vertex, other));
    }
    let mut part_of = |vertex: Vertex| (!is_doorway[vertex]).then(|| parts.leader(vertex));
    // An end counts only if all its candidates lie in one part.
    let [start, door] = End::BOTH.map(|end| {
        problem.ends(end).map(&mut part_of).reduce(|one, other| one.filter(|_| one == other)).flatten()
    });
    let mut required = collected(
        problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED)).filter_map(&mut part_of),
    )?;
    required.sort_unstable();
    required.dedup();
    let mut most = 0;
    for waypoints in problem.ordered_waypoints()? {
        let mut visits =
            collected(start.into_iter().chain(waypoints.into_iter().filter_map(&mut part_of)).chain(door))?;
        visits.dedup();
        let others = required.iter().filter(|part| !visits.contains(part)).count();
        // A route that begins and ends in the one part has to come back from the others.
        let returns = others > 0 && visits.len() == 1 && start.is_some() && door.is_some();
        most = most.max((visits.len() + others + usize::from(returns)).saturating_sub(1));
    }
    Ok(most)
}

/// A flow of at most one along each edge, between two sets of vertices that grow toward each other.
struct EdgeFlow<'a> {
    problem: &'a Problem,
    /// By vertex, the directions in which flow leaves it, and the terminal set that it is in.
    outflow: Vec<u8>,
    terminal: Vec<Option<End>>,
    value: usize,
    /// By vertex, where the latest flood came from.
    parents: Vec<Vertex>,
    is_finished: bool,
}

impl<'a> EdgeFlow<'a> {
    fn new(problem: &'a Problem, pair: [Vertex; 2], budget: &mut Budget) -> Result<Self, Stop> {
        let (outflow, mut terminal) = (budget.filled(problem.len(), 0)?, budget.filled(problem.len(), None)?);
        End::BOTH.into_iter().zip(pair).for_each(|(end, vertex)| terminal[vertex] = Some(end));
        Ok(Self { problem, outflow, terminal, value: 0, parents: Vec::new(), is_finished: false })
    }

    /// The vertices that more flow could reach from one terminal set. If that includes a vertex of the other, it
    /// is the last.
    fn flood(&mut self, from: End, budget: &mut Budget) -> Result<Vec<Vertex>, Stop> {
        budget.refill(&mut self.parents, self.problem.len(), Vertex::NONE)?;
        let (mut reached, mut done) = (reserved(self.problem.len())?, 0);
        reached.extend(self.problem.vertices().filter(|&vertex| self.terminal[vertex] == Some(from)));
        reached.iter().for_each(|&vertex| self.parents[vertex] = vertex);
        while let Some(&vertex) = reached.get(done) {
            budget.spend(4)?;
            done += 1;
            for (direction, next) in self.problem.exits(vertex) {
                let (tail, way) =
                    if from == End::Start { (vertex, direction) } else { (next, direction.reversed()) };
                if self.outflow[tail] & way.bit() == 0 && !self.parents[next].exists() {
                    self.parents[next] = vertex;
                    reached.push(next);
                    if self.terminal[next].is_some() {
                        return Ok(reached);
                    }
                }
            }
        }
        Ok(reached)
    }

    /// Sends one more unit along the flood from the source.
    fn augment(&mut self, mut head: Vertex) {
        while self.parents[head] != head {
            let (tail, back) = (self.parents[head], self.problem.direction(head, self.parents[head]));
            match self.outflow[head] & back.bit() {
                0 => self.outflow[tail] |= back.reversed().bit(),
                bit => self.outflow[head] ^= bit,
            }
            head = tail;
        }
        self.value += 1;
    }

    /// The edges of a smallest cut, each from its smaller side. That side then grows past the cut, so that the
    /// next is another.
    fn next_cut(&mut self, widest: usize, budget: &mut Budget) -> Result<Option<Vec<[Vertex; 2]>>, Stop> {
        let source_side = loop {
            let reached = self.flood(End::Start, budget)?;
            match reached.last() {
                _ if self.is_finished || self.value > widest => return Ok(None),
                Some(&last) if self.terminal[last] == Some(End::Door) => self.augment(last),
                _ => break reached,
            }
        };
        let sink_side = self.flood(End::Door, budget)?;
        let (end, side) = if source_side.len() < sink_side.len() {
            (End::Start, source_side)
        } else {
            (End::Door, sink_side)
        };
        side.iter().for_each(|&vertex| self.terminal[vertex] = Some(end));
        let edges =
            side.iter().flat_map(|&vertex| self.problem.neighbours(vertex).map(move |next| [vertex, next]));
        let cut = collected(edges.filter(|edge| self.terminal[edge[1]] != Some(end)))?;
        self.is_finished = cut.is_empty() || cut.iter().any(|edge| self.terminal[edge[1]].is_some());
        cut.iter().for_each(|edge| _ = self.terminal[edge[1]].get_or_insert(end));
        Ok(Some(cut))
    }
}
