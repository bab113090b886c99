//! Last work for when a library ends the process, as Xlib does by calling `exit` once its display has gone.
//!
//! `exit` unwinds nothing, but glibc's does drop the calling thread's thread-locals.

use std::cell::Cell;

thread_local! {
    static PENDING: Pending = const { Pending(Cell::new(None)) };
}

struct Pending(Cell<Option<Box<dyn FnOnce()>>>);

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some(work) = self.0.take() {
            work();
        }
    }
}

/// Runs `body`. If this thread calls `exit` on Linux before that returns, `last_work` is done first.
pub fn guarding<T>(last_work: impl FnOnce() + 'static, body: impl FnOnce() -> T) -> T {
    /// Also cancels when `body` panics.
    struct Cancel;

    impl Drop for Cancel {
        fn drop(&mut self) {
            PENDING.with(|pending| pending.0.take());
        }
    }

    // On macOS, `exit` is how an ordinary quit ends.
    if cfg!(target_os = "linux") {
        PENDING.with(|pending| pending.0.set(Some(Box::new(last_work))));
    }
    let _cancel = Cancel;
    body()
}
