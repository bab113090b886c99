//! Eases overlapping horses apart sideways.
//!
//! Each time that two horses are alongside, one of them is the inner throughout. Wherever they are too close, both are
//! moved by a smooth bump some seconds long, centred on the worst moment. A bump may crowd a third horse or the rail,
//! so this repeats until nothing is left. A sum of smooth bumps is smooth, so no horse ever twitches.

use std::ops::Range;

use super::{ALONGSIDE_M, ELBOW_ROOM_M, RAIL_ROOM_M, Spell, bump, spells};
use crate::math::ease;
use crate::race::timeline::Path;

const BUMP_HALF_WIDTH_S: f64 = 4.0;
/// Each bump goes this much further than it must, which ends the rounds far sooner.
const SLACK_M: f64 = 0.03;
/// How far a horse has to go before it is free to move sideways.
const OUT_OF_STALL_M: f64 = 8.0;
const MOST_ROUNDS: usize = 200;

/// Moves `paths` sideways until they have elbow room on a track `width_m` wide, by no more than `most_m` anywhere.
pub fn separate(paths: &mut [Path], step_s: f64, width_m: f64, most_m: f64) {
    let take_sides = |Spell { pair: [a, b], steps }| {
        let outside_m: f64 = steps.clone().map(|step| paths[b].lane_m[step] - paths[a].lane_m[step]).sum();
        if outside_m >= 0.0 { (a, b, steps) } else { (b, a, steps) }
    };
    let encounters: Vec<_> = spells(paths, ALONGSIDE_M).into_iter().map(take_sides).collect();
    let reach = (BUMP_HALF_WIDTH_S / step_s) as usize;
    let mut lanes: Vec<Lane> = paths.iter_mut().map(|path| Lane::new(path, step_s, reach)).collect();
    let pieces = |steps: &Range<usize>| {
        let end = steps.end;
        steps.clone().step_by(reach / 2).map(move |from| from..end.min(from + reach / 2))
    };

    for _ in 0..MOST_ROUNDS {
        let mut settled = true;
        for (inner, outer, steps) in &encounters {
            let Ok([inner, outer]) = lanes.get_disjoint_mut([*inner, *outer]) else { continue };
            for steps in pieces(steps) {
                let can_move = |&step: &usize| inner.can_move(step) || outer.can_move(step);
                let shortfall_m = |step: usize| ELBOW_ROOM_M - (outer.now_m[step] - inner.now_m[step]);
                if let Some((step, short_m)) = worst(steps.filter(can_move), shortfall_m) {
                    inner.bump(step, -(short_m + SLACK_M) / 2.0);
                    outer.bump(step, (short_m + SLACK_M) / 2.0);
                    settled = false;
                }
            }
        }
        for lane in &mut lanes {
            for steps in pieces(&(0..lane.now_m.len())) {
                for (side, edge_m) in [(-1.0, RAIL_ROOM_M), (1.0, width_m - RAIL_ROOM_M)] {
                    let beyond_m = |step: usize| {
                        let now_m = lane.now_m[step];
                        (side * (now_m - edge_m)).max(side * (now_m - lane.first_m[step]) - most_m)
                    };
                    if let Some((step, beyond_m)) = worst(steps.clone().filter(|&step| lane.can_move(step)), beyond_m) {
                        lane.bump(step, -side * (beyond_m + SLACK_M));
                        settled = false;
                    }
                }
            }
        }
        if settled {
            break;
        }
    }
    for Lane { now_m, first_m, .. } in lanes {
        // Where the rounds ran out, the limit still holds.
        now_m
            .iter_mut()
            .zip(first_m)
            .for_each(|(now_m, first_m)| *now_m = now_m.clamp(first_m - most_m, first_m + most_m));
        // A path carries on at its last rate for ever, which sideways must be none.
        now_m.extend(now_m.last().copied());
    }
}

/// One horse's lane at each step.
struct Lane<'a> {
    now_m: &'a mut Vec<f64>,
    first_m: Vec<f64>,
    /// From 0 to 1. A horse cannot step sideways in its stall, nor once it has stopped.
    mobility: Vec<f64>,
    reach: usize,
}

impl<'a> Lane<'a> {
    fn new(path: &'a mut Path, step_s: f64, reach: usize) -> Self {
        let moving = path.along_m.windows(2).map(|pair| ease((pair[1] - pair[0]) / step_s / 1.5));
        let away = path.along_m[1..].iter().map(|along_m| ease((along_m - path.along_m[0]) / OUT_OF_STALL_M));
        let mobility = [0.0].into_iter().chain(moving.zip(away).map(|(moving, away)| moving * away)).collect();
        Self { first_m: path.lane_m.clone(), now_m: &mut path.lane_m, mobility, reach }
    }

    /// Whether a bump at this step would do more there than around it.
    fn can_move(&self, step: usize) -> bool {
        self.mobility[step] > 0.7
    }

    fn bump(&mut self, centre: usize, height_m: f64) {
        for (step, shape) in bump(centre, self.reach, self.now_m.len()) {
            self.now_m[step] += height_m * shape * self.mobility[step];
        }
    }
}

/// The step with the largest `excess_m`, if that is above zero.
fn worst(steps: impl Iterator<Item = usize>, excess_m: impl Fn(usize) -> f64) -> Option<(usize, f64)> {
    let mut worst = (0, 0.0);
    for step in steps {
        let excess_m = excess_m(step);
        if excess_m > worst.1 {
            worst = (step, excess_m);
        }
    }
    (worst.1 > 0.0).then_some(worst)
}
