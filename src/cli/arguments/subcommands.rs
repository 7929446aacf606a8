//! The subcommands and their options. Clap turns the doc comments into the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::batch::{SimulateArgs, SolveArgs};
use super::game::{GameArgs, ModArgs};
use super::sound::SoundArgs;
use super::values::{screen_size, tick_number, whole_number};
use crate::view::Surface;

const EXAMPLES: &str = "\
Examples:
  gridling                                      choose a game from the menu
  gridling list                                 see the games, with their maps, presets, settings and bots
  gridling new mine --from RULESET              start a pack of your own
  gridling play mine --mod mine                 play it; what you save is loaded at once
  gridling edit mine --mod mine                 draw its levels
  gridling check mine --mod mine                find its errors
  gridling export mine --mod mine --web mine.html    share it as a web page
  echo 'left up' | gridling run RULESET --input -
  gridling play RULESET --record game.json && gridling replay game.json --gif game.gif
  gridling simulate RULESET --games 1000 --sweep SETTING=1,5,10
  gridling solve RULESET --map levels.txt --all

Exit status: 0 when the job was done, 1 for an error in a file, setting or script or a failed test, 2 for wrong usage.";

/// Plays, mods and simulates grid games. With no command, opens the menu.
#[derive(Debug, Parser)]
#[command(name = "gridling", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub mods: ModArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

/// A game made with Gridling. It continues where you left off, and H lists its keys.
#[derive(Debug, Parser)]
#[command(version)]
pub struct ExportedGameCli {
    /// Print the licences of the game and of everything that it is made with
    #[arg(long)]
    pub licences: bool,
    /// Print the folder that holds its saves, results and settings
    #[arg(long)]
    pub data_folder: bool,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Play a game in a window
    Play(PlayArgs),
    /// Draw the map that `play` would load, in a window; a file that does not exist starts as a small board
    Edit(EditArgs),
    /// Play a game without a window, and print its state
    Run(RunArgs),
    /// Report the errors in a game's rules, scripts, resources, map and settings
    Check(GameArgs),
    /// Run a pack's scenario tests
    Test(TestArgs),
    /// Let a bot play many games, and report the odds
    Simulate(SimulateArgs),
    /// Find out whether a turn-based level can be won, and how
    Solve(SolveArgs),
    /// Play a recording again
    Replay(ReplayArgs),
    /// Find the first tick at which a mod changes a recording
    Compare(CompareArgs),
    /// List the games, their maps, presets, settings and bots, and the installed mods
    List(ModArgs),
    /// Write a new pack: a blank game, a game that extends another, or a patch for one
    New(NewArgs),
    /// Play or write a sound effect, its variations, or one of a game's sounds and tunes
    Sound(SoundArgs),
    /// Copy bundled files into a mod folder for editing, or list them
    Copy(CopyArgs),
    /// Write a game as one web page, one program or one zip
    Export(ExportArgs),
    /// Print the script API as a Rhai definition file, for editor completion
    Definitions,
}

impl CliCommand {
    pub fn game(&self) -> Option<&GameArgs> {
        match self {
            CliCommand::Play(PlayArgs { game, .. })
            | CliCommand::Edit(EditArgs { game, .. })
            | CliCommand::Run(RunArgs { game, .. })
            | CliCommand::Test(TestArgs { game, .. })
            | CliCommand::Simulate(SimulateArgs { game, .. })
            | CliCommand::Solve(SolveArgs { game, .. })
            | CliCommand::Export(ExportArgs { game, .. })
            | CliCommand::Check(game) => Some(game),
            _ => None,
        }
    }
}

#[derive(Debug, Args)]
pub struct WindowArgs {
    /// Start in full screen, for this run only
    #[arg(long)]
    pub fullscreen: bool,
    /// Print the tick rate, frame rate, work per frame and memory as JSON when the window closes
    #[arg(long)]
    pub stats: bool,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Write a replay of the latest game
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Let one of the pack's bots play
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Continue the saved game
    #[arg(long = "continue", conflicts_with_all = ["preset", "config", "map", "set", "seed"])]
    pub resume: bool,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub struct EditArgs {
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

/// How `run` and `replay` show a game.
#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
pub struct ShowArgs {
    /// Stop at this tick
    #[arg(long, value_name = "N", value_parser = tick_number(0))]
    pub ticks: Option<u64>,
    /// Print the state as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Print the state at the start and after every tick
    #[arg(long)]
    pub trace: bool,
    /// Explain the latest decision of the entity with this id, or of the first of this kind
    #[arg(long, value_name = "ENTITY")]
    pub explain: Option<String>,
    /// Write a picture of the last tick
    #[arg(long, value_name = "FILE", group = "picture")]
    pub png: Option<PathBuf>,
    /// Write an animation of the game
    #[arg(long, value_name = "FILE", group = "picture")]
    pub gif: Option<PathBuf>,
    /// Start the animation at this tick
    #[arg(long, value_name = "N", value_parser = whole_number, default_value_t = 0, requires = "gif")]
    pub gif_from: u64,
    /// Draw pictures as a window of this size shows them, such as 1920x1080, or 390x844@3 for a density of 3
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = screen_size, requires = "picture")]
    pub screen: Option<Surface>,
    /// Draw this one of the ruleset's screens in pictures, such as its title, with the values of the last tick
    #[arg(long, value_name = "NAME", requires = "picture")]
    pub show_screen: Option<String>,
    /// Draw the debug overlay in pictures
    #[arg(long)]
    pub overlay: bool,
    /// Write a CSV row for tick 0 and after each tick, with the variables and the count of each kind
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,
    /// Only these columns in the series, named as in the HUD: score,count:KIND,sum:NAME,KIND.NAME
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "series")]
    pub columns: Vec<String>,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Input words:
  left          tap an action, and run one tick
  30            run that many ticks (real time only)
  LLurD         one direction for each letter
  up,fire       several actions in one tick
  +up  -up      press and keep holding; let go
  dig@3,4       an action that points, at column 3 of row 4
  swap@2,4..3,4 a drag from one cell to another
  @5,1          move the pointer while such an action is held
  ?2            answer with the second option on offer
  2:left        the second player's action
  # comment")]
pub struct RunArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// A file with the keys to press, such as `left left up`; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Let one of the pack's bots play once the input ends
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub show: ShowArgs,
}

#[derive(Debug, Args)]
pub struct TestArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Run only the scenarios whose names contain this
    #[arg(long, value_name = "TEXT")]
    pub only: Option<String>,
}

/// A recording, and where to find its rules.
#[derive(Debug, Args)]
pub struct RecordingArgs {
    /// A replay, or a saved game
    pub file: PathBuf,
    #[command(flatten)]
    pub mods: ModArgs,
    /// Play it under this ruleset or ruleset file, in place of the one that it names
    #[arg(long, value_name = "RULESET")]
    pub ruleset: Option<String>,
}

#[derive(Debug, Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    pub recording: RecordingArgs,
    /// Watch it in a window
    #[arg(long, conflicts_with = "ShowArgs")]
    pub watch: bool,
    #[command(flatten)]
    pub window: WindowArgs,
    #[command(flatten)]
    pub show: ShowArgs,
}

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub struct CompareArgs {
    #[command(flatten)]
    pub recording: RecordingArgs,
    /// Add this mod for the second run; repeatable
    #[arg(long, value_name = "PATH", group = "change")]
    pub with: Vec<PathBuf>,
    /// Leave the recorded mod of this name out of the second run; repeatable
    #[arg(long, value_name = "NAME", group = "change")]
    pub without: Vec<String>,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct NewArgs {
    /// The folder to write, which also names the pack
    pub name: PathBuf,
    /// Extend this ruleset under the new name [default: start from a blank game]
    #[arg(long, value_name = "RULESET", conflicts_with = "patch")]
    pub from: Option<String>,
    /// Patch this ruleset under its own name
    #[arg(long, value_name = "RULESET")]
    pub patch: Option<String>,
    #[command(flatten)]
    pub mods: ModArgs,
}

#[derive(Debug, Args)]
pub struct CopyArgs {
    /// Bundled files or folders, or a ruleset's name for all of its files [default: list them all]
    #[arg(requires = "to")]
    pub paths: Vec<String>,
    /// The mod folder to copy into
    #[arg(long, value_name = "DIR", requires = "paths")]
    pub to: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("output").required(true).multiple(true))]
pub struct ExportArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Write one HTML file that plays in any browser
    #[arg(long, value_name = "FILE", group = "output")]
    pub web: Option<PathBuf>,
    /// Write one executable for this system
    #[arg(long, value_name = "FILE", group = "output")]
    pub program: Option<PathBuf>,
    /// Write the last mod as a zip, for those who have Gridling
    #[arg(long, value_name = "FILE", group = "output")]
    pub zip: Option<PathBuf>,
    /// Put this prebuilt WebAssembly player in the page [default: build one, once]
    #[arg(long, value_name = "FILE", requires = "web")]
    pub player: Option<PathBuf>,
    /// Keep the players' progress under this id, which an earlier export printed [default: the last one, or a new one]
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub id: Option<String>,
    /// Replace a file that is not an earlier export, unless the game is made from it or it holds your progress
    #[arg(long)]
    pub force: bool,
}

#[cfg(test)]
mod tests {
    use clap::error::ErrorKind;

    use super::*;

    #[test]
    fn a_screen_size_needs_a_picture() {
        let error_of = |words: String| Cli::try_parse_from(words.split(' ')).err().map(|error| error.kind());
        for command in ["gridling run game", "gridling replay file.json"] {
            let missing = Some(ErrorKind::MissingRequiredArgument);
            assert_eq!(error_of(format!("{command} --screen 800x600")), missing);
            for pictures in ["--png a.png", "--gif a.gif", "--png a.png --gif a.gif"] {
                assert_eq!(error_of(format!("{command} --screen 800x600 {pictures}")), None);
            }
        }
        let watching = "gridling replay file.json --watch --png a.png".to_owned();
        assert_eq!(error_of(watching), Some(ErrorKind::ArgumentConflict));
    }
}
