//! The rule, spelled out on the grid's text. It shares no code with the solver and prunes nothing.

use std::collections::{BTreeMap, BTreeSet};

type Place = (usize, usize);

#[derive(Default)]
pub struct Census {
    /// Paths by length.
    pub counts: BTreeMap<u32, u64>,
    /// For each cell on a path, the shortest such path.
    pub shortest_through: BTreeMap<Place, u32>,
}

impl Census {
    /// `None` if there are too many walks to try.
    pub fn of(grid: &str) -> Option<Self> {
        let mut rows: Vec<Vec<u8>> = grid.lines().map(|row| row.bytes().collect()).collect();
        let start =
            rows.iter().enumerate().find_map(|(r, row)| Some((r, row.iter().position(|&c| c == b'S')?)))?;
        let mut census = Self::default();
        census.walk(&mut rows, &mut vec![start], &mut 100_000)?;
        Some(census)
    }

    fn walk(&mut self, rows: &mut [Vec<u8>], walk: &mut Vec<Place>, fuel: &mut u32) -> Option<()> {
        *fuel = fuel.checked_sub(1)?;
        let (r, c) = walk[walk.len() - 1];
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            walk.push((r, c));
            match rows.get(r).and_then(|row| row.get(c)) {
                Some(b'D') => self.record(walk),
                Some(b'.') => {
                    rows[r][c] = b'X';
                    self.walk(rows, walk, fuel)?;
                    rows[r][c] = b'.';
                }
                _ => {}
            }
            walk.pop();
        }
        Some(())
    }

    fn record(&mut self, path: &[Place]) {
        let steps = path.len() as u32 - 1;
        *self.counts.entry(steps).or_default() += 1;
        for &place in path {
            let shortest = self.shortest_through.entry(place).or_insert(steps);
            *shortest = steps.min(*shortest);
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

pub fn is_path(grid: &str, places: &[Place]) -> bool {
    let rows: Vec<_> = grid.lines().map(str::as_bytes).collect();
    let letters: Vec<_> = places.iter().map(|&(r, c)| rows[r][c]).collect();
    matches!(letters.as_slice(), [b'S', between @ .., b'D'] if between.iter().all(|&letter| letter == b'.'))
        && BTreeSet::from_iter(places).len() == places.len()
        && places.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1)
}
