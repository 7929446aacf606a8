//! The `gridling` command. `arguments/` declares the command line, `commands/` has a function for each subcommand, and
//! `output/` prints results and writes files. Start at `dispatch.rs`, which joins them.

mod arguments;
mod commands;
mod dispatch;
mod output;

pub use dispatch::main;
