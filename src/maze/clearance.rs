//! `clearance`, checked a step at a time: two cells of a path that lie near each other must be joined as on open floor.
//!
//! That holds of itself within the path's *tail*, its latest stretch that has never stepped both ways along one
//! axis. Older cells are filed by the tile that they lie in, so that a step looks only at those in nine tiles.

use std::collections::HashMap;

use super::floor::Position;
use crate::base::Stop;
use crate::base::tables::Growing;

pub(crate) struct ClearanceCheck {
    clearance: usize,
    is_loop: bool,
    /// By step: the cell, and once that is filed, the step before it in the same tile.
    trail: Vec<(Position, Option<u32>)>,
    /// By tile, the latest step that is filed.
    tiles: HashMap<Position, u32>,
    /// The step at which the tail begins.
    tail: usize,
    /// By axis and sign, the step at which the latest such move arrived.
    latest_moves: [[usize; 2]; 2],
    /// Two cells that only the way through a loop's start can join, so that the loop must now close.
    closing: Option<[Position; 2]>,
}

fn apart(one: Position, other: Position) -> usize {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

impl ClearanceCheck {
    pub fn new(clearance: u32, is_loop: bool) -> Self {
        let (trail, tiles, tail, latest_moves, closing) = Default::default();
        Self { clearance: clearance as usize, is_loop, trail, tiles, tail, latest_moves, closing }
    }

    fn tile(&self, (row, col): Position) -> Position {
        (row / (self.clearance + 1), col / (self.clearance + 1))
    }

    /// Takes the path's next cell, which for a loop is never its start again. Returns two cells that are then too near.
    pub fn enter(&mut self, cell: Position) -> Result<Option<[Position; 2]>, Stop> {
        let (start, last) = (self.trail.first().map_or(cell, |first| first.0), self.trail.last().copied());
        self.trail.try_push((cell, None))?;
        let Some((last, _)) = last else { return Ok(None) };
        if self.closing.is_some() && apart(cell, start) > apart(last, start) {
            return Ok(self.closing);
        }
        let (moves, sign) = (&mut self.latest_moves[usize::from(cell.0 == last.0)], usize::from(cell > last));
        moves[sign] = self.trail.len() - 1;
        for step in self.tail..moves[1 - sign] {
            self.tiles.try_reserve(1)?;
            self.trail[step].1 = self.tiles.insert(self.tile(self.trail[step].0), step as u32);
            self.tail = step + 1;
        }
        let (row, col) = self.tile(cell);
        let around = (row.saturating_sub(1)..=row + 1)
            .flat_map(|row| (col.saturating_sub(1)..=col + 1).map(move |col| (row, col)));
        for latest in around.filter_map(|tile| self.tiles.get(&tile)) {
            for step in std::iter::successors(Some(*latest), |&step| self.trail[step as usize].1) {
                let other = self.trail[step as usize].0;
                if other.0.abs_diff(cell.0).max(other.1.abs_diff(cell.1)) > self.clearance {
                    continue;
                } else if !(self.is_loop && apart(cell, start) + step as usize == apart(cell, other)) {
                    return Ok(Some([other, cell]));
                }
                self.closing.get_or_insert([other, cell]);
            }
        }
        Ok(None)
    }
}
