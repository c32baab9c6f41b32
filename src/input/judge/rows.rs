//! Reads the rows that a header announces.
//!
//! The header fixes the number of cells, so separators can be ignored, a row can be split over lines and a
//! line can hold several rows. But the text must agree with the header about where rows end: a line, or an
//! unbroken run of cells, lies within one row or is made of whole rows.

use std::io::BufRead;

use super::fault::{fault, not_text};
use super::header::Header;
use super::scanner::Scanner;
use crate::base::error::{ReadError, plural};
use crate::input::builder::Builder;
use crate::input::glyph::{ELLIPSIS_HINT, Glyph, SPACES_HINT};
use crate::maze::Maze;

const SWAP_HINT: &str = "the sizes N and M may be swapped";

/// Cuts the cells into pieces, lines or runs, and watches their lengths.
#[derive(Default)]
struct Pieces {
    /// How many cells came before the current piece.
    begin: u64,
    count: u64,
    /// Whether some piece is not as long as the maze is high.
    rule_out_swap: bool,
    joins_rows: bool,
}

impl Pieces {
    /// Ends the current piece, and returns its length as an error if it breaks the rule.
    fn cut(&mut self, end: u64, header: &Header) -> Result<(), u64> {
        let (begin, cols) = (std::mem::replace(&mut self.begin, end), u64::from(header.cols));
        if end == begin {
            return Ok(());
        }
        self.count += 1;
        self.rule_out_swap |= end - begin != u64::from(header.rows);
        self.joins_rows |= end - begin > cols;
        let fits =
            begin / cols == (end - 1) / cols || (begin.is_multiple_of(cols) && end.is_multiple_of(cols));
        if fits { Ok(()) } else { Err(end - begin) }
    }

    fn look_swapped(&self, header: &Header) -> bool {
        !self.rule_out_swap && header.rows != header.cols && self.count > 0
    }
}

impl Header {
    fn cells(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }
}

struct Reader<'a> {
    header: &'a Header,
    builder: Builder,
    cells: u64,
    lines: Pieces,
    runs: Pieces,
    /// The line and length of a line that began the current row and did not finish it.
    short_line: Option<(u64, u64)>,
    hint: Option<&'static str>,
    last_line: u64,
}

pub(super) fn read(scanner: &mut Scanner<impl BufRead>, header: &Header) -> Result<Maze, ReadError> {
    let (builder, lines, runs) = Default::default();
    let mut reader = Reader {
        header,
        builder,
        cells: 0,
        lines,
        runs,
        short_line: None,
        hint: None,
        last_line: header.line,
    };
    let mut after_space = false;
    while let Some(next @ (character, glyph)) = scanner.peek()? {
        let (line, full) = (scanner.line, reader.cells >= header.cells());
        let line_is_empty = reader.cells == reader.lines.begin;
        match glyph {
            Glyph::Tiles(tile, count) => {
                reader.last_line = line;
                if count > 1 {
                    reader.hint = Some(ELLIPSIS_HINT);
                } else if after_space && !line_is_empty {
                    reader.hint.get_or_insert(SPACES_HINT);
                }
                for _ in 0..count {
                    // Surplus cells are only counted, for the message.
                    if reader.cells < header.cells() {
                        reader.builder.push(tile).map_err(|error| error.on_line(line))?;
                        if reader.builder.col == header.cols {
                            reader.builder.end_row()?;
                        }
                    }
                    reader.cells += 1;
                }
            }
            Glyph::LineEnd => {
                reader.end_line()?;
                // Joined rows might be one row too long, which only the next line can show.
                if full && !reader.runs.joins_rows {
                    scanner.take(next);
                    break;
                }
            }
            Glyph::Space | Glyph::Comma | Glyph::Wrapping => reader.end_run()?,
            Glyph::Bar => {
                reader.builder.push_bar();
                reader.end_run()?;
            }
            Glyph::Quote if line_is_empty => {}
            Glyph::Digit(_) if full || (line_is_empty && reader.cells > 0) => break,
            Glyph::Other if full && reader.cells == reader.runs.begin && character.is_alphabetic() => break,
            _ if full && line_is_empty => break,
            _ if scanner.is_garbled()? => return Err(not_text(line)),
            _ => return Err(reader.builder.unknown(character).on_line(line).into()),
        }
        after_space = glyph == Glyph::Space;
        scanner.take(next);
    }
    reader.finish()
}

impl Reader<'_> {
    fn end_run(&mut self) -> Result<(), ReadError> {
        self.runs.cut(self.cells, self.header).map_err(|length| self.misfit(length))
    }

    fn end_line(&mut self) -> Result<(), ReadError> {
        let length = self.cells - self.lines.begin;
        self.end_run()?;
        if self.lines.cut(self.cells, self.header).is_err() || self.cells > self.header.cells() {
            return Err(self.misfit(length));
        }
        self.short_line = self.short_line.or(Some((self.last_line, length))).filter(|_| self.builder.col > 0);
        Ok(())
    }

    /// Blames the short line that threw the rows out of step, or else the current one.
    fn misfit(&self, length: u64) -> ReadError {
        let Header { rows, cols, line: header_line, .. } = *self.header;
        let (line, length) = self.short_line.unwrap_or((self.last_line, length));
        if length == u64::from(cols) {
            return fault(
                line,
                format!("more rows than the {rows} that the header on line {header_line} gives"),
            );
        }
        let swapped = self.lines.look_swapped(self.header) || self.runs.look_swapped(self.header);
        let hints = [
            swapped.then_some(SWAP_HINT),
            self.hint.filter(|&hint| hint != SPACES_HINT || length < u64::from(cols)),
        ];
        let hint: String = hints.iter().flatten().map(|hint| format!("; {hint}")).collect();
        let found = plural(length, "cell");
        fault(line, format!("this row has {found}, but the header on line {header_line} gives {cols}{hint}"))
    }

    fn finish(mut self) -> Result<Maze, ReadError> {
        self.end_line()?;
        let Header { rows, cols, line, .. } = *self.header;
        if let Some((_, length)) = self.short_line {
            return Err(self.misfit(length));
        }
        if self.cells < self.header.cells() {
            let (wanted, found) = (plural(rows, "row"), self.builder.rows);
            let hint = self.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            return Err(fault(
                line,
                format!("the header gives {wanted} of {cols}, but the maze ends after {found}{hint}"),
            ));
        }
        // Single cells side by side, or cells on the header's own line, say nothing of the shape.
        let runs_swapped = self.runs.look_swapped(self.header) && rows > 1 && cols > 1;
        if runs_swapped || (self.lines.look_swapped(self.header) && self.last_line != line) {
            let message = format!("the header gives {rows} x {cols}, but the maze is {cols} x {rows}");
            return Err(fault(line, format!("{message}; {SWAP_HINT}")));
        }
        self.builder.finish().map_err(|error| error.on_line(line))
    }
}
