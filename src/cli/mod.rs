//! Arguments, output and exit status.

mod args;
mod console;
mod dispatch;
mod export;
mod exported_game;
mod outputs;
mod packs;
mod pictures;
mod profile;
mod rows;
mod run;
mod scaffold;
mod series;
mod show;
mod simulate;
mod spreadsheet;
mod state_output;
mod sweep;
mod window;

pub use dispatch::main;
