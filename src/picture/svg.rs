//! An SVG of plain shapes on its own background, with no script, style sheet or ids, so that it survives
//! notebook sanitisers and reads the same on any theme. Meaning is carried by lightness and shape, never by
//! hue alone.
//!
//! A cell is one unit. Regions are one stroke for each run of cells, which keeps large maps small.

use crate::direction::Direction;
use crate::maze::Cell;
use crate::{Maze, Path};

pub(super) const PAPER: &str = "#fbfaf6";
pub(super) const GREY: &str = "#989da5";
pub(super) const TINT: &str = "#f2cc7b";
const INK: &str = "#2d323b";
const RULE: &str = "#d9d7cf";
const ROUTE: &str = "#1f6fc0";
const START: &str = "#0b6b4f";
const DOOR: &str = "#b8400d";

const MARGIN: f64 = 8.0;
const LINE_HEIGHT: f64 = 18.0;
const LETTER_WIDTH: f64 = 6.5;
const NARROWEST_CAPTION: f64 = 340.0;

/// A line of the legend under the maze, with the colour that it explains.
pub(super) type Note = (Option<&'static str>, String);

pub(super) struct Drawing<'a> {
    maze: &'a Maze,
    /// Pixels a cell.
    scale: f64,
    floor: String,
    route: String,
}

impl<'a> Drawing<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let side = f64::from(maze.rows.max(maze.cols));
        let scale = if side > 768.0 {
            768.0 / side
        } else {
            (768.0 / side).floor().min((264.0 / side).round().clamp(26.0, 44.0))
        };
        Self { maze, scale, floor: String::new(), route: String::new() }
    }

    /// Colours the open cells that `chosen` accepts.
    pub fn shade(mut self, colour: &str, chosen: impl Fn(Cell) -> bool) -> Self {
        self.floor += &self.region(colour, |cell| self.maze.open.contains(cell) && chosen(cell));
        self
    }

    fn region(&self, colour: &str, chosen: impl Fn(Cell) -> bool) -> String {
        let mut strokes = String::new();
        for row in 0..self.maze.rows {
            let is_chosen = |col| col < self.maze.cols && chosen(row * self.maze.stride() + col);
            let (mut col, mut pen) = (0, None);
            while let Some(first) = (col..self.maze.cols).find(|&col| is_chosen(col)) {
                col = (first..).find(|&col| !is_chosen(col)).unwrap_or(first);
                strokes += &match pen.replace(col) {
                    None => format!("M{first} {row}.5h{}", col - first),
                    Some(pen) => format!("m{} 0h{}", first - pen, col - first),
                };
            }
        }
        format!(r#"<path d="{strokes}" stroke="{colour}" shape-rendering="crispEdges"/>"#)
    }

    pub fn path(mut self, path: &Path) -> Self {
        let directions: Vec<_> = path.directions().collect();
        let (x, y) = self.centre(self.maze.start);
        let mut line = format!("M{x} {y}");
        for run in directions.chunk_by(|a, b| a == b) {
            line += &format!("{}{}", ["v-", "h", "v", "h-"][run[0].index()], run.len());
        }
        // Every step is numbered on a short path, and some on a long one, whose shape they would hide.
        let numbers_every = match path.steps() {
            ..=100 if self.scale >= 18.0 => Some(1),
            ..=1000 if self.scale >= 22.0 => Some(5),
            _ => None,
        };
        let width = if numbers_every == Some(1) { 0.08 } else { (2.4 / self.scale).clamp(0.16, 0.55) };
        self.route = format!(
            r#"<path d="{line}" stroke="{ROUTE}" stroke-width="{width:.2}" stroke-linejoin="round"/>"#
        );
        self.route += &self.arrows(path, &directions, numbers_every);
        self.route += &numbers_every.map(|every| self.numbers(path, every)).unwrap_or_default();
        self
    }

    /// Arrowheads: between the numbers if there are any, otherwise spaced out and large enough to see.
    fn arrows(&self, path: &Path, directions: &[Direction], numbers_every: Option<usize>) -> String {
        let size = if numbers_every == Some(1) { 0.15 } else { (4.4 / self.scale).max(0.24) };
        let spacing =
            numbers_every.unwrap_or(((80.0 / self.scale) as usize).max(path.steps() / 120).min(path.steps()));
        let mut heads = String::new();
        for (&cell, direction) in path.cells.iter().zip(directions).skip(spacing / 2).step_by(spacing) {
            let ((x, y), (down, right)) = (self.centre(cell), direction.offset());
            let (dx, dy) = (right as f64, down as f64);
            let corner = |ahead: f64, aside: f64| {
                let (ahead, aside) = (0.5 + ahead * size, aside * size);
                format!("{:.2} {:.2}", x + dx * ahead + dy * aside, y + dy * ahead + dx * aside)
            };
            heads += &format!("M{} {} {}z", corner(1.0, 0.0), corner(-0.8, 1.15), corner(-0.8, -1.15));
        }
        if self.scale >= 12.0 {
            return format!(r#"<path d="{heads}" fill="{ROUTE}"/>"#);
        }
        format!(r#"<path d="{heads}" fill="{TINT}" stroke="{INK}" stroke-width="{:.2}"/>"#, 0.8 / self.scale)
    }

    fn numbers(&self, path: &Path, every: usize) -> String {
        let radius = if every == 1 { 0.32 } else { 0.43 };
        let (mut discs, mut labels) = (String::new(), String::new());
        for (step, &cell) in path.cells.iter().enumerate().take(path.steps()).step_by(every).skip(1) {
            let (x, y) = self.centre(cell);
            discs += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#);
            labels += &format!(r#"<text x="{:.0}" y="{:.0}">{step}</text>"#, x * 100.0, y * 100.0 + 14.0);
        }
        // Browsers lay out tiny font sizes badly, so text is set large and scaled down.
        format!(
            r#"<g fill="{PAPER}" stroke="{ROUTE}" stroke-width=".05">{discs}</g><g transform="scale(.01)" fill="{INK}" font-size="40" text-anchor="middle">{labels}</g>"#
        )
    }

    fn centre(&self, cell: Cell) -> (f64, f64) {
        let (row, col) = self.maze.position(cell);
        (col as f64 + 0.5, row as f64 + 0.5)
    }

    /// A round S and a square D, never too small to find.
    fn ends(&self) -> String {
        let size = (0.36f64).max(7.5 / self.scale) / 40.0;
        let shapes = [
            (self.maze.start, 'S', format!(r#"<circle r="42" fill="{START}""#)),
            (
                self.maze.door,
                'D',
                format!(r#"<rect x="-39" y="-39" width="78" height="78" rx="8" fill="{DOOR}""#),
            ),
        ];
        let marker = |(cell, letter, shape)| {
            let (x, y) = self.centre(cell);
            format!(
                r##"<g transform="translate({x} {y})scale({size:.4})">{shape} stroke="#fff" stroke-width="5"/><text y="20" fill="#fff" font-size="56" font-weight="bold" text-anchor="middle">{letter}</text></g>"##
            )
        };
        shapes.map(marker).concat()
    }

    fn rules(&self) -> String {
        let (rows, cols) = self.maze.shape();
        let across = (1..rows).map(|row| format!("M0 {row}h{cols}"));
        let down = (1..cols).map(|col| format!("M{col} 0v{rows}"));
        let lines: String = if self.scale >= 10.0 { across.chain(down).collect() } else { String::new() };
        format!(r#"<path d="{lines}" stroke="{RULE}" stroke-width="{:.3}"/>"#, 1.0 / self.scale)
    }

    pub fn finish(self, notes: &[Note]) -> String {
        let ((rows, cols), scale) = (self.maze.shape(), self.scale);
        let (maze_width, maze_height) = ((cols as f64 * scale).ceil(), (rows as f64 * scale).ceil());
        let inner_width = if notes.is_empty() { maze_width } else { maze_width.max(NARROWEST_CAPTION) };
        let (legend, legend_height) = legend(notes, inner_width, maze_height + MARGIN);
        let (width, height) = (inner_width + 2.0 * MARGIN, maze_height + legend_height + 2.0 * MARGIN);
        let left = ((width - maze_width) / 2.0).floor();
        [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img"><title>A maze of {rows} by {cols} cells</title><rect width="{width}" height="{height}" rx="4" fill="{PAPER}"/>"#
            ),
            format!(r#"<g transform="translate({left} {MARGIN})scale({scale})" fill="none">{}"#, self.floor),
            self.rules(),
            self.region(INK, |cell| !self.maze.open.contains(cell)),
            format!(r#"<rect width="{cols}" height="{rows}" stroke="{INK}" stroke-width="{:.3}"/>"#, 1.5 / scale),
            format!(r#"{}{}</g><g font-size="13" fill="{INK}">{legend}</g></svg>"#, self.route, self.ends()),
        ]
        .concat()
    }
}

/// The notes, wrapped to `width`, and their height.
fn legend(notes: &[Note], width: f64, top: f64) -> (String, f64) {
    let (mut shapes, mut y) = (String::new(), top + 2.0);
    for (colour, text) in notes {
        let mut x = MARGIN;
        if let Some(colour) = colour {
            let y = y + 7.0;
            shapes +=
                &format!(r#"<rect x="{x}" y="{y}" width="12" height="12" fill="{colour}" stroke="{INK}"/>"#);
            x += 18.0;
        }
        for line in wrap(text, ((width + MARGIN - x) / LETTER_WIDTH) as usize) {
            y += LINE_HEIGHT;
            let line = line.replace('&', "&amp;").replace('<', "&lt;");
            shapes += &format!(r#"<text x="{x}" y="{y}">{line}</text>"#);
        }
    }
    (shapes, if notes.is_empty() { 0.0 } else { y - top + 2.0 })
}

fn wrap(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < letters => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
