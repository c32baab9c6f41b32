//! An upper bound for a route that keeps clear of itself, by Lagrangian decomposition.
//!
//! The map is cut into strips, and each is swept for the most vertices that the rules allow in it alone. Two things tie
//! a strip to the next: a link across the cut is on both sides or on neither, and a route passes at most once through
//! any *tile*, which is a square whose cells are all within the clearance of each other, or else two neighbours. These
//! are replaced by prices. Any prices give a bound, and subgradient steps move them toward those that give the lowest.

use std::ops::Range;

use super::grid::Grid;
use super::sweep::{ANCHORS, Arc, Outside, Ports, Surroundings, Sweep, UNIT};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected, copied};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::maze::Direction;
use crate::problem::{Problem, Role, Vertex};

const MOST_JOBS: usize = 8;
/// How far a price moves at first, and how much of each move the next one repeats.
const FIRST_RATE: f32 = 0.1 * UNIT as f32;
const MOMENTUM: f32 = 0.7;
/// The value of a state from which a strip cannot be finished.
const IMPOSSIBLE: i32 = i32::MIN / 2;

#[derive(Clone, Copy, Default)]
struct Price {
    value: f32,
    step: f32,
}

impl Price {
    /// The bound is added up in integers, so that no rounding can make it too low.
    fn rounded(self) -> i32 {
        self.value as i32
    }

    fn follow(&mut self, excess: f32, rate: f32, least: f32) {
        self.step = MOMENTUM * self.step + rate * excess;
        self.value = (self.value + self.step).clamp(least, 16.0 * UNIT as f32);
    }
}

pub(crate) struct Strips {
    grid: Grid,
    /// The axis that the cuts divide, and each strip's lines on it.
    axis: usize,
    lines: Vec<Range<usize>>,
    strips: Vec<Strip>,
    /// By the place before a cut, for the link across it. One strip pays it to the other.
    links: Vec<Price>,
    /// Each tile that a cut goes through, by its first place, with the price of each link out of it.
    tiles: Vec<(usize, Price)>,
    /// For each end that is placed.
    end: Price,
    pub passes: u32,
}

/// All the ways to link the vertices of a strip. They are found once, and then each set of prices takes one quick pass.
struct Strip {
    vertices: Vec<Vertex>,
    /// By vertex from its place in `firsts` on, and then by the state that they leave.
    arcs: Vec<Arc>,
    firsts: Vec<usize>,
}

/// A strand may leave a strip anywhere, and end wherever a route may.
struct Open<'a>(&'a Problem);

impl Surroundings for Open<'_> {
    const KEEPS_ARCS: bool = true;

    fn is_directed(&self) -> bool {
        false
    }

    fn outside(&self, vertex: Vertex, port: usize) -> Outside {
        let is_open = match port {
            4 => self.0.role(vertex).is(Role::START | Role::DOOR),
            _ => self.0.around(vertex).get(port).is_some_and(|other| other.exists()),
        };
        if is_open { Outside::Optional(ANCHORS.start, 0) } else { Outside::Nothing }
    }

    fn is_sure(&self, vertex: Vertex, _: bool) -> bool {
        self.0.role(vertex).is(Role::REQUIRED)
    }
}

impl Strip {
    /// The most that its vertices can gain, and the ports that each then uses. A vertex pays `costs` for its ports.
    fn best(&self, costs: &[[i32; 5]], budget: &mut Budget) -> Result<(i32, Vec<Ports>), Stop> {
        let arcs_of = |turn: usize| {
            &self.arcs[self.firsts[turn]..self.firsts.get(turn + 1).copied().unwrap_or(self.arcs.len())]
        };
        // From the last vertex back: by state, the best that it can still gain, and the arc that does so.
        let (mut onward, mut values, mut choices, mut firsts) =
            (collected([0i64])?, Vec::new(), Vec::new(), Vec::new());
        for (turn, &vertex) in self.vertices.iter().enumerate().rev() {
            let (arcs, mut gains) = (arcs_of(turn), [0; 32]);
            budget.spend(16 + arcs.len() / 2)?;
            for (one, other) in (0..5).flat_map(|one| (0..one).map(move |other| (one, other))) {
                gains[1 << one | 1 << other] =
                    i64::from(UNIT - costs[vertex][one] - costs[vertex][other]) << 32;
            }
            // The value is in the high half and the arc in the low one, so that one maximum finds both.
            budget.refill(
                &mut values,
                arcs.last().map_or(0, |arc| usize::from(arc.from) + 1),
                i64::from(IMPOSSIBLE) << 32,
            )?;
            for arc in arcs {
                let after = onward
                    .get(usize::from(arc.to))
                    .map_or(i64::from(IMPOSSIBLE) << 32, |value| value & !0xFFFF_FFFF);
                let value = after
                    + gains[usize::from(arc.ports & 31)]
                    + (i64::from(arc.to) << 8 | i64::from(arc.ports));
                values[usize::from(arc.from)] = value.max(values[usize::from(arc.from)]);
            }
            firsts.try_push(choices.len())?;
            choices.try_extend(values.iter().map(|&value| value as u32))?;
            std::mem::swap(&mut values, &mut onward);
        }
        let chosen = firsts.iter().rev().scan(0, |state, first| {
            let choice = *choices.get(first + *state)?;
            *state = choice as usize >> 8;
            Some(choice as Ports)
        });
        Ok((onward.first().map_or(IMPOSSIBLE, |value| (value >> 32) as i32), collected(chosen)?))
    }
}

impl Strips {
    /// Of at most `breadth` lines each. One strip alone is left to frontier-based search, which is exact.
    pub fn new(problem: &Problem, breadth: usize, budget: &mut Budget) -> Result<Self, Halt> {
        let grid = Grid::new(problem, budget)?.ok_or(Halt::TOO_WIDE)?;
        let [one, other] = [0, 1].map(|axis| cut(problem, &grid, axis, breadth, budget));
        let (axis, (_, lines)) =
            [one?, other?].into_iter().enumerate().min_by_key(|cuts| cuts.1.0).ok_or(Stop::Fault)?;
        if lines.len() < 2 {
            return Err(Halt::TOO_WIDE);
        }
        let (links, tiles, end) = (
            budget.filled(grid.vertices.len(), Price::default())?,
            Vec::new(),
            Price { value: 2.0 * UNIT as f32, step: 0.0 },
        );
        let mut own = Self { grid, axis, lines, strips: Vec::new(), links, tiles, end, passes: 0 };
        let ([deep, wide], strides) = (own.tile_sides(problem), own.grid.strides);
        // On open floor these are the best prices. They give each vertex just what it costs.
        let value = UNIT as f32 / if wide == 1 { 6.0 } else { 2.0 * wide as f32 };
        for cut in own.lines[1..].iter().map(|strip| strip.start) {
            let across = &own.grid.spans[1 - axis];
            for (line, first) in (cut + 1 - deep..cut)
                .flat_map(|line| (across.start + 1 - wide..across.end).map(move |first| (line, first)))
            {
                budget.spend(deep * wide)?;
                let place = line * strides[axis] + first * strides[1 - axis];
                let has = |is_before: bool| {
                    own.members(problem, place)
                        .any(|(vertex, _)| (own.grid.along(axis, vertex) < cut) == is_before)
                };
                let touches = wide > 1
                    || own.grid.vertices[place]
                        .if_any()
                        .is_some_and(|vertex| problem.beside(vertex, onward(axis)).is_some());
                if has(true) && has(false) && touches {
                    own.tiles.try_push((place, Price { value, step: 0.0 }))?;
                }
            }
        }
        // Each job keeps its tables for all its strips.
        let jobs = own.lines.chunks(own.lines.len().div_ceil(MOST_JOBS));
        let memory = budget.memory.beside(budget.memory.room() - budget.memory.room() / jobs.len());
        let sweep_some = |some: &[Range<usize>], budget: &mut Budget| {
            Halt::unless_stopped(budget.within(memory, |budget| own.sweep(problem, some, budget)))
        };
        for strips in budget.side_by_side(jobs, 0, sweep_some)? {
            own.strips.try_extend(strips?)?;
        }
        Ok(own)
    }

    fn sweep(
        &self,
        problem: &Problem,
        some: &[Range<usize>],
        budget: &mut Budget,
    ) -> Result<Vec<Strip>, Halt> {
        let (mut sweep, mut strips) = (Sweep::default(), Vec::<Strip>::new());
        for lines in some {
            let (last, vertices) = (
                strips.last().map_or(&[][..], |strip| &strip.vertices),
                collected(self.vertices(lines.clone()))?,
            );
            sweep.aim_at(problem, [last, &vertices], budget)?;
            sweep.run((problem, &self.grid), &vertices, &Open(problem), u16::MAX, budget)?;
            let (arcs, firsts) = (copied(&sweep.arcs)?, copied(&sweep.firsts)?);
            budget.memory = budget.memory.beside(2 * arcs.bytes());
            strips.try_push(Strip { vertices, arcs, firsts })?;
        }
        Ok(strips)
    }

    pub fn bytes(&self) -> usize {
        self.strips.iter().map(|strip| strip.arcs.bytes()).sum::<usize>()
            + self.tiles.bytes()
            + 2 * self.links.bytes()
    }

    /// A tile's lines across a cut, and along it.
    fn tile_sides(&self, problem: &Problem) -> [usize; 2] {
        let side = problem.clearance() as usize + 1;
        [side.max(2), side]
    }

    /// The vertices of a tile, each with the directions that lead out of it.
    fn members(&self, problem: &Problem, first: usize) -> impl Iterator<Item = (Vertex, u8)> {
        let ([deep, wide], axis, strides) = (self.tile_sides(problem), self.axis, self.grid.strides);
        let out = |axis: usize, place: usize, side: usize| {
            (onward(axis).reversed().bit() * u8::from(place == 0))
                | (onward(axis).bit() * u8::from(place + 1 == side))
        };
        (0..deep).flat_map(move |line| (0..wide).map(move |across| (line, across))).filter_map(
            move |(line, across)| {
                let vertex = self.grid.vertices[first + line * strides[axis] + across * strides[1 - axis]];
                Some((vertex.if_any()?, out(axis, line, deep) | out(1 - axis, across, wide)))
            },
        )
    }

    /// The vertices before the cuts that have an edge across, each with the vertex beyond.
    fn crossings(&self, problem: &Problem) -> impl Iterator<Item = [Vertex; 2]> {
        let lines = self.lines.iter().flat_map(|strip| self.vertices(strip.end - 1..strip.end));
        lines.filter_map(|vertex| Some([vertex, problem.beside(vertex, onward(self.axis))?]))
    }

    fn vertices(&self, lines: Range<usize>) -> impl Iterator<Item = Vertex> {
        let mut area = self.grid.spans.clone();
        area[self.axis] = lines;
        self.grid.within(1 - self.axis, area)
    }

    /// The most steps of any route, by the prices as they stand, which it then improves. `None` if there is no route.
    pub fn bound(&mut self, problem: &Problem, budget: &mut Budget) -> Result<Option<u32>, Stop> {
        let (way, mut costs) =
            (onward(self.axis), budget.filled(problem.len(), [0, 0, 0, 0, self.end.rounded()])?);
        let mut total = 2 * i64::from(self.end.rounded());
        for &(first, price) in &self.tiles {
            budget.spend(8 + problem.shadow_work())?;
            total += 2 * i64::from(price.rounded());
            for (vertex, out) in self.members(problem, first) {
                Direction::each_in(out).for_each(|way| costs[vertex][way.index()] += price.rounded());
            }
        }
        let crossings = collected(self.crossings(problem))?;
        for &[before, beyond] in &crossings {
            let price = self.links[self.grid.places[before] as usize].rounded();
            costs[before][way.index()] += price;
            costs[beyond][way.reversed().index()] -= price;
        }
        let (mut ports, best) = (budget.filled(problem.len(), 0)?, |strip: &Strip, budget: &mut Budget| {
            strip.best(&costs, budget)
        });
        for (strip, (gain, chosen)) in self.strips.iter().zip(budget.side_by_side(&self.strips, 0, best)?) {
            total += i64::from(gain);
            strip.vertices.iter().zip(chosen).for_each(|(&vertex, own)| ports[vertex] = own);
        }
        self.passes += 1;
        let rate = FIRST_RATE / (1.0 + self.passes as f32 / 6.0);
        for index in 0..self.tiles.len() {
            let leaving: u32 = self
                .members(problem, self.tiles[index].0)
                .map(|(vertex, out)| (ports[vertex] & out).count_ones())
                .sum();
            self.tiles[index].1.follow(leaving as f32 - 2.0, 0.4 * rate, 0.0);
        }
        for [before, beyond] in crossings {
            let [one, other] = [(before, way), (beyond, way.reversed())]
                .map(|(vertex, way)| f32::from(ports[vertex] >> way.index() & 1));
            self.links[self.grid.places[before] as usize].follow(one - other, rate, -16.0 * UNIT as f32);
        }
        let ends = ports.iter().filter(|&&ports| ports > 0xF).count();
        self.end.follow((ends as i32 - 2).min(4) as f32, rate, -16.0 * UNIT as f32);
        Ok(u32::try_from(total.div_euclid(UNIT.into()) - 1).ok())
    }
}

fn onward(axis: usize) -> Direction {
    [Direction::DOWN, Direction::RIGHT][axis]
}

/// The strips of at most `breadth` lines whose cuts have the fewest edges, and how many that is.
fn cut(
    problem: &Problem,
    grid: &Grid,
    axis: usize,
    breadth: usize,
    budget: &mut Budget,
) -> Result<(usize, Vec<Range<usize>>), Stop> {
    let Range { start, end } = grid.spans[axis];
    let mut edges = budget.filled(end, 0)?;
    for vertex in problem.vertices() {
        budget.spend(2)?;
        edges[grid.along(axis, vertex)] += usize::from(problem.beside(vertex, onward(axis)).is_some());
    }
    // By line, the fewest edges with a cut before it, and the cut before that. The strips are as even as that allows.
    let mut best = budget.filled(end + 1, (0, start))?;
    for line in start + 1..=end {
        let cost = |first: usize| best[first].0 + 1024 * (1 + edges[line - 1]) + (line - first).pow(2);
        best[line] = (line.saturating_sub(breadth).max(start)..line)
            .map(|first| (cost(first), first))
            .min()
            .unwrap_or_default();
    }
    let cuts = std::iter::successors(Some(end), |&line| (best[line].1 > start).then_some(best[line].1));
    let mut strips = collected(cuts.map(|line| best[line].1..line))?;
    strips.reverse();
    Ok((best[end].0, strips))
}
