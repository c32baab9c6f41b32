//! A drawing in characters: posts and dashes, box-drawing characters, or underscores and bars.

use num_integer::gcd;

use super::doubts::{OUTLINES, SOLUTION};
use super::page::{Page, arms, box_arms};
use super::{ARMS, LEVEL, Sketch, UPRIGHT, crosses};
use crate::base::Budget;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, collected};
use crate::input::decode::whole_text;

pub(super) const POSTS: &str = "+oO*.:#·•";

pub fn read_drawn_text(bytes: &[u8], budget: &mut Budget) -> Result<Sketch, ReadError> {
    let page = Page::new(&whole_text(bytes)?, budget)?;
    let post = post(&page);
    let spacings = [Spacing::new(&page, 0, post)?, Spacing::new(&page, 1, post)?];
    Lattice { page, post, spacings }.sketch(budget)
}

/// The character that stands where lines meet. A solution can touch a box-drawing character, so beside one of those
/// only the top left corner counts.
fn post(page: &Page) -> char {
    let joins_line = |index: usize, [row, col]: [usize; 2]| {
        let beside = [col.wrapping_sub(1), col + 1].map(|col| page.at([row, col]));
        beside.into_iter().any(|other| arms(other) == LEVEL && (index == 0 || box_arms(other).is_none()))
    };
    let mut posts = page
        .characters()
        .enumerate()
        .filter(|&(index, (place, own))| POSTS.contains(own) && joins_line(index, place));
    posts.next().filter(|_| !page.has_underscores).map_or('+', |entry| entry.1.1)
}

/// The characters that show where a line of the lattice crosses an axis: a post, a line's end, or such a line.
fn crossings(page: &Page, axis: usize, post: char) -> impl Iterator<Item = [usize; 2]> + Clone {
    page.characters().filter(move |&(_, own)| own == post || crosses(arms(own), axis)).map(|entry| entry.0)
}

/// Along one axis, where the lattice's first line is, how far apart its lines are, and how many cells it has.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub first: usize,
    pub pitch: usize,
    pub cells: usize,
}

impl Spacing {
    fn new(page: &Page, axis: usize, post: char) -> Result<Self, ReadError> {
        let places = crossings(page, axis, post);
        let along = places.clone().map(|place| place[axis]);
        let (first, last) = (along.clone().min().unwrap_or(0), along.clone().max().unwrap_or(0));
        let pitch = along.fold(0, |pitch, place| gcd(pitch, place - first));
        if pitch == 0 {
            let message = "the text has no lines round its cells, such as +--+ and |; for a grid of characters, use Maze or Maze.from_text";
            return Err(InputError(message.into()).into());
        }
        // Only box-drawing characters can show lines with no room between them.
        let is_boxed = |place: &[usize; 2]| box_arms(page.at(*place)).is_some();
        if pitch == 1 && !places.clone().all(|place| is_boxed(&place)) {
            let mut counts = collected((first..=last).map(|_| 0usize))?;
            places.clone().for_each(|place| counts[place[axis] - first] += 1);
            let is_crowded = |index: usize| {
                counts.get(index.wrapping_sub(1)) > Some(&0) || counts.get(index + 1) > Some(&0)
            };
            let odd =
                places.min_by_key(|place| (!is_crowded(place[axis] - first), counts[place[axis] - first]));
            return out_of_line(page, odd.unwrap_or_default());
        }
        Ok(Self { first, pitch, cells: (last - first) / pitch })
    }
}

fn out_of_line<T>(page: &Page, place: [usize; 2]) -> Result<T, ReadError> {
    page.fault(place, &format!("is out of line with the walls; {SOLUTION}"))
}

pub(super) struct Lattice {
    pub page: Page,
    pub post: char,
    pub spacings: [Spacing; 2],
}

impl Lattice {
    /// Where a point of the lattice is on the page.
    fn place(&self, point: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| self.spacings[axis].first + point[axis] * self.spacings[axis].pitch)
    }

    fn sketch(&self, budget: &mut Budget) -> Result<Sketch, ReadError> {
        let Self { page, spacings, .. } = self;
        let mut sketch = Sketch::new(spacings.map(|spacing| spacing.cells))?;
        // A short text can have a vast lattice, if its last line is long and the others are not.
        if page.height() * spacings[1].cells * spacings[1].pitch
            > 64 * (page.characters().count() + (1 << 14))
        {
            return Err(InputError("the text is nearly all blank, so it is no drawing".into()).into());
        }
        sketch.signs = self.read_marks(budget)?;
        for axis in 0..2 {
            let (own, other) = (spacings[axis], spacings[1 - axis]);
            for (line, cell) in
                (0..=own.cells).flat_map(|line| (0..other.cells).map(move |cell| (line, cell)))
            {
                budget.spend(other.pitch)?;
                let from = self.place(if axis == 0 { [line, cell] } else { [cell, line] });
                sketch.lines[axis].try_push(self.has_line(from, 1 - axis, other.pitch)?)?;
            }
        }
        self.check(&sketch, budget).map(|()| sketch)
    }

    /// Whether a line runs along an axis, from one point of the lattice to the next.
    fn has_line(&self, from: [usize; 2], axis: usize, pitch: usize) -> Result<bool, ReadError> {
        let place = |offset: usize| [0, 1].map(|own| from[own] + if own == axis { offset } else { 0 });
        let arms_at = |offset| arms(self.page.at(place(offset)));
        if pitch == 1 {
            return Ok(arms_at(0) & ARMS[axis][1] != 0 && arms_at(1) & ARMS[axis][0] != 0);
        }
        let has_line = arms_at(1) != 0;
        if let Some(offset) = (2..pitch).find(|&offset| (arms_at(offset) != 0) != has_line) {
            return self.page.fault(place(offset), &format!("leaves a line only partly drawn; {SOLUTION}"));
        }
        // A bar that is typed in the wrong column would otherwise make a finer lattice.
        let is_loose = |offset| self.page.at(place(offset)) == ' ' || arms_at(offset) == LEVEL;
        if has_line && axis == 0 && is_loose(0) && is_loose(pitch) {
            return self.page.fault(place(1), &format!("meets no post; {SOLUTION}"));
        }
        Ok(has_line)
    }

    /// Refuses a lattice that is finer or coarser than the maze's own.
    fn check(&self, sketch: &Sketch, budget: &mut Budget) -> Result<(), ReadError> {
        let has_post = |point| self.page.at(self.place(point)) == self.post;
        let has_all_posts = sketch.points().all(has_post);
        let needed = if has_all_posts { [1; 2] } else { sketch.pitch_of_walls(has_post, budget)? };
        for (axis, Spacing { first, pitch, .. }) in self.spacings.into_iter().enumerate() {
            let is_stray = |place: &[usize; 2]| !(place[axis] - first).is_multiple_of(pitch * needed[axis]);
            if let Some(place) = crossings(&self.page, axis, self.post).find(is_stray) {
                return out_of_line(&self.page, place);
            }
        }
        let is_loose = |&point: &[usize; 2]| {
            let own = arms(self.page.at(self.place(point)));
            sketch.arms(point) == 0 && (own.count_ones() == 1 || [LEVEL, UPRIGHT].contains(&own))
        };
        if let Some(point) = sketch.points().find(is_loose) {
            return self.page.fault(self.place(point), &format!("is joined to no wall; {SOLUTION}"));
        }
        // A character is about twice as high as it is wide. A few cells of another shape may each be several.
        let ([rows, cols], few) = (self.spacings, if has_all_posts { 1 } else { 3 });
        if (rows.cells <= few && rows.pitch >= cols.pitch.max(3))
            || (cols.cells <= few && cols.pitch > 3 * rows.pitch)
        {
            let message = "the drawing has too few lines to show where its cells are; put a + at every corner of a cell";
            return Err(InputError(message.into()).into());
        }
        if sketch.is_outlined() { Err(InputError(OUTLINES.into()).into()) } else { Ok(()) }
    }
}
