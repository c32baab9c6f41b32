//! A search as HTML that a reader steps through, with no help from a kernel.
//!
//! It holds the maze once and a few numbers for each node, from which `player.js` draws the frames. Where no
//! script runs, only an image shows: notebooks strip an inline SVG from output that they do not trust.

use std::collections::HashMap;

use super::film::{CHECKERBOARD_KEY, Still, checkerboard, head};
use super::palette::{GREY, INK, PAPER, ROUTE, RULE};
use super::svg::{Drawing, Frame};
use crate::base::Stop;
use crate::base::tables::ensure_room;
use crate::maze::{Cell, Maze};

/// Each still comes with the place of its parent among them, and has only the cells that it adds to the parent's.
/// The first is the start. `fallback` is an SVG, and `note` stands under the player.
/// The note and the stills' words are not escaped, so they must hold no markup and no text of a user's.
pub fn player_html(
    maze: &Maze,
    stills: &[(Option<usize>, Still)],
    fallback: &str,
    note: &str,
) -> Result<String, Stop> {
    /// The most that a node, with a caption of its own, or a cell takes as text.
    const ITEM_BYTES: usize = 200;
    let board = board(maze, stills)?;
    let items: usize = stills.iter().map(|(_, still)| still.cells.len()).sum();
    // A URL is up to 3 times its SVG, and the parts are copied into strings that grow by doubling.
    ensure_room(board.len() + 3 * fallback.len() + ITEM_BYTES * items, 5)?;
    let (nodes, captions) = nodes_and_captions(maze, stills);
    let [even, odd] =
        CHECKERBOARD_KEY.map(|(colour, text)| format!(r#"<i style="background:{colour}"></i>{text}"#));
    Ok(format!(
        include_str!("player.html"),
        image = image_html(fallback, &format!("A search through a maze. {note}")),
        board = board,
        captions = captions,
        even = even,
        last = stills[stills.len() - 1].1.node,
        nodes = nodes,
        note = note,
        odd = odd,
        palette = format!("--paper:{PAPER};--ink:{INK};--rule:{RULE};--route:{ROUTE};--grey:{GREY}"),
        script = include_str!("player.js"),
        style = include_str!("player.css"),
    ))
}

/// The maze, with the parts that the script moves, shows and hides.
fn board(maze: &Maze, stills: &[(Option<usize>, Still)]) -> Result<String, Stop> {
    let mut drawing = Drawing::new(maze, Default::default());
    if stills.iter().any(|(_, still)| still.is_checkered) {
        drawing = checkerboard(drawing, r#"<g class="checkerboard">"#, stills[0].1.cells[0])?;
    }
    let canvas = drawing.canvas;
    let lines = format!(
        r#"<g class="lines" stroke-width="{:.2}"><polyline class="undone"/><polyline class="path"/></g>"#,
        canvas.line_width()
    );
    let [ring, cross] = [false, true].map(|turns_back| head(canvas, Cell(0), turns_back));
    let heads = format!(r#"<g class="head"><g class="ring">{ring}</g><g class="cross">{cross}</g></g>"#);
    drawing
        .frames(vec![Frame { opening: "<g>".into(), layers: [lines, heads], caption: String::new() }])
        .finish(&[])
}

/// `[parent, caption, row, col, ...]` for each node, and the captions that they point to, each written once.
fn nodes_and_captions(maze: &Maze, stills: &[(Option<usize>, Still)]) -> (String, String) {
    let (mut nodes, mut captions, mut places) = (Vec::new(), String::new(), HashMap::new());
    for (parent, still) in stills {
        let Still { words, turns_back, is_checkered, .. } = still;
        let next = places.len();
        let caption = *places.entry(words).or_insert(next);
        if caption == next {
            captions += &format!(
                r#"<li data-seconds="{:.2}" data-back="{turns_back}" data-checkered="{is_checkered}">{words}</li>"#,
                still.seconds()
            );
        }
        let positions = still.cells.iter().map(|&cell| maze.floor.position(cell));
        let cells: String = positions.map(|(row, col)| format!(",{row},{col}")).collect();
        nodes.push(format!("[{},{caption}{cells}]", parent.map_or(-1, |parent| parent as isize)));
    }
    (nodes.join(","), captions)
}

/// An SVG as an image that shows even in a notebook that is not trusted. `description` is not escaped.
pub fn image_html(svg: &str, description: &str) -> String {
    let mut url = String::from("data:image/svg+xml,");
    for letter in svg.chars() {
        match letter {
            '%' | '#' | '&' | '\'' | '<' | '>' => url += &format!("%{:02X}", letter as u8),
            _ => url.push(letter),
        }
    }
    format!(r#"<img alt="{description}" src='{url}'>"#)
}
