//! An SVG of plain shapes on its own background, with no script, style sheet or ids, so that it survives
//! notebook sanitisers and reads the same on any theme.
//!
//! A cell is one unit. Regions are one stroke for each run of cells, which keeps large maps small.

use super::legend::{FONT_SIZE, Key, MARGIN, Note, legend};
use super::markers::{Canvas, Crop, View};
use super::one_way::ARROW_BYTES;
use super::palette::{INK, ORDER, PAPER, RULE};
use crate::base::Stop;
use crate::base::tables::ensure_room;
use crate::maze::{Cell, Maze};

const NARROWEST_CAPTION: f64 = 340.0;
/// The most memory that drawing one step of a line takes.
pub(super) const STEP_BYTES: usize = 64;

/// One of several pictures that take turns.
pub(super) struct Frame {
    /// Of a group, with its timing.
    pub opening: String,
    /// What lies under the markers, and what over them.
    pub layers: [String; 2],
    pub caption: String,
}

pub(super) struct Drawing<'a> {
    maze: &'a Maze,
    pub canvas: Canvas<'a>,
    shading: String,
    route: String,
    /// The ends and the steps of its path.
    path: Option<([Cell; 2], usize)>,
    /// Each with its heading.
    keys: Vec<(&'static str, Key)>,
    frames: Vec<Frame>,
}

impl<'a> Drawing<'a> {
    pub fn new(maze: &'a Maze, view: View) -> Self {
        let crop = view.crop.unwrap_or(whole(maze));
        let side = f64::from(crop.0.map(|[first, stop]| stop - first).into_iter().fold(1, u32::max));
        let scale = if side > 768.0 {
            768.0 / side
        } else {
            (768.0 / side).floor().min((264.0 / side).round().clamp(26.0, 44.0))
        };
        let (shading, route, keys, frames) = Default::default();
        Self {
            maze,
            canvas: Canvas { floor: &maze.floor, scale, crop, view },
            shading,
            route,
            path: None,
            keys,
            frames,
        }
    }

    /// Colours the open cells that `chosen` accepts.
    pub fn shade(mut self, colour: &str, chosen: impl Fn(Cell) -> bool) -> Result<Self, Stop> {
        let region = self.region(colour, |cell| self.maze.floor.is_open(cell) && chosen(cell))?;
        self.shading.try_reserve_exact(region.len())?;
        self.shading += &region;
        Ok(self)
    }

    /// Puts the shading so far in a group that begins with `opening`, so that it can be shown and hidden.
    pub fn group_shading(self, opening: &str) -> Result<Self, Stop> {
        ensure_room(opening.len() + self.shading.len(), 1)?;
        Ok(Self { shading: [opening, &self.shading, "</g>"].concat(), ..self })
    }

    fn region(&self, colour: &str, chosen: impl Fn(Cell) -> bool) -> Result<String, Stop> {
        let mut strokes = String::new();
        let [[top, bottom], [left, right]] = self.canvas.crop.0;
        for row in top..bottom {
            let is_chosen = |col| col < right && chosen(Cell(row * self.maze.floor.stride() + col));
            let (mut col, mut pen) = (left, None);
            while let Some(first) = (col..right).find(|&col| is_chosen(col)) {
                col = (first..).find(|&col| !is_chosen(col)).unwrap_or(first);
                let stroke = match pen.replace(col) {
                    None => format!("M{first} {row}.5h{}", col - first),
                    Some(pen) => format!("m{} 0h{}", first - pen, col - first),
                };
                strokes.try_reserve(stroke.len())?;
                strokes += &stroke;
            }
        }
        ensure_room(strokes.len(), 3)?;
        Ok(format!(r#"<path d="{strokes}" stroke="{colour}" shape-rendering="crispEdges"/>"#))
    }

    pub fn path(self, cells: &[Cell]) -> Result<Self, Stop> {
        self.path_in(cells, &ORDER)
    }

    /// A long path takes the `shades` in turn.
    pub fn path_in(mut self, cells: &[Cell], shades: &[&'static str]) -> Result<Self, Stop> {
        ensure_room(cells.len(), STEP_BYTES)?;
        let key;
        ((self.route, key), self.path) =
            (self.canvas.route(cells, shades), Some(([cells[0], cells[cells.len() - 1]], cells.len() - 1)));
        Ok(if key.is_empty() { self } else { self.key("The path, up to step:", key) })
    }

    pub fn key(mut self, heading: &'static str, key: Key) -> Self {
        self.keys.push((heading, key));
        self
    }

    pub fn frames(self, frames: Vec<Frame>) -> Self {
        Self { frames, ..self }
    }

    fn grid_lines(&self) -> String {
        let [[top, bottom], [left, right]] = self.canvas.crop.0;
        let across = (top + 1..bottom).map(|row| format!("M{left} {row}H{right}"));
        let down = (left + 1..right).map(|col| format!("M{col} {top}V{bottom}"));
        let lines: String =
            if self.canvas.scale >= 10.0 { across.chain(down).collect() } else { String::new() };
        format!(r#"<path d="{lines}" stroke="{RULE}" stroke-width="{:.3}"/>"#, 1.0 / self.canvas.scale)
    }

    /// At least the length of the parts of the board that can be long, other than its walls.
    fn length(&self) -> usize {
        const MARKER: usize = 300;
        const BARRIER: usize = 32;
        let rules = self.maze.rules();
        let markers = rules.start.listed().len() + rules.door.listed().len() + rules.waypoints().count();
        let frames: usize = self.frames.iter().map(|frame| frame.layers[0].len() + 4 * MARKER).sum();
        self.shading.len()
            + self.route.len()
            + frames
            + MARKER * markers.min(1800)
            + 8 * markers
            + BARRIER * rules.barriers.len()
            + 2 * ARROW_BYTES * rules.one_way.len().min(1 << 16)
    }

    /// The maze and all that lies on it, with the top left corner of its crop at a place.
    fn board(&self, walls: String, x: f64, [width, height]: [f64; 2]) -> String {
        let ((rows, cols), scale, rules) = (self.maze.shape(), self.canvas.scale, self.maze.rules());
        let [[top, _], [left, _]] = self.canvas.crop.0;
        let frames = |layer: usize| {
            self.frames
                .iter()
                .flat_map(|frame| [&frame.opening, &frame.layers[layer], "</g>"])
                .collect::<String>()
        };
        let (opening, closing) = match self.canvas.crop == whole(self.maze) {
            true => (format!(r#"<g transform="translate({x} {MARGIN})">"#), "</g></g>"),
            // It clips, and needs no id to do so.
            false => {
                (format!(r#"<svg x="{x}" y="{MARGIN}" width="{width}" height="{height}">"#), "</g></svg>")
            }
        };
        [
            format!(
                r#"{opening}<g transform="scale({scale})translate(-{left} -{top})" fill="none">{}"#,
                self.shading
            ),
            self.grid_lines(),
            walls,
            format!(
                r#"<rect width="{cols}" height="{rows}" stroke="{INK}" stroke-width="{:.3}"/>"#,
                1.5 / scale
            ),
            self.canvas.barriers(&rules),
            self.canvas.one_way(&rules),
            self.route.clone(),
            frames(0),
            self.canvas.markers(&rules, self.path),
            frames(1),
            closing.into(),
        ]
        .concat()
    }

    pub fn finish(mut self, notes: &[Note]) -> Result<String, Stop> {
        ensure_room(self.length(), 2)?;
        let mut notes = notes.to_vec();
        notes.extend(self.canvas.note_of_one_way(&self.maze.rules()));
        for (cells, note) in self.canvas.crowds(&self.maze.rules()) {
            self = self.shade(note.0.unwrap_or(INK), |cell| cells.binary_search(&cell).is_ok())?;
            notes.insert(0, note);
        }
        let walls = self.region(INK, |cell| !self.maze.floor.is_open(cell))?;
        // The parts are copied as they are joined, into strings that grow by doubling.
        ensure_room(walls.len() + self.length(), 5)?;
        let ((rows, cols), Canvas { scale, crop, view, .. }) = (self.maze.shape(), self.canvas);
        let [[top, bottom], [left, right]] = crop.0;
        let (maze_width, maze_height) =
            ((f64::from(right - left) * scale).ceil(), (f64::from(bottom - top) * scale).ceil());
        let extent = (crop != whole(self.maze))
            .then(|| format!("Rows {top} to {}, columns {left} to {}.", bottom - 1, right - 1));
        let keys = if view.legend { &self.keys[..] } else { &[] };
        let notes = extent.map(|text| (None, text)).into_iter().chain(notes);
        let notes = notes.filter(|note| if note.0.is_some() { view.legend } else { view.caption });
        let notes: Vec<Note> = notes.collect();
        let inner_width = if notes.is_empty() && keys.is_empty() && self.frames.is_empty() {
            maze_width
        } else {
            maze_width.max(NARROWEST_CAPTION)
        };
        let (mut captions, mut captions_height) = (String::new(), 0f64);
        for frame in self.frames.iter().filter(|frame| !frame.caption.is_empty()) {
            let (text, height) =
                legend(&[(None, frame.caption.clone())], &[], inner_width, maze_height + MARGIN);
            captions += &format!("{}{text}</g>", frame.opening);
            captions_height = captions_height.max(height);
        }
        let (legend, legend_height) =
            legend(&notes, keys, inner_width, maze_height + captions_height + MARGIN);
        let (width, height) =
            (inner_width + 2.0 * MARGIN, maze_height + captions_height + legend_height + 2.0 * MARGIN);
        let board = self.board(walls, ((width - maze_width) / 2.0).floor(), [maze_width, maze_height]);
        Ok(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img"><title>A maze of {rows} by {cols} cells</title><rect width="{width}" height="{height}" rx="4" fill="{PAPER}"/>{board}<g font-size="{FONT_SIZE}" fill="{INK}">{captions}{legend}</g></svg>"#
        ))
    }
}

fn whole(maze: &Maze) -> Crop {
    Crop([[0, maze.floor.rows], [0, maze.floor.cols]])
}
