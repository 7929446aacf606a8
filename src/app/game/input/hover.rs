//! Chooses the hovered cell, which cues and the HUD can show. It never enters the game's state.

use super::context::InputContext;
use super::player_input::PlayerInput;
use crate::app::game::state::Pause;
use crate::app::input::InputDevice;
use crate::world::Cell;

/// The cell that the player points at, with the mouse, a finger or the cursor. It is `None` unless it is in view.
pub fn hovered_cell(input: &PlayerInput, context: &InputContext, device: InputDevice) -> Option<Cell> {
    let (status, layout, is_finger) = (&context.status, context.layout(), device == InputDevice::Touch);
    let is_interrupted =
        status.is_covered || status.has_offer || status.shows_ending || status.pause == Pause::Requested;
    let cell = if is_interrupted || input.hud_buttons().focused(status).is_some() {
        None
    } else if is_finger || input.mouse().position().is_some() {
        input.mouse().hovered_cell(&layout, is_finger)
    } else if context.game.rules().has_pointer() && status.takes_actions() {
        input.cursor_cell(context.game)
    } else {
        None
    };
    cell.filter(|&cell| !layout.rect(cell).overlap(layout.area()).is_empty())
}
