//! Which key does what: the player's choices first, then the ruleset's, then the defaults.

use super::input::DeviceKey;
use crate::pack::{Command, Key, Rules};
use crate::play::Preferences;
use crate::world::{Button, Player};

/// Who chose a key. Where two choices share one, the earlier here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ChosenBy {
    Player,
    Ruleset,
    Default,
}

#[derive(Default)]
pub struct Bindings {
    buttons: Vec<(Key, Button)>,
    /// A key may stand here and among the buttons. It is then a command only while the game takes no keys.
    commands: Vec<(Key, Command)>,
    players: usize,
}

impl Bindings {
    /// With no rules, as in the menu, there are only commands.
    pub fn new(rules: Option<&Rules>, preferences: &Preferences) -> Bindings {
        let chosen = |table: &[(Command, Vec<Key>)], command| {
            table.iter().find(|(known, _)| *known == command).map(|(_, keys)| keys.clone())
        };
        let mut commands: Vec<(ChosenBy, Key, Command)> = Vec::new();
        for (command, ..) in Command::ALL {
            let own = chosen(&preferences.command_keys, command).map(|keys| (ChosenBy::Player, keys));
            let packs =
                || rules.and_then(|rules| chosen(&rules.command_keys, command)).map(|keys| (ChosenBy::Ruleset, keys));
            let (rank, keys) = own.or_else(packs).unwrap_or_else(|| (ChosenBy::Default, command.default_keys()));
            commands.extend(keys.into_iter().map(|key| (rank, key, command)));
        }
        commands.sort_by_key(|&(rank, ..)| rank);

        let mut buttons: Vec<(ChosenBy, Key, Button)> = Vec::new();
        if let Some(rules) = rules {
            let is_players_command =
                |key: &Key| commands.iter().any(|(rank, taken, _)| *rank == ChosenBy::Player && taken == key);
            for (id, action) in rules.actions.iter_enumerated() {
                for (player, keys) in (0..).zip(&action.keys) {
                    let button = Button { player: Player(player), action: id };
                    match rebound(preferences, rules, button) {
                        Some(own) => buttons.extend(own.iter().map(|key| (ChosenBy::Player, key.clone(), button))),
                        None => {
                            let free = keys.iter().filter(|key| !is_players_command(key));
                            buttons.extend(free.map(|key| (ChosenBy::Ruleset, key.clone(), button)));
                        }
                    }
                }
            }
        }
        buttons.sort_by_key(|&(rank, ..)| rank);
        Bindings {
            buttons: buttons.into_iter().map(|(_, key, button)| (key, button)).collect(),
            commands: commands.into_iter().map(|(_, key, command)| (key, command)).collect(),
            players: rules.map_or(0, |rules| rules.players),
        }
    }

    /// The second pad plays for the second player, with the first player's buttons unless it has its own.
    pub fn button(&self, pressed: &DeviceKey) -> Option<Button> {
        let mut bound = self.buttons.iter().filter(|(key, _)| *key == pressed.key).map(|&(_, button)| button);
        let Some(player) = pressed.pad.map(|pad| Player(if pad < self.players { pad as u8 } else { 0 })) else {
            return bound.next();
        };
        let own = bound.clone().find(|button| button.player == player);
        own.or(bound.find(|button| button.player == Player(0)).map(|button| Button { player, ..button }))
    }

    pub fn command(&self, key: &Key) -> Option<Command> {
        self.commands.iter().find(|(known, _)| known == key).map(|&(_, command)| command)
    }

    /// The keys that really work, for hints. Pad buttons show only in builds that have them.
    pub fn keys_of_button(&self, button: Button) -> Vec<&Key> {
        let works = |key: &Key| {
            let pad = if key.is_pad() { Some(button.player.index()) } else { None };
            self.button(&DeviceKey { key: key.clone(), pad }) == Some(button)
        };
        self.buttons
            .iter()
            .filter(|(key, bound)| *bound == button && is_shown(key) && works(key))
            .map(|(key, _)| key)
            .collect()
    }

    pub fn keys_of_command(&self, command: Command) -> Vec<&Key> {
        let is_free = |key: &Key| command == Command::Confirm || self.buttons.iter().all(|(taken, _)| taken != key);
        let keys = self.commands.iter().filter(|(key, bound)| *bound == command && self.command(key) == Some(command));
        keys.map(|(key, _)| key).filter(|key| is_shown(key) && is_free(key)).collect()
    }
}

fn is_shown(key: &Key) -> bool {
    cfg!(feature = "gamepad") || !key.is_pad()
}

/// The player's own keys for a button, for this ruleset or else for all.
fn rebound<'a>(preferences: &'a Preferences, rules: &Rules, button: Button) -> Option<&'a Vec<Key>> {
    let name = rules.button_name(button);
    let scoped = rules.lineage().rev().map(|ruleset| format!("{ruleset}/{name}")).chain([name.clone()]);
    scoped
        .into_iter()
        .find_map(|name| preferences.action_keys.iter().find(|(known, _)| *known == name).map(|(_, keys)| keys))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Report;
    use crate::testing::{Scratch, load};

    fn bindings(ruleset: &str, settings: &str) -> (Bindings, impl Fn(&str, u8) -> Option<Button>) {
        let scratch = Scratch::with(&[("settings.json", settings)]);
        let compiled = load(ruleset);
        let mut warnings = Report::default();
        let bindings = Bindings::new(Some(&compiled.setup.rules), &Preferences::load(&*scratch.store(), &mut warnings));
        assert_eq!(warnings.to_string(), "");
        (bindings, move |name: &str, player| {
            Some(Button { player: Player(player), action: compiled.setup.rules.action(name).unwrap() })
        })
    }

    fn key(name: &str, pad: Option<usize>) -> DeviceKey {
        DeviceKey { key: Key::named(name).unwrap(), pad }
    }

    #[test]
    fn the_players_keys_replace_the_rulesets() {
        let settings = r#"{"actions": {"left": "J", "waka/up": "I", "blast/down": "K"}, "commands": {"pause": "D"}}"#;
        let (bindings, button) = bindings("waka-plus", settings);
        assert_eq!(bindings.button(&key("j", None)), button("left", 0));
        assert_eq!(bindings.button(&key("I", None)), button("up", 0));
        for unbound in ["Left", "K", "D"] {
            assert_eq!(bindings.button(&key(unbound, None)), None, "{unbound}");
        }
        let first_keys = [Command::Pause, Command::Debug].map(|command| bindings.keys_of_command(command)[0].name());
        assert_eq!(first_keys, ["D", "Space"]);
    }

    #[test]
    fn each_pad_plays_for_its_own_player() {
        let (two_players, button) = bindings("blast", "{}");
        assert_eq!(two_players.button(&key("PadLeft", Some(0))), button("left", 0));
        assert_eq!(two_players.button(&key("PadLeft", Some(1))), button("left", 1));
        let (one_player, button) = bindings("waka", "{}");
        assert_eq!(one_player.button(&key("PadUp", Some(1))), button("up", 0));
        assert_eq!(one_player.command(&key("PadStart", Some(0)).key), Some(Command::Pause));
    }
}
