//! One-way steps on a picture.

use super::legend::Note;
use super::markers::Canvas;
use super::palette::ARROW;
use crate::maze::{Cell, Direction, Rules};

/// The most that one arrow takes of a file.
pub(super) const ARROW_BYTES: usize = 40;
/// In pixels a cell. Smaller arrows would show no direction.
const SMALLEST_SCALE: f64 = 8.0;

impl Canvas<'_> {
    /// The one-way steps that lead into a cell of the picture.
    fn shown_steps(self, rules: &Rules) -> impl Iterator<Item = (Cell, Cell)> {
        rules.one_way.iter().copied().filter(move |&(_, to)| self.shows(to))
    }

    /// The only way out of a cell, if one-way steps bar several others.
    fn sole_exit(self, rules: &Rules, cell: Cell) -> Option<Direction> {
        let neighbours = Direction::ALL
            .into_iter()
            .map(|way| self.floor.beside(cell, way))
            .filter(|&next| self.floor.is_open(next));
        let (barred, exits): (Vec<_>, Vec<_>) = neighbours.partition(|&next| rules.is_wrong_way(cell, next));
        (barred.len() > 1 && exits.len() == 1).then(|| cell.direction_to(exits[0]))
    }

    /// A small arrowhead between the cells of each one-way step, or a large one on a cell with one way out.
    pub fn one_way(self, rules: &Rules) -> String {
        let mut heads = Vec::new();
        for (from, to) in self.shown_steps(rules).filter(|_| self.scale >= SMALLEST_SCALE) {
            // In twentieths of a cell.
            let [from_xy, to_xy] =
                [from, to].map(|cell| <[f64; 2]>::from(self.centre(cell)).map(|x| (20.0 * x) as i64));
            heads.push(match self.sole_exit(rules, to) {
                Some(way) => (to_xy, way.index(), 7),
                None => {
                    ([0, 1].map(|axis| from_xy[axis].midpoint(to_xy[axis])), from.direction_to(to).index(), 5)
                }
            });
        }
        heads.sort_unstable();
        heads.dedup();
        let outline = |([x, y], way, size): ([i64; 2], usize, i64)| {
            let (down, right) = Direction::nth(way).offset();
            let [ahead, aside] = [size - 2, size].map(|size| [right * size, down * size]);
            let (tip, base) = ([x + ahead[0], y + ahead[1]], [x - ahead[0], y - ahead[1]]);
            let corner = |side: i64| format!("{} {}", base[0] + side * aside[1], base[1] - side * aside[0]);
            format!("M{} {} {} {}z", tip[0], tip[1], corner(1), corner(-1))
        };
        match heads.is_empty() {
            true => String::new(),
            false => {
                let outlines: String = heads.into_iter().map(outline).collect();
                format!(r#"<path transform="scale(.05)" d="{outlines}" fill="{ARROW}"/>"#)
            }
        }
    }

    /// What to say instead, where they are too small to draw.
    pub fn note_of_one_way(self, rules: &Rules) -> Option<Note> {
        (self.scale < SMALLEST_SCALE && self.shown_steps(rules).next().is_some())
            .then(|| (None, "One-way steps are too small to show; rows= and cols= zoom in.".into()))
    }
}
