//! A judge file: cases of a header `N M T` and N rows, until `0 0 0` or the end.
//!
//! It streams. Memory does not grow with the file or with a line, and a case is returned without waiting
//! for the line after it.

mod aside;
mod fault;
mod header;
mod rows;
mod scanner;

use std::io::BufRead;

use num_bigint::BigUint;

use super::clean;
use crate::base::error::ReadError;
use crate::maze::Maze;
use scanner::Scanner;

#[derive(Debug, PartialEq, Eq)]
pub struct Case {
    pub maze: Maze,
    pub t: u64,
    /// The number as written, where `t` is only `huge_t` of it.
    pub exact_t: Option<BigUint>,
    /// Where the header is.
    pub line: u64,
}

/// The cases of a judge file. It ends after the first error.
pub struct Cases<R> {
    scanner: Scanner<R>,
    any_case: bool,
    finished: bool,
}

impl<R: BufRead> Cases<R> {
    pub fn new(source: R) -> Self {
        Self { scanner: Scanner::new(source), any_case: false, finished: false }
    }

    pub fn source(&mut self) -> &mut R {
        &mut self.scanner.source
    }

    fn read_any_case(&mut self) -> Result<Option<Case>, ReadError> {
        self.scanner.peek()?;
        self.scanner.opening.clone().transpose()?;
        let Some(header) = header::read(&mut self.scanner, self.any_case)? else { return Ok(None) };
        let maze = rows::read(&mut self.scanner, &header)?;
        Ok(Some(Case { maze, t: header.t.value, exact_t: header.t.exact(), line: header.line }))
    }
}

impl<R: BufRead> Iterator for Cases<R> {
    type Item = Result<Case, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let case = if let Some((maze, t, rest)) = clean::case(self.scanner.buffered()) {
            let (bytes_left, line) = (rest.len(), self.scanner.line);
            self.scanner.skip_lines(bytes_left, u64::from(maze.floor.rows) + 1);
            Some(Ok(Case { maze, t, exact_t: None, line }))
        } else {
            self.read_any_case().transpose()
        };
        self.any_case = true;
        self.finished = !matches!(case, Some(Ok(_)));
        case
    }
}
