//! Movement across the track: the line a rider would like, how a horse drifts towards it, and keeping horses apart.

mod cross;
mod line;
mod mover;
mod plan;
mod separate;

use std::ops::Range;

use super::timeline::Path;

pub use cross::allow_crossings;
pub use line::Line;
pub use mover::Mover;
pub use plan::plan;
pub use separate::separate;

/// Noses closer than this along the track mean that the bodies are alongside.
pub const ALONGSIDE_M: f64 = 2.7;
/// Middle to middle, the room that a horse and its rider's boots need.
pub const ELBOW_ROOM_M: f64 = 0.85;
/// Middle to middle, how close a horse chooses to run beside another.
pub const BESIDE_M: f64 = 1.1;
/// The closest that the middle of a horse comes to a rail.
pub const RAIL_ROOM_M: f64 = 0.7;

/// A time during which two horses are near each other along the track.
struct Spell {
    pair: [usize; 2],
    steps: Range<usize>,
}

/// The steps within `reach` of `centre`, of `count` in all, and the height at each of a smooth bump that peaks at 1.
///
/// This is Wendland's function. It is positive definite, so correcting a path with it over and over cannot diverge.
fn bump(centre: usize, reach: usize, count: usize) -> impl Iterator<Item = (usize, f64)> {
    (centre.saturating_sub(reach)..(centre + reach).min(count)).map(move |step| {
        let near = 1.0 - step.abs_diff(centre) as f64 / reach as f64;
        (step, near * near * near * near * (5.0 - 4.0 * near))
    })
}

/// Every spell in which two noses are within `near_m`.
fn spells(paths: &[Path], near_m: f64) -> Vec<Spell> {
    let mut spells = Vec::new();
    for (a, first) in paths.iter().enumerate() {
        for (b, second) in paths.iter().enumerate().skip(a + 1) {
            let count = first.along_m.len();
            let near = |step: usize| (first.along_m[step] - second.along_m[step]).abs() < near_m;
            let mut end = 0;
            while let Some(start) = (end..count).find(|&step| near(step)) {
                end = (start..count).find(|&step| !near(step)).unwrap_or(count);
                spells.push(Spell { pair: [a, b], steps: start..end });
            }
        }
    }
    spells
}
