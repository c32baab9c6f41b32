//! The shadows of a route that keeps a clearance, which say where a new piece of it may go.
//!
//! A vertex casts its shadow once both its links are known. So while a piece is missing, the two vertices at the gap
//! cast none, and each step of the new piece sees to it that the far one stays clear.

use crate::base::id::Id;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Cell;
use crate::problem::{Clearance, Problem, Vertex, ways_nearer};

pub(super) struct Shade<'a> {
    problem: &'a Problem,
    clearance: Clearance,
    /// The first row and the last that the tables have.
    rows: [u32; 2],
    /// By cell, the shadows that it lies in, and the links with which it casts its own, or 0.
    counts: Vec<u32>,
    links: Vec<u8>,
    /// The shadows that the latest cut took away.
    lifted: Vec<(Cell, u8)>,
    /// Where the new piece is to end, if that is fixed.
    goal: Option<[u32; 2]>,
    /// The cells that were gone through since it was last taken.
    pub work: usize,
}

impl<'a> Shade<'a> {
    pub fn new(problem: &'a Problem, clearance: Clearance, budget: &mut Budget) -> Result<Self, Stop> {
        let [top, bottom] = [0, problem.len() - 1].map(|index| problem.coordinates(Vertex::at(index))[0]);
        // A loop's start can lie one row beyond the graph.
        let rows = [top.saturating_sub(1), bottom + 1];
        let cells = (rows[1] - rows[0] + 1) as usize * problem.stride as usize;
        let (counts, links) = (budget.filled(cells, 0)?, budget.filled(cells, 0)?);
        Ok(Self {
            problem,
            clearance,
            rows,
            counts,
            links,
            lifted: reserved(problem.len() + 1)?,
            goal: None,
            work: 0,
        })
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (cell.0 - self.rows[0] * self.problem.stride) as usize
    }

    #[inline]
    fn add(&mut self, cell: Cell, links: u8, change: i32) {
        let (stride, [rows, cols]) =
            (self.problem.stride, self.clearance.area(self.problem.place_of(cell), links));
        let (left, right) = (*cols.start(), (cols.end() + 1).min(stride));
        for row in self.rows[0].max(*rows.start())..self.rows[1].min(*rows.end()) + 1 {
            let first = self.index(Cell(row * stride));
            let counts = &mut self.counts[first + left as usize..first + right as usize];
            counts.iter_mut().for_each(|count| *count = count.wrapping_add_signed(change));
            self.work += 2 + counts.len();
        }
    }

    /// The cell must have no shadow yet.
    #[inline]
    pub fn cast(&mut self, cell: Cell, links: u8) {
        let index = self.index(cell);
        self.links[index] = links;
        self.add(cell, links, 1);
    }

    /// Returns the links with which the cell cast a shadow, if it did.
    #[inline]
    pub fn lift(&mut self, cell: Cell) -> u8 {
        let index = self.index(cell);
        let links = std::mem::take(&mut self.links[index]);
        if links != 0 {
            self.add(cell, links, -1);
        }
        links
    }

    /// Takes away the shadows of a piece and of the cells at its gap. The last is the `goal`, if there is one.
    pub fn cut(&mut self, cells: impl Iterator<Item = Cell>, goal: Option<Cell>) {
        self.lifted.clear();
        for cell in cells.chain(goal) {
            let links = self.lift(cell);
            self.lifted.push((cell, links));
        }
        self.goal = goal.map(|goal| self.problem.place_of(goal));
    }

    pub fn restore(&mut self) {
        while let Some((cell, links)) = self.lifted.pop() {
            self.cast(cell, links);
        }
    }

    /// The directions in which a piece may not leave a vertex, given the links that it has there so far.
    #[inline]
    pub fn barred(&self, vertex: Vertex, links: u8) -> u8 {
        let is_shaded = |next: Vertex| next.exists() && self.counts[self.index(self.problem.cell(next))] > 0;
        let shaded = self
            .problem
            .around(vertex)
            .into_iter()
            .zip(0..)
            .map(|(next, way)| u8::from(is_shaded(next)) << way);
        let place = self.problem.coordinates(vertex);
        let goal = self.goal.filter(|&goal| self.clearance.shades(place, links, goal));
        shaded.sum::<u8>() | goal.map_or(0, |goal| !ways_nearer(place, goal) & 0xF)
    }
}
