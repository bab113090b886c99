//! Files that the program writes. A run that fails leaves the user's older files as they were.

mod draft;
mod error;
mod names;
mod staged;
mod stream;

pub(crate) use draft::Displaced;
pub use draft::Draft;
pub use error::WriteError;
pub(crate) use names::{same_file, unused_name};
pub use staged::StagedFile;
pub(crate) use stream::{is_stream, open_stream};
