//! Small functions that give the same bits on every machine: trigonometry comes from `libm`, not from the system.

use furlong::math::ease;
use glam::{DQuat, Vec2, Vec3};

pub const fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// The same place on the horse's other side, when `side` is −1.
pub fn on_side(point: Vec3, side: f32) -> Vec3 {
    at(point.x, point.y, point.z * side)
}

/// The cosine and sine of an angle given in whole turns.
pub fn circle(turns: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::new(cos, sin)
}

pub fn rotation(axis: Vec3, degrees: f32) -> DQuat {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians() / 2.0);
    let vector = axis.as_dvec3().normalize() * sin;
    DQuat::from_xyzw(vector.x, vector.y, vector.z, cos)
}

/// Raises what is in front of a joint, and swings forward what is below it.
pub fn pitch(degrees: f32) -> DQuat {
    rotation(Vec3::Z, degrees)
}

pub fn turned(rotation: DQuat, vector: Vec3) -> Vec3 {
    (rotation * vector.as_dvec3()).as_vec3()
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The lesser of two, rounded off where they are within `blend` of each other (Quilez's cubic).
pub fn smooth_min(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / blend).max(0.0);
    a.min(b) - overlap * overlap * overlap * blend / 6.0
}

pub fn smooth_max(a: f32, b: f32, blend: f32) -> f32 {
    -smooth_min(-a, -b, blend)
}

/// A smooth curve through the rows of a table, whose first column rises. It holds its end rows beyond them.
pub fn spline<const N: usize>(rows: &[[f32; N]], key: f32) -> [f32; N] {
    let last = rows.len() - 1;
    let next = rows.partition_point(|row| row[0] <= key).clamp(1, last);
    let [before, from, to, after] =
        [next.saturating_sub(2), next - 1, next, (next + 1).min(last)].map(|row| &rows[row]);
    let span = to[0] - from[0];
    let t = ((key - from[0]) / span).clamp(0.0, 1.0);
    let (leaving, arriving) = (t * (1.0 - t) * (1.0 - t) * span, t * t * (t - 1.0) * span);
    let (leaving, arriving, eased) = (leaving / (to[0] - before[0]), arriving / (after[0] - from[0]), ease(t));
    std::array::from_fn(|i| {
        mix(from[i], to[i], eased) + leaving * (to[i] - before[i]) + arriving * (after[i] - from[i])
    })
}

/// A smooth path through points, evenly spaced from `along` 0 to 1.
pub fn path(points: &[Vec3], along: f32) -> Vec3 {
    let row = |(index, point): (usize, &Vec3)| [index as f32, point.x, point.y, point.z];
    let rows: Vec<_> = points.iter().enumerate().map(row).collect();
    let [_, x, y, z] = spline(&rows, along * (points.len() - 1) as f32);
    at(x, y, z)
}

/// How far along a segment, from 0 to 1, its nearest point is, and the distance to that.
pub fn nearest_on_segment(point: Vec3, from: Vec3, to: Vec3) -> (f32, f32) {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    (along, point.distance(from + (to - from) * along))
}
