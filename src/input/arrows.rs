//! Cells that may be left only one way, as arrows in a text show them.

use crate::base::error::{InputError, ReadError};
use crate::base::tables::collected;
use crate::maze::{Direction, Keywords, Maze, Spot};

/// The usual ways to write up, right, down and left. A symbol says where it points by itself. Letters and words do
/// only if they come as a set, since `d` is down or right, and `w` west or up.
const SYMBOLS: [&str; 8] =
    ["^ > v <", "↑ → ↓ ←", "▲ ▶ ▼ ◀", "△ ► ▽ ◄", "▴ ▸ ▾ ◂", "⬆ ➡ ⬇ ⬅", "⇧ ⇨ ⇩ ⇦", "⇑ ⇒ ⇓ ⇐"];
const WORDS: [&str; 7] = [
    "上 右 下 左",
    "👆 👉 👇 👈",
    "u r d l",
    "n e s w",
    "w d s a",
    "up right down left",
    "north east south west",
];

fn way_in(set: &str, token: &str) -> Option<Direction> {
    set.split(' ').position(|own| own.eq_ignore_ascii_case(token)).map(|place| Direction::ALL[place])
}

/// Where a symbol such as `>` points.
pub(super) fn way_of(symbol: &str) -> Option<Direction> {
    SYMBOLS.iter().find_map(|set| way_in(set, symbol))
}

/// The tokens of `arrows=` must be none, or four that do not plainly mean other directions than their places do.
pub(super) fn check_order(arrows: &[String]) -> Result<(), InputError> {
    const RULE: &str = "arrows must name four characters or tokens, for up, right, down and left";
    if ![0, 4].contains(&arrows.len()) {
        return Err(InputError(format!("{RULE}, but it has {}", arrows.len())));
    }
    let set = WORDS.iter().find(|set| arrows.iter().filter_map(|token| way_in(set, token)).count() >= 3);
    for (token, way) in arrows.iter().zip(Direction::ALL) {
        if way_of(token).or_else(|| way_in(set?, token)).is_some_and(|own| own != way) {
            let name = way.name();
            return Err(InputError(format!(
                "{RULE} in that order, as in \"^>v<\", but it has {token:?} for {name}"
            )));
        }
    }
    Ok(())
}

/// Bars every step out of each arrow's cell but the one that it points along.
pub(super) fn with_arrows(maze: Maze, arrows: &[(Spot, Direction)]) -> Result<Maze, ReadError> {
    let barred = arrows.iter().flat_map(|&((row, col), way)| {
        let others = Direction::ALL.into_iter().filter(move |&other| other != way).map(Direction::offset);
        others.map(move |(down, right)| ((row + down, col + right), (row, col)))
    });
    let is_open = |spot| maze.floor.cell(spot).is_some_and(|cell| maze.floor.is_open(cell));
    let one_way = collected(barred.filter(|pair| is_open(pair.0)))?;
    if one_way.is_empty() {
        Ok(maze)
    } else {
        maze.with(Keywords { one_way: Some(one_way), ..Keywords::default() })
    }
}
