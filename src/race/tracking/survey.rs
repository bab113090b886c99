//! A course fitted to where the horses went.
//!
//! The longest trail is a first guess at the route, and is pulled in to the inside of all the others. That gives the
//! direction and the place of the finish. The route is then closed into a lap if it can be; a start that is not on that
//! lap gets a chute. Last, everything is moved so that the post is at the origin.

use glam::{DVec2, DVec3};

use super::clean::Trail;
use super::route::{Route, flat, on_ground};
use super::{Fault, NEARLY_HOME_M, PAST_LINE_M, Tracking};
use crate::course::{Course, Direction, Frame, RUN_OUT_M, Rail};
use crate::math::ease;
use crate::race::timeline::bisect;

const FITTING_SPACING_M: f64 = 5.0;
const RAIL_SPACING_M: f64 = 1.0;
/// Track behind the gate.
const BEHIND_GATE_M: f64 = 40.0;
/// A route that is further than this from the lap is on a chute.
const OFF_THE_LAP_M: f64 = 10.0;
/// How far a chute runs on with the lap before it ends.
const MERGING_M: f64 = 160.0;

/// A fitted course, and how measured points map on to it.
pub struct Survey {
    /// Its width is not yet known.
    pub course: Course,
    /// About where the runners start.
    pub start_m: f64,
    /// How much further on the finish line is for each metre out from the rail.
    pub line_slope: f64,
    post: Post,
}

/// The winning post, among the measured points.
#[derive(Clone, Copy)]
struct Post {
    position: DVec2,
    /// The rotation, as a complex number, that lays the home straight along x.
    rotation: DVec2,
}

impl Post {
    fn new(frame: Frame, direction: Direction) -> Self {
        let forward = flat(frame.forward) * direction.sign();
        Self { position: flat(frame.position), rotation: DVec2::new(forward.x, -forward.y) }
    }

    fn to_world(self, point: DVec2) -> DVec2 {
        self.rotation.rotate(point - self.position)
    }

    /// The points of `rail` in the world, from `from_m` to `to_m`.
    fn trace(self, rail: &Rail, from_m: f64, to_m: f64) -> (Vec<DVec2>, f64) {
        let count = ((to_m - from_m) / RAIL_SPACING_M).ceil().max(3.0);
        let spacing_m = (to_m - from_m) / count;
        let point = |step: usize| self.to_world(flat(rail.frame(from_m + step as f64 * spacing_m).position));
        ((0..=count as usize).map(point).collect(), spacing_m)
    }
}

impl Survey {
    pub fn new(trails: &[Trail], tracking: &Tracking) -> Result<Self, Fault> {
        let guesses = trails.iter().map(|trail| Route::through(trail.racing(), FITTING_SPACING_M, false));
        let guess = guesses.max_by_key(|route| route.points.len()).filter(|route| route.points.len() > 30);
        let guess = guess.ok_or(Fault::Standing)?;
        let turned_rad = guess.turning_rad().last().copied().unwrap_or_default();
        let direction = if turned_rad < -0.3 { Direction::Clockwise } else { Direction::Anticlockwise };
        let route = guess.hugging(trails, direction);
        let open = route.rail(direction);

        let finish_m = finish_m(&open, tracking)?;
        let lap = route.closed_from((finish_m + PAST_LINE_M).min(open.length_m().max(finish_m)), direction);
        let lap = lap.map(|lap| lap.hugging(trails, direction).rail(direction));
        let on_lap = |lap: &Rail| {
            let near_m = lap.locate(open.frame(finish_m).position).0;
            let crossing_m =
                tracking.finish_line.and_then(|line| crossings_m(lap, line, near_m - 30.0, near_m + 30.0).next());
            crossing_m.unwrap_or(near_m)
        };
        let post_m = lap.as_ref().map_or(finish_m, on_lap);
        let post = Post::new(lap.as_ref().unwrap_or(&open).frame(post_m), direction);

        let (points, spacing_m) =
            post.trace(&open, -BEHIND_GATE_M, finish_m + if lap.is_some() { 0.0 } else { RUN_OUT_M });
        let open = Rail::open(&points, -finish_m - BEHIND_GATE_M, spacing_m, direction);
        let (rail, chute, start_m) = match lap {
            Some(lap) => {
                let (points, spacing_m) = post.trace(&lap, post_m, post_m + lap.length_m());
                let lap = Rail::closed(&points[..points.len() - 1], spacing_m, direction);
                let (chute, start_m) = chute(&open, &lap, direction);
                (lap, chute, start_m)
            }
            None => (open, None, -finish_m),
        };

        let across = tracking.finish_line.map_or(DVec2::Y, |[from, to]| post.rotation.rotate(to - from));
        let line_slope = across.x / across.y * direction.sign();
        if !(-0.4..0.4).contains(&line_slope) {
            return Err(Fault::MissesLine);
        }
        Ok(Self { course: Course::new(tracking.surface, 0.0, rail, chute), start_m, line_slope, post })
    }

    /// Where a measured point is in the world.
    pub fn to_world(&self, point: DVec2) -> DVec3 {
        on_ground(self.post.to_world(point))
    }
}

/// How far along the route the finish is.
fn finish_m(route: &Rail, tracking: &Tracking) -> Result<f64, Fault> {
    let (covered_m, reach_m) = (route.length_m(), route.length_m() + NEARLY_HOME_M);
    let estimate_m = tracking.distance_m.map_or(covered_m, |distance_m| distance_m + tracking.run_up_m);
    match tracking.finish_line {
        // A race of more than a lap passes the line more than once.
        Some(line) => crossings_m(route, line, 100.0, reach_m)
            .min_by(|a, b| (a - estimate_m).abs().total_cmp(&(b - estimate_m).abs()))
            .ok_or(Fault::MissesLine),
        None if estimate_m > reach_m => Err(Fault::Short { covered_m, distance_m: estimate_m - tracking.run_up_m }),
        None => Ok(estimate_m),
    }
}

/// Where `rail` crosses a finish line. A line surveyed on one track serves those inside it, so it reaches on a little.
fn crossings_m(rail: &Rail, [from, to]: [DVec2; 2], from_m: f64, to_m: f64) -> impl Iterator<Item = f64> {
    const STEP_M: f64 = 10.0;
    const REACH_M: f64 = 80.0;
    let point = |along_m: f64| flat(rail.frame(along_m).position);
    let side = move |along_m: f64| (to - from).perp_dot(point(along_m) - from) > 0.0;
    let steps_m = (0..((to_m - from_m) / STEP_M) as usize).map(move |step| from_m + step as f64 * STEP_M);
    steps_m
        .filter(move |&along_m| side(along_m) != side(along_m + STEP_M))
        .map(move |before_m| bisect(before_m..before_m + STEP_M, |along_m| side(along_m) != side(before_m)))
        .filter(move |&along_m| point(along_m).distance(from.midpoint(to)) < from.distance(to) / 2.0 + REACH_M)
}

/// The chute that the start of `route` needs to reach `lap`, if any, and where the runners start.
fn chute(route: &Rail, lap: &Rail, direction: Direction) -> (Option<Rail>, f64) {
    // Walk back from the post, which both have at 0, until the two part.
    let first_m = route.span_m().start;
    let (mut along_m, mut lap_m, mut lane_m) = (0.0, 0.0, 0.0_f64);
    while lane_m.abs() < OFF_THE_LAP_M {
        if along_m < first_m + BEHIND_GATE_M {
            return (None, lap_m);
        }
        along_m -= FITTING_SPACING_M;
        (lap_m, lane_m) = lap.locate_near(route.frame(along_m).position, lap_m);
    }

    let join_m = (along_m + MERGING_M).min(0.0);
    let mut corners = Vec::new();
    for step in (0..=((join_m - first_m) / RAIL_SPACING_M) as usize).rev() {
        let at_m = join_m - step as f64 * RAIL_SPACING_M;
        let (own, merged) = (route.frame(at_m).position, ease((at_m - join_m) / (MERGING_M / 2.0) + 1.0));
        if at_m > along_m {
            lap_m = lap.locate_near(own, lap_m).0;
        }
        corners.push(flat(own.lerp(lap.frame(lap_m).position, merged)));
    }
    let chute = Route::through(&corners, RAIL_SPACING_M, false);
    let start_m = lap_m - chute.spacing_m * (chute.points.len() - 1) as f64;
    (Some(Rail::open(&chute.points, start_m, chute.spacing_m, direction)), start_m + BEHIND_GATE_M)
}
