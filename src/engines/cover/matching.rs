//! A cheapest perfect matching that is kept up as edges are banned and allowed: Edmonds' blossom method.
//!
//! The duals stay feasible for every allowed edge throughout, so their sum is a lower bound on the cost at
//! any moment. It is still one if more edges are allowed, so long as none of those is underpriced.

use super::blossoms::{Blossoms, Node, Part, Step};
use crate::base::id::Id;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};

/// One end of an edge.
#[derive(Clone, Copy)]
struct Arc {
    to: Node,
    /// Even, which keeps every dual whole.
    cost: u8,
    /// How many bans are on it.
    bans: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    None,
    Even,
    /// An even part that the search for a common ancestor has passed.
    Passed,
    /// Reached by this edge from an even node.
    Odd(Node, Node),
}

#[derive(Clone, Copy)]
struct Arcs {
    arcs: [Arc; 4],
    count: u8,
}

/// No list holds a part twice, so each has its room from the start and none can fail to grow.
pub(super) struct Matching {
    edges: Vec<Arcs>,
    mates: Vec<Node>,
    /// Each node's dual plus those of the blossoms that hold it.
    prices: Vec<i64>,
    blossoms: Blossoms,
    /// The sum of all duals.
    pub bound: i64,
    /// Every unmatched node, and some that no longer are.
    exposed: Vec<Node>,
    is_listed: Vec<bool>,
    labels: Vec<Label>,
    tree: Vec<Part>,
    even_nodes: Vec<Node>,
    scratch: Vec<Part>,
    /// Parts, each with the node that is to become its base.
    to_rebase: Vec<(Part, Node)>,
    pub work: usize,
}

impl Matching {
    pub fn new(nodes: usize, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            edges: budget
                .filled(nodes, Arcs { arcs: [Arc { to: Node::NONE, cost: 0, bans: 0 }; 4], count: 0 })?,
            mates: budget.filled(nodes, Node::NONE)?,
            prices: budget.filled(nodes, 0)?,
            blossoms: Blossoms::new(nodes, budget)?,
            bound: 0,
            exposed: collected(Node::first(nodes).rev())?,
            is_listed: budget.filled(nodes, true)?,
            labels: budget.filled(nodes * 3 / 2, Label::None)?,
            tree: reserved(nodes * 3 / 2)?,
            even_nodes: reserved(nodes)?,
            scratch: reserved(nodes)?,
            to_rebase: reserved(nodes)?,
            work: 0,
        })
    }

    /// A node has at most four edges.
    pub fn add_edge(&mut self, one: Node, other: Node, cost: u8) {
        for (from, to) in [(one, other), (other, one)] {
            let Arcs { arcs, count } = &mut self.edges[from];
            arcs[usize::from(*count)] = Arc { to, cost, bans: 0 };
            *count += 1;
        }
    }

    /// Matches two free nodes, to start from. Their edge must cost nothing.
    pub fn pair(&mut self, one: Node, other: Node) {
        (self.mates[one], self.mates[other]) = (other, one);
    }

    #[inline]
    pub fn mate(&self, node: Node) -> Node {
        self.mates[node]
    }

    #[inline]
    fn arcs(&self, node: Node) -> impl Iterator<Item = Arc> + use<> {
        let Arcs { arcs, count } = self.edges[node];
        arcs.into_iter().take(count.into())
    }

    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        self.arcs(node).map(|arc| arc.to)
    }

    /// For an edge between two outermost parts.
    #[inline]
    fn outer_slack(&self, from: Node, arc: Arc) -> i64 {
        i64::from(arc.cost) - self.prices[from] - self.prices[arc.to]
    }

    /// At least how much using the edge would add to the bound. Negative if it is banned and underpriced.
    pub fn slack(&mut self, one: Node, other: Node) -> i64 {
        let outer = self.arcs(one).find(|arc| arc.to == other).map_or(0, |arc| self.outer_slack(one, arc));
        outer + 2 * self.blossoms.shared_dual(one, other, &mut self.work)
    }

    fn change_bans(&mut self, one: Node, other: Node, change: i8) {
        for (from, to) in [(one, other), (other, one)] {
            self.edges[from]
                .arcs
                .iter_mut()
                .filter(|arc| arc.to == to)
                .for_each(|arc| arc.bans = arc.bans.wrapping_add_signed(change));
        }
    }

    pub fn ban(&mut self, one: Node, other: Node) {
        self.change_bans(one, other, 1);
        // Only a tight edge can hold a blossom together.
        if self.slack(one, other) == 0 {
            while self.blossoms.top(one) == self.blossoms.top(other) {
                self.break_open(self.blossoms.top(one));
            }
        }
        if self.mate(one) == other {
            self.unmatch(one);
        }
    }

    pub fn allow(&mut self, one: Node, other: Node) {
        self.change_bans(one, other, -1);
        if self.arcs(one).any(|arc| arc.to == other && arc.bans == 0) && self.slack(one, other) < 0 {
            while self.blossoms.top(one) != one {
                self.break_open(self.blossoms.top(one));
            }
            let shortfall = self.slack(one, other).min(0);
            self.prices[one] += shortfall;
            self.bound += shortfall;
            if shortfall < 0 {
                self.unmatch(one);
            }
        }
    }

    fn unmatch(&mut self, node: Node) {
        let mate = std::mem::replace(&mut self.mates[node], Node::NONE);
        if mate != Node::NONE {
            self.mates[mate] = Node::NONE;
            let unlisted =
                [node, mate].into_iter().filter(|&node| !std::mem::replace(&mut self.is_listed[node], true));
            self.exposed.extend(unlisted);
        }
    }

    /// Gives up an outermost blossom and its dual.
    fn break_open(&mut self, blossom: Part) {
        self.raise(blossom, -self.blossoms[blossom].dual);
        self.unmatch(self.blossoms[blossom].base);
        self.expand_idle(blossom);
    }

    /// Expands an outermost part, and what comes out of it, for as long as those have no dual.
    fn expand_idle(&mut self, part: Part) {
        self.scratch.push(part);
        while let Some(part) = self.scratch.pop() {
            if !self.blossoms.is_node(part) && self.blossoms[part].dual == 0 {
                self.work += 12;
                self.blossoms.expand(part, &mut self.scratch);
            }
        }
    }

    fn raise(&mut self, part: Part, amount: i64) {
        self.bound += amount;
        if self.blossoms.is_node(part) {
            self.prices[part] += amount;
            return;
        }
        self.blossoms[part].dual += amount;
        self.blossoms.nodes(part, &mut self.scratch);
        self.work += 2 * self.scratch.len();
        self.scratch.drain(..).for_each(|node| self.prices[node] += amount);
    }

    /// Matches one more pair of nodes or raises the bound, though to no more than `cap + 1`. The bound must
    /// be within the cap. Returns false if the matching is already perfect.
    pub fn improve(&mut self, cap: i64, budget: &mut Budget) -> Result<bool, Stop> {
        while let Some(matched) = self.exposed.pop_if(|node| self.mates[*node].exists()) {
            self.is_listed[matched] = false;
        }
        let Some(&root) = self.exposed.last() else { return Ok(false) };
        if !self.grow_tree(root, budget)? {
            self.adjust_duals(cap + 1 - self.bound);
        }
        self.even_nodes.clear();
        while let Some(part) = self.tree.pop() {
            self.labels[part] = Label::None;
            if !self.blossoms.is_node(part) && self.blossoms.is_top(part) {
                self.expand_idle(part);
            }
        }
        Ok(true)
    }

    fn label(&mut self, part: Part, label: Label) {
        self.labels[part] = label;
        self.tree.push(part);
        if label == Label::Even {
            self.blossoms.nodes(part, &mut self.even_nodes);
        }
    }

    /// Searches along tight edges for another unmatched node, and augments if there is one.
    fn grow_tree(&mut self, root: Node, budget: &mut Budget) -> Result<bool, Stop> {
        self.label(self.blossoms.top(root), Label::Even);
        let mut done = 0;
        while let Some(&node) = self.even_nodes.get(done) {
            done += 1;
            budget.spend(12)?;
            for arc in self.arcs(node) {
                if arc.bans > 0 || self.outer_slack(node, arc) != 0 {
                    continue;
                }
                let part = self.blossoms.top(arc.to);
                match self.labels[part] {
                    Label::None => {
                        let mate = self.mate(self.blossoms[part].base);
                        if mate == Node::NONE {
                            self.augment(node, arc.to);
                            return Ok(true);
                        }
                        self.label(part, Label::Odd(node, arc.to));
                        self.label(self.blossoms.top(mate), Label::Even);
                    }
                    Label::Even if part != self.blossoms.top(node) => self.shrink(node, arc.to),
                    _ => {}
                }
            }
        }
        Ok(false)
    }

    /// The two steps from an even part toward the root: to an odd part, and on to an even one.
    fn climb(&self, even: Part) -> Option<[Step; 2]> {
        let base = self.blossoms[even].base;
        let mate = self.mate(base).if_any()?;
        let odd = self.blossoms.top(mate);
        let Label::Odd(from, entry) = self.labels[odd] else { return None };
        Some([
            Step { to: odd, edge: (base, mate) },
            Step { to: self.blossoms.top(from), edge: (entry, from) },
        ])
    }

    fn common_ancestor(&mut self, parts: [Part; 2]) -> Part {
        let [mut here, mut other] = parts;
        while here == Node::NONE || self.labels[here] != Label::Passed {
            if here != Node::NONE {
                self.labels[here] = Label::Passed;
                self.scratch.push(here);
                here = self.climb(here).map_or(Node::NONE, |[_, up]| up.to);
            }
            (here, other) = (other, here);
        }
        self.work += 6 * self.scratch.len();
        self.scratch.drain(..).for_each(|part| self.labels[part] = Label::Even);
        here
    }

    /// Makes a blossom of the ring that a tight edge between two even parts closes.
    fn shrink(&mut self, one: Node, other: Node) {
        let ends = [one, other].map(|node| self.blossoms.top(node));
        let ancestor = self.common_ancestor(ends);
        // The ring runs down from the ancestor to one end, across, and up again.
        for (mut part, upward) in ends.into_iter().zip([false, true]) {
            while let Some(steps) = (part != ancestor).then(|| self.climb(part)).flatten() {
                self.blossoms.nodes(steps[0].to, &mut self.even_nodes);
                for Step { to, edge } in steps {
                    let (from, step) = if upward {
                        (part, Step { to, edge })
                    } else {
                        (to, Step { to: part, edge: (edge.1, edge.0) })
                    };
                    self.blossoms[from].step = step;
                    part = to;
                }
            }
        }
        self.blossoms[ends[0]].step = Step { to: ends[1], edge: (one, other) };
        let blossom = self.blossoms.shrink(ancestor);
        self.labels[blossom] = Label::Even;
        self.tree.push(blossom);
    }

    /// Flips the path from the root to `even`, and on to the unmatched part of `free`.
    fn augment(&mut self, mut even: Node, mut free: Node) {
        loop {
            let onward = self.climb(self.blossoms.top(even));
            self.rebase(free);
            self.rebase(even);
            self.pair(even, free);
            let Some([_, up]) = onward else { return };
            (free, even) = up.edge;
        }
    }

    /// Rematches within the node's outermost part so that the node is its base.
    fn rebase(&mut self, node: Node) {
        self.to_rebase.push((self.blossoms.top(node), node));
        while let Some((part, base)) = self.to_rebase.pop() {
            if self.blossoms[part].base == base {
                continue;
            }
            // From the inside out, each blossom round the new base leaves the child that holds it unmatched.
            let mut child = base;
            while child != part {
                self.pair_up_siblings(child);
                child = self.blossoms[child].parent;
                self.blossoms[child].base = base;
            }
        }
    }

    /// Matches the other parts of a child's ring two by two, by the edges of the ring. The ends of each such
    /// edge have then to become the bases of their parts.
    fn pair_up_siblings(&mut self, child: Part) {
        let mut sibling = self.blossoms[child].step.to;
        while sibling != child {
            self.work += 4;
            let Step { to: partner, edge } = self.blossoms[sibling].step;
            self.pair(edge.0, edge.1);
            self.to_rebase.extend([(sibling, edge.0), (partner, edge.1)]);
            sibling = self.blossoms[partner].step.to;
        }
    }

    /// Raises the tree's even parts and lowers its odd ones, by as much as keeps the duals feasible.
    fn adjust_duals(&mut self, mut amount: i64) {
        self.work += 6 * self.even_nodes.len() + 2 * self.tree.len();
        for &node in &self.even_nodes {
            for arc in self.arcs(node).filter(|arc| arc.bans == 0) {
                let part = self.blossoms.top(arc.to);
                match self.labels[part] {
                    Label::None => amount = amount.min(self.outer_slack(node, arc)),
                    Label::Even if part != self.blossoms.top(node) => {
                        amount = amount.min(self.outer_slack(node, arc) / 2)
                    }
                    _ => {}
                }
            }
        }
        let is_odd = |matching: &Self, part: Part| matching.labels[part] != Label::Even;
        for &part in &self.tree {
            if !self.blossoms.is_node(part) && self.blossoms.is_top(part) && is_odd(self, part) {
                amount = amount.min(self.blossoms[part].dual);
            }
        }
        for index in 0..self.tree.len() {
            let part = self.tree[index];
            if self.blossoms.is_top(part) {
                self.raise(part, if is_odd(self, part) { -amount } else { amount });
            }
        }
    }

    /// Checks the proof of the bound from first principles.
    #[cfg(test)]
    pub fn bound_is_proved(&mut self) -> bool {
        let mut sum: i64 = self.prices.iter().sum();
        let mut parts: Vec<_> =
            Part::first(self.blossoms.entries.len()).filter(|&part| self.blossoms.is_top(part)).collect();
        let mut duals_are_valid = true;
        while let Some(part) = parts.pop() {
            if !self.blossoms.is_node(part) {
                let mut nodes = Vec::new();
                self.blossoms.nodes(part, &mut nodes);
                sum -= (nodes.len() as i64 - 1) * self.blossoms[part].dual;
                duals_are_valid &= nodes.len() % 2 == 1 && self.blossoms[part].dual >= 0;
                parts.extend(self.blossoms.children(part));
            }
        }
        let work = self.work;
        let feasible = Node::first(self.mates.len())
            .all(|node| self.arcs(node).all(|arc| arc.bans > 0 || self.slack(node, arc.to) >= 0));
        self.work = work;
        duals_are_valid && feasible && sum == self.bound
    }
}
