//! The baseline: the depth-first search that textbooks give, pruned by parity and by three tests at the root.
//!
//! The usual listing has two slips that cost time but no answers: it walks on through the door, and it forgets
//! that t steps take t + 1 cells. `--careful` mends both.
//! It reads a clean judge file and prints YES or NO. With `--timed`, each line adds the search's nanoseconds.

use std::io::{BufWriter, Write, read_to_string, stdin, stdout};
use std::time::Instant;

/// The grid has a border of walls.
struct Maze {
    cells: Vec<u8>,
    width: usize,
    door: usize,
    careful: bool,
}

impl Maze {
    fn distance(&self, cell: usize) -> usize {
        (cell / self.width).abs_diff(self.door / self.width)
            + (cell % self.width).abs_diff(self.door % self.width)
    }

    fn search(&mut self, cell: usize, left: usize) -> bool {
        if left == 0 || (self.careful && cell == self.door) {
            return cell == self.door && left == 0;
        }
        self.cells[cell] = b'X';
        let around = [cell + 1, cell - 1, cell + self.width, cell - self.width];
        let found = around.into_iter().any(|next| self.cells[next] != b'X' && self.search(next, left - 1));
        self.cells[cell] = b'.';
        found
    }

    fn solve(&mut self, start: usize, t: usize) -> bool {
        let open = self.cells.iter().filter(|&&cell| cell != b'X').count();
        t + usize::from(self.careful) <= open
            && self.distance(start) <= t
            && self.distance(start) % 2 == t % 2
            && self.search(start, t)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [timed, careful] = ["--timed", "--careful"].map(|flag| std::env::args().any(|given| given == flag));
    let text = read_to_string(stdin())?;
    let mut words = text.split_whitespace();
    let mut output = BufWriter::new(stdout().lock());
    while let (Some(rows), Some(cols), Some(t)) = (words.next(), words.next(), words.next()) {
        let (width, t) = (cols.parse::<usize>()? + 2, t.parse()?);
        let mut cells = vec![b'X'; width];
        for row in words.by_ref().take(rows.parse()?) {
            cells.extend([b"X", row.as_bytes(), b"X"].concat());
        }
        cells.resize(cells.len() + width, b'X');
        let find = |letter| cells.iter().position(|&cell| cell == letter).ok_or("an end is missing");
        let (start, door) = (find(b'S')?, find(b'D')?);
        let began = timed.then(Instant::now);
        let answer = if (Maze { cells, width, door, careful }).solve(start, t) { "YES" } else { "NO" };
        match began {
            Some(began) => writeln!(output, "{answer} {}", began.elapsed().as_nanos())?,
            None => writeln!(output, "{answer}")?,
        }
    }
    Ok(())
}
