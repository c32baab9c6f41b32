//! What a character means, however an editor, a spreadsheet or a blog has dressed it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Floor,
    Wall,
    Start,
    Door,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    /// A tile, and how many times: an ellipsis is three floor cells.
    Tiles(Tile, u8),
    Digit(u8),
    Space,
    /// Separates fields, so two in a row mean an empty field.
    Comma,
    /// A quote mark or bracket around cells.
    Wrapping,
    /// `|`, which is a table's rule only if it lies between all the cells.
    Bar,
    /// `>`, which quotes a line.
    Quote,
    Invisible,
    LineEnd,
    Other,
}

pub(super) const fn ascii_tile(byte: u8) -> Option<Tile> {
    match byte {
        b'.' => Some(Tile::Floor),
        b'X' | b'x' | b'#' => Some(Tile::Wall),
        b'S' | b's' => Some(Tile::Start),
        b'D' | b'd' => Some(Tile::Door),
        _ => None,
    }
}

#[inline]
pub(super) fn classify(character: char) -> Glyph {
    let character = match character {
        '\u{FF01}'..='\u{FF5E}' => char::from((character as u32 - 0xFEE0) as u8),
        _ => character,
    };
    if let Some(tile) = u8::try_from(character).ok().and_then(ascii_tile) {
        return Glyph::Tiles(tile, 1);
    }
    match character {
        '0'..='9' => Glyph::Digit(character as u8 - b'0'),
        '…' | '⋯' => Glyph::Tiles(Tile::Floor, 3),
        '‥' => Glyph::Tiles(Tile::Floor, 2),
        '。' | '｡' | '․' => Glyph::Tiles(Tile::Floor, 1),
        '×' => Glyph::Tiles(Tile::Wall, 1),
        '\n' | '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Glyph::LineEnd,
        ',' | ';' | '\t' | '、' => Glyph::Comma,
        '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' | '[' | ']' => Glyph::Wrapping,
        '|' => Glyph::Bar,
        '>' => Glyph::Quote,
        // Byte order marks, zero-width and direction marks, the soft hyphen, and the DOS end of file.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{AD}' | '\u{1A}' => {
            Glyph::Invisible
        }
        _ if character.is_whitespace() => Glyph::Space,
        _ => Glyph::Other,
    }
}

/// What bytes in another encoding come out as. UTF-16 with no byte order mark is full of zeros. If it has lost a byte
/// it looks like Chinese, but for its line ends and its dots.
pub(super) fn is_not_text(character: char) -> bool {
    matches!(character, char::REPLACEMENT_CHARACTER | '\0' | '\u{A00}' | '\u{D00}' | '\u{2E0A}' | '\u{2E2E}')
}

pub(super) const NOT_TEXT: &str =
    "these bytes are not text: the file is in another encoding, or is damaged; save it as UTF-8";

pub(super) const ALPHABET: &str = "a cell is S (start), D (door), X or # (wall), or . (floor)";
pub(super) const OTHER_CHARACTERS_HINT: &str = ", and Maze.from_text reads other characters";
pub(super) const SPACES_HINT: &str = "spaces are not floor: write . for each floor cell";
pub(super) const ELLIPSIS_HINT: &str = "an ellipsis character counts as three dots";

/// The character, safe to print to a terminal.
pub(super) fn shown(character: char) -> String {
    let code =
        if character.is_ascii_graphic() { String::new() } else { format!(" (U+{:04X})", character as u32) };
    format!("{character:?}{code}")
}

/// Splits at every kind of line end, with CR LF as one.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let unix_lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
    unix_lines.flat_map(|line| line.split(|character| classify(character) == Glyph::LineEnd))
}
