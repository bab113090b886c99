//! Race cards and lists of names.

#![no_main]

use furlong::race::Request;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| { furlong_fuzz::mutate(data, size, max, seed) });

fuzz_target!(|bytes: &[u8]| {
    // Racing costs far more than reading does, so most cards get the shortest race.
    let distance_m = (!bytes.len().is_multiple_of(16)).then_some(200.0);
    furlong_fuzz::check_race("card", bytes, Request { distance_m, ..Request::default() });
});
