//! The command line of `solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::game_args::GameArgs;
use super::numbers::number_from;

const MAX_SECONDS: f64 = 1e6;

#[derive(Debug, Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Solve every level of the map, and print a table
    #[arg(long)]
    pub all: bool,
    /// Find a solution with the fewest turns, which takes longer
    #[arg(long)]
    pub shortest: bool,
    /// Give up on a level after this long
    #[arg(long, value_name = "N", value_parser = seconds, default_value = "30")]
    pub seconds: Duration,
    /// Give up when the positions take this many MiB
    #[arg(long, value_name = "MIB", value_parser = number_from(1, 100_000), default_value_t = 1024)]
    pub memory: u64,
    /// How many threads share the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number_from(1, 1024))]
    pub threads: Option<u64>,
    /// Do without the help in the ruleset's `solver`, which is how to test that help
    #[arg(long)]
    pub unaided: bool,
    /// Where levels are played as one game, go on to its end
    #[arg(long, conflicts_with = "all")]
    pub whole_game: bool,
    /// Write a replay of the solution; with --all, this is a folder for them, in place of those of an earlier run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print one line of JSON for each level
    #[arg(long)]
    pub json: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.parse().ok().filter(|number| (0.0..=MAX_SECONDS).contains(number));
    number.map(Duration::from_secs_f64).ok_or_else(|| format!("expected a number from 0 to {MAX_SECONDS}, such as 0.5"))
}
