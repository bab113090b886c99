//! glTF models: read, then fitted to race and posed.

#![no_main]

use furlong::model;
use furlong::stage::guest::{Facing, Guest};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max: usize, seed: u32| { furlong_fuzz::mutate(data, size, max, seed) });

fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = model::from_glb(bytes) else { return };
    assert!(model.mesh.bounds.size().is_finite());
    let Ok(guest) = Guest::new(model, Some("1"), Facing::Auto) else { return };
    assert!(guest.cycle_s() > 0.0 && guest.cycle_s().is_finite());
    guest.pose(&mut guest.mixer(), 0.4, 16.0, &mut Default::default());
});
