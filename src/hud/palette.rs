//! The colours of the graphics: midnight blue, white and one gold.

use egui::Color32;

use crate::motion::Law;
use crate::race::Colour;

/// Headers, and text on a light ground.
pub(super) const INK: Color32 = Color32::from_rgb(9, 15, 33);
/// The ground of most graphics. A little of the picture shows through.
pub(super) const PLATE: Color32 = Color32::from_rgba_premultiplied(12, 19, 44, 236);
/// Every other row of a table.
const STRIPE: Color32 = Color32::from_rgba_premultiplied(18, 28, 60, 238);
/// A plate that stands out from those beside it.
pub(super) const RAISED: Color32 = Color32::from_rgba_premultiplied(28, 42, 84, 244);
pub(super) const RULE: Color32 = Color32::from_rgb(66, 82, 122);
pub(super) const WHITE: Color32 = Color32::from_rgb(248, 250, 253);
pub(super) const MUTED: Color32 = Color32::from_rgb(164, 178, 206);
pub(super) const GOLD: Color32 = Color32::from_rgb(255, 199, 44);
pub(super) const ALERT: Color32 = Color32::from_rgb(214, 40, 57);

/// Each law's colour. Its name always goes with it.
pub(super) fn of_law(law: Law) -> Color32 {
    // The hues of the lab's charts, lightened for a dark plate.
    const HUES: [Colour; 5] = [[255, 143, 92], [94, 200, 255], [126, 231, 150], [240, 160, 210], [255, 214, 102]];
    of_cloth(HUES[law.index() % HUES.len()])
}

pub(super) fn of_cloth([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Black and navy need an edge to show against a plate.
pub(super) fn is_dark(colour: Color32) -> bool {
    colour.intensity() < 0.2
}

/// The plate of a table's row, counted from 0.
pub(super) fn of_row(index: usize) -> Color32 {
    if index.is_multiple_of(2) { STRIPE } else { PLATE }
}
