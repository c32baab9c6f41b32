use super::budget;
use super::samples::mixed;
use crate::base::Stop;
use crate::maze::{Path, Steps};

/// Walks from anywhere, through barriers, and back into themselves.
#[test]
fn the_checker_accepts_exactly_the_walks_that_obey() {
    let (mut accepted, mut rejected) = (0, 0);
    for sample in mixed(20, 1200) {
        let mut lawless = sample.spec.clone();
        lawless.barriers.clear();
        lawless.starts.extend(sample.spec.floor.first());
        lawless.walks(600, &mut |walk| {
            let spots: Vec<_> = walk.iter().map(|&(row, col)| (row as i64, col as i64)).collect();
            let obeys = sample.spec.obeys(walk);
            assert_eq!(
                Path::from_positions(&sample.maze, &spots, Steps::ANY).is_ok(),
                obeys,
                "{walk:?} in {sample}"
            );
            let cells = spots.iter().filter_map(|&spot| sample.maze.floor.cell(spot)).collect();
            let as_found = Path::found(&sample.maze, cells, Steps::ANY, &mut budget());
            assert_eq!(as_found.err(), (!obeys).then_some(Stop::Fault), "{walk:?} in {sample}");
            *(if obeys { &mut accepted } else { &mut rejected }) += 1;
        });
    }
    assert!(accepted > 5000 && rejected > 5000, "{accepted} and {rejected}");
}
