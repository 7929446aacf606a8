//! Maps keys to game actions and engine commands.

use super::event::DeviceKey;
use crate::pack::{Command, Key, Rules};
use crate::play::{Control, PlayerKeys};
use crate::world::{Button, Player};

/// Whether this build reads gamepads.
pub const CAN_READ_PADS: bool = cfg!(any(test, feature = "gamepad", target_family = "wasm"));

/// Who bound a key. If two bindings share a key, the earlier variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BoundBy {
    /// The engine has given a default key back, because the player would otherwise have no way to the menu.
    Safeguard,
    /// The player has added the key. One that the player has only kept has the priority that it had before.
    Player,
    Ruleset,
    Default,
}

/// What a key does in one game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyUse {
    Button(Button),
    Command(Command),
}

/// A key that has two uses because of the player's choices. Only one of them gets its presses.
pub struct KeyClash {
    pub key: Key,
    pub winner: KeyUse,
    pub loser: KeyUse,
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
    pub fn new(rules: Option<&Rules>, player_keys: &PlayerKeys) -> KeyBindings {
        let mut bindings = KeyBindings::merged(rules, player_keys);
        if !player_keys.is_empty() {
            bindings.keep_menu_reachable(&KeyBindings::merged(rules, &PlayerKeys::default()));
        }
        bindings
    }

    /// Merges the bindings again, and keeps what is known about the keyboard's layout.
    pub fn rebind(&mut self, rules: Option<&Rules>, player_keys: &PlayerKeys) {
        *self = KeyBindings { seen_keys: std::mem::take(&mut self.seen_keys), ..KeyBindings::new(rules, player_keys) };
    }

    fn merged(rules: Option<&Rules>, player_keys: &PlayerKeys) -> KeyBindings {
        let mut bindings = KeyBindings { players: rules.map_or(0, |rules| rules.players), ..KeyBindings::default() };
        for (command, ..) in Command::offered(rules.map(Rules::features).unwrap_or_default()) {
            let of_ruleset = rules.and_then(|rules| rules.command_keys.iter().find(|(other, _)| *other == command));
            let (by, usual) = of_ruleset.map_or_else(
                || (BoundBy::Default, command.default_keys()),
                |(_, keys)| (BoundBy::Ruleset, keys.clone()),
            );
            let control = Control::Command(command);
            let chosen =
                rules.and_then(|rules| player_keys.of_game(rules, &control)).or(player_keys.get(None, &control));
            for key in &chosen.map_or_else(|| usual.clone(), |choice| choice.apply_to(&usual)) {
                bindings.commands.push((if usual.contains(key) { by } else { BoundBy::Player }, key.clone(), command));
            }
        }
        if let Some(rules) = rules {
            for (id, action) in rules.actions.iter_enumerated() {
                for (player, usual) in (0..).zip(&action.keys) {
                    let button = Button { player: Player(player), action: id };
                    let chosen = chosen_keys(player_keys, rules, button, usual);
                    bindings.bind_button(button, chosen.as_ref().unwrap_or(usual), usual);
                }
            }
        }
        bindings
    }

    /// Binds `keys` to a button, for which the ruleset has the `usual` keys.
    fn bind_button(&mut self, button: Button, keys: &[Key], usual: &[Key]) {
        for key in keys {
            let by = if usual.contains(key) {
                BoundBy::Ruleset
            } else if mouse_alternatives(usual).any(|alternative| alternative == *key) {
                BoundBy::Default
            } else {
                BoundBy::Player
            };
            self.buttons.push((by, key.clone(), button));
        }
        let is_free = |key: &Key| self.commands.iter().all(|(by, taken, _)| *by == BoundBy::Default || taken != key);
        self.buttons.extend(mouse_alternatives(keys).filter(is_free).map(|key| (BoundBy::Default, key, button)));
    }

    /// Gives the menu a key of `defaults` back on each device on which it has lost them all. Pausing needs one key on
    /// any device, because a touch screen's only way to the menu is a button that presses it.
    fn keep_menu_reachable(&mut self, defaults: &KeyBindings) {
        let is_on_keyboard: fn(&Key) -> bool = |key| !key.is_pad() && !key.is_mouse();
        let needs =
            [(Command::Menu, is_on_keyboard), (Command::Menu, Key::is_pad), (Command::Pause, |key| !key.is_mouse())];
        for (command, is_suitable) in needs {
            let working_key = |bindings: &KeyBindings| {
                let mut keys = bindings.bound_keys(KeyUse::Command(command)).into_iter().filter(is_suitable);
                keys.find(|key| bindings.use_of(key, Player(0)) == Some(KeyUse::Command(command)))
            };
            if working_key(self).is_none()
                && let Some(key) = working_key(defaults)
            {
                self.commands.retain(|(_, other, bound)| (other, *bound) != (&key, command));
                self.commands.push((BoundBy::Safeguard, key, command));
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = (BoundBy, &Key, KeyUse)> {
        let buttons = self.buttons.iter().map(|(by, key, button)| (*by, key, KeyUse::Button(*button)));
        buttons.chain(self.commands.iter().map(|(by, key, command)| (*by, key, KeyUse::Command(*command))))
    }

    /// All the keys that are bound to something, including those that another binding overrides.
    pub fn bound_keys(&self, key_use: KeyUse) -> Vec<Key> {
        self.all().filter(|&(.., other)| other == key_use).map(|(_, key, _)| key.clone()).collect()
    }

    /// What a press of `key` does during play. A pad's button is taken to be on the pad of `player`.
    fn use_of(&self, key: &Key, player: Player) -> Option<KeyUse> {
        let press = self.press_of(key, player);
        self.button(&press).map(KeyUse::Button).or_else(|| self.command(&press).map(KeyUse::Command))
    }

    /// The use that takes `key` away from `key_use`, if there is one. An action takes nothing from confirming, which is
    /// needed only while the game takes no actions.
    pub fn overriding_use(&self, key: &Key, key_use: KeyUse) -> Option<KeyUse> {
        let winner = match key_use {
            KeyUse::Button(button) => self.use_of(key, button.player),
            KeyUse::Command(Command::Confirm) => self.command(&self.press_of(key, Player(0))).map(KeyUse::Command),
            KeyUse::Command(_) => self.use_of(key, Player(0)),
        };
        winner.filter(|&winner| winner != key_use)
    }

    /// The clashes that the player's keys cause. A game's own keys may override commands, and that is no clash.
    pub fn clashes(&self) -> Vec<KeyClash> {
        let chosen: Vec<_> = self.all().filter(|&(by, ..)| by == BoundBy::Player).collect();
        let clash_of = |(by, key, loser): (BoundBy, &Key, KeyUse)| {
            let press = self.press_of(key, Player(0));
            let rivals = Vec::from_iter(chosen.iter().filter(|(_, other, _)| press.matches(other)));
            let winner = if rivals.is_empty() { None } else { self.overriding_use(key, loser) }?;
            let is_chosen = by == BoundBy::Player || rivals.iter().any(|&&(.., rival)| rival == winner);
            if is_chosen { Some(KeyClash { key: key.clone(), winner, loser }) } else { None }
        };
        self.all().filter_map(clash_of).collect()
    }

    /// The game button that a key is bound to. The second gamepad controls the second player, and uses the first
    /// player's bindings unless the second player has one for that gamepad button.
    pub fn button(&self, pressed: &DeviceKey) -> Option<Button> {
        let commands = self.commands.iter().filter(|(by, key, _)| *by <= BoundBy::Player && pressed.matches(key));
        let lowest_active = commands.map(|&(by, ..)| by).min().unwrap_or(BoundBy::Default);
        let mut matches: Vec<_> =
            self.buttons.iter().filter(|(by, key, _)| *by <= lowest_active && pressed.matches(key)).collect();
        matches.sort_by_key(|&&(by, ..)| by);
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
        let matches = self.commands.iter().filter(|(_, key, _)| pressed.matches(key));
        matches.min_by_key(|&&(by, ..)| by).map(|&(.., command)| command)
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

/// Whether players are told of a key. They are not if this build cannot read it, or if few of them have it.
pub fn is_shown_in_hints(key: &Key) -> bool {
    (CAN_READ_PADS || !key.is_pad()) && !key.is_back_button()
}

/// The keys that the player has set for a button: in this ruleset or one that it extends, or else in all games.
fn chosen_keys(player_keys: &PlayerKeys, rules: &Rules, button: Button, usual: &[Key]) -> Option<Vec<Key>> {
    let control = Control::Action(rules.button_name(button));
    if let Some(choice) = player_keys.of_game(rules, &control) {
        return Some(choice.apply_to(usual));
    }
    // Most games move with both the arrows and WASD, but a game for two gives one of those to the second player. Keys
    // for all games leave that player's keys alone, unless the action would then have none.
    let keys = player_keys.get(None, &control)?.apply_to(usual);
    let is_other_players = |key: &Key| {
        let players = rules.actions.iter().flat_map(|action| action.keys.iter().enumerate());
        let mut others = players.filter(|&(player, _)| player != button.player.index());
        !key.is_pad() && others.any(|(_, keys)| keys.contains(key))
    };
    let has_own_key = keys.iter().any(|key| !key.is_pad() && !is_other_players(key));
    Some(keys.iter().filter(|key| !has_own_key || !is_other_players(key)).cloned().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::Preferences;
    use crate::source::Report;
    use crate::testing::{Scratch, load, load_from};

    fn bindings(ruleset: &str, settings: &str) -> (KeyBindings, impl Fn(&str, u8) -> Option<Button>) {
        let scratch = Scratch::with(&[("settings.json", settings)]);
        let compiled = load(ruleset);
        let mut warnings = Report::default();
        let bindings =
            KeyBindings::new(Some(&compiled.setup.rules), &Preferences::load(&*scratch.store(), &mut warnings).keys);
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
            KeyBindings::new(Some(&rules), &Preferences::load(&*scratch.store(), &mut Report::default()).keys);
        let french_q = DeviceKey { key: Key::named("Q").unwrap(), ..key("KeyA", None) };
        assert_eq!((bindings.button(&french_q), bindings.command(&french_q)), (None, Some(Command::Pause)));
        let colemak_r = DeviceKey { key: Key::named("R").unwrap(), ..key("KeyS", None) };
        bindings.learn_layout(&colemak_r);
        assert_eq!(names(&bindings.keys_of_command(Command::Restart)), "F2");
    }

    #[test]
    fn a_key_that_the_player_only_keeps_takes_nothing_from_the_game() {
        let (bindings, button) = bindings("blast", r#"{"commands": {"confirm": ["Enter", "PadA", "Y"]}}"#);
        assert_eq!(bindings.button(&key("PadA", Some(0))), button("bomb", 0));
        assert!(bindings.clashes().is_empty());
    }

    #[test]
    fn keys_for_all_games_take_the_second_players_key_only_if_they_have_no_other() {
        for (keys, player) in [(r#"["J", "KeyA"]"#, 1), (r#"["KeyA", "PadLeft"]"#, 0)] {
            let settings = format!(r#"{{"actions": {{"left": {keys}}}}}"#);
            let (bindings, button) = bindings("blast", &settings);
            assert_eq!(bindings.button(&key("A", None)), button("left", player), "{keys}");
        }
    }

    #[test]
    fn a_command_for_one_game_wins_over_one_for_all_and_applies_to_games_that_extend_it() {
        let settings = r#"{"commands": {"restart": "U", "waka/restart": "Y"}}"#;
        let keys =
            ["waka-plus", "snake"].map(|game| names(&bindings(game, settings).0.keys_of_command(Command::Restart)));
        assert_eq!(keys, ["Y", "U"]);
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
