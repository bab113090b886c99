//! Follow laws, moving average, integrators, capped clock and throttle: pure functions of time.
