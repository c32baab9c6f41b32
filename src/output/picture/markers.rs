//! What the rules put on a picture: ends, checkpoints, cells of `at`, cells to visit and thin walls.

use super::legend::Note;
use super::palette::{DOOR, INK, PAPER, START, WAYPOINT};
use crate::maze::{Cell, Cells, Direction, Floor, Rules};

/// For rows and for columns, the first that is shown and the first after those. It lies within its maze.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Crop(pub [[u32; 2]; 2]);

/// What a picture shows.
#[derive(Clone, Copy)]
pub struct View {
    pub crop: Option<Crop>,
    /// The sentences under the picture.
    pub caption: bool,
    /// What the colours mean.
    pub legend: bool,
    /// The numbers along a path.
    pub step_numbers: bool,
    /// Whether the ends and the waypoints are numbered from 1, as a puzzle prints them.
    pub clues: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { crop: None, caption: true, legend: true, step_numbers: true, clues: false }
    }
}

/// A floor at some size. A cell is one unit.
#[derive(Clone, Copy)]
pub(super) struct Canvas<'a> {
    pub floor: &'a Floor,
    /// Pixels a cell.
    pub scale: f64,
    pub crop: Crop,
    pub view: View,
}

// Shapes about 80 units across, without their closing bracket.
const ROUND: &str = r#"<circle r="42""#;
const SQUARE: &str = r#"<rect x="-39" y="-39" width="78" height="78" rx="8""#;
const DIAMOND: &str = r#"<path d="M0-48 48 0 0 48-48 0z""#;
const TAG: &str = r#"<rect x="-46" y="-32" width="92" height="64" rx="6""#;

impl Canvas<'_> {
    pub fn centre(self, cell: Cell) -> (f64, f64) {
        let (row, col) = self.floor.position(cell);
        (col as f64 + 0.5, row as f64 + 0.5)
    }

    pub fn shows(self, cell: Cell) -> bool {
        let place: [usize; 2] = self.floor.position(cell).into();
        place
            .into_iter()
            .zip(self.crop.0)
            .all(|(place, [first, stop])| (first..stop).contains(&(place as u32)))
    }

    /// Whether so many markers of one kind would hide each other, or make a large file.
    fn is_crowd(self, cells: impl Iterator<Item = Cell>) -> bool {
        cells.filter(|&cell| self.shows(cell)).count() > if self.scale < 8.0 { 64 } else { 600 }
    }

    /// The kinds of cell that are too many to mark one by one, and are shaded instead. Each has its cells,
    /// ascending, and its line of the legend.
    pub fn crowds(self, rules: &Rules) -> Vec<(Vec<Cell>, Note)> {
        let kinds = [
            (rules.waypoints().map(|(_, cell)| cell).collect(), WAYPOINT, "cells to visit"),
            (rules.door.listed().to_vec(), DOOR, "doors"),
            (rules.start.listed().to_vec(), START, "starts"),
        ];
        let crowds = kinds.into_iter().filter(|kind| self.is_crowd(kind.0.iter().copied()));
        let sorted = |(mut cells, colour, name): (Vec<Cell>, _, &str)| {
            cells.sort_unstable();
            (cells, (Some(colour), name.to_owned()))
        };
        crowds.map(sorted).collect()
    }

    /// A shape with a label, never too small to find.
    fn marker(self, cell: Cell, shape: &str, [fill, edge, ink]: [&str; 3], label: &str) -> String {
        if !self.shows(cell) {
            return String::new();
        }
        let ((x, y), size) = (self.centre(cell), (0.36f64).max(7.5 / self.scale) / 40.0);
        let font = [56, 56, 46, 38, 30][label.len().min(4)] * if shape == DIAMOND { 7 } else { 8 } / 8;
        format!(
            r#"<g transform="translate({x} {y})scale({size:.4})">{shape} fill="{fill}" stroke="{edge}" stroke-width="{}"/><text y="{}" fill="{ink}" font-size="{font}" font-weight="bold" text-anchor="middle">{label}</text></g>"#,
            if fill == PAPER { 7 } else { 5 },
            font * 5 / 14
        )
    }

    /// The waypoints and then the ends. `path` has the ends that a path uses, and its steps.
    pub fn markers(self, rules: &Rules, path: Option<([Cell; 2], usize)>) -> String {
        let ends = [0, 1].map(|end| path.map(|path| path.0[end]).or([&rules.start, &rules.door][end].sole()));
        let steps =
            path.map(|path| path.1).or((rules.visit == Cells::All).then(|| self.floor.open.len() - 1));
        let is_crowd = self.is_crowd(rules.waypoints().map(|(_, cell)| cell));
        let mut clues = if self.view.clues && !is_crowd { clues(rules, ends, steps) } else { Vec::new() };
        clues.sort_by_key(|clue| clue.0);
        clues.dedup_by_key(|clue| clue.0);
        let is_clue = |cell| clues.binary_search_by_key(&cell, |clue| clue.0).is_ok();
        // Zip prints white on black, and Numbrix bare numbers.
        let colours = if is_numbrix(rules) { [PAPER, PAPER, INK] } else { solid(INK) };
        let numbered =
            clues.iter().map(|(cell, number)| self.marker(*cell, ROUND, colours, &number.to_string()));
        let waypoints = if is_crowd { String::new() } else { self.waypoints(rules, is_clue) };
        waypoints + &self.ends(rules, path.map(|path| path.0), is_clue) + &numbered.collect::<String>()
    }

    /// A round S and a square D. Beside a path, those that it does not use are hollow.
    fn ends(self, rules: &Rules, used: Option<[Cell; 2]>, is_clue: impl Fn(Cell) -> bool) -> String {
        let kinds = [(&rules.start, ROUND, START, "S"), (&rules.door, SQUARE, DOOR, "D")];
        let (mut spare, mut taken) = (String::new(), String::new());
        for (end, (cells, shape, colour, letter)) in
            kinds.into_iter().enumerate().take(2 - usize::from(rules.loop_start().is_some()))
        {
            let own = used.map(|used| used[end]);
            let cells = if self.is_crowd(cells.listed().iter().copied()) { &[] } else { cells.listed() };
            for &cell in cells.iter().filter(|&&cell| Some(cell) != own && !is_clue(cell)) {
                spare += &self.marker(
                    cell,
                    shape,
                    if used.is_some() { hollow(colour) } else { solid(colour) },
                    letter,
                );
            }
            taken.extend(
                own.filter(|&cell| !is_clue(cell))
                    .map(|cell| self.marker(cell, shape, solid(colour), letter)),
            );
        }
        spare + &taken
    }

    /// A numbered diamond for each checkpoint from 1, a tag with its step for each cell of `at`, and a ring for each
    /// cell to visit.
    fn waypoints(self, rules: &Rules, is_clue: impl Fn(Cell) -> bool) -> String {
        let (radius, width) = ((0.42f64).max(5.0 / self.scale), (0.09f64).max(2.0 / self.scale));
        let rings = rules.visit.listed().iter().filter(|&&cell| self.shows(cell)).map(|&cell| {
            let (x, y) = self.centre(cell);
            format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" stroke="{WAYPOINT}" stroke-width="{width:.2}"/>"#
            )
        });
        let via =
            rules.via.iter().zip(1..).map(|(&cell, number)| (cell, DIAMOND, solid(WAYPOINT), Some(number)));
        // Among clues, a step would be taken for one more.
        let at = rules
            .at
            .iter()
            .map(|&(step, cell)| (cell, TAG, hollow(WAYPOINT), (!self.view.clues).then_some(step)));
        let numbered = via.chain(at).filter(|marker| !is_clue(marker.0));
        rings
            .chain(numbered.map(|(cell, shape, colours, number)| {
                self.marker(cell, shape, colours, &number.map_or(String::new(), |number| number.to_string()))
            }))
            .collect()
    }

    /// Barriers that meet end to end are one stroke.
    pub fn barriers(self, rules: &Rules) -> String {
        let shown = rules.barriers.iter().filter(|&&(first, second)| self.shows(first) || self.shows(second));
        let place = |&(first, second): &(Cell, Cell)| {
            let (row, col) = self.floor.position(second);
            if first.direction_to(second) == Direction::RIGHT {
                ('v', col as i64, row as i64)
            } else {
                ('h', row as i64, col as i64)
            }
        };
        let (mut places, mut lines, mut pen): (Vec<_>, _, _) =
            (shown.map(place).collect(), String::new(), [0, 0]);
        places.sort_unstable();
        for run in places.chunk_by(|one, other| (one.0, one.1, one.2 + 1) == *other) {
            let (way, line, first) = run[0];
            let point = |along| if way == 'v' { [line, along] } else { [along, line] };
            lines += &format!("m{} {}{way}{}", point(first)[0] - pen[0], point(first)[1] - pen[1], run.len());
            pen = point(first + run.len() as i64);
        }
        let width = (1.5 / self.scale).clamp(0.14, 0.5);
        match lines.is_empty() {
            true => lines,
            false => format!(
                r#"<path d="{lines}" stroke="{INK}" stroke-width="{width:.2}" stroke-linecap="square"/>"#
            ),
        }
    }
}

/// A marker's fill, edge and ink.
fn solid(colour: &str) -> [&str; 3] {
    [colour, "#fff", "#fff"]
}

fn hollow(colour: &str) -> [&str; 3] {
    [PAPER, colour, colour]
}

/// Beside `via`, the cells of `at` are the moves that have been played.
fn is_numbrix(rules: &Rules) -> bool {
    rules.via.is_empty() && !rules.at.is_empty()
}

/// In Numbrix, a clue is its step plus one. Otherwise the start, `via` and the door count up, as in Zip.
fn clues(rules: &Rules, [start, door]: [Option<Cell>; 2], steps: Option<usize>) -> Vec<(Cell, u64)> {
    let door = door.filter(|_| rules.loop_start().is_none());
    if !is_numbrix(rules) {
        // A free end is no clue, wherever a path has put it.
        let [start, door] = [start.and(rules.start.sole()), door.and(rules.door.sole())];
        let mut cells: Vec<_> = start.into_iter().chain(rules.via.iter().copied()).chain(door).collect();
        cells.dedup();
        return cells.into_iter().zip(1..).collect();
    }
    let ends = [start.zip(Some(0)), door.zip(steps.map(|steps| steps as u64))].into_iter().flatten();
    rules
        .at
        .iter()
        .map(|&(step, cell)| (cell, step))
        .chain(ends)
        .map(|(cell, step)| (cell, step + 1))
        .collect()
}
