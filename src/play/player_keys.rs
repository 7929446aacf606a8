//! The keys that the player has chosen, as `commands` and `actions` in `settings.json` store them.

use serde_json::{Value, json};

use crate::limits;
use crate::pack::{Command, Key, Rules};
use crate::source::{Diagnostic, Fields, Node};

/// Something that keys can be bound to, named so that it means the same in every game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    Command(Command),
    /// A player's action, such as `jump`, or `2:jump` for the second player.
    Action(String),
}

impl Control {
    /// The tables of `settings.json` that hold keys.
    pub const TABLES: [&str; 2] = ["commands", "actions"];

    /// The table of `settings.json` that holds this control's keys, and the name of their entry, such as `blast/bomb`.
    pub fn stored_at(&self, game: Option<&str>) -> (&'static str, String) {
        let (table, name) = match self {
            Control::Command(command) => (Control::TABLES[0], command.name()),
            Control::Action(name) => (Control::TABLES[1], name.as_str()),
        };
        (table, game.map_or_else(|| name.to_owned(), |game| format!("{game}/{name}")))
    }
}

/// What the player has chosen for one control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyChoice {
    /// These keys replace the game's own.
    Exactly(Vec<Key>),
    /// The game keeps its own keys apart from these changes. Games differ in their keys, so this suits all games.
    Changed { added: Vec<Key>, removed: Vec<Key> },
}

impl KeyChoice {
    fn read(fields: &Fields, node: &Node) -> Result<KeyChoice, Diagnostic> {
        if node.entries().is_err() {
            return Key::read_list(node).map(KeyChoice::Exactly);
        }
        Ok(fields.nested(node, |fields| KeyChoice::Changed {
            added: fields.or_default("add", Key::read_list),
            removed: fields.or_default("remove", Key::read_list),
        }))
    }

    pub fn to_json(&self) -> Value {
        let names = |keys: &[Key]| Value::from_iter(keys.iter().map(Key::name));
        match self {
            KeyChoice::Exactly(keys) => names(keys),
            KeyChoice::Changed { added, removed } => json!({ "add": names(added), "remove": names(removed) }),
        }
    }

    /// The keys that result for a control that has the `usual` keys in some game. Added keys come first.
    pub fn apply_to(&self, usual: &[Key]) -> Vec<Key> {
        match self {
            KeyChoice::Exactly(keys) => keys.clone(),
            KeyChoice::Changed { added, removed } => {
                let kept = usual.iter().filter(|key| !added.contains(key) && !removed.contains(key));
                added.iter().chain(kept).cloned().collect()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct KeyEntry {
    /// The ruleset to which the entry applies, along with those that extend it. `None` stands for all games.
    game: Option<String>,
    control: Control,
    choice: KeyChoice,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerKeys(Vec<KeyEntry>);

impl PlayerKeys {
    pub fn read(fields: &mut Fields) -> PlayerKeys {
        let mut entries = Vec::new();
        for table in Control::TABLES {
            entries.extend(fields.table(table, limits::MAX_TABLE_ENTRIES, |fields, entry, node| {
                let (game, name) = split_entry_name(entry);
                let control = if table == Control::TABLES[0] {
                    Control::Command(Command::named(name).map_err(|cause| node.key_span(entry).error(cause))?)
                } else {
                    Control::Action(name.to_owned())
                };
                Ok(KeyEntry { game: game.map(str::to_owned), control, choice: KeyChoice::read(fields, node)? })
            }));
        }
        PlayerKeys(entries)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys that are set for exactly this game, or with `None` for all games.
    pub fn get(&self, game: Option<&str>, control: &Control) -> Option<&KeyChoice> {
        let entry = self.0.iter().find(|entry| entry.game.as_deref() == game && entry.control == *control)?;
        Some(&entry.choice)
    }

    /// The keys that are set for a ruleset, or else for one that it extends. Those for all games do not count.
    pub fn of_game(&self, rules: &Rules, control: &Control) -> Option<&KeyChoice> {
        rules.lineage().rev().find_map(|ruleset| self.get(Some(ruleset), control))
    }

    /// The choice to store when the player edits a control's list of keys from `old` to `new`. For all games, only the
    /// difference is stored, because each game must keep the other keys that it has.
    pub fn choice_after_edit(
        &self,
        game: Option<&str>,
        control: &Control,
        old: &[Key],
        new: Vec<Key>,
    ) -> Option<KeyChoice> {
        let (mut added, mut removed) = match (game, self.get(game, control)) {
            (Some(_), _) | (_, Some(KeyChoice::Exactly(_))) => return Some(KeyChoice::Exactly(new)),
            (None, Some(KeyChoice::Changed { added, removed })) => (added.clone(), removed.clone()),
            (None, None) => (Vec::new(), Vec::new()),
        };
        // A change that undoes an earlier one cancels it.
        let record = |key: &Key, list: &mut Vec<Key>, opposite: &mut Vec<Key>| match opposite.contains(key) {
            true => opposite.retain(|other| other != key),
            false if list.contains(key) => {}
            false => list.push(key.clone()),
        };
        old.iter().filter(|key| !new.contains(key)).for_each(|key| record(key, &mut removed, &mut added));
        new.iter().filter(|key| !old.contains(key)).for_each(|key| record(key, &mut added, &mut removed));
        if added.is_empty() && removed.is_empty() { None } else { Some(KeyChoice::Changed { added, removed }) }
    }

    /// Whether `reset` would change anything.
    pub fn can_reset(&self, game: Option<&str>) -> bool {
        self.0.iter().any(|entry| game.is_none() || entry.game.as_deref() == game)
    }

    /// A copy without the entries for single games.
    pub fn for_all_games(&self) -> PlayerKeys {
        PlayerKeys(self.0.iter().filter(|entry| entry.game.is_none()).cloned().collect())
    }

    /// Sets a control's keys, or with `None` removes its entry.
    pub fn set(&mut self, game: Option<&str>, control: &Control, choice: Option<KeyChoice>) {
        self.0.retain(|entry| entry.game.as_deref() != game || entry.control != *control);
        self.0.extend(choice.map(|choice| KeyEntry {
            game: game.map(str::to_owned),
            control: control.clone(),
            choice,
        }));
    }

    /// Removes the entries of one game, or with `None` every entry.
    pub fn reset(&mut self, game: Option<&str>) {
        self.0.retain(|entry| game.is_some() && entry.game.as_deref() != game);
    }
}

/// Splits the name of an entry, such as `blast/bomb`, into its game and its control.
pub fn split_entry_name(entry: &str) -> (Option<&str>, &str) {
    entry.rsplit_once('/').map_or((None, entry), |(game, name)| (Some(game), name))
}
