//! The characters of a drawing that are no lines: letters for the ends, labels, and a solution of stars or dots.

use std::collections::HashSet;

use super::ends::{Signs, end_named};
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
    "*.·•∙●○◦o".contains(character) || points(character).is_some()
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

    /// The word that begins here, in capitals. It stops at the post, and at the letters that a solution is drawn in.
    fn word(&self, [row, col]: [usize; 2], trails: &str) -> Option<String> {
        const LONGEST: usize = 9;
        let is_letter = |own: &char| own.is_alphanumeric() && *own != self.post && !trails.contains(*own);
        let letters = (col..col + LONGEST).map(|col| self.page.at([row, col])).take_while(is_letter);
        let word = letters.map(|own| own.to_ascii_uppercase()).collect::<String>();
        Some(word).filter(|word| {
            word.starts_with(char::is_alphabetic) && !is_letter(&self.page.at([row, col.wrapping_sub(1)]))
        })
    }

    /// Whether a character in a cell may stand for a solid block.
    fn fills_cell(&self, place @ [row, col]: [usize; 2]) -> bool {
        let (own, mut stretch) = (self.page.at(place), self.stretch(place));
        let is_symbol = |own: char| own != ' ' && !own.is_alphanumeric();
        match own {
            'X' | 'x' if self.page.at([row, col - 1]).eq_ignore_ascii_case(&'e') => false,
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
        let (mut signs, mut in_cells) = (Signs::default(), HashSet::from(['*']));
        // Those that must turn out to be a part of a solution.
        let (mut in_gaps, mut filling) = (Vec::new(), Vec::new());
        let is_common = |letter| self.page.characters().filter(|entry| entry.1 == letter).nth(2).is_some();
        let trails = String::from_iter(['o', 'v'].into_iter().filter(|&letter| is_common(letter)));
        for (place, character) in self.page.characters() {
            budget.spend(4)?;
            let Some((cell, on_line)) = self.locate(place) else {
                match self.beside_outer_wall(place).map(|(cell, axis)| self.sign(place, cell, axis, &trails))
                {
                    Some(Some((word, inside))) => signs.note(&word, inside)?,
                    Some(None) if is_trail(character) => {}
                    _ => return self.page.fault(place, "is outside the drawing"),
                }
                continue;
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
                    self.word(place, &trails).map_or(Ok(()), |word| signs.note(&word, cell.into()))?;
                    if let Some((down, right)) = points(character).map(Direction::offset) {
                        let next = [cell[0] + down, cell[1] + right];
                        signs.pointed_at.try_push(self.index(next).map_or(cell, |_| next).into())?;
                    }
                }
                ([true, true], _) if arms(character) != 0 || POSTS.contains(character) => {}
                ([true, true], _) => return self.page.fault(place, MISPLACED),
                _ if arms(character) == [LEVEL, UPRIGHT][axis] => {}
                _ => match self.sign(place, cell, axis, &trails) {
                    Some((word, inside)) => signs.note(&word, inside)?,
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

    /// For a place just outside the maze, the side of the outer wall that it faces: the cell after it, and its axis.
    fn beside_outer_wall(&self, place: [usize; 2]) -> Option<([i64; 2], usize)> {
        let nearest = [0, 1].map(|axis| {
            let Spacing { first, pitch, cells } = self.spacings[axis];
            place[axis].clamp(first, first + cells * pitch)
        });
        let (cell, on_line) = self.locate(nearest)?;
        let is_near = place[0].abs_diff(nearest[0]) <= 1 && place[1].abs_diff(nearest[1]) <= 2;
        (is_near && on_line[0] != on_line[1]).then_some((cell, usize::from(on_line[1])))
    }

    /// At the outer wall, a letter for an end, or an arrow that points in or out. With the cell inside it.
    fn sign(
        &self,
        place: [usize; 2],
        mut cell: [i64; 2],
        axis: usize,
        trails: &str,
    ) -> Option<(String, Spot)> {
        let mut inward = [Direction::DOWN, Direction::RIGHT][axis];
        if cell[axis] == self.spacings[axis].cells as i64 {
            (cell[axis], inward) = (cell[axis] - 1, inward.reversed());
        } else if cell[axis] > 0 {
            return None;
        }
        let word = match points(self.page.at(place)) {
            Some(way) if way == inward => "START".into(),
            Some(way) if way == inward.reversed() => "DOOR".into(),
            _ => self.word(place, trails).filter(|word| word.len() == 1 && end_named(word).is_some())?,
        };
        Some((word, cell.into()))
    }
}
