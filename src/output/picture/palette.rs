//! The colours. Meaning is carried by lightness and shape, never by hue alone.

pub(super) const PAPER: &str = "#fbfaf6";
pub(super) const GREY: &str = "#989da5";
pub(super) const ARROW: &str = "#7d838d";
pub(super) const TINT: &str = "#f2cc7b";
pub(super) const INK: &str = "#2d323b";
pub(super) const RULE: &str = "#d9d7cf";
pub(super) const ROUTE: &str = "#1f6fc0";
pub(super) const START: &str = "#0b6b4f";
pub(super) const DOOR: &str = "#b8400d";
pub(super) const WAYPOINT: &str = "#5b3391";
/// From light to dark, and all lighter than a wall.
pub(super) const HEAT: [&str; 7] =
    ["#fdf0c4", "#fbdc94", "#f8c16c", "#f3a151", "#e87d42", "#d2563c", "#ab353c"];
/// From the lowest to the highest, and all light enough for a route to show on them.
pub(super) const SCORES: [&str; 7] =
    ["#a9a39a", "#c2bcb0", "#d9d4c7", "#ece8db", "#f9efc4", "#fde58c", "#ffd633"];
/// A long route's stretches, from its start to its door.
pub(super) const ORDER: [&str; 8] =
    ["#9fdcc6", "#6cc7c4", "#41adc9", "#2a8ec4", "#1f6fc0", "#3750b0", "#4a3596", "#3b1a6b"];
