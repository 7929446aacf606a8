//! The options that the player chose for a game in the menu, as `settings.json` stores them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::load_options::LoadOptions;
use crate::limits;
use crate::pack::{Choices, MapChoice, PackFiles, Setting, play_command};
use crate::source::{Fields, Node};

/// The options that the player chose for one game in the menu.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct GameOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    /// The path of a map of the player's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<String>,
    /// The chosen settings, each with its value as it would follow `--set NAME=`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    set: BTreeMap<String, String>,
}

impl GameOptions {
    pub fn of(options: &LoadOptions) -> GameOptions {
        let choices = &options.choices;
        GameOptions {
            map: if let Some(MapChoice::Named(name)) = &choices.map { Some(name.clone()) } else { None },
            map_file: if let Some(MapChoice::Path(path)) = &choices.map { Some(path.clone()) } else { None },
            preset: choices.preset.clone(),
            bot: options.bot.clone(),
            set: choices.set.iter().map(|(name, node)| (name.clone(), node.span.file.text.clone())).collect(),
        }
    }

    pub fn read(fields: &mut Fields) -> GameOptions {
        let set = fields.table("set", limits::MAX_TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), node.string()?)));
        GameOptions {
            map: fields.get("map", Node::string),
            map_file: fields.get("map_file", Node::string),
            preset: fields.get("preset", Node::string),
            bot: fields.get("bot", Node::string),
            set: set.into_iter().collect(),
        }
    }

    /// The command line that plays the same game.
    pub fn command(&self, ruleset: &str, files: &PackFiles) -> String {
        let named = [("map", &self.map), ("map", &self.map_file), ("preset", &self.preset), ("bot", &self.bot)];
        let mut flags: Vec<_> = named.into_iter().filter_map(|(flag, name)| Some((flag, name.clone()?))).collect();
        flags.extend(self.set.iter().map(|(name, value)| ("set", format!("{name}={value}"))));
        play_command(ruleset, files, &flags)
    }

    /// Replaces the choices in `options` with these. The config and map files that a game was exported with stay.
    /// A map of the player's own whose file is gone is left out.
    pub fn apply_to(&self, options: &mut LoadOptions) {
        let exported_map = options.choices.map.take().filter(|map| matches!(map, MapChoice::Path(_)));
        let own_map = self.map_file.clone().filter(|path| options.platform.user_files.find(path.as_ref()).is_some());
        let is_own_map_gone = self.map_file.is_some() && own_map.is_none();
        let map = self.map.clone().map(MapChoice::Named).or(own_map.map(MapChoice::Path)).or(exported_map);
        let config = options.choices.config.take();
        options.choices = Choices { map, config, preset: self.preset.clone(), ..Choices::default() };
        for (name, value) in self.set.iter().filter(|(name, _)| !is_own_map_gone || *name != Setting::LEVEL) {
            options.choices.choose(name, value);
        }
        options.bot.clone_from(&self.bot);
    }
}
