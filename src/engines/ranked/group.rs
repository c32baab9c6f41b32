//! Carries a table through a span, one group of words at a time.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::layout::{Layout, Ranks};
use super::moves::Relabelling;
use super::table::Table;
use super::transfer::{Arc, Row, Run, Transfer, Way};
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};

/// Small groups go together until they have so many numbers, in all and for each row. Short rows are slow to add.
const SMALL_GROUP: usize = 1 << 16;
const SHORT_ROW: usize = 40;
/// So many numbers pass through a stage in one unit of work.
pub(super) const NUMBERS_A_WORK: usize = 4;
/// A modulus is a little less than two to this power, which makes a number quick to reduce. That leaves five
/// bits for one stage, in which at most `WIDEST` words, and a few with a free end, lead to the same one.
pub(super) const MODULUS_BITS: usize = 58;

/// `2^MODULUS_BITS` minus `shortfall`, for counts that outgrow 63 bits.
#[derive(Clone, Copy)]
pub(super) struct Modulus {
    pub shortfall: u32,
}

impl Modulus {
    /// A number that stands for the same, and is small enough for another stage.
    #[inline(always)]
    fn reduce(self, number: u64) -> u64 {
        number % (1 << MODULUS_BITS) + (number >> MODULUS_BITS) * u64::from(self.shortfall)
    }
}

impl Table {
    /// Sets every word to what a span makes of `source`. Each transfer comes with whether its vertex is marked.
    pub fn fill_from(
        &mut self,
        source: &Self,
        layout: &Layout,
        transfers: &[(&Transfer, bool)],
        modulus: Modulus,
        Buffers(buffers): &Buffers,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (groups, largest) = groups(source, layout, transfers)?;
        let target = Mutex::new(self);
        let each = |group: Group, budget: &mut Budget| {
            let [mut here, mut next]: [Buffer; 2] = locked(buffers).pop().unwrap_or_default();
            let mut is_exact = source.is_exact;
            group.gather(source, &mut here, budget)?;
            for &(transfer, is_marked) in transfers {
                group.arrange(&mut next, &transfer.rows, budget)?;
                is_exact = advance(&group, [&mut here, &mut next], transfer, is_marked, is_exact, modulus)?;
                std::mem::swap(&mut here, &mut next);
            }
            group.scatter(&here, &mut locked(&target));
            locked(buffers).try_push([here, next]).map(|()| is_exact)
        };
        let is_exact = budget.side_by_side(groups, 16 * largest, each)?.into_iter().all(|is_exact| is_exact);
        locked(&target).is_exact = is_exact;
        Ok(())
    }
}

/// Takes a group through one stage. Returns whether its numbers are still exact. AVX2, where the processor has
/// it, takes about a tenth off a count by length. The Python tests run that way, so those in Rust take the other.
#[cfg_attr(not(test), multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn advance(
    group: &Group<'_>,
    buffers: [&mut Buffer; 2],
    transfer: &Transfer,
    is_marked: bool,
    is_exact: bool,
    modulus: Modulus,
) -> Result<bool, Stop> {
    let [here, next] = buffers;
    for is_exact in [is_exact, false] {
        // No sum can wrap before one has had the top bit, and then the stage is done again. Once the numbers are
        // not exact anyway, it is cheaper to reduce them early.
        let bits = group.add_arcs(here, next, transfer, is_marked);
        if bits >> 63 == 0 {
            if bits >> 61 != 0 && !is_exact {
                next.reduce(modulus);
            }
            return Ok(is_exact);
        }
        here.reduce(modulus);
    }
    Err(Stop::Fault)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The groups of a span, and about the numbers in the largest.
pub(super) fn groups<'a>(
    source: &Table,
    layout: &'a Layout,
    transfers: &[(&Transfer, bool)],
) -> Result<(Vec<Group<'a>>, usize), Stop> {
    let gains = transfers.iter().filter(|&&(_, is_marked)| is_marked && source.is_by_length).count();
    let marks = source.marks.start..source.marks.end + gains;
    let rows = &transfers[transfers.len() / 2].0.rows;
    let size = |patterns: Range<u32>| {
        let words = layout
            .columns
            .iter()
            .zip(rows)
            .map(|(columns, rows)| rows * columns.with_patterns(&patterns).len());
        marks.len() * words.sum::<usize>()
    };
    let enough = SMALL_GROUP.max(SHORT_ROW * rows.iter().sum::<usize>());
    let (mut groups, mut first, mut largest) = (Vec::new(), 0, 0);
    for end in 1..=layout.patterns {
        if end == layout.patterns || size(first..end + 1) > enough {
            let columns =
                collected(layout.columns.iter().map(|columns| columns.with_patterns(&(first..end))))?;
            groups.try_push(Group {
                layout,
                columns,
                marks: marks.clone(),
                shift: source.is_by_length.into(),
            })?;
            (first, largest) = (end, largest.max(size(first..end)));
        }
    }
    Ok((groups, largest))
}

/// The buffers that no thread is using. They are kept from span to span, so that their memory is faulted in only once.
#[derive(Default)]
pub(super) struct Buffers(Mutex<Vec<[Buffer; 2]>>);

/// The numbers of one group at one layer: by reading, then by row, then by column, and then by marks.
#[derive(Default)]
pub(super) struct Buffer {
    pub numbers: Vec<u64>,
    /// By reading: where its rows begin, and the numbers in each.
    pub rows: Vec<(usize, usize)>,
    pub len: usize,
}

impl Buffer {
    #[inline(always)]
    pub fn range_of(&self, row: Row, rows: u32) -> Range<usize> {
        let (first, len) = self.rows[usize::from(row.reading)];
        first + row.place as usize * len..first + (row.place + rows) as usize * len
    }

    /// The row that a number is in, and its place in that.
    pub fn locate(&self, place: usize) -> (Row, usize) {
        let reading = self.rows.partition_point(|&(first, _)| first <= place) - 1;
        let (first, len) = self.rows[reading];
        (Row { reading: reading as u8, place: ((place - first) / len) as u32 }, (place - first) % len)
    }

    #[inline(always)]
    fn reduce(&mut self, modulus: Modulus) {
        self.numbers[..self.len].iter_mut().for_each(|number| *number = modulus.reduce(*number));
    }
}

pub(super) struct Group<'a> {
    pub layout: &'a Layout,
    /// By reading.
    columns: Vec<Range<usize>>,
    /// With room at the top for all that the span can add, so that a whole row can move up as one.
    pub marks: Range<usize>,
    /// By how many places a gain moves a number.
    pub shift: usize,
}

impl Group<'_> {
    /// The rank of the word that a number belongs to, before the span. `by_row` is that of the layout, sorted.
    pub fn rank_of(&self, by_row: &[(Row, usize, usize)], (row, place): (Row, usize)) -> Option<usize> {
        let &(_, rank, list) = by_row.get(by_row.binary_search_by_key(&row, |entry| entry.0).ok()?)?;
        let column = self.columns[usize::from(row.reading)].start + place / self.marks.len();
        Some(rank + self.layout.ranks[0].by_column[list][column]?)
    }

    /// Makes a buffer ready for so many rows of each reading.
    pub fn arrange(&self, buffer: &mut Buffer, rows: &[usize], budget: &mut Budget) -> Result<(), Stop> {
        buffer.rows.clear();
        // The first number stays 0, so that every word has a 0 before it to move up.
        buffer.len = 1;
        for (columns, rows) in self.columns.iter().zip(rows) {
            buffer.rows.try_push((buffer.len, columns.len() * self.marks.len()))?;
            buffer.len += rows * columns.len() * self.marks.len();
        }
        budget.extend_to(&mut buffer.numbers, buffer.len, 0)?;
        budget.spend(buffer.len / NUMBERS_A_WORK + 2 * rows.iter().sum::<usize>())
    }

    /// Calls `copy` with the place of each word's numbers in a buffer, and with its rank.
    #[inline(always)]
    pub fn for_each_word(&self, ranks: &Ranks, rows: &[(usize, usize)], mut copy: impl FnMut(usize, usize)) {
        for &(row, rank, list) in &ranks.by_row {
            let (first, len) = rows[usize::from(row.reading)];
            let mut place = first + row.place as usize * len;
            for more in &ranks.by_column[list][self.columns[usize::from(row.reading)].clone()] {
                more.inspect(|more| copy(place, rank + more));
                place += self.marks.len();
            }
        }
    }

    pub fn gather(&self, source: &Table, buffer: &mut Buffer, budget: &mut Budget) -> Result<(), Stop> {
        let (ranks, from) = (&self.layout.ranks[0], &source.numbers[..]);
        self.arrange(buffer, &ranks.rows, budget)?;
        let to = &mut buffer.numbers[..buffer.len];
        to.fill(0);
        if source.is_by_length {
            let mut words = reserved(buffer.len / self.marks.len())?;
            self.for_each_word(ranks, &buffer.rows, |place, rank| words.push((place, source.word(rank))));
            for some in words.chunks(32) {
                // The processor waits for many single reads at once, but for one copy after another.
                let lines = some.iter().flat_map(|(_, (_, numbers))| numbers.iter().step_by(8));
                std::hint::black_box(lines.fold(0, |bits, number| bits | number));
                for &(place, (least, numbers)) in some {
                    to[place + least - self.marks.start..][..numbers.len()].copy_from_slice(numbers)
                }
            }
        } else {
            self.for_each_word(ranks, &buffer.rows, |place, rank| to[place] = from[rank]);
        }
        Ok(())
    }

    fn scatter(&self, buffer: &Buffer, target: &mut Table) {
        let (ranks, from) = (&self.layout.ranks[1], &buffer.numbers[..]);
        if target.is_by_length {
            self.for_each_word(ranks, &buffer.rows, |place, rank| {
                target.set_word(rank, self.marks.start, &from[place..][..self.marks.len()])
            });
        } else {
            let to = &mut target.numbers[..];
            self.for_each_word(ranks, &buffer.rows, |place, rank| to[rank] = from[place]);
        }
    }

    /// Fills `target` with what one stage makes of `source`. Returns the bitwise or of all the sums, which shows
    /// how near they are to overflowing.
    #[inline(always)]
    fn add_arcs(&self, source: &Buffer, target: &mut Buffer, transfer: &Transfer, is_marked: bool) -> u64 {
        let (mut bits, mut filled) = (0, 0);
        let read = |arc: Arc, rows| {
            let (range, gains) = (source.range_of(arc.from, rows), is_marked && arc.taken != 0);
            &source.numbers[range.start - self.shift * usize::from(gains)..][..range.len()]
        };
        let mut set = |number: &mut u64, sum| (*number, bits) = (sum, bits | sum);
        for &Run { arcs: (one, other), len } in &transfer.runs {
            let range = target.range_of(one.to, len);
            if range.is_empty() {
                continue;
            } else if filled < range.start {
                target.numbers[filled..range.start].fill(0);
            }
            filled = range.end;
            let pairs = target.numbers[range].iter_mut().zip(read(one, len));
            match other.map(|other| read(other, len)) {
                None => pairs.for_each(|(to, &one)| set(to, one)),
                Some(more) => {
                    pairs.zip(more).for_each(|((to, one), &other)| set(to, one.wrapping_add(other)))
                }
            }
        }
        target.numbers[filled..target.len].fill(0);
        for &arc in &transfer.others {
            let (from, range, lengths) = (read(arc, 1), target.range_of(arc.to, 1), self.marks.len());
            let to = &mut target.numbers[range];
            let mut add = |to: &mut [u64], from: &[u64]| {
                to.iter_mut().zip(from).for_each(|(to, &from)| {
                    let sum = to.wrapping_add(from);
                    set(to, sum)
                })
            };
            if arc.relabelling == Relabelling::None {
                add(to, from);
                continue;
            }
            for (read, written) in self.relabelled_columns(arc) {
                match lengths {
                    1 => add(&mut to[written..=written], &from[read..=read]),
                    _ => add(&mut to[written * lengths..][..lengths], &from[read * lengths..]),
                }
            }
        }
        bits
    }

    /// Each column that an arc reads, with the column that it adds that to.
    #[inline(always)]
    pub fn relabelled_columns(&self, arc: Arc) -> impl Iterator<Item = (usize, usize)> {
        let is_forward = self.layout.way == Way::Forward;
        let [old, new] = if is_forward { [arc.from, arc.to] } else { [arc.to, arc.from] }
            .map(|row| usize::from(row.reading));
        let images = &self.layout.columns[old].relabelled(arc.relabelling)[self.columns[old].clone()];
        let pairs = images.iter().enumerate().filter(|entry| *entry.1 != u32::MAX);
        pairs.map(move |(column, &image)| {
            let image = image as usize - self.columns[new].start;
            if is_forward { (column, image) } else { (image, column) }
        })
    }
}
