//! Ctrl-C as a request to stop, so that traces are closed and half-made files removed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Error;

/// Whether the user has asked the program to stop. The default is never raised.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Takes over Ctrl-C, termination and hang-up for the rest of the process. A second Ctrl-C ends it at once.
    pub fn on_signals() -> std::io::Result<Self> {
        let raised = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, raised.clone())?;
        flag::register(SIGINT, raised.clone())?;
        flag::register(SIGTERM, raised.clone())?;
        #[cfg(target_os = "linux")]
        if !is_ignored(signal_hook::consts::SIGHUP) {
            flag::register(signal_hook::consts::SIGHUP, raised.clone())?;
        }
        Ok(Self(raised))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// Whether we were started with `signal` ignored, as `nohup` does it. Listening for it would undo that.
#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 1)
}
