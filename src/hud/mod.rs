//! The on-screen graphics and controls.
