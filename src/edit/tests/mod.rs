//! Tests the tools, undo and saving, without the editor's screen.

mod free_text;
mod level_data;
mod painting;
mod rewriting;
mod undo;
