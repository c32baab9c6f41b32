//! A case within the judge's limits, as letters that are cheap to copy and to edit.

use crate::base::Budget;
use crate::base::error::ReadError;
use crate::input::read_grid;
use crate::maze::Maze;
use crate::teaching::cases::JUDGE_SIDES;

const SIDE: usize = *JUDGE_SIDES.end();

/// A case is heavy if it has so many walks. Below that, even a search in Python that prunes nothing takes only
/// a few hundredths of a second.
pub(super) const HEAVY_WALKS: usize = 10_000;

/// `(row, col)`. It may lie outside the maze.
pub(super) type Place = (i32, i32);

/// Up, right, down and left.
pub(super) const MOVES: [Place; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// How the lines of a judge file end.
#[derive(Clone, Copy, PartialEq)]
pub enum LineEnd {
    Plain,
    Space,
    CrLf,
}

impl LineEnd {
    fn text(self) -> &'static str {
        ["\n", " \n", "\r\n"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Case {
    pub(super) rows: i32,
    pub(super) cols: i32,
    /// With walls beyond the maze.
    letters: [[u8; SIDE]; SIDE],
    pub t: u64,
}

impl Case {
    pub(super) fn new(rows: i32, cols: i32, t: u64, mut letter: impl FnMut(Place) -> u8) -> Self {
        let blank = Self { rows, cols, letters: [[b'X'; SIDE]; SIDE], t };
        blank.places().fold(blank, |case, place| case.with(place, letter(place)))
    }

    /// `grid` has a line for each row.
    pub(super) fn from_text(grid: &str, t: u64) -> Self {
        let rows: Vec<_> = grid.lines().map(str::as_bytes).collect();
        Self::new(rows.len() as i32, rows[0].len() as i32, t, |(row, col)| rows[row as usize][col as usize])
    }

    pub(super) fn with(mut self, (row, col): Place, letter: u8) -> Self {
        self.letters[row as usize][col as usize] = letter;
        self
    }

    pub(super) fn with_t(self, t: u64) -> Self {
        Self { t, ..self }
    }

    /// Upside down if the lowest bit of `flips` is set, and right to left if the next is.
    pub(super) fn mirrored(self, flips: usize) -> Self {
        let flip = |bit: usize, place, size| if flips & bit == 0 { place } else { size - 1 - place };
        Self::new(self.rows, self.cols, self.t, |(row, col)| {
            self.letter((flip(1, row, self.rows), flip(2, col, self.cols)))
        })
    }

    /// All eight ways to turn and mirror it.
    pub(super) fn images(self) -> impl Iterator<Item = Self> {
        let transposed = Self::new(self.cols, self.rows, self.t, |(row, col)| self.letter((col, row)));
        [self, transposed].into_iter().flat_map(|case| (0..4).map(move |flips| case.mirrored(flips)))
    }

    /// With walls added below it or to its right.
    pub(super) fn squared(self) -> Self {
        Self { rows: self.side(), cols: self.side(), ..self }
    }

    /// With two more rows and columns of wall, if the judge's limits leave room, and so many of them before the maze.
    pub(super) fn padded(self, (above, left): Place) -> Option<Self> {
        (self.side() + 2 <= SIDE as i32).then(|| {
            Self::new(self.rows + 2, self.cols + 2, self.t, |(row, col)| {
                self.letter((row - above, col - left))
            })
        })
    }

    /// The longer one.
    pub(super) fn side(&self) -> i32 {
        self.rows.max(self.cols)
    }

    /// In reading order.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let cols = self.cols;
        (0..self.rows * cols).map(move |index| (index / cols, index % cols))
    }

    pub(super) fn contains(&self, (row, col): Place) -> bool {
        (0..self.rows).contains(&row) && (0..self.cols).contains(&col)
    }

    /// Outside the maze, a wall.
    pub(super) fn letter(&self, place: Place) -> u8 {
        if self.contains(place) { self.letters[place.0 as usize][place.1 as usize] } else { b'X' }
    }

    pub(super) fn find(&self, letter: u8) -> Option<Place> {
        self.places().find(|&place| self.letter(place) == letter)
    }

    pub(super) fn cells(&self) -> i32 {
        self.rows * self.cols
    }

    /// How many cells are not walls.
    pub(super) fn open(&self) -> usize {
        self.letters.as_flattened().iter().filter(|&&letter| letter != b'X').count()
    }

    /// What shrinking lessens. A wall counts as simpler than floor, since it leaves less to follow by hand.
    pub(super) fn size(&self) -> (i32, usize, u64) {
        (self.cells(), self.open(), self.t)
    }

    /// The nodes of a search that prunes nothing and stops at neither `t` nor the door, up to `HEAVY_WALKS`.
    pub(super) fn walks(&self) -> usize {
        // A bit for each cell, in rows of 8, so that no step sideways wraps into another row.
        let bit = |(row, col): Place| 1u64 << (8 * row + col);
        let open: u64 = self.places().filter(|&place| self.letter(place) != b'X').map(bit).sum();
        let (mut pending, mut walks) = (Vec::from_iter(self.find(b'S').map(|start| (bit(start), open))), 0);
        while let Some((head, free)) = pending.pop().filter(|_| walks < HEAVY_WALKS) {
            walks += 1;
            let around = [head >> 8, head << 1, head << 8, head >> 1];
            pending
                .extend(around.into_iter().filter(|next| next & free != 0).map(|next| (next, free ^ head)));
        }
        walks
    }

    /// A string for each row.
    pub fn grid(&self) -> Vec<String> {
        let row = |row| (0..self.cols).map(|col| char::from(self.letter((row, col)))).collect();
        (0..self.rows).map(row).collect()
    }

    pub fn maze(&self, budget: &mut Budget) -> Result<Maze, ReadError> {
        read_grid(&self.grid().join("\n"), budget)
    }
}

/// Smallest first, and without repeats. Among equals, those with S and D nearest the top left come first.
pub(super) fn sorted(cases: impl IntoIterator<Item = Case>) -> Vec<Case> {
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_cached_key(|case| (case.size(), case.rows, case.find(b'S'), case.find(b'D'), case.letters));
    cases.dedup();
    cases
}

pub fn judge_file(cases: &[Case], line_end: LineEnd) -> String {
    let text = |case: &Case| format!("{} {} {}\n{}\n", case.rows, case.cols, case.t, case.grid().join("\n"));
    (cases.iter().map(text).collect::<String>() + "0 0 0\n").replace('\n', line_end.text())
}
