//! A function for each subcommand, which loads what its arguments name, does the work and reports it. `run.rs` is a
//! good one to read first.

mod export;
mod packs;
mod replay;
mod run;
mod scaffold;
mod simulate;
mod solve;
mod sound;
mod window;

pub use export::export;
pub use packs::{check, list, test};
pub use replay::{compare, replay};
pub use run::run;
pub use scaffold::{copy, new_pack};
pub use simulate::simulate;
pub use solve::solve;
pub use sound::sound;
pub use window::{edit, menu, play, play_exported_game, watch};
