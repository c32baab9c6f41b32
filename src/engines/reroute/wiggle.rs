//! The small move: a short depth-first search, in random order, for another way across a gap.

use super::strand::{Gap, Strand};
use crate::base::id::Id;
use crate::base::random::Random;
use crate::maze::Direction;
use crate::problem::{End, Terrain, Vertex};

pub(super) const LONGEST_PIECE: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub vertex: Vertex,
    pub heading: Direction,
    /// The directions that are left to try.
    pub untried: u8,
    /// The goal, as seen from here.
    down: i32,
    right: i32,
}

impl Frame {
    /// The directions that bring the goal nearer.
    fn homeward(self) -> u8 {
        u8::from(self.down < 0)
            | u8::from(self.right > 0) << 1
            | u8::from(self.down > 0) << 2
            | u8::from(self.right < 0) << 3
    }
}

/// What a piece should be like.
pub(super) trait Guide {
    fn choose(&self, frame: Frame, random: &mut Random) -> Direction;
    /// Hears of the new piece whenever that has grown, and says whether it may go on.
    fn may_go_on(&mut self, _piece: &[Vertex]) -> bool {
        true
    }
    /// Whether the new piece, which has come to a gate, may close the gap.
    fn may_close(&self, strand: &Strand) -> bool;
}

/// Lays a piece of at most `most` vertices. Returns whether it did, and the vertices it tried.
#[inline]
pub(super) fn wiggle(
    strand: &mut Strand,
    gap: Gap,
    most: usize,
    mut guide: impl Guide,
    random: &mut Random,
) -> (bool, usize) {
    let problem = strand.ground.problem;
    let (here, there) = (problem.coordinates(gap.from), problem.coordinates(gap.to));
    let behind = strand.next(gap.from, End::other(gap.toward)).if_any();
    let heading = behind.map_or_else(|| Direction::nth(random.below(4)), |v| problem.direction(v, gap.from));
    let [down, right] = [0, 1].map(|axis| there[axis] as i32 - here[axis] as i32);
    let mut top = Frame { vertex: gap.from, heading, untried: 0, down, right };
    let (mut stack, most) = ([top; LONGEST_PIECE], most.min(LONGEST_PIECE));
    let patience = 3 * most + 4;
    for tried in 0..patience {
        let size = strand.new.len();
        let may_go_on = guide.may_go_on(&strand.new);
        if strand.ground.is_gate(top.vertex) && guide.may_close(strand) {
            return (true, tried);
        }
        top.untried = 0;
        if size < most && may_go_on && strand.ground.may_leave(top.vertex) {
            for (direction, next) in Direction::ALL.into_iter().zip(problem.around(top.vertex)) {
                top.untried |= u8::from(strand.ground.may_enter(next, true)) << direction.index();
            }
            top.untried &= !strand.barred(gap, top.vertex);
            if size + (top.down.abs() + top.right.abs()) as usize >= most {
                top.untried &= top.homeward();
            }
        }
        while top.untried == 0 {
            if !strand.unlay(gap) {
                return (false, tried);
            }
            top = stack[strand.new.len()];
        }
        let direction = guide.choose(top, random);
        top.untried &= !direction.bit();
        stack[strand.new.len()] = top;
        let (vertex, (down, right)) = (problem.step(top.vertex, direction), direction.offset());
        top = Frame {
            vertex,
            heading: direction,
            untried: 0,
            down: top.down - down as i32,
            right: top.right - right as i32,
        };
        strand.lay(gap, vertex);
    }
    (false, patience)
}

/// Any piece of at least `fewest` vertices. Where it may, it turns with a chance of `turning` in 256.
pub(super) struct AtRandom {
    pub fewest: usize,
    pub turning: u8,
}

impl Guide for AtRandom {
    #[inline]
    fn choose(&self, frame: Frame, random: &mut Random) -> Direction {
        let (dice, straight) = (random.word(), frame.untried & frame.heading.bit());
        let turns = frame.untried ^ straight;
        let options =
            if straight == 0 || (turns != 0 && (dice as u8) < self.turning) { turns } else { straight };
        Direction::nth(if dice & 256 == 0 { options.trailing_zeros() } else { options.ilog2() } as usize)
    }

    #[inline]
    fn may_close(&self, strand: &Strand) -> bool {
        strand.new.len() >= self.fewest
    }
}
