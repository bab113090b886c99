//! Finds lanes for horses whose progress along the track is already fixed, and so who cannot wait for a gap.
//!
//! A few seconds before two horses come alongside, it is settled which will be on the outside. Those choices never form
//! a circle, so each horse can aim for its own line or just outside the horses within it, whichever is wider.

use super::{ALONGSIDE_M, BESIDE_M, Line, Mover, RAIL_ROOM_M, Spell, spells};
use crate::race::timeline::Path;

/// How long before drawing level a horse starts to pull out.
const NOTICE_S: f64 = 3.5;
/// A horse that is pulled up is taken this far off the rail, out of the way.
const ASIDE_M: f64 = 12.0;

/// Fills in the lanes of `paths` after the first, which is the stall's. `aside_from` is the step at which each runner
/// that will not finish starts to move out.
pub fn plan(paths: &mut [Path], mut lines: Vec<Line>, aside_from: &[Option<usize>], step_s: f64, width_m: f64) {
    let mut coming = spells(paths, ALONGSIDE_M + 0.3);
    coming.sort_by_key(|spell| std::cmp::Reverse(spell.steps.start));
    let mut movers: Vec<Mover> = paths.iter().map(|path| Mover::standing(path.along_m[0], path.lane_m[0])).collect();
    let mut order = Order::default();
    let mut aims_m = vec![0.0; paths.len()];

    for step in 1..paths[0].along_m.len() {
        let race_s = step as f64 * step_s;
        order.sides.retain(|side| step < side.until);
        while let Some(spell) = coming.pop_if(|spell| spell.steps.start as f64 * step_s < race_s + NOTICE_S) {
            order.settle(spell, &movers, &aims_m);
        }

        for (runner, mover) in movers.iter_mut().enumerate() {
            mover.along_mps = (paths[runner].along_m[step] - mover.along_m) / step_s;
            mover.along_m = paths[runner].along_m[step];
            let aside = aside_from[runner].is_some_and(|from| step >= from);
            aims_m[runner] = match aside {
                // It waits for those outside to go by, rather than carry them out with it.
                true if order.sides.iter().any(|side| side.inner == runner) => mover.lane_m,
                true => ASIDE_M,
                false => lines[runner].ideal_lane_m(mover, race_s),
            };
        }
        order.push_out(&mut aims_m, &movers);

        for (runner, mover) in movers.iter_mut().enumerate() {
            mover.aim_at(aims_m[runner].min(width_m - 2.0 * RAIL_ROOM_M), race_s);
            mover.drift(step_s);
            paths[runner].lane_m[step] = mover.lane_m;
        }
    }
}

/// That one horse is to be outside another until a step.
struct Side {
    inner: usize,
    outer: usize,
    until: usize,
}

/// Who is outside whom.
#[derive(Default)]
struct Order {
    sides: Vec<Side>,
}

impl Order {
    fn settle(&mut self, Spell { pair: [a, b], steps }: Spell, movers: &[Mover], aims_m: &[f64]) {
        // Level across the track, it is the one coming from behind that goes round.
        let wideness_m = |me: usize, other: usize| {
            let behind = movers[me].along_m < movers[other].along_m - ALONGSIDE_M;
            0.8 * movers[me].coming_lane_m() + 0.2 * aims_m[me] + if behind { 0.3 } else { 0.0 }
        };
        let b_outside = self.is_outside(b, a) || (!self.is_outside(a, b) && wideness_m(b, a) > wideness_m(a, b));
        let (inner, outer) = if b_outside { (a, b) } else { (b, a) };
        self.sides.push(Side { inner, outer, until: steps.end });
    }

    /// Whether `runner` is bound to be outside `other`, through any chain of horses.
    fn is_outside(&self, runner: usize, other: usize) -> bool {
        let mut beyond = 1_u64 << other;
        loop {
            let reached = self.sides.iter().filter(|side| beyond & (1 << side.inner) != 0);
            let wider = reached.fold(beyond, |set, side| set | 1 << side.outer);
            if wider == beyond {
                return beyond & (1 << runner) != 0;
            }
            beyond = wider;
        }
    }

    /// Widens each aim to clear the horses within it: both where they are going and where they are.
    fn push_out(&self, aims_m: &mut [f64], movers: &[Mover]) {
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for &Side { inner, outer, .. } in &self.sides {
                let clear_m = aims_m[inner].max(movers[inner].coming_lane_m()) + BESIDE_M;
                if aims_m[outer] < clear_m {
                    (aims_m[outer], moved) = (clear_m, true);
                }
            }
        }
    }
}
