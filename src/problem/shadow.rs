//! `touching=False` and `clearance`, as rules about one vertex at a time.
//!
//! A vertex of a route has links to the vertices before and after it. Its *shadow* is the cells within the clearance
//! that neither link leads any nearer to. A route keeps its clearance just if none of it lies in a shadow, since then
//! each vertex leads on to any that is near it with no step wasted. Of two vertices, it is enough to look at either
//! one's shadow. With `touching=False` alone, the shadow is the neighbours that are not linked.
//!
//! ```text
//!  clearance=2    . . # . .      # # # . .
//!                 . . # . .      # # # . .
//!                 ----o----      # # o----
//!                 . . # . .      . . | . .
//!                 . . # . .      . . | . .
//! ```

use std::ops::RangeInclusive;

use super::graph::{Graph, Vertex};
use super::role::Role;
use super::statement::Problem;
use super::terrain::Terrain;
use crate::base::id::Id;
use crate::base::{Budget, Stop};
use crate::maze::{Cell, ClearanceCheck, Direction};

/// Rows and columns. They may reach past the maze.
pub(crate) type Area = [RangeInclusive<u32>; 2];

#[derive(Clone, Copy)]
pub(crate) struct Clearance {
    /// At least 1.
    pub cells: u32,
    /// It is on every route, though not in the graph.
    pub loop_start: Option<Cell>,
}

/// The directions that lead nearer to a place, as a set.
#[inline]
pub(crate) fn ways_nearer([row, col]: [u32; 2], goal: [u32; 2]) -> u8 {
    u8::from(goal[0] < row)
        | u8::from(goal[1] > col) << 1
        | u8::from(goal[0] > row) << 2
        | u8::from(goal[1] < col) << 3
}

impl Clearance {
    /// A place and its shadow. With no links, that is all that is near it.
    #[inline]
    pub fn area(self, [row, col]: [u32; 2], links: u8) -> Area {
        let [up, right, down, left] =
            Direction::ALL.map(|way| self.cells * u32::from(links & way.bit() == 0));
        [row.saturating_sub(up)..=row + down, col.saturating_sub(left)..=col + right]
    }

    #[inline]
    pub fn are_near(self, one: [u32; 2], other: [u32; 2]) -> bool {
        one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])) <= self.cells
    }

    #[inline]
    pub fn shades(self, place: [u32; 2], links: u8, other: [u32; 2]) -> bool {
        self.are_near(place, other) && links & ways_nearer(place, other) == 0
    }
}

impl Graph {
    /// The vertices in an area.
    pub fn within(&self, [rows, cols]: Area) -> impl Iterator<Item = Vertex> {
        let [top, bottom] = [0, self.len() - 1].map(|index| self.coordinates(Vertex::at(index))[0]);
        let (left, right) = (*cols.start(), (cols.end() + 1).min(self.stride));
        (top.max(*rows.start())..=bottom.min(*rows.end())).flat_map(move |row| {
            let first = self.cells().partition_point(|cell| cell.0 < row * self.stride + left);
            let is_inside = move |&index: &usize| self.cells()[index].0 < row * self.stride + right;
            (first..self.len()).take_while(is_inside).map(Vertex::at)
        })
    }
}

impl Problem {
    /// In cells, or 0.
    pub fn clearance(&self) -> u32 {
        self.side().clearance.map_or(0, |clearance| clearance.cells)
    }

    /// The start of a loop that has a clearance to keep.
    #[inline]
    pub fn loop_start(&self) -> Option<Cell> {
        self.side().clearance?.loop_start
    }

    /// The link from a vertex to that start, which every route that has the vertex has too.
    #[inline]
    pub fn loop_link(&self, vertex: Vertex) -> u8 {
        let is_beside = |&start: &Cell| [1, self.stride].contains(&start.0.abs_diff(self.cell(vertex).0));
        let start = self.loop_start().filter(|_| self.role(vertex).is(Role::END_ONLY)).filter(is_beside);
        start.map_or(0, |start| self.cell(vertex).direction_to(start).bit())
    }

    /// The links at one place of a path, as a set.
    pub fn links_at(&self, path: &[Vertex], place: usize) -> u8 {
        let beside = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|other| path.get(other));
        beside.fold(0, |links, &other| links | self.direction(path[place], other).bit())
    }

    /// The vertices that a route cannot have, if it has this one with these links.
    #[inline]
    pub fn shadow(&self, vertex: Vertex, links: u8) -> impl Iterator<Item = Vertex> {
        let side = self.side();
        let near = side.clearance.map(|clearance| {
            self.within(clearance.area(self.coordinates(vertex), links | self.loop_link(vertex)))
        });
        let unlinked = if side.no_touching && near.is_none() { !links & 0xF } else { 0 };
        let beside = Direction::each_in(unlinked).filter_map(move |way| self.beside(vertex, way));
        beside.chain(near.into_iter().flatten().filter(move |&other| other != vertex))
    }

    /// About what it costs to go through a shadow.
    pub fn shadow_work(&self) -> usize {
        let cells = |clearance: Clearance| (clearance.cells as usize + 3).saturating_pow(2).min(self.len());
        self.side().clearance.map_or(0, cells)
    }

    pub fn shades_loop_start(&self, vertex: Vertex, links: u8) -> bool {
        self.side().clearance.zip(self.loop_start()).is_some_and(|(clearance, start)| {
            clearance.shades(self.coordinates(vertex), links | self.loop_link(vertex), self.place_of(start))
        })
    }

    /// Whether a path keeps the clearance, if there is one.
    pub fn keeps_clear(&self, path: &[Vertex], budget: &mut Budget) -> Result<bool, Stop> {
        let Some(Clearance { cells, loop_start }) = self.side().clearance else { return Ok(true) };
        let mut check = ClearanceCheck::new(cells, loop_start.is_some());
        for cell in loop_start.into_iter().chain(path.iter().map(|&vertex| self.cell(vertex))) {
            budget.spend(16)?;
            let [row, col] = self.place_of(cell);
            if check.enter((row as usize, col as usize))?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
