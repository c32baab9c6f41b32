//! How long a right program takes: whether it prunes by parity, and which heavy case is its slowest.
//!
//! Languages and machines differ too much for a clock to judge. So the program is compared with itself: on a case that
//! parity rules out, and on one of the same size that it does not, but where the start is shut in. With the rule, neither
//! needs a search.

use std::time::{Duration, Instant};

use super::case::Case;
use super::examiner::{Examiner, Fault, Halt};

/// Rows, columns and walls. Each takes a search without the rule a few times as long as the one before, so that a slow
/// language shows it early.
const FLOORS: [(i32, i32, i32); 8] =
    [(4, 4, 0), (4, 5, 0), (5, 5, 2), (5, 5, 0), (5, 6, 2), (5, 6, 0), (6, 6, 3), (6, 6, 0)];
/// A busy machine can slow any one run, so all of so many must agree.
const ROUNDS: usize = 3;
/// A smaller difference could be noise.
const NOTICEABLE: Duration = Duration::from_millis(250);
/// No further heavy cases are begun once those before them have taken so long.
const HEAVY_TIME: Duration = Duration::from_secs(2);

/// How long the program took over some cases, in one run.
#[derive(Default)]
pub(super) struct Timing {
    pub cases: Vec<Case>,
    pub time: Duration,
    pub is_out_of_time: bool,
}

pub(super) struct NoParity {
    /// Of one case.
    pub ruled_out: Timing,
    /// Where one was too quick to be sure.
    pub several: Option<Timing>,
    /// For as many cases with the start shut in.
    pub baseline: Duration,
}

fn timed(examiner: &mut Examiner, cases: &[Case]) -> Result<Timing, Halt> {
    match examiner.run(cases)? {
        Some(failure) if failure.fault != Fault::OutOfTime => Err(failure.into()),
        late => Ok(Timing { cases: cases.to_vec(), time: examiner.time, is_out_of_time: late.is_some() }),
    }
}

/// From one corner to `door`, in a time of the wrong parity. Most walks are about three quarters as long as the floor.
fn ruled_out((rows, cols, walls): (i32, i32, i32), door: (i32, i32)) -> Case {
    let floor =
        Case::new(rows, cols, 0, |(row, col)| if row == rows - 1 && col < walls { b'X' } else { b'.' });
    let steps = 3 * floor.open() as i32 / 4;
    floor.with((0, 0), b'S').with(door, b'D').with_t((steps + (steps + door.0 + door.1 + 1) % 2) as u64)
}

pub(super) fn missing_parity(examiner: &mut Examiner) -> Result<Option<NoParity>, Halt> {
    let singles = FLOORS.map(|floor| vec![ruled_out(floor, (floor.0 - 1, floor.1 - 1))]);
    // A fast program with other pruning shows it only over many cases.
    let doors = (1..6).rev().flat_map(|row| (1..6).rev().map(move |col| (row, col)));
    let many = Vec::from_iter(doors.map(|door| ruled_out((6, 6, 0), door)));
    'floors: for cases in singles.into_iter().chain([many[..5].to_vec(), many]) {
        let (mut timings, mut baseline) = (Vec::new(), Duration::ZERO);
        for round in 0..ROUNDS {
            // Each round has a mirror image, in case a function remembers its answers.
            let ruled_out = Vec::from_iter(cases.iter().map(|case| case.mirrored(round)));
            let shut_in =
                |case: &Case| case.with((0, 1), b'X').with((1, 0), b'X').with_t(case.t + 1).mirrored(round);
            let timing = timed(examiner, &ruled_out)?;
            if timing.time < NOTICEABLE && !timing.is_out_of_time {
                continue 'floors;
            }
            baseline = baseline.max(timed(examiner, &Vec::from_iter(cases.iter().map(shut_in)))?.time);
            let is_late = timing.is_out_of_time;
            timings.push(timing);
            let needed = if is_late { 4 * baseline } else { 2 * baseline + NOTICEABLE };
            if timings.iter().any(|timing| timing.time < needed) {
                continue 'floors;
            } else if is_late && !examiner.restarts() {
                // A function that was stopped may have left its marks behind, so its search cannot be trusted again.
                break;
            }
        }
        let Some(all) = timings.into_iter().min_by_key(|timing| (!timing.is_out_of_time, timing.time)) else {
            break;
        };
        return Ok(Some(match cases.len() {
            1 => NoParity { ruled_out: all, several: None, baseline },
            _ => NoParity {
                ruled_out: timed(examiner, &[cases[0].mirrored(ROUNDS)])?,
                several: Some(all),
                baseline,
            },
        }));
    }
    Ok(None)
}

pub(super) struct HeavyCases {
    pub tried: usize,
    pub left_out: usize,
    pub slowest: Timing,
}

/// A right program may take minutes over a heavy case, so here it is no fault to run out of time. The cases ascend by
/// their open cells.
pub(super) fn heavy(examiner: &mut Examiner, cases: &[Case]) -> Result<HeavyCases, Halt> {
    let (began, restarts, mut timings) = (Instant::now(), examiner.restarts(), Vec::<Timing>::new());
    for batch in cases.chunk_by(|one, other| restarts && one.open() == other.open()) {
        timings.push(timed(examiner, batch)?);
        if began.elapsed() > HEAVY_TIME || timings.iter().any(|timing| timing.is_out_of_time) {
            break;
        }
    }
    let tried = timings.iter().map(|timing| timing.cases.len()).sum();
    let batch = slowest(timings);
    // A command was given several at once, to spare its starts.
    let mut singles = Vec::<Timing>::new();
    for case in batch.cases.chunks(1).filter(|_| batch.cases.len() > 1) {
        singles.push(timed(examiner, case)?);
        if singles.iter().any(|timing| timing.is_out_of_time) {
            break;
        }
    }
    let is_explained =
        !batch.is_out_of_time || singles.iter().map(|timing| timing.time).sum::<Duration>() > batch.time / 2;
    let slowest = if singles.is_empty() || !is_explained { batch } else { slowest(singles) };
    Ok(HeavyCases { tried, left_out: cases.len() - tried, slowest })
}

fn slowest(timings: Vec<Timing>) -> Timing {
    timings.into_iter().max_by_key(|timing| (timing.is_out_of_time, timing.time)).unwrap_or_default()
}
