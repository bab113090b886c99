//! What a rider sees of the others: who is in the way, who gives shelter, and where there is room.

use crate::math::ease;
use crate::race::lanes::{ALONGSIDE_M, BESIDE_M, ELBOW_ROOM_M, Mover, RAIL_ROOM_M};

/// Nose to nose, how close a horse follows another.
const FOLLOWING_M: f64 = ALONGSIDE_M + 0.7;
/// How far up and down the track a rider looks.
pub const SIGHT_M: f64 = 16.0;

/// One horse and those within its sight.
pub struct Traffic<'a> {
    pub me: Mover,
    pub others: &'a [Mover],
    pub width_m: f64,
}

impl Traffic<'_> {
    fn ahead(&self) -> impl Iterator<Item = (&Mover, f64)> {
        self.others.iter().map(|other| (other, other.along_m - self.me.along_m)).filter(|(_, gap_m)| *gap_m > 0.0)
    }

    /// The fastest that it can go along the track without running into heels.
    pub fn speed_limit_mps(&self) -> f64 {
        let in_the_way = self.ahead().filter(|(other, gap_m)| {
            let (now_m, soon_m) = (other.lane_m - self.me.lane_m, other.coming_lane_m() - self.me.coming_lane_m());
            let crossing = *gap_m > ALONGSIDE_M && (soon_m.abs() < ELBOW_ROOM_M || now_m * soon_m < 0.0);
            now_m.abs() < ELBOW_ROOM_M || crossing
        });
        let limit = |(other, gap_m): (&Mover, f64)| other.along_mps + (0.45 * (gap_m - FOLLOWING_M)).max(-0.8);
        in_the_way.map(limit).fold(f64::INFINITY, f64::min)
    }

    /// From 0 in the open to 1 right behind another horse.
    pub fn shelter(&self) -> f64 {
        let cover = |(other, gap_m): (&Mover, f64)| {
            ease((9.0 - gap_m) / 4.0) * ease(1.6 - (other.lane_m - self.me.lane_m).abs())
        };
        self.ahead().filter(|(_, gap_m)| *gap_m > ALONGSIDE_M).map(cover).fold(0.0, f64::max)
    }

    /// The innermost and outermost lanes that it can reach without barging anyone. Squeezed, the two may cross.
    pub fn room_m(&self) -> (f64, f64) {
        let (mut inner_m, mut outer_m) = (RAIL_ROOM_M + 0.1, self.width_m - 2.0 * RAIL_ROOM_M);
        for other in self.others {
            let gap_m = other.along_m - self.me.along_m;
            let later_m = gap_m + (other.along_mps - self.me.along_mps) * 2.0;
            let across_m = other.lane_m - self.me.lane_m;
            let alongside = gap_m.abs() < ALONGSIDE_M + 0.2;
            // One that is about to draw level counts too, unless it is in the same lane, where it has to wait.
            let drawing_level = later_m.abs() < ALONGSIDE_M + 0.2 || gap_m * later_m < 0.0;
            if alongside || (drawing_level && across_m.abs() > ELBOW_ROOM_M) {
                if across_m < 0.0 {
                    inner_m = inner_m.max(other.lane_m.max(other.coming_lane_m()) + BESIDE_M);
                } else {
                    outer_m = outer_m.min(other.lane_m.min(other.coming_lane_m()) - BESIDE_M);
                }
            }
        }
        (inner_m, outer_m)
    }

    /// How much of `wanted_mps` it would lose over the next few seconds behind the horses in `lane_m`.
    pub fn hindrance_mps(&self, lane_m: f64, wanted_mps: f64) -> f64 {
        const OUTLOOK_S: f64 = 5.0;
        let in_lane = self.ahead().filter(|(other, _)| (other.coming_lane_m() - lane_m).abs() < BESIDE_M);
        let loss =
            |(other, gap_m): (&Mover, f64)| wanted_mps - other.along_mps - (gap_m - FOLLOWING_M).max(0.0) / OUTLOOK_S;
        in_lane.map(loss).fold(0.0, f64::max)
    }
}
