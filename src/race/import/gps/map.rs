//! A file's coordinates as metres on the ground.

use glam::DVec2;

use crate::math::median;

/// What a pair of coordinates means.
#[derive(Clone, Copy, PartialEq)]
pub enum Axes {
    LatitudeLongitude,
    /// Metres east and north.
    EastNorth,
    /// The world's x and z.
    World,
}

/// A flat map centred on the race. A racecourse is small enough for that, at the WGS 84 ellipsoid's local scale.
pub struct Map {
    axes: Axes,
    /// In the file's coordinates.
    pub centre: DVec2,
}

impl Map {
    /// A map about the median of some `points`, which a few wild ones do not move.
    pub fn around(axes: Axes, points: impl Iterator<Item = DVec2> + Clone) -> Self {
        let middle = |axis: usize| median(&mut points.clone().map(|point| point[axis]).collect::<Vec<_>>());
        Self { axes, centre: DVec2::new(middle(0), middle(1)) }
    }

    /// Whether it lies in polar regions or far from a `landmark`, as it will if latitude and longitude are swapped.
    pub fn is_misplaced(&self, landmark: Option<DVec2>) -> bool {
        let is_far = landmark.is_some_and(|landmark| self.centre.distance(landmark) > 0.1);
        self.axes == Axes::LatitudeLongitude && (is_far || !(-60.0..72.0).contains(&self.centre.x))
    }

    /// Metres east and south of the centre.
    pub fn project(&self, point: DVec2) -> DVec2 {
        const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
        const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_99;
        let offset = point - self.centre;
        match self.axes {
            Axes::World => offset,
            Axes::EastNorth => DVec2::new(offset.x, -offset.y),
            Axes::LatitudeLongitude => {
                let (sin, cos) = libm::sincos(self.centre.x.to_radians());
                let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
                let prime_vertical_m = EQUATORIAL_RADIUS_M / squash.sqrt();
                let meridian_m = prime_vertical_m * (1.0 - ECCENTRICITY_SQUARED) / squash;
                DVec2::new(offset.y.to_radians() * prime_vertical_m * cos, -offset.x.to_radians() * meridian_m)
            }
        }
    }
}
