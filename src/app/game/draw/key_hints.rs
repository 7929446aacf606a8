//! Chooses the key hints for each moment of a game. The help pop-up lists the rest of the keys.

use crate::app::game::state::{Pause, Status};
use crate::app::input::{DeviceKey, InputDevice, KeyBindings};
use crate::app::widgets::{KeyGroup, KeyHints, KeyNames, key_name};
use crate::game::Game;
use crate::pack::{Clock, Command, Direction, Gesture, Rules};
use crate::play::{BestResult, PlayerKeys};
use crate::source::{name_as_words, printable};
use crate::view::{DrawList, Rect};
use crate::world::{Button, Player, Way};

/// When cells have fewer pixels than this, the hints mention the zoom key.
const MIN_LEGIBLE_CELL_PIXELS: f64 = 8.0;
const FOOTER_HEIGHT: i32 = 26;
const MOVE: &str = "move";
/// The customary order of the keys that move something, as in W, A, S, D.
const WAYS: [Way; 4] = [Way::Up, Way::Left, Way::Down, Way::Right];

/// What the line of key hints at the bottom of the window depends on.
pub struct KeyHintLine<'a> {
    pub game: &'a Game,
    pub status: Status,
    pub keys: KeyNames<'a>,
    pub best: Option<&'a BestResult>,
    /// Words such as "Replay", which go before the keys.
    pub status_words: Vec<String>,
    pub shows_pause_menu: bool,
    /// The key that inspects the next entity at the timeline.
    pub inspect_key: Option<DeviceKey>,
    pub is_zoomed: bool,
    pub cell_pixels: f64,
}

impl KeyHintLine<'_> {
    pub fn hints(&self) -> KeyHints {
        let KeyHintLine { game, status, keys: KeyNames { bindings, device }, .. } = self;
        let hints = self.status_words.iter().fold(KeyHints::new(*device), KeyHints::text);
        let hints = match game.offer() {
            _ if matches!(status.winding, Some(Command::Rewind | Command::Forward)) => return hints,
            Some(offer) if status.can_answer_offer() => {
                let is_row = game.rules().presentation.window.offer.direction == Direction::Row;
                let keys = if is_row { "Left Right PadLeft PadRight" } else { "Up Down PadUp PadDown" };
                let hints = hints
                    .group(KeyGroup::named(keys, *device), "choose")
                    .command(bindings, Command::Confirm, "pick")
                    .command(bindings, Command::Rewind, status.rewind_label());
                if offer.way_out.is_some() {
                    return hints.group(KeyGroup::named("Escape PadB", *device), "back").command(
                        bindings,
                        Command::Help,
                        "help",
                    );
                }
                hints
            }
            _ if self.shows_pause_menu => {
                return hints
                    .group(KeyGroup::named("Up Down PadUp PadDown", *device), "choose")
                    .group(KeyGroup::named("Enter PadA", *device), "select")
                    .group(KeyGroup::named("Escape PadB", *device), "resume")
                    .command_if(status.can_edit, bindings, Command::Edit, "edit level");
            }
            _ if status.pause == Pause::Quiet => return self.with_timeline_hints(hints),
            _ if status.is_stopped && !status.awaits_first_input => hints
                .command(bindings, Command::Pause, "resume")
                .command(bindings, Command::Rewind, status.rewind_label()),
            _ if status.is_over => {
                let commands = ending_commands(status).into_iter().filter(|&(command, _)| command != Command::Menu);
                commands.fold(hints, |hints, (command, label)| hints.command(bindings, command, label))
            }
            _ if status.is_duel => return with_duel_keys(hints, game, self.keys, status.awaits_first_input),
            _ if status.is_played_by_person => self.with_play_hints(with_action_keys(hints, game.rules(), self.keys)),
            _ => self.with_play_hints(hints),
        };
        hints.command(bindings, Command::Help, "help").command(bindings, Command::Menu, leave_label(status))
    }

    /// Adds the keys that step through the history and inspect.
    fn with_timeline_hints(&self, hints: KeyHints) -> KeyHints {
        let KeyHintLine { status, keys: KeyNames { bindings, device }, .. } = *self;
        let hints = if device == InputDevice::Pad {
            hints
                .group(KeyGroup::named("PadLeft PadRight", device), "step")
                .command(bindings, Command::Pause, "resume")
                .group(KeyGroup::named("PadUp PadDown", device), "inspect")
        } else {
            let inspect_key = self.inspect_key.iter().filter_map(|press| key_name(&press.key, device));
            let inspect_keys = ["Click".to_owned()].into_iter().chain(inspect_key).collect();
            hints
                .command(bindings, Command::StepBack, "step back")
                .command(bindings, Command::StepForward, "step forward")
                .command(bindings, Command::Pause, "resume")
                .group(Some(KeyGroup::Listed(inspect_keys)), "inspect")
        };
        hints
            .command(bindings, Command::Rewind, status.rewind_label())
            .command_if(status.can_edit, bindings, Command::Edit, "edit level")
            .command(bindings, Command::Menu, if status.is_inspecting { "close" } else { leave_label(&status) })
    }

    /// Adds the keys for zooming if they are needed, the usual commands, and the best result unless the HUD shows it.
    fn with_play_hints(&self, mut hints: KeyHints) -> KeyHints {
        let (rules, bindings) = (self.game.rules(), self.keys.bindings);
        if self.is_zoomed {
            let pan_keys: Vec<_> =
                WAYS.iter().filter_map(|&way| self.keys.main_key_of_command(Command::Pan(way))).collect();
            hints = hints.group(KeyGroup::of(&pan_keys, self.keys.device), "pan").command(
                bindings,
                Command::ResetView,
                "usual view",
            );
        } else if self.cell_pixels < MIN_LEGIBLE_CELL_PIXELS {
            hints = hints.command(bindings, Command::ZoomIn, "zoom");
        }
        let Status { is_played_by_person, has_levels, awaits_first_input, .. } = self.status;
        hints = if awaits_first_input {
            hints.command(bindings, Command::Pause, "start").command_if(has_levels, bindings, Command::Levels, "levels")
        } else {
            with_usual_commands(hints, rules, bindings, is_played_by_person, has_levels)
        };
        match self.best {
            Some(best) if self.status.has_levels && !rules.presentation.shows_best() => {
                hints.text(format!("Best: {}", best.summary()))
            }
            _ => hints,
        }
    }
}

/// The height of the line of key hints. A touch screen has buttons instead.
pub fn footer_height(device: InputDevice) -> i32 {
    if device == InputDevice::Touch { 0 } else { FOOTER_HEIGHT }
}

/// Draws the hints that a window shows during play to a person who has changed no keys. This is for pictures.
pub fn draw_default_key_hints(list: &mut DrawList, game: &Game, footer: Rect) {
    let (rules, bindings) = (game.rules(), &KeyBindings::new(Some(game.rules()), &PlayerKeys::default()));
    let keys = KeyNames { bindings, device: InputDevice::Keyboard };
    let hints = if game.setup().people() > 1 {
        with_duel_keys(KeyHints::default(), game, keys, false)
    } else {
        let hints = with_action_keys(KeyHints::default(), rules, keys);
        with_usual_commands(hints, rules, bindings, true, game.setup().level_count() > 1)
            .command(bindings, Command::Help, "help")
            .command(bindings, Command::Menu, "menu")
    };
    hints.draw_in(list, footer, None);
}

/// What the player can do once a game has ended. A touch screen has no keys for restarting and for the levels, so it
/// gets those too, unless confirming does the same. A level with a par offers a restart on any device.
pub fn ending_commands(status: &Status) -> Vec<(Command, &'static str)> {
    let mut commands = vec![(Command::Confirm, status.confirm_label())];
    if !status.is_duel {
        commands.push((Command::Rewind, status.rewind_label()));
    }
    if (status.is_touch || status.has_par) && (status.has_next_level || status.has_won_last_level) {
        commands.push((Command::Restart, "restart"));
    }
    if status.is_touch && status.has_levels && !status.has_won_last_level {
        commands.push((Command::Levels, "levels"));
    }
    commands.push((Command::Menu, leave_label(status)));
    commands
}

/// Where the menu key leads.
pub fn leave_label(status: &Status) -> &'static str {
    if status.is_playtest {
        "editor"
    } else if status.is_replay {
        "back"
    } else {
        "menu"
    }
}

fn with_usual_commands(
    hints: KeyHints,
    rules: &Rules,
    keys: &KeyBindings,
    is_person: bool,
    has_levels: bool,
) -> KeyHints {
    hints
        .command(keys, Command::NextButton, "buttons")
        .command_if(rules.clock == Clock::Turns, keys, Command::Rewind, "undo")
        .command(keys, Command::Pause, "pause")
        .command_if(rules.clock == Clock::RealTime, keys, Command::Rewind, "rewind")
        .command_if(is_person, keys, Command::Hint, "hint")
        .command(keys, Command::Restart, "restart")
        .command_if(has_levels, keys, Command::Levels, "levels")
}

fn with_action_keys(hints: KeyHints, rules: &Rules, keys: KeyNames) -> KeyHints {
    action_keys(Player(0), rules, keys).iter().fold(hints, |hints, (key, label)| hints.key(key, label))
}

/// Adds the keys of each player, who is named after the last kind that they steer.
fn with_duel_keys(mut hints: KeyHints, game: &Game, keys: KeyNames, awaits_first_input: bool) -> KeyHints {
    let rules = game.rules();
    for player in (0..game.setup().people() as u8).map(Player) {
        let kind = rules.kinds.steered_by(|other| other == player).iter().last();
        let name = kind.map_or(format!("P{}", player.0 + 1), |kind| name_as_words(&rules.kinds[kind].name));
        hints = hints.text(format!("{name}:"));
        for (key, label) in action_keys(player, rules, keys) {
            hints = hints.key(&key, if label == MOVE { "" } else { &label });
        }
    }
    let pause_label = if awaits_first_input { "start" } else { "pause" };
    hints.command(keys.bindings, Command::Pause, pause_label).command(keys.bindings, Command::Help, "help")
}

/// The keys that move a player up, left, down and right. `None` if there are none.
pub fn move_keys(player: Player, rules: &Rules, keys: KeyNames) -> Option<KeyGroup> {
    let key_of = |&way: &Way| {
        let (action, _) = rules.actions.iter_enumerated().find(|(_, action)| action.way == Some(way))?;
        keys.main_key_of_button(Button { player, action })
    };
    KeyGroup::of(&Vec::from_iter(WAYS.iter().filter_map(key_of)), keys.device)
}

/// The names of a player's main keys, each paired with what it does, such as ("Arrows", "move").
fn action_keys(player: Player, rules: &Rules, keys: KeyNames) -> Vec<(String, String)> {
    let keyed = rules
        .actions
        .iter_enumerated()
        .filter_map(|(id, action)| Some((action, keys.main_key_of_button(Button { player, action: id })?)));
    let (moves, others): (Vec<_>, Vec<_>) = keyed.partition(|(action, _)| action.way.is_some());
    let diagonals = moves.into_iter().filter(|(action, _)| action.way.is_some_and(Way::is_diagonal));
    let diagonals = KeyGroup::of(&Vec::from_iter(diagonals.map(|(_, key)| key)), keys.device);
    let groups = [(move_keys(player, rules, keys), MOVE), (diagonals, "diagonals")].into_iter();
    let mut hints: Vec<_> = groups.filter_map(|(group, label)| Some((group?.to_string(), label.to_owned()))).collect();
    for (action, key) in others.into_iter().take(if rules.has_pointer() { 4 } else { 2 }) {
        let is_dragged = action.gesture == Some(Gesture::Drag) && DeviceKey::from_mouse(key.clone()).is_left_button();
        let name = if is_dragged { Some("Drag".to_owned()) } else { key_name(&key, keys.device) };
        hints.extend(name.map(|name| (name, name_as_words(&printable(&action.name, 40)).to_lowercase())));
    }
    hints
}
