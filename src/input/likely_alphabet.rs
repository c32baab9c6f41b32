//! A guess at what the characters of a grid mean. It is only ever shown to the user, as advice.

use super::alphabet::Alphabet;
use super::decode::whole_text;
use super::drawing::is_drawn;
use super::glyph::{Glyph, classify, lines};
use super::title::title;
use crate::base::Budget;
use crate::base::error::ReadError;
use crate::maze::Keywords;

const MOST_CHARACTERS: usize = 10;
/// Each list has the likeliest first.
const WALLS: &str = "#Xx%█■1WH*+@";
const ENDS: [&str; 2] = ["SsAaP@2", "DdEeGgBbF3"];

/// Completes the values of `--walls`, `--floor`, `--start` and `--door`, if that makes the file readable. One that was
/// not given is empty, and an end that no character marks stays so.
pub fn likely_alphabet(
    bytes: &[u8],
    given: [String; 4],
    budget: &mut Budget,
) -> Result<Option<[String; 4]>, ReadError> {
    let text = whole_text(bytes)?;
    let [mut walls, mut floor, start, door] = given;
    let (mut ends, mut unnamed) = ([start, door], Vec::new());
    for own in
        text.chars().filter(|&own| matches!(classify(own), Glyph::Tiles(..) | Glyph::Digit(_) | Glyph::Other))
    {
        budget.spend(1)?;
        if !unnamed.contains(&own) && unnamed.len() <= MOST_CHARACTERS {
            unnamed.push(own);
        }
    }
    unnamed.retain(|&own| !walls.contains(own) && !floor.contains(own) && !ends.contains(&own.into()));
    // Names the likeliest character that is wanted, or else the first in the text.
    let mut take = |wanted: &dyn Fn(char) -> bool, likely: &str| {
        let own = likely.chars().chain(unnamed.clone()).find(|own| unnamed.contains(own) && wanted(*own));
        unnamed.retain(|&other| Some(other) != own);
        String::from_iter(own)
    };
    // An end is marked once. In a small maze a wall or a floor cell may be too.
    let is_single = |own| text.matches(own).count() == 1 && !"#X01".contains(own);
    for end in (0..2).filter(|&end| ends[end].is_empty()).collect::<Vec<_>>() {
        ends[end] = take(&|own| is_single(own) && !ENDS[1 - end].contains(own), ENDS[end]);
    }
    if walls.is_empty() {
        walls = take(&|own| !".0".contains(own), WALLS) + &take(&|own| own == 'X', "");
    }
    floor.extend(unnamed);
    // Spaces are floor, unless they lie between all the cells or beside commas.
    let has_gaps = lines(&text).any(|row| row.trim().contains(' '));
    if has_gaps
        && text.split_whitespace().any(|run| run.chars().count() > 1)
        && !text.contains([',', ';'])
        && !(walls.clone() + &floor).contains(' ')
    {
        floor.push(' ');
    }
    let marks = ends.clone().map(|end| Some(end).filter(|end| end.chars().count() == 1));
    let keywords = Keywords::open_ends(marks.each_ref().map(Option::is_none));
    let tokens = |all: &str| all.chars().map(String::from).collect();
    let alphabet = Alphabet::new(tokens(&walls), tokens(&floor), Vec::new(), marks);
    let reads = !is_drawn(&text)
        && title(&text, |_| false).is_none()
        && alphabet.is_ok_and(|alphabet| alphabet.read(bytes, keywords, budget).is_ok());
    let [start, door] = ends;
    Ok(reads.then_some([walls, floor, start, door]))
}
