//! Bridle, reins, saddle, girth, stirrups and saddlecloth, each laid on the sculpt so that it fits.

use furlong::math::smoothstep;
use glam::{Vec2, Vec3, vec2};

use super::figure::{Figure, Finish, Piece};
use super::head;
use super::skeleton::{BONES, HEAD, REINS, RIDER_ARM, RIDER_LEG, SIDES, TRUNK};
use super::skin::{self, Weights};
use crate::math::{at, circle, mix, on_side, path, spline};
use crate::meshing::{Detail, Sculpt, grid};

const LEATHER: Finish = Finish::Fixed([34, 22, 16], 0.6);
const WEBBING: Finish = Finish::Fixed([150, 148, 141], 0.9);
const TAN_LEATHER: Finish = Finish::Fixed([58, 38, 25], 0.6);
const STEEL: Finish = Finish::Fixed([104, 106, 112], 0.3);

/// The saddlecloth's back and front, and how far round it hangs from the spine, in turns.
const CLOTH_X: [f32; 2] = [-0.3, 0.3];
const CLOTH_TURNS: f32 = 0.285;
/// The number's place on the cloth, behind the rider's leg: back and front, then top and bottom in turns.
const NUMBER_X: [f32; 2] = [-0.29, 0.09];
const NUMBER_TURNS: [f32; 2] = [0.115, 0.282];

struct Saddler<'a> {
    figure: &'a mut Figure,
    detail: Detail,
    horse: &'a Sculpt,
}

pub fn add(figure: &mut Figure, horse: &Sculpt) {
    let detail = figure.detail;
    let mut saddler = Saddler { figure, detail, horse };
    saddler.saddlecloth();
    saddler.girth();
    if detail != Detail::Far {
        saddler.saddle();
        saddler.bridle();
        saddler.reins();
    }
}

/// A point round the barrel, in turns from the spine towards the right.
fn round_barrel(horse: &Sculpt, x: f32, turns: f32, height_m: f32) -> Vec3 {
    horse.exit(at(x, 1.25, 0.0), at(0.0, circle(turns).x, circle(turns).y), height_m)
}

impl Saddler<'_> {
    /// Room for the error of the coarser meshes.
    fn clearance_m(&self) -> f32 {
        self.detail.pick([0.0, 0.008, 0.022])
    }

    /// A strap that lies on the horse. It is left out of a level that gives it no segments.
    fn strap(&mut self, finish: Finish, width_m: f32, segments: [u32; 3], line: impl Fn(f32) -> Vec3) {
        let (horse, segments) = (self.horse, self.detail.pick(segments));
        if segments == 0 {
            return;
        }
        let section = |_, _| vec2(0.003, 0.58 * width_m);
        let mut strap = grid::closed([3, segments], grid::tube(&line, |v| horse.normal(line(v), 0.015), section));
        for (normal, &place) in strap.normals.iter_mut().zip(&strap.positions) {
            *normal = (horse.normal(place, 0.015) + *normal * 0.4).normalize();
        }
        self.figure.add(strap, |spot| (finish, 0.9, skin::horse(spot.place)));
    }

    /// A closed loop of steel round `center`.
    fn ring(&mut self, center: Vec3, offset: impl Fn(Vec2) -> Vec3, joint: usize) {
        if self.detail == Detail::Close {
            let round = |v: f32| center + offset(circle(v));
            let ring = grid::closed([3, 12], grid::tube(round, |v| round(v) - center, |_, _| Vec2::splat(0.005)));
            self.figure.add(ring, |_| (STEEL, 1.0, Weights::of(joint)));
        }
    }

    fn saddlecloth(&mut self) {
        let (horse, height_m) = (self.horse, 0.012 + self.clearance_m());
        for (index, side) in SIDES.into_iter().enumerate() {
            let on_cloth = |u: f32, v: f32| {
                let rounded_corner = 0.05 * smoothstep(0.85, 1.1, v) * smoothstep(0.3, 0.5, (u - 0.5).abs());
                (mix(CLOTH_X[0], CLOTH_X[1] - 0.04 * v, u), CLOTH_TURNS * (v - rounded_corner))
            };
            // The wind gets under it behind the girth.
            let ripple = |u: f32, v: f32| v * smoothstep(0.8, 0.2, u) * circle(2.6 * u + 0.9 * v).x;
            let place = |u: f32, v: f32| {
                let (x, turns) = on_cloth(u, v);
                let lift_m = 0.024 * v * v * smoothstep(0.8, 0.1, u) + 0.006 * ripple(u, v);
                round_barrel(horse, x, turns * side, height_m + lift_m)
            };
            let cloth = grid::sheet(self.detail.pick([[12, 10], [4, 5], [2, 3]]), place);
            if self.detail == Detail::Close {
                let back_edge = |v: f32| place(0.0, v);
                let hem = |u: f32| place(u, 1.0);
                for (edge, segments) in [(&back_edge as &dyn Fn(f32) -> Vec3, 10), (&hem, 12)] {
                    let piping = grid::tube(edge, |v| horse.normal(edge(v), 0.02), |_, _| vec2(0.005, 0.008));
                    self.figure
                        .add(grid::closed([3, segments], piping), |spot| (WEBBING, 0.9, skin::horse(spot.place)));
                }
            }
            self.figure.add_cloth(Piece::Saddlecloth { side: index }, cloth, |spot| {
                let (x, turns) = on_cloth(spot.uv.x, spot.uv.y);
                let share = |value: f32, [from, to]: [f32; 2]| (value - from) / (to - from);
                // Text runs towards the head on the right side, and towards the tail on the left.
                let across = 0.5 + (share(x, NUMBER_X) - 0.5) * side;
                (
                    vec2(across, share(turns, NUMBER_TURNS)),
                    0.88 + 0.12 * ripple(spot.uv.x, spot.uv.y),
                    skin::horse(spot.place),
                )
            });
        }
    }

    fn girth(&mut self) {
        let (horse, clearance_m) = (self.horse, self.clearance_m());
        self.strap(WEBBING, 0.05, [26, 10, 6], |v| {
            let turns = mix(0.12, 0.88, v);
            let over_cloth = smoothstep(CLOTH_TURNS + 0.06, CLOTH_TURNS + 0.01, turns.min(1.0 - turns));
            round_barrel(horse, 0.2, turns, mix(0.006, 0.024, over_cloth) + 1.5 * clearance_m)
        });
    }

    fn saddle(&mut self) {
        let (horse, clearance_m) = (self.horse, self.clearance_m());
        // A racing saddle is little more than a pad, with its flaps cut forward for the knee.
        let seat = grid::sheet(self.detail.pick([[16, 8], [6, 2], [0, 0]]), |u, v| {
            let across = 2.0 * u - 1.0;
            let flap = smoothstep(0.1, 0.9, across.abs());
            let x = mix(mix(-0.1, 0.12, flap), mix(0.23, 0.275, flap), v)
                + 0.06 * (0.5 - v) * smoothstep(0.75, 1.0, across.abs());
            let padding_m = mix(0.03, 0.006, flap) * smoothstep(0.0, 0.12, v.min(1.0 - v));
            round_barrel(horse, x, 0.135 * across, 0.021 + 1.5 * clearance_m + padding_m)
        });
        self.figure.add(seat, |spot| (LEATHER, 0.7, skin::horse(spot.place)));
        for side in SIDES {
            let tread = on_side(RIDER_LEG.tip + at(0.085, -0.035, 0.005), side);
            // An iron is flat under the foot and narrows to its eye.
            let iron = |round: Vec2| at(0.0, (0.055 * round.x).max(-0.042), 0.042 * round.y * (1.0 - 0.3 * round.x));
            self.ring(tread, iron, TRUNK);
            let (bar, eye) = (round_barrel(horse, 0.26, 0.1 * side, 0.045), tread + Vec3::Y * 0.05);
            self.strap(TAN_LEATHER, 0.028, [3, 0, 0], |v| {
                path(&[bar, (bar + eye) / 2.0 + Vec3::Z * 0.025 * side, eye], v)
            });
        }
    }

    fn bridle(&mut self) {
        let (horse, height_m) = (self.horse, 0.005 + 0.6 * self.clearance_m());
        let on_head = |points: &'static [(f32, f32, f32)], side: f32| {
            let points: Vec<_> = points.iter().map(|&(along, out, z)| head::place(along, out, z * side)).collect();
            move |v: f32| horse.onto(path(&points, v), height_m)
        };
        for side in SIDES {
            let cheekpiece = &[
                (-0.035, -0.03, 0.0),
                (-0.015, -0.075, 0.07),
                (0.1, -0.125, 0.1),
                (0.3, -0.128, 0.08),
                (0.455, -0.112, 0.055),
            ];
            self.strap(LEATHER, 0.018, [18, 6, 0], on_head(cheekpiece, side));
            let throatlatch = &[(0.0, -0.085, 0.08), (0.04, -0.19, 0.075), (0.09, -0.27, 0.04), (0.1, -0.285, 0.0)];
            self.strap(LEATHER, 0.011, [8, 0, 0], on_head(throatlatch, side));
            self.strap(
                WEBBING,
                0.018,
                [7, 2, 0],
                on_head(&[(0.035, -0.098, 0.085), (0.065, -0.035, 0.075), (0.075, 0.015, 0.0)], side),
            );
            self.ring(on_side(bit(), side), |round| round.extend(0.0) * 0.028, HEAD);
        }
        let middle = head::place(0.39, -0.085, 0.0);
        let out = head::place(0.39, 0.915, 0.0) - middle;
        self.strap(LEATHER, 0.024, [20, 8, 0], |v| {
            horse.exit(middle, out * circle(v).x + Vec3::Z * circle(v).y, height_m)
        });
    }

    /// Each end has a joint, and both turn alike, so the rein stays taut. It bows out round the jowl and the neck.
    fn reins(&mut self) {
        let (from, to) = (bit() + at(-0.027, 0.012, 0.0), RIDER_ARM.tip);
        let bow = [[0.0, from.z], [0.28, 0.118], [0.6, 0.13], [0.85, 0.105], [1.0, to.z]];
        for side in SIDES {
            let line = |v: f32| (from + (to - from) * v).with_z(side * spline(&bow, v)[1]);
            let section = |_, _| self.detail.pick([vec2(0.004, 0.011), vec2(0.006, 0.012), Vec2::ZERO]);
            let rein = grid::closed([3, self.detail.pick([9, 3, 0])], grid::tube(line, |_| Vec3::Z * side, section));
            self.figure.add(rein, |spot| {
                let finish = if spot.uv.y > 0.4 { WEBBING } else { LEATHER };
                (finish, 1.0, Weights::of(REINS[1]).then(REINS[0], spot.uv.y))
            });
        }
    }
}

/// The middle of the ring of the bit.
fn bit() -> Vec3 {
    BONES[REINS[1]].place.with_z(0.058)
}
