//! The words on a right program's speed: a failure if it lacks parity pruning, and otherwise advice.

use std::sync::Arc;
use std::time::Duration;

use super::case::{Case, LineEnd, judge_file};
use super::examiner::Examiner;
use super::report::{Counterexample, right_answer};
use super::speed::{HeavyCases, NoParity, Timing};
use super::wording::call;
use crate::base::error::{ReadError, plural};
use crate::base::{Budget, Stop};
use crate::teaching::Trace;
use crate::teaching::classroom::{Prune, explore};

/// About a second of counting.
const MOST_NODES: u32 = 40_000_000;
/// The further rules take many times as long over a node.
const MOST_COSTLY_NODES: u32 = 2_000_000;
/// Of the search without parity, as many as a picture can play.
const NODES_SHOWN: u32 = 200;
/// A hundred such cases would take a small part of a judge's second.
const QUICK: Duration = Duration::from_millis(2);
const USUAL: [Prune; 2] = [Prune::Parity, Prune::Distance];

/// What a rule asks, as the end of "Turn back when".
fn condition(rule: Prune) -> &'static str {
    match rule {
        Prune::Parity => {
            "the steps left and the distance to the door, in rows plus columns, differ by an odd number"
        }
        Prune::Distance => "the door is further away than the steps left",
        Prune::Reach => {
            "a flood fill does not reach the door, or reaches fewer free cells than the steps left"
        }
        Prune::DeadEnds => "the free cells, once dead ends are peeled away, are fewer than the steps left",
        Prune::Colours => "too few free cells of one checkerboard colour are left for the steps to come",
    }
}

/// As `trace` counts them. `None` if there are more than `limit`.
fn nodes(case: Case, rules: &[Prune], limit: u32, budget: &mut Budget) -> Result<Option<u32>, ReadError> {
    let maze = case.maze(budget)?;
    Ok(explore(maze.plain().ok_or(Stop::Fault)?, case.t, rules, limit, |_| Ok(()), budget)?)
}

fn in_words(nodes: Option<u32>) -> String {
    nodes.map_or(format!("over {MOST_NODES} nodes"), |nodes| plural(nodes, "node"))
}

fn seconds(time: Duration) -> String {
    let decimals = if time < Duration::from_millis(10) { 4 } else { 2 };
    format!("{:.decimals$} s", time.as_secs_f64().max(1e-4))
}

impl Timing {
    /// "took 1.20 s".
    fn deed(&self) -> String {
        format!(
            "{} {}",
            if self.is_out_of_time { "was still running after" } else { "took" },
            seconds(self.time)
        )
    }

    fn input(&self) -> String {
        judge_file(&self.cases, LineEnd::Plain).trim_end().into()
    }
}

pub(super) fn too_slow(examiner: &mut Examiner, slow: &NoParity) -> Result<Counterexample, ReadError> {
    let (case, budget, function) =
        (slow.ruled_out.cases[0], &mut *examiner.budget, examiner.program.function_name());
    let (deed, baseline) = (slow.ruled_out.deed(), seconds(slow.baseline));
    let several =
        slow.several.as_ref().map(|all| format!(" On {} such cases it {}.", all.cases.len(), all.deed()));
    let mut listings = vec![("Input".into(), slow.ruled_out.input())];
    listings.extend(function.map(|name| ("In Python".into(), call(name, &case))));
    let [without, with] =
        [&USUAL[1..], &USUAL].map(|rules| nodes(case, rules, MOST_NODES, budget).map(in_words));
    let (without, with, maze) = (without?, with?, Arc::new(case.maze(budget)?));
    let mut player = |rules| {
        Ok::<_, ReadError>(Trace::new(Arc::clone(&maze), case.t, rules, NODES_SHOWN, budget)?.html()?)
    };
    let figures = vec![
        (format!("Without parity: the first {NODES_SHOWN} of {without}"), player(&USUAL[1..])?),
        (format!("With parity: {with}"), player(&USUAL)?),
    ];
    Ok(Counterexample {
        cases: vec![case],
        summary: format!("{:?}, t={}: too slow: it {deed}, for want of parity pruning.", case.grid(), case.t),
        headline: format!(
            "Too slow: the {} {deed} on a case that parity answers at once.{}",
            if function.is_some() { "function" } else { "program" },
            several.unwrap_or_default()
        ),
        listings,
        verdict: right_answer(case, budget)?.1,
        figures,
        notes: vec![
            format!(
                "The missing rule is parity pruning: before any search, answer NO when {}.\n\
                 Its answers so far were right. With the start shut in, so that there is nothing to search, it took {baseline}.\n\
                 If it has that rule, look for a negative number before the %. In C, C++ and Java, -1 % 2 is -1: test != 0, not == 1.",
                condition(Prune::Parity)
            ),
            format!(
                "Here a search has {without} without that rule, and {with} with it.\n\
                 tempter.trace counts them, with prune=[\"distance\"] and with prune=[\"parity\", \"distance\"]."
            ),
        ],
    })
}

/// `light` has the number of small cases and of larger ones.
pub(super) fn pass(
    examiner: &mut Examiner,
    [small, larger]: [usize; 2],
    heavy: &HeavyCases,
) -> Result<String, ReadError> {
    let HeavyCases { tried, left_out, slowest } = heavy;
    let line_ends = if examiner.restarts() { "\n- lines that end in a space or in CR LF" } else { "" };
    let opening = match (slowest.is_out_of_time, left_out) {
        (true, _) => ", but it ran out of time on a heavy case, and a judge may refuse it",
        (_, 1..) => ", but it was too slow to be given all the heavy cases",
        _ => "",
    };
    let left_out = if *left_out > 0 { format!(", but not the other {left_out}") } else { String::new() };
    let start = if examiner.restarts() { ", counting its start" } else { "" };
    let which = if slowest.cases.len() == 1 { "its slowest case" } else { "these cases together" };
    Ok(format!(
        "No counterexample found{opening}.\n\nTried:\n- all {small} cases of up to six cells, and {larger} larger ones{line_ends}\n\
         - open floor that parity rules out, on which it was quick\n- {} on nearly open floor{left_out}\n\n\
         On {which} it {}{start}:\n{}\n\n{}",
        plural(tried, "heavy case"),
        slowest.deed(),
        slowest.input(),
        advice(slowest, examiner.start_up, examiner.budget)?,
    ))
}

/// The one further rule that leaves the fewest nodes.
fn advice(slowest: &Timing, start_up: Duration, budget: &mut Budget) -> Result<String, ReadError> {
    let Some(&case) = slowest.cases.last().filter(|_| slowest.time > 3 * start_up / 2 + QUICK) else {
        return Ok("That is quick enough: no more pruning would help.".into());
    };
    let (usual, mut best) = (nodes(case, &USUAL, MOST_NODES, budget)?, None);
    for rule in [Prune::Colours, Prune::DeadEnds, Prune::Reach] {
        let to_beat = best.map(|(_, fewest)| fewest).or(usual).unwrap_or(u32::MAX).min(MOST_COSTLY_NODES);
        let fewer = nodes(case, &[USUAL[0], USUAL[1], rule], to_beat - 1, budget)?;
        best = fewer.map(|fewer| (rule, fewer)).or(best);
    }
    let usual_words = format!("On it, a search that prunes by parity and distance has {}", in_words(usual));
    Ok(match best {
        _ if slowest.is_out_of_time && usual.is_some_and(|nodes| nodes < 10_000) => format!(
            "{usual_words}, which is few. Look for a loop that never ends, and turn back when {}.",
            condition(Prune::Distance)
        ),
        Some((rule, fewer)) => format!(
            "The pruning that would help most, unless it has it, is \"{}\": turn back when {}.\n{usual_words}, and with that rule {fewer}.",
            rule.name(),
            condition(rule)
        ),
        None => format!("{usual_words}, and no one further rule of pruning leaves far fewer."),
    })
}
