//! Where walls or one-way steps leave no cycle, dynamic programming gives the longest route and the best at once, and every length and count
//! in polynomial time.

use super::prelude::*;
use crate::base::tables::reserved;
use crate::engines::acyclic::{Acyclic, Counts, acyclic_bytes};

#[derive(Default)]
pub(in crate::solver) struct AcyclicSweep;

impl Method for AcyclicSweep {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];
    /// Under the others it only bounds the longest route.
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Linear;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
            || problem.vertices().map(|vertex| problem.degree(vertex)).sum::<usize>() < 2 * problem.len()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let Some(graph) = sorted(task, budget)? else { return Ok(Status::Done) };
        if task.aim.goal == Goal::Best {
            return score(graph, task, budget).map(|()| Status::Done);
        }
        task.known.rule_out_above(graph.longest().unwrap_or(0))?;
        let is_exact = task.problem.constraints().are_among(Self::HONOURS);
        if is_exact { decide(graph, task, budget) } else { Ok(Status::Done) }
    }
}

#[derive(Default)]
pub(in crate::solver) struct AcyclicCount;

impl Method for AcyclicCount {
    const HONOURS: &[Constraint] = AcyclicSweep::HONOURS;
    const PACE: Pace = Pace::Foreseen;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (Some(graph), Goal::Count(statistic)) = (sorted(task, budget)?, task.aim.goal) else {
            return Ok(Status::Done);
        };
        count(graph, statistic, task, budget).map_or_else(Status::after, |()| Ok(Status::Done))
    }
}

/// `None` if there is a cycle, or no room.
fn sorted<'a>(task: &Task<'a>, budget: &mut Budget) -> Result<Option<Acyclic<'a>>, Stop> {
    if task.room >= acyclic_bytes(task.problem) { Acyclic::new(task.problem, budget) } else { Ok(None) }
}

fn decide(mut graph: Acyclic, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
    if task.known.at_most() > Some(task.known.longest_steps()) {
        graph.longest_route(budget)?.map(|route| task.offer(route, budget)).transpose()?;
    }
    if lacks_a_possible_route(task)? {
        match graph.route_by_spans(task.aim.target, budget)? {
            Outcome::Found(route) => drop(task.offer(route, budget)?),
            Outcome::Exhausted => task.known.rule_out_unless(|length| length != task.aim.target)?,
            Outcome::NotYet => {}
        }
    }
    let (range, target) = match task.aim.goal {
        Goal::Every => (0..=u32::MAX, None),
        _ if !lacks_a_possible_route(task)? => return Ok(Status::Working),
        _ => (task.aim.range.clone(), Some(task.aim.target)),
    };
    let bits = graph.narrow(&range, budget)?;
    let bytes = 4 * acyclic_bytes(task.problem) as u64 + target.map_or(0, |_| bits / 4);
    // For one length a search may be quicker, but nothing else finds every length at once.
    if (target.is_none() || task.share.covers(bits as f64 / 16.0)) && bytes <= task.room as u64 {
        let (lengths, route) = graph.lengths(target, budget)?;
        task.known.settle(lengths, range)?;
        route.map(|route| task.offer(route, budget)).transpose()?;
    }
    Ok(Status::Working)
}

fn score(mut graph: Acyclic, task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
    let lengths = task.known.contenders()?;
    graph.narrow(&(lengths.first().unwrap_or(0)..=lengths.last().unwrap_or(0)), budget)?;
    let Some((at_most, walk)) = graph.best_walk(&task.known.scoring()?.gains, budget)? else {
        return task.known.prove_best();
    };
    task.known.cap_score(at_most)?;
    if task.known.offer(task.problem, copied(&walk)?, budget)? {
        let scoring = task.known.scoring_mut()?;
        scoring.is_shortest = scoring.best == walk;
        scoring.suggest(walk);
    }
    Ok(())
}

fn lacks_a_possible_route(task: &Task) -> Result<bool, Stop> {
    Ok(!task.has_route() && task.known.possible()?.contains(task.aim.target))
}

fn count(mut graph: Acyclic, statistic: Statistic, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
    let (wanted, range) = (task.aim.wanted(task.known)?, task.aim.range.clone());
    let is_total = statistic != Statistic::ByLength
        && task.problem.side().at.is_empty()
        && wanted.len() == task.known.possible()?.len();
    let pairs = graph.narrow(&range, budget)?;
    let quota = task.share.afford(if is_total { 0.0 } else { 8.0 * pairs as f64 }, budget)?;
    let keeps = !matches!(statistic, Statistic::ByLength | Statistic::Total);
    let mut counts = Counts::new(&graph, (!is_total).then_some(&wanted), keeps, quota, budget)?;
    task.known.counted = Some(match statistic {
        Statistic::ByLength => return Ok(task.known.set_counts(collected(counts.totals)?, range)?),
        Statistic::Total => return Ok(task.known.set_total(counts.total())?),
        Statistic::ByVertex => Counted::ByVertex(counts.total(), counts.by_vertex(budget)?),
        Statistic::Samples { count, seed } => {
            let (mut routes, random) = (reserved(count)?, &mut Random::new(seed));
            (0..count).try_for_each(|_| counts.sample(random, budget).map(|route| routes.push(route)))?;
            Counted::Samples(routes)
        }
    });
    Ok(())
}
