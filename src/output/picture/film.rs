//! A search, a frame for each node. Several play in a loop, by SMIL, which needs no script.

use super::markers::Canvas;
use super::palette::{DOOR, PAPER, ROUTE, TINT};
use super::svg::{Drawing, Frame, STEP_BYTES};
use crate::base::Stop;
use crate::base::tables::ensure_room;
use crate::maze::{Cell, Maze};

/// About 200 words a minute.
const SECONDS_A_LETTER: f64 = 0.06;
/// The last frame stays for so many seconds more.
const PAUSE: f64 = 3.0;
pub(super) const CHECKERBOARD_KEY: [(&str, &str); 2] =
    [(TINT, "after an even number of steps"), (PAPER, "after an odd number of steps")];

pub struct Still {
    pub(crate) node: usize,
    pub(crate) cells: Vec<Cell>,
    pub(crate) turns_back: bool,
    pub(crate) is_checkered: bool,
    pub(crate) words: String,
}

impl Still {
    /// Long enough to read its words.
    pub(super) fn seconds(&self) -> f64 {
        (SECONDS_A_LETTER * self.words.len() as f64).max(1.5)
    }
}

/// Some stills of a search of so many `nodes`. Where nothing plays, the last one shows.
pub fn film_svg(maze: &Maze, stills: &[Still], nodes: usize, ending: Option<String>) -> Result<String, Stop> {
    ensure_room(stills.iter().map(|still| still.cells.len()).sum(), STEP_BYTES)?;
    let mut drawing = Drawing::new(maze, Default::default());
    let (canvas, mut notes) = (drawing.canvas, Vec::new());
    if stills.iter().any(|still| still.is_checkered) {
        let opening = group_shown_in(stills, |still| still.is_checkered);
        drawing = checkerboard(drawing, &opening, stills[0].cells[0])?;
        notes.extend(CHECKERBOARD_KEY.map(|(colour, text)| (Some(colour), text.into())));
    }
    notes.extend(ending.map(|ending| (None, ending)));
    let frame = |still: &Still| Frame {
        opening: group_shown_in(stills, |other| other.node == still.node),
        layers: [
            canvas.line(&still.cells, ROUTE, canvas.line_width()),
            head(canvas, still.cells[still.cells.len() - 1], still.turns_back),
        ],
        caption: format!("Node {} of {nodes}. {}", still.node + 1, still.words),
    };
    drawing.frames(stills.iter().map(frame).collect()).finish(&notes)
}

/// The opening of a group that is visible during the chosen stills.
fn group_shown_in(stills: &[Still], chosen: impl Fn(&Still) -> bool) -> String {
    if stills.len() == 1 {
        return "<g>".into();
    }
    let duration = stills.iter().map(Still::seconds).sum::<f64>() + PAUSE;
    let (mut values, mut times, mut clock) = (Vec::new(), Vec::new(), 0.0);
    for run in stills.chunk_by(|one, other| chosen(one) == chosen(other)) {
        values.push(if chosen(&run[0]) { "visible" } else { "hidden" });
        times.push(format!("{:.5}", clock / duration));
        clock = run.iter().fold(clock, |clock, still| clock + still.seconds());
    }
    format!(
        r#"<g visibility="{}"><animate attributeName="visibility" calcMode="discrete" values="{}" keyTimes="{}" dur="{duration:.2}s" repeatCount="indefinite"/>"#,
        values[values.len() - 1],
        values.join(";"),
        times.join(";")
    )
}

/// Tints the cells of the start's colour, in a group that begins with `opening`.
pub(super) fn checkerboard<'a>(
    drawing: Drawing<'a>,
    opening: &str,
    start: Cell,
) -> Result<Drawing<'a>, Stop> {
    drawing.shade(TINT, |cell| cell.colour() == start.colour())?.group_shading(opening)
}

/// A ring, or a cross if it turns back.
pub(super) fn head(canvas: Canvas, cell: Cell, turns_back: bool) -> String {
    let ((x, y), size) = (canvas.centre(cell), (0.2f64).max(6.0 / canvas.scale));
    let head = match turns_back {
        true => format!(
            r#"<circle r="1.3" fill="{PAPER}" stroke-width=".2"/><path d="M-.7-.7.7.7M.7-.7-.7.7" stroke-width=".4"/>"#
        ),
        false => format!(r#"<circle r="1" fill="{PAPER}" stroke-width=".5"/>"#),
    };
    let colour = if turns_back { DOOR } else { ROUTE };
    format!(r#"<g transform="translate({x} {y})scale({size:.3})" stroke="{colour}">{head}</g>"#)
}
