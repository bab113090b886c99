//! Bounding boxes, and the test of whether a camera can see one.

use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing, and leaves any box that it is joined with as it was.
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    /// The smallest box that holds the points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The length of each side.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The distance to the nearest point of the box: 0 from inside.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO).length()
    }

    /// The smallest box that holds this one once it is transformed (Arvo, Graphics Gems, 1990).
    pub fn transformed(&self, matrix: &Affine3A) -> Self {
        let center = matrix.transform_point3a(self.center().into());
        let half = matrix.matrix3.abs() * Vec3A::from(self.size() * 0.5);
        Self { min: (center - half).into(), max: (center + half).into() }
    }
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The four side planes of a view. There is no far plane, and the sides meet at the eye, so no near one is needed.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    planes: [Vec4; 4],
}

impl Frustum {
    /// Reads the planes off a matrix (Gribb and Hartmann, 2001). They are in the space that the matrix starts from.
    pub fn new(clip_from_space: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_space.row(row));
        Self { planes: [w + x, w - x, w + y, w - y] }
    }

    /// False only when no part of the box can be seen.
    pub fn intersects(&self, bounds: &Aabb) -> bool {
        let (center, half) = (bounds.center().extend(1.0), (bounds.size() * 0.5).extend(0.0));
        self.planes.iter().all(|plane| plane.dot(center) + plane.abs().dot(half) >= 0.0)
    }
}
