//! The options that say which game a command is about.

use std::path::PathBuf;

use clap::Args;

use super::numbers::whole_number;
use crate::pack::{Choices, MapChoice};
use crate::play::LoadOptions;
use crate::script::Profile;
use crate::storage::this_machine;

#[derive(Debug, Args)]
pub struct Mods {
    /// Lay a folder or zip over the bundled files; repeatable, and the last one wins
    #[arg(long = "mod", value_name = "PATH")]
    pub folders: Vec<PathBuf>,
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
    /// The random seed [default: 0, or a new one for `play`]
    #[arg(long, value_name = "N", value_parser = whole_number)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub mods: Mods,
    /// Run the script for every decision, instead of reusing those that read the same
    #[arg(long)]
    pub no_reuse: bool,
    /// Run every script in Rhai's interpreter, instead of compiling it
    #[arg(long)]
    pub interpret: bool,
    /// At the end, list each script function's calls, time and share reused on standard error
    #[arg(long)]
    pub profile: bool,
    #[arg(skip)]
    pub measured: Profile,
}

impl GameArgs {
    pub fn load_options(&self, bot: Option<&str>) -> LoadOptions {
        let map = self.map.clone().map(MapChoice::Path);
        let mut choices = Choices {
            preset: self.preset.clone(),
            config: self.config.clone(),
            map,
            set: Vec::new(),
            ..Choices::default()
        };
        for (key, value) in &self.set {
            choices.choose(key, value);
        }
        let ruleset = self.ruleset.clone();
        let mods = self.mods.folders.clone();
        LoadOptions {
            platform: this_machine(),
            ruleset,
            mods,
            choices,
            bot: bot.map(str::to_owned),
            no_reuse: self.no_reuse,
            interpret: self.interpret,
            profile: self.profile.then(|| self.measured.clone()),
        }
    }
}

pub fn key_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}
