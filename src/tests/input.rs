use std::io::BufReader;

use super::budget;
use super::samples::{random_grid, read};
use crate::base::random::Random;
use crate::input::{Cases, read_grid, read_map};
use crate::maze::{Choice, Keywords};

/// The cases or the error, with the source giving `chunk` bytes at a time.
fn cases(bytes: &[u8], chunk: usize) -> Vec<String> {
    Cases::new(BufReader::with_capacity(chunk, bytes)).map(|case| format!("{case:?}")).collect()
}

fn judge_file(random: &mut Random) -> String {
    let case = |_| {
        let (rows, cols) = (1 + random.below(5), 2 + random.below(20));
        format!("{rows} {cols} {}\n{}\n", random.below(50), random_grid(random, rows, cols, 20))
    };
    (0..3).map(case).collect()
}

fn damaged(text: &str, random: &mut Random) -> Vec<u8> {
    const PIECES: [&str; 20] = [
        "",
        "\n",
        "\r",
        "\r\n",
        " ",
        ",",
        "\t",
        ".",
        "X",
        "S",
        "D",
        "0",
        "-",
        "…",
        "９",
        "\0",
        ">",
        "\u{FEFF}",
        "Input",
        "99999999999999999999",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.below(4) {
        let at = random.below(bytes.len() + 1);
        let piece = if random.below(8) == 0 {
            &[random.word() as u8]
        } else {
            PIECES[random.below(PIECES.len())].as_bytes()
        };
        bytes.splice(at..(at + random.below(3)).min(bytes.len()), piece.iter().copied());
    }
    bytes
}

/// A byte at a time, the short cut for clean input never applies, so this holds it to the full reader too.
#[test]
fn damaged_files_read_the_same_in_any_chunks() {
    let mut random = Random::new(15);
    for _ in 0..20_000 {
        let bytes = damaged(&judge_file(&mut random), &mut random);
        let whole = cases(&bytes, 1 << 16);
        assert_eq!(whole, cases(&bytes, 1), "{:?}", String::from_utf8_lossy(&bytes));
        assert_eq!(whole, cases(&bytes, 2 + random.below(40)));
    }
}

#[test]
fn a_damaged_grid_is_an_error_or_reads_back() {
    let mut random = Random::new(16);
    for _ in 0..20_000 {
        let (rows, cols) = (1 + random.below(4), 2 + random.below(40));
        let bytes = damaged(&random_grid(&mut random, rows, cols, 20), &mut random);
        let text = String::from_utf8_lossy(&bytes);
        // A zero-width space sends it to the full reader.
        let [quick, full] =
            ["", "\u{200B}"].map(|mark| read_grid(&format!("{mark}{text}"), &mut budget()).ok());
        assert_eq!(quick, full, "{text:?}");
        assert!(quick.is_none_or(|maze| read(&maze.to_string()) == maze));
    }
}

#[test]
fn a_map_reads_as_its_rows_say_or_was_damaged() {
    const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n..@\nGS.\n";
    let (mut random, mut outcomes) = (Random::new(17), [0; 2]);
    for _ in 0..5000 {
        let bytes = damaged(MAP, &mut random);
        let [start, door] = [(0, 0), (1, 2)].map(|spot| Some(Choice::Spots(vec![spot])));
        let maze = read_map(&bytes, Keywords { start, door, ..Keywords::default() }, &mut budget());
        outcomes[usize::from(maze.is_ok())] += 1;
        let Ok(maze) = maze else {
            assert_ne!(bytes, MAP.as_bytes());
            continue;
        };
        let tiles = bytes.iter().rev().filter(|tile| tile.is_ascii_graphic()).take(6);
        let walls =
            maze.to_string().replace('\n', "").into_bytes().into_iter().rev().map(|letter| letter == b'X');
        assert!(maze.shape() == (2, 3) && walls.eq(tiles.map(|tile| b"@OTWotw".contains(tile))), "{bytes:?}");
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn utf_16_with_a_byte_lost_reads_to_its_end_or_is_an_error() {
    let mut random = Random::new(18);
    for round in 0..120 {
        let text = format!(
            "{}{}{}",
            ["\u{FEFF}", "\u{FEFF}样例一\n"][round % 2],
            judge_file(&mut random),
            ["", "0 0 0\n"][round / 2 % 2]
        );
        let bytes: Vec<_> = text
            .encode_utf16()
            .flat_map(if round < 60 { u16::to_le_bytes } else { u16::to_be_bytes })
            .collect();
        let mazes = |bytes: &[u8]| {
            Cases::new(bytes).map(|case| case.map(|case| (case.maze, case.t)).ok()).collect::<Vec<_>>()
        };
        let whole = mazes(text.as_bytes());
        assert_eq!(cases(&bytes, 1), cases(text.as_bytes(), 1 << 16));
        for lost in 0..bytes.len() {
            let read = mazes(&[&bytes[..lost], &bytes[lost + 1..]].concat());
            assert!(
                read == whole
                    || read
                        .split_last()
                        .is_some_and(|(last, good)| last.is_none() && whole.starts_with(good)),
                "{lost} of {text}"
            );
        }
    }
}
