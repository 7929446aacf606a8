//! Maps keys to game actions and engine commands.

use super::event::DeviceKey;
use crate::pack::{Command, Key, Rules};
use crate::play::Preferences;
use crate::world::{Button, Player};

/// Who bound a key. If two bindings share a key, the earlier variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BoundBy {
    Player,
    Ruleset,
    Default,
}

/// The player's key bindings, the ruleset's and the defaults, merged in that order of priority.
#[derive(Default)]
pub struct KeyBindings {
    buttons: Vec<(BoundBy, Key, Button)>,
    /// A key that is also in `buttons` gives its command only while the game is not taking input.
    commands: Vec<(BoundBy, Key, Command)>,
    players: usize,
    /// The character keys pressed so far, which are the only way to learn the player's keyboard layout.
    seen_keys: Vec<DeviceKey>,
}

impl KeyBindings {
    /// Merges the bindings. Without `rules`, as in the menu, only commands are bound.
    pub fn new(rules: Option<&Rules>, preferences: &Preferences) -> KeyBindings {
        let keys_in = |table: &[(Command, Vec<Key>)], command| {
            table.iter().find(|(other, _)| *other == command).map(|(_, keys)| keys.clone())
        };
        let mut commands: Vec<(BoundBy, Key, Command)> = Vec::new();
        for (command, ..) in Command::offered(rules.map(Rules::features).unwrap_or_default()) {
            let custom = keys_in(&preferences.command_keys, command).map(|keys| (BoundBy::Player, keys));
            let from_ruleset = || Some((BoundBy::Ruleset, keys_in(&rules?.command_keys, command)?));
            let (by, keys) = custom.or_else(from_ruleset).unwrap_or_else(|| (BoundBy::Default, command.default_keys()));
            commands.extend(keys.into_iter().map(|key| (by, key, command)));
        }
        commands.sort_by_key(|&(by, ..)| by);

        let mut buttons: Vec<(BoundBy, Key, Button)> = Vec::new();
        if let Some(rules) = rules {
            for (id, action) in rules.actions.iter_enumerated() {
                for (player, keys) in (0..).zip(&action.keys) {
                    let button = Button { player: Player(player), action: id };
                    let custom = custom_keys(preferences, rules, button);
                    let (by, keys) = custom.map_or((BoundBy::Ruleset, keys), |custom| (BoundBy::Player, custom));
                    buttons.extend(keys.iter().map(|key| (by, key.clone(), button)));
                    let is_free =
                        |key: &Key| commands.iter().all(|(by, taken, _)| *by == BoundBy::Default || taken != key);
                    buttons.extend(mouse_alternatives(keys).filter(is_free).map(|key| (BoundBy::Default, key, button)));
                }
            }
        }
        buttons.sort_by_key(|&(by, ..)| by);
        KeyBindings { buttons, commands, players: rules.map_or(0, |rules| rules.players), seen_keys: Vec::new() }
    }

    /// The game button that a key is bound to. The second gamepad controls the second player, and uses the first
    /// player's bindings unless the second player has one for that gamepad button.
    pub fn button(&self, pressed: &DeviceKey) -> Option<Button> {
        let is_players_command =
            self.commands.iter().any(|(by, key, _)| *by == BoundBy::Player && pressed.matches(key));
        let active = self.buttons.iter().filter(|(by, ..)| *by == BoundBy::Player || !is_players_command);
        let mut matches: Vec<_> = active.filter(|(_, key, _)| pressed.matches(key)).collect();
        // On a layout such as AZERTY, a key can match one binding by its letter (`Q`) and another by its position
        // (`KeyA`). The letter wins, because a mod chose it as a free key.
        if pressed.physical != pressed.key.physical_on_us_keyboard() {
            matches.sort_by_key(|(by, key, _)| (*by, !key.is_keypad(), key.is_physical()));
            if self.commands.iter().any(|(by, key, _)| *by == BoundBy::Ruleset && *key == pressed.key) {
                matches.retain(|(by, key, _)| *by == BoundBy::Player || !key.is_physical());
            }
        }
        let mut bound = matches.iter().map(|&&(.., button)| button);
        let Some(player) = pressed.pad.map(|pad| Player(if pad < self.players { pad as u8 } else { 0 })) else {
            return bound.next();
        };
        let of_player = bound.clone().find(|button| button.player == player);
        of_player.or(bound.find(|button| button.player == Player(0)).map(|button| Button { player, ..button }))
    }

    pub fn command(&self, pressed: &DeviceKey) -> Option<Command> {
        self.commands.iter().find(|(_, key, _)| pressed.matches(key)).map(|&(.., command)| command)
    }

    /// Whether Ctrl is bound to an action, so that other keys may be pressed with it during play.
    pub fn binds_control_key(&self) -> bool {
        self.buttons.iter().any(|(_, key, _)| key.name() == "Control")
    }

    /// Records which letter this keyboard has at the key's position, so that hints can show `KeyW` as Z on AZERTY.
    pub fn learn_layout(&mut self, pressed: &DeviceKey) {
        if pressed.physical.as_ref().is_some_and(Key::is_physical) {
            self.seen_keys.retain(|seen| seen.physical != pressed.physical && seen.key != pressed.key);
            self.seen_keys.push(pressed.clone());
        }
    }

    /// The keys to show in hints for a button, by their letters. Keys that another binding overrides are left out.
    pub fn keys_of_button(&self, button: Button) -> Vec<Key> {
        self.presses_of_button(button).map(|press| press.key).collect()
    }

    pub fn keys_of_command(&self, command: Command) -> Vec<Key> {
        self.presses_of_command(command).map(|press| press.key).collect()
    }

    /// The key presses that trigger a button. Gamepad buttons are included only in builds that support gamepads.
    pub fn presses_of_button(&self, button: Button) -> impl Iterator<Item = DeviceKey> {
        let bound = self.buttons.iter().filter(move |(_, key, bound)| *bound == button && is_shown_in_hints(key));
        let presses = bound.map(move |(_, key, _)| self.press_of(key, button.player));
        presses.filter(move |press| self.button(press) == Some(button))
    }

    pub fn presses_of_command(&self, command: Command) -> impl Iterator<Item = DeviceKey> {
        let is_free = move |press: &DeviceKey| command == Command::Confirm || self.button(press).is_none();
        let bound = self.commands.iter().filter(move |(_, key, bound)| *bound == command && is_shown_in_hints(key));
        let presses = bound.map(|(_, key, _)| self.press_of(key, Player(0)));
        presses.filter(move |press| self.command(press) == Some(command) && is_free(press))
    }

    /// What the host would send for a press of `key`. A key that has not been seen yet is taken to be on a US layout.
    pub fn press_of(&self, key: &Key, player: Player) -> DeviceKey {
        if key.is_pad() {
            return DeviceKey::from_pad(key.clone(), player.index());
        }
        self.seen_keys.iter().find(|seen| seen.matches(key)).cloned().unwrap_or_else(|| DeviceKey::on_us_keyboard(key))
    }
}

/// Extra keys for an action bound to the mouse: a keyboard key if `keys` has none, and likewise a gamepad button.
fn mouse_alternatives(keys: &[Key]) -> impl Iterator<Item = Key> {
    let has_same_device = |extra: &Key| keys.iter().any(|key| !key.is_mouse() && key.is_pad() == extra.is_pad());
    keys.iter().flat_map(Key::mouse_substitutes).filter(move |extra| !has_same_device(extra))
}

fn is_shown_in_hints(key: &Key) -> bool {
    (cfg!(any(test, feature = "gamepad", target_family = "wasm")) || !key.is_pad()) && !key.is_back_button()
}

/// The keys that the player has set for a button: in this ruleset or one that it extends, or else in all games.
fn custom_keys<'a>(preferences: &'a Preferences, rules: &Rules, button: Button) -> Option<&'a Vec<Key>> {
    let name = rules.button_name(button);
    let mut scoped = rules.lineage().rev().map(|ruleset| format!("{ruleset}/{name}")).chain([name.clone()]);
    scoped.find_map(|name| preferences.action_keys.iter().find(|(other, _)| *other == name).map(|(_, keys)| keys))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Report;
    use crate::testing::{Scratch, load, load_from};

    fn bindings(ruleset: &str, settings: &str) -> (KeyBindings, impl Fn(&str, u8) -> Option<Button>) {
        let scratch = Scratch::with(&[("settings.json", settings)]);
        let compiled = load(ruleset);
        let mut warnings = Report::default();
        let bindings =
            KeyBindings::new(Some(&compiled.setup.rules), &Preferences::load(&*scratch.store(), &mut warnings));
        assert_eq!(warnings.to_string(), "");
        (bindings, move |name: &str, player| {
            Some(Button { player: Player(player), action: compiled.setup.rules.action(name).unwrap() })
        })
    }

    fn names(keys: &[Key]) -> String {
        Vec::from_iter(keys.iter().map(Key::to_string)).join(" ")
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
    fn a_key_bound_by_position_works_on_any_layout_and_hints_show_its_letter() {
        let (mut bindings, button) = bindings("sokoban", "{}");
        let up = button("up", 0).unwrap();
        let hints = |bindings: &KeyBindings| {
            let up_keys = names(&bindings.keys_of_button(up)[..2]);
            (up_keys, bindings.keys_of_command(Command::Rewind)[0].to_string())
        };
        assert_eq!(hints(&bindings), ("Up W".to_owned(), "Z".to_owned()));
        let french_z = DeviceKey { key: Key::named("Z").unwrap(), ..key("KeyW", None) };
        assert_eq!(bindings.button(&french_z), Some(up));
        bindings.learn_layout(&french_z);
        assert_eq!(hints(&bindings), ("Up Z".to_owned(), "Backspace".to_owned()));
    }

    #[test]
    fn keys_bound_by_position_leave_a_mods_command_and_a_restart_key_usable() {
        let scratch = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(keys: (pause: "Q"))"#)]);
        let rules = load_from(&scratch.load_options("sokoban")).setup.rules.clone();
        let mut bindings =
            KeyBindings::new(Some(&rules), &Preferences::load(&*scratch.store(), &mut Report::default()));
        let french_q = DeviceKey { key: Key::named("Q").unwrap(), ..key("KeyA", None) };
        assert_eq!((bindings.button(&french_q), bindings.command(&french_q)), (None, Some(Command::Pause)));
        let colemak_r = DeviceKey { key: Key::named("R").unwrap(), ..key("KeyS", None) };
        bindings.learn_layout(&colemak_r);
        assert_eq!(names(&bindings.keys_of_command(Command::Restart)), "F2");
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
