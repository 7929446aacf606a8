mod free_text;
mod painting;
mod rewriting;
mod undo;
