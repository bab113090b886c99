//! Bringing the broadcast to the first moment that is wanted, whatever drives the clock.

use std::ops::Range;

use super::Error;
use super::clock::{Clock, Tick};
use super::studio::Studio;
use crate::motion::INSTANT_S;

impl Studio {
    pub(super) fn has_reached(&self, time_s: f64) -> bool {
        self.show.broadcast.time_s() + INSTANT_S >= time_s || self.show.broadcast.is_over()
    }

    /// Starts the first frame that is within `wanted_s` or has stepped over it. A replayed trace may have none.
    pub(super) fn cue(&mut self, clock: &mut Clock, wanted_s: Range<f64>) -> Result<(), Error> {
        if clock.is_steady() {
            self.show.broadcast.seek(wanted_s.start);
            self.advance(&Tick::STANDING);
            return Ok(());
        }
        // A replayed trace starts where it was recorded, which only its first row can tell.
        let mut tick = if clock.is_replaying() { clock.tick() } else { Tick::STANDING };
        loop {
            let before_s = self.show.broadcast.time_s();
            self.advance(&tick);
            let step_s = tick.replayed.map_or(f64::INFINITY, |row| row.dt_ms / 1000.0);
            let has_stepped_in = before_s.max(self.show.broadcast.time_s() - step_s) <= wanted_s.start + INSTANT_S;
            if self.has_reached(wanted_s.start) {
                if has_stepped_in || self.show.broadcast.time_s() < wanted_s.end {
                    return Ok(());
                } else if !clock.is_replaying() {
                    return Err(Error::NotInTrace { time_s: wanted_s.start });
                }
            }
            tick = clock.tick();
        }
    }
}
