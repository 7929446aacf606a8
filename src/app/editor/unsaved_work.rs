//! Keeps unsaved work from being lost silently when the editor closes and the work has no draft.

use std::path::{Path, PathBuf};

use crate::app::screen::AppContext;
use crate::app::widgets::Notice;
use crate::edit::{Document, MISSING_CELL, SaveTarget};
use crate::pack::Rules;
use crate::source::{Diagnostic, show_path};

/// Tracks the warning that the user must see before leaving unsaved work that has no draft.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LeaveWarning {
    #[default]
    None,
    /// The user has asked to leave, and the next frame will show the warning.
    Pending,
    /// The warning is on screen, until the user does something else.
    Shown,
    /// The user has asked to leave again while the warning was on screen.
    Accepted,
}

impl LeaveWarning {
    /// The state after the user has asked to leave. They may do so unless the result is `Pending`.
    pub fn after_request(self, is_work_safe: bool) -> LeaveWarning {
        match self {
            _ if is_work_safe => LeaveWarning::None,
            LeaveWarning::None | LeaveWarning::Pending => LeaveWarning::Pending,
            LeaveWarning::Shown | LeaveWarning::Accepted => LeaveWarning::Accepted,
        }
    }

    /// Keeps the warning on screen for another frame.
    pub fn step(&mut self, notice: &mut Notice) {
        match self {
            LeaveWarning::None => {}
            LeaveWarning::Pending | LeaveWarning::Shown => {
                *self = LeaveWarning::Shown;
                notice.show("Your unsaved work cannot be kept. Save it, or leave again to drop it.");
            }
            // The editor is still open, as when a dropped file was not a game, so the user must be asked again.
            LeaveWarning::Accepted => *self = LeaveWarning::None,
        }
    }
}

/// Keeps unsaved work that has no draft when the editor must close without asking, as on a signal. Writes a copy of the
/// map and logs its path. If that fails too, the edited levels go into the log.
pub fn rescue(document: &Document, rules: &Rules, context: &mut AppContext) {
    let name = document.target().name();
    match write_rescue_copy(document, rules, context) {
        Ok(path) => context.inform(&format!("Your unsaved work on {name} is in {}", show_path(&path))),
        Err(error) => {
            context.warn(error.note(format!("the edited levels of {name} follow")));
            let version = document.version();
            for level in (0..version.level_count()).filter(|&level| version.is_edited(level)) {
                let rows = version.grid(level, rules).rows().join("\n").replace(MISSING_CELL, " ");
                context.log_line(&format!("\n; Level {}: {}\n{rows}", level + 1, version.title(level)));
            }
        }
    }
}

fn write_rescue_copy(document: &Document, rules: &Rules, context: &AppContext) -> Result<PathBuf, Diagnostic> {
    let target = document.target();
    let folder = if let SaveTarget::File(path) = target { path.parent() } else { None };
    context.host.write_rescue_copy(folder, Path::new(&target.file_name()), &document.version().bytes(rules)?)
}
