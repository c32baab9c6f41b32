//! Bytes to text, a chunk at a time, in the encodings that editors and shells save.
//!
//! UTF-16 and UTF-32 are told by a byte order mark or by their zero bytes. Everything else is UTF-8, and a
//! byte that is not is read as the Windows code pages 1252 and 936 (GBK) write the marks that a pasted maze
//! can hold. What remains becomes U+FFFD: harmless in a heading, an error in a row.

use std::char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Wide { bytes: usize, big_endian: bool },
}

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// The beginning of a character that the next chunk completes.
    pending: Vec<u8>,
}

impl Decoder {
    /// Appends the text of `chunk`. An empty chunk is the end of the input.
    pub fn decode(&mut self, chunk: &[u8], text: &mut String) {
        let at_end = chunk.is_empty();
        self.pending.extend_from_slice(chunk);
        if self.pending.len() < 4 && self.encoding.is_none() && !at_end {
            return;
        }
        let used = match *self.encoding.get_or_insert_with(|| detect(&self.pending)) {
            Encoding::Utf8 => decode_narrow(&self.pending, at_end, text),
            Encoding::Wide { bytes, big_endian } => decode_wide(&self.pending, bytes, big_endian, text),
        };
        self.pending.drain(..used);
        if at_end && !std::mem::take(&mut self.pending).is_empty() {
            text.push(REPLACEMENT_CHARACTER);
        }
    }
}

fn detect(bytes: &[u8]) -> Encoding {
    let (bytes, big_endian) = match bytes {
        [0, 0, ..] => (4, true),
        [_, _, 0, 0, ..] => (4, false),
        [0xFE, 0xFF, ..] | [0, ..] => (2, true),
        [0xFF, 0xFE, ..] | [_, 0, ..] => (2, false),
        _ => return Encoding::Utf8,
    };
    Encoding::Wide { bytes, big_endian }
}

/// No character beyond U+FFFF has a meaning here, so surrogates need not be paired.
fn decode_wide(input: &[u8], bytes: usize, big_endian: bool, text: &mut String) -> usize {
    let append = |code: u32, &byte: &u8| code << 8 | u32::from(byte);
    text.extend(input.chunks_exact(bytes).map(|unit| {
        let code = if big_endian { unit.iter().fold(0, append) } else { unit.iter().rev().fold(0, append) };
        char::from_u32(code).unwrap_or(REPLACEMENT_CHARACTER)
    }));
    input.len() - input.len() % bytes
}

fn decode_narrow(input: &[u8], at_end: bool, text: &mut String) -> usize {
    if let Ok(all) = str::from_utf8(input) {
        text.push_str(all);
        return input.len();
    }
    let mut used = 0;
    while let Some(chunk) = input[used..].utf8_chunks().next() {
        text.push_str(chunk.valid());
        used += chunk.valid().len();
        let may_continue = used + chunk.invalid().len() == input.len() && !at_end;
        if chunk.invalid().is_empty() || may_continue {
            break;
        }
        let (character, length) = match input[used..] {
            [0xA3, low @ 0xA1..=0xFE, ..] => (char::from(low - 0x80), 2),
            [0xA1, 0xA1, ..] => (' ', 2),
            [0xA1, 0xA3, ..] => ('.', 2),
            [0xA1, 0xAD, ..] => ('…', 2),
            [0xA1, 0xAE..=0xB1, ..] => ('"', 2),
            [0x85, ..] => ('…', 1),
            [0x91..=0x94, ..] => ('"', 1),
            [0xA0, ..] => (' ', 1),
            [0xB0..=0xF7, 0xA1..=0xFE, ..] => (REPLACEMENT_CHARACTER, 2),
            _ => (REPLACEMENT_CHARACTER, 1),
        };
        text.push(character);
        used += length;
    }
    used
}
