//! The player's `settings.json`: sound, keys, the window, the mods that are switched on, and each game's options.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::game_options::GameOptions;
use crate::limits;
use crate::pack::{Command, FORMAT, Key, format_number};
use crate::play::store::{MODS_FOLDER, SETTINGS_FILE, Store};
use crate::source::{Diagnostic, Fields, Node, Report, UserFiles, decode_read};

#[derive(Debug)]
pub struct Preferences {
    /// From 0 to 100.
    pub volume: i64,
    /// Of the music beside the sounds, from 0 to 100.
    pub music_volume: i64,
    pub muted: bool,
    /// Whether effects may shake and flash.
    pub shake_and_flash: bool,
    /// Folders and zips in `mods/`, lowest first.
    pub mods: Vec<String>,
    pub command_keys: Vec<(Command, Vec<Key>)>,
    /// By `action`, `2:action`, or either after `ruleset/`.
    pub action_keys: Vec<(String, Vec<Key>)>,
    pub window: WindowChoice,
    /// By ruleset.
    pub options: BTreeMap<String, GameOptions>,
}

impl Preferences {
    /// Faults are warnings, and what they touch takes its default.
    pub fn load(store: &dyn Store, warnings: &mut Report) -> Preferences {
        let mut report = Report::default();
        let node = report
            .add_if_err(read_file(store))
            .ok()
            .flatten()
            .unwrap_or_else(|| Node::from_argument(SETTINGS_FILE, "{}"));
        let preferences = report.read(&node, Preferences::read);
        warnings.extend(report.into_warnings());
        preferences
    }

    fn read(fields: &mut Fields) -> Preferences {
        fields.get("format", format_number);
        let options = fields.table("options", limits::TABLE_ENTRIES, |fields, ruleset, node| {
            Ok((ruleset.to_owned(), fields.nested(node, GameOptions::read)))
        });
        Preferences {
            window: fields.section("window", WindowChoice::read),
            options: options.into_iter().collect(),
            volume: fields.get("volume", |node| node.whole(0..=100)).unwrap_or(70),
            music_volume: fields.get("music_volume", |node| node.whole(0..=100)).unwrap_or(70),
            muted: fields.or_default("muted", Node::switch),
            shake_and_flash: fields.get("shake_and_flash", Node::switch).unwrap_or(true),
            mods: fields.or_default("mods", |node| node.list(Node::string)),
            command_keys: fields.table("commands", limits::TABLE_ENTRIES, Command::read_binding),
            action_keys: fields
                .table("actions", limits::TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), Key::read_list(node)?))),
        }
    }

    /// Of the mods that are switched on and still there.
    pub fn mod_folders(&self, store: &dyn Store, user_files: &dyn UserFiles) -> Vec<PathBuf> {
        let folders = self.mods.iter().map(|name| store.path_of(MODS_FOLDER).join(name));
        folders.filter(|folder| user_files.find(folder).is_some()).collect()
    }

    pub fn store_sound(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        change(store, &[], [("volume", json!(self.volume)), ("muted", json!(self.muted))])
    }

    pub fn store_music_volume(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        change(store, &[], [("music_volume", json!(self.music_volume))])
    }

    pub fn store_mods(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        change(store, &[], [("mods", json!(self.mods))])
    }

    pub fn choose_options(&mut self, ruleset: &str, options: GameOptions, store: &dyn Store) -> Result<(), Diagnostic> {
        let stored = json!(options);
        self.options.insert(ruleset.to_owned(), options);
        change(store, &["options"], [(ruleset, stored)])
    }

    pub fn choose_shake_and_flash(&mut self, is_on: bool, store: &dyn Store) -> Result<(), Diagnostic> {
        self.shake_and_flash = is_on;
        change(store, &[], [("shake_and_flash", json!(is_on))])
    }

    pub fn choose_fullscreen(&mut self, is_on: bool, store: &dyn Store) -> Result<(), Diagnostic> {
        self.window.fullscreen = is_on;
        change(store, &["window"], [("fullscreen", json!(is_on))])
    }

    pub fn choose_maximised(&mut self, is_on: bool, store: &dyn Store) -> Result<(), Diagnostic> {
        self.window.maximised = is_on;
        change(store, &["window"], [("maximised", json!(is_on))])
    }

    /// For one ruleset that fixes its opening size, or else for all the others.
    pub fn choose_size(
        &mut self,
        ruleset: Option<&str>,
        size: WindowSize,
        store: &dyn Store,
    ) -> Result<(), Diagnostic> {
        let Some(ruleset) = ruleset else {
            self.window.size = Some(size);
            return change(store, &["window"], [("size", json!(size))]);
        };
        self.window.sizes.insert(ruleset.to_owned(), size);
        change(store, &["window", "sizes"], [(ruleset, json!(size))])
    }
}

fn read_file(store: &dyn Store) -> Result<Option<Node>, Diagnostic> {
    if !store.has(SETTINGS_FILE) {
        return Ok(None);
    }
    let text = decode_read(
        store.read(SETTINGS_FILE, limits::TEXT_FILE_BYTES),
        &store.path_of(SETTINGS_FILE),
        "settings file",
    )?;
    Node::from_json(&text).map(Some)
}

/// Changes only the given fields of the object at `path`, so that the player's own edits and another window's survive.
fn change<const N: usize>(store: &dyn Store, path: &[&str], changes: [(&str, Value); N]) -> Result<(), Diagnostic> {
    let _lock = store.lock();
    let mut all = read_fields(store).map_err(not_remembered)?;
    let mut fields = &mut all;
    for &key in path {
        let wrong_type =
            || not_remembered(Diagnostic::error(format!("`{key}` in {SETTINGS_FILE} is not a JSON object")));
        fields = fields.entry(key).or_insert(json!({})).as_object_mut().ok_or_else(wrong_type)?;
    }
    fields.extend(changes.map(|(key, value)| (key.to_owned(), value)));
    store.write(SETTINGS_FILE, &format!("{:#}\n", Value::Object(all))).map_err(not_remembered)
}

fn read_fields(store: &dyn Store) -> Result<Map<String, Value>, Diagnostic> {
    let mut fields = Map::from_iter([("format".to_owned(), FORMAT.into())]);
    if let Some(node) = read_file(store)? {
        node.get("format").map(format_number).transpose()?;
        let file = &node.span.file;
        fields.extend(
            serde_json::from_str::<Map<_, _>>(&file.text)
                .map_err(|_| file.span_at(1, 1).error("expected a JSON object"))?,
        );
    }
    Ok(fields)
}

fn not_remembered(error: Diagnostic) -> Diagnostic {
    error.note("the change is not remembered").into_warning()
}

const LONGEST_SIDE: i64 = 65_536;

/// Width and height in the desktop's own units, of which a dense display has fewer than pixels.
pub type WindowSize = [u32; 2];

#[derive(Debug, Default)]
pub struct WindowChoice {
    pub fullscreen: bool,
    pub maximised: bool,
    /// For the menu and most games.
    pub size: Option<WindowSize>,
    /// By ruleset, for those that fix their opening size.
    pub sizes: BTreeMap<String, WindowSize>,
}

impl WindowChoice {
    pub fn read(fields: &mut Fields) -> WindowChoice {
        let sizes = fields.table("sizes", limits::TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), size(node)?)));
        WindowChoice {
            fullscreen: fields.or_default("fullscreen", Node::switch),
            maximised: fields.or_default("maximised", Node::switch),
            size: fields.get("size", size),
            sizes: sizes.into_iter().collect(),
        }
    }
}

fn size(node: &Node) -> Result<WindowSize, Diagnostic> {
    let sides = node.list(|side| Ok(side.whole(1..=LONGEST_SIDE)? as u32))?;
    sides.try_into().map_err(|_| node.expected("a width and a height, such as [960, 720]"))
}
