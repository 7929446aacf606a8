//! The editor's commands, with their keys, the labels of their buttons, and their hints. Start at `command.rs`.

mod command;
mod keys;
mod labels;

pub use command::{EditorCommand, FileCommand, LevelCommand, ScreenCommand};
pub use keys::{command_for_key, help_tables, hint_for, swatch_key};
pub use labels::{TOOLS, finishing_hint, label_of, mirror_label, tool_hint};
