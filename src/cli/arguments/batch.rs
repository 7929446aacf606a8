//! The options of `simulate` and `solve`. Clap turns the doc comments into the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::game::GameArgs;
use super::values::{KeepFilter, keep_filter, key_value, number_in_range, seconds, svg_file, tick_number};

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("numbers").multiple(true))]
pub struct SimulateArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play, with the seeds from --seed upwards
    #[arg(long, value_name = "N", value_parser = tick_number(1))]
    pub games: u64,
    /// Cut each game off at this tick [default: 1000 turns, or 36000 ticks in real time]
    #[arg(long, value_name = "N", value_parser = tick_number(0))]
    pub ticks: Option<u64>,
    /// The bot that plays
    #[arg(long, value_name = "NAME", default_value = "random")]
    pub bot: String,
    /// How many threads share the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number_in_range(1, 1024))]
    pub threads: Option<u64>,
    /// Repeat for each value of a setting: KEY=1,5,10 or KEY=1..10 or KEY=0..1:0.25
    #[arg(long, value_name = "KEY=VALUES", value_parser = key_value)]
    pub sweep: Option<(String, String)>,
    /// Write a row for each game: CSV if the name ends in .csv, else a line of JSON
    #[arg(long, value_name = "FILE")]
    pub rows: Option<PathBuf>,
    /// Write a CSV row for tick 0 and after each tick of every game
    #[arg(long, value_name = "FILE", group = "numbers")]
    pub series: Option<PathBuf>,
    /// Draw the sweep as an SVG chart, with 95% intervals
    #[arg(long, value_name = "FILE", group = "numbers", requires = "sweep", value_parser = svg_file)]
    pub chart: Option<PathBuf>,
    /// The columns of the series and chart, named as in the HUD: score,count:KIND,sum:NAME,KIND.NAME
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "numbers")]
    pub columns: Vec<String>,
    /// Write replays into this folder, named after their seeds, in place of those of an earlier run
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Record only these games: seeds, or won, lost, drawn, unfinished or error
    #[arg(long, value_name = "WHICH", value_delimiter = ',', requires = "record", value_parser = keep_filter)]
    pub keep: Vec<KeepFilter>,
    /// Print the totals as one line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Solve every level of the map, and print a table; for one level, use --set level=N
    #[arg(long)]
    pub all: bool,
    /// Find a solution with the fewest turns, which takes longer
    #[arg(long)]
    pub shortest: bool,
    /// Give up on a level after this long
    #[arg(long, value_name = "N", value_parser = seconds, default_value = "30")]
    pub seconds: Duration,
    /// Give up when the positions take this many MiB
    #[arg(long, value_name = "MIB", value_parser = number_in_range(1, 100_000), default_value_t = 1024)]
    pub memory: u64,
    /// How many threads share the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number_in_range(1, 1024))]
    pub threads: Option<u64>,
    /// Ignore the heuristics in the ruleset's `solver`, to test whether they are right
    #[arg(long)]
    pub unaided: bool,
    /// If the levels are played as one game, solve it to its end, and not only one level
    #[arg(long, conflicts_with = "all")]
    pub whole_game: bool,
    /// Write a replay of the solution; with --all, name a folder, whose replays from an earlier run are replaced
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print one line of JSON for each level
    #[arg(long)]
    pub json: bool,
}
