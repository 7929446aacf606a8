//! The player's `settings.json`: sound, keys, the window, the mods that are switched on, and each game's options.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::initials::Initials;
use super::load::GameOptions;
use super::player_keys::{Control, KeyChoice, PlayerKeys, split_entry_name};
use super::store::{MODS_FOLDER, SETTINGS_FILE, Store};
use crate::limits;
use crate::pack::{FORMAT, read_format};
use crate::source::{Diagnostic, Fields, Node, Report, UserFiles, decode_read_result};

const MAX_WINDOW_SIDE: i64 = 65_536;

#[derive(Debug)]
pub struct Preferences {
    /// The overall volume, from 0 to 100.
    pub volume: i64,
    /// The volume of the music relative to the sounds, from 0 to 100.
    pub music_volume: i64,
    pub muted: bool,
    /// Whether effects may shake and flash.
    pub shake_and_flash: bool,
    /// The size of the interface as a percentage, from 100 to 200.
    pub interface_scale: i64,
    /// The initials with which the player last signed a score.
    pub initials: Initials,
    /// The folders and zips in `mods/` that are switched on, lowest layer first.
    pub mods: Vec<String>,
    pub keys: PlayerKeys,
    pub window: WindowPreferences,
    /// The options chosen in the menu, by ruleset.
    pub options: BTreeMap<String, GameOptions>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Report::default().read_fields(&Node::from_argument(SETTINGS_FILE, "{}"), Preferences::read)
    }
}

impl Preferences {
    /// Reads `settings.json`. An error becomes a warning, and the setting that it concerns takes its default.
    pub fn load(store: &dyn Store, warnings: &mut Report) -> Preferences {
        let mut report = Report::default();
        let node = report.add_if_err(read_file(store)).ok().flatten();
        let node = node.unwrap_or_else(|| Node::from_argument(SETTINGS_FILE, "{}"));
        let preferences = report.read_fields(&node, Preferences::read);
        warnings.extend(report.into_warnings());
        preferences
    }

    fn read(fields: &mut Fields) -> Preferences {
        fields.get("format", read_format);
        let options = fields.table("options", limits::MAX_TABLE_ENTRIES, |fields, ruleset, node| {
            Ok((ruleset.to_owned(), fields.nested(node, GameOptions::read)))
        });
        Preferences {
            window: fields.section("window", WindowPreferences::read),
            options: options.into_iter().collect(),
            volume: fields.get("volume", |node| node.integer(0..=100)).unwrap_or(70),
            music_volume: fields.get("music_volume", |node| node.integer(0..=100)).unwrap_or(70),
            muted: fields.or_default("muted", Node::boolean),
            shake_and_flash: fields.get("shake_and_flash", Node::boolean).unwrap_or(true),
            interface_scale: fields.get("interface_scale", |node| node.integer(100..=200)).unwrap_or(100),
            initials: fields.or_default("initials", Node::string).into(),
            mods: fields.or_default("mods", |node| node.list(Node::string)),
            keys: PlayerKeys::read(fields),
        }
    }

    /// The paths of the mods that are switched on and still exist.
    pub fn mod_folders(&self, store: &dyn Store, user_files: &dyn UserFiles) -> Vec<PathBuf> {
        let folders = self.mods.iter().map(|name| store.path_of(MODS_FOLDER).join(name));
        folders.filter(|folder| user_files.find(folder).is_some()).collect()
    }

    pub fn store_sound(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        update(store, &[], [("volume", json!(self.volume)), ("muted", json!(self.muted))])
    }

    pub fn store_music_volume(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        update(store, &[], [("music_volume", json!(self.music_volume))])
    }

    pub fn store_mods(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        update(store, &[], [("mods", json!(self.mods))])
    }

    pub fn set_options(&mut self, ruleset: &str, options: GameOptions, store: &dyn Store) -> Result<(), Diagnostic> {
        let stored = json!(options);
        self.options.insert(ruleset.to_owned(), options);
        update(store, &["options"], [(ruleset, stored)])
    }

    /// Sets a control's keys in one game, or with `None` in all. Without a `choice`, the control is reset.
    pub fn set_keys(
        &mut self,
        game: Option<&str>,
        control: &Control,
        choice: Option<KeyChoice>,
        store: &dyn Store,
    ) -> Result<(), Diagnostic> {
        let (table, entry) = control.stored_at(game);
        let stored = choice.as_ref().map(KeyChoice::to_json);
        self.keys.set(game, control, choice);
        match stored {
            Some(stored) => update(store, &[table], [(&entry, stored)]),
            None => edit(store, &[table], |fields| _ = fields.shift_remove(&entry)),
        }
    }

    /// Removes the player's keys for one game, or with `None` all of the player's keys.
    pub fn reset_keys(&mut self, game: Option<&str>, store: &dyn Store) -> Result<(), Diagnostic> {
        self.keys.reset(game);
        edit(store, &[], |fields| {
            for table in Control::TABLES {
                match fields.get_mut(table).and_then(Value::as_object_mut) {
                    Some(entries) if game.is_some() => entries.retain(|entry, _| split_entry_name(entry).0 != game),
                    _ => _ = fields.shift_remove(table),
                }
            }
        })
    }

    pub fn set_shake_and_flash(&mut self, is_on: bool, store: &dyn Store) -> Result<(), Diagnostic> {
        self.shake_and_flash = is_on;
        update(store, &[], [("shake_and_flash", json!(is_on))])
    }

    pub fn set_interface_scale(&mut self, percent: i64, store: &dyn Store) -> Result<(), Diagnostic> {
        self.interface_scale = percent;
        update(store, &[], [("interface_scale", json!(percent))])
    }

    pub fn set_initials(&mut self, initials: Initials, store: &dyn Store) -> Result<(), Diagnostic> {
        self.initials = initials;
        update(store, &[], [("initials", json!(self.initials))])
    }

    pub fn set_fullscreen(&mut self, is_on: bool, store: &dyn Store) -> Result<(), Diagnostic> {
        self.window.fullscreen = is_on;
        update(store, &["window"], [("fullscreen", json!(is_on))])
    }

    pub fn set_maximised(&mut self, is_on: bool, store: &dyn Store) -> Result<(), Diagnostic> {
        self.window.maximised = is_on;
        update(store, &["window"], [("maximised", json!(is_on))])
    }

    /// Stores the window's size for one ruleset that fixes its opening size, or with `None` for all the others.
    pub fn set_window_size(
        &mut self,
        ruleset: Option<&str>,
        size: WindowSize,
        store: &dyn Store,
    ) -> Result<(), Diagnostic> {
        let Some(ruleset) = ruleset else {
            self.window.size = Some(size);
            return update(store, &["window"], [("size", json!(size))]);
        };
        self.window.sizes.insert(ruleset.to_owned(), size);
        update(store, &["window", "sizes"], [(ruleset, json!(size))])
    }
}

fn read_file(store: &dyn Store) -> Result<Option<Node>, Diagnostic> {
    if !store.has(SETTINGS_FILE) {
        return Ok(None);
    }
    let bytes = store.read(SETTINGS_FILE, limits::MAX_TEXT_FILE_BYTES);
    let text = decode_read_result(bytes, &store.path_of(SETTINGS_FILE), "settings file")?;
    Node::from_json(&text).map(Some)
}

/// Changes only the given fields of the object at `path`, so that the player's own edits and another window's survive.
fn update<const N: usize>(store: &dyn Store, path: &[&str], changes: [(&str, Value); N]) -> Result<(), Diagnostic> {
    edit(store, path, |fields| fields.extend(changes.map(|(key, value)| (key.to_owned(), value))))
}

/// Reads the file, has `change` edit the object at `path`, and writes the file back.
fn edit(store: &dyn Store, path: &[&str], change: impl FnOnce(&mut Map<String, Value>)) -> Result<(), Diagnostic> {
    let _lock = store.lock();
    let mut all = read_settings_fields(store).map_err(not_saved)?;
    let mut fields = &mut all;
    for &key in path {
        let wrong_type = || Diagnostic::error(format!("`{key}` in {SETTINGS_FILE} is not a JSON object"));
        fields = fields.entry(key).or_insert(json!({})).as_object_mut().ok_or_else(wrong_type).map_err(not_saved)?;
    }
    change(fields);
    store.write(SETTINGS_FILE, &format!("{:#}\n", Value::Object(all))).map_err(not_saved)
}

fn read_settings_fields(store: &dyn Store) -> Result<Map<String, Value>, Diagnostic> {
    let mut fields = Map::from_iter([("format".to_owned(), FORMAT.into())]);
    if let Some(node) = read_file(store)? {
        node.get("format").map(read_format).transpose()?;
        let file = &node.span.file;
        let stored = serde_json::from_str::<Map<_, _>>(&file.text);
        fields.extend(stored.map_err(|_| file.span_at(1, 1).error("expected a JSON object"))?);
    }
    Ok(fields)
}

fn not_saved(error: Diagnostic) -> Diagnostic {
    error.note("the change was not saved").into_warning()
}

/// A window's width and height in logical pixels, of which a dense display has fewer than real pixels.
pub type WindowSize = [u32; 2];

/// The size and mode in which the player left the window.
#[derive(Debug, Default)]
pub struct WindowPreferences {
    pub fullscreen: bool,
    pub maximised: bool,
    /// The size for the menu and most games.
    pub size: Option<WindowSize>,
    /// The size for each ruleset that fixes its opening size.
    pub sizes: BTreeMap<String, WindowSize>,
}

impl WindowPreferences {
    fn read(fields: &mut Fields) -> WindowPreferences {
        let read_entry = |_: &Fields, name: &str, node: &Node| Ok((name.to_owned(), read_size(node)?));
        WindowPreferences {
            sizes: fields.table("sizes", limits::MAX_TABLE_ENTRIES, read_entry).into_iter().collect(),
            fullscreen: fields.or_default("fullscreen", Node::boolean),
            maximised: fields.or_default("maximised", Node::boolean),
            size: fields.get("size", read_size),
        }
    }
}

fn read_size(node: &Node) -> Result<WindowSize, Diagnostic> {
    let sides = node.list(|side| Ok(side.integer(1..=MAX_WINDOW_SIDE)? as u32))?;
    sides.try_into().map_err(|_| node.expected("a width and a height, such as [960, 720]"))
}
