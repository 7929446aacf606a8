//! Arguments, output and exit status.

mod args;
mod console;
mod dispatch;
mod outputs;
mod packs;
mod rows;
mod run;
mod scaffold;
mod show;
mod simulate;
mod window;

pub use dispatch::main;
