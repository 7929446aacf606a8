//! Keeps unsaved work when the editor has to close without asking, as on a signal, and its draft cannot be written.

use std::path::{Path, PathBuf};

use crate::app::screen::AppContext;
use crate::edit::{Document, GAP, SaveTarget};
use crate::pack::Rules;
use crate::source::{Diagnostic, show_path};

/// Writes a copy of the map and logs where that is. If no copy can be written, the log gets the edited levels.
pub fn rescue(document: &Document, rules: &Rules, context: &mut AppContext) {
    let name = document.home.name();
    match write_copy(document, rules, context) {
        Ok(path) => context.tell(&format!("Your unsaved work on {name} is in {}", show_path(&path))),
        Err(error) => {
            context.warn(error.note(format!("the edited levels of {name} follow")));
            let version = document.version();
            for level in (0..version.level_count()).filter(|&level| version.is_edited(level)) {
                let rows = version.grid(level, rules).rows().join("\n").replace(GAP, " ");
                context.log_line(&format!("\n; Level {}: {}\n{rows}", level + 1, version.title(level)));
            }
        }
    }
}

fn write_copy(document: &Document, rules: &Rules, context: &AppContext) -> Result<PathBuf, Diagnostic> {
    let (folder, file_name) = match &document.home {
        SaveTarget::File(path) => (path.parent(), Path::new(path.file_name().unwrap_or_default())),
        SaveTarget::NoFile { file_name, .. } => (None, Path::new(file_name)),
    };
    context.host.write_rescue_copy(folder, file_name, &document.version().bytes(rules)?)
}
