//! A stretch of inside rail, addressed by distance along it.
//!
//! Built-in and fitted courses share this one form: knots at even spacing, joined by cubic Hermite pieces. A look-up is
//! an index and a few multiplications, with no search and no trigonometry, so it is cheap and the same on every
//! machine.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::Direction;
use crate::math::hermite;

/// A place on the inside rail and the way the track runs there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The foot of the rail.
    pub position: DVec3,
    /// Unit vector in the direction of racing.
    pub forward: DVec3,
    /// Unit vector across the track, away from the inside rail.
    pub outward: DVec3,
    /// One over the radius of the rail; positive where it turns left.
    pub curvature_per_m: f64,
}

impl Frame {
    /// The ground `lane_m` out from the rail.
    pub fn point(&self, lane_m: f64) -> DVec3 {
        self.position + self.outward * lane_m
    }

    /// Metres run in this lane for each metre along the rail: the cost of going wide.
    pub fn stretch(&self, lane_m: f64) -> f64 {
        let outward_is_right = self.forward.cross(DVec3::Y).dot(self.outward);
        1.0 + self.curvature_per_m * outward_is_right * lane_m
    }
}

#[derive(Clone, Copy, Debug)]
struct Knot {
    position: DVec2,
    tangent: DVec2,
    curvature_per_m: f64,
}

/// A stretch of built track: a closed lap, or an open straight or chute.
#[derive(Clone, Debug)]
pub struct Rail {
    knots: Vec<Knot>,
    start_m: f64,
    spacing_m: f64,
    is_loop: bool,
    pub(super) direction: Direction,
}

impl Rail {
    /// A closed rail through at least three `points` (x, z), `spacing_m` apart, of which the first is the winning post.
    pub fn closed(points: &[DVec2], spacing_m: f64, direction: Direction) -> Self {
        let count = points.len();
        assert!(count >= 3, "a rail needs three points");
        // The first knot is repeated at the end, so that a look-up never wraps.
        let knots = (0..=count).map(|i| knot([count - 1, 0, 1].map(|step| points[(i + step) % count]), spacing_m));
        Self { knots: knots.collect(), start_m: 0.0, spacing_m, is_loop: true, direction }
    }

    /// An open rail through at least two `points` (x, z), `spacing_m` apart, of which the first is at `start_m`.
    pub fn open(points: &[DVec2], start_m: f64, spacing_m: f64, direction: Direction) -> Self {
        let count = points.len();
        assert!(count >= 2, "a rail needs two points");
        let knots = (0..count).map(|i| {
            let before = if i == 0 { 2.0 * points[0] - points[1] } else { points[i - 1] };
            let after = points.get(i + 1).copied().unwrap_or(2.0 * points[i] - before);
            knot([before, points[i], after], spacing_m)
        });
        Self { knots: knots.collect(), start_m, spacing_m, is_loop: false, direction }
    }

    /// The distances that this rail covers; `0..lap` for a loop.
    pub fn span_m(&self) -> Range<f64> {
        self.start_m..self.start_m + self.length_m()
    }

    /// The length of the rail, which for a loop is the lap.
    pub fn length_m(&self) -> f64 {
        self.spacing_m * (self.knots.len() - 1) as f64
    }

    /// Whether the rail joins up with itself.
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// The rail at `along_m`. A loop wraps; an open rail carries straight on beyond its ends.
    pub fn frame(&self, along_m: f64) -> Frame {
        let (length_m, offset_m) = (self.length_m(), along_m - self.start_m);
        let within_m = if self.is_loop {
            offset_m - (offset_m / length_m).floor() * length_m
        } else {
            offset_m.clamp(0.0, length_m)
        };
        let beyond_m = if self.is_loop { 0.0 } else { offset_m - within_m };

        let steps = within_m / self.spacing_m;
        let index = (steps as usize).min(self.knots.len() - 2);
        let (from, to, t) = (&self.knots[index], &self.knots[index + 1], steps - index as f64);
        let position = hermite([from, to].map(|knot| (knot.position, knot.tangent)), self.spacing_m, t);
        let tangent = from.tangent.lerp(to.tangent, t).normalize_or(from.tangent);

        let forward = DVec3::new(tangent.x, 0.0, tangent.y);
        Frame {
            position: DVec3::new(position.x, 0.0, position.y) + forward * beyond_m,
            forward,
            outward: forward.cross(DVec3::Y) * self.direction.sign(),
            curvature_per_m: from.curvature_per_m + (to.curvature_per_m - from.curvature_per_m) * t,
        }
    }

    /// The `(along_m, lane_m)` of a point, by the nearest part of the rail. This searches: keep it out of hot loops.
    pub fn locate(&self, point: DVec3) -> (f64, f64) {
        const SEARCH_STEP_M: f64 = 16.0;
        let stride = (SEARCH_STEP_M / self.spacing_m).ceil() as usize;
        let flat = DVec2::new(point.x, point.z);
        let distances = self.knots.iter().map(|knot| knot.position.distance_squared(flat)).enumerate().step_by(stride);
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        self.locate_near(point, self.start_m + nearest as f64 * self.spacing_m)
    }

    /// The `(along_m, lane_m)` of a point known to be near `near_m`.
    pub fn locate_near(&self, point: DVec3, near_m: f64) -> (f64, f64) {
        project(|along_m| self.frame(along_m), point, near_m)
    }
}

/// Newton's method for the place on a curve that is square to `point`, from a guess near it.
pub(super) fn project(frame_at: impl Fn(f64) -> Frame, point: DVec3, mut along_m: f64) -> (f64, f64) {
    let mut lane_m = 0.0;
    for _ in 0..8 {
        let frame = frame_at(along_m);
        let offset = point - frame.position;
        lane_m = offset.dot(frame.outward);
        // Near the centre of a turn every part of it is equally close, and a full step would fly off.
        let step_m = offset.dot(frame.forward) / frame.stretch(lane_m).max(0.5);
        along_m += step_m;
        if step_m.abs() < 1e-6 {
            break;
        }
    }
    (along_m, lane_m)
}

fn knot([before, position, after]: [DVec2; 3], spacing_m: f64) -> Knot {
    let tangent = (after - before).normalize_or(DVec2::X);
    let bend = (before + after - 2.0 * position) / (spacing_m * spacing_m);
    // With y up, a left turn carries +x towards −z.
    Knot { position, tangent, curvature_per_m: -tangent.perp_dot(bend) }
}
