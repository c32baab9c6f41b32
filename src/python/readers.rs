//! Converts the arguments of `Maze.from_text`, `from_map`, `from_image` and `from_drawing` for the core's readers.

use std::borrow::Cow;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use super::arguments::{Given, at_most, clamped, count, number, wrong_type};
use super::arrays::{cells, is_image, is_unordered, pixels, rows};
use super::call;
use super::errors::MazeError;
use super::grid::text;
use super::memory::utf8;
use crate::base::budget::Limits;
use crate::base::tables::{Growing, ensure_room};
use crate::input::{
    self, Alphabet, END_OF_CELL, Sketch, is_image_file, read_drawn_picture, read_drawn_text, read_levels,
    whole_text,
};
use crate::maze::{Keywords, MAX_CELLS, Maze};

/// The tokens that `walls`, `floor` or `arrows` names: each character of a string, or each item of a list.
pub fn tokens(given: Given, name: &str, usual: &str) -> PyResult<Vec<String>> {
    const MOST_TOKENS: usize = 1 << 20;
    let rule = &format!("{name} must be a string of characters, or a list of strings or integers");
    let Some(given) = given else { return Ok(usual.chars().map(String::from).collect()) };
    let items = given.try_iter().ok().filter(|_| !given.is_instance_of::<PyBytes>());
    let items = at_most(items.ok_or_else(|| wrong_type(given, rule))?, MOST_TOKENS, "the list of tokens");
    items
        .map(|item| item.and_then(|item| Ok(token(&item)?.ok_or_else(|| wrong_type(&item, rule))?.into())))
        .collect()
}

pub fn arrow_tokens(arrows: Given) -> PyResult<Vec<String>> {
    match arrows.filter(|arrows| is_unordered(arrows) || arrows.is_instance_of::<PyDict>()) {
        Some(arrows) => {
            Err(wrong_type(arrows, "arrows go up, right, down, left, so they must be a string or a list"))
        }
        None => tokens(arrows, "arrows", ""),
    }
}

fn token<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Option<Cow<'a, str>>> {
    Ok(text(value)?.or_else(|| clamped(value).map(|number| number.to_string().into())))
}

/// `start` or `door` is either the token that marks it in the text, or a value such as `Maze` takes.
pub fn token_or_rule<'a, 'py>(
    end: Given<'a, 'py>,
    usual: &str,
    takes_words: bool,
) -> (Option<String>, Given<'a, 'py>) {
    let is_token = |token: &String| {
        token.chars().count() == 1 || (takes_words && !["anywhere", "start"].contains(&&token[..]))
    };
    let token = end.map_or(Some(usual.into()), |end| token(end).ok()?.map(String::from)).filter(is_token);
    let rule = end.filter(|_| token.is_none());
    (token, rule)
}

/// Refuses a text that is longer than any maze needs, even with separators between its cells.
fn append(text: &mut Vec<u8>, more: &[u8]) -> PyResult<()> {
    const MOST_BYTES: usize = 16 * MAX_CELLS;
    if text.len() + more.len() > MOST_BYTES {
        return Err(MazeError::new_err(format!("the text is too large: the limit is {MOST_BYTES} bytes")));
    }
    Ok(text.try_extend(more.iter().copied())?)
}

/// A string, bytes, or rows that are each a string or a sequence of cells.
fn joined_rows(given: &Bound<'_, PyAny>, rule: &str, end_of_cell: &str) -> PyResult<Vec<u8>> {
    let (not_text, mut bytes) = (|| wrong_type(given, rule), Vec::new());
    match (given.cast::<PyString>(), given.cast::<PyBytes>()) {
        (Ok(text), _) => append(&mut bytes, utf8(text)?.as_bytes())?,
        (_, Ok(text)) => append(&mut bytes, text.as_bytes())?,
        _ => {
            for (index, row) in rows(given)?.ok_or_else(not_text)?.enumerate() {
                let row = row?;
                append(&mut bytes, if index == 0 { b"" } else { b"\n" })?;
                if let Some(row) = text(&row)? {
                    append(&mut bytes, row.trim_end_matches(['\n', '\r']).as_bytes())?;
                    continue;
                }
                for cell in at_most(cells(&row)?.ok_or_else(not_text)?, MAX_CELLS, "a row") {
                    let cell = cell?;
                    let token = token(&cell)?
                        .ok_or_else(|| wrong_type(&cell, "a cell must be a string or an integer"))?;
                    append(&mut bytes, token.as_bytes())?;
                    append(&mut bytes, end_of_cell.as_bytes())?;
                }
            }
        }
    }
    Ok(bytes)
}

pub fn read_text(text: &Bound<'_, PyAny>, alphabet: &Alphabet, keywords: Keywords) -> PyResult<Maze> {
    let bytes =
        joined_rows(text, "text must be a string, bytes or a sequence of rows", &END_OF_CELL.to_string())?;
    call::detached(text.py(), Limits::default(), |budget| alphabet.read(&bytes, keywords, budget))
}

pub fn read_drawing(source: &Bound<'_, PyAny>) -> PyResult<Sketch> {
    let py = source.py();
    let is_numeric = source
        .getattr("dtype")
        .and_then(|dtype| dtype.getattr("kind")?.extract())
        .is_ok_and(|kind: char| "biuf".contains(kind));
    let bytes = if is_numeric {
        return Err(PyTypeError::new_err(
            "a drawing cannot be an array of numbers; give PIL.Image.fromarray(array)",
        ));
    } else if is_image(source)? {
        return read_picture(source);
    } else if source.hasattr("__fspath__")? {
        file_bytes(source)?
    } else {
        joined_rows(source, "a drawing must be text, a Pillow image or a pathlib.Path", "")?
    };
    if !source.is_instance_of::<PyString>() && (is_image_in_text(&bytes) || whole_text(&bytes).is_err()) {
        ensure_room(bytes.len(), 2)?;
        let file = py.import("io")?.call_method1("BytesIO", (PyBytes::new(py, &bytes),))?;
        if is_image_file(&bytes)
            || py.import("tempter._images")?.call_method1("is_image", (&file,))?.is_truthy()?
        {
            return read_picture(&file);
        }
    }
    call::detached(py, Limits::default(), |budget| read_drawn_text(&bytes, budget))
}

/// Plain PBM, PGM and PPM, and X's two formats.
fn is_image_in_text(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'6', ..] | [b'#', b'd', b'e', b'f', ..] | [b'/', b'*', ..])
}

fn read_picture(source: &Bound<'_, PyAny>) -> PyResult<Sketch> {
    let (colours, cols) = pixels(source, "colours", None)?;
    let colours = colours.as_bytes().as_chunks().0;
    call::detached(source.py(), Limits::default(), |budget| read_drawn_picture(colours, cols, budget))
}

fn file_bytes(source: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    for chunk in source.py().import("tempter._files")?.call_method1("chunks", (source,))?.try_iter()? {
        append(&mut bytes, chunk?.cast::<PyBytes>()?.as_bytes())?;
    }
    Ok(bytes)
}

pub fn read_map(source: &Bound<'_, PyAny>, keywords: Keywords) -> PyResult<Maze> {
    let bytes = file_bytes(source)?;
    call::detached(source.py(), Limits::default(), |budget| input::read_map(&bytes, keywords, budget))
}

pub fn read_image(
    source: &Bound<'_, PyAny>,
    threshold: Given,
    cell: Given,
    keywords: Keywords,
) -> PyResult<Maze> {
    let rule = "threshold must be None or a number";
    let threshold = threshold.map(|threshold| number(threshold, rule)).transpose()?;
    let cell = cell.map_or(Ok(1), |cell| count(cell, "cell"))?;
    if threshold.is_some_and(f64::is_nan) {
        return Err(PyValueError::new_err(rule));
    } else if cell == 0 {
        return Err(PyValueError::new_err("cell is the side of a cell in pixels, so it must be at least 1"));
    }
    let (levels, cols) = pixels(source, "grey_levels", Some(cell as u64))?;
    let levels = levels.as_bytes().as_chunks().0;
    call::detached(source.py(), Limits::default(), |budget| {
        read_levels(levels, cols, cell, threshold, keywords, budget)
    })
}
