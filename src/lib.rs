//! Gridling runs grid games that are written as packs: a RON ruleset, Rhai scripts and resources.
//!
#![cfg_attr(not(target_family = "wasm"), doc = include_str!("../docs/reference/library.md"))]
#![cfg_attr(not(target_family = "wasm"), forbid(unsafe_code))]
#![cfg_attr(
    any(target_family = "wasm", not(feature = "window")),
    allow(dead_code, unused_imports, reason = "a page, or a build without a window, uses only part of the core")
)]

mod api;
mod app;
#[cfg(not(target_family = "wasm"))]
mod batch;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod edit;
#[cfg(not(target_family = "wasm"))]
mod export;
mod game;
mod guard;
mod limits;
mod pack;
mod play;
mod script;
mod search;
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
#[cfg(not(target_family = "wasm"))]
mod workshop;
mod world;

pub use api::{Action, Error, Game, Outcome, Pack, Picture, State};
pub use serde_json::Value;
#[cfg(not(target_family = "wasm"))]
pub use storage::Options;

/// Runs `work` on a stack with room for any script, which takes 64 MiB of address space.
///
/// This only affects speed. Outside this function, each call that runs a script sets up such a stack for itself, which
/// is slower. So wrap each thread's work in it.
pub fn with_script_stack<T>(work: impl FnOnce() -> T) -> T {
    script::with_stack(work)
}

/// Runs the `gridling` command with this process's arguments. To open a window, it must run on the main thread.
#[cfg(not(target_family = "wasm"))]
pub fn main() -> std::process::ExitCode {
    with_script_stack(cli::main)
}
