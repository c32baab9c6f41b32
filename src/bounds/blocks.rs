//! Every path crosses the same chain of biconnected blocks, entering and leaving each at the same cells.
//!
//! Cells outside the chain lie on no path, and a path's length is a sum of one length from each block.
//! Tarjan's low points find the chain in linear time. The search tree is made to begin with a known path,
//! the spine, so that the blocks come out as stretches of it.

use std::ops::Range;

use crate::bits::Bits;
use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Route, Vertex, steps};
use crate::maze::Cell;
use crate::terrain::Terrain;
use crate::{Budget, Path, Stop};

/// A block with a choice of routes. The single edges between blocks are only in the spine.
pub(crate) struct Block {
    pub graph: Graph,
    pub shortest: Route,
    /// Which of the spine's cells `shortest` is.
    stretch: Range<usize>,
}

pub(crate) struct Chain {
    /// A shortest path.
    pub spine: Path,
    pub blocks: Vec<Block>,
    /// How many cells of each colour lie on some path, the start's colour first.
    pub colours: [u32; 2],
}

impl Chain {
    /// The chain among the vertices that `keep` accepts, which must include the shortest route `spine`.
    pub fn new(
        graph: &Graph,
        spine: Route,
        keep: impl Fn(Vertex) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (owners, stretches) = label(graph, &spine, keep, budget)?;
        let mut sizes = budget.filled(stretches.len(), 1)?;
        let mut colours = [0; 2];
        for (vertex, &owner) in graph.vertices().zip(&owners) {
            budget.spend(1)?;
            colours[graph.colour(vertex)] += u32::from(owner != NONE);
            if let Some(size) = sizes.get_mut(owner as usize) {
                *size += 1;
            }
        }
        let mut blocks = reserved(stretches.len())?;
        for (stretch, size) in stretches.into_iter().zip(sizes) {
            budget.spend(16)?;
            blocks.push(Block {
                graph: Graph::with_capacity(size, graph.stride)?,
                shortest: vec![],
                stretch,
            });
        }
        copy_blocks(graph, &spine, &owners, &mut blocks, budget)?;
        Ok(Self { spine: graph.path(spine), blocks, colours })
    }

    /// The steps between blocks, which every path takes.
    pub fn fixed_steps(&self) -> u32 {
        steps(&self.spine.cells) - self.blocks.iter().map(|block| steps(&block.shortest)).sum::<u32>()
    }

    /// The cells that lie on some path, some of them twice.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.blocks.iter().flat_map(|block| &block.graph.cells).chain(&self.spine.cells).copied()
    }

    /// The route that a path takes through each block.
    pub fn split(&self, path: &Path, budget: &mut Budget) -> Result<Vec<Route>, Stop> {
        let (mut routes, mut gained) = (reserved(self.blocks.len())?, 0);
        for block in &self.blocks {
            let route = block.graph.route_from(&path.cells[block.stretch.start + gained..], budget)?;
            gained += route.len() - block.shortest.len();
            routes.push(route);
        }
        Ok(routes)
    }

    /// The path that takes one given route through each block.
    pub fn join<'a>(&self, routes: impl Iterator<Item = &'a Route> + Clone) -> Result<Path, Stop> {
        let spine = &self.spine.cells;
        let mut cells = reserved(spine.len() + routes.clone().map(Vec::len).sum::<usize>())?;
        let mut done = 0;
        for (block, route) in self.blocks.iter().zip(routes) {
            cells.extend(&spine[done..block.stretch.start]);
            cells.extend(route[..route.len() - 1].iter().map(|&vertex| block.graph.cell(vertex)));
            done = block.stretch.end - 1;
        }
        cells.extend(&spine[done..]);
        Ok(Path { cells })
    }
}

/// The owner of a spine vertex that ends no block with a choice.
const BETWEEN_BLOCKS: u32 = NONE - 1;

/// Each vertex's block (for a cut vertex, the earlier one) or `NONE`, and each block's stretch of the spine.
fn label(
    graph: &Graph,
    spine: &[Vertex],
    keep: impl Fn(Vertex) -> bool,
    budget: &mut Budget,
) -> Result<(Vec<u32>, Vec<Range<usize>>), Stop> {
    let tree = search_tree(graph, spine, keep, budget)?;
    let mut owners = budget.filled(graph.len(), NONE)?;
    let mut stretches = Vec::new();
    owners[graph.start as usize] = BETWEEN_BLOCKS;
    let mut first = 0;
    for last in 1..spine.len() {
        budget.spend(1)?;
        if last + 1 < spine.len() && tree[last + 1].low < last as u32 {
            continue;
        }
        let has_choice = tree[first + 1].low == first as u32;
        let owner = if has_choice { stretches.len() as u32 } else { BETWEEN_BLOCKS };
        spine[first + 1..=last].iter().for_each(|&vertex| owners[vertex as usize] = owner);
        if has_choice {
            stretches.try_reserve(1)?;
            stretches.push(first..last + 1);
        }
        first = last;
    }
    for node in &tree[spine.len()..] {
        budget.spend(1)?;
        if node.low < node.parent {
            owners[node.vertex as usize] = owners[tree[node.parent as usize].vertex as usize];
        }
    }
    Ok((owners, stretches))
}

/// A vertex of the search tree. Nodes are numbered in the order of their discovery.
struct Node {
    vertex: Vertex,
    parent: u32,
    /// The earliest node that this subtree touches, not counting the edge to the parent.
    low: u32,
}

fn search_tree(
    graph: &Graph,
    spine: &[Vertex],
    keep: impl Fn(Vertex) -> bool,
    budget: &mut Budget,
) -> Result<Vec<Node>, Stop> {
    let mut numbers = budget.filled(graph.len(), NONE)?;
    let mut tree = reserved(graph.len())?;
    for (number, &vertex) in (0u32..).zip(spine) {
        budget.spend(1)?;
        numbers[vertex as usize] = number;
        tree.push(Node { vertex, parent: number.wrapping_sub(1), low: number });
    }
    let mut here = steps(spine);
    while let Some(&Node { vertex, parent, mut low }) = tree.get(here as usize) {
        budget.spend(2)?;
        // Sideways first, which keeps the search within a few cache lines.
        let around = [Direction::RIGHT, Direction::LEFT, Direction::UP, Direction::DOWN]
            .map(|direction| graph.neighbour(vertex, direction));
        let around = around.into_iter().filter(|&next| next != NONE);
        if let Some(next) = around.clone().find(|&next| numbers[next as usize] == NONE && keep(next)) {
            let number = tree.len() as u32;
            numbers[next as usize] = number;
            tree.push(Node { vertex: next, parent: here, low: number });
            here = number;
            continue;
        }
        low =
            around.map(|next| numbers[next as usize]).filter(|&number| number != parent).fold(low, u32::min);
        tree[here as usize].low = low;
        if let Some(parent) = tree.get_mut(parent as usize) {
            parent.low = parent.low.min(low);
        }
        here = parent;
    }
    Ok(tree)
}

fn copy_blocks(
    graph: &Graph,
    spine: &[Vertex],
    owners: &[u32],
    blocks: &mut [Block],
    budget: &mut Budget,
) -> Result<(), Stop> {
    let entrances: Bits = blocks.iter().map(|block| spine[block.stretch.start]).collect();
    let mut copies = budget.filled(graph.len(), NONE)?;
    let mut copy_into = |block: &mut Block, owner: u32, vertex: Vertex| {
        let entrance = spine[block.stretch.start];
        let [above, left] = [Direction::UP, Direction::LEFT].map(|d| match graph.neighbour(vertex, d) {
            other if other == entrance => block.graph.start,
            other if owners.get(other as usize) == Some(&owner) => copies[other as usize],
            _ => NONE,
        });
        let copy = block.graph.append(graph.cell(vertex), above, left);
        *(if vertex == entrance { &mut block.graph.start } else { &mut copies[vertex as usize] }) = copy;
    };
    for (vertex, &owner) in graph.vertices().zip(owners) {
        budget.spend(2)?;
        if let Some(block) = blocks.get_mut(owner as usize) {
            copy_into(block, owner, vertex);
        }
        if entrances.contains(vertex) {
            let mut nearby = graph.neighbours(vertex).map(|other| owners[other as usize]);
            let entered =
                nearby.find(|&b| blocks.get(b as usize).is_some_and(|b| spine[b.stretch.start] == vertex));
            if let Some(owner) = entered {
                copy_into(&mut blocks[owner as usize], owner, vertex);
            }
        }
    }
    for block in blocks {
        let inside = &spine[block.stretch.start + 1..block.stretch.end];
        budget.spend(16 + inside.len())?;
        block.shortest = reserved(inside.len() + 1)?;
        block.shortest.push(block.graph.start);
        block.shortest.extend(inside.iter().map(|&vertex| copies[vertex as usize]));
        block.graph.door = block.shortest[inside.len()];
    }
    Ok(())
}
