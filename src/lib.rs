//! Gridling runs grid games that are written as packs: a RON ruleset, Rhai scripts and resources.
//!
//! The command line, the file formats and the script API are the product. The library promises only [`main`].
#![cfg_attr(not(target_family = "wasm"), forbid(unsafe_code))]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "a page uses only part of the core"))]

mod app;
#[cfg(not(target_family = "wasm"))]
mod batch;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod export;
mod game;
mod guard;
mod limits;
mod pack;
mod play;
mod script;
mod source;
#[cfg(not(target_family = "wasm"))]
mod storage;
#[cfg(not(target_family = "wasm"))]
mod system;
#[cfg(test)]
mod testing;
mod view;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "it is built here too, for its tests"))]
mod web;
mod world;

/// Runs the `gridling` command with this process's arguments. A window needs it to be called on the main thread.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    // Only for speed: scripts would otherwise set up their stack anew in every tick.
    script::with_stack(cli::main)
}
