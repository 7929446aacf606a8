//! Replaces `window.rs` in a build without the `window` feature.

use crate::app::App;
use crate::source::Diagnostic;

pub fn open_window(_: App) -> Result<serde_json::Value, Diagnostic> {
    Err(Diagnostic::error("this build of Gridling has no window").note("build it with its default features"))
}
