//! The jockey, all but the silks: breeches, boots, gloves, face, goggles and whip.

use furlong::math::smoothstep;
use glam::{Vec2, Vec3, vec2};

use super::figure::{Figure, Finish, Spot};
use super::skeleton::{
    CHEST, HIPS, RIDER_ARM, RIDER_HEAD, RIDER_LEG, SIDES, THIGHS, TRUNK, UPPER_ARMS, WHIP, WHIP_CARRIED,
};
use super::skin::{Weights, past};
use crate::math::{at, circle, mix, nearest_on_segment, on_side, path};
use crate::meshing::{Detail, Sculpt, Shape, grid, surfaces};

/// The middle of the skull.
pub const SKULL: Vec3 = at(0.638, 2.078, 0.0);

const BREECHES: Finish = Finish::Fixed([160, 158, 153], 0.9);
const BOOT: Finish = Finish::Fixed([18, 17, 18], 0.42);
const BOOT_TOP: Finish = Finish::Fixed([62, 38, 24], 0.55);
const SKIN: Finish = Finish::Fixed([128, 92, 74], 0.7);
const BLACK: Finish = Finish::Fixed([26, 26, 28], 0.6);

pub fn add(figures: &mut [Figure; 3]) {
    add_sculpt(figures, &breeches(), [860, 130, 50], |spot| (BREECHES, leg_weights(spot.place)));
    add_sculpt(figures, &face(), [620, 44, 14], |spot| {
        let offset = spot.place - SKULL;
        let is_hair = offset.x < -0.02 && offset.y > -0.055;
        let finish = if offset.x + 0.75 * offset.y < -0.085 && offset.y < -0.05 {
            BREECHES
        } else if is_hair {
            Finish::Fixed([48, 34, 26], 0.7)
        } else {
            SKIN
        };
        (finish, Weights::of(CHEST).then(RIDER_HEAD, past(spot.place, at(0.595, 2.01, 0.0), vec2(1.0, 0.8), 0.025)))
    });
    add_sculpt(figures, &feet(), [260, 32, 12], |spot| (BOOT, leg_weights(spot.place)));
    add_sculpt(figures, &fists(), [260, 24, 0], |spot| {
        (SKIN, Weights::of(UPPER_ARMS[usize::from(spot.place.z > 0.0)] + 1))
    });
    for figure in figures {
        add_boot_legs(figure);
        if figure.detail != Detail::Far {
            add_goggles_and_whip(figure);
        }
    }
}

fn add_sculpt(
    figures: &mut [Figure; 3],
    sculpt: &Sculpt,
    triangles: [usize; 3],
    describe: impl Fn(Spot) -> (Finish, Weights),
) {
    for (figure, part) in figures.iter_mut().zip(surfaces(sculpt, 0.006, triangles, |point| point)) {
        figure.add(part, |spot| {
            let (finish, weights) = describe(spot);
            (finish, sculpt.openness(spot.place, spot.normal) * sculpt.groove_shade(spot.place), weights)
        });
    }
}

/// A point between the knee and the ankle.
fn down_shin(share: f32) -> Vec3 {
    RIDER_LEG.point(1) + (RIDER_LEG.tip - RIDER_LEG.point(1)) * share
}

/// The feet go with the horse, since they are in its stirrups.
fn leg_weights(point: Vec3) -> Weights {
    let thigh = THIGHS[usize::from(point.z > 0.0)];
    let down_leg = nearest_on_segment(point.with_z(point.z.abs()), down_shin(0.0), down_shin(1.2)).0 * 1.2;
    Weights::of(HIPS)
        .then(thigh, past(point, RIDER_LEG.point(0) + at(0.02, -0.04, 0.0), vec2(0.45, -1.0), 0.075))
        .then(thigh + 1, past(point, RIDER_LEG.point(1), vec2(0.2, -1.0), 0.045) * smoothstep(1.8, 1.75, point.y))
        .then(TRUNK, smoothstep(0.85, 1.02, down_leg))
}

fn breeches() -> Sculpt {
    let [hip, knee] = [0, 1].map(|joint| RIDER_LEG.point(joint));
    let mut breeches = Sculpt::default();
    breeches.add(0.01, Shape::muscle(at(-0.05, 1.9, 0.0), at(0.26, 1.965, 0.0), 0.088, 0.125));
    breeches.add(0.03, Shape::ball(at(0.025, 1.905, 0.055), 0.08));
    breeches.add(0.03, Shape::rod(hip, knee, 0.074, 0.048));
    breeches.add(0.03, Shape::muscle(hip + at(0.0, 0.01, 0.01), knee + at(0.0, 0.015, 0.0), 0.074, 0.066));
    breeches.add(0.012, Shape::rod(knee, down_shin(0.3), 0.048, 0.04));
    // Creases fan out from the hip and from behind the knee.
    for crease in [
        [vec2(0.2, 1.9), vec2(0.02, 1.91)],
        [vec2(0.19, 1.87), vec2(0.02, 1.83)],
        [vec2(0.13, 1.75), vec2(0.23, 1.83)],
        [vec2(0.25, 1.68), vec2(0.29, 1.78)],
        [vec2(0.29, 1.66), vec2(0.39, 1.69)],
    ] {
        breeches.stroke(-0.007, 0.022, &crease);
    }
    breeches
}

fn feet() -> Sculpt {
    let ankle = RIDER_LEG.tip;
    let mut feet = Sculpt::default();
    feet.add(0.01, Shape::rod(down_shin(0.9), ankle + at(-0.018, -0.045, 0.0), 0.031, 0.031));
    feet.add(0.03, Shape::rod(ankle + at(0.0, -0.03, 0.0), ankle + at(0.145, -0.052, 0.008), 0.034, 0.022));
    feet
}

fn fists() -> Sculpt {
    let hand = RIDER_ARM.tip;
    let wrist = hand + (RIDER_ARM.point(1) - hand) * 0.3;
    let mut fists = Sculpt::default();
    fists.add(0.01, Shape::rod(wrist, hand + (wrist - hand) * 0.4, 0.021, 0.021));
    // The back of the hand, four curled fingers, and the thumb on top of the rein.
    fists.add(0.012, Shape::muscle(hand + at(-0.045, -0.014, 0.034), hand + at(0.035, 0.006, -0.004), 0.036, 0.019));
    for height_m in [0.024, 0.008, -0.008, -0.024] {
        let knuckle = hand + at(0.022 - 0.3 * height_m, height_m + 0.004, 0.004);
        fists.add(0.004, Shape::rod(knuckle, knuckle + at(-0.006, 0.0, -0.032), 0.0115, 0.01));
    }
    fists.add(0.008, Shape::rod(hand + at(-0.03, 0.016, 0.008), hand + at(0.008, 0.04, -0.02), 0.013, 0.009));
    fists
}

fn face() -> Sculpt {
    let mut face = Sculpt::default();
    face.add(0.01, Shape::muscle(SKULL - Vec3::X * 0.095, SKULL + Vec3::X * 0.09, 0.082, 0.072));
    // Cheeks, jaw, chin, nose, lips, ears and neck.
    face.add(0.02, Shape::muscle(SKULL + at(0.03, 0.05, 0.0), SKULL + at(0.04, -0.104, 0.0), 0.052, 0.063));
    face.add(0.015, Shape::rod(SKULL + at(0.0, -0.07, 0.044), SKULL + at(0.064, -0.1, 0.01), 0.015, 0.017));
    face.add(0.008, Shape::rod(SKULL + at(0.082, -0.015, 0.0), SKULL + at(0.096, -0.046, 0.0), 0.006, 0.01));
    face.add(0.006, Shape::ball(SKULL + at(0.086, -0.05, 0.011), 0.007));
    face.add(0.008, Shape::rod(SKULL + at(0.076, -0.072, 0.0), SKULL + at(0.067, -0.073, 0.016), 0.01, 0.007));
    face.add(0.006, Shape::muscle(SKULL + at(-0.012, 0.0, 0.072), SKULL + at(-0.004, -0.055, 0.067), 0.015, 0.008));
    face.add(0.006, Shape::rod(at(0.52, 1.99, 0.0), SKULL + at(-0.04, -0.035, 0.0), 0.048, 0.044));
    face.stroke(
        -0.004,
        0.008,
        &[(SKULL + at(0.055, -0.077, 0.0)).truncate(), (SKULL + at(0.1, -0.071, 0.0)).truncate()],
    );
    face
}

fn add_boot_legs(figure: &mut Figure) {
    let detail = figure.detail;
    let calf = |share: f32| {
        mix(0.047, 0.03, smoothstep(0.4, 0.95, share)) + 0.003 * smoothstep(0.25, 0.0, (share - 0.4).abs())
    };
    let lengths: &[_] = if detail == Detail::Far {
        &[(BOOT, 0.2, 1.0, 1)]
    } else {
        &[(BOOT_TOP, 0.2, 0.36, 1), (BOOT, 0.36, 1.0, detail.pick([6, 2, 0]))]
    };
    for side in SIDES {
        for &(finish, from, to, rows) in lengths {
            let spine = |v: f32| on_side(down_shin(mix(from, to, v)), side);
            let leg = grid::tube(spine, |_| Vec3::Z, |_, v| vec2(0.95, 1.08) * calf(mix(from, to, v)));
            figure
                .add(grid::closed([detail.pick([12, 5, 3]), rows], leg), |spot| (finish, 0.9, leg_weights(spot.place)));
        }
    }
}

fn add_goggles_and_whip(figure: &mut Figure) {
    let detail = figure.detail;
    let round_head =
        |turns: f32| SKULL + at(0.096 * circle(turns).x, -0.004 - 0.012 * circle(turns).x, 0.075 * circle(turns).y);
    let band = |from: f32, to: f32, quads: [u32; 2], radii: &dyn Fn(f32) -> Vec2| {
        let spine = |v: f32| round_head(mix(from, to, v));
        grid::closed(quads, grid::tube(spine, |v| spine(v) - SKULL, |_, v| radii(v)))
    };
    let lenses = |v: f32| {
        vec2(0.012, 0.025)
            * mix(0.45, 1.0, smoothstep(0.0, 0.15, v.min(1.0 - v)))
            * mix(0.7, 1.0, smoothstep(0.0, 0.15, (v - 0.5).abs()))
    };
    let lenses = band(-0.18, 0.18, detail.pick([[6, 12], [3, 3], [0, 0]]), &lenses);
    figure.add(lenses, |_| (Finish::Fixed([34, 40, 50], 0.12), 1.0, Weights::of(RIDER_HEAD)));
    if detail == Detail::Close {
        figure.add(band(0.17, 0.83, [3, 10], &|_| vec2(0.004, 0.011)), |_| (BLACK, 1.0, Weights::of(RIDER_HEAD)));
        for side in SIDES {
            let points = [at(0.0, 0.0, 0.078), at(0.02, -0.078, 0.06), at(0.036, -0.112, 0.0)]
                .map(|point| SKULL + on_side(point, side));
            let strap = grid::tube(|v| path(&points, v), |v| at(0.0, -v, side * (1.0 - v)), |_, _| vec2(0.003, 0.008));
            figure.add(grid::closed([3, 5], strap), |_| (BLACK, 1.0, Weights::of(RIDER_HEAD)));
        }
    }

    let shaft = |v: f32| RIDER_ARM.tip + WHIP_CARRIED * (v - 0.1);
    let whip = grid::tube(shaft, |_| Vec3::X, |_, v| Vec2::splat(mix(0.005, 0.009, smoothstep(0.6, 0.8, v))));
    figure.add(grid::closed(detail.pick([[5, 5], [3, 1], [0, 0]]), whip), |_| (BLACK, 1.0, Weights::of(WHIP)));
}
