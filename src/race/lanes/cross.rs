//! Lets measured horses change sides.
//!
//! A horse that switches from inside another to outside it passes behind its heels, but tracking is not exact enough to
//! show that, and no small sideways move can mend it. So the two are eased apart along their own paths while they
//! cross, by a few hundredths of a second, and never near the finish.

use super::{ALONGSIDE_M, Spell, bump, spells};
use crate::math::ease;
use crate::race::timeline::Path;

/// A horse that is further than this on each side of another, within one spell, has really changed sides.
const CHANGED_M: f64 = 0.3;
/// Nose to nose, as they cross.
const CROSSING_GAP_M: f64 = ALONGSIDE_M + 0.7;
const BUMP_HALF_WIDTH_S: f64 = 9.0;
/// Within this of the gate and of the line, the easing fades to nothing.
const FADE_M: f64 = 80.0;
const MOST_CROSSINGS: usize = 200;

/// Makes room at each place where two horses change sides while they are alongside.
pub fn allow_crossings(paths: &mut [Path], step_s: f64) {
    let reach = (BUMP_HALF_WIDTH_S / step_s) as usize;
    for _ in 0..MOST_CROSSINGS {
        let Some((pair, centre)) = spells(paths, ALONGSIDE_M).iter().find_map(|spell| crossing(paths, spell)) else {
            return;
        };
        let lead_m = paths[pair[0]].along_m[centre] - paths[pair[1]].along_m[centre];
        let height_m = (CROSSING_GAP_M - lead_m.abs()) / 2.0 * lead_m.signum();
        for (runner, height_m) in pair.into_iter().zip([height_m, -height_m]) {
            let path = &mut paths[runner];
            for (step, shape) in bump(centre, reach, path.along_m.len()) {
                path.along_m[step] += height_m * shape * freedom(path, step);
            }
        }
    }
}

/// The step at which a spell's horses change sides with most room, if they do.
fn crossing(paths: &[Path], Spell { pair, steps }: &Spell) -> Option<([usize; 2], usize)> {
    let [a, b] = pair.map(|runner| &paths[runner]);
    let across_m = |step: usize| a.lane_m[step] - b.lane_m[step];
    let is_on = |side: f64| steps.clone().any(|step| side * across_m(step) > CHANGED_M);
    let changes =
        steps.clone().skip(1).filter(|&step| across_m(step - 1) * across_m(step) <= 0.0 && freedom(a, step) > 0.5);
    let room_m = |step: &usize| (a.along_m[*step] - b.along_m[*step]).abs();
    changes
        .max_by(|x, y| room_m(x).total_cmp(&room_m(y)))
        .filter(|_| is_on(1.0) && is_on(-1.0))
        .map(|step| (*pair, step))
}

/// How much of the easing a horse takes at a step.
fn freedom(path: &Path, step: usize) -> f64 {
    let along_m = path.along_m[step];
    ease((along_m - path.along_m[0]) / FADE_M) * ease((-along_m - 5.0) / FADE_M)
}
