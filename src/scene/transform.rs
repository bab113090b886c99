//! Translation, rotation and scale.

use glam::{Affine3A, Quat, Vec3};

/// Places something in its parent: scaled first, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The origin's place in the parent.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Along the object's own axes.
    pub scale: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// Only moves.
    pub fn from_translation(translation: Vec3) -> Self {
        Self { translation, ..Self::IDENTITY }
    }

    /// Stands at `translation` with its +Z axis, a glTF model's front, along the level direction `heading`.
    pub fn facing(translation: Vec3, heading: Vec3) -> Self {
        Self { translation, rotation: Quat::from_rotation_y(heading.x.atan2(heading.z)), scale: Vec3::ONE }
    }

    /// The matrix that takes the object's coordinates to its parent's.
    #[inline]
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
