//! Draws routes uniformly, by unranking. A random number below the total picks a word in the middle, and a rank among
//! the ways to reach it from each side. From there outward, the arcs into a word divide its ways into consecutive
//! ranges, and a draw follows the arc whose range holds it.

use num_bigint::BigUint;

use super::group::{Buffer, Group};
use super::moves::{Relabelling, Taken};
use super::retrace::Kept;
use super::transfer::Transfer;
use super::words::Side;
use crate::base::bits::{Bits, ones};
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, ensure_available, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{Links, Problem, Route};

/// Where one half of a route has got to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draw {
    word: usize,
    marks: usize,
    /// Among the ways to that word with those marks.
    rank: u64,
    /// Which of the routes it is.
    number: usize,
}

impl Kept<'_> {
    /// There must be a route, unless `count` is 0. Each is drawn on its own, and runs from the sweep's start.
    pub fn sample(
        &self,
        problem: &Problem,
        count: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Route>, Stop> {
        let halves = self.in_the_middle(count, random, budget)?.into_iter().enumerate();
        let halves =
            budget.side_by_side(halves, 0, |(half, draws), budget| self.follow(half, draws, budget))?;
        let (ranked, mut routes) = (self.ranked, reserved(count)?);
        for number in 0..count {
            let mut links = Links::none(problem.len(), budget)?;
            budget.spend(4 * problem.len())?;
            for (stage, exits) in halves.iter().flatten() {
                let ways = ones(exits[number].into()).map(|exit| ranked.onward[exit]);
                ways.for_each(|way| links.toggle(&problem.graph, ranked.vertices[*stage], way));
            }
            routes.push(collected(links.strand(&problem.graph, ranked.start).take(problem.len()))?);
        }
        Ok(routes)
    }

    fn in_the_middle(
        &self,
        count: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<[Vec<Draw>; 2], Stop> {
        ensure_available(count.saturating_mul(128))?;
        let mut ranks = reserved(count)?;
        for number in 0..count {
            budget.spend(64)?;
            ranks.push((random.below_integer(&self.total), number));
        }
        ranks.sort_unstable();
        let (mut ranks, mut draws, mut passed) =
            (ranks.into_iter().peekable(), [reserved(count)?, reserved(count)?], BigUint::ZERO);
        for word in 0..self.middle()[0].words() {
            let (least, numbers) = self.middle()[0].word(word);
            budget.spend(4 * numbers.len() * self.marks.len())?;
            for (own, &ways) in (least..).zip(numbers).filter(|entry| *entry.1 > 0) {
                for (other, more) in self.completions(0, word, own) {
                    passed += u128::from(ways) * u128::from(more);
                    while let Some((rank, number)) = ranks.next_if(|drawn| drawn.0 < passed) {
                        let rank = u128::try_from(&passed - 1u8 - rank).map_err(|_| Stop::Fault)?;
                        draws[0].push(Draw {
                            word,
                            marks: own,
                            rank: (rank / u128::from(more)) as u64,
                            number,
                        });
                        draws[1].push(Draw {
                            word,
                            marks: other,
                            rank: (rank % u128::from(more)) as u64,
                            number,
                        });
                    }
                }
            }
        }
        Ok(draws)
    }

    /// Each stage of a half, with the exits that each route takes there.
    fn follow(
        &self,
        half: usize,
        mut draws: Vec<Draw>,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Vec<Taken>)>, Stop> {
        let (mut taken, mut buffers, mut here) = (Vec::new(), Vec::new(), Vec::new());
        for stretch in self.outward(half)? {
            let (first, [earlier, later]) = (taken.len(), &stretch.layout.ranks);
            for stage in stretch.span.stages_in_order(half) {
                taken.try_push((stage, budget.filled(draws.len(), 0)?))?;
            }
            let (mut by_row, mut is_drawn, mut moved) = (
                collected(earlier.by_row.iter().copied())?,
                Bits::with_room(later.words)?,
                reserved(draws.len())?,
            );
            by_row.sort_unstable();
            draws.sort_unstable();
            draws.iter().for_each(|draw| is_drawn.set(draw.word));
            for group in stretch.groups()? {
                stretch.replay(&group, &mut buffers, budget)?;
                here.clear();
                here.try_reserve(draws.len())?;
                group.for_each_word(later, &buffers[stretch.transfers.len()].rows, |place, word| {
                    if is_drawn.contains(word) {
                        let alike = draws[draws.partition_point(|draw| draw.word < word)..]
                            .iter()
                            .take_while(|draw| draw.word == word);
                        here.extend(alike.map(|&draw| (place + draw.marks - group.marks.start, draw)));
                    }
                });
                for (mut place, mut draw) in here.iter().copied() {
                    budget.spend(32 * stretch.transfers.len())?;
                    for (done, &transfer) in stretch.transfers.iter().enumerate().rev() {
                        let exits;
                        (place, exits) = step_back(
                            &group,
                            transfer,
                            [&buffers[done], &buffers[done + 1]],
                            place,
                            &mut draw.rank,
                        )
                        .ok_or(Stop::Fault)?;
                        // A stage that is seen from the right has its exits the other way round.
                        taken[first + done].1[draw.number] = if stretch.span.active == Side::Left {
                            exits & 3
                        } else {
                            exits >> 1 & 1 | (exits & 1) << 1
                        };
                    }
                    let (row, place) = buffers[0].locate(place);
                    let word = group.rank_of(&by_row, (row, place)).ok_or(Stop::Fault)?;
                    moved.push(Draw { word, marks: group.marks.start + place % group.marks.len(), ..draw });
                }
            }
            (draws, budget.progress.done) = (moved, budget.progress.done + stretch.transfers.len() as u64);
        }
        Ok(taken)
    }
}

/// From the place of a number after a stage, the place before it that the way of some rank comes from, and by what move.
fn step_back(
    group: &Group,
    (transfer, is_marked): (&Transfer, bool),
    [here, next]: [&Buffer; 2],
    place: usize,
    rank: &mut u64,
) -> Option<(usize, Taken)> {
    let ((row, place), lengths) = (next.locate(place), group.marks.len());
    let sources = transfer.arcs_into(row).flat_map(|arc| {
        let is_simple = arc.relabelling == Relabelling::None;
        let relabelled = (!is_simple).then(|| group.relabelled_columns(arc)).into_iter().flatten();
        let columns = relabelled
            .filter(move |pair| pair.1 == place / lengths)
            .map(|pair| pair.0)
            .chain(is_simple.then_some(place / lengths));
        let marks = (place % lengths).checked_sub(group.shift * usize::from(is_marked && arc.taken != 0));
        columns.filter_map(move |column| {
            Some((here.range_of(arc.from, 1).start + column * lengths + marks?, arc.taken))
        })
    });
    for (source, taken) in sources {
        match rank.checked_sub(here.numbers[source]) {
            Some(rest) => *rank = rest,
            None => return Some((source, taken)),
        }
    }
    None
}
