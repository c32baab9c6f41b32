//! An image's grey levels as a maze. A pixel or a square block of them is a cell, and light is floor.

use super::builder::FloorPlan;
use crate::base::Budget;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::Growing;
use crate::maze::{Keywords, Maze, check_size};

const MOST_LISTED: usize = 12;

/// The most pixels in a picture whose cells are larger than a pixel.
const MOST_PIXELS: u64 = 1 << 26;

/// Refuses an image before it is decoded. `cell` is the side of a cell in pixels, if that is known.
pub fn check_pixels(rows: u64, cols: u64, cell: Option<u64>) -> Result<(), InputError> {
    if let Some(cell) = cell {
        check_size(rows / cell, cols / cell)?;
        if !(rows.is_multiple_of(cell) && cols.is_multiple_of(cell)) {
            return Err(InputError(format!(
                "the image is {cols} pixels wide and {rows} high, which cell={cell} does not divide; crop it to whole cells"
            )));
        }
    }
    if rows.saturating_mul(cols) > MOST_PIXELS {
        return Err(InputError(format!(
            "the image is too large: it has {cols} x {rows} pixels, and the limit is {MOST_PIXELS}"
        )));
    }
    Ok(())
}

/// Whether a file begins as one of the common formats does.
pub fn is_image_file(bytes: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 7] =
        [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"RIFF"];
    matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] | [b'P', b'4'..=b'6', b'\n', ..])
        || SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

/// For a reader of text, which could only report bytes that are not text.
pub(super) fn refuse_image(bytes: &[u8]) -> Result<(), InputError> {
    let message = "this is an image, not text; in Python, Maze.from_drawing and Maze.from_image read those";
    if is_image_file(bytes) { Err(InputError(message.into())) } else { Ok(()) }
}

/// `pixels` has a native float for each, in reading order, and `check_pixels` has accepted its size. A cell is
/// floor if its median pixel is lighter than the threshold.
pub fn read_levels(
    pixels: &[[u8; 4]],
    width: usize,
    cell: usize,
    threshold: Option<f64>,
    keywords: Keywords,
    budget: &mut Budget,
) -> Result<Maze, ReadError> {
    let (cols, level) = (width / cell, |bytes: &[u8; 4]| f32::from_ne_bytes(*bytes));
    if let Some(place) = pixels.iter().position(|pixel| level(pixel).is_nan()) {
        let place = (place / width, place % width);
        return Err(InputError(format!("the pixel at (row, col) = {place:?} is not a number")).into());
    }
    let block = |place: usize| {
        let rows = pixels[place / cols * cell * width + place % cols * cell..].chunks(width).take(cell);
        rows.flat_map(|row| row[..cell].iter().map(level))
    };
    let (mut medians, mut own) = (Vec::new(), Vec::new());
    for place in 0..pixels.len() / cell / cell {
        budget.spend(2 * cell * cell)?;
        own.clear();
        own.try_extend(block(place))?;
        medians.try_push(*own.select_nth_unstable_by(cell * cell / 2, f32::total_cmp).1)?;
    }
    let (threshold, mut plan) = (threshold_for(&medians, threshold, budget)?, FloorPlan::new(keywords));
    let (mut first_tie, mut ties) = (None, 0);
    for (place, &median) in medians.iter().enumerate() {
        budget.spend(2 * cell * cell)?;
        if 2 * block(place).filter(|&level| f64::from(level) > threshold).count() == cell * cell {
            (first_tie, ties) = (first_tie.or(Some((place / cols, place % cols))), ties + 1);
        }
        plan.push(f64::from(median) > threshold)?;
        if (place + 1) % cols == 0 {
            plan.end_row()?;
        }
    }
    // A slanted edge halves a few cells. So many show that each block holds several of the picture's own cells.
    match first_tie.filter(|_| 4 * ties > medians.len()) {
        Some(place) => Err(InputError(format!(
            "the cell at (row, col) = {place:?} is half wall and half floor, as over a quarter of them are; is cell={cell} right?"
        ))
        .into()),
        None => plan.finish(),
    }
}

fn threshold_for(levels: &[f32], threshold: Option<f64>, budget: &mut Budget) -> Result<f64, ReadError> {
    let (mut distinct, mut range, mut are_whole) = (Vec::new(), [f32::INFINITY, f32::NEG_INFINITY], true);
    for &level in levels {
        budget.spend(2)?;
        if distinct.len() <= MOST_LISTED && !distinct.contains(&level) {
            distinct.push(level);
        }
        (range, are_whole) = ([range[0].min(level), range[1].max(level)], are_whole && level.fract() == 0.0);
    }
    distinct.sort_unstable_by(f32::total_cmp);
    let listed = match distinct.len() {
        ..=MOST_LISTED => {
            format!("the grey levels {}", distinct.iter().map(f32::to_string).collect::<Vec<_>>().join(", "))
        }
        _ => format!("more than {MOST_LISTED} grey levels, from {} to {}", range[0], range[1]),
    };
    Ok(match (threshold, &distinct[..]) {
        (Some(share), _) if are_whole && range[1] > 1.0 && 0.0 < share && share < 1.0 => {
            return Err(InputError(format!(
                "threshold is a grey level, not a share, and the image has {listed}"
            ))
            .into());
        }
        (Some(threshold), _) => threshold,
        (None, &[dark, light]) if light.is_finite() => f64::from(dark).midpoint(light.into()),
        (None, &[dark, _]) => dark.into(),
        (None, [] | [_]) => {
            if are_whole && range[1] > 1.0 {
                127.0
            } else {
                0.5
            }
        }
        (None, _) => {
            return Err(InputError(format!(
                "the image has {listed}; give threshold=, and only the pixels lighter than that are floor"
            ))
            .into());
        }
    })
}
