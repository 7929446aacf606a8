//! Which key does what: the player's choices first, then the ruleset's, then the defaults.

use super::Stroke;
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
        for (rules, action) in
            rules.iter().flat_map(|rules| (0..rules.actions.len()).map(move |action| (rules, action)))
        {
            for (player, keys) in (0..).zip(&rules.actions[action].keys) {
                let own = rebound(preferences, rules, Button { player: Player(player), action });
                let is_free = |key: &&Key| {
                    own.is_some() || !commands.iter().any(|(rank, taken, _)| *rank == ChosenBy::Player && taken == *key)
                };
                let (rank, keys) = own.map_or((ChosenBy::Ruleset, keys), |own| (ChosenBy::Player, own));
                let keys = keys.iter().filter(is_free);
                buttons.extend(keys.map(|key| (rank, key.clone(), Button { player: Player(player), action })));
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
    pub fn button(&self, stroke: &Stroke) -> Option<Button> {
        let mut bound = self.buttons.iter().filter(|(key, _)| *key == stroke.key).map(|&(_, button)| button);
        let Some(player) = stroke.pad.map(|pad| Player(if pad < self.players { pad as u8 } else { 0 })) else {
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
            self.button(&Stroke { key: key.clone(), pad: key.is_pad().then_some(button.player.0.into()) })
                == Some(button)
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

    /// Such as "P pause  Esc menu", leaving out commands that have no key.
    pub fn hints(&self, hints: &[(Command, &str)]) -> String {
        let hint =
            |(command, words): &(Command, &str)| Some(format!("{} {words}", self.keys_of_command(*command).first()?));
        hints.iter().filter_map(hint).collect::<Vec<_>>().join("  ")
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
    use crate::testing::{Scratch, load};

    fn bindings(ruleset: &str, settings: &str) -> (Bindings, impl Fn(&str, u8) -> Option<Button>) {
        let (scratch, runtime) = (Scratch::with(&[("settings.json", settings)]), load(ruleset));
        let mut warnings = crate::pack::Report::default();
        let bindings = Bindings::new(Some(&runtime.setup.rules), &Preferences::load(&scratch.data(), &mut warnings));
        assert_eq!(warnings.to_string(), "");
        (bindings, move |name: &str, player| {
            Some(Button { player: Player(player), action: runtime.setup.rules.action(name).unwrap() })
        })
    }

    fn stroke(name: &str, pad: Option<usize>) -> Stroke {
        Stroke { key: Key::named(name).unwrap(), pad }
    }

    #[test]
    fn the_players_keys_replace_the_rulesets() {
        let settings = r#"{"actions": {"left": "J", "waka/up": "I", "blast/down": "K"}, "commands": {"pause": "D"}}"#;
        let (bindings, button) = bindings("waka-plus", settings);
        assert_eq!(bindings.button(&stroke("j", None)), button("left", 0));
        assert_eq!(bindings.button(&stroke("I", None)), button("up", 0));
        for unbound in ["Left", "K", "D"] {
            assert_eq!(bindings.button(&stroke(unbound, None)), None, "{unbound}");
        }
        assert_eq!(bindings.hints(&[(Command::Pause, "pause"), (Command::Debug, "debug")]), "D pause  Space debug");
    }

    #[test]
    fn each_pad_plays_for_its_own_player() {
        let (two_players, button) = bindings("blast", "{}");
        assert_eq!(two_players.button(&stroke("PadLeft", Some(0))), button("left", 0));
        assert_eq!(two_players.button(&stroke("PadLeft", Some(1))), button("left", 1));
        let (one_player, button) = bindings("waka", "{}");
        assert_eq!(one_player.button(&stroke("PadUp", Some(1))), button("up", 0));
        assert_eq!(one_player.command(&stroke("PadStart", Some(0)).key), Some(Command::Pause));
    }
}
