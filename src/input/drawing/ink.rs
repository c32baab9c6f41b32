//! Which pixels of a picture are ink: dark, and of the same hue as the outer wall.

use std::ops::Range;

use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

/// A pixel is ink from this share of the outer wall's darkness. A thin line that was resized has about half.
const INK: f32 = 0.35;
/// How many times a difference in hue counts against a pixel's darkness, beside grey lines and beside coloured
/// ones, whose hue JPEG blurs.
const HUE_WEIGHTS: [f32; 2] = [3.0, 0.8];
/// Of 255, by how much the lines must be darker than the ground.
const LEAST_CONTRAST: f32 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pixel {
    Ground,
    /// A small, solid patch: a mark or a post, most likely.
    Blob,
    /// Ink in a small patch of its own: a letter, perhaps, or a wall that touches no other.
    Patch,
    Wall,
}

#[derive(Default)]
pub(super) struct Ink {
    /// Rows and columns.
    pub size: [usize; 2],
    pixels: Vec<Pixel>,
    /// Whatever the hue, as per cent of the outer wall's.
    darkness: Vec<u8>,
    /// The connected pieces of ink, and the pixels of one after another.
    pieces: Vec<Piece>,
    members: Vec<u32>,
}

pub(super) struct Piece {
    /// The rows and the columns that it spans.
    pub extent: [Range<usize>; 2],
    pub kind: Pixel,
    members: Range<usize>,
}

fn lightness(colour: [u8; 3]) -> f32 {
    colour.into_iter().map(f32::from).sum::<f32>() / 3.0
}

impl Ink {
    pub fn new(colours: &[[u8; 3]], cols: usize, budget: &mut Budget) -> Result<Self, ReadError> {
        let [ground, line] = ground_and_line(colours, cols, budget)?.map(|colour| colour.map(f32::from));
        let is_coloured = line.iter().any(|one| line.iter().any(|other| one - other > LEAST_CONTRAST));
        let from_ground = |colour: [f32; 3]| [0, 1, 2].map(|channel| ground[channel] - colour[channel]);
        let dot = |one: [f32; 3], other: [f32; 3]| one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
        let (line, mut ink) =
            (from_ground(line), Self { size: [colours.len() / cols, cols], ..Self::default() });
        for colour in colours {
            budget.spend(2)?;
            let own = from_ground(colour.map(f32::from));
            let darkness = dot(own, line) / dot(line, line);
            let other_hue = (dot(own, own) / dot(line, line) - darkness * darkness).max(0.0).sqrt();
            ink.pixels.try_push(if darkness - HUE_WEIGHTS[usize::from(is_coloured)] * other_hue > INK {
                Pixel::Patch
            } else {
                Pixel::Ground
            })?;
            ink.darkness.try_push((100.0 * darkness) as u8)?;
        }
        ink.find_walls(budget)?;
        Ok(ink)
    }

    /// The pixel so far along an axis, and so far across it.
    #[inline]
    fn index(&self, axis: usize, along: usize, across: usize) -> usize {
        if axis == 0 { along * self.size[1] + across } else { across * self.size[1] + along }
    }

    /// `Ground` beyond the picture.
    #[inline]
    pub fn pixel(&self, axis: usize, along: usize, across: usize) -> Pixel {
        if along < self.size[axis] { self.pixels[self.index(axis, along, across)] } else { Pixel::Ground }
    }

    pub fn is_most_of_the_picture(&self) -> bool {
        2 * self.pixels.iter().filter(|&&pixel| pixel != Pixel::Ground).count() > self.pixels.len()
    }

    /// 0 beyond the picture.
    pub fn darkness(&self, axis: usize, along: usize, across: usize) -> u8 {
        if along < self.size[axis] { self.darkness[self.index(axis, along, across)] } else { 0 }
    }

    /// Each piece, with the row and the column of its pixels.
    pub fn pieces(
        &self,
    ) -> impl Iterator<Item = (&Piece, impl ExactSizeIterator<Item = [usize; 2]> + Clone)> {
        let place = |&index: &u32| [index as usize / self.size[1], index as usize % self.size[1]];
        self.pieces.iter().map(move |piece| (piece, self.members[piece.members.clone()].iter().map(place)))
    }

    /// Connected ink is wall if it reaches at least a third as far as any does.
    fn find_walls(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let ([rows, cols], mut pieces, mut members) = (self.size, Vec::new(), Vec::<u32>::new());
        for first in 0..self.pixels.len() {
            if self.pixels[first] != Pixel::Patch {
                continue;
            }
            let (began, mut done, mut extent) = (members.len(), members.len(), [[rows, 0], [cols, 0]]);
            members.try_push(first as u32)?;
            self.pixels[first] = Pixel::Wall;
            while let Some(&index) = members.get(done) {
                budget.spend(4)?;
                let place @ [row, col] = [index as usize / cols, index as usize % cols];
                extent =
                    [0, 1].map(|axis| [extent[axis][0].min(place[axis]), extent[axis][1].max(place[axis])]);
                for [row, col] in
                    [[row.wrapping_sub(1), col], [row + 1, col], [row, col.wrapping_sub(1)], [row, col + 1]]
                {
                    if row < rows && col < cols && self.pixels[row * cols + col] == Pixel::Patch {
                        self.pixels[row * cols + col] = Pixel::Wall;
                        members.try_push((row * cols + col) as u32)?;
                    }
                }
                done += 1;
            }
            let extent = extent.map(|[least, most]| least..most + 1);
            pieces.try_push(Piece { extent, kind: Pixel::Wall, members: began..done })?;
        }
        let furthest = pieces.iter().flat_map(|piece| &piece.extent).map(Range::len).max().unwrap_or(0);
        for piece in &mut pieces {
            let [height, width] = piece.extent.each_ref().map(Range::len);
            let (longer, shorter) = (height.max(width), height.min(width));
            let is_solid = 2 * longer <= 3 * shorter && 5 * piece.members.len() >= 3 * height * width;
            if 3 * longer < furthest {
                piece.kind = if is_solid { Pixel::Blob } else { Pixel::Patch };
                members[piece.members.clone()]
                    .iter()
                    .for_each(|&index| self.pixels[index as usize] = piece.kind);
            }
        }
        (self.pieces, self.members) = (pieces, members);
        Ok(())
    }
}

/// The ground is the commonest of the lighter colours. The line is the first dark stretch that most rows meet.
fn ground_and_line(colours: &[[u8; 3]], cols: usize, budget: &mut Budget) -> Result<[[u8; 3]; 2], ReadError> {
    let mut by_level = [(0usize, [0u8; 3]); 256];
    for &colour in colours {
        budget.spend(1)?;
        let entry = &mut by_level[lightness(colour) as usize];
        *entry = (entry.0 + 1, colour);
    }
    let darkest = by_level.iter().position(|entry| entry.0 > 0).unwrap_or(0);
    let lightest = by_level.iter().rposition(|entry| entry.0 > 0).unwrap_or(0);
    let lighter = by_level[(darkest + lightest).div_ceil(2)..].iter();
    let ground = lighter.max_by_key(|entry| entry.0).map_or([0; 3], |entry| entry.1);
    let is_dark = |colour: &&[u8; 3]| lightness(**colour) < lightness(ground) - LEAST_CONTRAST;
    let by_lightness = |one: &[u8; 3], other: &[u8; 3]| lightness(*one).total_cmp(&lightness(*other));
    let first_stretch = |row: &[[u8; 3]]| {
        row.iter().skip_while(|colour| !is_dark(colour)).take_while(is_dark).copied().min_by(by_lightness)
    };
    let mut met = collected(colours.chunks(cols).filter_map(first_stretch))?;
    met.sort_unstable_by(by_lightness);
    let line = met
        .get(met.len() / 2)
        .ok_or_else(|| InputError("the picture has no dark lines on a light ground".into()))?;
    Ok([ground, *line])
}
