//! Tests that a mod cannot harm the machine, and that no command destroys a user's files. Start with `sandbox.rs` for
//! mods, and `output_paths.rs` for files.

mod output_paths;
#[cfg(unix)]
mod permissions;
mod record_folders;
mod sandbox;
mod text_output;
