//! Race cards and lists of names.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| { furlong_fuzz::mutate(data, size, max, seed) });

fuzz_target!(|bytes: &[u8]| furlong_fuzz::check_race("card", bytes, Default::default()));
