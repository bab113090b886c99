//! How each gait looks. When the hooves land, and how far the horse goes, is in the library's `Gait::footfalls`.
//!
//! Angles are in degrees. Phase 0 is the landing of the trailing hind; in the gallop the lead fore leaves the ground at
//! 0.71, and the rest is the gathered flight.

use furlong::stage::runner::{Gait, Gesture};

use crate::math::circle;

/// A value that swings about its mean.
#[derive(Clone, Copy)]
pub struct Wave {
    mean: f32,
    amplitude: f32,
    /// The phase of its highest point.
    peak: f32,
}

const fn wave(mean: f32, amplitude: f32, peak: f32) -> Wave {
    Wave { mean, amplitude, peak }
}

const fn steady(mean: f32) -> Wave {
    wave(mean, 0.0, 0.0)
}

impl Wave {
    pub fn at(self, phase: f32) -> f32 {
        self.mean + self.amplitude * circle(phase - self.peak).x
    }

    pub fn mean(self) -> f32 {
        self.mean
    }
}

/// A leg in the air: the share of its swing, then the angle from straight down of the scapula, humerus or femur,
/// forearm or tibia, cannon and pastern, and the tilt of the hoof. Forward is positive. A hind leg has no scapula.
pub type SwingKey = [f32; 7];

/// Read off Muybridge's photographs of a Thoroughbred at the gallop (Animal Locomotion, 1887).
const GALLOPING_FORE: &[SwingKey] = &[
    [0.12, 21.0, -50.0, -32.0, -76.0, -112.0, -148.0],
    [0.28, 28.0, -58.0, -2.0, -104.0, -156.0, -196.0],
    [0.45, 42.0, -46.0, 48.0, -72.0, -124.0, -164.0],
    [0.62, 54.0, -22.0, 78.0, -15.0, -52.0, -92.0],
    [0.78, 60.0, 4.0, 66.0, 44.0, 38.0, 2.0],
    [0.89, 59.0, 8.0, 51.0, 50.0, 66.0, 30.0],
];
const GALLOPING_HIND: &[SwingKey] = &[
    [0.13, 0.0, -16.0, -66.0, -50.0, -92.0, -132.0],
    [0.3, 0.0, 6.0, -80.0, -32.0, -100.0, -145.0],
    [0.48, 0.0, 42.0, -66.0, 20.0, -52.0, -100.0],
    [0.66, 0.0, 68.0, -38.0, 58.0, 12.0, -36.0],
    [0.84, 0.0, 70.0, -8.0, 55.0, 64.0, 26.0],
];
const WALKING_FORE: &[SwingKey] = &[
    [0.3, 36.0, -46.0, 8.0, -52.0, -72.0, -105.0],
    [0.6, 46.0, -32.0, 32.0, -8.0, -15.0, -50.0],
    [0.85, 51.0, -12.0, 27.0, 24.0, 42.0, 8.0],
];
const WALKING_HIND: &[SwingKey] = &[
    [0.3, 0.0, 18.0, -58.0, -14.0, -50.0, -88.0],
    [0.6, 0.0, 42.0, -38.0, 18.0, -2.0, -40.0],
    [0.85, 0.0, 46.0, -16.0, 24.0, 42.0, 6.0],
];

/// The phase; the hand's place forward, up and out from the shoulder, in metres; and how far the whip is turned in it.
/// No joint may come near half a turn from where a gait has it, or the blend between the two would flip.
pub fn arm_keys(gesture: Gesture) -> Option<&'static [[f32; 5]]> {
    Some(match gesture {
        Gesture::Lunge => return None,
        Gesture::Whip => &[
            [0.0, -0.23, 0.17, 0.29, 128.0],
            [0.3, 0.02, 0.31, 0.22, 145.0],
            [0.55, 0.18, 0.26, 0.22, 150.0],
            [0.8, -0.04, 0.31, 0.24, 145.0],
            [1.0, -0.23, 0.17, 0.29, 128.0],
        ],
        Gesture::Salute => {
            &[[0.0, 0.17, 0.36, 0.24, 140.0], [0.5, 0.18, 0.45, 0.22, 140.0], [1.0, 0.17, 0.36, 0.24, 140.0]]
        }
    })
}

/// Everything about a gait but its timing.
#[derive(Clone, Copy)]
pub struct Style {
    pub cycle_s: f32,
    /// How many times the trunk and neck swing in a stride.
    pub beats: f32,
    /// The trunk's height above standing, in metres.
    pub rise: Wave,
    /// Nose up.
    pub pitch: Wave,
    /// The rounding of the back, which brings the quarters under.
    pub tuck: Wave,
    pub neck: Wave,
    pub head: Wave,
    /// To the left, at each of the neck's two joints.
    pub glance: Wave,
    /// Forward.
    pub ears: Wave,
    /// From 0, hanging, to 1, with mane and tail streaming.
    pub wind: f32,
    /// From 0 to 1: how far the fetlocks sink, and the hooves close in on one line.
    pub load: f32,
    /// How far ahead of where it stands the middle of a hoof's stance is, hind and fore, in metres.
    pub reach: [f32; 2],
    pub swings: [&'static [SwingKey]; 2],
    /// The share of the swing keys' movement that is made.
    pub fold: f32,
    pub seat: Seat,
}

/// How the rider sits.
#[derive(Clone, Copy)]
pub struct Seat {
    /// The place of the hips, in metres, on a horse at its mean height.
    pub hips: [Wave; 2],
    /// The share of the horse's rise and fall that reaches the rider.
    pub jolt: f32,
    /// How far the back is raised from the racing crouch.
    pub back: Wave,
    /// How far the hands are moved forward and up from the crest, in metres.
    pub hands: [Wave; 2],
    /// How far each hand is moved out, to lie beside the crest.
    pub grip_m: f32,
}

const CROUCHED: Seat = Seat {
    hips: [wave(-0.045, 0.04, 0.52), steady(1.785)],
    jolt: 0.35,
    back: wave(-1.0, 1.0, 0.0),
    hands: [steady(-0.06), wave(-0.1, 0.03, 0.52)],
    grip_m: 0.03,
};
const DRIVING: Seat = Seat {
    hips: [wave(-0.06, 0.07, 0.52), wave(1.735, 0.015, 0.52)],
    jolt: 0.4,
    back: wave(-2.0, 4.0, 0.0),
    hands: [wave(-0.04, 0.09, 0.52), wave(-0.095, 0.05, 0.52)],
    grip_m: 0.04,
};
const STANDING: Seat = Seat {
    hips: [wave(0.08, 0.03, 0.52), steady(2.01)],
    jolt: 0.5,
    back: wave(14.0, 3.0, 0.0),
    hands: [steady(-0.14), steady(0.0)],
    grip_m: 0.0,
};
const EASED: Seat = Seat {
    hips: [wave(0.05, 0.045, 0.52), wave(1.88, 0.02, 0.4)],
    jolt: 0.6,
    back: wave(32.0, 5.0, 0.0),
    hands: [wave(-0.22, 0.03, 0.52), steady(0.01)],
    grip_m: 0.0,
};
const SITTING: Seat = Seat {
    hips: [steady(0.03), steady(1.665)],
    jolt: 1.0,
    back: wave(56.0, 1.5, 0.2),
    hands: [steady(-0.3), steady(0.01)],
    grip_m: 0.0,
};
const READY: Seat = Seat {
    hips: [steady(0.02), steady(1.68)],
    back: wave(28.0, 9.0, 0.55),
    hands: [steady(-0.16), steady(-0.04)],
    ..SITTING
};

const GALLOP: Style = Style {
    cycle_s: 7.1 / 15.0,
    beats: 1.0,
    rise: wave(-0.075, 0.05, 0.87),
    pitch: wave(-1.0, 6.5, 0.08),
    tuck: wave(4.0, 10.0, 0.92),
    neck: wave(-11.0, 3.0, 0.95),
    head: wave(19.0, 6.0, 0.58),
    glance: steady(0.0),
    ears: wave(-26.0, 4.0, 0.3),
    wind: 1.0,
    load: 1.0,
    reach: [0.04, -0.03],
    swings: [GALLOPING_HIND, GALLOPING_FORE],
    fold: 1.0,
    seat: CROUCHED,
};

const CANTER: Style = Style {
    cycle_s: 4.46 / 9.0,
    rise: wave(-0.05, 0.055, 0.87),
    pitch: wave(0.0, 6.5, 0.05),
    tuck: wave(4.0, 8.0, 0.92),
    neck: wave(-8.0, 3.5, 0.95),
    head: wave(10.0, 3.0, 0.6),
    ears: wave(-20.0, 4.0, 0.3),
    wind: 0.85,
    load: 0.85,
    fold: 0.84,
    ..GALLOP
};

const WALK: Style = Style {
    cycle_s: 1.75 / 1.7,
    beats: 2.0,
    rise: wave(-0.025, 0.012, 0.4),
    pitch: wave(0.0, 0.8, 0.9),
    tuck: steady(1.0),
    neck: wave(-2.0, 3.0, 0.3),
    head: wave(-2.0, 1.5, 0.8),
    glance: steady(0.0),
    ears: steady(0.0),
    wind: 0.16,
    load: 0.15,
    reach: [0.04, -0.03],
    swings: [WALKING_HIND, WALKING_FORE],
    fold: 1.0,
    seat: SITTING,
};

pub fn style(gait: Gait) -> Style {
    match gait {
        Gait::Gallop => GALLOP,
        Gait::Canter => CANTER,
        Gait::Walk => WALK,
        Gait::Drive => Style {
            neck: wave(-14.0, 3.5, 0.98),
            head: wave(25.0, 6.0, 0.58),
            ears: wave(-55.0, 3.0, 0.3),
            seat: DRIVING,
            ..GALLOP
        },
        Gait::PullUp => Style {
            neck: wave(0.0, 3.0, 0.95),
            head: wave(0.0, 3.0, 0.6),
            ears: steady(-5.0),
            seat: STANDING,
            ..GALLOP
        },
        Gait::Hack => Style {
            cycle_s: 3.7 / 6.5,
            neck: wave(6.0, 4.0, 0.95),
            head: wave(-14.0, 3.0, 0.6),
            ears: steady(0.0),
            wind: 0.6,
            load: 0.6,
            fold: 0.7,
            seat: EASED,
            ..CANTER
        },
        Gait::Break => Style {
            cycle_s: 3.0 / 7.0,
            rise: wave(-0.125, 0.05, 0.8),
            pitch: wave(-1.0, 6.5, 0.15),
            neck: wave(-16.0, 4.0, 0.98),
            head: wave(25.0, 5.0, 0.58),
            ears: wave(-45.0, 3.0, 0.3),
            tuck: wave(6.0, 9.0, 0.95),
            wind: 0.7,
            reach: [-0.04, -0.08],
            fold: 0.78,
            seat: DRIVING,
            ..CANTER
        },
        Gait::Stand => Style {
            cycle_s: 5.0,
            beats: 1.0,
            rise: wave(-0.004, 0.003, 0.0),
            pitch: steady(0.0),
            tuck: steady(0.0),
            neck: wave(9.0, 9.0, 0.2),
            head: wave(-11.0, 9.0, 0.45),
            glance: wave(0.0, 5.0, 0.9),
            ears: wave(-10.0, 22.0, 0.7),
            wind: 0.0,
            load: 0.0,
            seat: READY,
            ..WALK
        },
    }
}
