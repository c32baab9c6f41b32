//! The lines of text under a picture.

use super::palette::INK;
use crate::maze::{Cells, Maze, Score};

pub(super) const MARGIN: f64 = 8.0;
pub(super) const FONT_SIZE: f64 = 13.0;
const LINE_HEIGHT: f64 = 18.0;

/// A line of the legend, with the colour that it explains.
pub(super) type Note = (Option<&'static str>, String);

/// A row of colours, each with a label.
pub(super) type Key = Vec<(&'static str, String)>;

/// A note of the rules that no marker shows, if there are any.
pub(super) fn unmarked_rules(maze: &Maze) -> Vec<Note> {
    let rules = maze.rules();
    let clearance = format!("keeps a clearance of {}", rules.clearance);
    let phrases = [
        (rules.start == Cells::All, "starts anywhere"),
        (rules.door == Cells::All, "ends anywhere"),
        (rules.loop_start().is_some(), "returns to S"),
        (rules.visit == Cells::All, "visits every cell"),
        (!rules.touching, "never touches itself"),
        (rules.clearance > 0, &clearance),
    ];
    let in_force: Vec<_> =
        phrases.into_iter().filter_map(|(holds, phrase)| holds.then_some(phrase)).collect();
    Vec::from_iter((!in_force.is_empty()).then(|| (None, format!("A path {}.", in_force.join(", ")))))
}

/// A sentence to follow that which gives a path's steps or its score.
pub(super) fn rating(value: Score, at_most: Score) -> String {
    if value == at_most {
        " That is proved optimal.".into()
    } else {
        format!(" At most {at_most} is possible.")
    }
}

/// The notes, wrapped to `width`, and then each key under its heading. And their height.
pub(super) fn legend(notes: &[Note], keys: &[(&str, Key)], width: f64, top: f64) -> (String, f64) {
    let (mut shapes, mut y) = (String::new(), top + 2.0);
    y = write_notes(&mut shapes, notes, width, y);
    for (heading, key) in keys {
        y = write_notes(&mut shapes, &[(None, heading.to_string())], width, y);
        y = write_key(&mut shapes, key, width, y);
    }
    let height = if shapes.is_empty() { 0.0 } else { y - top + 2.0 };
    (shapes, height)
}

/// Both write below `y`, and return where they end.
fn write_notes(shapes: &mut String, notes: &[Note], width: f64, mut y: f64) -> f64 {
    for (colour, text) in notes {
        let mut x = MARGIN;
        if let Some(colour) = colour {
            let y = y + 7.0;
            *shapes +=
                &format!(r#"<rect x="{x}" y="{y}" width="12" height="12" fill="{colour}" stroke="{INK}"/>"#);
            x += 18.0;
        }
        for line in wrap(text, width + MARGIN - x) {
            y += LINE_HEIGHT;
            let line = line.replace('&', "&amp;").replace('<', "&lt;");
            *shapes += &format!(r#"<text x="{x}" y="{y}">{line}</text>"#);
        }
    }
    y
}

fn write_key(shapes: &mut String, scale: &Key, width: f64, y: f64) -> f64 {
    let swatch = (width / scale.len().max(1) as f64).floor().min(64.0);
    for (place, (colour, label)) in scale.iter().enumerate() {
        let (x, top, line) = (MARGIN + swatch * place as f64, y + 6.0, y + 32.0);
        *shapes += &format!(r#"<rect x="{x}" y="{top}" width="{swatch}" height="12" fill="{colour}"/>"#);
        *shapes += &format!(
            r#"<text x="{}" y="{line}" font-size="11" text-anchor="end">{label}</text>"#,
            x + swatch
        );
    }
    y + if scale.is_empty() { 0.0 } else { 32.0 }
}

/// At least what the text takes in DejaVu Sans or Verdana, the widest fonts that a viewer is likely to fall
/// back on.
fn width_of(text: &str) -> f64 {
    let ems = |letter| match letter {
        'i' | 'j' | 'l' | '\'' | ' ' | '.' | ',' | 'f' => 0.37,
        'r' | 't' | '(' | ')' | ':' | '-' => 0.46,
        'm' | 'w' | 'M' | 'W' | '=' => 1.0,
        'A'..='Z' => 0.79,
        _ => 0.64,
    };
    FONT_SIZE * text.chars().map(ems).sum::<f64>()
}

fn wrap(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width_of(line) + width_of(" ") + width_of(word) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
