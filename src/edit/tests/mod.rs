//! Tests the tools, undo and saving, without the editor's screen.

mod free_text;
mod painting;
mod rewriting;
mod undo;
