//! Catches Ctrl+C, SIGTERM and a closed terminal, so that the window closes normally and the game is saved.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    #[cfg(windows)]
    {
        _ = std::thread::Builder::new().spawn(wait_for_closed_console);
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Waits for the console to close, through Tokio. Windows ends the process as soon as a handler of that event returns.
/// The handler of `ctrlc` returns at once, but Tokio's never does, which leaves five seconds for the last save. Windows
/// calls the newest handler first.
#[cfg(windows)]
fn wait_for_closed_console() -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::signal::windows::ctrl_close()?.recv().await;
        INTERRUPTED.store(true, Ordering::Relaxed);
        Ok(())
    })
}
