//! Changes a collection's levels, and which of them is on show.

use super::camera::EditorCamera;
use super::editor::Editor;
use crate::app::screen::AppContext;
use crate::edit::starter;

impl Editor {
    pub fn level_count(&self) -> usize {
        self.document.version().level_count()
    }

    pub fn show_level(&mut self, level: usize) {
        self.document.history.show(level);
        self.viewport = EditorCamera::default();
        self.follow_document();
    }

    pub fn show_typed_level(&mut self, typed: &str) -> Result<(), String> {
        let count = self.level_count();
        let number = typed.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        self.show_level(number.ok_or_else(|| format!("type a number from 1 to {count}"))? - 1);
        Ok(())
    }

    pub fn add_level(&mut self) {
        let (level, grid) = (self.level() + 1, starter(self.kit.rules()));
        self.viewport = EditorCamera::default();
        self.change(level, |version| version.add(level, grid));
    }

    pub fn copy_level(&mut self) {
        let level = self.level();
        self.change(level + 1, |version| version.duplicate(level));
    }

    pub fn delete_level(&mut self, context: &mut AppContext) {
        if self.level_count() == 1 {
            return context.notice.show("The only level cannot be deleted.");
        }
        let level = self.level();
        self.change(level, |version| version.delete(level));
        context.notice.show(&format!("Level {} is deleted. Ctrl+Z brings it back.", level + 1));
    }

    pub fn move_level(&mut self, by: isize, context: &mut AppContext) {
        let from = self.level();
        let to = from.saturating_add_signed(by).min(self.level_count() - 1);
        let mut moved = self.document.version().clone();
        moved.reorder(from, to);
        if moved.is_slc() && moved.bytes(self.kit.rules()).is_err() {
            return context.notice.show("This level cannot leave its group in the XML.");
        }
        self.change(to, |version| *version = moved);
    }

    /// Fails for one that the file's encoding cannot hold.
    pub fn title_level(&mut self, title: &str) -> Result<(), String> {
        let level = self.level();
        let mut titled = self.document.version().clone();
        titled.set_title(level, title);
        titled.bytes(self.kit.rules()).map_err(|fault| fault.message)?;
        self.change(level, |version| *version = titled);
        Ok(())
    }
}
