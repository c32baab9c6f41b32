//! Mazes from text and images: one grid, a judge file, a Moving AI map, a user's own characters, a drawing.
//!
//! `glyph` says what each character means and `builder` collects cells, for every format. `clean` is a
//! short cut for clean input, and leaves anything else to the full readers.

mod alphabet;
mod arrows;
mod builder;
mod clean;
mod decode;
mod drawing;
mod glyph;
mod grid;
mod image;
mod judge;
mod kind;
mod likely_alphabet;
mod map;
mod sheet;
mod title;

pub use alphabet::{Alphabet, END_OF_CELL};
pub use builder::FloorPlan;
pub use clean::CleanRows;
pub use decode::whole_text;
pub use drawing::{Sketch, read_drawn_picture, read_drawn_text};
pub use grid::{GridReader, read_grid};
pub use image::{check_pixels, is_image_file, read_levels};
pub use judge::{Case, Cases};
pub use kind::{OPENING_BYTES, with_flags};
pub use likely_alphabet::likely_alphabet;
pub use map::read_map;
