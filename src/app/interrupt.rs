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
    /// Takes over Ctrl-C and termination for the rest of the process. A second Ctrl-C ends it at once.
    pub fn on_signals() -> std::io::Result<Self> {
        let raised = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, raised.clone())?;
        flag::register(SIGINT, raised.clone())?;
        flag::register(SIGTERM, raised.clone())?;
        Ok(Self(raised))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}
