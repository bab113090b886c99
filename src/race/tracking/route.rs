//! Lines on the ground as evenly spaced points: resampling one, pulling it tight to the inside of the horses' paths,
//! and closing it into a lap.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::clean::Trail;
use crate::course::{Direction, Rail};
use crate::race::smoother::Smoother;

/// How far the rail is put from the horse that comes closest to it.
const CLEARANCE_M: f64 = 1.0;
/// Over less than about this length, a rail does not follow the horses.
const STIFFNESS_M: f64 = 20.0;

/// A line of evenly spaced points. A closed one does not repeat its first.
#[derive(Clone)]
pub struct Route {
    pub points: Vec<DVec2>,
    pub spacing_m: f64,
    pub closed: bool,
}

pub fn on_ground(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}

pub fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

impl Route {
    /// The polyline through at least two `corners`, at about `spacing_m`.
    pub fn through(corners: &[DVec2], spacing_m: f64, closed: bool) -> Self {
        let legs = || corners.iter().zip(corners.iter().skip(1).chain(corners.first().filter(|_| closed)));
        let length_m: f64 = legs().map(|(from, to)| from.distance(*to)).sum();
        let count = (length_m / spacing_m).round().max(3.0) as usize;
        let spacing_m = (length_m / count as f64).max(1e-6);
        let (mut points, mut passed_m) = (Vec::with_capacity(count + 1), 0.0);
        for (from, to) in legs() {
            let leg_m = from.distance(*to);
            while points.len() < count && (points.len() as f64 * spacing_m) < passed_m + leg_m {
                points.push(from.lerp(*to, (points.len() as f64 * spacing_m - passed_m) / leg_m));
            }
            passed_m += leg_m;
        }
        points.resize(count + usize::from(!closed), corners[corners.len() - 1]);
        Self { points, spacing_m, closed }
    }

    /// A rail along it, measured from its first point.
    pub fn rail(&self, direction: Direction) -> Rail {
        match self.closed {
            true => Rail::closed(&self.points, self.spacing_m, direction),
            false => Rail::open(&self.points, 0.0, self.spacing_m, direction),
        }
    }

    /// The angle turned to the left from the first leg to each leg.
    pub fn turning_rad(&self) -> Vec<f64> {
        let turns = self.points.windows(3).map(|three| left_turn_rad(three[1] - three[0], three[2] - three[1]));
        let totals = turns.scan(0.0, |total, turn| {
            *total += turn;
            Some(*total)
        });
        [0.0].into_iter().chain(totals).collect()
    }

    /// A smooth line that keeps just inside all of `trails`, and stays where it is wherever no horse goes.
    ///
    /// The places that the horses leave for the rail are an upper bound, not a measurement: off the turns they run wide
    /// by choice. So a place that the fit has got outside of pulls hard, and one that it is inside of pulls gently.
    pub fn hugging(&self, trails: &[Trail], direction: Direction) -> Self {
        let (rail, count) = (self.rail(direction), self.points.len());
        let mut innermost_m = vec![f64::INFINITY; count];
        for trail in trails {
            // An open route may pass a place twice, so it is followed from its start.
            let mut near_m = 0.0;
            for &point in trail.racing().iter().step_by(2) {
                let lane_m;
                (near_m, lane_m) = if self.closed {
                    rail.locate(on_ground(point))
                } else {
                    rail.locate_near(on_ground(point), near_m)
                };
                let nearest = (near_m / self.spacing_m).round() as isize;
                let nearest = if self.closed { nearest.rem_euclid(count as isize) } else { nearest };
                if let Some(least_m) = innermost_m.get_mut(nearest as usize).filter(|_| lane_m.abs() < 25.0) {
                    *least_m = least_m.min(lane_m);
                }
            }
        }

        // A lap is fitted with some of itself added at each end, so that it meets itself smoothly.
        let overlap = if self.closed { (400.0 / self.spacing_m) as isize } else { 0 };
        let span_m = -(overlap as f64) * self.spacing_m..(count as isize + overlap) as f64 * self.spacing_m;
        let blank = Smoother::new(span_m, 15.0).stiffen(3, libm::pow(STIFFNESS_M, 6.0) / self.spacing_m);
        let frames: Vec<_> = (0..count).map(|index| rail.frame(index as f64 * self.spacing_m)).collect();
        let (mut fitted, mut tolerances_m) = (self.points.clone(), vec![2.0; count]);
        for _ in 0..10 {
            let mut smoothers = [blank.clone(), blank.clone()];
            for place in -overlap..count as isize + overlap {
                let index = place.rem_euclid(count as isize) as usize;
                let lane_m = if innermost_m[index].is_finite() { innermost_m[index] - CLEARANCE_M } else { 0.0 };
                for (smoother, value) in smoothers.iter_mut().zip(flat(frames[index].point(lane_m)).to_array()) {
                    smoother.observe(place as f64 * self.spacing_m, value, tolerances_m[index]);
                }
            }
            let [x, y] = smoothers.map(|smoother| smoother.solve());
            for (index, frame) in frames.iter().enumerate() {
                fitted[index] = DVec2::new(x.at(index as f64 * self.spacing_m), y.at(index as f64 * self.spacing_m));
                let room_m = innermost_m[index] - (on_ground(fitted[index]) - frame.position).dot(frame.outward);
                if room_m < 0.8 * CLEARANCE_M {
                    tolerances_m[index] *= 0.6;
                }
            }
        }
        Self::through(&fitted, self.spacing_m, self.closed)
    }

    /// A lap made of this route up to `end_m` and one made-up bend back to an earlier part of it, or to the straight
    /// line behind its start. A route that does not turn enough to be part of a lap gives `None`.
    pub fn closed_from(&self, end_m: f64, direction: Direction) -> Option<Self> {
        const BEHIND_START_M: f64 = 800.0;
        let (rail, turning_rad) = (self.rail(direction), self.turning_rad());
        let turned_rad = |along_m: f64| {
            turning_rad[((along_m / self.spacing_m) as usize).min(turning_rad.len() - 1)] * direction.sign()
        };
        let end = rail.frame(end_m);
        let bend_to = |join_m: f64| {
            let chord = flat(rail.frame(join_m).position - end.position);
            let bend_rad = TAU - (turned_rad(end_m) - turned_rad(join_m));
            // An arc of a circle leaves its chord at half the angle that it turns through.
            let askew_rad = (left_turn_rad(flat(end.forward), chord) * direction.sign() - bend_rad / 2.0).abs();
            let fits = chord.length() > 120.0 && (-0.3..4.3).contains(&bend_rad) && askew_rad < 0.4;
            fits.then_some((join_m, bend_rad, askew_rad + chord.length() / 2000.0))
        };
        let joins_m =
            (0..).map(|step| f64::from(step) * self.spacing_m - BEHIND_START_M).take_while(|&at_m| at_m < end_m);
        let (join_m, bend_rad, _) = joins_m.filter_map(bend_to).min_by(|a, b| a.2.total_cmp(&b.2))?;

        // The cubic Bézier curve that is closest to that arc.
        let (join, quarter_cos) = (rail.frame(join_m), libm::cos(bend_rad / 4.0));
        let handle_m = join.position.distance(end.position) / (3.0 * quarter_cos * quarter_cos);
        let controls = [
            end.position,
            end.position + end.forward * handle_m,
            join.position - join.forward * handle_m,
            join.position,
        ];
        let bend = (0..200).map(|step| f64::from(step) / 200.0).map(|t| {
            let [a, b, c] = [0, 1, 2].map(|i| controls[i].lerp(controls[i + 1], t));
            flat(a.lerp(b, t).lerp(b.lerp(c, t), t))
        });
        let known = (0..((end_m - join_m) / self.spacing_m) as usize)
            .map(|step| flat(rail.frame(join_m + step as f64 * self.spacing_m).position));
        Some(Self::through(&known.chain(bend).collect::<Vec<_>>(), self.spacing_m, true))
    }
}

/// The angle from one direction to another. With y up, a left turn carries +x towards −z.
fn left_turn_rad(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(-from.perp_dot(to), from.dot(to))
}
