//! When the next frame is due.
//!
//! Each deadline is counted from the last deadline and not from when its frame began, so that the lateness of the
//! timer does not add up and a limit of 60 gives 60 frames a second.

use std::time::{Duration, Instant};

/// The limits that `F` steps through. The lowest is the slowest rate at which the capped clock keeps true time.
const LIMITS_FPS: [f64; 4] = [20.0, 30.0, 60.0, 144.0];

/// The limit after `limit` in the cycle, which starts and ends with none.
pub fn next_limit(limit_fps: Option<f64>) -> Option<f64> {
    LIMITS_FPS.into_iter().find(|&next| limit_fps.is_none_or(|limit| next > limit))
}

/// Spaces frames out, and measures the intervals between them.
pub struct Pacer {
    due: Instant,
    last_began: Option<Instant>,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now, last_began: None }
    }

    /// The earliest moment for the next frame.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Begins a frame. Returns the seconds since the last one began, unless the window has rested since.
    pub fn begin(&mut self, now: Instant) -> Option<f64> {
        self.last_began.replace(now).map(|last| (now - last).as_secs_f64())
    }

    /// Makes the next frame wait until `interval_s` after the present one.
    pub fn hold_for(&mut self, interval_s: f64) {
        let interval = Duration::from_secs_f64(interval_s);
        let began = self.last_began.unwrap_or(self.due);
        // A frame that was really late is not made up for by a hurried one.
        let on_time = began.saturating_duration_since(self.due) < interval / 4;
        self.due = if on_time { self.due } else { began } + interval;
    }

    /// The window has nothing to draw, so the time until its next frame is no frame time.
    pub fn rest(&mut self) {
        self.last_began = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_timer_does_not_lower_the_rate() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        for _ in 0..600 {
            pacer.begin(pacer.due() + Duration::from_millis(1));
            pacer.hold_for(1.0 / 60.0);
        }
        assert!(((pacer.due() - start).as_secs_f64() - 10.0).abs() < 1e-3);
    }

    #[test]
    fn a_stall_is_measured_and_not_made_up_for() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        assert_eq!(pacer.begin(start), None);
        pacer.hold_for(0.02);
        assert_eq!(pacer.begin(start + Duration::from_secs(10)), Some(10.0));
        pacer.hold_for(0.02);
        assert_eq!(pacer.due() - start, Duration::from_millis(10_020));
    }

    #[test]
    fn the_limits_come_round_from_any_start() {
        let cycle: Vec<_> = std::iter::successors(next_limit(None), |&limit| next_limit(Some(limit))).collect();
        assert_eq!(cycle, [20.0, 30.0, 60.0, 144.0]);
        assert_eq!(next_limit(Some(45.0)), Some(60.0));
        assert_eq!(next_limit(Some(500.0)), None);
    }
}
