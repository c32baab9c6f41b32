//! Some of a maze's open cells, numbered from 0, and the edges between them.

use crate::base::id::{Id, id};
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Direction};

id!(pub(crate) Vertex);

/// The distance to what cannot be reached.
pub(crate) const FAR: u32 = u32::MAX;

/// A path's vertices from its start to its door.
pub(crate) type Route = Vec<Vertex>;

pub(crate) fn steps<Place>(route: &[Place]) -> u32 {
    route.len() as u32 - 1
}

/// Plane, bipartite and of degree at most 4. Cells side by side lack an edge where a barrier parts them.
pub(crate) struct Graph {
    /// Ascending.
    cells: Vec<Cell>,
    /// By direction, or `NONE`.
    around: Vec<[Vertex; 4]>,
    pub stride: u32,
}

impl Graph {
    pub fn with_capacity(vertices: usize, stride: u32) -> Result<Self, Stop> {
        Ok(Self { cells: reserved(vertices)?, around: reserved(vertices)?, stride })
    }

    /// Adds a vertex, with edges to `above` and `left` where those exist. Cells must come in reading order,
    /// and within the capacity.
    #[inline]
    pub fn append(&mut self, cell: Cell, above: Vertex, left: Vertex) -> Vertex {
        let vertex = Vertex::at(self.len());
        self.cells.push(cell);
        self.around.push([above, Vertex::NONE, Vertex::NONE, left]);
        for (other, direction) in [(above, Direction::DOWN), (left, Direction::RIGHT)] {
            if other.exists() {
                self.around[other][direction.index()] = vertex;
            }
        }
        vertex
    }

    /// The graph of the vertices that `keep` accepts, and what each vertex is called there.
    pub fn part(
        &self,
        keep: impl Fn(Vertex) -> bool,
        budget: &mut Budget,
    ) -> Result<(Self, Vec<Vertex>), Stop> {
        let mut part = Self::with_capacity(self.len(), self.stride)?;
        let mut names = budget.filled(self.len(), Vertex::NONE)?;
        for vertex in self.vertices() {
            budget.spend(2)?;
            if keep(vertex) {
                let name =
                    |direction| self.beside(vertex, direction).map_or(Vertex::NONE, |other| names[other]);
                names[vertex] = part.append(self.cell(vertex), name(Direction::UP), name(Direction::LEFT));
            }
        }
        Ok((part, names))
    }

    /// `part` for a few vertices, which must ascend, in time that does not depend on the others.
    pub fn induced(&self, vertices: &[Vertex]) -> Result<Self, Stop> {
        let mut part = Self::with_capacity(vertices.len(), self.stride)?;
        for &vertex in vertices {
            let name = |direction: Direction| {
                vertices
                    .binary_search(&self.around(vertex)[direction.index()])
                    .map_or(Vertex::NONE, Vertex::at)
            };
            part.append(self.cell(vertex), name(Direction::UP), name(Direction::LEFT));
        }
        Ok(part)
    }

    /// Makes an edge, or with `NONE` takes it away. The caller must do the same at its other end.
    pub(super) fn set_beside(&mut self, vertex: Vertex, direction: Direction, other: Vertex) {
        self.around[vertex][direction.index()] = other;
    }

    pub fn vertex_at(&self, cell: Cell) -> Option<Vertex> {
        self.cells.binary_search(&cell).ok().map(Vertex::at)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn vertices(&self) -> impl DoubleEndedIterator<Item = Vertex> + ExactSizeIterator + Clone + use<> {
        Vertex::first(self.len())
    }

    /// The first row and column that have a vertex, and the last.
    pub fn corners(&self, budget: &mut Budget) -> Result<[[u32; 2]; 2], Stop> {
        self.vertices().try_fold([[u32::MAX; 2], [0; 2]], |[least, most], vertex| {
            budget.spend(1)?;
            let place = self.coordinates(vertex);
            Ok([
                [0, 1].map(|axis| least[axis].min(place[axis])),
                [0, 1].map(|axis| most[axis].max(place[axis])),
            ])
        })
    }

    pub fn turns_along(&self, vertices: impl Iterator<Item = Vertex>) -> i64 {
        let (mut cells, mut turns) = ([None; 2], 0);
        for cell in vertices.map(|vertex| self.cell(vertex).0) {
            if let [Some(first), Some(second)] = cells {
                turns += i64::from(first + cell != 2 * second);
            }
            cells = [cells[1], Some(cell)];
        }
        turns
    }

    #[inline]
    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.cells[vertex]
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// `[row, col]`.
    #[inline]
    pub fn coordinates(&self, vertex: Vertex) -> [u32; 2] {
        self.place_of(self.cell(vertex))
    }

    /// The same for any cell.
    #[inline]
    pub fn place_of(&self, cell: Cell) -> [u32; 2] {
        [cell.0 / self.stride, cell.0 % self.stride]
    }

    /// The steps between two vertices if there were no walls.
    #[inline]
    pub fn direct_steps(&self, one: Vertex, other: Vertex) -> u32 {
        let (one, other) = (self.coordinates(one), self.coordinates(other));
        one[0].abs_diff(other[0]) + one[1].abs_diff(other[1])
    }

    /// About how many vertices lie across it, in the direction in which it is narrower.
    pub fn breadth(&self) -> usize {
        let row = |cell: Option<&Cell>| cell.map_or(0, |cell| (cell.0 / self.stride) as usize);
        let rows = 1 + row(self.cells.last()) - row(self.cells.first());
        rows.min(self.len() / rows)
    }

    /// Whether it is mostly corridors, with fewer than five edges for four vertices.
    pub fn is_sparse(&self) -> bool {
        2 * self.vertices().map(|vertex| self.degree(vertex)).sum::<usize>() < 5 * self.len()
    }

    /// 0 or 1, as on a checkerboard.
    #[inline]
    pub fn colour(&self, vertex: Vertex) -> usize {
        self.cell(vertex).colour()
    }

    /// By direction, or `NONE`.
    #[inline]
    pub fn around(&self, vertex: Vertex) -> [Vertex; 4] {
        self.around[vertex]
    }

    #[inline]
    pub fn beside(&self, vertex: Vertex, direction: Direction) -> Option<Vertex> {
        self.around[vertex][direction.index()].if_any()
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + use<> {
        self.around[vertex].into_iter().filter(|other| other.exists())
    }

    #[inline]
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.neighbours(vertex).count()
    }

    /// The neighbours, each with the direction to it.
    #[inline]
    pub fn exits(&self, vertex: Vertex) -> impl Iterator<Item = (Direction, Vertex)> + use<> {
        Direction::ALL.into_iter().zip(self.around[vertex]).filter(|(_, other)| other.exists())
    }

    pub fn cells_of(&self, route: &[Vertex]) -> Result<Vec<Cell>, Stop> {
        collected(route.iter().map(|&vertex| self.cell(vertex)))
    }

    /// The route along cells that all lie in the graph.
    pub fn route_along(&self, cells: &[Cell], budget: &mut Budget) -> Result<Route, Stop> {
        let mut route = reserved(cells.len())?;
        route.push(cells.first().and_then(|&first| self.vertex_at(first)).ok_or(Stop::Fault)?);
        for (step, pair) in cells.windows(2).enumerate() {
            budget.spend(1)?;
            route.push(self.beside(route[step], pair[0].direction_to(pair[1])).ok_or(Stop::Fault)?);
        }
        Ok(route)
    }
}
