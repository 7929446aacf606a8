//! The player's `settings.json`: sound, keys and the mods that are switched on.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::saves::make_room;
use super::{DataFolder, write_atomically};
use crate::limits;
use crate::pack::{Command, Diagnostic, Fields, Key, Node, Report, format_number, text};

#[derive(Debug)]
pub struct Preferences {
    path: PathBuf,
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
    pub fn load(data: &DataFolder, warnings: &mut Report) -> Preferences {
        let path = data.0.join("settings.json");
        let mut report = Report::default();
        let node =
            path.is_file().then(|| text::read_text(&path, "settings file").and_then(|text| Node::from_json(&text)));
        let node =
            node.and_then(|node| report.take(node).ok()).unwrap_or_else(|| Node::from_argument("settings.json", "{}"));
        let preferences = report.read(&node, |fields| Preferences::read(path, fields));
        warnings.extend(report.into_warnings());
        preferences
    }

    fn read(path: PathBuf, fields: &mut Fields) -> Preferences {
        fields.get("format", format_number);
        Preferences {
            path,
            volume: fields.get("volume", |node| node.whole(0..=100)).unwrap_or(70),
            muted: fields.or_default("muted", Node::switch),
            mods: fields.or_default("mods", |node| node.list(Node::string)),
            command_keys: fields.table("commands", limits::ENTRIES, Command::read_binding),
            action_keys: fields
                .table("actions", limits::ENTRIES, |_, name, node| Ok((name.to_owned(), Key::read_list(node)?))),
        }
    }

    pub fn mod_folders(&self, data: &DataFolder) -> Vec<PathBuf> {
        self.mods.iter().map(|name| data.mods_folder().join(name)).filter(|folder| folder.is_dir()).collect()
    }

    pub fn store_sound(&self) -> Result<(), Diagnostic> {
        self.store([("volume", self.volume.into()), ("muted", self.muted.into())])
    }

    pub fn store_mods(&self) -> Result<(), Diagnostic> {
        self.store([("mods", self.mods.clone().into())])
    }

    /// Changes only the given fields, so that the player's own edits and another window's survive.
    fn store<const N: usize>(&self, changes: [(&str, Value); N]) -> Result<(), Diagnostic> {
        let store = || {
            let mut fields = Map::from_iter([("format".to_owned(), crate::pack::FORMAT.into())]);
            if self.path.exists() {
                let source = text::read_text(&self.path, "settings file")?;
                Node::from_json(&source)?.get("format").map(format_number).transpose()?;
                fields.extend(
                    serde_json::from_str::<Map<_, _>>(&source.text)
                        .map_err(|_| source.span_at(1, 1).error("expected a JSON object"))?,
                );
            }
            fields.extend(changes.map(|(key, value)| (key.to_owned(), value)));
            make_room(&self.path)?;
            write_atomically(&self.path, format!("{:#}\n", Value::Object(fields)).as_bytes())
        };
        store().map_err(|error| error.note("the change is not remembered").into_warning())
    }
}
