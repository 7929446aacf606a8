//! Writes the map to its file or to a copy, and says what stands in the way.

use std::path::PathBuf;

use super::editor::Editor;
use crate::app::screen::AppContext;
use crate::edit::{SaveTarget, free_path_for_copy};
use crate::pack::play_command;
use crate::source::{Diagnostic, show_path};

pub enum Obstacle {
    ChangedOnDisk,
    CannotWrite(Diagnostic),
}

/// The ways past an obstacle.
#[derive(Clone, Copy)]
pub enum Remedy {
    SaveCopy,
    Overwrite,
    LoadFromDisk,
}

impl Obstacle {
    pub fn in_words(&self, file: &str) -> String {
        match self {
            Obstacle::ChangedOnDisk => format!("{file} has changed on disk since you opened it."),
            Obstacle::CannotWrite(fault) => format!("Not saved: {}", fault.message),
        }
    }

    /// The first loses nothing.
    pub fn remedies(&self) -> &'static [(&'static str, Remedy)] {
        const ALL: [(&str, Remedy); 3] = [
            ("Save mine as a copy", Remedy::SaveCopy),
            ("Overwrite it with mine", Remedy::Overwrite),
            ("Load it (Ctrl+Z brings mine back)", Remedy::LoadFromDisk),
        ];
        match self {
            Obstacle::ChangedOnDisk => &ALL,
            Obstacle::CannotWrite(_) => &ALL[..1],
        }
    }
}

impl Editor {
    pub fn save(&mut self, context: &mut AppContext) -> Result<(), Obstacle> {
        match self.document.bytes_on_disk(&self.kit).map_err(Obstacle::CannotWrite)? {
            Some(bytes) if !self.document.stems_from(&bytes) => Err(Obstacle::ChangedOnDisk),
            _ => self.overwrite(context).map_err(Obstacle::CannotWrite),
        }
    }

    pub fn apply_remedy(&mut self, remedy: Remedy, context: &mut AppContext) {
        let result = match remedy {
            Remedy::SaveCopy => self.save_copy(context),
            Remedy::Overwrite => self.overwrite(context),
            Remedy::LoadFromDisk => self.document.load_from_disk(&self.kit).map(|()| self.follow_document()),
        };
        context.warn_if_err(result);
    }

    fn overwrite(&mut self, context: &mut AppContext) -> Result<(), Diagnostic> {
        let SaveTarget::File(path) = self.document.home.clone() else { return self.save_copy(context) };
        let news = format!("Saved {}.", show_path(&path));
        self.write_to(path, &news, context)
    }

    fn save_copy(&mut self, context: &mut AppContext) -> Result<(), Diagnostic> {
        let path = free_path_for_copy(&self.document.home.name(), &*context.store, self.kit.rules());
        let command = play_command(&self.kit.load_options.ruleset, self.kit.files(), &[("map", show_path(&path))]);
        let news = format!("Saved a copy. Choose it under Map in the menu, or run: {command}");
        self.write_to(path.clone(), &news, context)?;
        self.copy = Some(path);
        self.watch_files(context);
        Ok(())
    }

    fn write_to(&mut self, path: PathBuf, news: &str, context: &mut AppContext) -> Result<(), Diagnostic> {
        let bytes = self.document.version().bytes(self.kit.rules())?;
        context.host.write_map(&path, &bytes)?;
        context.tell(news);
        if let Some(misreading) = self.document.note_saved(path, &bytes, &self.kit) {
            let warning = Diagnostic::warning(format!("saved, but {misreading}"));
            context.warn(warning.note("the editor keeps it as you drew it"));
        }
        self.write_draft(context);
        Ok(())
    }
}
