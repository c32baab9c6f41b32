use std::io::BufReader;

use super::*;
use crate::input::{Cases, read_grid, read_map};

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
fn a_damaged_map_is_an_error_or_has_its_size() {
    let mut random = Random::new(17);
    for _ in 0..5000 {
        let bytes = damaged("type octile\nheight 2\nwidth 3\nmap\n..@\nGS.\n", &mut random);
        let maze = read_map(&bytes, (0, 0), (1, 2), &mut budget());
        assert!(maze.is_err() || maze.is_ok_and(|maze| maze.shape() == (2, 3)));
    }
}
