//! What a horse can do: how hard it can push, and how it tires.
//!
//! This is Mercier and Aftalion's model (2020). A force f per kilogram gives v̇ = f − v/τ, and costs a power f·v. The
//! lungs supply a steady part of that; the rest comes from an anaerobic store, and as the store runs dry so does the
//! force. The constants are fitted to winning times on turf from 1,000 to 3,200 m.

use crate::race::Form;

/// τ: how quickly speed answers to force.
const RESPONSE_S: f64 = 3.75;
const TOP_SPEED_MPS: f64 = 19.5;
const AEROBIC_W_PER_KG: f64 = 65.4;
const STORE_J_PER_KG: f64 = 1400.0;
/// The store cannot give more than would empty it in this time.
const DRAIN_S: f64 = 6.0;
/// What is left of the aerobic power of a horse that has nothing in store.
const SPENT: f64 = 0.9;
/// The share of the work that full shelter saves. Drag is 17% of it, and a horse in front takes a part of that away.
const SHELTER_SAVING: f64 = 0.008;
/// The ability of the horse that the constants describe.
const PAR_ABILITY: f64 = 85.0;
/// The share of its speed that a horse gains from a point of ability.
const SPEED_PER_POINT: f64 = 0.00045;
/// The time of the race in which stayers and sprinters are level.
const MILE_S: f64 = 94.0;

/// One horse's engine.
#[derive(Clone, Debug)]
pub struct Body {
    top_speed_mps: f64,
    aerobic_w_per_kg: f64,
    store_j_per_kg: f64,
}

impl Body {
    /// A horse good enough to win an ordinary race. The `going` scales every speed: 1 is good turf.
    pub fn par(going: f64) -> Self {
        Self::scaled(going, 0.0, 0.0)
    }

    /// A horse with this `form`, running `luck` points of ability above it today.
    pub fn new(form: Form, luck: f64, going: f64) -> Self {
        Self::scaled(going, (form.ability + luck - PAR_ABILITY) * SPEED_PER_POINT, (form.stamina - 50.0) / 50.0)
    }

    fn scaled(going: f64, class: f64, staying: f64) -> Self {
        let speed = going * (1.0 + class);
        let traded_w_per_kg = 2.0 * staying;
        Self {
            top_speed_mps: TOP_SPEED_MPS * going * (1.0 + 0.8 * class),
            aerobic_w_per_kg: (AEROBIC_W_PER_KG + traded_w_per_kg) * speed * speed,
            store_j_per_kg: (STORE_J_PER_KG - traded_w_per_kg * MILE_S) * speed * speed,
        }
    }

    /// The even speed that would empty the store in `distance_m`: the root of v²/τ = aerobic + store·v/distance.
    pub fn sustainable_mps(&self, distance_m: f64) -> f64 {
        let half = RESPONSE_S * self.store_j_per_kg / distance_m.max(1.0) / 2.0;
        (half + (half * half + self.aerobic_w_per_kg * RESPONSE_S).sqrt()).min(self.top_speed_mps)
    }

    /// The most that it can accelerate at this speed, which is below zero once it is tired.
    pub fn best_acceleration_mps2(&self, speed_mps: f64) -> f64 {
        let power_w_per_kg = self.aerobic_w_per_kg * SPENT + self.store_j_per_kg / DRAIN_S;
        let force = (self.top_speed_mps / RESPONSE_S).min(power_w_per_kg / speed_mps.max(1.0));
        force - speed_mps / RESPONSE_S
    }

    /// Pays for `dt_s` of running, with `shelter` from 0 to 1. Nothing is recovered in a race.
    pub fn work(&mut self, speed_mps: f64, acceleration_mps2: f64, shelter: f64, dt_s: f64) {
        let force = acceleration_mps2 + speed_mps / RESPONSE_S * (1.0 - SHELTER_SAVING * shelter);
        let drain_w_per_kg = (force * speed_mps - self.aerobic_w_per_kg).max(0.0);
        self.store_j_per_kg = (self.store_j_per_kg - drain_w_per_kg * dt_s).max(0.0);
    }
}
