//! Which keys are worth a hint at each moment of a game. The rest are left to the help pop-up.

use super::driver::Driver;
use super::session::Session;
use crate::app::input::Bindings;
use crate::app::widgets::KeyHints;
use crate::pack::{Command, Gesture, Key, Rules};
use crate::world::{Button, Player, Way};

/// In pixels. Below it, a player will want to zoom.
const SMALLEST_PLAIN_CELL: f64 = 8.0;
const MOVE: &str = "move";

impl Session {
    /// For the line along the bottom.
    pub fn hints(&self, held: Option<Command>) -> KeyHints {
        let tick = self.play.tick();
        let keys = &self.assets.bindings;
        match held {
            Some(Command::Rewind) => KeyHints::default().text(format!("<< TICK {tick}")),
            Some(Command::Forward) => KeyHints::default().text(format!(">> TICK {tick}")),
            _ if let Some(offer) = self.open_offer() => KeyHints::default()
                .text("Up/Down choose")
                .command(keys, Command::Confirm, "pick")
                .text(if offer.way_out.is_some() { "Esc back" } else { "Esc menu" })
                .command(keys, Command::Rewind, self.rewind_word()),
            _ if self.is_stopped() => KeyHints::default()
                .text(format!("TICK {tick}"))
                .command(keys, Command::Pause, "go on")
                .command(keys, Command::StepBack, "back")
                .command(keys, Command::StepForward, "step")
                .text("Click inspect")
                .command_if(self.can_edit, keys, Command::Edit, "edit")
                .command(keys, Command::Help, "help")
                .command(keys, Command::Menu, self.leaving_word()),
            _ if self.game().is_over() => self.ending_hints().command(keys, Command::Help, "help"),
            _ if self.is_duel() => with_everyones_keys(self.game().rules(), self.game().setup().people(), keys)
                .command(keys, Command::Pause, "pause")
                .command(keys, Command::Help, "help"),
            _ => self
                .with_level_hints(self.with_zoom_hint(self.driver_hints()))
                .command(keys, Command::Help, "help")
                .command(keys, Command::Rewind, self.rewind_word())
                .command_if(self.driver.is_person(), keys, Command::Hint, "hint")
                .command(keys, Command::Restart, "restart")
                .command(keys, Command::Pause, "pause")
                .command(keys, Command::Menu, self.leaving_word()),
        }
    }

    pub fn ending_hints(&self) -> KeyHints {
        let keys = &self.assets.bindings;
        let hints = KeyHints::default().command(keys, Command::Confirm, self.going_on_words());
        let hints = if self.is_duel() { hints } else { hints.command(keys, Command::Rewind, self.rewind_word()) };
        hints.command(keys, Command::Menu, self.leaving_word())
    }

    /// For a game that has ended.
    pub fn going_on_words(&self) -> &'static str {
        if self.has_next_level() {
            "next level"
        } else if self.has_won_last_level() {
            "all levels"
        } else if self.driver.is_recording() {
            "watch again"
        } else if self.is_duel() {
            "next round"
        } else {
            "play again"
        }
    }

    /// With the best result, unless the HUD has that.
    fn with_level_hints(&self, mut hints: KeyHints) -> KeyHints {
        if !self.has_levels() {
            return hints;
        }
        if let Some(best) = self.best.as_ref().filter(|_| !self.game().rules().presentation.shows_best()) {
            hints = hints.text(format!("Best: {}", best.in_brief()));
        }
        hints.command(&self.assets.bindings, Command::Levels, "levels")
    }

    fn with_zoom_hint(&self, hints: KeyHints) -> KeyHints {
        let keys = &self.assets.bindings;
        if self.viewer.camera.is_zoomed() {
            with_pan_keys(hints, keys).command(keys, Command::ResetView, "usual view")
        } else if self.layout().cell < SMALLEST_PLAIN_CELL {
            hints.command(keys, Command::ZoomIn, "zoom")
        } else {
            hints
        }
    }

    fn leaving_word(&self) -> &'static str {
        if self.is_trial {
            "editor"
        } else if self.driver.is_recording() {
            "back"
        } else {
            "menu"
        }
    }

    pub fn rewind_word(&self) -> &'static str {
        if self.is_real_time() { "rewind" } else { "undo" }
    }

    fn driver_hints(&self) -> KeyHints {
        let hints = match self.pace.speed_label() {
            Some(speed) => KeyHints::default().text(format!("SPEED {speed}")),
            None => KeyHints::default(),
        };
        match self.driver {
            Driver::Person => {
                let words = action_keys(Player(0), self.game().rules(), &self.assets.bindings);
                words.into_iter().fold(hints, |hints, (keys, deed)| hints.text(format!("{keys} {deed}")))
            }
            Driver::Bot(_) => hints.text("BOT"),
            Driver::Recording => hints.text("REPLAY"),
        }
    }
}

fn with_pan_keys(hints: KeyHints, bindings: &Bindings) -> KeyHints {
    let first_key = |way| bindings.keys_of_command(Command::Pan(way)).into_iter().next();
    let keys: Vec<_> = Way::STRAIGHT.into_iter().filter_map(first_key).collect();
    if keys.is_empty() { hints } else { hints.text(format!("{} pan", Key::join(keys.iter(), "/"))) }
}

/// Such as "HERO: Arrows, Space fire". A player is named after the last kind that they steer.
fn with_everyones_keys(rules: &Rules, people: usize, bindings: &Bindings) -> KeyHints {
    let mut hints = KeyHints::default();
    for player in (0..people as u8).map(Player) {
        let kind = rules.kinds.steered_by(|other| other == player).iter().last();
        let name = kind.map_or(format!("P{}", player.0 + 1), |kind| rules.kinds[kind].name.to_uppercase());
        let brief = |(keys, deed): (String, &str)| if deed == MOVE { keys } else { format!("{keys} {deed}") };
        let keys: Vec<String> = action_keys(player, rules, bindings).into_iter().map(brief).collect();
        hints = hints.text(format!("{name}: {}", keys.join(", ")));
    }
    hints
}

/// A player's main keys with what they do, such as "Arrows" with "move".
fn action_keys<'a>(player: Player, rules: &'a Rules, bindings: &Bindings) -> Vec<(String, &'a str)> {
    let keyed = rules.actions.iter_enumerated().filter_map(|(id, action)| {
        Some((action, bindings.keys_of_button(Button { player, action: id }).into_iter().next()?))
    });
    let mut hints = Vec::new();
    let (moves, others): (Vec<_>, Vec<_>) = keyed.partition(|(action, _)| action.way.is_some());
    let (slants, mut moves): (Vec<_>, Vec<_>) =
        moves.into_iter().partition(|(action, _)| action.way.is_some_and(Way::is_diagonal));
    if !moves.is_empty() {
        // The order in which such keys are spoken of: W, A, S, D.
        moves.sort_by_key(|(action, _)| [Way::Up, Way::Left, Way::Down].map(|way| action.way != Some(way)));
        let are_arrows = moves.iter().all(|(action, key)| key.name().eq_ignore_ascii_case(&action.name));
        let keys = if are_arrows { "Arrows".to_owned() } else { Key::join(moves.iter().map(|(_, key)| key), "/") };
        hints.push((keys, MOVE));
    }
    if !slants.is_empty() {
        hints.push((Key::join(slants.iter().map(|(_, key)| key), "/"), "diagonals"));
    }
    for (action, key) in others.iter().take(if rules.has_pointer() { 4 } else { 2 }) {
        let is_dragged = action.gesture == Some(Gesture::Drag) && key.name() == "MouseLeft";
        let deed = if is_dragged { "Drag".to_owned() } else { key.to_string() };
        hints.push((deed, action.name.as_str()));
    }
    hints
}
