//! A cheapest perfect matching that is kept up as edges are banned: Edmonds' blossom method.
//!
//! The duals stay feasible for every allowed edge throughout, so their sum is a lower bound on the cost at
//! any moment. It is still one if more edges are allowed, so long as none of those is underpriced.

use std::iter::repeat_n;

use super::blossoms::{Blossoms, Mark, Node, Part, Step};
use crate::base::id::Id;
use crate::base::journal::Journaled;
use crate::base::tables::{collected, copied, reserved};
use crate::base::{Budget, Stop};

const FIRST_PATIENCE: usize = 24;
const LARGE_BLOSSOM: u32 = 32;

/// One end of an edge.
#[derive(Clone, Copy)]
struct Arc {
    /// `NONE` if it is vacant.
    to: Node,
    /// The cost, which is even so that every dual stays whole. And above it, how many bans are on the edge.
    terms: u32,
}

const BAN: u32 = 1 << 30;

impl Arc {
    #[inline]
    fn is_allowed(self) -> bool {
        self.terms < BAN
    }

    #[inline]
    fn cost(self) -> i64 {
        (self.terms % BAN).into()
    }
}

/// A perfect matching that can be come back to.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    bound: i64,
    logs: [usize; 2],
    blossoms: Mark,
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

/// No list holds a part twice, so each has its room from the start and none can fail to grow.
pub(super) struct Matching {
    edges: Vec<[Arc; 4]>,
    mates: Journaled<Node>,
    /// Each node's dual plus those of the blossoms that hold it.
    prices: Journaled<i64>,
    blossoms: Blossoms,
    /// The sum of all duals.
    pub bound: i64,
    /// Every unmatched node, and some that no longer are.
    exposed: Vec<Node>,
    is_listed: Vec<bool>,
    /// Unmatched nodes whose trees have outgrown `patience`.
    deferred: Vec<Node>,
    /// The most even nodes that one tree may have.
    patience: usize,
    labels: Vec<Label>,
    /// For each part with a label, the root of its tree.
    roots: Vec<Node>,
    tree: Vec<Part>,
    even_nodes: Vec<Node>,
    /// Large even blossoms, whose nodes are listed only if nothing else leads anywhere. And the sum of their sizes.
    postponed: Vec<Part>,
    postponed_nodes: usize,
    scratch: Vec<Part>,
    /// Parts, each with the node that is to become its base.
    to_rebase: Vec<(Part, Node)>,
    pub work: usize,
}

impl Matching {
    pub fn new(nodes: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let edges = budget.filled(nodes, [Arc { to: Node::NONE, terms: BAN }; 4])?;
        let (mates, prices) = (budget.filled(nodes, Node::NONE)?, budget.filled(nodes, 0)?);
        Self::of(edges, Journaled::new(mates), Journaled::new(prices), Blossoms::new(nodes, budget)?, 0)
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Self::of(
            copied(&self.edges)?,
            self.mates.try_clone()?,
            self.prices.try_clone()?,
            self.blossoms.try_clone()?,
            self.bound,
        )
    }

    fn of(
        edges: Vec<[Arc; 4]>,
        mates: Journaled<Node>,
        prices: Journaled<i64>,
        blossoms: Blossoms,
        bound: i64,
    ) -> Result<Self, Stop> {
        let nodes = edges.len();
        Ok(Self {
            edges,
            mates,
            prices,
            blossoms,
            bound,
            exposed: collected(Node::first(nodes).rev())?,
            is_listed: collected(repeat_n(true, nodes))?,
            deferred: reserved(nodes)?,
            patience: FIRST_PATIENCE,
            labels: collected(repeat_n(Label::None, nodes * 3 / 2))?,
            roots: collected(repeat_n(Node::NONE, nodes * 3 / 2))?,
            tree: reserved(nodes * 3 / 2)?,
            even_nodes: reserved(nodes)?,
            postponed: reserved(nodes / LARGE_BLOSSOM as usize)?,
            postponed_nodes: 0,
            scratch: reserved(nodes)?,
            to_rebase: reserved(nodes)?,
            work: nodes,
        })
    }

    /// A node has at most four edges.
    pub fn add_edge(&mut self, one: Node, other: Node, cost: i64) {
        for (from, to) in [(one, other), (other, one)] {
            if let Some(vacant) = self.edges[from].iter_mut().find(|arc| !arc.to.exists()) {
                *vacant = Arc { to, terms: cost as u32 };
            }
        }
    }

    /// The matching must be perfect.
    pub fn moment(&mut self) -> Result<Moment, Stop> {
        Ok(Moment {
            bound: self.bound,
            logs: [self.mates.mark()?, self.prices.mark()?],
            blossoms: self.blossoms.mark()?,
        })
    }

    /// Every ban since must have been lifted.
    pub fn rewind(&mut self, moment: Moment) -> Result<(), Stop> {
        self.work += self.mates.rewind(moment.logs[0])? + self.prices.rewind(moment.logs[1])?;
        self.work += self.blossoms.rewind(moment.blossoms)?;
        self.bound = moment.bound;
        Ok(())
    }

    /// What its moments hold.
    pub fn past_bytes(&self) -> usize {
        self.mates.past_bytes() + self.prices.past_bytes() + self.blossoms.past_bytes()
    }

    pub fn has_room_for_a_moment(&self) -> bool {
        self.past_bytes() < (64 * self.len()).max(1 << 25)
    }

    pub fn len(&self) -> usize {
        self.mates.len()
    }

    /// To start from, before any dual has moved.
    pub fn pair_if_free(&mut self, one: Node, other: Node) {
        if self.arcs(one).any(|arc| arc.to == other && arc.terms == 0)
            && !self.mates[one].exists()
            && !self.mates[other].exists()
        {
            self.pair(one, other);
        }
    }

    fn pair(&mut self, one: Node, other: Node) {
        (self.mates[one], self.mates[other]) = (other, one);
    }

    #[inline]
    pub fn mate(&self, node: Node) -> Node {
        self.mates[node]
    }

    #[inline]
    fn arcs(&self, node: Node) -> impl Iterator<Item = Arc> + use<> {
        self.edges[node].into_iter().filter(|arc| arc.to.exists())
    }

    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        self.arcs(node).map(|arc| arc.to)
    }

    /// For an edge between two outermost parts.
    #[inline]
    fn outer_slack(&self, from: Node, arc: Arc) -> i64 {
        arc.cost() - self.prices[from] - self.prices[arc.to]
    }

    /// At least how much using the edge would add to the bound. Negative if it is banned and underpriced.
    pub fn slack(&mut self, one: Node, other: Node) -> i64 {
        let outer = self.arcs(one).find(|arc| arc.to == other).map_or(0, |arc| self.outer_slack(one, arc));
        outer + 2 * self.blossoms.shared_dual(one, other, &mut self.work)
    }

    fn change_edge(&mut self, one: Node, other: Node, change: impl Fn(&mut Arc)) {
        for (from, to) in [(one, other), (other, one)] {
            self.edges[from].iter_mut().filter(|arc| arc.to == to).for_each(&change);
        }
    }

    pub fn ban(&mut self, one: Node, other: Node) {
        self.change_edge(one, other, |arc| arc.terms += BAN);
        if self.blossoms.holds_together(one, other, &mut self.work) {
            while self.blossoms.top(one) == self.blossoms.top(other) {
                self.break_open(self.blossoms.top(one));
            }
        }
        if self.mate(one) == other {
            self.unmatch(one);
        }
    }

    /// Lifts a ban. The duals are not feasible again until the matching is rewound.
    pub fn allow(&mut self, one: Node, other: Node) {
        self.change_edge(one, other, |arc| arc.terms -= BAN);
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

    /// Matches more nodes or raises the bound, though not far beyond `cap`. The bound must be within the cap.
    /// Returns false if the matching is already perfect.
    ///
    /// Small trees come first. Where a ban has a price, one side of it is usually hemmed in, and its small tree
    /// pays that price before the other's has flooded the whole graph.
    pub fn improve(&mut self, cap: i64, budget: &mut Budget) -> Result<bool, Stop> {
        while let Some(matched) = self.exposed.pop_if(|node| self.mates[*node].exists()) {
            self.is_listed[matched] = false;
        }
        if let Some(&root) = self.exposed.last() {
            self.label(self.blossoms.top(root), Label::Even, root);
            if !self.grow(1, self.patience, cap, budget)? {
                self.deferred.extend(self.exposed.pop());
            }
            return Ok(true);
        }
        self.work += self.deferred.len();
        let (mates, is_listed) = (&self.mates, &mut self.is_listed);
        self.deferred.retain(|&node| {
            is_listed[node] = !mates[node].exists();
            is_listed[node]
        });
        let Some(&first) = self.deferred.first() else {
            self.patience = FIRST_PATIENCE;
            return Ok(false);
        };
        if 2 * self.patience * self.deferred.len() < self.mates.len() {
            self.patience *= 4;
            std::mem::swap(&mut self.exposed, &mut self.deferred);
            return Ok(true);
        }
        // The trees would cover the graph many times over, so they grow together. An edge between two of them
        // must have an even slack.
        let mut trees = 0;
        for index in 0..self.deferred.len() {
            let root = self.deferred[index];
            if (self.prices[root] - self.prices[first]) % 2 == 0 {
                self.label(self.blossoms.top(root), Label::Even, root);
                trees += 1;
            }
        }
        self.grow(trees, usize::MAX, cap, budget)
    }

    fn label(&mut self, part: Part, label: Label, root: Node) {
        (self.labels[part], self.roots[part]) = (label, root);
        self.tree.push(part);
        if label == Label::Even {
            self.make_even(part);
        }
    }

    #[inline]
    fn make_even(&mut self, part: Part) {
        if self.blossoms.is_node(part) || self.blossoms[part].size < LARGE_BLOSSOM {
            return self.blossoms.nodes(part, &mut self.even_nodes);
        }
        self.postponed.push(part);
        self.postponed_nodes += self.blossoms[part].size as usize;
    }

    fn even_count(&self) -> usize {
        self.even_nodes.len() + self.postponed_nodes
    }

    /// The even node after so many, unless there are more than `most`.
    #[inline]
    fn next_even(&mut self, done: usize, most: usize) -> Option<Node> {
        if done == self.even_nodes.len() && self.even_count() <= most {
            let blossom = self.postponed.pop()?;
            self.postponed_nodes -= self.blossoms[blossom].size as usize;
            self.blossoms.nodes(blossom, &mut self.even_nodes);
        }
        self.even_nodes.get(done).copied().filter(|_| done <= most)
    }

    /// Grows the trees, moving their duals whenever they are stuck, until one augments. Returns false if it
    /// gave up because they had more than `most` even nodes.
    fn grow(&mut self, trees: i64, most: usize, cap: i64, budget: &mut Budget) -> Result<bool, Stop> {
        let mut has_augmented;
        loop {
            has_augmented = self.spread(trees, most, budget)?;
            if has_augmented
                || self.even_count() > most
                || !self.adjust_duals((cap - self.bound) / trees + 1)
                || self.bound > cap
            {
                break;
            }
        }
        let is_done = has_augmented || self.even_count() <= most;
        self.postponed.clear();
        self.postponed_nodes = 0;
        self.even_nodes.clear();
        while let Some(part) = self.tree.pop() {
            self.labels[part] = Label::None;
            if !self.blossoms.is_node(part) && self.blossoms.is_top(part) {
                self.expand_idle(part);
            }
        }
        Ok(is_done)
    }

    /// Searches along tight edges, and returns whether it augmented. A tree that has done so rests.
    fn spread(&mut self, trees: i64, most: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let (mut done, mut living) = (0, trees);
        while living > 0
            && let Some(node) = self.next_even(done, most)
        {
            done += 1;
            budget.spend(12)?;
            let root = self.roots[self.blossoms.top(node)];
            for arc in self.edges[node] {
                if !arc.is_allowed() || self.outer_slack(node, arc) != 0 || self.mates[root].exists() {
                    continue;
                }
                let part = self.blossoms.top(arc.to);
                match self.labels[part] {
                    Label::None => match self.mate(self.blossoms[part].base).if_any() {
                        None => {
                            self.augment(node, arc.to);
                            self.rebase(arc.to);
                            self.mates[arc.to] = node;
                            living -= 1;
                        }
                        Some(mate) if self.labels[self.blossoms.top(mate)] == Label::None => {
                            self.label(part, Label::Odd(node, arc.to), root);
                            self.label(self.blossoms.top(mate), Label::Even, root);
                        }
                        Some(_) => {}
                    },
                    Label::Even if self.roots[part] != root && !self.mates[self.roots[part]].exists() => {
                        self.augment(node, arc.to);
                        self.augment(arc.to, node);
                        living -= 2;
                    }
                    Label::Even if self.roots[part] == root && part != self.blossoms.top(node) => {
                        self.shrink(node, arc.to)
                    }
                    _ => {}
                }
            }
        }
        Ok(living < trees)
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
                self.make_even(steps[0].to);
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
        (self.labels[blossom], self.roots[blossom]) = (Label::Even, self.roots[ancestor]);
        self.tree.push(blossom);
    }

    /// Flips the path from the root to `even`, which gets `free` for its mate. The caller sees to `free`.
    fn augment(&mut self, mut even: Node, mut free: Node) {
        loop {
            let onward = self.climb(self.blossoms.top(even));
            self.rebase(even);
            self.mates[even] = free;
            let Some([_, up]) = onward else { return };
            (free, even) = up.edge;
            self.rebase(free);
            self.mates[free] = even;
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
    /// Returns false if an odd blossom has no dual left, so that the trees cannot stand.
    fn adjust_duals(&mut self, mut amount: i64) -> bool {
        self.work += 6 * self.even_nodes.len() + 2 * self.tree.len();
        for &node in &self.even_nodes {
            for arc in self.arcs(node).filter(|arc| arc.is_allowed()) {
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
        let odd_blossoms = self.tree.iter().filter(|&&part| {
            !self.blossoms.is_node(part) && self.blossoms.is_top(part) && is_odd(self, part)
        });
        let least_dual = odd_blossoms.map(|&part| self.blossoms[part].dual).min().unwrap_or(i64::MAX);
        amount = amount.min(least_dual);
        for index in 0..self.tree.len() {
            let part = self.tree[index];
            if self.blossoms.is_top(part) {
                self.raise(part, if is_odd(self, part) { -amount } else { amount });
            }
        }
        amount < least_dual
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
            .all(|node| self.arcs(node).all(|arc| !arc.is_allowed() || self.slack(node, arc.to) >= 0));
        self.work = work;
        duals_are_valid && feasible && sum == self.bound
    }
}
