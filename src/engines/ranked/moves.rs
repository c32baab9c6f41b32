//! What the sweep of one vertex does to a word. The word is split in two. The stage rewrites the active side,
//! in which the vertex lies, and at most one letter of the passive side.

use super::words::{LONGEST_SUBWORD, Letter, Reading, Shape, Side, Subword};

/// One of the two neighbours that are not yet swept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    None,
    /// The neighbour joins the frontier at this stage.
    New,
    /// The neighbour is on the frontier already.
    Known,
}

/// The sweep of one vertex. On the frontier it lies between its two exits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage {
    pub before: Shape,
    pub after: Shape,
    /// The first position that it reads, and the first that it writes.
    pub first: usize,
    pub is_on_frontier: bool,
    pub exits: [Exit; 2],
    pub is_end: bool,
    /// If the vertex can be a free end, the tails of the words that have not placed that yet.
    pub may_end_with: Option<u8>,
    pub is_required: bool,
}

/// A bit for each exit that a move takes, and `USED` if the vertex is on the route at all.
pub(super) type Taken = u8;
pub(super) const USED: Taken = 4;

/// A change to the passive side. It names a bracket there whose partner lies across the split, by counting such
/// brackets from the split.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Relabelling {
    None,
    /// The bracket is now paired with the next such bracket, so it faces the other way.
    Flip(u8),
    /// The bracket's strand now leads to the start or the door.
    Tail(u8),
}

/// Where a strand's other end is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Far {
    At(u8),
    Across(u8),
    Tail,
}

/// One side of a word, decoded, with room for a stage's new positions.
#[derive(Clone, Copy)]
struct Strands {
    /// For each place at which a strand ends, where its other end is.
    fars: [Option<Far>; LONGEST_SUBWORD + 3],
    /// A bit for each place that has both its edges.
    full: u32,
    relabelling: Relabelling,
}

/// Calls `pair` with the places of each strand's two ends. Returns the brackets left over, the nearest to the
/// split last.
fn match_up(letters: &[Letter], mut pair: impl FnMut(usize, usize)) -> ([usize; LONGEST_SUBWORD], usize) {
    let (mut waiting, mut count) = ([0; LONGEST_SUBWORD], 0);
    for (place, &letter) in letters.iter().enumerate() {
        if letter == Letter::Open {
            (waiting[count], count) = (place, count + 1);
        } else if letter == Letter::Close {
            count -= 1;
            pair(waiting[count], place);
        }
    }
    (waiting, count)
}

impl Relabelling {
    /// All that change a passive side with so many brackets across the split.
    pub fn all(depth: u8) -> impl Iterator<Item = Self> {
        (0..depth.saturating_sub(1)).map(Self::Flip).chain((0..depth).map(Self::Tail))
    }

    pub fn applied_to(self, mut subword: Subword) -> Subword {
        let (nth, letter) = match self {
            Self::None => return subword,
            Self::Flip(nth) => (nth, Letter::Close),
            Self::Tail(nth) => (nth, Letter::Tail),
        };
        let (waiting, count) = match_up(&subword, |_, _| ());
        subword[waiting[count - 1 - usize::from(nth)]] = letter;
        subword
    }

    /// What it makes of the passive side's reading.
    pub fn after(self, reading: Reading) -> Reading {
        match self {
            Self::None => reading,
            Self::Flip(_) => Reading { depth: reading.depth - 2, ..reading },
            Self::Tail(_) => Reading { depth: reading.depth - 1, tails: reading.tails + 1, ..reading },
        }
    }
}

impl Strands {
    /// Brings an edge to a place. Returns where the lengthened strand now ends.
    fn arrive(&mut self, place: usize) -> Option<Far> {
        let far = self.fars[place].take();
        let was_full = self.full >> place & 1 == 1;
        self.full |= u32::from(far.is_some()) << place;
        (!was_full).then(|| far.unwrap_or(Far::At(place as u8)))
    }

    fn join(&mut self, one: Far, other: Far) {
        for ends in [(one, other), (other, one)] {
            match ends {
                (Far::At(place), far) => self.fars[usize::from(place)] = Some(far),
                (Far::Across(nth), Far::Across(next)) if nth < next => {
                    self.relabelling = Relabelling::Flip(nth)
                }
                (Far::Across(nth), Far::Tail) => self.relabelling = Relabelling::Tail(nth),
                _ => {}
            }
        }
    }
}

impl Stage {
    /// How many positions of the word it reads.
    pub fn reads(&self) -> usize {
        usize::from(self.is_on_frontier) + self.exits.iter().filter(|&&exit| exit == Exit::Known).count()
    }

    /// With its positions numbered from one side.
    pub fn seen_from(self, side: Side) -> Self {
        let (before, after) = (self.before.seen_from(side), self.after.seen_from(side));
        let (first, exits) = (before.width - self.first - self.reads(), [self.exits[1], self.exits[0]]);
        if side == Side::Left { self } else { Self { before, after, first, exits, ..self } }
    }

    /// Calls `emit` with each subword that the active side's `letters` can become, the change to the passive
    /// side, and the move. The stage must be seen from the active side.
    pub fn successors(
        &self,
        letters: &[Letter],
        passive: Reading,
        mut emit: impl FnMut(Subword, Relabelling, Taken),
    ) {
        let first = self.first;
        // The vertex and both its exits get a place, whether or not they are on the frontier.
        let was_there = [self.exits[0] == Exit::Known, self.is_on_frontier, self.exits[1] == Exit::Known];
        let (mut places_of, mut sources) = (
            [0; LONGEST_SUBWORD],
            (0..letters.len() + 3 - self.reads())
                .filter(|&place| was_there.get(place.wrapping_sub(first)) != Some(&false)),
        );
        places_of.iter_mut().zip(&mut sources).for_each(|(entry, place)| *entry = place);
        let mut strands =
            Strands { fars: [None; LONGEST_SUBWORD + 3], full: 0, relabelling: Relabelling::None };
        let (waiting, count) = match_up(letters, |one, other| {
            strands.join(Far::At(places_of[one] as u8), Far::At(places_of[other] as u8))
        });
        for (nth, &place) in (0..).zip(waiting[..count].iter().rev()) {
            strands.fars[places_of[place]] = Some(Far::Across(nth));
        }
        for (&letter, &place) in letters.iter().zip(&places_of) {
            strands.fars[place] = strands.fars[place].or((letter == Letter::Tail).then_some(Far::Tail));
            strands.full |= u32::from(letter == Letter::Full) << place;
        }

        let (here, places) = (first + 1, letters.len() + 3 - self.reads());
        let stays = [self.exits[0] != Exit::None, false, self.exits[1] != Exit::None];
        let mut finish = |strands: Strands, taken| {
            let mut subword = [Letter::Unused; LONGEST_SUBWORD];
            let kept = (0..places).filter(|&place| stays.get(place.wrapping_sub(first)) != Some(&false));
            for (letter, place) in subword.iter_mut().zip(kept) {
                *letter = match strands.fars[place] {
                    Some(Far::At(mate)) if usize::from(mate) > place => Letter::Open,
                    Some(Far::At(_)) => Letter::Close,
                    Some(Far::Across(_)) => Letter::Open,
                    Some(Far::Tail) => Letter::Tail,
                    None if strands.full >> place & 1 == 1 => Letter::Full,
                    None => Letter::Unused,
                };
            }
            emit(subword, strands.relabelling, taken);
        };
        let exits = [first, first + 2]
            .into_iter()
            .zip(self.exits)
            .filter(|exit| exit.1 != Exit::None)
            .map(|exit| exit.0);
        // Leads a strand from the vertex, whose other end is `far`, to an exit. It must not close a loop.
        let lead = |mut strands: Strands, far: Far, exit: usize| {
            let reached = strands.arrive(exit).filter(|_| far != Far::At(exit as u8))?;
            strands.join(far, reached);
            Some(strands)
        };
        let taking = |exit: usize| USED | 1 << ((exit - first) / 2);
        let tails = passive.tails + letters.iter().filter(|&&letter| letter == Letter::Tail).count() as u8;
        for is_end in [self.is_end].into_iter().chain((self.may_end_with == Some(tails)).then_some(true)) {
            let mut strands = strands;
            match (strands.fars[here], strands.full >> here & 1 == 1, is_end) {
                (_, true, true) => {}
                (_, true, false) => finish(strands, USED),
                (Some(far), _, true) => {
                    strands.join(far, Far::Tail);
                    finish(strands, USED);
                }
                (far @ Some(_), _, false) | (far @ None, _, true) => {
                    for exit in exits.clone() {
                        lead(strands, far.unwrap_or(Far::Tail), exit)
                            .into_iter()
                            .for_each(|next| finish(next, taking(exit)));
                    }
                }
                (None, _, false) => {
                    if !self.is_required {
                        finish(strands, 0);
                    }
                    let far = strands.arrive(first).filter(|_| exits.clone().count() == 2);
                    far.and_then(|far| lead(strands, far, first + 2))
                        .into_iter()
                        .for_each(|next| finish(next, taking(first) | taking(first + 2)));
                }
            }
        }
    }
}
