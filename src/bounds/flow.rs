//! The flow bound: no path has more steps than the most edges that can be chosen with at most two at any
//! cell and one at each end that is fixed. On open floor it is usually the exact length of the longest path.
//!
//! Every edge joins the two colours, so this is one bipartite max-flow. A site of colour 0 that lacks an edge
//! takes one. If that gives its neighbour too many, the neighbour drops another, and so the lack moves on until
//! it meets a site of colour 1 that lacks an edge too. Labels lead it there, and a breadth-first search corrects
//! them from time to time: Goldberg and Tarjan's push and relabel, with global relabelling.

use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, FAR, Lattice, Links, Problem, Site, Terrain};

/// The fewest moves that a lack gets between two corrections of the labels, beyond twice its label.
const SPARE_MOVES: u32 = 24;

/// The largest flow of a problem, and its edges. `None` if the problem has no lattice.
pub(crate) fn maximum_flow(problem: &Problem, budget: &mut Budget) -> Result<Option<(Links, u32)>, Stop> {
    let Some(lattice) = &Lattice::new(problem, budget)? else { return Ok(None) };
    let ends = End::BOTH.map(|end| problem.sole(end).map(|vertex| lattice.sites()[vertex]));
    let mut flow = Flow::rough(lattice, ends, budget)?;
    flow.maximise(lattice, budget)?;
    Ok(Some((lattice.graph_links(problem, &flow.links, budget)?, flow.edges)))
}

pub(crate) struct Flow {
    pub links: Links<Site>,
    pub edges: u32,
    /// By site, how many more edges it may have. Once lacks begin to move, only colour 1's are kept up to date.
    lacks: Vec<u8>,
    /// By colour, a site for each edge that it lacks. Those of colour 0 that can reach no other are left out.
    lacking: [Vec<Site>; 2],
    /// By site, at most the steps from there to a lack of colour 1.
    labels: Vec<u32>,
    queue: Vec<Site>,
}

impl Flow {
    /// Most of the edges that can be chosen, in about the time of two passes.
    pub fn rough(lattice: &Lattice, ends: [Option<Site>; 2], budget: &mut Budget) -> Result<Self, Stop> {
        let (lacks, labels) = (budget.filled(lattice.size(), 2)?, budget.filled(lattice.size(), 0)?);
        let (links, lacking, queue) = (Links::none(lattice.size(), budget)?, Default::default(), Vec::new());
        let mut flow = Self { links, edges: 0, lacks, lacking, labels, queue };
        ends.into_iter().flatten().for_each(|end| flow.lacks[end] = 1);
        // Taking edges in reading order makes long straight rows, and so few loops.
        for &site in lattice.sites() {
            budget.spend(2)?;
            for way in [Direction::RIGHT, Direction::DOWN] {
                let next = lattice.step(site, way);
                if (lattice.edges(site) & way.bit() != 0) & (flow.lacks[site] > 0) & (flow.lacks[next] > 0) {
                    flow.links.toggle(lattice, site, way);
                    (flow.lacks[site], flow.lacks[next]) = (flow.lacks[site] - 1, flow.lacks[next] - 1);
                    flow.edges += 1;
                }
            }
            (0..flow.lacks[site]).try_for_each(|_| flow.lacking[site.colour()].try_push(site))?;
        }
        flow.push_all(lattice, budget)?;
        Ok(flow)
    }

    /// False may only mean that this is not yet known.
    fn is_maximum(&self) -> bool {
        self.lacking.iter().any(Vec::is_empty)
    }

    pub fn maximise(&mut self, lattice: &Lattice, budget: &mut Budget) -> Result<(), Stop> {
        while !self.is_maximum() {
            self.relabel(lattice, budget)?;
            self.lacking[0].retain(|&site| self.labels[site] != FAR);
            self.push_all(lattice, budget)?;
        }
        Ok(())
    }

    fn push_all(&mut self, lattice: &Lattice, budget: &mut Budget) -> Result<(), Stop> {
        let mut sources = std::mem::take(&mut self.lacking[0]);
        // A correction costs a pass over all the sites, so a few lacks may take many moves instead.
        let (mut kept, spare) =
            (0, SPARE_MOVES.max((lattice.sites().len() / (1 + 8 * sources.len())) as u32));
        for index in 0..sources.len() {
            if let Some(site) = self.push(lattice, sources[index], spare, budget)? {
                (sources[kept], kept) = (site, kept + 1);
            }
        }
        sources.truncate(kept);
        self.lacking[0] = sources;
        self.lacking[1].retain(|&site| self.lacks[site] > 0);
        Ok(())
    }

    /// Moves a lack downhill for a while. Returns where it then is, unless it has been made good or never can be.
    #[inline]
    fn push(
        &mut self,
        lattice: &Lattice,
        mut site: Site,
        spare: u32,
        budget: &mut Budget,
    ) -> Result<Option<Site>, Stop> {
        for _ in 0..self.labels[site].saturating_mul(2).saturating_add(spare) {
            budget.spend(4)?;
            let Some(next) = self.downhill(lattice, site, lattice.edges(site) & !self.links[site]) else {
                return Ok(None);
            };
            if self.lacks[next] > 0 {
                (self.lacks[next], self.edges) = (self.lacks[next] - 1, self.edges + 1);
                return Ok(None);
            }
            site = self.downhill(lattice, next, self.links[next]).ok_or(Stop::Fault)?;
        }
        Ok(Some(site))
    }

    /// Toggles the edge to the lowest neighbour in some directions, and raises the site's label above that one's.
    #[inline(always)]
    fn downhill(&mut self, lattice: &Lattice, site: Site, ways: u8) -> Option<Site> {
        // Label and direction are packed in one number, since a branch here would mostly be mispredicted.
        let packed = Direction::ALL.map(|way| {
            let label = self.labels[lattice.step(site, way)] | (FAR * u32::from(ways & way.bit() == 0));
            u64::from(label) << 2 | way.index() as u64
        });
        let lowest = packed.into_iter().fold(u64::MAX, u64::min);
        let (label, way) = ((lowest >> 2) as u32, Direction::nth(lowest as usize));
        self.labels[site] = label.saturating_add(1);
        (label != FAR).then(|| {
            self.links.toggle(lattice, site, way);
            lattice.step(site, way)
        })
    }

    /// Makes every label exact, or `FAR`.
    fn relabel(&mut self, lattice: &Lattice, budget: &mut Budget) -> Result<(), Stop> {
        budget.refill(&mut self.labels, lattice.size(), FAR)?;
        budget.extend_to(&mut self.queue, lattice.sites().len() + 1, Site(0))?;
        let (labels, queue, mut end) = (&mut self.labels[..], &mut self.queue[..], 0);
        for &site in &self.lacking[1] {
            queue[end] = site;
            end += usize::from(std::mem::replace(&mut labels[site], 0) == FAR);
        }
        let mut done = 0;
        while done < end {
            budget.spend(2)?;
            let site = queue[done];
            let (label, ways) =
                (labels[site] + 1, self.links[site] ^ (lattice.edges(site) * site.colour() as u8));
            for way in Direction::ALL {
                let next = lattice.step(site, way);
                let is_new = (ways & way.bit() != 0) & (labels[next] == FAR);
                labels[next] = std::hint::select_unpredictable(is_new, label, labels[next]);
                queue[end] = next;
                end += usize::from(is_new);
            }
            done += 1;
        }
        Ok(())
    }
}
