//! After the line: a gallop eases to a canter, and the canter to a walk.
//!
//! The whole field aims at one speed, timed from the winner, so it stays strung out as it finished and does not pile
//! up. In the end all walk at the same pace, so that nobody ever catches anybody.

use super::timeline::{Path, crossing_s};
use crate::math::ease;

/// How long after the last finisher everyone is walking.
pub const SETTLED_S: f64 = 32.0;
/// The room that a horse at full gallop needs to halt.
pub const HALTING_M: f64 = 190.0;
const WALK_MPS: f64 = 1.7;
const CANTER_MPS: f64 = 8.0;
const HARDEST_MPS2: f64 = 1.5;

/// The speed of the field, `since_first_s` after the winner passed the post.
pub fn speed_mps(since_first_s: f64) -> f64 {
    let galloping = 1.0 - ease(since_first_s / 10.0);
    let cantering = 1.0 - ease((since_first_s - 16.0) / 8.0);
    WALK_MPS + (CANTER_MPS - WALK_MPS) * cantering + (16.5 - CANTER_MPS) * galloping
}

/// The acceleration of a horse at `speed_mps` whose rider began to ask for `wanted_mps` a time `since_s` ago.
pub fn acceleration_mps2(speed_mps: f64, wanted_mps: f64, since_s: f64) -> f64 {
    ((wanted_mps - speed_mps) / 0.9).clamp(-HARDEST_MPS2, 0.0) * ease(since_s / 2.5)
}

/// Carries on paths that stop near the line, or where their runner was pulled up, until all are the same length and
/// everyone is walking or has halted. A runner that `finishes` keeps its speed as far as the line.
pub fn carry_on(paths: &mut [Path], finishes: &[bool], step_s: f64) {
    let stride_m = |path: &Path| if let [.., before_m, last_m] = path.along_m[..] { last_m - before_m } else { 0.0 };
    let mut homes_s = Vec::new();
    for (path, _) in paths.iter_mut().zip(finishes).filter(|(_, finishes)| **finishes) {
        let stride_m = stride_m(path).max(WALK_MPS * step_s);
        while let Some(&along_m) = path.along_m.last().filter(|&&along_m| along_m < 2.0 * stride_m) {
            path.along_m.push(along_m + stride_m);
        }
        homes_s.extend(crossing_s(&path.along_m, step_s, 0.0));
    }
    let first_home_s = homes_s.into_iter().fold(f64::INFINITY, f64::min);
    let steps = paths.iter().map(|path| path.along_m.len()).max().unwrap_or_default() + (SETTLED_S / step_s) as usize;

    for (path, &finishes) in paths.iter_mut().zip(finishes) {
        let (from, mut moving_mps) = (path.along_m.len(), stride_m(path) / step_s);
        for step in from..steps {
            let wanted_mps = if finishes { speed_mps(step as f64 * step_s - first_home_s) } else { 0.0 };
            moving_mps += acceleration_mps2(moving_mps, wanted_mps, (step - from) as f64 * step_s) * step_s;
            path.along_m.push(path.along_m[step - 1] + moving_mps * step_s);
        }
        // Sideways it coasts to rest.
        while let [.., before_m, last_m] = path.lane_m[..]
            && path.lane_m.len() < steps
        {
            path.lane_m.push(last_m + (last_m - before_m) * (1.0 - step_s / 0.7));
        }
    }
    fall_into_step(paths, step_s);
}

/// Ends `paths` with every moving horse at exactly the same walk, which the timeline then keeps up for ever.
pub fn fall_into_step(paths: &mut [Path], step_s: f64) {
    let steps = (2.0 / step_s) as usize;
    for path in paths {
        let [.., before_m, mut along_m] = path.along_m[..] else { continue };
        let stride_m = along_m - before_m;
        let walk_m = if along_m > 0.0 { WALK_MPS * step_s } else { 0.0 };
        for step in 1..=steps {
            along_m += stride_m + (walk_m - stride_m) * ease(step as f64 / steps as f64);
            path.along_m.push(along_m);
            path.lane_m.extend(path.lane_m.last().copied());
        }
    }
}
