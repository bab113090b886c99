//! The running surface, and the verges and training track beside it.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::Layers;
use super::paint::{GROUND_TILE_M, noise};
use super::shapes::{Point, Shapes};
use crate::course::{Course, Rail, Surface};

/// The mower's width.
const BAND_M: f64 = 9.0;
const BANDS_IN_CHUNK: usize = 4;
/// How far the verges reach inside the inner rail, and outside the outer one.
pub const VERGE_M: f64 = 34.0;
/// The training track's lanes.
pub const TRAINING_LANES_M: Range<f64> = -25.0..-13.0;

/// A rail's span in `count` pieces of about `length_m`; `count` is even, so that stripes meet round a loop.
pub fn pieces(rail: &Rail, length_m: f64) -> impl Iterator<Item = Range<f64>> + use<> {
    let count = 2 * (rail.length_m() / length_m / 2.0).ceil() as usize;
    let (start_m, step_m) = (rail.span_m().start, rail.length_m() / count as f64);
    (0..count).map(move |index| start_m + index as f64 * step_m..start_m + (index + 1) as f64 * step_m)
}

/// The colour of unmown grass at a place: a patchwork of greener and drier ground.
pub fn meadow(position: Vec3) -> Vec4 {
    let at = Vec2::new(position.x, position.z);
    let dryness = noise(at / 47.0, 1) * 0.6 + noise(at / 190.0, 2) * 0.4;
    Vec3::new(0.5, 0.62, 0.5).lerp(Vec3::new(0.9, 0.8, 0.62), dryness).extend(1.0)
}

/// One strip of ground along a rail.
struct Strip<'a> {
    rail: &'a Rail,
    lanes_m: &'a [f64],
    height_m: f32,
    rows_in_band: usize,
}

impl Strip<'_> {
    /// `tint` is given the band's number, the lane and the place.
    fn lay(&self, shapes: &mut Shapes, tint: impl Fn(usize, f32, Vec3) -> Vec4) {
        // A whole number of tiles, so that a loop has no seam.
        let tile_m = self.rail.length_m() / (self.rail.length_m() / f64::from(GROUND_TILE_M)).round().max(1.0);
        for (band, span_m) in pieces(self.rail, BAND_M).enumerate() {
            shapes.sheet(self.lanes_m.len(), self.rows_in_band + 1, |column, row| {
                let along_m = span_m.start + (span_m.end - span_m.start) * row as f64 / self.rows_in_band as f64;
                let lane_m = self.lanes_m[column];
                let position = self.rail.frame(along_m).point(lane_m).as_vec3().with_y(self.height_m);
                let uv = Vec2::new((along_m / tile_m) as f32, lane_m as f32 / GROUND_TILE_M);
                Point { uv, ..Point::level(position, tint(band, lane_m as f32, position)) }
            });
            if (band + 1) % BANDS_IN_CHUNK == 0 {
                shapes.end_chunk(0.0);
            }
        }
        shapes.end_chunk(0.0);
    }
}

pub fn build(layers: &mut Layers, course: &Course) {
    let (rail, width_m) = (course.rail(), course.width_m());
    // Closer together near the rail, where the racing is and the wear.
    let lanes_m = [-0.5, 0.5, 2.0, 4.0, 7.5, 13.0, (13.0 + width_m) / 2.0, width_m + 0.5];
    // The chute lies a little lower, so that the lap covers it where they meet.
    for (rail, height_m) in [(Some(rail), 0.0), (course.chute(), -0.004)] {
        let Some(rail) = rail else { continue };
        let strip = Strip { rail, lanes_m: &lanes_m, height_m, rows_in_band: 2 };
        match course.surface() {
            Surface::Turf => strip.lay(&mut layers.grass, turf),
            Surface::Dirt => strip.lay(&mut layers.dirt, dirt),
        }
    }

    let beside = |lanes_m| Strip { rail, lanes_m, height_m: -0.008, rows_in_band: 1 };
    let (inner, training, outer) = (
        [TRAINING_LANES_M.end, 0.3],
        [TRAINING_LANES_M.start, TRAINING_LANES_M.end],
        [width_m - 0.3, width_m + VERGE_M],
    );
    for lanes_m in [&inner, &outer, &[-VERGE_M, TRAINING_LANES_M.start]] {
        beside(lanes_m).lay(&mut layers.grass, |_, _, position| meadow(position));
    }
    match course.surface() {
        Surface::Turf => beside(&training).lay(&mut layers.dirt, |_, _, _| Vec4::new(0.9, 0.95, 1.0, 1.0)),
        Surface::Dirt => beside(&training).lay(&mut layers.grass, |band, _, position| turf(band, 20.0, position)),
    }
}

/// Mown in bands, and worn yellow where the field runs.
fn turf(band: usize, lane_m: f32, position: Vec3) -> Vec4 {
    let at = Vec2::new(position.x, position.z);
    let mown = if band.is_multiple_of(2) { Vec3::new(0.62, 0.76, 0.62) } else { Vec3::new(0.48, 0.62, 0.5) };
    let wear = (1.0 - (lane_m - 2.0).abs() / 5.0).max(0.0) * (0.25 + 0.75 * noise(at / 6.0, 3));
    (mown.lerp(Vec3::new(0.95, 0.7, 0.7), 0.55 * wear) * (0.9 + 0.2 * noise(at / 8.0, 4))).extend(1.0)
}

/// Darker where it has been watered, and where hooves have turned it over.
fn dirt(_: usize, lane_m: f32, position: Vec3) -> Vec4 {
    let at = Vec2::new(position.x, position.z);
    let damp = 0.5 * noise(at / 21.0, 5) + 0.5 * (1.0 - (lane_m - 2.5).abs() / 7.0).max(0.0);
    Vec3::new(0.92, 0.86, 0.8).lerp(Vec3::new(0.56, 0.46, 0.4), damp).extend(1.0)
}
