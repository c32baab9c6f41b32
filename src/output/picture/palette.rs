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
/// Costs and gains, each from the lowest score to the highest. They are pale and dull, so that the route stands out.
pub(super) const COSTS: [&str; 5] = ["#b9b7b2", "#cac8c3", "#d9d7d2", "#e6e5e0", "#f1f0eb"];
pub(super) const GAINS: [&str; 5] = ["#f8f4e2", "#f4ebc8", "#efe0aa", "#e9d38b", "#e2c36a"];
/// A long route's stretches, from its start to its door.
pub(super) const ORDER: [&str; 8] =
    ["#9fdcc6", "#6cc7c4", "#41adc9", "#2a8ec4", "#1f6fc0", "#3750b0", "#4a3596", "#3b1a6b"];
/// The same above scores, where a pale start would be lost.
pub(super) const DARK_ORDER: [&str; 8] =
    ["#0a8fa8", "#0c80b0", "#146fb6", "#205db4", "#2f4ba8", "#3c3894", "#40267a", "#33145a"];
