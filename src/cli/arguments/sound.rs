//! The options of `sound`.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::game::ModArgs;
use super::values::key_value;
use crate::limits;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  gridling sound                                  list the presets
  gridling sound coin --variations 8              hear eight coins, and see the line to paste for each
  gridling sound laser --seed 3 --set length=0.5  change one of them
  gridling sound --set wave=sine --set pitch=C5   make a sound from parameters alone
  gridling sound theme --game mine --mod mine     hear one of a game's tunes or events
  gridling sound coin --wav coin.wav              write a file instead")]
pub struct SoundArgs {
    /// A preset, or with --game a tune or an event [default: list them]
    pub name: Option<String>,
    /// Take the sound from this ruleset
    #[arg(long, value_name = "RULESET")]
    pub game: Option<String>,
    #[command(flatten)]
    pub mods: ModArgs,
    /// Which of a preset's sounds to make [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// One parameter, repeatable: wave, pitch, slide, arpeggio, vibrato, length, attack, cutoff or volume
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    pub set: Vec<(String, String)>,
    /// Play this many seeds in turn
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=50))]
    pub variations: Option<u32>,
    /// Loop music for this long [default: a tune once, or 30 seconds of a file]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=limits::MAX_TUNE_SECONDS as i64))]
    pub seconds: Option<u32>,
    /// Write a WAV file instead of playing
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
}
