//! A game's controls for a touch screen, made from its actions. They are the first player's.

use super::pace::Pause;
use super::session::Session;
use crate::app::input::{TouchButton, TouchControls, TouchSurface, TouchTool};
use crate::pack::Command;
use crate::source::in_words;
use crate::world::{Button, Player};

impl Session {
    /// The buttons keep their places whatever happens in the game, so that none slips from under a thumb.
    pub fn touch_controls(&self) -> TouchControls {
        let mut controls = TouchControls {
            surface: self.surface(),
            ways: Vec::new(),
            tools: Vec::new(),
            actions: Vec::new(),
            commands: self.touch_commands(),
        };
        for (id, action) in self.game().rules().actions.iter_enumerated() {
            let presses = self.assets.bindings.presses_of_button(Button { player: Player(0), action: id });
            let Some(key) = presses.min_by_key(|press| press.key.is_mouse() != action.gesture.is_some()) else {
                continue;
            };
            let button = TouchButton { label: in_words(&action.name), key };
            match (action.gesture, action.way) {
                (Some(gesture), _) => controls.tools.push(TouchTool { button, gesture }),
                (None, Some(way)) => controls.ways.push((way, button.key)),
                (None, None) => controls.actions.push(button),
            }
        }
        // A tap should do what a click does.
        controls.tools.sort_by_key(|tool| !tool.button.key.is_left_button());
        controls
    }

    fn surface(&self) -> TouchSurface {
        let is_paused = matches!(self.pace.pause, Pause::Asked | Pause::Quiet);
        if !self.takes_actions() || is_paused || self.game().offer().is_some() {
            TouchSurface::StillGame
        } else if self.is_real_time() {
            TouchSurface::RealTime
        } else {
            TouchSurface::Turns
        }
    }

    fn touch_commands(&self) -> Vec<TouchButton> {
        let first = if self.is_stopped() {
            (Command::Pause, "go on")
        } else if self.game().is_over() {
            (Command::Confirm, self.going_on_words())
        } else if self.open_offer().is_some() {
            (Command::Confirm, "pick")
        } else {
            (Command::Pause, "pause")
        };
        let mut commands = vec![first, (Command::Rewind, self.rewind_word()), (Command::Restart, "restart")];
        if self.game().rules().has_hints() {
            commands.push((Command::Hint, "hint"));
        }
        if self.has_levels() {
            commands.push((Command::Levels, "levels"));
        }
        commands.push((Command::Menu, "menu"));
        let button = |(command, words)| {
            Some(TouchButton { label: in_words(words), key: self.assets.bindings.presses_of_command(command).next()? })
        };
        commands.into_iter().filter_map(button).collect()
    }
}
