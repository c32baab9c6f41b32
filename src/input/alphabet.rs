//! A grid in characters, or in whole tokens, that the user names.

use std::collections::HashMap;

use super::arrows::{check_order, with_arrows};
use super::builder::FloorPlan;
use super::decode::whole_text;
use super::drawing::point_to_drawings;
use super::glyph::{Glyph, classify, lines, shown};
use super::sheet::{Sheet, blank};
use super::title::blame_title;
use crate::base::Budget;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, collected};
use crate::maze::{Choice, Direction, Keywords, Maze};

/// Follows each cell of a row that was given cell by cell.
pub const END_OF_CELL: char = '\u{1F}';

/// What each token means. If all are single characters, they need nothing between them.
pub struct Alphabet {
    meanings: HashMap<String, Meaning>,
    /// An end with no token is in the keywords.
    ends: [Option<String>; 2],
    has_words: bool,
    /// Whether each ASCII character is a token, which spares most cells the hash table.
    ascii: [Option<Meaning>; 128],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Wall,
    Floor,
    Start,
    Door,
    /// Floor that may be left only in this direction.
    Arrow(Direction),
}

impl Meaning {
    fn name(self) -> &'static str {
        match self {
            Self::Wall => "walls",
            Self::Floor => "floor",
            Self::Start => "start",
            Self::Door => "door",
            Self::Arrow(way) => {
                ["the up arrow", "the right arrow", "the down arrow", "the left arrow"][way.index()]
            }
        }
    }
}

/// Safe to print to a terminal.
fn quoted(token: &str) -> String {
    token.parse().map_or_else(|_| format!("{:?}", token.chars().take(20).collect::<String>()), shown)
}

fn too_long(field: &str) -> InputError {
    InputError(format!(
        "the field {0} has several characters, but a string for walls= or floor= names single ones; give lists of whole tokens, such as [{0}]",
        quoted(field)
    ))
}

impl Alphabet {
    pub fn new(
        walls: Vec<String>,
        floor: Vec<String>,
        arrows: Vec<String>,
        ends: [Option<String>; 2],
    ) -> Result<Self, InputError> {
        check_order(&arrows)?;
        let [start, door] = ends.clone().map(Vec::from_iter);
        let kinds =
            [(walls, Meaning::Wall), (floor, Meaning::Floor), (start, Meaning::Start), (door, Meaning::Door)];
        let mut meanings = HashMap::new();
        for (token, meaning) in kinds
            .into_iter()
            .flat_map(|(tokens, meaning)| tokens.into_iter().map(move |token| (token, meaning)))
            .chain(arrows.into_iter().zip(Direction::ALL.map(Meaning::Arrow)))
        {
            let name = quoted(&token);
            // An end is floor too, so those two agree.
            let agrees = |other| {
                other == meaning
                    || (other == Meaning::Floor && matches!(meaning, Meaning::Start | Meaning::Door))
            };
            if let Some(other) = meanings.insert(token, meaning).filter(|&other| !agrees(other)) {
                let [one, other] = [other, meaning].map(Meaning::name);
                return Err(InputError(format!("{name} is given for both {one} and {other}")));
            }
        }
        let has_words = meanings.keys().any(|token| token.chars().count() != 1);
        let ascii = std::array::from_fn(|code| meanings.get(&char::from(code as u8).to_string()).copied());
        Ok(Self { meanings, ends, has_words, ascii })
    }

    #[inline]
    fn meaning(&self, token: &str) -> Option<Meaning> {
        match token.as_bytes() {
            &[code] => self.ascii[usize::from(code)],
            _ => self.meanings.get(token).copied(),
        }
    }

    /// Whether a character may lie between cells, and is not named as one.
    fn is_dressing(&self, character: char) -> bool {
        matches!(classify(character), Glyph::Space | Glyph::Comma | Glyph::Wrapping | Glyph::Invisible)
            && self.meaning(character.encode_utf8(&mut [0; 4])).is_none()
    }

    fn is_separator(&self, character: char) -> bool {
        classify(character) == Glyph::Comma && self.is_dressing(character)
    }

    fn has_spaces(&self) -> bool {
        !self.has_words && !self.is_dressing(' ')
    }

    /// Each row with its line. Where spaces are cells, editors may have taken them off the ends or added some.
    fn rows<'t>(&self, text: &'t str) -> Result<Vec<(u64, &'t str)>, ReadError> {
        let is_empty_field = |character| self.meaning("").is_some() && classify(character) == Glyph::Comma;
        let is_blank = |line: &str| {
            line.chars().all(|character| self.is_dressing(character) && !is_empty_field(character))
        };
        let mut rows = collected((1..).zip(lines(text)).skip_while(|row| is_blank(row.1)))?;
        while rows.pop_if(|row| is_blank(row.1)).is_some() {}
        if !self.has_spaces() {
            rows.retain(|row| !is_blank(row.1));
        } else if text.starts_with(['\n', '\r'])
            && rows.iter().all(|row| row.1.is_empty() || row.1.starts_with(' '))
        {
            let message = "every row begins with a space, which could be an indent or a cell; take the indent off with \
                           textwrap.dedent, or give the rows as a list";
            return Err(InputError(message.into()).into());
        } else if rows.windows(2).any(|pair| pair[0].1.chars().count() != pair[1].1.chars().count()) {
            rows.iter_mut().for_each(|row| row.1 = row.1.trim_end_matches(' '));
        }
        Ok(rows)
    }

    /// What lies between a row's commas, or else between its spaces. A comma at the end opens no field, unless
    /// an empty field has a meaning.
    fn fields<'t>(&self, row: &'t str) -> impl Iterator<Item = &'t str> {
        let is_comma = |character| self.is_separator(character);
        let row = if self.meaning("").is_some() {
            row
        } else {
            row.trim_start_matches('\t').trim_end_matches(|character| self.is_dressing(character))
        };
        let has_commas = row.contains(is_comma);
        let fields = row.split(
            move |character| if has_commas { is_comma(character) } else { self.is_dressing(character) },
        );
        let bare = fields.map(|field| field.trim_matches(|character| self.is_dressing(character)));
        bare.filter(move |field| has_commas || !field.is_empty())
    }

    fn tokens<'t>(&'t self, row: &'t str) -> Box<dyn Iterator<Item = &'t str> + 't> {
        if row.ends_with(END_OF_CELL) {
            Box::new(row.split_terminator(END_OF_CELL))
        } else if self.has_words {
            Box::new(self.fields(row))
        } else {
            let cells = row.char_indices().filter(|&(_, character)| !self.is_dressing(character));
            Box::new(cells.map(|(place, character)| &row[place..place + character.len_utf8()]))
        }
    }

    /// Read a character at a time, a number among other fields would become several cells. Four digits or more
    /// between spaces are a group of cells.
    fn refuse_long_numbers(&self, row: &str) -> Result<(), InputError> {
        if self.has_words || self.fields(row).nth(1).is_none() {
            return Ok(());
        }
        let has_groups =
            !row.trim().contains([',', ';', '\t']) && self.fields(row).any(|field| field.len() > 3);
        let is_long_number = |field: &&str| !has_groups && field.len() > 1 && field.parse::<i64>().is_ok();
        self.fields(row).find(is_long_number).map_or(Ok(()), |field| Err(too_long(field)))
    }

    fn sheet(&self, text: &str, budget: &mut Budget) -> Result<Sheet, ReadError> {
        let mut sheet = Sheet::default();
        for (line, row) in (1..).zip(lines(text)).filter(|_| self.meaning("").is_none()) {
            budget.spend(1 + row.len())?;
            let is_cell = |character| !self.is_dressing(character);
            let has_fields = !row.ends_with(END_OF_CELL)
                && sheet.note(row, is_cell).map_err(|error| error.on_line(line))?;
            let is_padded = |field: &str| field.contains(' ') && field.len() > 1;
            if has_fields && self.has_spaces() && self.fields(row).any(is_padded) {
                let message = "a space is a cell here, but this row has both spaces and commas between its cells; take out one or the other";
                return Err(InputError(message.into()).on_line(line).into());
            }
        }
        Ok(sheet)
    }

    /// Spaces that are not named only part the cells. If they stand elsewhere in each row, or nothing else is floor,
    /// they are meant as cells.
    fn refuse_spaces_for_cells(
        &self,
        text: &str,
        rows: &[(u64, &str)],
        has_floor: bool,
        budget: &mut Budget,
    ) -> Result<(), ReadError> {
        let is_bare = |row: &str| !row.contains(|own| own == END_OF_CELL || self.is_separator(own));
        if self.has_words || self.has_spaces() || !rows.iter().all(|row| is_bare(row.1)) {
            return Ok(());
        }
        let groups = |row: &str| Vec::from_iter(self.fields(row).map(|group| group.chars().count()));
        let indent = |row: &str| row.chars().take_while(|&own| classify(own) == Glyph::Space).count();
        let is_rectangle = rows.windows(2).all(|pair| pair[0].1.chars().count() == pair[1].1.chars().count());
        let Some((&(first, top), &(last, _))) = rows.first().zip(rows.last()) else { return Ok(()) };
        // A blank line as long as a row is a row of spaces.
        let is_row = |&(line, row): &(u64, &str)| {
            (first..=last).contains(&line)
                && (!groups(row).is_empty() || row.chars().count() == top.chars().count())
        };
        for (line, row) in (1..).zip(lines(text)).filter(is_row) {
            budget.spend(row.len())?;
            let is_shifted = groups(row) != groups(top) || (is_rectangle && indent(row) != indent(top));
            if is_shifted || (!has_floor && groups(row).len() > 1) {
                let message = "this row has spaces where cells should be; add \" \" to floor= or walls=";
                return Err(InputError(message.into()).on_line(line).into());
            }
        }
        Ok(())
    }

    /// A token that marks several cells gives a choice of ends.
    pub fn read(&self, bytes: &[u8], keywords: Keywords, budget: &mut Budget) -> Result<Maze, ReadError> {
        let text = whole_text(bytes)?;
        let is_cell = |character| self.meanings.keys().any(|token| token.contains(character));
        self.read_text(text.trim_start_matches('\u{FEFF}'), keywords, budget)
            .map_err(|error| point_to_drawings(blame_title(error, &text, is_cell), &text))
    }

    fn read_text(&self, text: &str, mut keywords: Keywords, budget: &mut Budget) -> Result<Maze, ReadError> {
        let (sheet, rows) = (self.sheet(text, budget)?, self.rows(text)?);
        let is_padded = |row: &str| self.has_spaces() && !row.ends_with(END_OF_CELL);
        let width = rows
            .iter()
            .filter(|row| is_padded(row.1))
            .map(|row| self.tokens(row.1).count())
            .max()
            .unwrap_or(0);
        let (mut plan, mut ends) = (FloorPlan::new(Keywords::default()), [Vec::new(), Vec::new()]);
        let (mut arrows, mut has_floor) = (Vec::new(), false);
        for (row, &(line, text)) in (0..).zip(&rows) {
            self.refuse_long_numbers(text).map_err(|error| error.on_line(line))?;
            let padding =
                std::iter::repeat_n(" ", if is_padded(text) { width - self.tokens(text).count() } else { 0 });
            for (col, token) in (0..).zip(self.tokens(text).chain(padding)) {
                budget.spend(4)?;
                let Some(meaning) = self.meaning(token) else {
                    if !self.has_words && token.chars().count() > 1 {
                        return Err(too_long(token).on_line(line).into());
                    } else if token.is_empty() {
                        return Err(blank(format!("row {row} has a blank field")).on_line(line).into());
                    }
                    let kind = if token.chars().count() == 1 { "character" } else { "token" };
                    let is_arrow = ["^", ">", "v", "<"].contains(&token);
                    let hint = if is_arrow { ", or for one-way cells give arrows=\"^>v<\"" } else { "" };
                    let (token, here) = (quoted(token), (row, col));
                    let message = format!(
                        "unknown {kind} {token} at (row, col) = {here:?}; add it to walls= or floor={hint}"
                    );
                    return Err(InputError(message).on_line(line).into());
                };
                plan.push(meaning != Meaning::Wall)?;
                match meaning {
                    Meaning::Start => ends[0].try_push((row, col))?,
                    Meaning::Door => ends[1].try_push((row, col))?,
                    Meaning::Arrow(way) => arrows.try_push(((row, col), way))?,
                    Meaning::Floor => has_floor = true,
                    Meaning::Wall => {}
                }
            }
            plan.end_row().map_err(|error| error.on_line(line))?;
        }
        sheet.finish(has_floor)?;
        self.refuse_spaces_for_cells(text, &rows, has_floor, budget)?;
        for (end, (keyword, spots)) in
            [&mut keywords.start, &mut keywords.door].into_iter().zip(ends).enumerate()
        {
            match &self.ends[end] {
                Some(token) if spots.is_empty() => {
                    return Err(InputError(format!(
                        "the maze has no {} {}",
                        [Meaning::Start, Meaning::Door][end].name(),
                        quoted(token)
                    ))
                    .into());
                }
                Some(_) => *keyword = Some(Choice::Spots(spots)),
                None => {}
            }
        }
        with_arrows(plan.finish_with(keywords)?, &arrows)
    }
}
