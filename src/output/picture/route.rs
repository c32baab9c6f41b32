//! A path as a line, with arrows and step numbers where they fit.

use super::legend::Key;
use super::markers::Canvas;
use super::palette::{INK, PAPER, ROUTE, TINT};
use crate::maze::{Cell, Direction};

/// A path of more steps shows their order by shade.
const LONGEST_PLAIN: usize = 100;

impl Canvas<'_> {
    /// With the colours of a long path, each with the step that it lasts to.
    pub(super) fn route(self, cells: &[Cell], shades: &[&'static str]) -> (String, Key) {
        let directions: Vec<_> = cells.windows(2).map(|pair| pair[0].direction_to(pair[1])).collect();
        let (steps, shown) = (directions.len(), cells.iter().filter(|&&cell| self.shows(cell)).count());
        // Every step is numbered on a short path, and some on a long one, whose shape they would hide.
        let numbers_every = match shown {
            _ if !self.view.step_numbers => None,
            ..=101 if self.scale >= 18.0 && steps < 1000 => Some(1),
            ..=1001 if self.scale >= 22.0 => Some(5),
            _ => None,
        };
        let width = if numbers_every == Some(1) { 0.08 } else { self.line_width() };
        let colours = if steps > LONGEST_PLAIN && numbers_every != Some(1) { shades } else { &[ROUTE] };
        let (mut shapes, mut key) = (String::new(), Key::new());
        for (part, &colour) in colours.iter().enumerate() {
            let [first, last] = [part, part + 1].map(|part| part * steps / colours.len());
            shapes += &self.line(&cells[first..=last], colour, width);
            key.extend(
                (colours.len() > 1).then(|| (colour, (last + usize::from(self.view.clues)).to_string())),
            );
        }
        // Clues show the way by themselves.
        if !self.view.clues || numbers_every.is_some() {
            shapes += &self.arrows(cells, &directions, shown, numbers_every);
        }
        shapes += &numbers_every.map(|every| self.numbers(cells, every)).unwrap_or_default();
        (shapes, key)
    }

    pub(super) fn line_width(self) -> f64 {
        (2.4 / self.scale).clamp(0.16, 0.7)
    }

    /// Only the stretches that come into the crop.
    pub(super) fn line(self, cells: &[Cell], colour: &str, width: f64) -> String {
        let (mut line, mut is_down) = (String::new(), false);
        let steps: Vec<_> = cells
            .windows(2)
            .map(|pair| {
                (pair[0], (self.shows(pair[0]) || self.shows(pair[1])).then(|| pair[0].direction_to(pair[1])))
            })
            .collect();
        for run in steps.chunk_by(|one, other| one.1 == other.1) {
            let (was_down, (x, y)) =
                (std::mem::replace(&mut is_down, run[0].1.is_some()), self.centre(run[0].0));
            let Some(direction) = run[0].1 else { continue };
            line += &if was_down { String::new() } else { format!("M{x} {y}") };
            line += &format!("{}{}", ["v-", "h", "v", "h-"][direction.index()], run.len());
        }
        format!(
            r#"<path d="{line}" stroke="{colour}" stroke-width="{width:.2}" stroke-linejoin="round" stroke-linecap="round"/>"#
        )
    }

    /// Arrowheads: between the numbers if there are any, otherwise spaced out and large enough to see.
    fn arrows(
        self,
        cells: &[Cell],
        directions: &[Direction],
        shown: usize,
        numbers_every: Option<usize>,
    ) -> String {
        let size = if numbers_every == Some(1) { 0.15 } else { (4.4 / self.scale).max(0.24) };
        let spacing = numbers_every
            .unwrap_or(((80.0 / self.scale) as usize).max(shown / 120).min(directions.len()).max(1));
        let mut heads = String::new();
        for (&cell, direction) in
            cells.iter().zip(directions).skip(spacing / 2).step_by(spacing).filter(|step| self.shows(*step.0))
        {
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
        for (step, &cell) in cells
            .iter()
            .enumerate()
            .take(cells.len() - 1)
            .step_by(every)
            .skip(1)
            .filter(|step| self.shows(*step.1))
        {
            let ((x, y), step) = (self.centre(cell), step + usize::from(self.view.clues));
            discs += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#);
            let (size, drop) = if step < 1000 {
                (String::new(), 14.0)
            } else {
                (format!(r#" font-size="{}""#, 130 / (step.ilog10() + 1)), 10.0)
            };
            labels +=
                &format!(r#"<text x="{:.0}" y="{:.0}"{size}>{step}</text>"#, x * 100.0, y * 100.0 + drop);
        }
        // Browsers lay out tiny font sizes badly, so text is set large and scaled down.
        format!(
            r#"<g fill="{PAPER}" stroke="{ROUTE}" stroke-width=".05">{discs}</g><g transform="scale(.01)" fill="{INK}" font-size="40" text-anchor="middle">{labels}</g>"#
        )
    }
}
