//! Keeps horses beside each other rather than inside each other, once it is known how far along each one is.

mod separate;

pub use separate::separate;

/// Noses closer than this along the track mean that the bodies are alongside.
pub const ALONGSIDE_M: f64 = 2.7;
/// The room that a horse and its rider's boots need across the track.
pub const ELBOW_ROOM_M: f64 = 0.9;
/// The closest that the middle of a horse comes to a rail.
pub const RAIL_ROOM_M: f64 = 0.7;
