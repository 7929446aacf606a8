//! Adds, moves, titles and deletes the levels of a collection.

use super::editor::LevelChange;
use crate::app::editor::commands::LevelCommand;
use crate::edit::{MapVersion, UndoHistory, starter_grid};
use crate::pack::Rules;

/// Carries out a command, and returns how the current level has changed. Fails with a message for the user.
pub fn change_levels(command: LevelCommand, history: &mut UndoHistory, rules: &Rules) -> Result<LevelChange, String> {
    let (level, count) = (history.level(), history.version().level_count());
    match command {
        LevelCommand::Show(index) => history.show_level(index),
        LevelCommand::Step(by) => history.show_level(level.saturating_add_signed(by)),
        LevelCommand::Add => history.edit(level + 1, rules, |version| version.add(level + 1, starter_grid(rules))),
        LevelCommand::Duplicate => history.edit(level + 1, rules, |version| version.duplicate(level)),
        LevelCommand::Delete if count == 1 => return Err("The only level cannot be deleted.".to_owned()),
        LevelCommand::Delete => history.edit(level, rules, |version| version.delete(level)),
        LevelCommand::Move(by) => {
            let to = level.saturating_add_signed(by).min(count - 1);
            let mut moved = history.version().clone();
            moved.reorder(level, to);
            // Moving a level between two groups, such as XML elements, can break the syntax of the file.
            if moved.format().has_strict_syntax() && moved.bytes(rules).is_err() {
                return Err("This level cannot leave its group in the file.".to_owned());
            }
            history.push(moved, to, rules);
        }
    }
    match command {
        LevelCommand::Show(_) | LevelCommand::Step(_) | LevelCommand::Add => Ok(LevelChange::Switched),
        LevelCommand::Duplicate | LevelCommand::Delete | LevelCommand::Move(_) => Ok(LevelChange::Edited),
    }
}

/// Makes an edit that adds typed text to the file, such as a title. Fails if the file's encoding cannot hold it.
pub fn edit_if_writable(
    history: &mut UndoHistory,
    rules: &Rules,
    edit: impl FnOnce(&mut MapVersion),
) -> Result<(), String> {
    let mut edited = history.version().clone();
    edit(&mut edited);
    edited.bytes(rules).map_err(|error| error.message)?;
    history.push(edited, history.level(), rules);
    Ok(())
}
