//! Gridling runs grid games that are written as packs: a RON ruleset, Rhai scripts and resources.
//!
//! The command line, the file formats and the script API are the product. The library promises only [`main`].

mod batch;
mod cli;
mod game;
mod guard;
mod host;
mod limits;
mod pack;
mod play;
mod script;
mod terminal;
#[cfg(test)]
mod testing;
mod view;
mod world;

/// Runs the `gridling` command with this process's arguments. A window needs it to be called on the main thread.
pub fn main() -> std::process::ExitCode {
    stacker::grow(limits::STACK_BYTES, cli::main)
}
