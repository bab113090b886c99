//! Groups of flags that several commands share.

use std::path::PathBuf;

use super::{output, range};
use crate::trace::FrameSource;

/// The constants of the camera laws.
#[derive(clap::Args)]
#[command(next_help_heading = "Camera")]
pub struct LawArgs {
    /// Rate λ of the exponential and exact laws, per second
    #[arg(long, value_name = "RATE", default_value_t = 2.5, value_parser = range::number(0.01..=100.0))]
    pub lambda: f64,

    /// Share of the way that the fixed law moves in each frame
    #[arg(long, value_name = "SHARE", default_value_t = 0.08, value_parser = range::number(0.001..=1.0))]
    pub k: f64,
}

/// Made-up or recorded frame times.
#[derive(clap::Args)]
#[command(next_help_heading = "Frames")]
pub struct FrameSourceArgs {
    /// Drive the clock from frame times: jitter, hitch or a trace file
    #[arg(long, value_name = "SOURCE")]
    pub frames: Option<PathBuf>,

    /// Which stream to use, in a trace that holds several
    #[arg(long, value_name = "NAME|PID", requires = "frames")]
    pub process: Option<String>,
}

impl FrameSourceArgs {
    /// Reads the frame times, if any were asked for, and passes on what the reader has to say.
    pub fn open(&self) -> anyhow::Result<Option<FrameSource>> {
        let Some(frames) = &self.frames else { return Ok(None) };
        let source = FrameSource::open(frames, self.process.as_deref())?;
        source.notes().iter().for_each(output::note);
        Ok(Some(source))
    }
}
