//! The player's `settings.json`: sound, keys and the mods that are switched on.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::platform::{MODS_FOLDER, Store};
use crate::limits;
use crate::pack::{Command, FORMAT, Key, format_number};
use crate::source::{Diagnostic, Fields, Node, Report, UserFiles, decode_read};

const FILE: &str = "settings.json";

#[derive(Debug)]
pub struct Preferences {
    /// From 0 to 100.
    pub volume: i64,
    pub muted: bool,
    /// Folders in `mods/`, lowest first.
    pub mods: Vec<String>,
    pub command_keys: Vec<(Command, Vec<Key>)>,
    /// By `action`, `2:action`, or either after `ruleset/`.
    pub action_keys: Vec<(String, Vec<Key>)>,
}

impl Preferences {
    /// Faults are warnings, and what they touch takes its default.
    pub fn load(store: &dyn Store, warnings: &mut Report) -> Preferences {
        let mut report = Report::default();
        let node =
            report.add_if_err(read_file(store)).ok().flatten().unwrap_or_else(|| Node::from_argument(FILE, "{}"));
        let preferences = report.read(&node, Preferences::read);
        warnings.extend(report.into_warnings());
        preferences
    }

    fn read(fields: &mut Fields) -> Preferences {
        fields.get("format", format_number);
        Preferences {
            volume: fields.get("volume", |node| node.whole(0..=100)).unwrap_or(70),
            muted: fields.or_default("muted", Node::switch),
            mods: fields.or_default("mods", |node| node.list(Node::string)),
            command_keys: fields.table("commands", limits::TABLE_ENTRIES, Command::read_binding),
            action_keys: fields
                .table("actions", limits::TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), Key::read_list(node)?))),
        }
    }

    /// Of the mods that are switched on and still there.
    pub fn mod_folders(&self, store: &dyn Store, user_files: &dyn UserFiles) -> Vec<PathBuf> {
        let folders = self.mods.iter().map(|name| store.path_of(MODS_FOLDER).join(name));
        folders.filter(|folder| user_files.is_folder(folder)).collect()
    }

    pub fn store_sound(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        change(store, [("volume", self.volume.into()), ("muted", self.muted.into())]).map_err(not_remembered)
    }

    pub fn store_mods(&self, store: &dyn Store) -> Result<(), Diagnostic> {
        change(store, [("mods", self.mods.clone().into())]).map_err(not_remembered)
    }
}

fn read_file(store: &dyn Store) -> Result<Option<Node>, Diagnostic> {
    if !store.has(FILE) {
        return Ok(None);
    }
    let text = decode_read(store.read(FILE, limits::TEXT_FILE_BYTES), &store.path_of(FILE), "settings file")?;
    Node::from_json(&text).map(Some)
}

/// Changes only the given fields, so that the player's own edits and another window's survive.
fn change<const N: usize>(store: &dyn Store, changes: [(&str, Value); N]) -> Result<(), Diagnostic> {
    let mut fields = Map::from_iter([("format".to_owned(), FORMAT.into())]);
    if let Some(node) = read_file(store)? {
        node.get("format").map(format_number).transpose()?;
        let file = &node.span.file;
        fields.extend(
            serde_json::from_str::<Map<_, _>>(&file.text)
                .map_err(|_| file.span_at(1, 1).error("expected a JSON object"))?,
        );
    }
    fields.extend(changes.map(|(key, value)| (key.to_owned(), value)));
    store.write(FILE, &format!("{:#}\n", Value::Object(fields)))
}

fn not_remembered(error: Diagnostic) -> Diagnostic {
    error.note("the change is not remembered").into_warning()
}
