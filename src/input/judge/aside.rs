//! A line between cases. It may be a heading or a rule, which is passed over, but not a stray row of cells.

use crate::input::glyph::{Glyph, Tile};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing but numbers, spaces and punctuation.
    #[default]
    Blank,
    /// Cells, or a lone letter, which is more likely a mistyped cell than a heading. A word may yet follow.
    Cells,
    /// It began with a dot, as no heading does, so it is a row whatever letters follow.
    Row,
    Heading,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Other,
    Space,
    /// A minus sign, and not a hyphen within a word or a date.
    Minus,
    /// S, D or X.
    CellLetter,
    OtherLetter,
}

/// What the line has held so far.
#[derive(Default)]
pub(super) struct Aside {
    pub kind: Kind,
    last: Last,
    has_other_letter: bool,
}

impl Aside {
    /// Takes anything but a digit.
    pub fn note(&mut self, character: char, glyph: Glyph) {
        let is_letter = character.is_alphabetic();
        let this = match glyph {
            Glyph::Other if is_letter => Last::OtherLetter,
            _ if is_letter => Last::CellLetter,
            Glyph::Space => Last::Space,
            _ if is_minus(character) && (self.last == Last::Space || self.kind != Kind::Heading) => {
                Last::Minus
            }
            _ => Last::Other,
        };
        self.kind = match (self.kind, glyph) {
            (Kind::Row | Kind::Heading, _) => self.kind,
            _ if self.makes_word(this, character) => Kind::Heading,
            (Kind::Blank, Glyph::Tiles(Tile::Floor, _)) => Kind::Row,
            _ if is_letter || matches!(glyph, Glyph::Tiles(..)) => Kind::Cells,
            _ => self.kind,
        };
        self.has_other_letter |= this == Last::OtherLetter;
        self.last = this;
    }

    fn makes_word(&self, this: Last, character: char) -> bool {
        match (self.last, this) {
            (Last::CellLetter, Last::OtherLetter) | (Last::OtherLetter, Last::CellLetter) => true,
            // A second such letter anywhere, as in the column titles "N M T", or one of another script.
            (_, Last::OtherLetter) => self.has_other_letter || !character.is_ascii(),
            _ => false,
        }
    }

    /// Takes a number, and returns whether a minus sign stands before it.
    pub fn note_number(&mut self) -> bool {
        if self.last == Last::Space {
            self.last = Last::Other;
        }
        self.last == Last::Minus
    }

    pub fn is_stray_row(&self) -> bool {
        matches!(self.kind, Kind::Cells | Kind::Row)
    }
}

pub(super) fn is_minus(character: char) -> bool {
    matches!(character, '-' | '−' | '–' | '－')
}
