//! What the input components may see and do while they handle a key or the mouse.

use crate::app::game::draw::GameViewport;
use crate::app::game::state::{Pause, Status};
use crate::game::Game;
use crate::view::PlacedBoard;
use crate::world::{ActionId, Button, GridSize};

pub struct InputContext<'a> {
    pub game: &'a Game,
    /// The moment of the game that is on screen.
    pub shown: &'a Game,
    pub status: Status,
    /// Whether the latest tick has failed, which stops the game.
    pub has_tick_error: bool,
    pub viewport: &'a mut GameViewport,
    /// Set by a press that ends a pause, or the wait for the player's first input. The session then ends it.
    pub resumes_play: bool,
}

impl InputContext<'_> {
    pub fn layout(&self) -> PlacedBoard {
        self.viewport.layout(self.shown, self.status.glide)
    }

    pub fn grid_size(&self) -> GridSize {
        self.game.state().grid_size
    }

    pub fn is_running(&self) -> bool {
        !self.status.is_stopped && !self.status.is_holding
    }

    pub fn takes_strokes(&self) -> bool {
        self.status.takes_actions() && self.status.pause != Pause::Requested
    }

    /// Lets the press of an action start or resume the game. Returns false if the press is not a move.
    ///
    /// On a touch screen a direction ends a pause, but not in a duel, where the other player may not be ready. Nor does
    /// it retry a real-time tick that failed. With keys it does not, because it moves through the pause menu, and
    /// because a modder holds a direction and steps.
    pub fn admit_press(&mut self, button: Button) -> bool {
        let status = self.status;
        let is_paused = status.pause == Pause::Unfocused || status.pause != Pause::None && status.is_touch;
        let is_direction = self.game.rules().actions[button.action].way.is_some();
        let must_stay_paused = status.is_duel || status.is_real_time && self.has_tick_error;
        self.resumes_play |= status.awaits_first_input || is_paused && is_direction && !must_stay_paused;
        // An action that is already switched on only starts the game, since the player does not mean to switch it off.
        if status.awaits_first_input && self.has_selected_button(button.action) {
            return false;
        }
        self.resumes_play || status.is_real_time || status.pause != Pause::Requested
    }

    fn has_selected_button(&self, action: ActionId) -> bool {
        self.viewport.frame().hud.buttons().any(|button| button.action == action && button.is_selected)
    }
}
