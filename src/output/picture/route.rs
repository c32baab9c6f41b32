//! A path as a line, with arrows and step numbers where they fit.

use super::markers::Canvas;
use super::palette::{INK, PAPER, ROUTE, TINT};
use crate::maze::{Cell, Direction};

impl Canvas<'_> {
    pub(super) fn route(self, cells: &[Cell]) -> String {
        let directions: Vec<_> = cells.windows(2).map(|pair| pair[0].direction_to(pair[1])).collect();
        let (x, y) = self.centre(cells[0]);
        let mut line = format!("M{x} {y}");
        for run in directions.chunk_by(|a, b| a == b) {
            line += &format!("{}{}", ["v-", "h", "v", "h-"][run[0].index()], run.len());
        }
        // Every step is numbered on a short path, and some on a long one, whose shape they would hide.
        let numbers_every = match directions.len() {
            ..=100 if self.scale >= 18.0 => Some(1),
            ..=1000 if self.scale >= 22.0 => Some(5),
            _ => None,
        };
        let width = if numbers_every == Some(1) { 0.08 } else { (2.4 / self.scale).clamp(0.16, 0.55) };
        let mut shapes = format!(
            r#"<path d="{line}" stroke="{ROUTE}" stroke-width="{width:.2}" stroke-linejoin="round"/>"#
        );
        shapes += &self.arrows(cells, &directions, numbers_every);
        shapes += &numbers_every.map(|every| self.numbers(cells, every)).unwrap_or_default();
        shapes
    }

    /// Arrowheads: between the numbers if there are any, otherwise spaced out and large enough to see.
    fn arrows(self, cells: &[Cell], directions: &[Direction], numbers_every: Option<usize>) -> String {
        let size = if numbers_every == Some(1) { 0.15 } else { (4.4 / self.scale).max(0.24) };
        let spacing = numbers_every
            .unwrap_or(((80.0 / self.scale) as usize).max(directions.len() / 120).min(directions.len()));
        let mut heads = String::new();
        for (&cell, direction) in cells.iter().zip(directions).skip(spacing / 2).step_by(spacing) {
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

    fn numbers(self, cells: &[Cell], every: usize) -> String {
        let radius = if every == 1 { 0.32 } else { 0.43 };
        let (mut discs, mut labels) = (String::new(), String::new());
        for (step, &cell) in cells.iter().enumerate().take(cells.len() - 1).step_by(every).skip(1) {
            let (x, y) = self.centre(cell);
            discs += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#);
            labels += &format!(r#"<text x="{:.0}" y="{:.0}">{step}</text>"#, x * 100.0, y * 100.0 + 14.0);
        }
        // Browsers lay out tiny font sizes badly, so text is set large and scaled down.
        format!(
            r#"<g fill="{PAPER}" stroke="{ROUTE}" stroke-width=".05">{discs}</g><g transform="scale(.01)" fill="{INK}" font-size="40" text-anchor="middle">{labels}</g>"#
        )
    }
}
