//! Which key does what: the player's choices first, then the ruleset's, then the defaults.

use super::event::DeviceKey;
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
    buttons: Vec<(ChosenBy, Key, Button)>,
    /// A key may stand here and among the buttons. It is then a command only while the game takes no keys.
    commands: Vec<(ChosenBy, Key, Command)>,
    players: usize,
    /// The keys that have been pressed, which is the only way to learn the player's layout.
    seen: Vec<DeviceKey>,
}

impl Bindings {
    /// With no rules, as in the menu, there are only commands.
    pub fn new(rules: Option<&Rules>, preferences: &Preferences) -> Bindings {
        let chosen = |table: &[(Command, Vec<Key>)], command| {
            table.iter().find(|(known, _)| *known == command).map(|(_, keys)| keys.clone())
        };
        let mut commands: Vec<(ChosenBy, Key, Command)> = Vec::new();
        for (command, ..) in Command::offered(rules.map(Rules::features).unwrap_or_default()) {
            let own = chosen(&preferences.command_keys, command).map(|keys| (ChosenBy::Player, keys));
            let packs =
                || rules.and_then(|rules| chosen(&rules.command_keys, command)).map(|keys| (ChosenBy::Ruleset, keys));
            let (rank, keys) = own.or_else(packs).unwrap_or_else(|| (ChosenBy::Default, command.default_keys()));
            commands.extend(keys.into_iter().map(|key| (rank, key, command)));
        }
        commands.sort_by_key(|&(rank, ..)| rank);

        let mut buttons: Vec<(ChosenBy, Key, Button)> = Vec::new();
        if let Some(rules) = rules {
            for (id, action) in rules.actions.iter_enumerated() {
                for (player, keys) in (0..).zip(&action.keys) {
                    let button = Button { player: Player(player), action: id };
                    let own = rebound(preferences, rules, button);
                    let (rank, keys) = own.map_or((ChosenBy::Ruleset, keys), |own| (ChosenBy::Player, own));
                    buttons.extend(keys.iter().map(|key| (rank, key.clone(), button)));
                    let is_free =
                        |key: &Key| commands.iter().all(|(by, taken, _)| *by == ChosenBy::Default || taken != key);
                    buttons.extend(missing_stand_ins(keys).filter(is_free).map(|key| (ChosenBy::Default, key, button)));
                }
            }
        }
        buttons.sort_by_key(|&(rank, ..)| rank);
        Bindings { buttons, commands, players: rules.map_or(0, |rules| rules.players), seen: Vec::new() }
    }

    /// The second pad plays for the second player, with the first player's buttons unless it has its own.
    pub fn button(&self, pressed: &DeviceKey) -> Option<Button> {
        let is_players_command = self.commands.iter().any(|(by, key, _)| *by == ChosenBy::Player && pressed.is(key));
        let in_force = self.buttons.iter().filter(|(by, ..)| *by == ChosenBy::Player || !is_players_command);
        let mut matches: Vec<_> = in_force.filter(|(_, key, _)| pressed.is(key)).collect();
        // Where another layout has moved a letter onto a bound place, the letter wins: a mod chose it as a free key.
        if pressed.place != pressed.key.place_on_us_keyboard() {
            matches.sort_by_key(|(by, key, _)| (*by, !key.is_keypad(), key.is_place()));
            if self.commands.iter().any(|(by, key, _)| *by == ChosenBy::Ruleset && *key == pressed.key) {
                matches.retain(|(by, key, _)| *by == ChosenBy::Player || !key.is_place());
            }
        }
        let mut bound = matches.iter().map(|&&(.., button)| button);
        let Some(player) = pressed.pad.map(|pad| Player(if pad < self.players { pad as u8 } else { 0 })) else {
            return bound.next();
        };
        let own = bound.clone().find(|button| button.player == player);
        own.or(bound.find(|button| button.player == Player(0)).map(|button| Button { player, ..button }))
    }

    pub fn command(&self, pressed: &DeviceKey) -> Option<Command> {
        self.commands.iter().find(|(_, key, _)| pressed.is(key)).map(|&(.., command)| command)
    }

    /// Whether Ctrl is one of the game's own keys, so that others may well be pressed with it.
    pub fn plays_with_control(&self) -> bool {
        self.buttons.iter().any(|(_, key, _)| key.name() == "Control")
    }

    /// Lets hints name a place by the letter that this keyboard has there.
    pub fn learn_layout(&mut self, pressed: &DeviceKey) {
        if pressed.place.as_ref().is_some_and(Key::is_place) {
            self.seen.retain(|seen| seen.place != pressed.place && seen.key != pressed.key);
            self.seen.push(pressed.clone());
        }
    }

    /// The keys that really work, by their letters, for hints. Pad buttons show only in builds that have them.
    pub fn keys_of_button(&self, button: Button) -> Vec<Key> {
        self.presses_of_button(button).map(|press| press.key).collect()
    }

    pub fn keys_of_command(&self, command: Command) -> Vec<Key> {
        self.presses_of_command(command).map(|press| press.key).collect()
    }

    pub fn presses_of_button(&self, button: Button) -> impl Iterator<Item = DeviceKey> {
        let bound = self.buttons.iter().filter(move |(_, key, bound)| *bound == button && is_shown(key));
        let presses = bound.map(move |(_, key, _)| self.press_of(key, button.player));
        presses.filter(move |press| self.button(press) == Some(button))
    }

    pub fn presses_of_command(&self, command: Command) -> impl Iterator<Item = DeviceKey> {
        let is_free = move |press: &DeviceKey| command == Command::Confirm || self.button(press).is_none();
        let bound = self.commands.iter().filter(move |(_, key, bound)| *bound == command && is_shown(key));
        let presses = bound.map(|(_, key, _)| self.press_of(key, Player(0)));
        presses.filter(move |press| self.command(press) == Some(command) && is_free(press))
    }

    /// What pressing it would send: as it did before, or else as on a US keyboard.
    fn press_of(&self, key: &Key, player: Player) -> DeviceKey {
        if key.is_pad() {
            return DeviceKey::of_pad(key.clone(), player.index());
        }
        self.seen.iter().find(|seen| seen.is(key)).cloned().unwrap_or_else(|| DeviceKey::on_us_keyboard(key))
    }
}

/// An action with a button of the mouse also gets a key and a pad's button, unless it has its own.
fn missing_stand_ins(keys: &[Key]) -> impl Iterator<Item = Key> {
    let has_its_like = |stand_in: &Key| keys.iter().any(|key| !key.is_mouse() && key.is_pad() == stand_in.is_pad());
    keys.iter().flat_map(Key::stand_ins).filter(move |stand_in| !has_its_like(stand_in))
}

fn is_shown(key: &Key) -> bool {
    (cfg!(any(feature = "gamepad", target_family = "wasm")) || !key.is_pad()) && !key.is_back_button()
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
    use crate::testing::{Scratch, load, load_load_options};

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
        DeviceKey { pad, ..DeviceKey::on_us_keyboard(&Key::named(name).unwrap()) }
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
        let first_keys =
            [Command::Pause, Command::Debug].map(|command| bindings.keys_of_command(command)[0].to_string());
        assert_eq!(first_keys, ["D", "Space"]);
    }

    #[test]
    fn a_place_works_whatever_its_letter_and_hints_learn_that_letter() {
        let (mut bindings, button) = bindings("sokoban", "{}");
        let up = button("up", 0).unwrap();
        let hints = |bindings: &Bindings| {
            (
                Key::join(&bindings.keys_of_button(up)[..2], " "),
                bindings.keys_of_command(Command::Rewind)[0].to_string(),
            )
        };
        assert_eq!(hints(&bindings), ("Up W".to_owned(), "Z".to_owned()));
        let french_z = DeviceKey { key: Key::named("Z").unwrap(), ..key("KeyW", None) };
        assert_eq!(bindings.button(&french_z), Some(up));
        bindings.learn_layout(&french_z);
        assert_eq!(hints(&bindings), ("Up Z".to_owned(), "Backspace".to_owned()));
    }

    #[test]
    fn a_place_hides_neither_a_mods_command_nor_the_only_key_that_restarts() {
        let scratch = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(keys: (pause: "Q"))"#)]);
        let rules = load_load_options(&scratch.load_options("sokoban")).setup.rules.clone();
        let mut bindings = Bindings::new(Some(&rules), &Preferences::load(&*scratch.store(), &mut Report::default()));
        let french_q = DeviceKey { key: Key::named("Q").unwrap(), ..key("KeyA", None) };
        assert_eq!((bindings.button(&french_q), bindings.command(&french_q)), (None, Some(Command::Pause)));
        let colemak_r = DeviceKey { key: Key::named("R").unwrap(), ..key("KeyS", None) };
        bindings.learn_layout(&colemak_r);
        assert_eq!(Key::join(&bindings.keys_of_command(Command::Restart), " "), "F2");
    }

    #[test]
    fn each_pad_plays_for_its_own_player() {
        let (two_players, button) = bindings("blast", "{}");
        assert_eq!(two_players.button(&key("PadLeft", Some(0))), button("left", 0));
        assert_eq!(two_players.button(&key("PadLeft", Some(1))), button("left", 1));
        let (one_player, button) = bindings("waka", "{}");
        assert_eq!(one_player.button(&key("PadUp", Some(1))), button("up", 0));
        assert_eq!(one_player.command(&key("PadStart", Some(0))), Some(Command::Pause));
    }
}
