//! The window and the offscreen outputs.

mod staged;

pub use staged::{StagedFile, WriteError};
