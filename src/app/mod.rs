//! The window and the offscreen outputs.
