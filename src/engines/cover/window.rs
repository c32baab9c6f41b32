//! Cuts a net into windows, and makes a small net of each.

use super::net::{Edge, Fork, Leaf, Net, Passage, Pocket};
use crate::base::id::{Id, id};
use crate::base::random::Random;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

id!(pub(super) Window);

/// Each fork lies in one window.
pub(super) struct Windows {
    /// The forks of each, ascending.
    pub forks: Vec<Vec<Fork>>,
    /// By fork: its window or `NONE`, and its place there.
    places: Vec<(Window, Fork)>,
}

impl Windows {
    /// Each grows from a random fork that is still free, to `size` forks if there is room.
    pub fn at_random(net: &Net, size: usize, random: &mut Random, budget: &mut Budget) -> Result<Self, Stop> {
        let lucky = (0..8 * net.forks.len() / size).map(|_| Fork::at(random.below(net.forks.len())));
        let (mut all, mut places) = (Vec::new(), budget.filled(net.forks.len(), (Window::NONE, Fork::NONE))?);
        for seed in lucky.chain(net.fork_ids()) {
            budget.spend(1)?;
            if places[seed].0.exists() {
                continue;
            }
            let (window, mut forks, mut done) = (Window::at(all.len()), collected([seed])?, 0);
            places[seed].0 = window;
            while let Some(&fork) = forks.get(done).filter(|_| forks.len() < size) {
                budget.spend(12)?;
                done += 1;
                for (_, next) in net.exits(fork) {
                    if !places[next].0.exists() {
                        places[next].0 = window;
                        forks.try_push(next)?;
                    }
                }
            }
            forks.sort_unstable();
            forks.iter().enumerate().for_each(|(place, &fork)| places[fork].1 = Fork::at(place));
            all.try_push(forks)?;
        }
        Ok(Self { forks: all, places })
    }

    #[inline]
    pub fn of(&self, fork: Fork) -> Window {
        self.places[fork].0
    }

    /// What a fork is called in a window's own net, if it is there.
    #[inline]
    pub fn place(&self, window: Window, fork: Fork) -> Option<Fork> {
        Some(self.places[fork]).filter(|place| place.0 == window).map(|place| place.1)
    }

    /// The window's forks and the edges between them, whose leaves are the edges of the whole net. An arm that
    /// leads out is `NONE`, and no end is sole.
    pub fn inner_net(&self, net: &Net, window: Window, budget: &mut Budget) -> Result<Net, Stop> {
        let mut inner = Net::default();
        for &fork in &self.forks[window] {
            let entry = net.forks[fork];
            let copy = inner.add_fork(entry.vertex, entry.role)?;
            if let Some(pocket) = entry.pocket.if_any() {
                inner.forks[copy].pocket = Pocket::at(inner.pockets.len());
                inner.pockets.try_push(
                    net.pockets[pocket].map(|way| Passage { steps: way.steps, ..Passage::EMPTY }),
                )?;
            }
        }
        for &fork in &self.forks[window] {
            budget.spend(16)?;
            for (edge, next) in net.exits(fork).filter(|&(_, next)| next > fork && self.of(next) == window) {
                let copy = inner.add_edge(
                    [fork, next].map(|end| self.places[end].1),
                    net.steps(edge),
                    Leaf(edge.0),
                )?;
                [fork, next].into_iter().for_each(|end| self.set_arm(net, &mut inner, (end, edge), copy));
            }
        }
        Ok(inner)
    }

    /// Leads an edge that leaves the window to a fork that has been added to its net.
    pub fn lead_out(
        &self,
        net: &Net,
        inner: &mut Net,
        (fork, edge): (Fork, Edge),
        to: Fork,
    ) -> Result<(), Stop> {
        let copy = inner.add_edge([self.places[fork].1, to], net.steps(edge), Leaf(edge.0))?;
        self.set_arm(net, inner, (fork, edge), copy);
        inner.replace_arm(to, Edge::NONE, copy);
        Ok(())
    }

    /// The arms keep their order, which a pocket's ways depend on.
    fn set_arm(&self, net: &Net, inner: &mut Net, (fork, edge): (Fork, Edge), copy: Edge) {
        let arm = net.forks[fork].arms.iter().position(|&arm| arm == edge).unwrap_or(0);
        inner.forks[self.places[fork].1].arms[arm] = copy;
    }
}
