//! A standing start for runners that were first seen on the move.

use super::clean::STEP_S;
use crate::math::ease;
use crate::race::lanes::RAIL_ROOM_M;
use crate::race::timeline::Path;
use crate::race::{Gate, Runner, STALL_WIDTH_M};

/// Adds the strides that come before the first fix, from a gate whose stalls are as near as can be to where the runners
/// were seen. What is left over is made up during the first 40 m.
pub fn load_stalls(paths: &mut [Path], runners: &mut [Runner]) -> Gate {
    const ACCELERATION_MPS2: f64 = 5.0;
    const MERGING_M: f64 = 40.0;
    let stride_m = |path: &Path| path.along_m[1] - path.along_m[0];
    let mean = |paths: &[Path], of: &dyn Fn(&Path) -> f64| paths.iter().map(of).sum::<f64>() / paths.len() as f64;
    let steps = (mean(paths, &stride_m) / STEP_S / ACCELERATION_MPS2 / STEP_S).ceil().max(1.0) as usize;
    for path in paths.iter_mut() {
        let (first_m, missed_m) = (path.along_m[0], stride_m(path) * steps as f64 / 2.0);
        let share = |step: usize| step.saturating_sub(2) as f64 / steps as f64;
        path.along_m.splice(..0, (0..steps + 2).map(|step| first_m - missed_m * (1.0 - share(step) * share(step))));
        path.lane_m.splice(..0, vec![path.lane_m[0]; steps + 2]);
    }

    // The first fixes show where the stalls are, but who is in which is clearer once the field is moving.
    let mut seen_m: Vec<f64> = paths.iter().map(|path| path.lane_m[0]).collect();
    seen_m.sort_by(f64::total_cmp);
    let early_m = |path: &Path| path.lane_m.iter().skip(steps).take((6.0 / STEP_S) as usize).sum::<f64>();
    let mut order: Vec<usize> = (0..paths.len()).collect();
    order.sort_by(|&a, &b| early_m(&paths[a]).total_cmp(&early_m(&paths[b])));
    let (mut stalls, mut first_lane_m) = (0, 0.0);
    for (&runner, lane_m) in order.iter().zip(&seen_m) {
        runners[runner].stall = (((lane_m - seen_m[0]) / STALL_WIDTH_M).round() as usize).max(stalls);
        stalls = runners[runner].stall + 1;
        first_lane_m += (lane_m - runners[runner].stall as f64 * STALL_WIDTH_M) / order.len() as f64;
    }
    let along_m = mean(paths, &|path| path.along_m[0]);
    let gate = Gate { along_m, first_lane_m: first_lane_m.max(RAIL_ROOM_M + 0.3), stalls };

    for (path, runner) in paths.iter_mut().zip(runners) {
        let (from_m, sideways_m) = (path.along_m[0], gate.lane_m(runner.stall) - path.lane_m[0]);
        let merging_m = MERGING_M.max(3.0 * (gate.along_m - from_m).abs());
        for (along_m, lane_m) in path.along_m.iter_mut().zip(&mut path.lane_m) {
            let left = 1.0 - ease((*along_m - from_m) / merging_m);
            *along_m = gate.along_m + (*along_m - from_m) + (from_m - gate.along_m) * (1.0 - left);
            *lane_m += sideways_m * left;
        }
    }
    gate
}
