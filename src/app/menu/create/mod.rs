//! The pages on which a player makes a game or a mod, and then plays, edits and exports it.
//!
//! Start at `create_page.rs`. It leads through `base_page.rs` and `name_prompt.rs` to `new_project.rs`, which writes
//! the files. A *project* is an installed mod that is a folder, and each has a `project_page.rs`.

mod base_page;
mod create_page;
mod exports;
mod name_prompt;
mod new_project;
mod project;
mod project_page;

pub use create_page::CreatePage;
