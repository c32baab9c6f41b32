//! A stream of glyphs that knows its line.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

use crate::base::error::InputError;
use crate::input::glyph::{Glyph, classify, is_not_text};
use crate::input::image::refuse_image;

pub(super) struct Scanner<R> {
    pub source: R,
    pub line: u64,
    decoder: Decoder,
    text: String,
    offset: usize,
    after_return: bool,
    at_end: bool,
    /// Whether the first chunk could be text, once it has come.
    pub opening: Option<Result<(), InputError>>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(source: R) -> Self {
        let (decoder, text) = (UTF_8.new_decoder(), String::new());
        Self { source, line: 1, decoder, text, offset: 0, after_return: false, at_end: false, opening: None }
    }

    /// The next character that matters. Reads from the source only if none is at hand.
    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<(char, Glyph)>> {
        loop {
            match self.text[self.offset..].chars().next() {
                Some('\n') if self.after_return => {
                    self.offset += 1;
                    self.after_return = false;
                }
                Some(character) => match classify(character) {
                    Glyph::Invisible => self.offset += character.len_utf8(),
                    glyph => return Ok(Some((character, glyph))),
                },
                None if self.at_end => return Ok(None),
                None => self.refill()?,
            }
        }
    }

    /// Moves past what `peek` returned.
    #[inline]
    pub fn take(&mut self, (character, glyph): (char, Glyph)) {
        self.offset += character.len_utf8();
        self.line += u64::from(glyph == Glyph::LineEnd);
        self.after_return = character == '\r';
    }

    fn refill(&mut self) -> io::Result<()> {
        self.text.clear();
        self.offset = 0;
        let chunk = self.source.fill_buf()?;
        let length = chunk.len();
        self.opening.get_or_insert_with(|| refuse_image(chunk));
        self.text.reserve(self.decoder.max_utf8_buffer_length(length).unwrap_or_default());
        _ = self.decoder.decode_to_string(chunk, &mut self.text, length == 0);
        self.source.consume(length);
        self.at_end = length == 0;
        Ok(())
    }

    /// For the sake of an error: whether the rest of the line turns out not to be text. It moves along the line.
    pub fn is_garbled(&mut self) -> io::Result<bool> {
        while let Some(next) = self.peek()?.filter(|next| next.1 != Glyph::LineEnd) {
            if is_not_text(next.0) {
                return Ok(true);
            }
            self.take(next);
        }
        Ok(false)
    }

    /// Whether more than blanks is at hand. It does not wait for the source.
    pub fn has_more_at_hand(&self) -> bool {
        let is_blank = |glyph| matches!(glyph, Glyph::Space | Glyph::LineEnd | Glyph::Invisible);
        !self.text[self.offset..].chars().map(classify).all(is_blank)
    }

    /// The text at hand.
    #[inline]
    pub fn buffered(&mut self) -> &[u8] {
        if self.after_return && self.text.as_bytes().get(self.offset) == Some(&b'\n') {
            self.offset += 1;
            self.after_return = false;
        }
        &self.text.as_bytes()[self.offset..]
    }

    /// Moves past whole lines of `buffered`, leaving `bytes_left` of it.
    #[inline]
    pub fn skip_lines(&mut self, bytes_left: usize, lines: u64) {
        self.offset = self.text.len() - bytes_left;
        self.line += lines;
        self.after_return = false;
    }
}
