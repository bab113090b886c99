//! GPS tracking. Half of it is told its distance, which otherwise comes from the paths.

#![no_main]

use furlong::race::Request;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| { furlong_fuzz::mutate(data, size, max, seed) });

fuzz_target!(|bytes: &[u8]| {
    let distance_m = bytes.len().is_multiple_of(2).then_some(1200.0);
    furlong_fuzz::check_race("tracking.csv", bytes, Request { distance_m, ..Request::default() });
});
