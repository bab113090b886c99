//! The keys of one animated property.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

/// What a track moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// A joint's translation: x, y and z of each value.
    Translation,
    /// A joint's rotation: each value is a unit quaternion.
    Rotation,
    /// A joint's scale: x, y and z of each value.
    Scale,
    /// The weight of one morph target: x of each value.
    MorphWeight,
}

/// What happens between two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpolation {
    /// The earlier key holds.
    Step,
    /// A steady change; for a rotation, the short way round.
    Linear,
    /// A Hermite spline. Each key has three values: the slope into it, itself, and the slope out of it, per second.
    Cubic,
}

impl Interpolation {
    /// How many of a track's values belong to one key.
    fn values_per_key(self) -> usize {
        if self == Self::Cubic { 3 } else { 1 }
    }
}

/// One property of one joint through time. Its first value holds before the first key, and its last after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The index of the joint, or of the morph weight.
    pub target: usize,
    /// What it moves.
    pub property: Property,
    /// What happens between keys.
    pub interpolation: Interpolation,
    /// When the keys are, in rising order. Tracks with equal times are sampled together, which is faster.
    pub times_s: Arc<[f32]>,
    /// The values of each key in turn.
    pub values: Vec<Vec4>,
}

impl Track {
    /// A track that changes steadily from each value to the next.
    pub fn linear(target: usize, property: Property, times_s: Arc<[f32]>, values: Vec<Vec4>) -> Self {
        Self { target, property, interpolation: Interpolation::Linear, times_s, values }
    }

    /// Moves a joint through these places.
    pub fn translation(joint: usize, times_s: Arc<[f32]>, places: impl IntoIterator<Item = Vec3>) -> Self {
        Self::linear(joint, Property::Translation, times_s, places.into_iter().map(|place| place.extend(0.0)).collect())
    }

    /// Turns a joint through these rotations.
    pub fn rotation(joint: usize, times_s: Arc<[f32]>, rotations: impl IntoIterator<Item = Quat>) -> Self {
        Self::linear(joint, Property::Rotation, times_s, rotations.into_iter().map(Vec4::from).collect())
    }

    /// Takes a joint through these scales.
    pub fn scale(joint: usize, times_s: Arc<[f32]>, scales: impl IntoIterator<Item = Vec3>) -> Self {
        Self::linear(joint, Property::Scale, times_s, scales.into_iter().map(|scale| scale.extend(0.0)).collect())
    }

    /// Whether it has at least one key, times that are finite and never fall, and values for every key.
    pub fn is_well_formed(&self) -> bool {
        !self.times_s.is_empty()
            && self.times_s.iter().all(|time| time.is_finite())
            && self.times_s.is_sorted()
            && self.values.len() == self.times_s.len() * self.interpolation.values_per_key()
    }
}
