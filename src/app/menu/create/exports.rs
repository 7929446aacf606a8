//! The exports of one project: starting them, waiting for them, and the rows that say how they went.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};

use super::project::Project;
use crate::app::host::{ExportForm, ExportOutcome, ExportRequest};
use crate::app::screen::AppContext;
use crate::app::widgets::{ACCENT, ListRow, WARNING};
use crate::pack::Colour;
use crate::source::{Diagnostic, printable, show_path};
use crate::view::PanelLine;

/// The folder in the player's data folder that exports are written to.
pub const EXPORTS_FOLDER: &str = "exports";
/// A row shows this many lines of an export's messages. The log has all of them.
const MAX_MESSAGE_LINES: usize = 10;

enum ExportState {
    Running(Receiver<ExportOutcome>),
    Ended(ExportOutcome),
}

/// The latest export of each form, with the file that it writes.
#[derive(Default)]
pub struct Exports(BTreeMap<ExportForm, (PathBuf, ExportState)>);

impl Exports {
    /// Starts an export, unless one of that form is running.
    pub fn start(&mut self, form: ExportForm, project: &Project, context: &AppContext) -> Result<(), Diagnostic> {
        if let Some((_, ExportState::Running(_))) = self.0.get(&form) {
            return Ok(());
        }
        let extension = match form {
            ExportForm::Page => "html",
            ExportForm::Program if cfg!(windows) => "exe",
            ExportForm::Program => "",
            ExportForm::Zip => "zip",
        };
        let folder = context.store.path_of(EXPORTS_FOLDER);
        let file = folder.join(project.folder.file_name().unwrap_or_default()).with_added_extension(extension);
        let request = ExportRequest { ruleset: project.ruleset.clone(), mods: project.mods(context), form, file };
        let workshop = context.workshop()?;
        workshop.create_folder(&folder)?;
        self.0.insert(form, (request.file.clone(), ExportState::Running(workshop.start_export(&request))));
        Ok(())
    }

    /// Collects the outcomes of the exports that have ended.
    pub fn poll(&mut self, context: &AppContext) {
        for (_, state) in self.0.values_mut() {
            let ExportState::Running(receiver) = state else { continue };
            let outcome = match receiver.try_recv() {
                Ok(outcome) => outcome,
                Err(TryRecvError::Empty) => continue,
                Err(TryRecvError::Disconnected) => ExportOutcome { is_written: false, messages: String::new() },
            };
            context.host.log(&outcome.messages);
            *state = ExportState::Ended(outcome);
        }
    }

    /// Forgets the exports that have ended, because the project has changed since.
    pub fn forget_ended(&mut self) {
        self.0.retain(|_, (_, state)| matches!(state, ExportState::Running(_)));
    }

    pub fn is_running(&self) -> bool {
        self.0.values().any(|(_, state)| matches!(state, ExportState::Running(_)))
    }

    pub fn row(&self, form: ExportForm) -> ListRow {
        let (name, about) = match form {
            ExportForm::Page => {
                ("Export a web page", "One file that plays in any browser. This export needs Rust on your computer.")
            }
            ExportForm::Program => ("Export a program", "One file that runs on computers like this one."),
            ExportForm::Zip => ("Export a zip", "For people who have Gridling. They add it under Mods."),
        };
        let (note, problems) = match self.0.get(&form) {
            None => ("", Vec::new()),
            Some((_, ExportState::Running(_))) if form == ExportForm::Page => {
                ("Working…", vec![PanelLine::large("The first page takes a few minutes. Keep Gridling open.", WARNING)])
            }
            Some((_, ExportState::Running(_))) => ("Working…", Vec::new()),
            Some((file, ExportState::Ended(outcome))) if outcome.is_written => {
                let saved = PanelLine::large(&format!("Saved as {}", show_path(file)), ACCENT);
                ("Done", std::iter::once(saved).chain(message_lines(outcome, "warning: ", WARNING)).collect())
            }
            Some((_, ExportState::Ended(outcome))) => ("Failed", message_lines(outcome, "error: ", Colour::ERROR)),
        };
        ListRow { problems, has_error: note == "Failed", ..ListRow::new(name, note).with_about(about) }
    }
}

/// The lines of an export's messages that start with `prefix`, each followed by its location and notes.
fn message_lines(outcome: &ExportOutcome, prefix: &str, colour: Colour) -> Vec<PanelLine> {
    let lines = outcome.messages.lines().map(str::trim).skip_while(|line| !line.starts_with(prefix));
    let shown = lines.filter_map(|line| match line.strip_prefix("= ").or(line.strip_prefix("--> ")) {
        Some(detail) => Some(PanelLine::left(&printable(detail, 400), Colour::WHITE)),
        None => line.starts_with(prefix).then(|| PanelLine::left(&printable(line, 400), colour)),
    });
    shown.take(MAX_MESSAGE_LINES).collect()
}
