//! Adds, moves, titles and deletes the levels of a collection.

use super::editor::LevelChange;
use crate::app::editor::commands::LevelCommand;
use crate::edit::{UndoHistory, starter_grid};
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

/// Gives the current level a title. Fails if the file's encoding cannot hold it.
pub fn set_level_title(history: &mut UndoHistory, title: &str, rules: &Rules) -> Result<(), String> {
    let mut titled = history.version().clone();
    titled.set_title(history.level(), title);
    titled.bytes(rules).map_err(|error| error.message)?;
    history.push(titled, history.level(), rules);
    Ok(())
}
