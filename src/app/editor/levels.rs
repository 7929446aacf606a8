//! Adds, moves, titles and deletes the levels of a collection.

use super::command::LevelCommand;
use super::editor::LevelChange;
use crate::app::widgets::Notice;
use crate::edit::{Document, starter_grid};
use crate::pack::Rules;

/// Carries out a command, and returns how the current level has changed. A refusal is shown in `notice`.
pub fn change_levels(
    command: LevelCommand,
    document: &mut Document,
    rules: &Rules,
    notice: &mut Notice,
) -> Option<LevelChange> {
    let (level, count) = (document.level(), document.version().level_count());
    match command {
        LevelCommand::Show(index) => document.show_level(index),
        LevelCommand::Step(by) => document.show_level(level.saturating_add_signed(by)),
        LevelCommand::Add => document.edit(level + 1, rules, |version| version.add(level + 1, starter_grid(rules))),
        LevelCommand::Duplicate => document.edit(level + 1, rules, |version| version.duplicate(level)),
        LevelCommand::Delete if count == 1 => {
            notice.show("The only level cannot be deleted.");
            return None;
        }
        LevelCommand::Delete => {
            document.edit(level, rules, |version| version.delete(level));
            notice.show(&format!("Level {} is deleted. Ctrl+Z brings it back.", level + 1));
        }
        LevelCommand::Move(by) => {
            let to = level.saturating_add_signed(by).min(count - 1);
            let mut moved = document.version().clone();
            moved.reorder(level, to);
            if moved.format().has_strict_syntax() && moved.bytes(rules).is_err() {
                notice.show("This level cannot leave its group in the file.");
                return None;
            }
            document.edit(to, rules, |version| *version = moved);
        }
    }
    match command {
        LevelCommand::Show(_) | LevelCommand::Step(_) | LevelCommand::Add => Some(LevelChange::Switched),
        LevelCommand::Duplicate | LevelCommand::Delete | LevelCommand::Move(_) => Some(LevelChange::Edited),
    }
}

/// Gives the current level a title. Fails if the file's encoding cannot hold it.
pub fn set_level_title(document: &mut Document, title: &str, rules: &Rules) -> Result<(), String> {
    let mut titled = document.version().clone();
    titled.set_title(document.level(), title);
    titled.bytes(rules).map_err(|error| error.message)?;
    document.edit(document.level(), rules, |version| *version = titled);
    Ok(())
}
