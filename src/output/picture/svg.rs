//! An SVG of plain shapes on its own background, with no script, style sheet or ids, so that it survives
//! notebook sanitisers and reads the same on any theme.
//!
//! A cell is one unit. Regions are one stroke for each run of cells, which keeps large maps small.

use super::legend::{FONT_SIZE, MARGIN, Note, legend};
use super::markers::Canvas;
use super::palette::{INK, PAPER, RULE};
use crate::maze::{Cell, Maze};

const NARROWEST_CAPTION: f64 = 340.0;

pub(super) struct Drawing<'a> {
    maze: &'a Maze,
    canvas: Canvas<'a>,
    shading: String,
    route: String,
    used_ends: Option<[Cell; 2]>,
    scale: Vec<(&'static str, String)>,
}

impl<'a> Drawing<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let side = f64::from(maze.floor.rows.max(maze.floor.cols));
        let scale = if side > 768.0 {
            768.0 / side
        } else {
            (768.0 / side).floor().min((264.0 / side).round().clamp(26.0, 44.0))
        };
        Self {
            maze,
            canvas: Canvas { floor: &maze.floor, scale },
            shading: String::new(),
            route: String::new(),
            used_ends: None,
            scale: Vec::new(),
        }
    }

    /// Colours the open cells that `chosen` accepts.
    pub fn shade(mut self, colour: &str, chosen: impl Fn(Cell) -> bool) -> Self {
        self.shading += &self.region(colour, |cell| self.maze.floor.is_open(cell) && chosen(cell));
        self
    }

    fn region(&self, colour: &str, chosen: impl Fn(Cell) -> bool) -> String {
        let mut strokes = String::new();
        for row in 0..self.maze.floor.rows {
            let is_chosen =
                |col| col < self.maze.floor.cols && chosen(Cell(row * self.maze.floor.stride() + col));
            let (mut col, mut pen) = (0, None);
            while let Some(first) = (col..self.maze.floor.cols).find(|&col| is_chosen(col)) {
                col = (first..).find(|&col| !is_chosen(col)).unwrap_or(first);
                strokes += &match pen.replace(col) {
                    None => format!("M{first} {row}.5h{}", col - first),
                    Some(pen) => format!("m{} 0h{}", first - pen, col - first),
                };
            }
        }
        format!(r#"<path d="{strokes}" stroke="{colour}" shape-rendering="crispEdges"/>"#)
    }

    pub fn path(mut self, cells: &[Cell]) -> Self {
        (self.route, self.used_ends) = (self.canvas.route(cells), Some([cells[0], cells[cells.len() - 1]]));
        self
    }

    /// A row of colours under the notes, each with a label.
    pub fn scale(self, scale: Vec<(&'static str, String)>) -> Self {
        Self { scale, ..self }
    }

    fn grid_lines(&self) -> String {
        let (rows, cols) = self.maze.shape();
        let across = (1..rows).map(|row| format!("M0 {row}h{cols}"));
        let down = (1..cols).map(|col| format!("M{col} 0v{rows}"));
        let lines: String =
            if self.canvas.scale >= 10.0 { across.chain(down).collect() } else { String::new() };
        format!(r#"<path d="{lines}" stroke="{RULE}" stroke-width="{:.3}"/>"#, 1.0 / self.canvas.scale)
    }

    pub fn finish(self, notes: &[Note]) -> String {
        let ((rows, cols), scale) = (self.maze.shape(), self.canvas.scale);
        let (maze_width, maze_height) = ((cols as f64 * scale).ceil(), (rows as f64 * scale).ceil());
        let inner_width = if notes.is_empty() { maze_width } else { maze_width.max(NARROWEST_CAPTION) };
        let (legend, legend_height) = legend(notes, &self.scale, inner_width, maze_height + MARGIN);
        let (width, height) = (inner_width + 2.0 * MARGIN, maze_height + legend_height + 2.0 * MARGIN);
        let rules = self.maze.rules();
        let left = ((width - maze_width) / 2.0).floor();
        [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img"><title>A maze of {rows} by {cols} cells</title><rect width="{width}" height="{height}" rx="4" fill="{PAPER}"/>"#
            ),
            format!(r#"<g transform="translate({left} {MARGIN})scale({scale})" fill="none">{}"#, self.shading),
            self.grid_lines(),
            self.region(INK, |cell| !self.maze.floor.is_open(cell)),
            format!(r#"<rect width="{cols}" height="{rows}" stroke="{INK}" stroke-width="{:.3}"/>"#, 1.5 / scale),
            self.canvas.barriers(&rules),
            self.route,
            self.canvas.waypoints(&rules),
            self.canvas.ends(&rules, self.used_ends),
            format!(r#"</g><g font-size="{FONT_SIZE}" fill="{INK}">{legend}</g></svg>"#),
        ]
        .concat()
    }
}
