//! The keys that the player has chosen, as `commands` and `actions` in `settings.json` store them.

use crate::limits;
use crate::pack::{Command, Key, Rules};
use crate::source::Fields;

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

#[derive(Clone, Debug, PartialEq, Eq)]
struct KeyEntry {
    /// The ruleset to which the entry applies, along with those that extend it. `None` stands for all games.
    game: Option<String>,
    control: Control,
    keys: Vec<Key>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerKeys(Vec<KeyEntry>);

impl PlayerKeys {
    pub fn read(fields: &mut Fields) -> PlayerKeys {
        let mut entries = Vec::new();
        for table in Control::TABLES {
            entries.extend(fields.table(table, limits::MAX_TABLE_ENTRIES, |_, entry, node| {
                let (game, name) = split_entry_name(entry);
                let control = if table == Control::TABLES[0] {
                    Control::Command(Command::named(name).map_err(|cause| node.key_span(entry).error(cause))?)
                } else {
                    Control::Action(name.to_owned())
                };
                Ok(KeyEntry { game: game.map(str::to_owned), control, keys: Key::read_list(node)? })
            }));
        }
        PlayerKeys(entries)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys that are set for exactly this game, or with `None` for all games.
    pub fn get(&self, game: Option<&str>, control: &Control) -> Option<&[Key]> {
        let entry = self.0.iter().find(|entry| entry.game.as_deref() == game && entry.control == *control)?;
        Some(&entry.keys)
    }

    /// The keys that are set for a ruleset, or else for one that it extends. Those for all games do not count.
    pub fn of_game(&self, rules: &Rules, control: &Control) -> Option<&[Key]> {
        rules.lineage().rev().find_map(|ruleset| self.get(Some(ruleset), control))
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
    pub fn set(&mut self, game: Option<&str>, control: &Control, keys: Option<Vec<Key>>) {
        self.0.retain(|entry| entry.game.as_deref() != game || entry.control != *control);
        self.0.extend(keys.map(|keys| KeyEntry { game: game.map(str::to_owned), control: control.clone(), keys }));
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
