//! Arguments, output and exit status.

mod args;
mod compare;
mod console;
mod dispatch;
mod explanation;
mod export;
mod export_id;
mod exported_game;
mod game_args;
mod input_files;
mod loading;
mod numbers;
mod outputs;
mod packs;
mod pictures;
mod profile;
mod record_folder;
mod replay;
mod rows;
mod run;
mod scaffold;
mod series;
mod show;
mod simulate;
mod solve;
mod solve_args;
mod solve_output;
mod spreadsheet;
mod state_output;
mod sweep;
mod window;

pub use dispatch::main;
