//! The characters of a drawing that are no lines: letters for the ends, labels, and a solution of stars or dots.

use std::collections::HashSet;

use super::ends::Signs;
use super::page::arms;
use super::text::{Lattice, POSTS, Spacing};
use super::{LEVEL, UPRIGHT};
use crate::base::Budget;
use crate::base::error::ReadError;
use crate::base::tables::Growing;
use crate::input::arrows::way_of;
use crate::maze::{Direction, Spot};

const FILLED: &str = "fills a cell, but a drawing has only thin walls";
const MISPLACED: &str = "is where a line or a gap should be";

fn points(character: char) -> Option<Direction> {
    way_of(character.encode_utf8(&mut [0; 4]))
}

/// Whether solutions are drawn in it.
fn is_trail(character: char) -> bool {
    "*.·•∙o".contains(character) || points(character).is_some()
}

impl Lattice {
    /// The cell that a character is in or before, and whether it is on the line before that, by axis.
    fn locate(&self, place: [usize; 2]) -> Option<([i64; 2], [bool; 2])> {
        let along = |axis: usize| {
            let Spacing { first, pitch, cells } = self.spacings[axis];
            let offset = place[axis].checked_sub(first).filter(|&offset| offset <= cells * pitch)?;
            Some(((offset / pitch) as i64, offset % pitch == 0))
        };
        along(0).zip(along(1)).map(|(row, col)| ([row.0, col.0], [row.1, col.1]))
    }

    /// A cell's place in reading order, unless it is outside.
    fn index(&self, [row, col]: [i64; 2]) -> Option<usize> {
        let [rows, cols] = self.spacings.map(|spacing| spacing.cells as i64);
        ((0..rows).contains(&row) && (0..cols).contains(&col)).then_some((row * cols + col) as usize)
    }

    /// The characters of its row that lie between the same two upright lines of the lattice.
    fn stretch(&self, [row, col]: [usize; 2]) -> impl Iterator<Item = char> + Clone {
        let Spacing { first, pitch, .. } = self.spacings[1];
        let line = col - (col - first) % pitch;
        (line + 1..line + pitch).map(move |col| self.page.at([row, col]))
    }

    /// The capital of a letter that is no part of a word.
    fn lone_letter(&self, place @ [row, col]: [usize; 2]) -> Option<char> {
        let beside = [col.wrapping_sub(1), col + 1].map(|col| self.page.at([row, col]));
        let is_alone = beside.iter().all(|&other| !other.is_alphanumeric() || other == self.post);
        Some(self.page.at(place).to_ascii_uppercase()).filter(|own| is_alone && own.is_ascii_uppercase())
    }

    /// Whether a character in a cell may stand for a solid block.
    fn fills_cell(&self, place @ [row, col]: [usize; 2]) -> bool {
        let (own, mut stretch) = (self.page.at(place), self.stretch(place));
        let is_symbol = |own: char| own != ' ' && !own.is_alphanumeric();
        match own {
            'X' | 'x' | '#' | '█'..='▓' | '■' | '⬛' => true,
            _ if self.spacings[1].pitch == 2 => "@%&".contains(own),
            _ if own.is_numeric() => false,
            _ if is_symbol(own) && self.page.at([row, col + 1]) == own && !is_trail(own) => true,
            // One look is enough for a cell, however wide it is.
            _ if (col - self.spacings[1].first) % self.spacings[1].pitch > 1 => false,
            _ => stretch.all(|other| other == own || (is_symbol(own) && is_symbol(other))),
        }
    }

    /// Finds the signs for the ends, and refuses what has no meaning where it stands.
    pub(super) fn read_marks(&self, budget: &mut Budget) -> Result<Signs, ReadError> {
        let mut is_marked = budget.filled(self.spacings[0].cells * self.spacings[1].cells, false)?;
        let (mut signs, mut in_cells) = (Signs::default(), HashSet::new());
        // Those that must turn out to be a part of a solution.
        let (mut in_gaps, mut filling) = (Vec::new(), Vec::new());
        for (place, character) in self.page.characters() {
            budget.spend(4)?;
            let Some((cell, on_line)) = self.locate(place) else {
                return self.page.fault(place, "is outside the drawing");
            };
            let axis = usize::from(on_line[1]);
            match (on_line, self.index(cell)) {
                ([false, false], Some(index)) => {
                    match self.fills_cell(place) {
                        true if is_trail(character) => filling.try_push((place, cell))?,
                        true => return self.page.fault(place, FILLED),
                        false => {}
                    }
                    is_marked[index] = true;
                    in_cells.insert(character);
                    self.lone_letter(place).map_or(Ok(()), |letter| signs.note(letter, cell.into()))?;
                }
                ([true, true], _) if arms(character) != 0 || POSTS.contains(character) => {}
                ([true, true], _) => return self.page.fault(place, MISPLACED),
                _ if arms(character) == [LEVEL, UPRIGHT][axis] => {}
                _ => match self.sign_in_gap(place, cell, axis) {
                    Some((letter, inside)) => signs.note(letter, inside)?,
                    None => in_gaps.try_push((place, cell, axis))?,
                },
            }
        }
        let has_mark = |[row, col]: [i64; 2], (down, right)| {
            self.index([row + down, col + right]).map(|index| is_marked[index])
        };
        for (place, cell, axis) in in_gaps {
            budget.spend(self.spacings[1].pitch)?;
            let sides = [(0, 0), [(-1, 0), (0, -1)][axis]].map(|offset| has_mark(cell, offset));
            let may_hide_line =
                self.page.has_underscores && axis == 0 && self.stretch(place).all(|own| own != ' ');
            if sides.contains(&Some(false)) || !in_cells.contains(&self.page.at(place)) || may_hide_line {
                return self.page.fault(place, MISPLACED);
            }
        }
        let is_alone = |cell| Direction::ALL.iter().all(|way| has_mark(cell, way.offset()) != Some(true));
        filling
            .iter()
            .find(|entry| is_alone(entry.1))
            .map_or(Ok(signs), |entry| self.page.fault(entry.0, FILLED))
    }

    /// In the outer wall, a letter for an end, or an arrow that points in or out. With the cell inside it.
    fn sign_in_gap(&self, place: [usize; 2], mut cell: [i64; 2], axis: usize) -> Option<(char, Spot)> {
        let mut inward = [Direction::DOWN, Direction::RIGHT][axis];
        if cell[axis] == self.spacings[axis].cells as i64 {
            (cell[axis], inward) = (cell[axis] - 1, inward.reversed());
        } else if cell[axis] > 0 {
            return None;
        }
        let letter = match points(self.page.at(place)) {
            Some(way) if way == inward => 'S',
            Some(way) if way == inward.reversed() => 'D',
            _ => self.lone_letter(place).filter(|&letter| "SDGE".contains(letter))?,
        };
        Some((letter, cell.into()))
    }
}
