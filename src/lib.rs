//! Gridling runs grid games that are written as packs: a RON ruleset, Rhai scripts and resources.
//!
//! The command line, the file formats and the script API are the product. The library promises only [`main`].

mod app;
mod batch;
mod cli;
mod desktop;
mod game;
mod guard;
mod limits;
mod pack;
mod play;
mod script;
mod source;
mod storage;
mod system;
#[cfg(test)]
mod testing;
mod view;
mod world;

/// Runs the `gridling` command with this process's arguments. A window needs it to be called on the main thread.
pub fn main() -> std::process::ExitCode {
    // Only for speed: scripts would otherwise set up their stack anew in every tick.
    script::with_stack(cli::main)
}
