//! A graph laid out on a grid again, a byte for each site. A neighbour is then found by an addition, and a
//! million cells fit the processor's cache, which makes a pass over them about three times as fast.

use super::graph::{Graph, Route, Vertex};
use super::links::Links;
use super::role::Role;
use super::statement::Problem;
use super::terrain::Terrain;
use crate::base::id::{Id, id};
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;

id! {
    /// Rows have an odd length, so sites alternate in colour.
    pub(crate) Site
}

impl Site {
    #[inline]
    pub fn colour(self) -> usize {
        self.index() % 2
    }
}

/// With more sites than this for each vertex, a pass would cost as much as solving the block.
const SPARSEST: usize = 1024;

pub(crate) struct Lattice {
    /// Each site's edges in four bits, and its role above them. There is an empty row above and below, so that
    /// every vertex has a site on each side.
    sites: Vec<u8>,
    /// By vertex.
    places: Vec<Site>,
    /// By direction.
    offsets: [u32; 4],
}

impl Lattice {
    /// `None` if the vertices are spread too thinly.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let [least, most] = problem.corners(budget)?;
        let stride = (most[1] - least[1] + 2).max(3) | 1;
        let size = stride as usize * (most[0] - least[0] + 3) as usize;
        if size > SPARSEST * problem.len() {
            return Ok(None);
        }
        let (mut sites, mut places) = (budget.filled(size, 0)?, reserved(problem.len())?);
        for vertex in problem.vertices() {
            budget.spend(1)?;
            let [row, col] = problem.coordinates(vertex);
            let site = Site((row - least[0] + 1) * stride + col - least[1]);
            let edges = Direction::ALL.map(|way| way.bit() * u8::from(problem.beside(vertex, way).is_some()));
            sites[site] = edges.iter().sum::<u8>() | problem.role(vertex).0 << 4;
            places.push(site);
        }
        Ok(Some(Self { sites, places, offsets: [stride.wrapping_neg(), 1, stride, u32::MAX] }))
    }

    /// The sites of the vertices, in their order.
    pub fn sites(&self) -> &[Site] {
        &self.places
    }

    /// The directions in which a site has edges, as a set.
    #[inline]
    pub fn edges(&self, site: Site) -> u8 {
        self.sites[site] & 0xF
    }

    /// Without what the side rules add to it.
    #[inline]
    pub fn role(&self, site: Site) -> Role {
        Role(self.sites[site] >> 4)
    }

    pub fn links_along(&self, route: &[Vertex], budget: &mut Budget) -> Result<Links<Site>, Stop> {
        Links::along(self, &collected(route.iter().map(|&vertex| self.places[vertex]))?, budget)
    }

    /// Makes the linked sites required, and takes away the edges of the others.
    pub fn confine_to(&mut self, links: &Links<Site>) {
        for &site in &self.places {
            let is_kept = |way: &Direction| links[site] != 0 && links[self.step(site, *way)] != 0;
            let lost: u8 =
                Direction::each_in(self.edges(site)).filter(|way| !is_kept(way)).map(Direction::bit).sum();
            self.sites[site] =
                (self.sites[site] ^ lost) | (u8::from(links[site] != 0) * Role::REQUIRED.0) << 4;
        }
    }

    pub fn graph_links(
        &self,
        graph: &Graph,
        links: &Links<Site>,
        budget: &mut Budget,
    ) -> Result<Links, Stop> {
        let mut own = Links::none(graph.len(), budget)?;
        graph.vertices().for_each(|vertex| own.toggle_at(vertex, links[self.places[vertex]]));
        Ok(own)
    }

    /// The strand from a site to its other end.
    pub fn route(&self, links: &Links<Site>, start: Site, budget: &mut Budget) -> Result<Route, Stop> {
        let (mut vertices, mut route) =
            (budget.filled(self.sites.len(), Vertex::NONE)?, reserved(self.places.len())?);
        Vertex::first(self.places.len()).for_each(|vertex| vertices[self.places[vertex]] = vertex);
        for site in links.strand(self, start).take(self.places.len()) {
            budget.spend(1)?;
            route.push(vertices[site]);
        }
        Ok(route)
    }
}

impl Terrain for Lattice {
    type Place = Site;

    fn size(&self) -> usize {
        self.sites.len()
    }

    #[inline]
    fn neighbour(&self, site: Site, direction: Direction) -> Site {
        if self.edges(site) & direction.bit() == 0 { Site::NONE } else { self.step(site, direction) }
    }

    #[inline]
    fn direction(&self, from: Site, to: Site) -> Direction {
        Direction::nth(
            self.offsets.iter().position(|&offset| offset == to.0.wrapping_sub(from.0)).unwrap_or(0),
        )
    }

    /// This may also be used where there is no edge.
    #[inline]
    fn step(&self, site: Site, direction: Direction) -> Site {
        Site(site.0.wrapping_add(self.offsets[direction.index()]))
    }
}
