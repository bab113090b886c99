//! Tracks laid out for sampling.
//!
//! Tracks that are keyed at the same times are packed into one table with a row for each key. Sampling then finds the
//! pair of rows once, and runs along them with a few vector instructions for each track.

use std::collections::HashMap;

use glam::{Quat, Vec4};

use super::{Interpolation, Property, Track};
use crate::math::hermite;

/// The cosine of half of 30°. Between rotations closer than that,
/// a normalised straight line is within 0.04° of the arc.
const NEAR_ROTATIONS_DOT: f32 = 0.9659;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Curve {
    Step,
    Line,
    Arc,
    Spline,
}

#[derive(Clone, Debug)]
pub struct KeyTable {
    pub property: Property,
    curve: Curve,
    times_s: Vec<f32>,
    targets: Vec<usize>,
    /// A row of one value for each target; three rows for each key of a spline.
    values: Vec<Vec4>,
}

impl KeyTable {
    pub fn pack(tracks: &[Track]) -> Vec<Self> {
        let mut groups: Vec<(Curve, Vec<&Track>)> = Vec::new();
        let mut group_of = HashMap::new();
        for track in tracks {
            let curve = Curve::of(track);
            let key = (track.property, curve, bytemuck::cast_slice::<f32, u32>(&track.times_s));
            let group = *group_of.entry(key).or_insert_with(|| {
                groups.push((curve, Vec::new()));
                groups.len() - 1
            });
            groups[group].1.push(track);
        }
        groups.iter().map(|(curve, tracks)| Self::new(*curve, tracks)).collect()
    }

    fn new(curve: Curve, tracks: &[&Track]) -> Self {
        let first = tracks[0];
        let mut values: Vec<Vec4> =
            (0..first.values.len()).flat_map(|row| tracks.iter().map(move |track| track.values[row])).collect();
        if first.property == Property::Rotation && curve != Curve::Spline {
            for at in tracks.len()..values.len() {
                values[at] = on_side_of(values[at], values[at - tracks.len()]);
            }
        }
        let targets = tracks.iter().map(|track| track.target).collect();
        Self { property: first.property, curve, times_s: first.times_s.to_vec(), targets, values }
    }

    /// Hands each target its value at this time. A rotation may be a little short of unit length.
    #[inline]
    pub fn sample(&self, time_s: f32, mut put: impl FnMut(usize, Vec4)) {
        let key = self.key_before(time_s);
        let next = (key + 1).min(self.times_s.len() - 1);
        let span_s = self.times_s[next] - self.times_s[key];
        let t = if span_s > 0.0 { ((time_s - self.times_s[key]) / span_s).clamp(0.0, 1.0) } else { 0.0 };
        let row = |row: usize| &self.values[row * self.targets.len()..][..self.targets.len()];
        let between = |from: usize, to: usize| self.targets.iter().zip(row(from)).zip(row(to));
        match self.curve {
            Curve::Step => between(key, next).for_each(|((&target, &from), _)| put(target, from)),
            Curve::Line => between(key, next).for_each(|((&target, &from), &to)| put(target, from + (to - from) * t)),
            Curve::Arc => between(key, next).for_each(|((&target, &from), &to)| {
                put(target, Quat::from_vec4(from).slerp(Quat::from_vec4(to), t).into());
            }),
            Curve::Spline => {
                let slopes = row(3 * key + 2).iter().zip(row(3 * next));
                for (((&target, &from), &to), (&leaving, &arriving)) in between(3 * key + 1, 3 * next + 1).zip(slopes) {
                    // glTF 2.0, appendix C.5.
                    let value = hermite([(from, leaving), (to, arriving)], span_s, t);
                    put(target, if self.property == Property::Rotation { value.normalize_or(Vec4::W) } else { value });
                }
            }
        }
    }

    /// The last key at or before this time, or else the first. Most clips are evenly keyed, so that is tried first.
    fn key_before(&self, time_s: f32) -> usize {
        let (times, last) = (&self.times_s, self.times_s.len() - 1);
        let guess = ((time_s - times[0]) / (times[last] - times[0]) * last as f32) as usize;
        if guess < last && times[guess] <= time_s && time_s < times[guess + 1] {
            return guess;
        }
        times.partition_point(|&key_s| key_s <= time_s).saturating_sub(1)
    }
}

impl Curve {
    fn of(track: &Track) -> Self {
        let turns_far = || track.values.windows(2).any(|pair| pair[0].dot(pair[1]).abs() < NEAR_ROTATIONS_DOT);
        match track.interpolation {
            Interpolation::Step => Self::Step,
            Interpolation::Linear if track.property == Property::Rotation && turns_far() => Self::Arc,
            Interpolation::Linear => Self::Line,
            Interpolation::Cubic => Self::Spline,
        }
    }
}

/// q and −q are the same rotation; this is the one nearer to `reference`, so that mixing them takes the short way.
#[inline]
pub fn on_side_of(rotation: Vec4, reference: Vec4) -> Vec4 {
    rotation * 1.0_f32.copysign(rotation.dot(reference))
}
