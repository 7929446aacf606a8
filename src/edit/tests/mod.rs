mod painting;
mod rewriting;
