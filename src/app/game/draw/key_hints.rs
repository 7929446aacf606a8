//! Chooses the key hints for each moment of a game. The help pop-up lists the rest of the keys.

use crate::app::game::state::Status;
use crate::app::input::{InputDevice, KeyBindings};
use crate::app::widgets::KeyHints;
use crate::game::Game;
use crate::pack::{Command, Gesture, Key, Rules};
use crate::play::BestResult;
use crate::world::{Button, Player, Way};

/// When cells have fewer pixels than this, the hints mention the zoom key.
const MIN_LEGIBLE_CELL_PIXELS: f64 = 8.0;
const FOOTER_HEIGHT: i32 = 26;
const MOVE: &str = "move";

/// What the line of key hints at the bottom of the window depends on.
pub struct KeyHintLine<'a> {
    pub game: &'a Game,
    pub status: Status,
    pub bindings: &'a KeyBindings,
    pub best: Option<&'a BestResult>,
    pub speed_label: Option<String>,
    pub is_zoomed: bool,
    pub cell_pixels: f64,
}

impl KeyHintLine<'_> {
    pub fn hints(&self) -> KeyHints {
        let KeyHintLine { game, status, bindings: keys, .. } = self;
        let tick = game.state().tick;
        match (status.winding, game.offer()) {
            (Some(Command::Rewind), _) => KeyHints::default().text(format!("<< TICK {tick}")),
            (Some(Command::Forward), _) => KeyHints::default().text(format!(">> TICK {tick}")),
            (_, Some(offer)) if status.can_answer_offer() => KeyHints::default()
                .text("Up/Down choose")
                .command(keys, Command::Confirm, "pick")
                .text(if offer.way_out.is_some() { "Esc back" } else { "Esc menu" })
                .command(keys, Command::Rewind, status.rewind_label()),
            _ if status.is_stopped => KeyHints::default()
                .text(format!("TICK {tick}"))
                .command(keys, Command::Pause, "go on")
                .command(keys, Command::StepBack, "back")
                .command(keys, Command::StepForward, "step")
                .text("Click inspect")
                .command_if(status.can_edit, keys, Command::Edit, "edit")
                .command(keys, Command::Help, "help")
                .command(keys, Command::Menu, leave_label(status)),
            _ if status.is_over => ending_hints(status, keys).command(keys, Command::Help, "help"),
            _ if status.is_duel => duel_hints(game.rules(), game.setup().people(), keys)
                .command(keys, Command::Pause, "pause")
                .command(keys, Command::Help, "help"),
            _ => self
                .with_level_hints(self.with_zoom_hint(self.driver_hints()))
                .command(keys, Command::Help, "help")
                .command(keys, Command::Rewind, status.rewind_label())
                .command_if(status.is_played_by_person, keys, Command::Hint, "hint")
                .command(keys, Command::Restart, "restart")
                .command(keys, Command::Pause, "pause")
                .command(keys, Command::Menu, leave_label(status)),
        }
    }

    /// Adds the key of the level picker, and the best result unless the HUD shows it.
    fn with_level_hints(&self, mut hints: KeyHints) -> KeyHints {
        if !self.status.has_levels {
            return hints;
        }
        if let Some(best) = self.best
            && !self.game.rules().presentation.shows_best()
        {
            hints = hints.text(format!("Best: {}", best.summary()));
        }
        hints.command(self.bindings, Command::Levels, "levels")
    }

    fn with_zoom_hint(&self, hints: KeyHints) -> KeyHints {
        if self.is_zoomed {
            with_pan_keys(hints, self.bindings).command(self.bindings, Command::ResetView, "usual view")
        } else if self.cell_pixels < MIN_LEGIBLE_CELL_PIXELS {
            hints.command(self.bindings, Command::ZoomIn, "zoom")
        } else {
            hints
        }
    }

    /// The speed, and then either the player's keys or the word for who else is playing.
    fn driver_hints(&self) -> KeyHints {
        let hints = match &self.speed_label {
            Some(speed) => KeyHints::default().text(format!("SPEED {speed}")),
            None => KeyHints::default(),
        };
        if self.status.is_played_by_person {
            let actions = action_keys(Player(0), self.game.rules(), self.bindings);
            actions.into_iter().fold(hints, |hints, (keys, action)| hints.text(format!("{keys} {action}")))
        } else {
            hints.text(if self.status.is_replay { "REPLAY" } else { "BOT" })
        }
    }
}

/// The height of the line of key hints. A touch screen has buttons instead.
pub fn footer_height(device: InputDevice) -> i32 {
    if device == InputDevice::Touch { 0 } else { FOOTER_HEIGHT }
}

/// The key hints of a game that has ended.
pub fn ending_hints(status: &Status, keys: &KeyBindings) -> KeyHints {
    KeyHints::default()
        .command(keys, Command::Confirm, status.confirm_label())
        .command_if(!status.is_duel, keys, Command::Rewind, status.rewind_label())
        .command(keys, Command::Menu, leave_label(status))
}

/// Where the menu key leads.
fn leave_label(status: &Status) -> &'static str {
    if status.is_playtest {
        "editor"
    } else if status.is_replay {
        "back"
    } else {
        "menu"
    }
}

fn with_pan_keys(hints: KeyHints, bindings: &KeyBindings) -> KeyHints {
    let first_key = |way| bindings.keys_of_command(Command::Pan(way)).into_iter().next();
    let keys: Vec<_> = Way::STRAIGHT.into_iter().filter_map(first_key).collect();
    if keys.is_empty() { hints } else { hints.text(format!("{} pan", Key::join(keys.iter(), "/"))) }
}

/// The keys of each player, such as "HERO: Arrows, Space fire". Each is named after the last kind that they steer.
fn duel_hints(rules: &Rules, people: usize, bindings: &KeyBindings) -> KeyHints {
    let mut hints = KeyHints::default();
    for player in (0..people as u8).map(Player) {
        let kind = rules.kinds.steered_by(|other| other == player).iter().last();
        let name = kind.map_or(format!("P{}", player.0 + 1), |kind| rules.kinds[kind].name.to_uppercase());
        let brief = |(keys, action): (String, &str)| if action == MOVE { keys } else { format!("{keys} {action}") };
        let keys: Vec<String> = action_keys(player, rules, bindings).into_iter().map(brief).collect();
        hints = hints.text(format!("{name}: {}", keys.join(", ")));
    }
    hints
}

/// A player's main keys, each paired with what it does, such as ("Arrows", "move").
fn action_keys<'a>(player: Player, rules: &'a Rules, bindings: &KeyBindings) -> Vec<(String, &'a str)> {
    let keyed = rules.actions.iter_enumerated().filter_map(|(id, action)| {
        Some((action, bindings.keys_of_button(Button { player, action: id }).into_iter().next()?))
    });
    let mut hints = Vec::new();
    let (moves, others): (Vec<_>, Vec<_>) = keyed.partition(|(action, _)| action.way.is_some());
    let (diagonals, mut moves): (Vec<_>, Vec<_>) =
        moves.into_iter().partition(|(action, _)| action.way.is_some_and(Way::is_diagonal));
    if !moves.is_empty() {
        // Keys are listed in the customary order: W, A, S, D.
        let order = [Way::Up, Way::Left, Way::Down, Way::Right];
        moves.sort_by_key(|(action, _)| order.iter().position(|&way| action.way == Some(way)));
        let are_arrows = moves.iter().all(|(action, key)| key.name().eq_ignore_ascii_case(&action.name));
        let keys = if are_arrows { "Arrows".to_owned() } else { Key::join(moves.iter().map(|(_, key)| key), "/") };
        hints.push((keys, MOVE));
    }
    if !diagonals.is_empty() {
        hints.push((Key::join(diagonals.iter().map(|(_, key)| key), "/"), "diagonals"));
    }
    for (action, key) in others.iter().take(if rules.has_pointer() { 4 } else { 2 }) {
        let is_dragged = action.gesture == Some(Gesture::Drag) && key.name() == "MouseLeft";
        let keys = if is_dragged { "Drag".to_owned() } else { key.to_string() };
        hints.push((keys, action.name.as_str()));
    }
    hints
}
