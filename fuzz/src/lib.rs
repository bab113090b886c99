//! What the targets share: a mutation that suits files of numbers, and what must hold of any race that is read.

use std::sync::Arc;

use furlong::director::Director;
use furlong::race::{self, Provenance, Request};
use furlong::table::Sheet;

/// Values at the edge of a type or a limit, which changing one byte at a time would take long to reach.
const EDGES: &str = "0 1 2 3 -1 0.5 0.001 40 41 200 999 1024 8000 65535 2000000 4294967295 18446744073709551615 \
                     1e-30 1e-300 1e9 3e38 -3e38 1e308 -1e308";

/// Puts an edge value in the place of a number one time in three, and otherwise lets libFuzzer mutate.
pub fn mutate(buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let edges: Vec<_> = EDGES.split(' ').collect();
    let luck = seed as usize;
    let (edge, from) = (edges[luck / 3 % edges.len()].as_bytes(), luck / 3 / edges.len() % size.max(1));
    let digit = buffer[from..size].iter().position(u8::is_ascii_digit).map(|offset| from + offset);
    let Some(digit) = digit.filter(|_| luck.is_multiple_of(3) && size + edge.len() <= max_size) else {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
    };
    let start = digit - buffer[..digit].iter().rev().take_while(|byte| is_numeric(byte)).count();
    let end = digit + buffer[digit..size].iter().take_while(|byte| is_numeric(byte)).count();
    buffer.copy_within(end..size, start + edge.len());
    buffer[start..][..edge.len()].copy_from_slice(edge);
    size - (end - start) + edge.len()
}

/// Reads `bytes` as a race file called `name`. A race that is accepted must be one that can be shown.
pub fn check_race(name: &str, bytes: &[u8], request: Request) {
    let request = Request { sim_rate_hz: Some(*race::SIM_RATE_HZ.start()), ..request };
    let opened = Sheet::from_bytes(name, bytes).and_then(|sheet| race::read(sheet, &request, &mut |_, _| {}));
    let Ok(race::Opened { race, .. }) = opened else { return };
    assert!(race::RUNNERS.contains(&race.runners.len()) && race::DISTANCE_M.contains(&race.distance_m));
    assert!(race.first_home_s() > 0.0 && race.last_home_s() < 3600.0);

    // A measured speed is allowed its noise.
    let fastest_mps = if race.provenance == Provenance::Tracked { 26.0 } else { 21.0 };
    let race = Arc::new(race);
    let director = Director::new(Arc::clone(&race));
    for race_s in (0..=20).map(|step| f64::from(step) / 16.0 * race.last_home_s()) {
        assert!(director.follow_goal(race_s).position.is_finite());
        for state in (0..race.runners.len()).map(|runner| race.timeline.sample(runner, race_s)) {
            assert!(state.position.is_finite() && state.speed_mps <= fastest_mps, "{state:?} at {race_s} s");
        }
    }
}
