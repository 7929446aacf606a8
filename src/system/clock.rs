//! The wall clock.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since it was first asked for.
pub fn now() -> Duration {
    static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_ASKED.elapsed()
}
