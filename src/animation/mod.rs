//! Clip, action and mixer.
