//! Which keys are worth a hint at each moment of a game. The rest are left to the help pop-up.

use super::driver::Driver;
use super::session::Session;
use crate::app::bindings::Bindings;
use crate::app::widgets::Hints;
use crate::pack::{Command, Gesture, Key, Rules};
use crate::world::{Button, Player, Way};

/// In pixels. Below it, a player will want to zoom.
const SMALLEST_PLAIN_CELL: f64 = 8.0;

impl Session {
    /// For the line along the bottom.
    pub fn hints(&self, held: Option<Command>) -> Hints {
        let tick = self.play.tick();
        let keys = &self.assets.bindings;
        match held {
            Some(Command::Rewind) => Hints::default().text(format!("<< TICK {tick}")),
            Some(Command::Forward) => Hints::default().text(format!(">> TICK {tick}")),
            _ if let Some(offer) = self.open_offer() => Hints::default()
                .text("Up/Down choose")
                .command(keys, Command::Confirm, "pick")
                .text(if offer.way_out.is_some() { "Esc back" } else { "Esc menu" })
                .command(keys, Command::Rewind, self.rewind_word()),
            _ if self.is_stopped() => Hints::default()
                .text(format!("TICK {tick}"))
                .command(keys, Command::Pause, "go on")
                .command(keys, Command::StepBack, "back")
                .command(keys, Command::StepForward, "step")
                .text("Click inspect")
                .command(keys, Command::Help, "help")
                .command(keys, Command::Menu, "menu"),
            _ => self
                .with_zoom_hint(self.driver_hints())
                .command(keys, Command::Help, "help")
                .command(keys, Command::Pause, "pause")
                .command(keys, Command::Rewind, self.rewind_word())
                .command(keys, Command::Restart, "restart")
                .command(keys, Command::Menu, "menu"),
        }
    }

    pub fn ending_hints(&self) -> Hints {
        let keys = &self.assets.bindings;
        Hints::default()
            .command(keys, Command::Confirm, if self.has_next_level() { "next level" } else { "play again" })
            .command(keys, Command::Rewind, self.rewind_word())
            .command(keys, Command::Menu, "menu")
    }

    fn with_zoom_hint(&self, hints: Hints) -> Hints {
        let keys = &self.assets.bindings;
        if self.viewer.camera.is_zoomed() {
            with_pan_keys(hints, keys).command(keys, Command::ResetView, "usual view")
        } else if self.layout().cell < SMALLEST_PLAIN_CELL {
            hints.command(keys, Command::ZoomIn, "zoom")
        } else {
            hints
        }
    }

    fn rewind_word(&self) -> &'static str {
        if self.is_real_time() { "rewind" } else { "undo" }
    }

    fn driver_hints(&self) -> Hints {
        let hints = match self.pace.speed_label() {
            Some(speed) => Hints::default().text(format!("SPEED {speed}")),
            None => Hints::default(),
        };
        match self.driver {
            Driver::Person => with_action_keys(hints, self.game().rules(), &self.assets.bindings),
            Driver::Bot(_) => hints.text("BOT"),
            Driver::Recording => hints.text("REPLAY"),
        }
    }
}

fn with_pan_keys(hints: Hints, bindings: &Bindings) -> Hints {
    let first_key = |way| bindings.keys_of_command(Command::Pan(way)).into_iter().next();
    let keys: Vec<_> = Way::STRAIGHT.into_iter().filter_map(first_key).collect();
    if keys.is_empty() { hints } else { hints.text(format!("{} pan", Key::join(keys.iter(), "/"))) }
}

/// Adds the first player's keys in brief, such as "Arrows move  Space fire".
fn with_action_keys(mut hints: Hints, rules: &Rules, bindings: &Bindings) -> Hints {
    let keyed = rules.actions.iter_enumerated().filter_map(|(id, action)| {
        Some((action, bindings.keys_of_button(Button { player: Player(0), action: id }).into_iter().next()?))
    });
    let (moves, others): (Vec<_>, Vec<_>) = keyed.partition(|(action, _)| action.way.is_some());
    let (slants, moves): (Vec<_>, Vec<_>) =
        moves.into_iter().partition(|(action, _)| action.way.is_some_and(Way::is_diagonal));
    if !moves.is_empty() {
        let are_arrows = moves.iter().all(|(action, key)| key.name().eq_ignore_ascii_case(&action.name));
        let keys = if are_arrows { "Arrows".to_owned() } else { Key::join(moves.iter().map(|(_, key)| key), "/") };
        hints = hints.text(format!("{keys} move"));
    }
    if !slants.is_empty() {
        hints = hints.text(format!("{} diagonals", Key::join(slants.iter().map(|(_, key)| key), "/")));
    }
    for (action, key) in others.iter().take(if rules.has_pointer() { 4 } else { 2 }) {
        let is_dragged = action.gesture == Some(Gesture::Drag) && key.name() == "MouseLeft";
        let deed = if is_dragged { "Drag".to_owned() } else { key.to_string() };
        hints = hints.text(format!("{deed} {}", action.name));
    }
    hints
}
