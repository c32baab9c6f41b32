//! Some of a maze's open cells, numbered from 0, with the two ends that a path must join.

use crate::budget::reserved;
use crate::direction::Direction;
use crate::maze::Cell;
use crate::terrain::Terrain;
use crate::{Budget, Maze, Path, Stop};

pub(crate) type Vertex = u32;
/// No vertex, or no distance.
pub(crate) const NONE: u32 = u32::MAX;

/// A path's vertices from the start to the door.
pub(crate) type Route = Vec<Vertex>;

/// Cells that touch in the maze are always neighbours here.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub cells: Vec<Cell>,
    /// By direction, or `NONE`.
    pub around: Vec<[Vertex; 4]>,
    pub stride: u32,
    pub start: Vertex,
    pub door: Vertex,
}

impl Graph {
    /// The open cells that a path of at most `t` steps could touch if there were no walls.
    pub fn new(maze: &Maze, t: u64, budget: &mut Budget) -> Result<Self, Stop> {
        let (start, door) = (maze.start(), maze.door());
        let direct = start.0.abs_diff(door.0) + start.1.abs_diff(door.1);
        let margin = (t.min(NONE.into()) as usize).saturating_sub(direct) / 2;
        let span = |a: usize, b: usize, size: u32| {
            a.min(b).saturating_sub(margin) as u32..(a.max(b) + margin + 1).min(size as usize) as u32
        };
        let (rows, cols) = (span(start.0, door.0, maze.rows), span(start.1, door.1, maze.cols));

        let mut graph = Self::with_capacity(rows.len() * cols.len(), maze.stride())?;
        let mut row_above = budget.filled(cols.len(), NONE)?;
        for row in rows {
            let mut left = NONE;
            for (col, above) in cols.clone().zip(&mut row_above) {
                budget.spend(1)?;
                let cell = row * graph.stride + col;
                left = if maze.open.contains(cell) { graph.append(cell, *above, left) } else { NONE };
                *above = left;
            }
        }
        (graph.start, graph.door) = (graph.vertex_at(maze.start), graph.vertex_at(maze.door));
        Ok(graph)
    }

    pub fn with_capacity(vertices: usize, stride: u32) -> Result<Self, Stop> {
        Ok(Self { cells: reserved(vertices)?, around: reserved(vertices)?, stride, start: NONE, door: NONE })
    }

    /// Cells must come in reading order.
    pub fn append(&mut self, cell: Cell, above: Vertex, left: Vertex) -> Vertex {
        let vertex = self.len() as Vertex;
        self.cells.push(cell);
        self.around.push([above, NONE, NONE, left]);
        for (other, direction) in [(above, Direction::DOWN), (left, Direction::RIGHT)] {
            if other != NONE {
                self.around[other as usize][direction.index()] = vertex;
            }
        }
        vertex
    }

    /// The cell must be in the graph.
    pub fn vertex_at(&self, cell: Cell) -> Vertex {
        self.cells.partition_point(|&other| other < cell) as Vertex
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.cells[vertex as usize]
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        self.around[vertex as usize].into_iter().filter(|&other| other != NONE)
    }

    /// The neighbours, each with the direction to it.
    #[inline]
    pub fn exits(&self, vertex: Vertex) -> impl Iterator<Item = (Direction, Vertex)> + use<> {
        Direction::ALL.into_iter().zip(self.around[vertex as usize]).filter(|&(_, other)| other != NONE)
    }

    /// 0 for the start's checkerboard colour, 1 for the other.
    #[inline]
    pub fn colour(&self, vertex: Vertex) -> usize {
        (self.cell(vertex) ^ self.cell(self.start)) as usize & 1
    }

    #[inline]
    pub fn is_end(&self, vertex: Vertex) -> bool {
        vertex == self.start || vertex == self.door
    }

    /// Steps from `origin` to every vertex, or `NONE`.
    pub fn distances(&self, origin: Vertex, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        let mut distances = budget.filled(self.len(), NONE)?;
        let mut queue = std::collections::VecDeque::from([origin]);
        distances[origin as usize] = 0;
        while let Some(vertex) = queue.pop_front() {
            budget.spend(2)?;
            for next in self.neighbours(vertex) {
                if distances[next as usize] == NONE {
                    distances[next as usize] = distances[vertex as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        Ok(distances)
    }

    /// A shortest route, given the distances to a door that the start reaches.
    pub fn descend(&self, to_door: &[u32], budget: &mut Budget) -> Result<Route, Stop> {
        let mut route = reserved(to_door[self.start as usize] as usize + 1)?;
        let mut next = Some(self.start);
        while let Some(vertex) = next {
            budget.spend(1)?;
            route.push(vertex);
            next = self.neighbours(vertex).find(|&other| to_door[other as usize] < to_door[vertex as usize]);
        }
        Ok(route)
    }

    pub fn path(&self, mut route: Route) -> Path {
        route.iter_mut().for_each(|vertex| *vertex = self.cell(*vertex));
        Path { cells: route }
    }

    /// Follows cells that begin at the start, as far as the door.
    pub fn route_from(&self, cells: &[Cell], budget: &mut Budget) -> Result<Route, Stop> {
        let mut route = reserved(cells.len().min(self.len()))?;
        route.push(self.start);
        for (step, pair) in cells.windows(2).take_while(|pair| pair[0] != self.cell(self.door)).enumerate() {
            budget.spend(1)?;
            route.push(self.neighbour(route[step], Direction::between(pair[0], pair[1])));
        }
        Ok(route)
    }
}

impl Terrain for Graph {
    fn size(&self) -> usize {
        self.len()
    }

    fn start(&self) -> Vertex {
        self.start
    }

    #[inline]
    fn neighbour(&self, vertex: Vertex, direction: Direction) -> Vertex {
        self.around[vertex as usize][direction.index()]
    }

    fn direction(&self, from: Vertex, to: Vertex) -> Direction {
        Direction::between(self.cell(from), self.cell(to))
    }
}

pub(crate) fn steps(route: &[Vertex]) -> u32 {
    route.len() as u32 - 1
}
