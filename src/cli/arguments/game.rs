//! The options that say which game a command is about.

use std::path::PathBuf;

use clap::Args;

use super::values::{key_value, whole_number};
use crate::pack::{Choices, MapChoice};
use crate::play::LoadOptions;
use crate::script::Profile;
use crate::source::Node;
use crate::storage::native_platform;

#[derive(Debug, Args)]
pub struct ModArgs {
    /// Lay a folder or zip over the bundled files; repeatable, and the last one wins
    #[arg(long = "mod", value_name = "PATH")]
    pub folders: Vec<PathBuf>,
}

impl ModArgs {
    pub fn load_options(&self, ruleset: &str) -> LoadOptions {
        LoadOptions { mods: self.folders.clone(), ..LoadOptions::new(native_platform(), ruleset) }
    }
}

#[derive(Debug, Args)]
pub struct GameArgs {
    /// A ruleset's name, or the path of its file
    pub ruleset: String,
    /// Settings from one of the ruleset's presets
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Settings from a JSON object
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// A map file, or the name of one of the ruleset's maps
    #[arg(long, value_name = "FILE")]
    pub map: Option<String>,
    /// One setting, repeatable; the value is read as JSON, else as text
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    pub set: Vec<(String, String)>,
    /// Start a lasting variable from this value, and store none of them; repeatable, and read as for --set
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_value)]
    pub lasting: Vec<(String, String)>,
    /// The random seed [default: 0, or a new one for `play`]
    #[arg(long, value_name = "N", value_parser = whole_number)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub mods: ModArgs,
    /// Run the script for every decision, instead of reusing an earlier decision that read the same values
    #[arg(long)]
    pub no_reuse: bool,
    /// Run every script in Rhai's interpreter, instead of compiling it
    #[arg(long)]
    pub interpret: bool,
    /// At the end, print each script function's calls, time and percentage reused on standard error
    #[arg(long)]
    pub profile: bool,
    #[arg(skip)]
    pub profile_data: Profile,
}

impl GameArgs {
    pub fn load_options(&self, bot: Option<&str>) -> LoadOptions {
        let (preset, config, map) = (self.preset.clone(), self.config.clone(), self.map.clone().map(MapChoice::Path));
        let mut choices = Choices { preset, config, map, ..Choices::default() };
        for (key, value) in &self.set {
            choices.choose(key, value);
        }
        for (name, value) in &self.lasting {
            choices.lasting.push((name.clone(), Node::from_argument(&format!("--lasting {name}"), value)));
        }
        LoadOptions {
            choices,
            bot: bot.map(str::to_owned),
            no_reuse: self.no_reuse,
            interpret: self.interpret,
            profile: if self.profile { Some(self.profile_data.clone()) } else { None },
            ..self.mods.load_options(&self.ruleset)
        }
    }
}
