//! Declares the command line for clap. Start at `subcommands.rs`; `game.rs` has the options that most commands share.

mod batch;
mod game;
mod sound;
mod subcommands;
mod values;

pub use batch::{SimulateArgs, SolveArgs};
pub use game::{GameArgs, ModArgs};
pub use sound::SoundArgs;
pub use subcommands::{
    Cli, CliCommand, CompareArgs, CopyArgs, EditArgs, ExportArgs, ExportedGameCli, NewArgs, PlayArgs, RecordingArgs,
    ReplayArgs, RunArgs, ShowArgs, TestArgs, WindowArgs,
};
pub use values::{KeepFilter, sweep_values};
