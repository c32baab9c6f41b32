//! A route from which a piece can be cut, and another put in its place, in time proportional to the pieces.

use super::ground::Ground;
use super::shade::Shade;
use crate::base::id::Id;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Route, Terrain, Vertex};

/// Where a piece is missing.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub from: Vertex,
    /// `NONE` if the piece ran to the route's end.
    pub to: Vertex,
    pub toward: End,
}

#[derive(Clone, Copy)]
struct Node {
    /// The next vertex toward each end.
    links: [Vertex; 2],
    /// Its place in `members`.
    place: u32,
    /// How many vertices of `at` the route has passed when it leaves this vertex.
    section: u32,
}

pub(crate) struct Strand<'a> {
    pub(super) ground: Ground<'a>,
    /// `None` if there is no clearance.
    shade: Option<Shade<'a>>,
    nodes: Vec<Node>,
    ends: [Vertex; 2],
    /// In no order, but the newest tend to be last.
    pub members: Vec<Vertex>,
    /// The steps that each section lacks. The vertices of `at` divide the route into sections.
    lacks: Vec<i64>,
    /// The steps by which the sections miss, all together.
    pub miss: u64,
    /// The piece that was cut, and the one laid since. Both run from the gap's `from`.
    pub old: Route,
    pub new: Route,
}

impl<'a> Strand<'a> {
    /// The route must obey every rule but the steps of `at`.
    pub fn new(
        problem: &'a Problem,
        route: &[Vertex],
        target: u32,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let dues = || problem.side().at.iter().map(|entry| i64::from(entry.0));
        let wanted = dues().chain([target.into()]).zip([0].into_iter().chain(dues()));
        let mut strand = Self {
            ground: Ground::new(problem, budget)?,
            shade: problem
                .side()
                .clearance
                .map(|clearance| Shade::new(problem, clearance, budget))
                .transpose()?,
            nodes: budget.filled(problem.len(), Node { links: [Vertex::NONE; 2], place: 0, section: 0 })?,
            ends: [route[0], route[route.len() - 1]],
            members: reserved(problem.len())?,
            lacks: collected(wanted.map(|(due, begun)| due - begun))?,
            miss: 0,
            old: reserved(problem.len())?,
            new: reserved(problem.len())?,
        };
        let mut section = 0;
        for (place, &vertex) in route.iter().enumerate() {
            budget.spend(3 + strand.take_work())?;
            section += u32::from(problem.role(vertex).is(Role::TIMED));
            let links =
                [place.wrapping_sub(1), place + 1].map(|at| route.get(at).copied().unwrap_or(Vertex::NONE));
            strand.nodes[vertex] = Node { links, place: place as u32, section };
            strand.lacks[section as usize] -= i64::from(links[1].exists());
            strand.members.push(vertex);
            strand.ground.lay(vertex);
            strand.cast(vertex);
        }
        strand.cast_from_loop_start();
        strand.miss = strand.lacks.iter().map(|lack| lack.unsigned_abs()).sum();
        Ok(strand)
    }

    /// The work that shadows have taken since the last call.
    #[inline]
    pub fn take_work(&mut self) -> usize {
        self.shade.as_mut().map_or(0, |shade| std::mem::take(&mut shade.work) / 3)
    }

    /// The links from a vertex to some others, which may be `NONE`, and to a loop's start.
    #[inline]
    fn links(&self, vertex: Vertex, others: [Vertex; 2]) -> u8 {
        let problem = self.ground.problem;
        let link = |other: Vertex| if other.exists() { problem.direction(vertex, other).bit() } else { 0 };
        link(others[0]) | link(others[1]) | problem.loop_link(vertex)
    }

    #[inline]
    fn cast_between(&mut self, vertex: Vertex, others: [Vertex; 2]) {
        let (cell, links) =
            (self.ground.problem.cell(vertex), self.shade.as_ref().map_or(0, |_| self.links(vertex, others)));
        self.shade.iter_mut().for_each(|shade| shade.cast(cell, links));
    }

    #[inline]
    fn cast(&mut self, vertex: Vertex) {
        self.cast_between(vertex, self.nodes[vertex].links);
    }

    fn cast_from_loop_start(&mut self) {
        let problem = self.ground.problem;
        if let Some((shade, start)) = self.shade.as_mut().zip(problem.loop_start()) {
            shade.cast(start, self.ends.iter().map(|&end| start.direction_to(problem.cell(end)).bit()).sum());
        }
    }

    pub fn steps(&self) -> u32 {
        self.members.len() as u32 - 1
    }

    pub fn obeys_at(&self) -> bool {
        self.lacks.last().is_some_and(|lack| lack.unsigned_abs() == self.miss)
    }

    pub fn end(&self, end: End) -> Vertex {
        self.ends[end as usize]
    }

    /// `NONE` beyond an end.
    #[inline]
    pub fn next(&self, vertex: Vertex, toward: End) -> Vertex {
        if vertex.exists() { self.nodes[vertex].links[toward as usize] } else { vertex }
    }

    pub fn walk(&self, first: Vertex, toward: End) -> impl Iterator<Item = Vertex> {
        std::iter::successors(Some(first), move |&vertex| self.next(vertex, toward).if_any())
    }

    /// Lifts up to `most` vertices after `from`, but no required one. `None` if nothing could take their place.
    #[inline]
    pub fn cut(&mut self, from: Vertex, toward: End, most: usize) -> Option<Gap> {
        let problem = self.ground.problem;
        let mut to = self.next(from, toward);
        if !to.exists() && problem.role(from).is(Role::END_ONLY) {
            return None;
        }
        self.old.clear();
        self.new.clear();
        while to.exists() && self.old.len() < most && !self.ground.must_stay(to) {
            self.old.push(to);
            self.ground.lift(to);
            to = self.nodes[to].links[toward as usize];
        }
        to.if_any().inspect(|&to| self.ground.open_gates(to, toward));
        if let Some(shade) = &mut self.shade {
            let goal = to.if_any().map(|to| problem.cell(to)).or(problem.loop_start());
            shade.cut([from].iter().chain(&self.old).map(|&vertex| problem.cell(vertex)), goal);
        }
        Some(Gap { from, to, toward })
    }

    /// `cut` for a piece of fewer than `most` vertices that runs to a free end.
    pub fn cut_end(&mut self, end: End, most: usize) -> Option<Gap> {
        let mut back = self.walk(self.end(end), end.other()).zip((0..most).rev());
        let anchor = back.find(|&(vertex, left)| left == 0 || self.ground.must_stay(vertex));
        drop(back);
        self.cut(anchor?.0, end, usize::MAX)
    }

    /// The new piece's last vertex, and the one before that on the route.
    #[inline]
    fn head(&self, gap: Gap) -> [Vertex; 2] {
        match self.new[..] {
            [] => [gap.from, self.next(gap.from, gap.toward.other())],
            [head] => [head, gap.from],
            [.., before, head] => [head, before],
        }
    }

    /// The directions in which one-way steps and shadows keep the new piece from leaving a vertex. Unless that is its
    /// head, some that are left out may turn out to be barred too.
    #[inline]
    pub fn barred(&self, gap: Gap, vertex: Vertex) -> u8 {
        let shaded = self.shade.as_ref().map_or(0, |shade| {
            let [head, before] = self.head(gap);
            shade.barred(vertex, if vertex == head { self.links(head, [before, Vertex::NONE]) } else { 0 })
        });
        shaded | self.ground.problem.toward(gap.toward).barred(vertex)
    }

    #[inline]
    pub fn lay(&mut self, gap: Gap, vertex: Vertex) {
        if self.shade.is_some() {
            let [head, before] = self.head(gap);
            self.cast_between(head, [before, vertex]);
        }
        self.new.push(vertex);
        self.ground.lay(vertex);
    }

    /// Lays one vertex after another. Returns false at the first that breaks a rule.
    #[inline]
    pub fn lay_all(&mut self, gap: Gap, mut vertices: impl Iterator<Item = Vertex>) -> bool {
        vertices.all(|next| {
            let head = *self.new.last().unwrap_or(&gap.from);
            let is_barred = self.barred(gap, head) & self.ground.problem.direction(head, next).bit() != 0;
            let may_lay = !is_barred && self.ground.may_reach(next, true);
            may_lay.then(|| self.lay(gap, next)).is_some()
        })
    }

    /// Whether a new piece can go on to its goal from a vertex, or else end the route there.
    #[inline]
    pub fn may_pause_at(&self, gap: Gap, vertex: Vertex) -> bool {
        if gap.to.exists() {
            return self.ground.may_leave(vertex) || vertex == gap.from;
        }
        let is_alone = vertex == gap.from && !self.next(vertex, gap.toward.other()).exists();
        self.ground.problem.role(vertex).is(gap.toward.role()) && !is_alone
    }

    /// Takes back the new piece's last vertex. Returns false if it has none.
    #[inline]
    pub fn unlay(&mut self, gap: Gap) -> bool {
        let Some(last) = self.new.pop() else { return false };
        self.ground.lift(last);
        if let Some(shade) = &mut self.shade {
            shade.lift(self.ground.problem.cell(*self.new.last().unwrap_or(&gap.from)));
        }
        true
    }

    fn section(&self, gap: Gap) -> usize {
        let earlier = if gap.toward == End::Door { gap.from } else { gap.to };
        earlier.if_any().map_or(0, |vertex| self.nodes[vertex].section as usize)
    }

    /// Whether the gap comes before a vertex of `at`, so that its length is not free.
    pub fn is_timed(&self, gap: Gap) -> bool {
        self.section(gap) + 1 < self.lacks.len()
    }

    /// The steps that the gap's section lacked before the cut.
    pub fn lack(&self, gap: Gap) -> i64 {
        self.lacks[self.section(gap)]
    }

    pub fn gain(&self) -> i64 {
        self.new.len() as i64 - self.old.len() as i64
    }

    /// Puts the old piece back.
    #[inline]
    pub fn restore(&mut self, gap: Gap) {
        gap.to.if_any().inspect(|&to| self.ground.close_gates(to, gap.toward));
        while self.unlay(gap) {}
        self.shade.iter_mut().for_each(Shade::restore);
        self.old.iter().for_each(|&vertex| self.ground.lay(vertex));
    }

    /// Keeps the new piece, which must close the gap.
    #[inline]
    pub fn splice(&mut self, gap: Gap) {
        let (section, gain) = (self.section(gap), self.gain());
        let lack = &mut self.lacks[section];
        self.miss = self.miss - lack.unsigned_abs() + (*lack - gain).unsigned_abs();
        *lack -= gain;
        for &vertex in &self.old {
            let (place, last) = (self.nodes[vertex].place, self.members[self.members.len() - 1]);
            self.members.swap_remove(place as usize);
            self.nodes[last].place = place;
        }
        let (onward, back, mut last) = (gap.toward as usize, gap.toward.other() as usize, gap.from);
        for &vertex in &self.new {
            let place = self.members.len() as u32;
            self.nodes[vertex] = Node { links: [last; 2], place, section: section as u32 };
            self.nodes[last].links[onward] = vertex;
            self.members.push(vertex);
            last = vertex;
        }
        self.nodes[last].links[onward] = gap.to;
        match gap.to.if_any() {
            Some(to) => {
                self.nodes[to].links[back] = last;
                self.ground.close_gates(to, gap.toward);
                self.cast(to);
            }
            None => {
                self.ends[onward] = last;
                self.cast_from_loop_start();
            }
        }
        self.cast(last);
    }
}
