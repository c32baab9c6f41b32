//! The rules, spelled out on rows and columns. It shares no code with the solver, and prunes nothing.

use std::collections::{BTreeMap, BTreeSet};

pub type Place = (usize, usize);

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub floor: BTreeSet<Place>,
    pub starts: BTreeSet<Place>,
    /// Empty for a loop.
    pub doors: BTreeSet<Place>,
    pub via: Vec<Place>,
    pub at: BTreeMap<usize, Place>,
    pub visit: BTreeSet<Place>,
    pub barriers: BTreeSet<(Place, Place)>,
    pub no_touching: bool,
    /// No step goes from the second to the first.
    pub one_way: BTreeSet<(Place, Place)>,
    pub clearance: usize,
}

impl Spec {
    pub fn plain(grid: &str) -> Self {
        let letters = grid
            .lines()
            .enumerate()
            .flat_map(|(r, row)| row.chars().enumerate().map(move |(c, letter)| ((r, c), letter)));
        let with = |wanted: &str| {
            letters.clone().filter(|&(_, letter)| wanted.contains(letter)).map(|(place, _)| place).collect()
        };
        Self { floor: with("SD."), starts: with("S"), doors: with("D"), ..Self::default() }
    }

    pub fn around(&self, (r, c): Place) -> impl Iterator<Item = Place> {
        let around = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
        around.into_iter().filter(move |&to| {
            self.floor.contains(&to) && !self.barriers.contains(&(to.min((r, c)), to.max((r, c))))
        })
    }

    pub fn obeys(&self, path: &[Place]) -> bool {
        let distinct = &path[..path.len().saturating_sub(usize::from(self.doors.is_empty()))];
        BTreeSet::from_iter(distinct).len() == distinct.len()
            && path.windows(2).all(|pair| self.around(pair[0]).any(|to| to == pair[1]))
            && self.allows(path)
    }

    /// `obeys`, for a walk that enters no cell twice but perhaps its last.
    pub fn allows(&self, path: &[Place]) -> bool {
        let [first, before @ .., last] = path else { return false };
        let distinct = &path[..path.len() - usize::from(self.doors.is_empty())];
        let step_of = |place: &Place| distinct.iter().position(|other| other == place);
        let sides = || {
            distinct.iter().flat_map(|&place| self.around(place)).filter(|to| distinct.contains(to)).count()
        };
        let ends_well = match self.doors.is_empty() {
            true => first == last && path.len() > 4,
            false => self.doors.contains(last) && first != last && !before.contains(last),
        };
        ends_well
            && self.starts.contains(first)
            && self.visit.iter().chain(&self.via).all(|place| distinct.contains(place))
            && self.via.iter().map(step_of).is_sorted()
            && self.at.iter().all(|(&step, place)| step_of(place) == Some(step))
            && (!self.no_touching || sides() == 2 * (path.len() - 1))
            && path.windows(2).all(|pair| !self.one_way.contains(&(pair[1], pair[0])))
            && (0..distinct.len()).all(|step| self.keeps_clear(distinct, step))
    }

    /// Whether one cell of a path is joined to all the earlier ones near it as on open floor.
    pub fn keeps_clear(&self, path: &[Place], step: usize) -> bool {
        (0..step).filter(|_| self.clearance > 0).all(|earlier| {
            let (rows, cols) =
                (path[step].0.abs_diff(path[earlier].0), path[step].1.abs_diff(path[earlier].1));
            let is_round_the_back = self.doors.is_empty() && path.len() - (step - earlier) == rows + cols;
            rows.max(cols) > self.clearance || step - earlier == rows + cols || is_round_the_back
        })
    }

    /// Calls `each` with every walk from a start that enters no cell twice but perhaps its last. `None` if there
    /// are more than `fuel`.
    pub fn walks(&self, mut fuel: u32, each: &mut impl FnMut(&[Place])) -> Option<()> {
        let (mut around, mut is_entered) = (Grid::<Vec<Place>>::default(), Grid::default());
        self.floor.iter().for_each(|&(r, c)| around[r][c].extend(self.around((r, c))));
        (self.starts.iter())
            .try_for_each(|&start| extend(&around, &mut is_entered, &mut vec![start], &mut fuel, each))
    }
}

type Grid<T> = [[T; 24]; 24];

fn extend(
    around: &Grid<Vec<Place>>,
    is_entered: &mut Grid<bool>,
    walk: &mut Vec<Place>,
    fuel: &mut u32,
    each: &mut impl FnMut(&[Place]),
) -> Option<()> {
    *fuel = fuel.checked_sub(1)?;
    let (r, c) = walk[walk.len() - 1];
    is_entered[r][c] = true;
    for &next in &around[r][c] {
        walk.push(next);
        each(walk);
        if !is_entered[next.0][next.1] {
            extend(around, is_entered, walk, fuel, each)?;
        }
        walk.pop();
    }
    is_entered[r][c] = false;
    Some(())
}

#[derive(Default)]
pub struct Census {
    /// Paths by length.
    pub counts: BTreeMap<u32, u64>,
    /// For each cell on a path, the shortest such path.
    pub shortest_through: BTreeMap<Place, u32>,
    /// One of the longest.
    pub witness: Vec<Place>,
}

impl Census {
    /// `None` if there are too many walks to try.
    pub fn of(spec: &Spec) -> Option<Self> {
        let mut census = Self::default();
        spec.walks(12_000, &mut |_| ())?;
        // Most walks end on no start or door, which a grid sees sooner than the sets do.
        let mut is_end = Grid::default();
        spec.starts.iter().chain(&spec.doors).for_each(|&(r, c)| is_end[r][c] = true);
        spec.walks(u32::MAX, &mut |walk| {
            if walk.last().is_some_and(|&(r, c)| is_end[r][c]) && spec.allows(walk) {
                census.record(walk);
            }
        })?;
        Some(census)
    }

    fn record(&mut self, path: &[Place]) {
        let steps = path.len() as u32 - 1;
        *self.counts.entry(steps).or_default() += 1;
        for &place in path {
            let shortest = self.shortest_through.entry(place).or_insert(steps);
            *shortest = steps.min(*shortest);
        }
        if path.len() > self.witness.len() {
            self.witness = path.to_vec();
        }
    }

    pub fn count(&self, t: u32) -> u64 {
        self.counts.get(&t).copied().unwrap_or(0)
    }

    pub fn times(&self) -> Vec<u32> {
        self.counts.keys().copied().collect()
    }

    /// 0 if there is no path.
    pub fn longest(&self) -> u32 {
        self.counts.keys().copied().max().unwrap_or(0)
    }
}
