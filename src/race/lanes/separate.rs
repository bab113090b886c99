//! Eases overlapping horses apart sideways.
//!
//! Each time that two horses are alongside, one of them is the inner throughout. Wherever they are too close, both are
//! moved by a smooth bump some seconds long, centred on the worst moment. A bump may crowd a third horse or the rail, so
//! this repeats until nothing is left. A sum of smooth bumps is smooth, so no horse ever twitches.

use std::ops::{Range, RangeInclusive};

use super::{ALONGSIDE_M, ELBOW_ROOM_M};
use crate::race::ease;
use crate::race::timeline::Path;

const BUMP_HALF_WIDTH_S: f64 = 2.0;
/// Each bump goes this much further than it must, which ends the rounds far sooner.
const SLACK_M: f64 = 0.03;
const MOST_ROUNDS: usize = 200;

/// A spell in which two horses are alongside.
struct Encounter {
    inner: usize,
    outer: usize,
    steps: Range<usize>,
}

/// Moves `paths` sideways until they have elbow room and stay within `track_m`, by no more than `most_m` anywhere.
pub fn separate(paths: &mut [Path], step_s: f64, track_m: RangeInclusive<f64>, most_m: f64) {
    let encounters = encounters(paths);
    let reach = (BUMP_HALF_WIDTH_S / step_s) as usize;
    let original: Vec<Vec<f64>> = paths.iter().map(|path| path.lane_m.clone()).collect();
    let bump = |path: &mut Path, centre: usize, height_m: f64| {
        for step in centre.saturating_sub(reach).max(1)..(centre + reach).min(path.lane_m.len()) {
            // A horse cannot step sideways in its stall, nor once it has stopped.
            let speed_mps = (path.along_m[step] - path.along_m[step - 1]) / step_s;
            let shape = ease(1.0 - step.abs_diff(centre) as f64 / reach as f64);
            path.lane_m[step] += height_m * shape * ease(speed_mps / 1.5);
        }
    };

    for _ in 0..MOST_ROUNDS {
        let mut settled = true;
        for Encounter { inner, outer, steps } in &encounters {
            for from in steps.clone().step_by(reach) {
                let shortfall_m = |step: usize| ELBOW_ROOM_M - (paths[*outer].lane_m[step] - paths[*inner].lane_m[step]);
                if let Some((step, short_m)) = worst(from..steps.end.min(from + reach), shortfall_m) {
                    bump(&mut paths[*inner], step, -(short_m + SLACK_M) / 2.0);
                    bump(&mut paths[*outer], step, (short_m + SLACK_M) / 2.0);
                    settled = false;
                }
            }
        }
        for (path, original) in paths.iter_mut().zip(&original) {
            for from in (0..original.len()).step_by(reach) {
                for side in [-1.0, 1.0] {
                    let edge_m = if side < 0.0 { *track_m.start() } else { *track_m.end() };
                    let beyond_m = |step: usize| {
                        (side * (path.lane_m[step] - edge_m)).max(side * (path.lane_m[step] - original[step]) - most_m)
                    };
                    if let Some((step, beyond_m)) = worst(from..original.len().min(from + reach), beyond_m) {
                        bump(path, step, -side * (beyond_m + SLACK_M));
                        settled = false;
                    }
                }
            }
        }
        if settled {
            break;
        }
    }
    // A path carries on at its last rate for ever, which sideways must be none.
    for path in paths {
        path.lane_m.extend(path.lane_m.last().copied());
        if let [.., before_m, last_m] = path.along_m[..] {
            path.along_m.push(2.0 * last_m - before_m);
        }
    }
}

/// The step with the largest `excess_m`, if that is above zero.
fn worst(steps: Range<usize>, excess_m: impl Fn(usize) -> f64) -> Option<(usize, f64)> {
    let mut worst = (0, 0.0);
    for step in steps {
        let excess_m = excess_m(step);
        if excess_m > worst.1 {
            worst = (step, excess_m);
        }
    }
    (worst.1 > 0.0).then_some(worst)
}

fn encounters(paths: &[Path]) -> Vec<Encounter> {
    let mut encounters = Vec::new();
    for (a, first) in paths.iter().enumerate() {
        for (b, second) in paths.iter().enumerate().skip(a + 1) {
            let count = first.along_m.len();
            let alongside = |step: usize| (first.along_m[step] - second.along_m[step]).abs() < ALONGSIDE_M;
            let mut from = 0;
            while let Some(start) = (from..count).find(|&step| alongside(step)) {
                from = (start..count).find(|&step| !alongside(step)).unwrap_or(count);
                let lead_m: f64 = (start..from).map(|step| second.lane_m[step] - first.lane_m[step]).sum();
                let (inner, outer) = if lead_m >= 0.0 { (a, b) } else { (b, a) };
                encounters.push(Encounter { inner, outer, steps: start..from });
            }
        }
    }
    encounters
}
