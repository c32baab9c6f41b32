//! What a path must do, beyond never entering a cell twice.

use super::floor::{Cell, MAX_CELLS};
use crate::base::Stop;
use crate::base::tables::ensure_room;

/// Some open cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cells {
    One(Cell),
    /// Ascending, and never just one.
    Several(Vec<Cell>),
    All,
}

impl Cells {
    pub const NONE: Self = Self::Several(Vec::new());

    pub fn of(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        if let [cell] = cells[..] { Self::One(cell) } else { Self::Several(cells) }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        *self == Self::All || self.listed().binary_search(&cell).is_ok()
    }

    /// Nothing for `All`.
    pub fn listed(&self) -> &[Cell] {
        match self {
            Self::One(cell) => std::slice::from_ref(cell),
            Self::Several(cells) => cells,
            Self::All => &[],
        }
    }

    /// Whether they all lie on one colour of the checkerboard. False for `All`.
    pub fn is_of_one_colour(&self) -> bool {
        *self != Self::All && self.listed().windows(2).all(|pair| pair[0].colour() == pair[1].colour())
    }

    pub fn sole(&self) -> Option<Cell> {
        if let Self::One(cell) = *self { Some(cell) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub start: Cells,
    /// The same single cell as the start, and only then, for a loop.
    pub door: Cells,
    /// Distinct checkpoints, to be visited in this order.
    pub via: Vec<Cell>,
    /// Where the path is after so many steps, ascending.
    pub at: Vec<(u64, Cell)>,
    pub visit: Cells,
    /// Ascending, each with its smaller cell first.
    pub barriers: Vec<(Cell, Cell)>,
    /// Whether cells that are not consecutive may lie side by side.
    pub touching: bool,
    /// Ascending. A path never steps from the second cell to the first.
    pub one_way: Vec<(Cell, Cell)>,
    /// Cells within so many rows and columns of each other are joined as on open floor.
    pub clearance: u64,
}

impl Rules {
    pub fn between(start: Cells, door: Cells) -> Self {
        let (via, at, barriers, one_way) = Default::default();
        Self { start, door, via, at, visit: Cells::NONE, barriers, touching: true, one_way, clearance: 0 }
    }

    /// The cell where a loop begins and ends, if these are the rules of a loop.
    pub fn loop_start(&self) -> Option<Cell> {
        self.start.sole().filter(|_| self.start == self.door)
    }

    #[inline]
    pub fn has_barrier(&self, one: Cell, other: Cell) -> bool {
        self.barriers.binary_search(&(one.min(other), one.max(other))).is_ok()
    }

    #[inline]
    pub fn is_wrong_way(&self, from: Cell, to: Cell) -> bool {
        self.one_way.binary_search(&(to, from)).is_ok()
    }

    #[inline]
    pub fn allows_step(&self, from: Cell, to: Cell) -> bool {
        !self.has_barrier(from, to) && !self.is_wrong_way(from, to)
    }

    /// `clearance`, cut down to a number that still takes in the largest maze.
    pub fn clearance_in_cells(&self) -> u32 {
        self.clearance.min(MAX_CELLS as u64) as u32
    }

    /// Whether `touching` and `clearance` let cells that are not consecutive lie side by side.
    pub fn may_touch(&self) -> bool {
        self.touching && self.clearance == 0
    }

    /// How many cells and pairs of cells they list.
    pub fn items(&self) -> usize {
        let listed = [&self.start, &self.door, &self.visit].map(|cells| cells.listed().len());
        listed.iter().sum::<usize>()
            + self.via.len()
            + self.at.len()
            + self.barriers.len()
            + self.one_way.len()
    }

    /// The cells that a rule names as ones to pass, some of them twice.
    pub fn waypoints(&self) -> impl Iterator<Item = (Rule, Cell)> + Clone {
        let via = self.via.iter().map(|&cell| (Rule::Via, cell));
        let at = self.at.iter().map(|&(_, cell)| (Rule::At, cell));
        via.chain(at).chain(self.visit.listed().iter().map(|&cell| (Rule::Visit, cell)))
    }

    pub fn has(&self, rule: Rule) -> bool {
        match rule {
            Rule::Via => !self.via.is_empty(),
            Rule::At => !self.at.is_empty(),
            Rule::Visit => self.visit != Cells::NONE,
            Rule::Barriers => !self.barriers.is_empty(),
            Rule::NoTouching => !self.touching,
            Rule::OneWay => !self.one_way.is_empty(),
            Rule::Clearance => self.clearance > 0,
        }
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        ensure_room(self.items(), size_of::<(u64, Cell)>())?;
        Ok(self.clone())
    }

    pub fn without(self, rule: Rule) -> Self {
        let mut rules = self;
        match rule {
            Rule::Via => rules.via.clear(),
            Rule::At => rules.at.clear(),
            Rule::Visit => rules.visit = Cells::NONE,
            Rule::Barriers => rules.barriers.clear(),
            Rule::NoTouching => rules.touching = true,
            Rule::OneWay => rules.one_way.clear(),
            Rule::Clearance => rules.clearance = 0,
        }
        rules
    }
}

/// The rules that a maze can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Via,
    At,
    Visit,
    Barriers,
    NoTouching,
    OneWay,
    Clearance,
}

impl Rule {
    pub const ALL: [Self; 7] =
        [Self::Via, Self::At, Self::Visit, Self::Barriers, Self::NoTouching, Self::OneWay, Self::Clearance];

    /// As a user writes it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Via => "via=",
            Self::At => "at=",
            Self::Visit => "visit=",
            Self::Barriers => "barriers=",
            Self::NoTouching => "touching=False",
            Self::OneWay => "one_way=",
            Self::Clearance => "clearance=",
        }
    }
}
