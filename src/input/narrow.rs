//! UTF-8, and the Windows code pages 1252 and 936 (GBK) as far as they write the marks that a maze can hold.
//!
//! A byte that is not UTF-8 is read by those code pages. What remains becomes U+FFFD: harmless in a heading,
//! an error in a row.

use std::char::REPLACEMENT_CHARACTER;

const TIMES_SIGN: u8 = 0xD7;

#[derive(Clone, Copy, Default)]
pub(super) struct Narrow {
    has_met_code_page: bool,
}

impl Narrow {
    /// Appends the text, and returns how many bytes it used. The rest may be completed by the next chunk.
    pub fn decode(&mut self, input: &[u8], at_end: bool, text: &mut String) -> usize {
        if let Ok(all) = str::from_utf8(input) {
            self.push_utf8(all, text);
            return input.len();
        }
        let mut used = 0;
        while let Some(chunk) = input[used..].utf8_chunks().next() {
            self.push_utf8(chunk.valid(), text);
            used += chunk.valid().len();
            let may_continue = used + chunk.invalid().len() == input.len() && !at_end;
            if chunk.invalid().is_empty() || may_continue {
                break;
            }
            let (character, length) = by_code_page(&input[used..]);
            text.push(character);
            used += length;
            self.has_met_code_page = true;
        }
        used
    }

    /// In code page 1252, `×` and a mark after it can pass for UTF-8: for a Hebrew letter, which it is taken
    /// for unless other bytes have shown the code page, or with `…` for an accent that nobody writes.
    fn push_utf8(self, valid: &str, text: &mut String) {
        if !valid.as_bytes().contains(&TIMES_SIGN) {
            return text.push_str(valid);
        }
        for character in valid.chars() {
            let mark = match *character.encode_utf8(&mut [0; 4]).as_bytes() {
                [TIMES_SIGN, second] => {
                    mark_of_1252(second).filter(|&mark| self.has_met_code_page || mark == '…')
                }
                _ => None,
            };
            match mark {
                Some(mark) => text.extend(['×', mark]),
                None => text.push(character),
            }
        }
    }
}

/// The first character, and its bytes.
fn by_code_page(bytes: &[u8]) -> (char, usize) {
    let by_gbk = match *bytes {
        [0xA3, low @ 0xA1..=0xFE, ..] => Some(char::from(low - 0x80)),
        [0xA1, 0xA1, ..] => Some(' '),
        [0xA1, 0xA2, ..] => Some('、'),
        [0xA1, 0xA3, ..] => Some('.'),
        [0xA1, 0xAD, ..] => Some('…'),
        [0xA1, 0xAE..=0xB1, ..] => Some('"'),
        [0xA1, 0xC1, ..] => Some('×'),
        [0xA8, 0x45, ..] => Some('‥'),
        [first, second, ..] if mark_of_1252(first).is_some() && mark_of_1252(second).is_some() => None,
        [0xB0..=0xF7, 0xA1..=0xFE, ..] => Some(REPLACEMENT_CHARACTER),
        _ => None,
    };
    by_gbk.map_or_else(
        || (mark_of_1252(bytes[0]).unwrap_or(REPLACEMENT_CHARACTER), 1),
        |character| (character, 2),
    )
}

fn mark_of_1252(byte: u8) -> Option<char> {
    match byte {
        0x85 => Some('…'),
        0x84 | 0x91..=0x94 => Some('"'),
        // No-break space, guillemets, soft hyphen.
        0xA0 | 0xAB | 0xAD | 0xBB | TIMES_SIGN => Some(char::from(byte)),
        _ => None,
    }
}
