//! Playback state.
