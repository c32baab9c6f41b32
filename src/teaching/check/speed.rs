//! How long a right program takes: whether it prunes by parity, and which heavy case is its slowest.
//!
//! Languages and machines differ too much for a clock to judge. So the program is compared with itself: on a case that
//! parity rules out, and on one of the same size that it does not, but where the start is shut in. With the rule, neither
//! needs a search.

use std::time::Duration;

use super::case::Case;
use super::examiner::{Examiner, Fault, Halt};
use super::suite::{fills, traps};

/// Rows, columns and walls. Each takes a search without the rule a few times as long as the one before, so that a slow
/// language shows it early.
const FLOORS: [(i32, i32, i32); 8] =
    [(4, 4, 0), (4, 5, 0), (5, 5, 2), (5, 5, 0), (5, 6, 2), (5, 6, 0), (6, 6, 3), (6, 6, 0)];
/// A busy machine can slow any one run, so all of so many must agree.
const ROUNDS: usize = 3;
const FEW: usize = 5;
/// A smaller difference could be noise.
const NOTICEABLE: Duration = Duration::from_millis(250);
/// No further heavy cases are begun once those before them have taken so long, a command's starts aside.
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

fn timed(examiner: &mut Examiner, cases: &[Case], limit: Duration) -> Result<Timing, Halt> {
    match examiner.run_for(cases, limit)? {
        Some(failure) if failure.fault != Fault::OutOfTime => Err(failure.into()),
        late => Ok(Timing { cases: cases.to_vec(), time: examiner.time, is_out_of_time: late.is_some() }),
    }
}

/// Times each case alone, until one runs out of time.
fn slowest_alone(examiner: &mut Examiner, cases: &[Case], limit: Duration) -> Result<Timing, Halt> {
    let mut slowest = Timing::default();
    for case in cases.chunks(1) {
        let timing = timed(examiner, case, limit)?;
        if timing.is_out_of_time {
            return Ok(timing);
        }
        slowest = std::cmp::max_by_key(slowest, timing, |timing| timing.time);
    }
    Ok(slowest)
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
    // A short timeout must not hide the difference.
    let limit = examiner.timeout.max(4 * (examiner.start_up + NOTICEABLE));
    'floors: for cases in singles.into_iter().chain([many[..FEW].to_vec(), many]) {
        let (mut timings, mut baseline) = (Vec::new(), Duration::ZERO);
        // Each round has a mirror image, in case a function remembers its answers.
        let mirrored = |round| cases.iter().map(move |case| case.mirrored(round));
        for round in 0..ROUNDS {
            let timing = timed(examiner, &Vec::from_iter(mirrored(round)), limit)?;
            if timing.time < examiner.start_up + NOTICEABLE {
                continue 'floors;
            }
            let shut_in =
                |case: &Case| case.with((0, 1), b'X').with((1, 0), b'X').with_t(case.t + 1).mirrored(round);
            baseline = baseline.max(timed(examiner, &Vec::from_iter(cases.iter().map(shut_in)), limit)?.time);
            // A function that was stopped may have left its marks behind, so its search cannot be trusted again.
            let is_last = timing.is_out_of_time && !examiner.restarts();
            timings.push(timing);
            if timings.iter().any(|timing| timing.time < 2 * baseline + NOTICEABLE) {
                continue 'floors;
            } else if is_last {
                break;
            }
        }
        let all = timings.into_iter().min_by_key(|timing| timing.time).unwrap_or_default();
        if cases.len() == 1 {
            return Ok(Some(NoParity { ruled_out: all, several: None, baseline }));
        }
        let ruled_out = slowest_alone(examiner, &Vec::from_iter(mirrored(ROUNDS).take(FEW)), limit)?;
        return Ok(Some(NoParity { ruled_out, several: Some(all), baseline }));
    }
    Ok(None)
}

pub(super) struct HeavyCases {
    pub tried: usize,
    pub left_out: usize,
    pub slowest: Timing,
}

/// A right program may take minutes over a heavy case, so here it is no fault to run out of time. The cases ascend by
/// their open cells. However slow it is on those, it is then given the longest paths, the very longest first, and
/// last the traps, on which a search that gives up says NO.
pub(super) fn heavy(examiner: &mut Examiner, cases: &[Case]) -> Result<HeavyCases, Halt> {
    let (restarts, limit, mut timings) = (examiner.restarts(), examiner.timeout, Vec::<Timing>::new());
    let (fills, traps) = (Vec::from_iter(fills()), Vec::from_iter(traps()));
    // A command is given the first part several at once, to spare its starts.
    for (part, is_batched) in [(cases, restarts), (&fills, false), (&traps, false)] {
        let mut searching = Duration::ZERO;
        for batch in part.chunk_by(|one, other| is_batched && one.open() == other.open()) {
            let has_hung = timings.iter().any(|timing| timing.is_out_of_time && timing.cases.len() == 1);
            if searching > HEAVY_TIME || has_hung {
                break;
            }
            timings.push(timed(examiner, batch, limit)?);
            searching += examiner.time - examiner.start_up;
        }
    }
    let tried = timings.iter().map(|timing| timing.cases.len()).sum();
    let mut slowest =
        timings.into_iter().max_by_key(|timing| (timing.is_out_of_time, timing.time)).unwrap_or_default();
    if slowest.cases.len() > 1 {
        let alone = slowest_alone(examiner, &slowest.cases, limit)?;
        // Cases that hang only together are told together.
        if !slowest.is_out_of_time || alone.time > slowest.time / (2 * slowest.cases.len() as u32) {
            slowest = alone;
        }
    }
    Ok(HeavyCases { tried, left_out: cases.len() + fills.len() + traps.len() - tried, slowest })
}
