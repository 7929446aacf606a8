//! Ctrl+C, a polite kill and a closed terminal end the window like any other way out, so that the game is kept.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    #[cfg(windows)]
    {
        _ = std::thread::Builder::new().spawn(wait_for_closed_console);
    }
}

pub fn has_come() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Windows ends the process as soon as a handler returns from this event. That of `ctrlc` returns at once, while Tokio's
/// never does, which leaves five seconds for the last save. The handler that was added last is asked first.
#[cfg(windows)]
fn wait_for_closed_console() -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::signal::windows::ctrl_close()?.recv().await;
        INTERRUPTED.store(true, Ordering::Relaxed);
        Ok(())
    })
}
