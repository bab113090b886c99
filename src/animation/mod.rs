//! Keyframe animation, split as three.js splits it: a [`Clip`] is shared data, an [`Action`] is one playback of a clip,
//! and a [`Mixer`] blends its actions into a [`Pose`](crate::scene::Pose).
//!
//! Interpolation follows glTF. Posing allocates nothing.

mod action;
mod clip;
mod keys;
mod mixer;
mod track;

pub use action::{Action, Looping};
pub use clip::Clip;
pub use mixer::{ActionId, Mixer};
pub use track::{Interpolation, Property, Track};
