//! Frame records: writing, reading, statistics.

mod record;
mod recorder;

pub use record::FrameRecord;
pub use recorder::{RecordError, Recorder};
