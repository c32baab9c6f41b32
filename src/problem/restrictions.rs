//! Plainer problems whose routes all obey the rules of the given one.

use super::statement::SideRules;
use super::{End, Problem, Role, Vertex};
use crate::base::random::Random;
use crate::base::tables::collected;
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::maze::Direction;

impl Problem {
    /// Only some rows and columns, further apart than the clearance, which every route along them therefore keeps.
    pub fn along_lanes(&self, random: &mut Random, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let corners = self.corners(budget)?;
        let pitch = self.clearance() + 1;
        let ends = End::BOTH.into_iter().filter_map(|end| self.sole(end));
        let required = self.vertices().filter(|&vertex| self.role(vertex).is(Role::REQUIRED));
        let places = ends.clone().chain(required).map(|vertex| self.coordinates(vertex));
        let places =
            collected(self.loop_start().map(|start| self.place_of(start)).into_iter().chain(places))?;
        let mut along = |axis: usize| {
            lanes(places.iter().map(|place| place[axis]), corners[1][axis] + 2, pitch, random, budget)
        };
        let lanes = [along(0)?, along(1)?];
        let on_lanes =
            |vertex| (0..2).filter(|&axis| lanes[axis][self.coordinates(vertex)[axis] as usize]).count();
        let mut is_kept = collected(self.vertices().map(|vertex| on_lanes(vertex) > 0))?;
        // An end between two crossings must keep clear of the one that it leaves behind.
        for end in ends.filter(|&end| on_lanes(end) == 1) {
            let first = random.below(4);
            let is_open = |way: &Direction| self.beside(end, *way).is_some_and(|next| is_kept[next]);
            let link = (first..first + 4).map(Direction::nth).find(is_open).map_or(0, Direction::bit);
            self.shadow(end, link).for_each(|vertex| is_kept[vertex] = false);
        }
        let Some(part) = self.part(|vertex| is_kept[vertex], budget)? else { return Ok(None) };
        part.restated(SideRules { no_touching: false, clearance: None, ..part.side().try_clone()? }, budget)
    }

    /// Two-way edges connect the vertices into regions. Where a route first enters a region, this keeps one step between
    /// those two regions, which it will `choose` from them all, given the route's own. These bridges close no cycle, so a
    /// route from the same start can take them only the right way.
    pub fn bridged(
        &self,
        route: &[Vertex],
        mut choose: impl FnMut(&[[Vertex; 2]], [Vertex; 2]) -> [Vertex; 2],
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut sets = UnionFind::new(self.len())?;
        for vertex in self.vertices() {
            budget.spend(12)?;
            self.two_way().neighbours(vertex).for_each(|next| _ = sets.join(vertex, next));
        }
        let regions = collected(self.vertices().map(|vertex| sets.leader(vertex)))?;
        let ends = |step: &[Vertex; 2]| step.map(|vertex| regions[vertex]);
        let forward = self.toward(End::Door);
        let steps = self.vertices().flat_map(|from| forward.neighbours(from).map(move |to| [from, to]));
        let mut crossings = collected(steps.filter(|&[from, to]| regions[from] != regions[to]))?;
        crossings.sort_unstable_by_key(|step| (ends(step), *step));
        let entries =
            route.windows(2).map(|pair| [pair[0], pair[1]]).filter(|&[from, to]| sets.join(from, to));
        let bridges = entries.map(|own| {
            let alike = &crossings[crossings.partition_point(|step| ends(step) < ends(&own))..];
            choose(&alike[..alike.partition_point(|step| ends(step) == ends(&own))], own)
        });
        self.two_way_part(bridges, budget)
    }
}

/// Whether each of so many rows is a lane. They pass through as many of the `anchors` as their pitch allows, the first
/// ones first.
fn lanes(
    anchors: impl Iterator<Item = u32>,
    rows: u32,
    pitch: u32,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<bool>, Stop> {
    let (mut is_lane, mut is_near) =
        (budget.filled(rows as usize, false)?, budget.filled(rows as usize, false)?);
    let is_upward = random.below(2) == 0;
    for row in anchors.chain((0..rows - 1).map(|row| if is_upward { rows - 2 - row } else { row })) {
        if !is_near[row as usize] {
            is_lane[row as usize] = true;
            is_near[(row + 1).saturating_sub(pitch) as usize..(row + pitch).min(rows) as usize].fill(true);
        }
    }
    Ok(is_lane)
}
