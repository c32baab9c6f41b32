//! Signs that the lines of a sketch, though they fit its lattice, are meant as another maze.

use num_integer::gcd;

use super::{ARMS, LEVEL, Sketch, UPRIGHT, crosses};
use crate::base::id::{Id, id};
use crate::base::tables::collected;
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::maze::Spot;

id! {
    /// A point of the lattice, or a cell, in reading order.
    Place
}

pub(super) const SOLUTION: &str = "if it is a solution or a mark, erase it";
pub(super) const OUTLINES: &str =
    "no line ends or meets another, so these may be the outlines of thick walls; draw each wall as one line";

/// Connected lines.
#[derive(Clone, Copy, Default)]
struct Figure {
    /// By axis, the greatest common divisor of the places where it turns, ends or has a post.
    pitch: [u32; 2],
    /// By axis, whether one of those is on the outer wall.
    reaches_out: [bool; 2],
    is_outer_wall: bool,
    has_line: bool,
}

impl Sketch {
    pub(super) fn points(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [rows, cols] = self.shape;
        (0..=rows).flat_map(move |row| (0..=cols).map(move |col| [row, col]))
    }

    pub(super) fn arms(&self, point: [usize; 2]) -> u8 {
        let along = |axis: usize| {
            let cells = self.shape[axis];
            let line = &self.lines[1 - axis][point[1 - axis] * cells..][..cells];
            let has_line = |cell: usize| u8::from(line.get(cell) == Some(&true));
            has_line(point[axis].wrapping_sub(1)) * ARMS[axis][0] + has_line(point[axis]) * ARMS[axis][1]
        };
        along(0) + along(1)
    }

    fn is_outer(&self, point: [usize; 2], axis: usize) -> bool {
        point[axis] == 0 || point[axis] == self.shape[axis]
    }

    /// The pitch, in cells, of the coarsest lattice that holds the outer wall, what is joined to it, and what else
    /// lies on a line of that lattice. A solution runs between the walls and meets none, so it leaves a pitch of 2 or more.
    pub(super) fn pitch_of_walls(
        &self,
        has_post: impl Fn([usize; 2]) -> bool,
        budget: &mut Budget,
    ) -> Result<[usize; 2], Stop> {
        let (width, points) = (self.shape[1] + 1, (self.shape[0] + 1) * (self.shape[1] + 1));
        let (mut joined, mut figures) = (UnionFind::new(points)?, budget.filled(points, Figure::default())?);
        for (place, point) in self.points().enumerate() {
            budget.spend(4)?;
            for axis in (0..2).filter(|&axis| self.arms(point) & ARMS[axis][1] != 0) {
                joined.join(Place::at(place), Place::at(place + [width, 1][axis]));
            }
        }
        for (place, point) in self.points().enumerate() {
            budget.spend(8)?;
            let (arms, figure) = (self.arms(point), &mut figures[joined.leader(Place::at(place))]);
            for axis in (0..2).filter(|&axis| crosses(arms, axis) || has_post(point)) {
                figure.pitch[axis] = gcd(figure.pitch[axis], point[axis] as u32);
                figure.has_line |= arms != 0;
                figure.reaches_out[axis] |= self.is_outer(point, axis);
                figure.is_outer_wall |= self.is_outer(point, axis) && arms & [LEVEL, UPRIGHT][axis] != 0;
            }
        }
        let mut pitch = self.shape.map(|cells| cells as u32);
        for has_line in [true, false] {
            // A lone post may be a solution's mark in a gap, so it counts only along an axis that no line divides.
            let counts = [0, 1].map(|axis| u32::from(has_line || pitch[axis] as usize == self.shape[axis]));
            let mut before = [0; 2];
            while std::mem::replace(&mut before, pitch) != pitch {
                budget.spend(points)?;
                for figure in figures.iter().filter(|figure| figure.has_line == has_line) {
                    let is_on_a_line =
                        |axis: usize| !figure.reaches_out[axis] && figure.pitch[axis] % pitch[axis] == 0;
                    if figure.is_outer_wall || (0..2).any(is_on_a_line) {
                        pitch = [0, 1].map(|axis| gcd(pitch[axis], figure.pitch[axis] * counts[axis]));
                    }
                }
            }
        }
        Ok(pitch.map(|cells| cells as usize))
    }

    /// Whether the lines are curves that neither end nor meet, as the edges of thick walls are. A room with an
    /// island or two is not.
    pub(super) fn is_outlined(&self) -> bool {
        let (mut corners, mut has_notch) = (0, false);
        for point in self.points() {
            let (arms, outer) = (self.arms(point), [0, 1].map(|axis| self.is_outer(point, axis)));
            match arms.count_ones() {
                3.. => return false,
                1 if outer == [false; 2] => return false,
                _ if outer == [false; 2] => corners += usize::from(crosses(arms, 0) && crosses(arms, 1)),
                _ => has_notch |= (0..2).any(|axis| !outer[1 - axis] && arms & [UPRIGHT, LEVEL][axis] != 0),
            }
        }
        corners > if has_notch { 0 } else { 8 }
    }

    /// Whether most of some side of the outer wall is missing, so that it may be an inner line.
    pub(super) fn lacks_a_side(&self) -> bool {
        (0..2).any(|axis| {
            let (lines, cells) = (&self.lines[axis], self.shape[1 - axis]);
            let sides = [&lines[..cells], &lines[lines.len() - cells..]];
            sides.iter().any(|side| side.iter().filter(|&&has_line| !has_line).count() > (cells / 2).max(1))
        })
    }

    /// How many inner lines meet the outer wall.
    fn branches(&self) -> usize {
        let meets = |point, axis: usize| {
            self.is_outer(point, axis)
                && !self.is_outer(point, 1 - axis)
                && self.arms(point) & [UPRIGHT, LEVEL][axis] != 0
        };
        self.points().filter(|&point| (0..2).any(|axis| meets(point, axis))).count()
    }

    /// Whether the lines may be passages, between walls of the ground's colour. Those walls branch off the outer wall,
    /// so read as passages they are dead ends that lead in from gaps. `is_thick` tells that the lines are about as wide
    /// as what lies between them, and `has_margin` that there is ground all round, which could be the outer wall.
    pub(super) fn may_be_inverted(
        &self,
        is_thick: bool,
        has_margin: bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (cells, gaps) = (self.shape[0] * self.shape[1], self.gaps()?);
        let place = |(row, col): Spot| Place::at(row as usize * self.shape[1] + col as usize);
        let (mut joined, mut regions) = (UnionFind::new(cells)?, cells);
        for (before, after, has_line) in self.sides() {
            budget.spend(2)?;
            if !has_line && self.has(before) && self.has(after) {
                regions -= usize::from(joined.join(place(before), place(after)));
            }
        }
        let mut entered = collected(gaps.iter().map(|&gap| joined.leader(place(gap))))?;
        entered.sort_unstable();
        entered.dedup();
        Ok(match gaps.len() {
            _ if 2 * regions > cells && is_thick && has_margin => true,
            // The outer wall could be a dark margin, and the cells inside it a light wall with its entrances.
            0 if is_thick => self.branches() <= 2,
            0 => self.branches() == 2 && regions >= 2 && cells > 16,
            1 | 2 => is_thick && has_margin && entered.len() == gaps.len(),
            _ => 2 * entered.len() > gaps.len() || (is_thick && entered.len() > 1),
        })
    }

    /// Whether the outer wall is only a box, such as a plot's axes: it is closed, no line touches it, and the next
    /// lines inward are nearly closed too.
    pub(super) fn is_boxed_in(&self) -> bool {
        self.branches() == 0
            && (0..2).all(|axis| {
                let cells = self.shape[1 - axis];
                let drawn = self.lines[axis].chunks(cells).map(|line| line.iter().filter(|&&is| is).count());
                let mut drawn = drawn.filter(|&count| count > 0);
                [drawn.next(), drawn.next_back()] == [Some(cells); 2]
                    && [drawn.next(), drawn.next_back()]
                        .iter()
                        .all(|count| 3 * count.unwrap_or(0) >= 2 * cells)
            })
    }
}
