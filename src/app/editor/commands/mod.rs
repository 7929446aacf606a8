//! The editor's commands, with their keys, the labels of their buttons, and their hints. Start at `command.rs`.

mod command;
mod keys;
mod labels;

pub use command::{EditorCommand, LevelCommand, ScreenCommand};
pub use keys::{NUMBERED_SWATCHES, command_for_key, help_tables, hint_for};
pub use labels::{SHAPE_TOOLS, SIMPLE_TOOLS, finishing_hint, label_of, mirror_label, tool_hint};
